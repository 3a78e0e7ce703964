"""Collects a reader's pieces of text into blocks of prose, each with its map back to the source."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from tell_engine.errors import TellError
from tell_engine.text.blocks import Block, Content
from tell_engine.text.left_out import CODE, COMMENT, DELETED, MARKUP
from tell_engine.text.offsets import OffsetMap, Piece, pieced
from tell_engine.text.prose import Kind, Mark, prose_of
from tell_engine.text.tidy import OBJECT, SURROGATE

MAX_NESTING = 100
MAX_PARAGRAPH = 1_000_000
"""In characters."""

Style = Literal["strong", "emphasis", "link"]
Role = Style | Literal["text", "note", "escaped", "code", "object", "deleted", "spelling", "nothing"]
"""What inline markup becomes. `text` is read on without a mark, and `escaped` is taken as it stands."""

_LINE = re.compile(r"(?!\Z)\ufeff?([^\S\r\n]*+)([^\r\n]*+)(?:\r\n?|\n|\Z)")
_WRAPPED_COMPOUND = re.compile(r"(?<=\w-)(?:\r\n?|\n)[ \t]*+(?=\w)")
_OPEN_COMPOUND = re.compile(r"\w-")
_ADDRESSED = re.compile(r"\s*(tell-.*)", re.DOTALL)


class Line(NamedTuple):
    """A line without the space around it. `start` is where its text starts in the source."""

    start: int
    indent: int
    text: str

    def part(self, start: int, end: int | None = None) -> "Line":
        text = self.text[start:end]
        start += len(text) - len(text.lstrip())
        return Line(self.start + start, self.indent + start, text.strip())


def lines_of(source: str) -> list[Line]:
    return [Line(m.start(2), len(m[1].expandtabs()), m[2].rstrip()) for m in _LINE.finditer(source)]


def joined(lines: Sequence[Line]) -> tuple[str, OffsetMap]:
    """The lines' texts as one text, and the map from it to the source."""
    text, offsets = pieced((f"{text}\n", start, start + len(text) + 1) for start, _, text in lines)
    return text[:-1], offsets


def separated_cells(lines: Sequence[Line], sign: str) -> Iterator[list[Line]]:
    """The lines of each cell of a table such as CSV. A cell in quotation marks may have several."""
    text, offsets = joined(lines)
    for cell in re.finditer(rf'[ ]*+(?:"((?:[^"]|"")*+)"|([^{re.escape(sign)}\n]++))', text):
        parts = _LINE.finditer(text, *cell.span(cell.lastindex or 0))
        yield [Line(offsets.back(*part.span(2))[0], 0, part[2]) for part in parts if part[2]]


def limit_nesting(depth: int, limit: int = MAX_NESTING) -> None:
    if depth > limit:
        raise TellError(f"nested more deeply than the limit of {limit:,} levels")


class Inline:
    """A format's inline markup. Each pattern has one group, which holds the text inside the markup."""

    def __init__(
        self, first_characters: str, *rules: tuple[Role, str], spellings: Mapping[str, str] | None = None
    ) -> None:
        """`spellings` gives the text that some fixed strings stand for."""
        self.spellings = spellings or {}
        if spellings:
            rules = (("spelling", f"({'|'.join(map(re.escape, spellings))})"), *rules)
        self.roles = [role for role, _ in rules]
        either = "|".join(pattern for _, pattern in rules)
        self.pattern = re.compile(f"(?=[{first_characters}])(?:{either})", re.DOTALL)


