"""Keeps a draft's words, or a stranger's pack, plain text: in Markdown, and for a language model."""

import json
import re
from collections.abc import Callable

# Only what could take effect is escaped, since some editors show the backslashes. Braces are for site
# generators, and `#12`, `@name` and `:smile:` for GitHub. A last `!` or `#` could join what is put after it.
_MARKDOWN = re.compile(
    r"""[\\`*_\[\]<>~|$@{}] | &(?=\#?\w+;) | :(?=//|\w+:) | (?<=www)\. | \#(?=\d)
      | ^[#=] | ^[-+](?!\d) | [!#]$""",
    re.IGNORECASE | re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)]) ")
# Agents' clients put their own instructions in tags, and CI runners obey "##[".
_INSTRUCTION = re.compile(r"<(?![\s\d=])|#(?=#(?:vso)?\[)")


def as_markdown(line: str) -> str:
    """It can never become a link, an image or HTML. `line` must have no control characters."""
    return _LIST_NUMBER.sub(r"\1\\\2 ", _MARKDOWN.sub(r"\\\g<0>", line))


def size(text: str) -> int:
    """An upper bound in bytes, since a stream that is not UTF-8 spells out the characters that it lacks."""
    return len(text.encode("ascii", "backslashreplace"))


def one_line(text: str, most_bytes: int) -> str:
    """With no line end, hidden character or tag that could break out of its place. The end may be cut."""
    return _fitted(" ".join(text.split()), most_bytes, _inert)


def quoted(text: str, most_bytes: int) -> str:
    """A JSON string, so that nothing inside it can end the quotation."""
    return _fitted(text, most_bytes, lambda part: _inert(json.dumps(part, ensure_ascii=False)))


def _inert(text: str) -> str:
    visible = "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)
    return _INSTRUCTION.sub(lambda match: f"\\u{ord(match[0]):04x}", visible)


def _fitted(text: str, most_bytes: int, written: Callable[[str], str]) -> str:
    part, ending = text[: most_bytes + 1], ""
    while size(result := written(part + ending)) > most_bytes:
        part, ending = part[:-1], "..."
    return result
