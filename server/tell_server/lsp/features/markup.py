"""How words are written for an editor, in Markdown or without it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from tell_server.output.escaping import as_markdown

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def one_line(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))


def escaped(text: str) -> str:
    return as_markdown(one_line(text))


def code(text: str) -> str:
    text = one_line(text)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


@dataclass(frozen=True)
class Style:
    """How to write plain words, for an editor that reads Markdown or for one that does not."""

    text: Callable[[str], str]
    strong: Callable[[str], str]
    code: Callable[[str], str]
    rule: str


MARKDOWN = Style(escaped, lambda text: f"**{escaped(text)}**", code, "\n\n---\n\n")
PLAIN = Style(one_line, one_line, one_line, "\n\n\n")