class Builder:
    """A reader adds text and marks, and closes each block. Offsets count into the source."""

    def __init__(self, source: str, content: Content | None = None, offsets: OffsetMap | None = None) -> None:
        """With `offsets`, the text is itself derived from the source, and they lead back to it."""
        self.content = content or Content()
        self.kind: Kind | None = None
        """Set inside a heading or a table."""
        self.editable = True
        self.lists: list[int] = []
        """The numbers of the lists that are open, outermost first."""
        self._text, self._offsets = source, offsets
        self.bullet_of: int | None = None
        self._unread: dict[str, list[Line]] = {}
        self._start_block()

    def _start_block(self) -> None:
        self._parts: list[str] = []
        self._pieces: list[Piece] = []
        self.length = 0
        """Of the text of the open block."""
        self.guessed = False
        """Whether only a guess says that some of the open block is prose."""
        self._marks: list[Mark] = []
        self._open: dict[Style, tuple[int, str]] = {}

    def put(self, text: str, start: int, end: int) -> None:
        """Adds text that stands for a span of the source, as "&" stands for `&amp;`."""
        if text:
            at, self.length = self.length, self.length + len(text)
            self._parts.append(text)
            self._pieces.append((at, self.length, start, end))

    def copy(self, start: int, end: int) -> None:
        """Adds a span of the source. A compound that was wrapped after its hyphen becomes one word again."""
        for wrap in _WRAPPED_COMPOUND.finditer(self._text, start, end):
            self.put(self._text[start : wrap.start()], start, wrap.start())
            start = wrap.end()
        self.put(self._text[start:end], start, end)

    def code(self, code: str, start: int, end: int) -> None:
        self._marks.append(Mark("code", self.length, self.length + 1, " ".join(code.split())))
        self.skip_text(CODE, code, start, end)
        self.put(OBJECT, start, end)

    def open_mark(self, style: Style, address: str = "") -> None:
        """A mark that is still open when its block closes is dropped."""
        self._open.setdefault(style, (self.length, address))

    def close_mark(self, style: Style) -> None:
        if style in self._open:
            start, address = self._open.pop(style)
            self._marks.append(Mark(style, start, self.length))
            if style == "link":
                self.mark_address(start, address)

    def mark_address(self, start: int, address: str) -> None:
        """Notes where the text from `start` on leads, if the address has a query string."""
        if "?" in address:
            self._marks.append(Mark("address", start, self.length, address))

    def ends_in_hyphen(self) -> bool:
        return bool(self._parts and _OPEN_COMPOUND.fullmatch(self._parts[-1][-2:]))

    def stand_in(self, start: int, end: int) -> None:
        """Adds a stand-in for what is neither prose nor code, such as math, an image or an address."""
        self.put(OBJECT, start, end)
        self.mark_address(self.length - 1, self._text[start:end])

    def open_list(self, limit: int = MAX_NESTING) -> None:
        self.content.lists += 1
        self.lists.append(self.content.lists)
        limit_nesting(len(self.lists), limit)

    def start_item(self) -> None:
        self.bullet_of = self.lists[-1] if self.lists else None

    def comment(self, text: str, start: int, end: int) -> None:
        """Keeps a comment if it is addressed to TELL, and accounts for any other."""
        if addressed := _ADDRESSED.match(text):
            self.content.comments.append((addressed[1], (start, end)))
        else:
            self.skip_line(COMMENT, Line(end - len(text), 0, text))

    def skip_text(self, reason: str, text: str, start: int, end: int) -> None:
        """Accounts for a span of the open block, or beside it, that is not read."""
        if start < end:
            self.content.skip(reason, text, self._offsets.back(start, end) if self._offsets else (start, end))

    def skip_line(self, reason: str, line: Line) -> None:
        """A sentence may go on in the next such line, so they are judged together at the next `close`."""
        self._unread.setdefault(reason, []).append(line)

    def skip(self, reason: str, lines: Sequence[Line]) -> None:
        """Accounts for lines that are not read."""
        if filled := [line for line in lines if line.text]:
            span = filled[0].start, filled[-1].start + len(filled[-1].text)
            self.content.skip(reason, "\n".join(line.text for line in lines), span)

    def close(self, kind: Kind | None = None, *, editable: bool = True) -> None:
        """Ends the block. Raises TellError past a limit."""
        while self._unread:
            self.skip(*self._unread.popitem())
        if not self._parts and not self._open:
            return
        if self.length > MAX_PARAGRAPH:
            raise TellError(f"a paragraph is longer than the limit of {MAX_PARAGRAPH:,} characters")
        kind = kind or self.kind or ("item" if self.lists else "paragraph")
        raw = SURROGATE.sub("\ufffd", "".join(self._parts))
        prose = prose_of(kind, raw, tuple(self._marks))
        if prose.text:
            offsets = OffsetMap(self._pieces, self._offsets)
            # Tidying puts one stand-in for a whole template tag, citation or formula.
            for at, to, start, end in prose.untidy.pieces:
                if prose.text[at:to] == OBJECT:
                    self.content.skip(MARKUP, raw[start:end], offsets.back(start, end))
            bullet_of = self.bullet_of if self.lists else None
            self.content.add(
                Block(prose, offsets, bullet_of, editable and self.editable and not self.guessed)
            )
            self.bullet_of = None
        self._start_block()

    def block(
        self, lines: Sequence[Line], inline: Inline, kind: Kind | None = None, *, editable: bool = True
    ) -> None:
        """Adds a whole block, for a format that is read line by line."""
        self._text, self._offsets = joined(lines)
        self._inline(inline, 0, len(self._text), depth=0)
        self.close(kind, editable=editable)

    def _inline(self, inline: Inline, at: int, end: int, depth: int) -> None:
        limit_nesting(depth)
        for match in inline.pattern.finditer(self._text, at, end):
            self.copy(at, match.start())
            at, group = match.end(), match.lastindex or 0
            match inline.roles[group - 1]:
                case "strong" | "emphasis" | "link" as style:
                    self.open_mark(style, match[0])
                    self._inline(inline, *match.span(group), depth + 1)
                    self.close_mark(style)
                case "text":
                    self._inline(inline, *match.span(group), depth + 1)
                case "note":
                    self.put(" ", match.start(), match.start(group))
                    self._inline(inline, *match.span(group), depth + 1)
                    self.put(" ", match.end(group), at)
                case "escaped":
                    self.copy(*match.span(group))
                case "code":
                    self.code(match[group], *match.span())
                case "object" | "deleted" | "nothing" as role:
                    self.skip_text(DELETED if role == "deleted" else MARKUP, match[group], *match.span())
                    if role != "nothing":
                        self.stand_in(*match.span())
                case "spelling":
                    self.put(inline.spellings[match[group]], *match.span())
        self.copy(at, end)


