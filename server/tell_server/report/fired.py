"""A workspace's findings, pooled by habit, and which of them are worth fixing first."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tell_engine.evidence import Tell
from tell_engine.profile import RuleFit
from tell_server.output.view import Alert, View, habit_of

_DEVIATIONS = 3


@dataclass(frozen=True)
class Sighting:
    """A habit in one document."""

    view: View
    alerts: list[Alert]
    count: int
    """Its uses. A habit has many uses and one finding, or no finding if people use it as often."""

    @property
    def heaviest(self) -> Alert:
        return max(self.alerts, key=lambda alert: alert.finding.llr)


@dataclass(frozen=True)
class Fired:
    sightings: list[Sighting]
    """The documents where it has a finding, the one with most uses first."""
    unmarked: list[Sighting]
    """The documents that use it and have no finding for it."""
    words: int | None
    """In the workspace. None for a measure of a whole text, which has no rate of its own."""
    people_per_1k: float | None
    top_per_1k: float | None
    """The top of people's range, for as many words as the workspace has."""
    stake: float
    """Its share of the evidence in the documents that are not quiet. It orders the list, and is no total."""

    @property
    def tell(self) -> Tell:
        return self.sightings[0].heaviest.finding.tell

    @property
    def fault(self) -> str:
        return self.sightings[0].view.fault(self.tell)

    @property
    def count(self) -> int:
        return sum(sighting.count for sighting in [*self.sightings, *self.unmarked])

    @property
    def findings(self) -> int:
        return sum(len(sighting.alerts) for sighting in self.sightings)

    @property
    def per_1k(self) -> float | None:
        return None if self.words is None else 1000 * self.count / max(self.words, 1)

    @property
    def scored(self) -> bool:
        return any(sighting.heaviest.finding.scored for sighting in self.sightings)

    @property
    def above_range(self) -> bool:
        return self.top_per_1k is not None and self.per_1k is not None and self.per_1k > self.top_per_1k


def what_fired(documents: Sequence[View], key: Callable[[Tell], str] = habit_of) -> list[Fired]:
    """One entry for each key. What would lower the totals most comes first."""
    words = sum(view.document.words for view in documents)
    counted: dict[str, list[Sighting]] = defaultdict(list)
    marked: dict[str, list[Sighting]] = defaultdict(list)
    stakes: dict[str, float] = defaultdict(float)
    for view in documents:
        counts = sum((Counter(row.evidence.counts) for row in view.fusion.rows), Counter[str]())
        groups = defaultdict(list)
        for alert in view.findings:
            groups[key(alert.finding.tell)].append(alert)
        for name, alerts in groups.items():
            uses = {span for a in alerts for span in a.finding.occurrences or [(a.place.start, a.place.end)]}
            marked[name].append(Sighting(view, alerts, max(counts[alerts[0].rule], len(uses))))
        for rule, count in counts.items():
            counted[rule].append(Sighting(view, [], count))
        for tell, stake in view.stakes().items():
            stakes[key(tell)] += stake

    def pool(sightings: list[Sighting], stake: float) -> Fired:
        rule, views = sightings[0].heaviest.rule, {sighting.view for sighting in sightings}
        unmarked = [each for each in counted.get(rule, ()) if each.view not in views]
        return Fired(
            sorted(sightings, key=lambda each: -each.count),
            sorted(unmarked, key=lambda each: -each.count),
            words if rule in counted else None,
            *_peoples_range(sightings[0].view.assessment.context.profile.rules.get(rule), words),
            stake,
        )

    fired = [pool(sightings, stakes[name]) for name, sightings in marked.items()]
    return sorted(fired, key=lambda item: (-item.stake, not item.scored, -item.count, item.tell.id))


def _peoples_range(fit: RuleFit | None, words: int) -> tuple[float | None, float | None]:
    """A rare tell is absent from nearly every short text, but in a long workspace chance gives a few."""
    if fit is None:
        return None, None
    expected = fit.human * words / 1000
    by_chance = expected + _DEVIATIONS * math.sqrt(expected) + 1
    return fit.human, max(fit.limit, 1000 * by_chance / max(words, 1))
