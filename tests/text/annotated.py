"""Tests of spans, written as text with carets under it."""

import re
from textwrap import dedent

from tell_engine.text import OBJECT, Document, Span, parse
from tell_engine.text.formats import MARKDOWN, Format

_CARETS = re.compile(r" *\^[ ^]*")


def annotated(text: str, line_end: str = "\n") -> tuple[str, list[Span]]:
    """The source, and the spans that the carets mark. A caret stands under one code point."""
    source, line_start, spans = "", 0, []
    for line in dedent(text).strip("\n").split("\n"):
        if _CARETS.fullmatch(line):
            spans += [(line_start + run.start(), line_start + run.end()) for run in re.finditer(r"\^+", line)]
        else:
            line_start = len(source)
            source += line + line_end
    return source, spans


def places(document: Document, phrase: str) -> list[Span]:
    """Where a phrase of the prose lies in the source."""
    return [
        block.back(*match.span())
        for block in document.blocks
        for match in re.finditer(re.escape(phrase), block.prose.text)
    ]


def prose(source: str, *, format: Format = MARKDOWN) -> list[str]:
    """Each block's text, with § for what stands in for code and the like."""
    return [block.prose.text.replace(OBJECT, "§") for block in parse(source, format=format).blocks]
