"""A word that needs context, with the context that a judge is shown."""

from typing import NamedTuple

from tell_engine.instruments.rules.rulebook import Hit
from tell_engine.text import OBJECT, Document

JUDGE = "judge"
_REACH = 150
"""Letters on each side. In cross-validation this did a little better than the word's own sentence."""


class Use(NamedTuple):
    before: str
    word: str
    after: str


def use_of(hit: Hit, document: Document) -> Use:
    text = document.blocks[hit.block].prose.text
    edges = max(0, hit.start - _REACH), hit.start, hit.end, hit.end + _REACH
    return Use(*(text[edges[part] : edges[part + 1]].replace(OBJECT, "X") for part in range(3)))
