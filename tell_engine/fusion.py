"""How evidence adds up. These numbers are chosen and not fitted, and every report prints them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tell_engine.evidence import Evidence

Band = Literal["quiet", "mild", "elevated", "strong"]

PRIOR = -2.0
CAP = 3.0
DISCOUNT_STEP = 0.6
FIRES_ABOVE = 0.25
HOLD = 2.9
BANDS: dict[Band, float] = {"quiet": -math.inf, "mild": 1.0, "elevated": 3.0, "strong": 6.0}
"""Where each band starts."""

_LONGEST_ODDS = 1000
"""A corpus of a few thousand human texts cannot confirm odds any longer than this."""

POLICY = (
    "TELL starts from the assumption that a person wrote the text, at odds of about 7 to 1. "
    f"This is called the prior, and is {PRIOR:g} on the scale of the total. It is not added to the total.",
    "Each instrument (one way of measuring the text) gives a score called an LLR, which is multiplied by "
    f"TELL's confidence in that instrument. No instrument can add or subtract more than {CAP:g}: "
    f"its weight is {CAP:g} × tanh(LLR × confidence / {CAP:g}).",
    "Instruments that measure much the same thing form a group, so that it is not counted twice. "
    "The strongest in a group counts in full, the second is multiplied by 0.62, the third by 0.45, and so "
    f"on: 1 / (1 + {DISCOUNT_STEP:g}k), where k is the number of stronger ones.",
    f"One kind of evidence is not enough for a high total. The total is held at {HOLD:g} or less "
    f"unless instruments from two different groups each add more than {FIRES_ABOVE:g}. The language models "
    "can misjudge a whole kind of writing, so it is also held unless it would be elevated without them.",
    'The total puts the text in a band: "quiet" under 1, "mild" from 1, "elevated" from 3, '
    'and "strong" from 6.',
    "Every output gives the false-positive rate, which is how often people's texts were rated elevated or "
    "higher, or says that it has not been measured. Each document is scored separately, and the totals of "
    "different documents are never added together.",
)


@dataclass(frozen=True)
class Row:
    """One line of the arithmetic."""

    evidence: Evidence
    weight: float
    discount: float

    @property
    def contribution(self) -> float:
        return self.weight * self.discount


@dataclass(frozen=True)
class Fusion:
    """The arithmetic, largest contribution first."""

    rows: list[Row]
    is_backed: bool = True
    """False where the models had a say, and the text would not be elevated without them."""

    @property
    def sum(self) -> float:
        return math.fsum(row.contribution for row in self.rows)

    @property
    def held(self) -> bool:
        """Whether the sum was lowered to `HOLD`, because too little of the other evidence agrees."""
        fired = {row.evidence.group for row in self.rows if row.contribution > FIRES_ABOVE}
        return self.sum > HOLD and (len(fired) < 2 or not self.is_backed)

    @cached_property
    def total(self) -> float:
        return HOLD if self.held else self.sum

    @property
    def band(self) -> Band:
        return band_of(self.total)


def fuse(evidence: Iterable[Evidence], confidences: Mapping[str, float] | None = None) -> Fusion:
    ahead: Counter[str] = Counter()
    rows, trust = [], confidences or {}
    trusted = [
        replace(item, confidence=item.confidence * trust.get(item.instrument, 1), searches=())
        for item in evidence
    ]
    for item in sorted(trusted, key=lambda item: -abs(item.llr * item.confidence)):
        weight = CAP * math.tanh(item.llr * item.confidence / CAP)
        rows.append(Row(item, weight, discount(ahead[item.group])))
        ahead[item.group] += 1
    return Fusion(sorted(rows, key=lambda row: -row.contribution))


def fuse_each(scores: NDArray[np.float64], groups: Sequence[str]) -> NDArray[np.float64]:
    """The total that `fuse` would give for each column, for the thousands of paragraphs of a book at once.

    A row holds one instrument's LLRs times its confidences, with 0 where it said nothing.
    """
    sums, fired = np.zeros((2, scores.shape[1]))
    for group in dict.fromkeys(groups):
        rows = scores[[each == group for each in groups]]
        if len(rows) > 1:
            rows = np.take_along_axis(rows, np.argsort(-np.abs(rows), axis=0, kind="stable"), axis=0)
        discounts = np.array([[discount(ahead)] for ahead in range(len(rows))])
        contributions = CAP * np.tanh(rows / CAP) * discounts
        sums += contributions.sum(axis=0)
        fired += (contributions > FIRES_ABOVE).any(axis=0)
    return np.where(fired < 2, np.minimum(sums, HOLD), sums)


def discount(ahead: int) -> float:
    """The factor for a piece of evidence that has `ahead` heavier ones in its group."""
    return 1 / (1 + DISCOUNT_STEP * ahead)


def band_of(total: float) -> Band:
    return [band for band, start in BANDS.items() if total >= start][-1]


def odds_in_words(llr: float) -> str:
    """An LLR in plain words, to follow a subject such as "The evidence"."""
    odds = math.exp(min(abs(llr), 20))
    if odds < 1.05:
        return "favours neither a machine nor a person"
    figure = f"about {odds:.1f}" if odds < 10 else f"about {float(f'{odds:.2g}'):,.0f}"
    if odds > _LONGEST_ODDS:
        figure = f"more than {_LONGEST_ODDS:,}"
    sides = "a machine over a person" if llr > 0 else "a person over a machine"
    return f"favours {sides} by {figure} to 1"
