"""The account of what was not read. A quiet result on unread text would be a wrong result."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tell_engine.text.offsets import Span
from tell_engine.text.prose import WORD

# A reason is a sentence for the reader, without its full stop. A format may have more of its own.
QUOTATION = "Quotations are somebody else's words, so they were left out of the check"
CODE = "Some sentences are set as code or literal text, so they were left out of the check"
COMMENT = "Comments and hidden text are not shown to readers, so they were left out of the check"
DELETED = "Some text is struck out or marked as deleted, so it was left out of the check"
REFERENCES = "References name other people's work, so they were left out of the check"
MARKUP = (
    "Some sentences are inside markup, such as a picture's description, so they were left out of the check"
)
MARGINS = "Headers, footers and diagrams are outside the running text, so they were left out of the check"
CONTENTS = "Contents and indexes repeat the text, so they were left out of the check"
PROMPT = "The prompts of empty form fields are not the writer's, so they were left out of the check"
SWITCHED_OFF = "A comment such as tell-off hides some text, so it was left out of the check"
BY_SETTINGS = "The settings skip some text, so it was left out of the check"

PROSE_BLOCKS = frozenset(
    """abstract admonition attention card caution center container corollary danger definition deprecated div
    document dropdown error example exercise figure flushleft flushright frame glossary grid grid-item
    grid-item-card hint important info lemma list-table margin note only proof proposition remark seealso
    sidebar solution tab tab-item tab-set table tabs theorem tip todo toggle topic versionadded versionchanged
    versionremoved warning""".split()
)
"""Directives, environments and blocks that hold prose. Markup languages name them much alike."""
_UNREAD_BLOCKS = {
    QUOTATION: r".*quot.*|epigraph|verse",
    COMMENT: r"comment",
    REFERENCES: r"(?:the)?bibliography",
    CODE: r".*(?:code|listing|literal|verb).*|alltt|doctest|eval-rst|filecontents|highlighting|minted"
    r"|productionlist|(?-i:Shaded)|source|src|synopsis|test(?:cleanup|output|setup)",
    MARKUP: r".*(?:align|array|equation|math|matrix|picture|tikz).*|algorithm(?:ic|2e)?|asy(?:def)?|axis"
    r"|cases|ditaa|forest|gather|(?:di)?graph(?:viz)?|image|include|index|mermaid|multline|plantuml|split"
    r"|export|pass|raw|stem|toctree",
}

_FEWEST_WORDS = 4
_FEWEST_WITHOUT_STOP = 8
_PLAIN_WORD = re.compile(
    r"""(?<!\S)[(\["'`“‘*_]*+([^\W\d_]++(?:['’/—–-]++[^\W\d_]++)*+)[)\]}"'`”’*_.,;:!?…—]*+(?!\S)"""
)
_NEUTRAL = re.compile(
    r"""(?<!\S)(?:[-+*•>|#%&—–\ufffc.,:]++|[($£€]?\d[\d.,:%)-]*+|`++[^\s`]*+`[^\w\s]*+)(?!\S)"""
)
"""Bullets, numbers and inline code, which prose has as well as code."""
_SENTENCE_END = re.compile(r"""[.!?](?<=[^\s.].)[)\]}"'`”’*_]*+(?!\S)""")
_WORDS_OF_PROSE = frozenset(
    "the an of that we you it its they their our your he she his her are was were be been has have".split()
)
"""Function words that are not keywords of programming languages, as "if", "for" and "in" are."""
_END_OF_STATEMENT = re.compile(r"""(?:\{|[\s,]\}|[)\]'"];|\)[):])\r?$""", re.MULTILINE)
_COMMENT_IN_CODE = re.compile(
    r"""/\*.*?(?:\*/|\Z) | \"{3}.*?(?:\"{3}|\Z) | <!--.*?(?:-->|\Z) | (?<!\S)(?:\#|//) [^\n]*+
      | ^[ \t]*+ (?:--|;|%) [^\n]*+""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_BETWEEN_VALUES = re.compile(r"""\n[^\S\n]*+\n | ["{}\[\]<>|] | =' | ^[ \t-]*+:?[\w-]++:[ ]""", re.X | re.M)


class Skipped(NamedTuple):
    """A stretch of the source that has sentences, and was not read."""

    span: Span
    reason: str
    words: int


def reason_to_skip(name: str) -> str | None:
    """Why a directive, environment or block of this name is not read, or None if it may hold prose."""
    return next((why for why, names in _UNREAD_BLOCKS.items() if re.fullmatch(names, name, re.I)), None)


def reads_as_sentences(text: str) -> bool:
    """Whether a text is mostly plain words, and has a sentence's end or the small words of one."""
    has_stop = _SENTENCE_END.search(text) or (text[:1].isupper() and text.endswith(":"))
    if not has_stop and _WORDS_OF_PROSE.isdisjoint(text.lower().split()):
        return False
    words = _PLAIN_WORD.findall(text)
    if len(words) < max(_FEWEST_WORDS, 0.7 * (len(text.split()) - len(_NEUTRAL.findall(text)))):
        return False
    if has_stop:
        return sum(map(str.islower, words)) >= 0.4 * len(words)
    small = [word for word in map(str.lower, words) if word in _WORDS_OF_PROSE]
    return len(words) >= _FEWEST_WITHOUT_STOP and len(set(small)) > 1 and len(small) >= 0.1 * len(words)


def words_in_sentences(text: str, reason: str) -> int:
    """The words to report for a skipped text. Code has comments and messages, so it must be half prose."""
    if text.count(" ") + text.count("\n") < _FEWEST_WORDS - 1:
        return 0
    if reason == CODE:
        if len(_END_OF_STATEMENT.findall(text)) > max(1, text.count("\n") / 5):
            return 0
        text = _COMMENT_IN_CODE.sub("", text)
    if reads_as_sentences(text):
        return len(WORD.findall(text))
    parts = (_BETWEEN_VALUES if reason == MARKUP else _BLANK_LINE).split(text)
    if len(parts) == 1:
        return 0
    words = sum(len(WORD.findall(each)) for each in parts if reads_as_sentences(each))
    return 0 if reason == CODE and 2 * words < len(text.split()) else words


def account_of(skipped: Iterable[Skipped], place: Callable[[int], object]) -> list[str]:
    """One sentence for each reason, in the order of the source. `place` names the place of an offset."""
    by_reason: dict[str, list[Skipped]] = {}
    for each in sorted(skipped):
        by_reason.setdefault(each.reason, []).append(each)
    sentences = []
    for reason, stretches in by_reason.items():
        words = sum(each.words for each in stretches)
        count = "1 word" if words == 1 else f"{words:,} words"
        sentences.append(f"{reason} ({count}, first at {place(stretches[0].span[0])}).")
    return sentences
