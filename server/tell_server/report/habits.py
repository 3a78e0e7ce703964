"""Rhythm and layout across a workspace: the middle file's measures, against people's ranges."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from tell_engine.evidence import Measure
from tell_server.output.view import View


@dataclass(frozen=True)
class Habit:
    """Each figure is the median over the files, since people's range depends on a text's length."""

    rule: str
    label: str
    median: float
    low: float
    high: float
    files: int
    beyond: int
    """The files that are outside the range on the machine's side."""


def habits_of(views: Iterable[View]) -> list[Habit]:
    """The habit that most files have comes first."""
    measured: dict[str, list[Measure]] = defaultdict(list)
    for row in (row for view in views for row in view.fusion.rows):
        for measure in row.evidence.measures:
            measured[measure.rule].append(measure)
    habits = [
        Habit(
            rule,
            found[0].label,
            median(each.value for each in found),
            median(each.low for each in found),
            median(each.high for each in found),
            files=len(found),
            beyond=sum(m.value > m.high if m.machine_is_high else m.value < m.low for m in found),
        )
        for rule, found in measured.items()
    ]
    return sorted(habits, key=lambda habit: -habit.beyond)
