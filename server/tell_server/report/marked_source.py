"""A document's source, cut into segments of whole lines with its findings marked."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from tell_engine.assessment import Assessment
from tell_engine.evidence import Finding
from tell_engine.paragraphs import Paragraph
from tell_engine.passages import Passage
from tell_engine.text import Document
from tell_engine.vocabulary.concordance import Place
from tell_server.check.batch import Checked

_CONTEXT = 60
_LONGEST_QUOTED = 150


class Run(NamedTuple):
    """Text under the same findings, which are given by their place in the document's list."""

    text: str
    findings: tuple[int, ...]
    uses: tuple[int, ...]
    """The findings elsewhere whose habit this text repeats."""
    use_at: int | None
    """The run's offset, if a use of a habit starts with it."""


@dataclass(frozen=True)
class Segment:
    kind: str
    """A block's kind, or `other` for code, quotes and whatever else is not the writer's prose."""
    line: int
    runs: list[Run]
    findings: list[int]
    """Those that start here."""
    paragraph: Paragraph | None
    passage: Passage | None


class _Mark(NamedTuple):
    start: int
    end: int
    number: int
    is_use: bool


def segments(assessment: Assessment) -> Iterator[Segment]:
    """Together they hold all of the source but its blank lines."""
    document = assessment.document
    cuts = _cuts(document)
    starts = sorted(cuts)
    paragraphs = {paragraph.block: paragraph for paragraph in assessment.paragraphs}
    touching = defaultdict(list)
    for mark in _marks(assessment.findings):
        for index in range(bisect_right(starts, mark.start) - 1, bisect_right(starts, mark.end - 1)):
            touching[index].append(mark)
    for index, (start, end) in enumerate(pairwise([*starts, len(document.source)])):
        text, block = document.source[start:end], cuts[start]
        if text.strip():
            first, last = end - len(text.lstrip("\r\n")), start + len(text.rstrip())
            yield Segment(
                "other" if block is None else document.blocks[block].prose.kind,
                document.lines.locate(first)[0] + 1,
                list(_runs(document.source, first, last, touching[index])),
                [mark.number for mark in touching[index] if mark.start >= start and not mark.is_use],
                None if block is None else paragraphs.get(block),
                next((each for each in assessment.passages if each.start < last and first < each.end), None),
            )


def by_passage(assessment: Assessment) -> Iterator[tuple[Passage | None, Iterator[Segment]]]:
    """The segments in order: those of each passage together, and those between passages under None."""
    return groupby(segments(assessment), lambda segment: segment.passage)


def place_of(checked: Checked, start: int, end: int) -> Place:
    """A span's text on one line, with a little of its block on each side."""
    document = checked.assessment.document
    source = document.source
    line, column = document.lines.locate(start)
    index = bisect_right(document.blocks, start, key=lambda block: block.span[0]) - 1
    first, last = document.blocks[index].span if index >= 0 else (start, end)
    # From the start of the line, so that markup which the block opens with is shown whole.
    first -= document.lines.locate(first)[1]
    before, after = source[max(first, start - _CONTEXT) : start], source[end : min(last, end + _CONTEXT)]
    if first < start - _CONTEXT:
        before = "…" + before.partition(" ")[2]
    if last > end + _CONTEXT:
        after = after.rpartition(" ")[0] + "…"
    text = source[start:end]
    if len(text) > _LONGEST_QUOTED:
        text, after = text[:_LONGEST_QUOTED].rsplit(" ", 1)[0], "…"
    return Place(checked.path, start, end, line + 1, column + 1, before, " ".join(text.split()), after)


def _cuts(document: Document) -> dict[int, int | None]:
    """Where each segment starts, and the first block that it holds. A table's row is one segment."""
    lines = document.lines
    cuts: dict[int, int | None] = {0: None}
    reached = -1
    for index, block in enumerate(document.blocks):
        first, last = (lines.locate(offset)[0] for offset in (block.span[0], block.span[1] - 1))
        if first > reached:
            cuts[lines.starts[first]] = index
        elif last > reached:
            cuts.pop(lines.starts[reached + 1], None)
        if reached < last < len(lines) - 1:
            cuts[lines.starts[last + 1]] = None
        reached = max(reached, last)
    return cuts


def _marks(findings: Sequence[Finding]) -> Iterator[_Mark]:
    for number, finding in enumerate(findings):
        yield _Mark(finding.start, finding.end, number, is_use=False)
        yield from (_Mark(*span, number, is_use=True) for span in finding.occurrences)


def _runs(source: str, start: int, end: int, marks: Sequence[_Mark]) -> Iterator[Run]:
    opening, closing = defaultdict(set), defaultdict(set)
    for mark in marks:
        opening[max(mark.start, start)].add(mark)
        closing[min(mark.end, end)].add(mark)
    active: set[_Mark] = set()
    for left, right in pairwise(sorted({start, end, *opening, *closing})):
        active = (active | opening[left]) - closing[left]
        yield Run(
            source[left:right],
            tuple(sorted(mark.number for mark in active if not mark.is_use)),
            tuple(sorted({mark.number for mark in active if mark.is_use})),
            left if any(mark.is_use and mark.start == left for mark in active) else None,
        )
