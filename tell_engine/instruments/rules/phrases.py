"""The small language in which rules name phrases.

    (delve|dig) into        either word; an empty choice makes the part optional
    showcas(e|es|ing)       choices inside a word
    quietly *ed             `*` is any word, or any start of one
    not just ... but        `...` is a few words of the same sentence

Case and spacing do not matter, and only whole words match.
"""

import math
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, product, repeat

import regex

from tell_engine.small_words import TOO_COMMON
from tell_engine.text import OBJECT, Prose, Span, per_block
from tell_engine.text.ignores import merged
from tell_engine.text.prose import WORD

_PART = re.compile(r"(?:\([^()]*+\)|[^\s()])++")
_CHOICE = re.compile(r"\(([^()]*)\)")
_TOKEN = re.compile(rf"\.\.\.|(?:\*-?)?{WORD.pattern}|\S")
_LONGEST_GAP = 80
_GAP = rf"(?:[^.!?;]|\.(?=\w)){{1,{_LONGEST_GAP}}}?(?<!\w)"
_SIGNS = frozenset(",;:.!?—")
_MAX_GAPS = 3
_MAX_WORDINGS = 10_000
_MAX_GROWTH = 200_000
"""The characters that the phrases of one file may gain when their choices are written out."""


@dataclass(frozen=True, eq=False)
class Phrase:
    source: str

    @cached_property
    def _parts(self) -> list[list[str]]:
        return [_spellings(part) for part in _PART.findall(self.source.lower().replace("’", "'"))]

    @cached_property
    def needed(self) -> list[frozenset[str]]:
        """Sets of words, rarest first. A match holds a word from each."""
        sets = (frozenset(map(_rarest_word, spellings)) for spellings in self._parts)
        return sorted((words for words in sets if all(words)), key=lambda words: -min(map(_rarity, words)))

    def could_match(self, words: Collection[str]) -> bool:
        """Whether a text of these words is worth searching."""
        return not any(map(frozenset.isdisjoint, self.needed, repeat(words)))

    @cached_property
    def most_spaces(self) -> int:
        """No match has more than this."""
        tokens = sum(max(len(_TOKEN.findall(spelling)) for spelling in part) for part in self._parts)
        return tokens + _LONGEST_GAP * self.source.count("...")

    @cached_property
    def sign(self) -> str:
        """A mark, such as a semicolon, that is in every match. Empty if there is none."""
        return next((part[0] for part in self._parts if len(part) == 1 and part[0] in _SIGNS), "")

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """For lower-case text. Compiled on first use, which for most phrases never comes."""
        return re.compile(self._expression())

    @cached_property
    def stoppable_pattern(self) -> regex.Pattern[str]:
        """The same, for a phrase that we did not write. It is slower to compile, and takes a time-out."""
        return regex.compile(self._expression())

    def _expression(self) -> str:
        return r"(?! )" + "".join(map(_part_regex, self._parts)) + r"(?!(?<=\w)['-]\w)"


class PhraseChecker:
    """Checks the phrases of one file. Its errors do not quote them."""

    def __init__(self) -> None:
        self._growth = 0

    def check(self, source: str) -> Phrase:
        """Raises ValueError if the phrase is malformed, or would take too much time or memory."""
        if _PART.sub("", source).strip():
            raise ValueError("the brackets of a phrase are nested or not closed")
        if source.count("...") > _MAX_GAPS:
            raise ValueError(f"a phrase has more than {_MAX_GAPS} gaps")
        if _wordings(source) > _MAX_WORDINGS:
            raise ValueError(f"a phrase is over the limit of {_MAX_WORDINGS:,} wordings")
        self._growth += sum(map(_growth, _PART.findall(source)))
        if self._growth > _MAX_GROWTH:
            raise ValueError("the phrases have too many choices inside their words")
        phrase = Phrase(source)
        if all("" in spellings for spellings in phrase._parts):
            raise ValueError("a phrase has nothing that must be there")
        if source.count("...") > 1 and not WORD.search(source):
            raise ValueError("a phrase with several gaps must hold a word, or it would be tried everywhere")
        return phrase


def _wordings(source: str) -> int:
    return math.prod(choices.count("|") + 1 for choices in _CHOICE.findall(source))


def _growth(part: str) -> int:
    """How many characters longer the part is with every spelling written out."""
    choices = sum(len(choice) / (choice.count("|") + 1) for choice in _CHOICE.findall(part))
    return max(0, round(_wordings(part) * (len(_CHOICE.sub("", part)) + choices)) - len(part))


def _spellings(part: str) -> list[str]:
    if "(" not in part:
        return [part]
    choices = [piece.split("|") if index % 2 else [piece] for index, piece in enumerate(_CHOICE.split(part))]
    return ["".join(pieces).strip() for pieces in product(*choices)]


def _part_regex(spellings: list[str]) -> str:
    """Single words share one test of their edges, which makes the pattern far cheaper to compile."""
    longest_first = sorted(spellings, key=len, reverse=True)
    words = list(filter(WORD.fullmatch, longest_first))
    choices = [_regex(spelling) for spelling in longest_first if spelling and spelling not in words]
    if words:
        choices.append(" ?" + _whole("|".join(words)))
    group = f"(?:{'|'.join(choices)})"
    return f"{group}?" if "" in spellings else group


def _whole(words: str) -> str:
    return rf"\b(?<!\w['-])(?:{words})\b"


def _regex(spelling: str) -> str:
    return "".join(" ?" + _token_regex(token) for token in _TOKEN.findall(spelling))


def _token_regex(token: str) -> str:
    if token == "...":
        return _GAP
    if token == "*":
        return rf"(?:(?<![\w-])\w[\w'-]*+|{OBJECT})"
    if token.startswith("*"):
        return rf"(?<![\w-])\w[\w-]*{re.escape(token[1:])}\b"
    return _whole(token) if WORD.fullmatch(token) else re.escape(token)


def _rarest_word(spelling: str) -> str:
    if spelling.isalpha():
        return spelling
    return max(filter(WORD.fullmatch, _TOKEN.findall(spelling)), key=_rarity, default="")


def _rarity(word: str) -> int:
    return 2 if word in TOO_COMMON else len(word)


# A very long block holds the cues of nearly every phrase, so a phrase is looked for only near its own.

LONG_BLOCK = 5000
"""Characters."""


def spans_in_long_block(prose: Prose, phrase: Phrase) -> list[Span]:
    """The same as a search of the whole block would find."""
    starts, places = _index(prose)
    choices = ([at for word in words for at in places.get(word, ())] for words in phrase.needed)
    rarest, reach, last = min(choices, key=len, default=None), phrase.most_spaces, len(starts) - 1
    near = (
        [(0, last)] if rarest is None else [(max(at - reach, 0), min(at + reach + 1, last)) for at in rarest]
    )
    return [
        match.span()
        for first, past in merged(near)
        for match in phrase.pattern.finditer(prose.lower, starts[first], starts[past] - 1)
    ]


@per_block
def _index(prose: Prose) -> tuple[list[int], dict[str, list[int]]]:
    """Where each piece between two spaces starts, and the numbers of the pieces that hold each word."""
    pieces, places = prose.lower.split(" "), defaultdict(list)
    for number, piece in enumerate(pieces):
        for word in WORD.findall(piece):
            places[word].append(number)
    return [0, *accumulate(len(piece) + 1 for piece in pieces)], places
