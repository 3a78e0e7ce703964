"""Lines as editors count them: only LF, CRLF and CR end one."""

import re
from bisect import bisect_right

from tell_engine.text.offsets import Span

_LINE_END = re.compile(r"\r\n?|\n")


class Lines:
    """An index of a text's lines. Lines and columns count from 0 here."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = [0, *(match.end() for match in _LINE_END.finditer(text))]

    def __len__(self) -> int:
        return len(self.starts)

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset."""
        line = bisect_right(self.starts, offset) - 1
        return line, offset - self.starts[line]

    def span(self, line: int) -> Span:
        """A line without its line end. Lines past the last are empty."""
        start = self.starts[line] if line < len(self) else len(self.text)
        end = _LINE_END.search(self.text, start)
        return start, end.start() if end else len(self.text)
