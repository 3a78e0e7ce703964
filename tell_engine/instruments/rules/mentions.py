"""A phrase that is quoted or talked about is not a use of it."""

import re
from bisect import bisect_left

from tell_engine.text import Prose, Span, per_block

_QUOTED = re.compile(
    r""" " (?<![\w"].) (?=\S) [^"]* (?:"|$)
      | ' (?<![\w'"].) (?=\w) (?:[^']|(?<=\w)'(?=\w)){1,200}+ (?<=\S) ' (?!\w)
      | « [^«»]* »""",
    re.VERBOSE,
)
_NAMED = re.compile(r"\b(?:the|a) (?:word|phrase|term|verb|noun|adjective|adverb) $|\bwords like $")


@per_block
def _quotations(prose: Prose) -> list[Span]:
    return [match.span() for match in _QUOTED.finditer(prose.text)]


@per_block
def _named_by_italics(prose: Prose) -> set[Span]:
    """Italics around just a phrase name it. A whole sentence in italics is still said."""
    italics = {(mark.start, mark.end) for mark in prose.marks if mark.kind == "emphasis"}
    short = {span for span in italics if prose.text.count(" ", *span) < 4}
    return short.difference(prose.sentences) if short else short


def is_name(prose: Prose, start: int, end: int) -> bool:
    """One word with a capital in the middle of a sentence, as in "we deploy on Pivotal"."""
    word = prose.text[start:end]
    follows_word = start > 1 and prose.text[start - 1] == " " and prose.text[start - 2].islower()
    return prose.kind != "heading" and follows_word and word.isalpha() and word.istitle()


def is_mentioned(prose: Prose, start: int, end: int) -> bool:
    quotations = _quotations(prose)
    opened = bisect_left(quotations, (start, 0))
    return (
        (opened > 0 and end <= quotations[opened - 1][1])
        or _NAMED.search(prose.lower, max(0, start - 20), start) is not None
        or (start, end) in _named_by_italics(prose)
    )
