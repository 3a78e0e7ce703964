"""What attribution said of each text, and the figures that follow from that."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from tell_fit.attribution.calibrating import FULL_FAMILY
from tell_fit.corpus import Row

Json = dict[str, Any]

_PROBABILITIES = (0.0, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)


@dataclass(frozen=True)
class Outcome:
    row: Row
    known: bool
    """Whether its family is one that could have been named."""
    named: str | None = None
    """What a user would have been told."""
    nearest: Mapping[str, str] = field(default_factory=dict)
    """The family that each tier puts first, had it to choose."""
    probability: float = 0.0


def summary(outcomes: Sequence[Outcome]) -> Json:
    known = [outcome for outcome in outcomes if outcome.known]
    tiers = known[0].nearest if known else {}
    sizes = Counter(outcome.row.family for outcome in known)
    answers = [(o.named == o.row.family, 1 / max(sizes[o.row.family], FULL_FAMILY)) for o in known if o.named]
    weighed = sum(weight for is_right, weight in answers if is_right) / (sum(w for _, w in answers) or 1)
    return {
        "texts": len(outcomes),
        "accuracy": {tier: _share(o.nearest[tier] == o.row.family for o in known) for tier in tiers},
        "named": sum(outcome.named is not None for outcome in outcomes),
        "answered": _share(outcome.named is not None for outcome in outcomes),
        "right": _share(outcome.named == outcome.row.family for outcome in known if outcome.named),
        "right_by_family": round(weighed, 4) if answers else None,
    }


def summaries(outcomes: Iterable[Outcome], key: Callable[[Outcome], str | None]) -> Json:
    """A summary for each value of the key, but for None."""
    groups = defaultdict(list)
    for outcome in outcomes:
        if (name := key(outcome)) is not None:
            groups[name].append(outcome)
    return {name: summary(group) for name, group in sorted(groups.items())}


def by_version(outcomes: Iterable[Outcome]) -> Json:
    return summaries(outcomes, lambda o: o.row.model and f"{o.row.family} {o.row.model.lower()}")


def confusion(outcomes: Iterable[Outcome], tier: str, families: Sequence[str]) -> Json:
    """Counts, by the true family and then by the one put first."""
    counts = Counter((outcome.row.family, outcome.nearest[tier]) for outcome in outcomes)
    return {true: {first: counts[true, first] for first in families} for true in families}


def reliability(outcomes: Sequence[Outcome], tier: str) -> list[Json]:
    """The probability that was claimed for the first family, against how often it was right."""
    bins = ([o for o in outcomes if low < o.probability <= high] for low, high in pairwise(_PROBABILITIES))
    return [
        {
            "texts": len(members),
            "claimed": _share(outcome.probability for outcome in members),
            "observed": _share(outcome.nearest[tier] == outcome.row.family for outcome in members),
        }
        for members in bins
        if members
    ]


def _share(values: Iterable[float]) -> float | None:
    listed = list(values)
    return round(sum(listed) / len(listed), 4) if listed else None
