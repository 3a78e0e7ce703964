"""The one place that knows how editors count: in lines, and in UTF-8, UTF-16 or UTF-32 units."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate

from lsprotocol import types

from tell_engine.remembered import remembered
from tell_engine.text import Span

# Not `str.splitlines`, which also ends a line at U+2028 and at a form feed. Editors do not.
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


@dataclass(frozen=True)
class Encoding:
    codec: str
    unit: int
    """Bytes in one code unit."""
    wide: re.Pattern[str]
    """The characters that take more than one unit."""

    def encode(self, text: str) -> bytes:
        return text.encode(self.codec, "surrogatepass")

    def cut(self, line: str, character: int) -> tuple[str, str]:
        """The two sides of a column. A column past the end of the line means its end."""
        content = line.rstrip("\r\n")
        data, at = self.encode(content), character * self.unit
        while self.unit == 1 and 0 < at < len(data) and data[at] & 0xC0 == 0x80:
            at -= 1
        before, after = (part.decode(self.codec, "surrogatepass") for part in (data[:at], data[at:]))
        return before, after + line[len(content) :]

    def join(self, *parts: str) -> str:
        """In UTF-16 an editor may send an emoji in two halves, and here they meet again."""
        return b"".join(map(self.encode, parts)).decode(self.codec, "surrogatepass")


ENCODINGS = {
    "utf-8": Encoding("utf-8", 1, re.compile(r"[^\0-\x7f]")),
    "utf-16": Encoding("utf-16-le", 2, re.compile(r"[\U00010000-\U0010ffff]")),
    "utf-32": Encoding("utf-32-le", 4, re.compile(r"(?!)")),
}


@dataclass(frozen=True, eq=False)
class Text:
    """One version of a draft. Offsets count code points, as the engine's do."""

    lines: list[str]
    """With their line ends. The last has none, and may be empty."""
    encoding: Encoding

    @classmethod
    def of(cls, source: str, encoding: Encoding) -> "Text":
        return cls(_split(source), encoding)

    @remembered
    def source(self) -> str:
        return "".join(self.lines)

    def edited(self, change: types.TextDocumentContentChangeEvent) -> "Text":
        if not isinstance(change, types.TextDocumentContentChangePartial):
            return Text.of(change.text, self.encoding)
        start, end = sorted([change.range.start, change.range.end])
        (first, before, _), (last, _, after) = self._cut(start), self._cut(end)
        if first:
            # The line above may end in a CR that this edit puts an LF after.
            first, before = first - 1, self.lines[first - 1] + before
        middle, below = _split(self.encoding.join(before, change.text, after)), self.lines[last + 1 :]
        return Text(self.lines[:first] + (middle[:-1] if below else middle) + below, self.encoding)

    def offset(self, position: types.Position) -> int:
        line, before, _ = self._cut(position)
        return self._starts[line] + len(before)

    def span(self, where: types.Range) -> Span:
        start, end = sorted([self.offset(where.start), self.offset(where.end)])
        return start, end

    def locate(self, offset: int) -> tuple[int, int]:
        """The line, and the column in the editor's units."""
        line = bisect_right(self._starts, offset) - 1
        start = self._starts[line]
        return line, offset - start + bisect_left(self._extra, offset) - bisect_left(self._extra, start)

    def position(self, offset: int) -> types.Position:
        return types.Position(*self.locate(offset))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def range_json(self, start: int, end: int) -> dict[str, dict[str, int]]:
        first, last = ({"line": line, "character": at} for line, at in map(self.locate, (start, end)))
        return {"start": first, "end": last}

    def _cut(self, position: types.Position) -> tuple[int, str, str]:
        if position.line >= len(self.lines):
            return len(self.lines) - 1, self.lines[-1], ""
        return position.line, *self.encoding.cut(self.lines[position.line], position.character)

    @remembered
    def _starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.lines[:-1]))]

    @remembered
    def _extra(self) -> list[int]:
        """Each wide character's offset, once for every unit after its first."""
        return [
            start + wide.start()
            for start, line in zip(self._starts, self.lines, strict=True)
            if not line.isascii()
            for wide in self.encoding.wide.finditer(line)
            for _ in range(len(self.encoding.encode(wide[0])) // self.encoding.unit - 1)
        ]


def _split(source: str) -> list[str]:
    lines: list[str] = _LINE.findall(source)
    return [*lines, ""] if not source or source[-1] in "\r\n" else lines
