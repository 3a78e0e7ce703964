"""The geometry of the report's charts, in per cent of their width."""

import math
from bisect import bisect_left
from functools import partial
from itertools import accumulate, groupby
from typing import NamedTuple

from tell_engine.assessment import Assessment
from tell_engine.fusion import BANDS, band_of
from tell_engine.paragraphs import Paragraph
from tell_server.output.view import NOTHING, View
from tell_server.report.fired import Fired

_USUAL_TOTALS = (-2.0, 8.0)
"""Most documents share this axis, so that their charts can be compared by eye."""
_RATES = (0.01, 100.0)


class Bar(NamedTuple):
    left: float
    width: float


def _bar(start: float, end: float, low: float, high: float) -> Bar:
    """On an axis that runs from `low` to `high`."""
    left, right = sorted(100 * (value - low) / (high - low) for value in (start, end))
    return Bar(round(left, 2), round(right - left, 2))


class Waterfall:
    """Each instrument's bar starts where the one above it ended."""

    def __init__(self, view: View) -> None:
        fusion, rows = view.fusion, view.steps
        reached = [math.fsum(row.contribution for row in rows[:count]) for count in range(len(rows) + 1)]
        bar = partial(_bar, low=min(_USUAL_TOTALS[0], *reached), high=max(_USUAL_TOTALS[1], *reached))
        self.steps = [(row, bar(reached[index], reached[index + 1])) for index, row in enumerate(rows)]
        self.idle = [row.evidence.instrument for row in fusion.rows if abs(row.contribution) < NOTHING]
        """The instruments that add nothing."""
        self.hold = bar(fusion.total, fusion.sum)
        self.total = bar(0, fusion.total)
        starts = [(0.0, ""), *((start, band) for band, start in BANDS.items() if start > 0)]
        self.ticks = [(start, band, bar(start, start).left) for start, band in starts]
        """Zero and the start of each band: its total, its name and its position."""


class Strip:
    """A document's paragraphs from first to last, each as wide as it is long."""

    def __init__(self, assessment: Assessment) -> None:
        paragraphs = assessment.paragraphs
        starts = [paragraph.start for paragraph in paragraphs]
        edges = [0, *accumulate(paragraph.end - paragraph.start for paragraph in paragraphs)]
        width = max(edges[-1], 1)

        def bar(start: int, end: int) -> Bar:
            return _bar(edges[bisect_left(starts, start)], edges[bisect_left(starts, end)], 0, width)

        runs = [(shade, list(run)) for shade, run in groupby(paragraphs, shade_of)]
        self.shades = [(shade, bar(run[0].start, run[-1].end)) for shade, run in runs]
        """Neighbours of the same shade are joined."""
        self.passages = [bar(passage.start, passage.end) for passage in assessment.passages]


def shade_of(paragraph: Paragraph) -> str:
    return band_of(paragraph.total) if paragraph.weighed else "unscored"


def rate_against_range(fired: Fired) -> tuple[float, float] | None:
    """The top of people's range and the workspace's rate, on an axis that is logarithmic as rates are."""
    if fired.top_per_1k is None or fired.per_1k is None:
        return None
    low, high = _RATES

    def position(rate: float) -> float:
        return round(100 * math.log(min(max(rate, low), high) / low, high / low), 2)

    return position(fired.top_per_1k), position(fired.per_1k)
