"""Findings fail a run only at a gate that the user has set."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from tell_engine.error_rate import Rate, false_positive_rate, worst_of
from tell_engine.fusion import BANDS, Band
from tell_engine.text.document import place_at
from tell_server.check.batch import Checked
from tell_server.check.fixes import safe_replacement
from tell_server.check.selection import Selection
from tell_server.check.worse_gate import how_worse
from tell_server.workspace.git_changes import old_texts

T = TypeVar("T")


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """What a run keeps of one file."""

    path: Path
    words: int
    total: float
    band: Band | None
    """None where nothing could be weighed."""
    facts: list[str]
    findings: int
    passages: int
    fixes: int
    rate: Rate
    stops: list[str]
    """One line for each gate that it reaches by itself."""
    max_findings: int | None
    has_baseline: bool
    shown: T
    """The file's part of the output."""

    @property
    def accepted(self) -> bool:
        """Whether a baseline leaves nothing to say about the file."""
        return self.has_baseline and not (self.findings or self.passages or self.facts or self.stops)


def outcome_of(checked: Checked, selection: Selection, shown: T) -> Outcome[T]:
    assessment = checked.assessment
    return Outcome(
        checked.path,
        assessment.document.words,
        assessment.fusion.total,
        assessment.fusion.band if assessment.fusion.rows else None,
        assessment.facts,
        len(assessment.findings),
        len(assessment.passages),
        sum(safe_replacement(finding, checked) is not None for finding in assessment.findings),
        false_positive_rate(assessment),
        [*_stops(checked), *_worsening(checked, selection)],
        checked.checker.settings.max_findings,
        selection.has_baseline(checked),
        shown,
    )


def gates_reached(outcomes: Sequence[Outcome[T]]) -> list[str]:
    """One line for each. A limit on findings counts over all the files that it is set for."""
    counts = Counter[int]()
    for outcome in outcomes:
        if outcome.max_findings is not None:
            counts[outcome.max_findings] += outcome.findings
    too_many = [
        f"findings: {count}, and the limit is {most}" for most, count in counts.items() if count > most
    ]
    return [stop for outcome in outcomes for stop in outcome.stops] + too_many


def rate_of(outcomes: Sequence[Outcome[T]]) -> Rate:
    return worst_of(outcome.rate for outcome in outcomes)


def _stops(checked: Checked) -> Iterator[str]:
    assessment, fail_on = checked.assessment, checked.checker.settings.fail_on
    for finding in assessment.marks:
        if checked.checker.severity(finding) == "error":
            line, column = assessment.document.lines.locate(finding.start)
            place = place_at(assessment.document, finding.start)
            where = f", {place}" if place else f":{line + 1}:{column + 1}"
            yield f"{checked.path}{where}: {finding.rule}"
    if fail_on != "never" and assessment.fusion.total >= BANDS[fail_on]:
        yield f"{checked.path} is {assessment.fusion.band}, and the gate is at {fail_on}"


def _worsening(checked: Checked, selection: Selection) -> Iterator[str]:
    path, checker = checked.path, checked.checker
    if checker.settings.fail_on_worse and path in selection.bases:
        before = old_texts(selection.bases[path], path)
        if reason := how_worse(checked.assessment.document, before, checker):
            yield f"{path} {reason}" + ", weighed without the models" * checker.settings.uses_models
