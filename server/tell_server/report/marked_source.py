"""A document as its reader sees it, cut into segments with its findings marked."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import pyromark

from tell_engine.paragraphs import Paragraph
from tell_engine.text import Block, Document
from tell_engine.text.formats import MARKDOWN, PLAIN
from tell_server.output.place import Place, as_read, place_of, prose_between
from tell_server.output.view import Alert, View

_CONTEXT = 60
_LONGEST_QUOTED = 150
_STYLES = ("strong", "emphasis", "code")


class Run(NamedTuple):
    """Text in one style and under the same findings, which are given by their place in the view's list."""

    text: str
    styles: tuple[str, ...] = ()
    findings: tuple[int, ...] = ()
    uses: tuple[int, ...] = ()
    """The findings elsewhere whose habit this text repeats."""
    use_at: int | None = None
    """The offset of a use of a habit that starts with this run."""
    ends: tuple[int, ...] = ()
    """The findings that end with this run."""


@dataclass(frozen=True)
class Segment:
    kind: str
    """A block's kind, or `other` for code, quotations and whatever else is not the writer's prose."""
    place: Place
    runs: list[Run]
    findings: Sequence[int] = ()
    """Those that start here."""
    paragraph: Paragraph | None = None


class _Mark(NamedTuple):
    start: int
    end: int
    number: int
    is_use: bool


def segments(view: View) -> Iterator[Segment]:
    """One for each block or table row, and one for the lines between two blocks if a reader sees them."""
    document, blocks = view.document, view.document.blocks
    paragraphs = {paragraph.block: paragraph for paragraph in view.assessment.paragraphs}
    touching, starting = defaultdict(list), defaultdict(list)
    for mark in _marks(view):
        first = _first_block(document, mark.start)
        if not mark.is_use:
            starting[first].append(mark.number)
        for index in range(first, document.block_from(mark.end - 1) + 1):
            touching[index].append(mark)

    def row(index: int) -> int:
        """The cells of one line share a number."""
        block = blocks[index]
        return -1 - document.lines.locate(block.span[0])[0] if block.prose.kind == "cell" else index

    next_line = 0
    for _, group in groupby(range(len(blocks)), row):
        first, *others = group
        place = place_of(document, blocks[first].span[0], blocks[first + len(others)].span[1])
        yield from _between(document, next_line, place.line - 1)
        runs = list(_runs(document, blocks[first], touching[first]))
        for index in others:
            runs += [Run("  ·  "), *_runs(document, blocks[index], touching[index])]
        findings = [number for index in (first, *others) for number in starting[index]]
        yield Segment(blocks[first].prose.kind, place, runs, findings, paragraphs.get(first))
        next_line = max(next_line, place.last.line)
    yield from _between(document, next_line, len(document.lines))


def by_passage(view: View) -> Iterator[tuple[Alert | None, Iterator[Segment]]]:
    """The segments in order: those of each passage together, and those between passages under None."""

    def passage_of(segment: Segment) -> Alert | None:
        return next((p for p in view.passages if p.place.start <= segment.place.start < p.place.end), None)

    return groupby(segments(view), passage_of)


def in_context(place: Place) -> tuple[str, str, str]:
    """The words before a place, its own words, and the words after it, within its block."""
    document, words = place.document, place.words(_LONGEST_QUOTED)
    first, last = document.blocks[_first_block(document, place.start)].span
    start, end = max(first, place.start - _CONTEXT), min(last, place.end + _CONTEXT)
    before, after = prose_between(document, start, place.start), prose_between(document, place.end, end)
    if start > first:
        before = "…" + before.partition(" ")[2]
    if end < last:
        after = after.rpartition(" ")[0] + "…"
    return before, words, "" if words.endswith("…") else after


def _first_block(document: Document, offset: int) -> int:
    """A finding may start in the markup before a block."""
    index = max(0, document.block_from(offset))
    return index if offset < document.blocks[index].span[1] else min(index + 1, len(document.blocks) - 1)


def _between(document: Document, first_line: int, past_line: int) -> Iterator[Segment]:
    """Of markup such as LaTeX, only the lines that hold sentences are shown."""
    if first_line >= past_line:
        return
    start, end = document.lines.starts[first_line], document.lines.span(past_line - 1)[1]
    text = document.source[start:end]
    start += len(text) - len(text.lstrip())
    if start == end:
        return
    if document.format.name == MARKDOWN.name:
        events = pyromark.events(textwrap.dedent(text).encode(errors="replace").decode())
        text = "".join(map(_text_of, events))
    elif document.format.name != PLAIN.name and not document.format.extracted:
        spans = (each.span for each in document.skipped)
        text = "\n".join(document.source[a:b] for a, b in spans if start <= a < end)
    if any(map(str.isalnum, text)):
        yield Segment("other", place_of(document, start, end), [Run(text.strip())])


def _text_of(event: object) -> str:
    match event:
        case {"Text": str(text)} | {"Code": str(text)}:
            return text
        case "SoftBreak" | "HardBreak" | {"End": "Paragraph" | "Item" | {"Heading": _}}:
            return "\n"
    return ""


def _marks(view: View) -> Iterator[_Mark]:
    for number, alert in enumerate(view.findings):
        yield _Mark(alert.place.start, alert.place.end, number, is_use=False)
        yield from (_Mark(*span, number, is_use=True) for span in alert.finding.occurrences)


def _runs(document: Document, block: Block, marks: Sequence[_Mark]) -> Iterator[Run]:
    opening: dict[int, set[_Mark | str]] = defaultdict(set)
    closing: dict[int, set[_Mark | str]] = defaultdict(set)
    spans = [(block.forward(mark.start), block.forward(mark.end), mark) for mark in marks]
    styled = [(mark.start, mark.end, mark.kind) for mark in block.prose.marks if mark.kind in _STYLES]
    for start, end, mark in (*spans, *styled):
        if start < end:
            opening[start].add(mark)
            closing[end].add(mark)
    active: set[_Mark | str] = set()
    for left, right in pairwise(sorted({0, len(block.prose.text), *opening, *closing})):
        active = (active - closing[left]) | opening[left]
        found = [mark for mark in active if isinstance(mark, _Mark)]
        yield Run(
            as_read(document, block, left, right),
            tuple(style for style in _STYLES if style in active),
            tuple(sorted(mark.number for mark in found if not mark.is_use)),
            tuple(sorted({mark.number for mark in found if mark.is_use})),
            min((mark.start for mark in found if mark.is_use and mark in opening[left]), default=None),
            tuple(sorted(mark.number for mark in found if not mark.is_use and mark in closing[right])),
        )
