"""A phrase that is quoted or talked about is not a use of it."""

import re

from tell_engine.text import Prose, Span, per_block

_QUOTED = re.compile(
    r"""(?<![\w"]) " (?=\S) [^"]* (?:"|$)
      | (?<![\w'"]) ' (?=\w) (?:[^']|(?<=\w)'(?=\w)){1,200}+ (?<=\S) ' (?!\w)
      | « [^«»]* »""",
    re.VERBOSE,
)
_NAMED = re.compile(r"\b(?:the|a) (?:word|phrase|term|verb|noun|adjective|adverb) $|\bwords like $")


@per_block
def _quotations(prose: Prose) -> list[Span]:
    return [match.span() for match in _QUOTED.finditer(prose.text)]


def is_mentioned(prose: Prose, start: int, end: int) -> bool:
    return (
        any(opens < start and end <= closes for opens, closes in _quotations(prose))
        or _NAMED.search(prose.lower, max(0, start - 20), start) is not None
        or any(
            _italic_word(prose, mark.start, mark.end)
            for mark in prose.marks
            if mark[:3] == ("emphasis", start, end)
        )
    )


def _italic_word(prose: Prose, start: int, end: int) -> bool:
    """Italics around just the phrase name it. A whole sentence in italics is still said."""
    return (start, end) not in prose.sentences and prose.text.count(" ", start, end) < 4
