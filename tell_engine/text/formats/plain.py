"""Plain text. People write lists and emphasis in it as in Markdown, but it has no code blocks."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tell_engine.text.blocks import Content
from tell_engine.text.formats import markdown, markdown_dialects
from tell_engine.text.offsets import substitute

_CODE_START = re.compile(r"^[ \t]*+~{3,}+(?=[ \t]*\r?$)|^[ \t]+", re.MULTILINE)
"""An indent or a row of tildes, either of which would start a code block in Markdown."""
_LAYOUT = re.compile(rf"{_CODE_START.pattern}|\n", re.MULTILINE)

_FULL_LINE = 60
"""Characters. A line of this length may have been ended by wrapping."""
_LONG_LINE = 100
"""Verse, addresses and most wrapped text stay under this."""
_NEVER_WRAPPED = 250

_SENTENCE_END = re.compile(r"""[.!?…:](?:["'”’»)*_]|\[\d+\])*+$""")
_TWO_SENTENCES = re.compile(r"""[a-z]{3}[.!?]["'”’)]?\s+["'“‘]?[A-Z]""")
_TRAILING_COMMENT = re.compile(r"<!--[^<>]*+-->$")
_TABLE_OR_UNDERLINE = re.compile(r"\||[-=]{2}")


class _Line(NamedTuple):
    text: str
    end: int

    @property
    def is_long(self) -> bool:
        return len(self.text) > _LONG_LINE

    @property
    def ends_sentence(self) -> bool:
        """A cue such as "ANN (V.O.)" does not."""
        return _SENTENCE_END.search(self.text[-20:]) is not None and not self.text.isupper()


def read(source: str) -> Content:
    head, body = markdown_dialects.split(source)
    text = markdown_dialects.blanked(head) + body
    ends = set(_paragraph_ends(text))

    def replacement(match: re.Match[str]) -> str:
        return "" if match[0] != "\n" else "\n\n" if match.start() in ends else "\n"

    return markdown.read_mapped(*substitute(text, _LAYOUT if ends else _CODE_START, replacement), plain=True)


def _paragraph_ends(text: str) -> Iterator[int]:
    """The line ends that end a paragraph with no blank line after it, as a word processor saves them."""
    if not any(len(line) > _LONG_LINE and _has_many_words(line) for line in text.split("\n")):
        return
    runs = _runs_of_lines(text)
    if _has_one_sentence_a_line(runs):
        return
    full = [line for run in runs for line in run[:-1] if len(line.text) > _FULL_LINE]
    wrapped = sum(line.ends_sentence for line in full) < 0.6 * len(full)
    for run in runs:
        longest = max((len(line.text) for line in run if _has_many_words(line.text)), default=0)
        unwrapped = longest > (_NEVER_WRAPPED if wrapped else _LONG_LINE)
        # A speaker's name above one long speech is not a run of paragraphs.
        if unwrapped and any(line.is_long or line.ends_sentence for line in run[:-1]):
            yield from (line.end for line, following in pairwise(run) if _ends_paragraph(line, following))


def _has_many_words(line: str) -> bool:
    """A long address is never wrapped, so only such lines show whether a text is."""
    return line.count(" ") > 10


def _runs_of_lines(text: str) -> list[list[_Line]]:
    """The lines, in the groups that blank lines divide them into."""
    runs: list[list[_Line]] = [[]]
    for line in re.finditer(r"^.*", text, re.MULTILINE):
        if stripped := line[0].strip():
            runs[-1].append(_Line(_TRAILING_COMMENT.sub("", stripped).rstrip(), line.end()))
        else:
            runs.append([])
    return [run for run in runs if run]


def _has_one_sentence_a_line(runs: list[list[_Line]]) -> bool:
    """Some writers start each sentence on a new line, and leave a blank line between paragraphs."""
    paragraphs = [run for run in runs if len(run) > 1]
    several = sum(_TWO_SENTENCES.search(line.text) is not None for run in paragraphs for line in run)
    return len(paragraphs) > 1 and several < 0.1 * sum(map(len, paragraphs))


def _ends_paragraph(line: _Line, following: _Line) -> bool:
    """Short lines that end no sentence stay together, so verse inside such a text is kept whole."""
    if _TABLE_OR_UNDERLINE.match(following.text):
        return False
    if line.ends_sentence:
        return True
    beside_paragraph = line.is_long or len(following.text) > _FULL_LINE
    return beside_paragraph and not following.text[:1].islower()
