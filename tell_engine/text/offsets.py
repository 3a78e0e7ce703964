"""Places in a text: spans, lines, and the maps from a derived text back to the text that it came from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import NamedTuple

Span = tuple[int, int]
"""A start and an end, in code points."""

Piece = tuple[int, int, int, int]
"""A span of the derived text, then the span of the original that it stands for."""

_START, _ORIGIN = itemgetter(0), itemgetter(2)


class OffsetMap(NamedTuple):
    """Pieces of equal length on both sides map letter by letter; any other maps as a whole.

    Without pieces the map changes nothing. `outer` leads on when the original was itself derived.
    """

    pieces: Sequence[Piece] = ()
    outer: "OffsetMap | None" = None
    shift: int = 0
    """Added to what the pieces give."""

    def back(self, start: int, end: int) -> Span:
        """The span of the source that holds this non-empty span of the derived text."""
        pieces, outer, shift = self
        if pieces:
            at, to, origin, origin_end = pieces[bisect_right(pieces, start, key=_START) - 1]
            start = origin + start - at if to - at == origin_end - origin else origin
            if not at < end <= to:
                at, to, origin, origin_end = pieces[bisect_left(pieces, end, key=_START) - 1]
            end = origin + end - at if to - at == origin_end - origin else origin_end
        return outer.back(start + shift, end + shift) if outer else (start + shift, end + shift)

    def forward(self, offset: int) -> int:
        """Where an offset of the original lies in the derived text, `shift` and `outer` aside."""
        index = bisect_right(self.pieces, offset, key=_ORIGIN) - 1
        if index < 0:
            return 0 if self.pieces else offset
        at, to, origin, _ = self.pieces[index]
        return min(at + offset - origin, to)


def last_before(spans: Sequence[Span], offset: int) -> Span:
    """Of spans that are in order, the last that starts before the offset, or else (0, 0)."""
    count = bisect_left(spans, (offset, 0))
    return spans[count - 1] if count else (0, 0)


def pieced(parts: Iterable[tuple[str, int, int]], outer: OffsetMap | None = None) -> tuple[str, OffsetMap]:
    """One text from texts that each stand for a span of the original, and the map back."""
    texts, pieces, at = [], [], 0
    for text, start, end in parts:
        if text:
            texts.append(text)
            pieces.append((at, at := at + len(text), start, end))
    return "".join(texts), OffsetMap(pieces, outer)


def substitute(
    text: str, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]
) -> tuple[str, OffsetMap]:
    """Like `pattern.sub`, with the map back to `text`."""
    edges = [(0, 0)]
    """Where pieces meet, in the result and in the text."""

    def substitute(match: re.Match[str]) -> str:
        if len(new := replace(match)) != len(match[0]):
            at = match.start() + edges[-1][0] - edges[-1][1]
            edges.extend([(at, match.start()), (at + len(new), match.end())])
        return new

    result = pattern.sub(substitute, text)
    spans = pairwise([*edges, (len(result), len(text))]) if len(edges) > 1 else ()
    return result, OffsetMap([(at, to, start, end) for (at, start), (to, end) in spans if at < to])


class Lines:
    """Lines as editors count them: only LF, CRLF and CR end one. Lines and columns count from 0 here."""

    def __init__(self, text: str) -> None:
        self.text = text
        # Bytes are split at just those line ends. The full stop keeps a last line that is empty.
        lines = f"{text}.".encode("ascii", "replace").splitlines(keepends=True)
        self.starts = [0, *accumulate(map(len, lines[:-1]))]

    def __len__(self) -> int:
        return len(self.starts)

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset."""
        line = bisect_right(self.starts, offset) - 1
        return line, offset - self.starts[line]

    def span(self, line: int) -> Span:
        """A line without its line end. Lines past the last are empty."""
        if line + 1 >= len(self):
            return self.starts[line] if line < len(self) else len(self.text), len(self.text)
        start, past = self.starts[line : line + 2]
        return start, past - 2 if self.text.endswith("\r\n", start, past) else past - 1
