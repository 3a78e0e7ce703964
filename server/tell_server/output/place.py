"""Where a span is, as its reader would look for it, and the words that stand there."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tell_engine.text import OBJECT, Block, Document, extracted
from tell_engine.text.document import place_at
from tell_engine.text.prose import marks_touching
from tell_server.output.terminal import first_of

_SHORT_UNITS = {"paragraph": "para", "footnote": "note", "endnote": "note"}
_UNSEEN = re.compile(rf"!\[|<(?!https?:)|\{{|~~|{OBJECT}")
"""How a picture, a template tag or deleted text starts. It is shown as a small square."""


class Place(NamedTuple):
    """Lines and columns count from 1, and an end is exclusive."""

    document: Document
    start: int
    end: int
    line: int
    column: int
    end_line: int
    end_column: int
    part: extracted.Place | None
    """The page, cell or paragraph, in a file whose lines only TELL can see."""

    @property
    def text(self) -> str:
        return self.document.source[self.start : self.end]

    @property
    def unit(self) -> str:
        return self.part.unit if self.part else "line"

    @property
    def number(self) -> int:
        return self.part.number if self.part else self.line

    @property
    def name(self) -> str:
        """Where it starts, such as "line 3" or "page 2"."""
        return f"{self.unit} {self.number}"

    @property
    def label(self) -> str:
        """The same for a narrow margin, such as "3:14" or "para 2"."""
        if self.part:
            return f"{_SHORT_UNITS.get(self.unit, self.unit)} {self.number}"
        return f"{self.line}:{self.column}"

    def in_file(self, name: str) -> str:
        """Such as "plan.md:3" or "plan.pdf, page 2"."""
        return f"{name}, {self.name}" if self.part else f"{name}:{self.line}"

    @property
    def last(self) -> "Place":
        """The place of its last character."""
        return place_of(self.document, self.end - 1, self.end)

    @property
    def extent(self) -> str:
        """Where it starts and ends, such as "lines 3 to 5"."""
        last = self.last
        if last.name == self.name:
            return self.name
        if last.unit == self.unit:
            return f"{self.unit}s {self.number} to {last.number}"
        return f"{self.name} to {last.name}"

    def words(self, most: int) -> str:
        """At most that many characters, without markup, since a span may hold only one half of a pair."""
        end = min(self.end, self.start + 10 * most)
        prose = prose_between(self.document, self.start, end).split()
        words = " ".join(prose or self.document.source[self.start : end].split())
        return words if len(words) <= most else words[:most].rsplit(" ", 1)[0][: most - 1] + "…"


def as_read(document: Document, block: Block, first: int, past: int) -> str:
    """A part of a block's prose, with its inline code and formulas put back."""

    def as_written(match: re.Match[str]) -> str:
        at = first + match.start()
        code = marks_touching(block.prose, "code", at, at + 1)
        written = code[0].code if code else document.source[slice(*block.back(at, at + 1))]
        return written if code or not _UNSEEN.match(written) else "▫"

    return re.sub(OBJECT, as_written, block.prose.text[first:past])


def prose_between(document: Document, start: int, end: int) -> str:
    blocks = document.blocks[max(0, document.block_from(start)) : document.block_from(end - 1) + 1]
    return " ".join(as_read(document, b, b.forward(start), b.forward(end)) for b in blocks)


def place_of(document: Document, start: int, end: int) -> Place:
    (line, column), (end_line, end_column) = map(document.lines.locate, (start, end))
    return Place(
        document, start, end, line + 1, column + 1, end_line + 1, end_column + 1, place_at(document, start)
    )


def listed(places: Iterable[Place], most: int) -> str:
    """Such as "lines 3, 8 and 2 more", or "paragraph 4, footnote 1"."""
    distinct = list(dict.fromkeys((place.unit, place.number) for place in places))
    if len(distinct) > 1 and len({unit for unit, _ in distinct}) == 1:
        return f"{distinct[0][0]}s {first_of([str(number) for _, number in distinct], most)}"
    return first_of([f"{unit} {number}" for unit, number in distinct], most)
