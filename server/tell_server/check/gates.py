"""Findings fail a run only at a gate that the user has set."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

from tell_engine.error_rate import Rate, false_positive_rate, worst_of
from tell_engine.fusion import BANDS, Band, band_of
from tell_engine.text import Block, Document
from tell_engine.text.document import parse_source, place_at
from tell_engine.text.extracted import Source
from tell_server.check.batch import Checked
from tell_server.check.checker import Checker
from tell_server.check.fixes import safe_replacement
from tell_server.check.selection import Selection
from tell_server.workspace.git_changes import old_texts

T = TypeVar("T")
MIN_NEW_WORDS = 25
MIN_RISE = 1.0
"""Together, these two keep a small edit from failing a document that sits on the edge of a band."""

_Run = tuple[str, ...]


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


def how_worse(document: Document, before: Sequence[Source], checker: Checker) -> str | None:
    """The words that follow the file's name, or None if it is no worse.

    `before` holds the file's old text: none for a new file, and one for each side of a merge.
    """

    def total(version: Document) -> float:
        return checker.check(version).fusion.total

    olds = [parse_source(text, document.format) for text in before]
    old_runs = {run for old in olds for block in old.blocks for run in _runs(block)}
    if sum(_new_words(block, old_runs) for block in document.blocks) < MIN_NEW_WORDS:
        return None
    now = total(document)
    # A stub that was too short to weigh has no band to compare with, so it counts as a new file.
    totals = [fusion.total for old in olds if (fusion := checker.check(old).fusion).rows]
    if totals and BANDS[band_of(now)] > (was := max(totals)) and now - was >= MIN_RISE:
        return f"went from {band_of(was)} ({was:+.1f}) to {band_of(now)} ({now:+.1f})"
    if now >= BANDS["elevated"]:
        mostly_new = [b for b in document.blocks if 2 * _new_words(b, old_runs) > len(b.prose.words)]
        added = total(replace(document, blocks=mostly_new))
        if added >= BANDS["elevated"]:
            return f"has new text that is {band_of(added)} ({added:+.1f}) by itself"
    return None


def _runs(block: Block) -> list[_Run]:
    """Each word with the two before it. These stay the same when text is moved or wrapped anew."""
    words = block.prose.words
    return [tuple(words[max(0, index - 2) : index + 1]) for index in range(len(words))]


def _new_words(block: Block, old_runs: set[_Run]) -> int:
    return sum(run not in old_runs for run in _runs(block))
