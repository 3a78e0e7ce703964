"""One paragraph or list item as it is written in the source, and how a rewrite takes its place."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from tell_engine.text import Block, Document, parse

MAX_WORDS = 300
"""Models lose facts from longer paragraphs, and the guards are slow on them."""

_BEFORE_THE_TEXT = re.compile(
    r"(?:[ \t>]|(?:[-+*•.]+|\d+[.)]|#\.|\\item|\[[ xX]\]|\[\^[^\]]+\]:)[ \t]|<(?:p|li)\b[^<>]*>)*"
)
"""Indents, bullets and the like, which belong to whatever holds the paragraph."""
_AFTER_THE_TEXT = re.compile(r"(?:\s|</(?:p|li)>|<!--.*?-->)*\Z")
_LINE_BREAK = re.compile(r"[ \t]*(\r\n?|\n)([ \t>]*)")
_HARD_BREAK = re.compile(r"(?:  |\\|<br ?/?>)[\r\n]")
_WRAPPED_COMPOUND = re.compile(r"(?<=\w-)(?:\r\n?|\n)[ \t>]*(?!(?:and|or|to)\s)(?=\w)")
"""A line that ends in "pre-" keeps its space before "and post-war"."""
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?]) (?=[A-Z])")
_GLUE, _UNGLUE = str.maketrans(" \t\r\n", "\0\1\2\3"), str.maketrans("\0\1\2\3", " \t\r\n")
"""Glue takes the place of white space that the layout must not touch."""


@dataclass(frozen=True)
class Excerpt:
    document: Document
    index: int
    """Of its block. A rewrite that passes the guards leaves every block's index as it was."""
    start: int
    end: int
    """Unlike the block's own span, these take in markup at its edges, such as a link's address."""

    @property
    def block(self) -> Block:
        return self.document.blocks[self.index]

    @property
    def source(self) -> str:
        return self.document.source[self.start : self.end]

    @property
    def line(self) -> int:
        """Counted from 1."""
        return self.document.lines.locate(self.start)[0] + 1

    def laid_out(self, text: str, pieces: Sequence[str]) -> str:
        """Breaks a text into lines as the excerpt is broken. The pieces in it stay exactly as they are."""
        if not (first_break := _LINE_BREAK.search(self.source)):
            return text
        line_end, indent = first_break.groups()
        column, old = self.document.lines.locate(self.start)[1], self.source.splitlines()
        for piece in sorted(pieces, key=len, reverse=True):
            text = text.replace(piece, piece.translate(_GLUE))
        # At the start of a line, a tag or a comment could start a new block.
        text = text.replace(" <", " <".translate(_GLUE))
        if len(old) == len(self.block.prose.sentences) and all(line.endswith((*".!?",)) for line in old):
            lines = _BETWEEN_SENTENCES.split(text)
        else:
            lines = textwrap.wrap(
                text,
                max(column + len(old[0]), *map(len, old)),
                initial_indent=" " * column,
                subsequent_indent=" " * len(indent),
                break_long_words=False,
                break_on_hyphens=False,
            )
        return (line_end + indent).join(line.lstrip(" ") for line in lines).translate(_UNGLUE)

    def replaced(self, source: str) -> Document:
        """The whole document, with this source in the excerpt's place."""
        old = self.document
        return parse(old.source[: self.start] + source + old.source[self.end :], format=old.format)

    def found_in(self, later: Document) -> "Excerpt | None":
        """Where it is after some edits. None if it was edited, or can no longer be told from a copy of it."""
        wanted = re.compile(re.escape(self.source))
        then, now = ([at.start() for at in wanted.finditer(each.source)] for each in (self.document, later))
        if len(then) != len(now) or self.start not in then:
            return None
        start = now[then.index(self.start)]
        if (index := later.block_from(self.block.span[0] + start - self.start)) < 0:
            return None
        excerpt = excerpt_of(later, index)
        return excerpt if (excerpt.start, excerpt.source) == (start, self.source) else None


def on_one_line(source: str) -> str:
    return _LINE_BREAK.sub(" ", _WRAPPED_COMPOUND.sub("", source))


def excerpt_of(document: Document, index: int) -> Excerpt:
    source, lines, blocks = document.source, document.lines, document.blocks
    start, end = blocks[index].span
    left, right = lines.starts[lines.locate(start)[0]], max(end, lines.span(lines.locate(end - 1)[0])[1])
    # A line that holds another block too, as one of HTML may, is not this block's to rewrite.
    if index == 0 or blocks[index - 1].span[1] <= left:
        start = before.end() if (before := _BEFORE_THE_TEXT.match(source, left, start)) else start
    if index == len(blocks) - 1 or blocks[index + 1].span[0] >= right:
        end = after.start() if (after := _AFTER_THE_TEXT.search(source, end, right)) else end
    return Excerpt(document, index, start, end)


def why_not_rewritable(excerpt: Excerpt) -> str | None:
    """The reason completes the sentence "This was left alone, since ..."."""
    block = excerpt.block
    if excerpt.index < excerpt.document.first_in_body:
        return "it is in the front matter"
    if block.prose.kind not in ("paragraph", "item"):
        return "TELL rewrites only paragraphs and list items"
    if not block.editable:
        return "other words could break the markup around it"
    if len(block.prose.words) > MAX_WORDS:
        return f"it has more than {MAX_WORDS} words"
    if _HARD_BREAK.search(excerpt.source) or _has_line_comment(excerpt):
        return "a rewrite would move its line breaks, and they matter here"
    return None


def _has_line_comment(excerpt: Excerpt) -> bool:
    opener, closer = excerpt.document.format.comment
    pattern = r"(?<!\\)%" if opener == "% " else rf"^\s*{re.escape(opener)}"
    return not closer and re.search(pattern, excerpt.source, re.MULTILINE) is not None
