"""Edits that make a text worse and could still lower its total: marks stripped out, and filler put in.

A fit applies them to some of people's texts and machines' alike, so that it learns not to depend on them.
"""

import random
import re

from tell_fit.corpus import stable_hash

FILLERS = (
    "basically",
    "just",
    "really",
    "kind of",
    "I think",
    "you know",
    "actually",
    "pretty much",
    "I guess",
)

_COMMA = re.compile(r",(?=\s)")
_HYPHEN = re.compile(r"(?<=[a-z])-(?=[a-z])")
_DASH = re.compile(r" ?— ?| [–-]{1,2} ")
_BOLD = re.compile(r"\*\*(?=\S)([^*\n]+)\*\*")
_BETWEEN_WORDS = re.compile(r"(?<=[a-z]) (?=[a-z])")
_FILLER_SHARE = 0.05


def without_marks(text: str) -> str:
    """Without commas, the hyphens of compounds, or bold."""
    return _BOLD.sub(r"\1", _HYPHEN.sub(" ", _COMMA.sub("", text)))


def without_dashes(text: str, mark: str = ",") -> str:
    return _DASH.sub(f"{mark} ", text)


def with_filler(text: str) -> str:
    chance = random.Random(stable_hash(text))

    def gap(_: re.Match[str]) -> str:
        return f" {chance.choice(FILLERS)} " if chance.random() < _FILLER_SHARE else " "

    return _BETWEEN_WORDS.sub(gap, text)


def vandalised(text: str) -> str:
    return with_filler(without_marks(text))
