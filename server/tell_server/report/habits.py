"""Rhythm and layout across a workspace: the middle file's measures, against people's ranges."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from tell_engine.assessment import Assessment
from tell_engine.instruments.stylometry.features import FEATURES, Feature, values_of


@dataclass(frozen=True)
class Habit:
    """Each figure is the median over the files, since people's range depends on a text's length."""

    feature: Feature
    median: float
    low: float
    high: float
    files: int
    beyond: int
    """The files that are outside the range on the machine's side."""


class Measure(NamedTuple):
    """Of one file, with people's range."""

    feature: Feature
    value: float
    low: float
    high: float


def habits_of(measures: Iterable[Measure]) -> list[Habit]:
    """The habit that most files have comes first."""
    measured: dict[Feature, list[Measure]] = defaultdict(list)
    for measure in measures:
        measured[measure.feature].append(measure)
    habits = [
        Habit(
            feature,
            median(each.value for each in found),
            median(each.low for each in found),
            median(each.high for each in found),
            files=len(found),
            beyond=sum(
                value > high if feature.machine_is_high else value < low for _, value, low, high in found
            ),
        )
        for feature, found in measured.items()
    ]
    return sorted(habits, key=lambda habit: -habit.beyond)


def measures_of(assessment: Assessment) -> Iterator[Measure]:
    document, profile = assessment.document, assessment.context.profile
    weighed = {row.evidence.instrument for row in assessment.fusion.rows}
    values = values_of(document, profile.function_words)
    for feature in FEATURES:
        name = feature.tell.id
        wanted = feature.instrument in weighed and assessment.context.choices.wants(name)
        if wanted and name in values and (fit := profile.features.get(name)):
            yield Measure(feature, values[name], fit.low(document.words), fit.high(document.words))
