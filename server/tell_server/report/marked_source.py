"""A document's source, cut into segments of whole lines with its findings marked."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from tell_engine.evidence import Finding
from tell_engine.paragraphs import Paragraph
from tell_engine.text import Document
from tell_server.output.view import Alert, Place, View, place_of, prose_between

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
    place: Place
    runs: list[Run]
    findings: list[int]
    """Those that start here."""
    paragraph: Paragraph | None
    passage: Alert | None


class _Mark(NamedTuple):
    start: int
    end: int
    number: int
    is_use: bool


def segments(view: View) -> Iterator[Segment]:
    """Together they hold all of the source but its blank lines."""
    document, assessment = view.document, view.assessment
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
                place_of(document, first, last),
                list(_runs(document.source, first, last, touching[index])),
                [mark.number for mark in touching[index] if mark.start >= start and not mark.is_use],
                None if block is None else paragraphs.get(block),
                next((p for p in view.passages if p.place.start < last and first < p.place.end), None),
            )


def by_passage(view: View) -> Iterator[tuple[Alert | None, Iterator[Segment]]]:
    """The segments in order: those of each passage together, and those between passages under None."""
    return groupby(segments(view), lambda segment: segment.passage)


def in_context(place: Place) -> tuple[str, str, str]:
    """The words before a place, its own words, and the words after it, within its block."""
    document, words = place.document, place.words(_LONGEST_QUOTED)
    first, last = document.blocks[max(0, document.block_from(place.start))].span
    start, end = max(first, place.start - _CONTEXT), min(last, place.end + _CONTEXT)
    before, after = prose_between(document, start, place.start), prose_between(document, place.end, end)
    if start > first:
        before = "…" + before.partition(" ")[2]
    if end < last:
        after = after.rpartition(" ")[0] + "…"
    return before, words, "" if words.endswith("…") else after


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
