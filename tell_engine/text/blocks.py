"""What every format makes of a source text."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from tell_engine.errors import TellError
from tell_engine.text.left_out import CODE, Skipped, words_in_sentences
from tell_engine.text.offsets import OffsetMap, Span
from tell_engine.text.prose import Prose, per_block
from tell_engine.text.tidy import with_real_spaces

MAX_BLOCKS = 200_000
_STRUCTURE = ("heading", "cell")


class Block(NamedTuple):
    """A paragraph, heading, list item or table cell, and its place in the source."""

    prose: Prose
    offsets: OffsetMap
    bullet_of: int | None
    """For the first block of a list item, a number that it shares with the list's other items."""
    editable: bool = True
    """False where only a guess says that it is prose, or where other words could break the markup."""
    outer: OffsetMap | None = None
    """Leads on from `offsets`, for a block of a section that was read alone. Its blocks all share it."""
    beside: int = 0
    """In a drawn table, how many cells stand before it in its row. Their lines alternate with its own."""

    def back(self, start: int, end: int) -> Span:
        """The span of the source that holds this span of the prose."""
        if self.prose.untidy.pieces:
            start, end = self.prose.untidy.back(start, end)
        start, end = self.offsets.back(start, end)
        return self.outer.back(start, end) if self.outer else (start, end)

    def forward(self, offset: int) -> int:
        """Where an offset of the source lies in the prose."""
        return bisect_left(range(len(self.prose.text)), offset, key=lambda at: self.back(at, at + 1)[0])

    def holds(self, offset: int) -> bool:
        """Whether an offset of the source is in its own text, and not just between its lines."""
        past = self.forward(offset + 1)
        return past > 0 and offset < self.back(past - 1, past)[1]

    @property
    def span(self) -> Span:
        return self.back(0, len(self.prose.text))

    def sentence_at(self, offset: int) -> Span:
        """The span in the prose of the sentence that holds an offset of the source."""
        sentences = self.prose.sentences
        return sentences[bisect_right(sentences, offset, lo=1, key=lambda span: self.back(*span)[0]) - 1]


@dataclass
class Content:
    """The blocks of a source text, and the comments in it that are addressed to TELL."""

    blocks: list[Block] = field(default_factory=list)
    comments: list[tuple[str, Span]] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    lists: int = 0
    """How many lists have been met, which numbers the next one."""
    body_start: int = 0
    """Where the front matter ends."""
    facts: list[str] = field(default_factory=list)
    """What the text declares about its own authors, as sentences for the reader."""
    kept: list[object] = field(default_factory=list, repr=False, compare=False)
    """Work that is kept alive, so that the reading of the next version of the text finds it done."""

    def add(self, *blocks: Block) -> None:
        if len(self.blocks) + len(blocks) > MAX_BLOCKS:
            raise TellError(f"more paragraphs, items and cells than the limit of {MAX_BLOCKS:,}")
        self.blocks += blocks

    def skip(self, reason: str, text: str, span: Span) -> None:
        """Whatever a format does not read is told here. It is reported if `text` reads as sentences."""
        if words := words_in_sentences(with_real_spaces(text), reason):
            self.skipped.append(Skipped(span, reason, words))

    def leave_out(self, first: int, reason: str) -> None:
        """Skips the blocks from this index on. They were read only to take their markup off."""
        if gone := self.blocks[first:]:
            del self.blocks[first:]
            text = "\n\n".join(block.prose.text for block in gone)
            self.skip(reason, text, (gone[0].span[0], gone[-1].span[1]))

    def keep_if_prose(self, first: int, share: float = 0.5) -> None:
        """Judges the blocks from this index on, which something unknown holds. None of them may be edited.

        All stay if sentences make up over this share of the words. Otherwise the sentences stay, with the
        headings, cells and list items.
        """
        guessed = self.blocks[first:]
        words = sum(len(block.prose.words) for block in guessed)
        is_prose = sum(_words_of_prose(block.prose) for block in guessed) > share * words
        self.blocks[first:] = [
            block._replace(editable=False)
            for block in guessed
            if is_prose or block.bullet_of or block.prose.kind in _STRUCTURE or _words_of_prose(block.prose)
        ]

    def extend(self, later: "Content", offsets: OffsetMap) -> None:
        """Adds a later section of the source that was read alone. `offsets` leads from it to the source."""
        lists = self.lists
        placed = [
            Block(prose, inner, of if of is None else lists + of, editable, _chained(outer, offsets), beside)
            for prose, inner, of, editable, outer, beside in later.blocks
        ]
        self.add(*placed)
        self.kept += later.kept
        self.comments += [(comment, offsets.back(*span)) for comment, span in later.comments]
        self.skipped += [Skipped(offsets.back(*span), reason, words) for span, reason, words in later.skipped]
        self.lists += later.lists


@per_block
def _words_of_prose(prose: Prose) -> int:
    return min(words_in_sentences(prose.text, CODE), len(prose.words))


def _chained(inner: OffsetMap | None, outer: OffsetMap) -> OffsetMap:
    """The map that leads through `inner` and then through `outer`."""
    return OffsetMap(inner.pieces, _chained(inner.outer, outer), inner.shift) if inner else outer
