"""Where a wording occurs, in any of its forms, and how each place is shown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

from tell_engine.text import OBJECT, Block, Document, Prose, Span, per_block
from tell_engine.text.blocks import Content
from tell_engine.text.document import place_at
from tell_engine.text.formats import MARKDOWN
from tell_engine.text.left_out import QUOTATION
from tell_engine.text.offsets import OffsetMap, substitute
from tell_engine.vocabulary.lemmas import forms, is_content, runs_of, span_of

_CONTEXT = 60
"""Letters shown on each side of a place."""
_QUOTATION_MARKUP = re.compile(r"^[ \t>]+|</?blockquote\b[^<>]*>", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class Place:
    """Words in their setting. `start` and `end` count code points, and lines and columns start at 1."""

    path: PurePath
    start: int
    end: int
    line: int
    column: int
    before: str
    text: str
    after: str
    part: str | None = None
    """Such as "page 4", in a file whose lines its reader cannot see."""

    @property
    def context(self) -> str:
        return self.before + self.text + self.after


@dataclass(frozen=True)
class Occurrence:
    """A run of a block's tokens, from `first` to `last`. Two are equal if they are at the same place."""

    path: PurePath
    span: Span
    """In the source."""
    document: Document = field(compare=False)
    block: Block = field(compare=False)
    first: int = field(compare=False)
    last: int = field(compare=False)

    @classmethod
    def of(cls, path: PurePath, document: Document, block: Block, first: int, last: int) -> "Occurrence":
        return cls(path, block.back(*span_of(block.prose, first, last)), document, block, first, last)

    @property
    def prose(self) -> Prose:
        return self.block.prose

    @property
    def in_prose(self) -> Span:
        return span_of(self.prose, self.first, self.last)

    @property
    def in_block_quotation(self) -> bool:
        return any(block is self.block for block in self.document.measure(_quoted_blocks))

    @property
    def place(self) -> Place:
        prose, (first, last) = self.prose, self.in_prose
        line, column = self.document.lines.locate(self.span[0])
        left, right = max(first - _CONTEXT, 0), last + _CONTEXT
        before, after = shown(prose, left, first), shown(prose, last, right)
        if left:
            before = "…" + before.partition(" ")[2]
        if right < len(prose.text):
            after = after.rpartition(" ")[0] + "…"
        text, part = shown(prose, first, last), place_at(self.document, self.span[0])
        return Place(
            self.path, *self.span, line + 1, column + 1, before, text, after, str(part) if part else None
        )


def occurrences_of(wording: tuple[str, ...], documents: Mapping[PurePath, Document]) -> list[Occurrence]:
    """Every use of some lemmas in a row, in the order of the files. Block quotations are searched too."""
    return [
        Occurrence.of(path, document, block, token, token + len(wording) - 1)
        for path, document in documents.items()
        for block in document.measure(_all_blocks)
        for token in runs_of(wording, block.prose)
    ]


def word_at(offset: int, path: PurePath, document: Document) -> Occurrence | None:
    """The content word that holds or ends at an offset of the source."""
    touching = (b for b in document.measure(_all_blocks) if b.span[0] <= offset <= b.span[1])
    words = (
        Occurrence.of(path, document, block, token, token)
        for block in touching
        for token, form in enumerate(forms(block.prose))
        if is_content(word := form.partition("'")[0]) and word.isalpha()
    )
    return next((word for word in words if word.span[0] <= offset <= word.span[1]), None)


def _all_blocks(document: Document) -> list[Block]:
    quoted = document.measure(_quoted_blocks)
    return sorted([*document.blocks, *quoted], key=lambda block: block.span) if quoted else document.blocks


def _quoted_blocks(document: Document) -> list[Block]:
    """A document leaves these out, so they are read again here without the markup that sets them off."""
    content = Content()
    for start, end in (skipped.span for skipped in document.skipped if skipped.reason == QUOTATION):
        text, offsets = substitute(document.source[start:end], _QUOTATION_MARKUP, lambda _: "")
        content.extend(MARKDOWN.read(text), OffsetMap(offsets.pieces, shift=start))
    return content.blocks


def shown(prose: Prose, start: int, end: int) -> str:
    """With inline code put back, since a sentence about code makes no sense without it."""
    code, letters = _code(prose), enumerate(prose.text[start:end], start)
    return "".join(code.get(at, "[…]") if letter == OBJECT else letter for at, letter in letters)


@per_block
def _code(prose: Prose) -> dict[int, str]:
    return {mark.start: mark.code[:_CONTEXT] for mark in prose.marks if mark.kind == "code"}
