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


class Fired:
    def __init__(self, marked: list[Sighting], counted: list[Sighting], words: int, stake: float) -> None:
        """`counted` are all the documents that use its rule, and `words` is the size of the workspace."""
        self.sightings = sorted(marked, key=lambda each: -each.count)
        """The documents where it has a finding, the one with most uses first."""
        views = {each.view for each in marked}
        self.unmarked = sorted((s for s in counted if s.view not in views), key=lambda each: -each.count)
        """The documents that use it and have no finding for it."""
        self.stake = stake
        """Its share of the evidence in the documents that are not quiet. It only orders the list."""
        self.tell = self.sightings[0].heaviest.finding.tell
        self.fault = self.sightings[0].view.fault(self.tell)
        self.count = sum(each.count for each in [*marked, *self.unmarked])
        self.findings = sum(len(each.alerts) for each in marked)
        self.scored = any(each.heaviest.finding.scored for each in marked)
        self.per_1k = 1000 * self.count / max(words, 1) if counted else None
        """None for a measure of a whole text, which has no rate of its own."""
        fit = marked[0].view.assessment.context.profile.rules.get(marked[0].heaviest.rule)
        self.people_per_1k = fit.human if fit else None
        self.top_per_1k = _top_of_range(fit, words) if fit else None
        """The top of people's range, for as many words as the workspace has."""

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

    fired = [
        Fired(sightings, counted[sightings[0].heaviest.rule], words, stakes[name])
        for name, sightings in marked.items()
    ]
    return sorted(fired, key=lambda item: (-item.stake, not item.scored, -item.count, item.tell.id))


def _top_of_range(fit: RuleFit, words: int) -> float:
    """A rare tell is absent from nearly every short text, but in a long workspace chance gives a few."""
    expected = fit.human * words / 1000
    by_chance = expected + _DEVIATIONS * math.sqrt(expected) + 1
    return max(fit.limit, 1000 * by_chance / max(words, 1))
