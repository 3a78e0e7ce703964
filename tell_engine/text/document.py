"""A source text, parsed."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING

from tell_engine.remembered import Measurable, remembered
from tell_engine.text.blocks import Block
from tell_engine.text.extracted import Place, Source
from tell_engine.text.formats import MARKDOWN, Format
from tell_engine.text.genres import Genre, genre_of
from tell_engine.text.ignores import EVERYTHING, Ignores, read_ignores
from tell_engine.text.language import foreign_blocks, is_english
from tell_engine.text.left_out import SWITCHED_OFF, Skipped, account_of
from tell_engine.text.offsets import Lines, Span
from tell_engine.text.parts import Part, Parts, part_of
from tell_engine.text.prose import Prose
from tell_engine.text.standard_texts import find_standard_texts

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Document(Measurable):
    """The writer's own prose in source order.

    It has no code, block quotes, ignored regions or standard texts, and of a text in several languages it has
    only the English part.
    """

    source: str
    blocks: list[Block]
    ignores: Ignores
    format: Format = MARKDOWN
    skipped: Sequence[Skipped] = ()
    """The stretches that have sentences and are not in `blocks`, such as a quotation or a licence."""
    body_start: int = 0
    """Where the front matter's last line ends, or 0. Blocks before it are the title and the description."""
    facts: list[str] = field(default_factory=list)
    """What the text declares about its own authors, such as an agent in a commit's trailer."""
    kept: object = field(default=None, repr=False)
    """Work of the parse that is kept alive, so that the parse of the next version finds it done."""
    whole: "Document | None" = field(default=None, repr=False)
    """The document that these blocks were picked from, which decides their genre."""

    @remembered
    def left_out(self) -> list[str]:
        """A sentence for the reader about each kind of text that was not read."""
        if extracted := self.format.extracted:
            return [*extracted.left_out, *account_of(self.skipped, extracted.place_at)]
        return account_of(self.skipped, lambda offset: f"line {self.lines.locate(offset)[0] + 1}")

    @remembered
    def parts(self) -> Parts:
        return Parts(map(attrgetter("prose"), self.blocks))

    @remembered
    def lengths(self) -> "NDArray[np.int64]":
        """The number of words in each block."""
        return self.parts.numbers(_length)

    @remembered
    def words(self) -> int:
        return int(self.lengths.sum())

    @remembered
    def english(self) -> bool:
        return is_english(self.parts)

    @remembered
    def genre(self) -> Genre | None:
        if self.whole:
            return self.whole.genre
        # A title in the front matter can name the genre, but must not hide the heading that does.
        return genre_of(self.parts) or (genre_of(self._body) if self.first_in_body else None)

    @remembered
    def _body(self) -> Parts:
        return Parts(self.parts.blocks[self.first_in_body :])

    def compact(self) -> None:
        """Frees most of its memory, for whoever holds many documents. What is needed is measured again."""
        for block in self.blocks:
            block.prose.compact()
        for name in ("_measured", "parts", "_body", "list_parts", "_start_of"):
            vars(self).pop(name, None)
        vars(self)["kept"] = None

    def block_from(self, offset: int) -> int:
        """The index of the block that holds an offset, or else of the last that starts before it, or -1."""
        last = bisect_right(range(len(self.blocks)), offset, key=self._start_of) - 1
        if last > 0 and (beside := self.blocks[last].beside):
            return next((i for i in range(max(0, last - beside), last) if self.blocks[i].holds(offset)), last)
        return last

    def blocks_near(self, spans: Iterable[Span]) -> set[int]:
        """The index of each block that touches one of the spans, and perhaps of the block before it."""
        return {i for a, b in spans for i in range(max(0, self.block_from(a - 1)), self.block_from(b) + 1)}

    @remembered
    def _start_of(self) -> Callable[[int], int]:
        blocks = self.blocks
        return cache(lambda index: blocks[index].span[0])

    @remembered
    def first_in_body(self) -> int:
        """The index of the first block after the front matter. It is past the end if there is none."""
        return bisect_left(self.blocks, self.body_start, key=lambda block: block.span[0])

    @remembered
    def lines(self) -> Lines:
        return Lines(self.source)

    @remembered
    def lists(self) -> list[list[int]]:
        """Each list, as the index of the first block of each of its items."""
        items = defaultdict(list)
        for index, block in enumerate(self.blocks):
            if block.bullet_of is not None:
                items[block.bullet_of].append(index)
        return list(items.values())

    @remembered
    def list_parts(self) -> list[Part]:
        """The prose of the same blocks, on which a measurement of a whole list is remembered."""
        return [part_of(tuple(map(self.parts.blocks.__getitem__, indices))) for indices in self.lists]


def parse(source: str, *, format: Format = MARKDOWN) -> Document:
    content = format.read(source)
    ignores = read_ignores(source, content.comments)
    document = Document(
        source, content.blocks, ignores, format, content.skipped, content.body_start, content.facts, content
    )
    near = document.blocks_near(ignores.regions.get(EVERYTHING, ()))
    if ignored := {index for index in near if ignores.cover(document.blocks[index].span)}:
        document = _without(document, ignored, SWITCHED_OFF)
    for name, copied in find_standard_texts(document.parts).items():
        reason = f"The {name} is a standard text, so it was left out of the check"
        document = _without(document, _indices(document, copied), reason)
    if foreign := _indices(document, foreign_blocks(document.parts)):
        document = _without(document, foreign, _not_in_english(len(foreign)))
    return document


def _indices(document: Document, prose: set[Prose]) -> set[int]:
    return {index for index, each in enumerate(document.parts.blocks) if each in prose} if prose else set()


def _without(document: Document, indices: set[int], reason: str) -> Document:
    gone = [document.blocks[index] for index in sorted(indices)]
    skipped = [Skipped(block.span, reason, len(block.prose.words)) for block in gone if block.prose.words]
    blocks = [block for index, block in enumerate(document.blocks) if index not in indices]
    return replace(document, blocks=blocks, skipped=[*document.skipped, *skipped], kept=document)


def _length(prose: Prose) -> int:
    return len(prose.words)


def _not_in_english(count: int) -> str:
    if count == 1:
        return "1 paragraph is not in English, so it was left out of the check"
    return f"{count:,} paragraphs are not in English, so they were left out of the check"


def parse_source(source: Source, format: Format) -> Document:
    if isinstance(source, str):
        return parse(source, format=format)
    return parse(source.source, format=replace(format, extracted=source))


def place_at(document: Document, offset: int) -> Place | None:
    """None in a text file, where a line and a column say it better."""
    return extracted.place_at(offset) if (extracted := document.format.extracted) else None
