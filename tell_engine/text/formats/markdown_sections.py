"""Cuts Markdown into sections that parse alone as they do in the whole, so an edit parses only its own.

After a blank line, a line with no indent or list marker ends every list, quotation and table. Only fenced
code and some HTML can run on past it, and the parser is asked whether they do. All that a section then needs
from the others is the definitions of its links and footnotes.
"""

import re
import zlib
from collections.abc import Iterator

import pyromark

from tell_engine.remembered import shared
from tell_engine.text.formats.markdown_dialects import may_have_dialect

OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_WIKILINKS
)

SHORTEST = 2000
"""Characters."""

_CUT = re.compile(r"""\n[ \t]*+\r?\n(?=[^\W\d_]|[#"“‘\[]|\*\*)""")
_IN_BRACKETS = re.compile(r"\[([^\[\]]*+)\]")
_DEFINED_LABEL = re.compile(r"(?=(\[(?:[^\[\]\\]|\\[\s\S]){1,1000}+\]):)")
_LINE_BREAK = re.compile(r"\r?\n[ \t>]*+")
_NOT_A_LETTER = re.compile(r"[\W_]")
_BREAK = "\n***\n"
"""Ends whatever stands before it, and makes no block of its own."""


class Section:
    def __init__(self, text: str) -> None:
        self.text = text
        self.runs_on = not pyromark.html(text + "x", options=OPTIONS).endswith("<p>x</p>\n")
        """Whether a paragraph after it would be part of its last block."""
        self.has_dialect = may_have_dialect(text)
        self.labels = frozenset(map(_key, _IN_BRACKETS.findall(text)))
        """The key of each label that it may use."""
        self.definitions = _definitions_in(text)
        """By the key of their labels."""


_section_of = shared(Section)


class Sections:
    def __init__(self, text: str) -> None:
        self._tried: list[Section] = []
        """All that were looked at, which the next version of the text will look at again."""
        self._sections = list(self._cut(text))
        self.have_dialects = any(section.has_dialect for section in self._sections)
        self._definitions: dict[str, list[str]] = {}
        for section in self._sections:
            for key, definitions in section.definitions.items():
                self._definitions.setdefault(key, []).append(definitions)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        """The text of each, with the definitions to put before it."""
        for section in self._sections:
            keys = sorted(key for key in section.labels if key in self._definitions)
            definitions = "".join(each for key in keys for each in self._definitions[key])
            yield section.text, definitions and definitions + _BREAK

    def _cut(self, text: str) -> Iterator[Section]:
        start, reach = 0, SHORTEST
        while start < len(text):
            end = _next_cut(text, start + reach)
            self._tried.append(section := _section_of(text[start:end]))
            if section.runs_on and end < len(text):
                # In growing steps, or a fence that is never closed would take quadratic time.
                reach = 2 * (end - start)
            else:
                yield section
                start, reach = end, SHORTEST


def _next_cut(text: str, start: int) -> int:
    """The words after a place decide whether it is used, so the cuts after an edit soon fall as before."""
    for cut in _CUT.finditer(text, start):
        if zlib.crc32(text[cut.end() : cut.end() + 40].encode()) % 4 == 0 or cut.end() > start + 4 * SHORTEST:
            return cut.end()
    return len(text)


def _key(label: str) -> str:
    """The same for any two labels that the parser takes as one, and for a few that it does not."""
    return _NOT_A_LETTER.sub("", label.casefold())


def _definitions_in(text: str) -> dict[str, str]:
    """The parser does not list them, so it is given a use of whatever looks like one, and says which work."""
    if "]:" not in text:
        return {}
    labels = {_LINE_BREAK.sub(" ", label): None for label in _DEFINED_LABEL.findall(text)}
    by_start, uses = {}, bytearray()
    for label in labels:
        by_start[len(uses)] = label
        uses += f"{label}\n\n".encode()
    found: dict[str, str] = {}
    for event, where in pyromark.events_with_range(uses.decode() + _BREAK + text, options=OPTIONS):
        if where["start"] >= len(uses):
            break
        if (label := by_start.get(where["start"], "")) and (target := _target(event)):
            key = _key(_IN_BRACKETS.findall(label)[0])
            found[key] = f"{found.get(key, '')}{label}: {target}\n\n"
    return found


def _target(event: object) -> str | None:
    match event:
        case {"Start": {"Link": {"dest_url": str(address)}}}:
            return "<" + _NOT_A_LETTER.sub(lambda sign: f"&#{ord(sign[0])};", address) + ">"
        case {"FootnoteReference": _}:
            return "note"
    return None
