"""The geometry of the report's charts, in per cent of their width."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from tell_engine.fusion import BANDS, Fusion, Row
from tell_server.report.fired import Fired

_USUAL_TOTALS = (-2.0, 8.0)
"""Most documents share this axis, so that their charts can be compared by eye."""
_RATES = (0.01, 100.0)
NOTHING = 0.005
"""Less than this prints as zero."""


class Bar(NamedTuple):
    left: float
    width: float


@dataclass(frozen=True)
class Waterfall:
    """Each instrument's bar starts where the one above it ended."""

    steps: list[tuple[Row, Bar]]
    idle: list[str]
    """The instruments that add nothing."""
    hold: Bar
    total: Bar
    ticks: list[tuple[float, str, float]]
    """Zero and the start of each band: its total, its name and its position."""


def waterfall(fusion: Fusion) -> Waterfall:
    rows = [row for row in fusion.rows if abs(row.contribution) >= NOTHING]
    reached = [math.fsum(row.contribution for row in rows[:count]) for count in range(len(rows) + 1)]
    low, high = min(_USUAL_TOTALS[0], *reached), max(_USUAL_TOTALS[1], *reached)

    def bar(start: float, end: float) -> Bar:
        left, right = sorted(100 * (value - low) / (high - low) for value in (start, end))
        return Bar(round(left, 2), round(right - left, 2))

    starts = [(0.0, ""), *((start, band) for band, start in BANDS.items() if start > 0)]
    return Waterfall(
        [(row, bar(reached[index], reached[index + 1])) for index, row in enumerate(rows)],
        [row.evidence.instrument for row in fusion.rows if abs(row.contribution) < NOTHING],
        bar(fusion.total, fusion.sum),
        bar(0, fusion.total),
        [(start, band, bar(start, start).left) for start, band in starts],
    )


def rate_against_range(fired: Fired) -> tuple[float, float] | None:
    """The top of people's range and the workspace's rate, on an axis that is logarithmic as rates are."""
    if fired.top_per_1k is None or fired.per_1k is None:
        return None
    low, high = _RATES

    def position(rate: float) -> float:
        return round(100 * math.log(min(max(rate, low), high) / low, high / low), 2)

    return position(fired.top_per_1k), position(fired.per_1k)
