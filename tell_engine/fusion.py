"""How evidence adds up. Everything here is policy, not fitted, and every report prints it."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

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
"""No corpus of a few thousand people can bear out longer ones."""

POLICY = (
    f"The prior is {PRIOR:g}, about 7 to 1 that a person wrote the text. "
    "It stands beside the total and is not part of it.",
    f"An instrument weighs its LLR times its confidence, bent smoothly so that it never passes {CAP:g} "
    f"either way: {CAP:g} × tanh(LLR × confidence / {CAP:g}).",
    "Instruments that measure much the same thing form a group. "
    f"From the heaviest down they count 1, 0.62, 0.45 and so on: 1 / (1 + {DISCOUNT_STEP:g}k).",
    f"An instrument has fired when it adds more than {FIRES_ABOVE:g}. "
    f"Until instruments of two groups have, the total is held at {HOLD:g}.",
    "A total under 1 is quiet, from 1 mild, from 3 elevated, and from 6 strong.",
    "Every output gives the measured false-positive rate, or says that there is none. "
    "Documents are weighed one by one, and their totals are never added together.",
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

    @property
    def sum(self) -> float:
        return math.fsum(row.contribution for row in self.rows)

    @property
    def held(self) -> bool:
        """Whether the sum was cut down to the hold, because one group alone fired."""
        fired = {row.evidence.group for row in self.rows if row.contribution > FIRES_ABOVE}
        return len(fired) < 2 and self.sum > HOLD

    @property
    def total(self) -> float:
        return HOLD if self.held else self.sum

    @property
    def band(self) -> Band:
        return band_of(self.total)


def fuse(evidence: Iterable[Evidence]) -> Fusion:
    ahead: Counter[str] = Counter()
    rows = []
    for item in sorted(evidence, key=lambda item: -abs(item.llr * item.confidence)):
        weight = CAP * math.tanh(item.llr * item.confidence / CAP)
        rows.append(Row(item, weight, discount(ahead[item.group])))
        ahead[item.group] += 1
    return Fusion(sorted(rows, key=lambda row: -row.contribution))


def discount(ahead: int) -> float:
    """What a piece of evidence counts when so many heavier ones of its kind stand before it."""
    return 1 / (1 + DISCOUNT_STEP * ahead)


def band_of(total: float) -> Band:
    return [band for band, start in BANDS.items() if total >= start][-1]


def odds_in_words(llr: float) -> str:
    """An LLR for a reader who does not think in nats."""
    odds = math.exp(min(abs(llr), 20))
    if odds < 1.05:
        return "leaves the odds where they were"
    figure = f"about {odds:.1f}" if odds < 10 else f"about {float(f'{odds:.2g}'):,.0f}"
    if odds > _LONGEST_ODDS:
        figure = f"more than {_LONGEST_ODDS:,}"
    return f"moves the odds {figure} to 1 toward {'a machine' if llr > 0 else 'a person'}"
