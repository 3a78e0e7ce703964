"""The small language in which rules name phrases.

    (delve|dig) into        either word; an empty choice makes the part optional
    showcas(e|es|ing)       choices inside a word
    quietly *ed             `*` is any word, or any start of one
    not just ... but        `...` is a few words of the same sentence

Case and spacing do not matter, and only whole words match.
"""

import math
import re
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from tell_engine.text import OBJECT
from tell_engine.text.prose import WORD

_PART = re.compile(r"(?:\([^()]*\)|[^\s()])+")
_CHOICE = re.compile(r"\(([^()]*)\)")
_TOKEN = re.compile(rf"\.\.\.|(?:\*-?)?{WORD.pattern}|\S")
_GAP = r"(?:[^.!?;]|\.(?=\w)){1,80}?(?<!\w)"
_MAX_GAPS = 3
_MAX_WORDINGS = 10_000
_TOO_COMMON = frozenset(
    """the and that this with from what which there their about would should could your have are for not
    but you it's its more than when into will they can was one all""".split()
)


@dataclass(frozen=True, eq=False)
class Phrase:
    source: str

    def __post_init__(self) -> None:
        if _PART.sub("", self.source).strip():
            raise ValueError(f"the brackets of {self.source!r} are nested or not closed")
        if self.source.count("...") > _MAX_GAPS:
            raise ValueError(f"{self.source!r} has more than {_MAX_GAPS} gaps")
        # Unlike a pattern, a phrase is matched with no time-out, and each of its wordings may be tried.
        if math.prod(choices.count("|") + 1 for choices in _CHOICE.findall(self.source)) > _MAX_WORDINGS:
            raise ValueError(f"a phrase is over the limit of {_MAX_WORDINGS:,} wordings")
        if all("" in spellings for spellings in self._parts):
            raise ValueError(f"{self.source!r} has nothing that must be there")

    @cached_property
    def _parts(self) -> list[list[str]]:
        return [_spellings(part) for part in _PART.findall(self.source.lower().replace("’", "'"))]

    @cached_property
    def _needed(self) -> list[frozenset[str]]:
        """Sets of words, rarest first. A match holds a word from each."""
        sets = (frozenset(map(_rarest_word, spellings)) for spellings in self._parts)
        return sorted((words for words in sets if all(words)), key=lambda words: -min(map(_rarity, words)))

    @property
    def cues(self) -> frozenset[str]:
        """Words of which every match holds one, as rare as can be guessed. Empty if there are none."""
        return self._needed[0] if self._needed else frozenset()

    def could_match(self, words: Set[str]) -> bool:
        """Whether a text of these words is worth searching."""
        return not any(map(words.isdisjoint, self._needed))

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """For lower-case text. Compiled on first use, which for most phrases never comes."""
        return re.compile(r"(?! )" + "".join(map(_part_regex, self._parts)) + r"(?!(?<=\w)['-]\w)")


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
    return f"(?:{'|'.join(choices)}){'?' * ('' in spellings)}"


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
    return 2 if word in _TOO_COMMON else len(word)
