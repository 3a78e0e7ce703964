"""The small language in which rules name phrases.

    (delve|dig) into        either word; an empty choice makes the part optional
    showcas(e|es|ing)       choices inside a word
    quietly *ed             `*` is any word, or any start of one
    not just ... but        `...` is a few words of the same sentence

Case and spacing do not matter, and only whole words match.
"""

import re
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
_MAX_SPELLINGS = 1000
_TOO_COMMON = frozenset(
    """the and that this with from what which there their about would should could your have are for not
    but you it's its more than when into will they can was one all""".split()
)


@dataclass(frozen=True)
class Phrase:
    source: str

    def __post_init__(self) -> None:
        if _PART.sub("", self.source).strip():
            raise ValueError(f"the brackets of {self.source!r} are nested or not closed")
        if self.source.count("...") > _MAX_GAPS:
            raise ValueError(f"{self.source!r} has more than {_MAX_GAPS} gaps")
        if all("" in spellings for spellings in self._parts):
            raise ValueError(f"{self.source!r} has nothing that must be there")

    @cached_property
    def _parts(self) -> list[list[str]]:
        return [_spellings(part) for part in _PART.findall(self.source.lower().replace("’", "'"))]

    @cached_property
    def cues(self) -> frozenset[str]:
        """Words of which every match holds one, as rare as can be guessed. Empty if there are none."""
        candidates = [[_rarest_word(spelling) for spelling in spellings] for spellings in self._parts]
        best = max(candidates, key=lambda words: min(map(_rarity, words)))
        return frozenset(best if all(best) else ())

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """For lower-case text. Compiled on first use, which for most phrases never comes."""
        parts = ("|".join(map(_regex, sorted(spellings, key=len, reverse=True))) for spellings in self._parts)
        return re.compile(r"(?! )" + "".join(f"(?:{part})" for part in parts) + r"(?!(?<=\w)['-]\w)")


def _spellings(part: str) -> list[str]:
    choices = [piece.split("|") if index % 2 else [piece] for index, piece in enumerate(_CHOICE.split(part))]
    spellings = []
    for pieces in product(*choices):
        spellings.append("".join(pieces).strip())
        if len(spellings) > _MAX_SPELLINGS:
            raise ValueError(f"{part!r} has more than {_MAX_SPELLINGS} spellings")
    return spellings


def _regex(spelling: str) -> str:
    return "".join(" ?" + _token_regex(token) for token in _TOKEN.findall(spelling))


def _token_regex(token: str) -> str:
    if token == "...":
        return _GAP
    if token == "*":
        return rf"(?:(?<![\w-])\w[\w'-]*+|{OBJECT})"
    if token.startswith("*"):
        return rf"(?<![\w-])\w[\w-]*{re.escape(token[1:])}\b"
    return rf"\b(?<!\w['-]){re.escape(token)}\b" if WORD.fullmatch(token) else re.escape(token)


def _rarest_word(spelling: str) -> str:
    return max(filter(WORD.fullmatch, _TOKEN.findall(spelling)), key=_rarity, default="")


def _rarity(word: str) -> int:
    return 2 if word in _TOO_COMMON else len(word)
