"""Findings fail a run only at a gate that the user has set."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from tell_engine.added import Added
from tell_engine.error_rate import false_positive_rate
from tell_engine.errors import Problem
from tell_engine.fusion import BANDS
from tell_engine.text.document import place_at
from tell_server.check import gate_advice
from tell_server.check.batch import Checked
from tell_server.check.fixes import safe_replacement
from tell_server.check.selection import Selection

T = TypeVar("T")


class Stop(NamedTuple):
    """A gate that was reached."""

    reason: str
    advice: str
    """How to pass it and keep the text."""


class Outcome(Generic[T]):
    """What a run keeps of one file."""

    def __init__(self, checked: Checked, selection: Selection, shown: T) -> None:
        assessment, settings = checked.assessment, checked.checker.settings
        self.path = checked.path
        self.words = assessment.document.words
        self.total = assessment.fusion.total
        self.band = assessment.fusion.band if assessment.fusion.rows else None
        """None where nothing could be weighed."""
        self.facts = assessment.facts
        self.findings = len(assessment.findings)
        self.passages = len(assessment.passages)
        self.fixes = sum(safe_replacement(finding, checked) is not None for finding in assessment.findings)
        self.rate = false_positive_rate(assessment)
        self.added = checked.added
        self.stops = list(_stops(checked, selection))
        """The gates that it reaches by itself."""
        self.fail_on_worse = settings.fail_on_worse
        self.max_findings = settings.max_findings
        self.has_baseline = selection.baseline_for(checked.path, settings) is not None
        self.is_repeatable = checked.is_repeatable
        self.shown = shown
        """The file's part of the output."""
        self.copy: Problem | None = None
        """How the writing of its commented copy went."""

    @property
    def accepted(self) -> bool:
        """Whether a baseline leaves nothing to say about the file."""
        is_notable = self.findings or self.passages or self.facts or (self.added and self.added.stands_out)
        return self.has_baseline and not (is_notable or self.stops)


def gates_reached(outcomes: Sequence[Outcome[T]], all_added: Added | None = None) -> list[Stop]:
    """A limit on findings counts over all the files that it is set for. `all_added` is their new text."""
    stops, counts = [stop for outcome in outcomes for stop in outcome.stops], Counter[int]()
    adding = [outcome for outcome in outcomes if outcome.added and outcome.added.words]
    is_spread = all(o.fail_on_worse and o.added and not o.added.stands_out for o in adding)
    if all_added and all_added.stands_out and is_spread:
        reason = f"the new text of {len(adding):,} files is {_figure(all_added)} taken together"
        stops.append(Stop(reason, gate_advice.FOR_SEVERAL_FILES))
    for outcome in outcomes:
        if outcome.max_findings is not None:
            counts[outcome.max_findings] += outcome.findings
    for most, count in counts.items():
        if count > most:
            stops.append(Stop(f"findings: {count}, and the limit is {most}", gate_advice.FOR_A_COUNT))
    return stops


def _stops(checked: Checked, selection: Selection) -> Iterator[Stop]:
    assessment, path, settings = checked.assessment, checked.path, checked.checker.settings
    if errors := [finding for finding in assessment.marks if checked.checker.severity(finding) == "error"]:
        advice = gate_advice.for_errors(checked, errors, selection.given)
        for finding in errors:
            line, column = assessment.document.lines.locate(finding.start)
            place = place_at(assessment.document, finding.start)
            where = f", {place}" if place else f":{line + 1}:{column + 1}"
            yield Stop(f"{path}{where}: {finding.rule}", advice)
    if settings.fail_on != "never" and assessment.fusion.total >= BANDS[settings.fail_on]:
        reason = f"{path} is {assessment.fusion.band}, and the gate is at {settings.fail_on}"
        yield Stop(reason, gate_advice.for_a_band(checked))
    if settings.fail_on_worse and checked.added and checked.added.stands_out:
        reason = f"{path} has new text that is {_figure(checked.added)} by itself"
        yield Stop(reason, gate_advice.for_new_text(checked))


def _figure(added: Added) -> str:
    return f"{added.band} ({added.total:+.1f})"