class Outline:
    """What AsciiDoc and Org share: each line either adds to the open paragraph, or ends it."""

    def __init__(self, source: str, inline: Inline) -> None:
        self.builder, self.inline = Builder(source), inline
        self.paragraph: list[Line] = []

    def end_paragraph(self) -> None:
        if self.paragraph:
            self.builder.block(self.paragraph, self.inline)
            self.paragraph = []

    def skip(self, reason: str, lines: Sequence[Line]) -> None:
        self.end_paragraph()
        self.builder.skip(reason, lines)

    def finish(self) -> Content:
        self.end_paragraph()
        self.builder.close()
        return self.builder.content

    def single(self, line: Line, kind: Kind | None, *, editable: bool = True) -> None:
        """Adds a block that cannot go on in the next line."""
        self.end_paragraph()
        self.builder.block([line], self.inline, kind, editable=editable)

    def keep_lists(self, count: int) -> None:
        """Ends the paragraph, and every list but the outermost `count`."""
        self.end_paragraph()
        del self.builder.lists[count:]

    def item(self, line: Line, depth: int) -> None:
        """Starts an item of the list at this depth, which counts from 1."""
        self.keep_lists(depth)
        if len(self.builder.lists) < depth:
            self.builder.open_list()
        self.builder.start_item()
        self.paragraph = [line]

    def comment(self, line: Line, marker: str) -> None:
        self.builder.comment(line.text.removeprefix(marker), line.start, line.start + len(line.text))
