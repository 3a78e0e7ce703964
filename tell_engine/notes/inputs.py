"""What is known of each sentence: the odds of each note from its words and from the probe, and its place."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tell_engine.instruments.sampling import text_for_probe
from tell_engine.reference import NOTES, HiddenStates
from tell_engine.small_words import SMALL_WORDS
from tell_engine.text import Document, Prose, Span, per_block
from tell_engine.text.prose import WORD

ODDS = 1 + len(NOTES)
"""A reading gives the odds of any note, and then those of each kind."""
PLACE = ("in a list", "closes its paragraph", "in the first paragraph", "in the last", "share said before")

_IN_FIRST, _IN_LAST = ODDS + PLACE.index("in the first paragraph"), ODDS + PLACE.index("in the last")
_TOKEN = re.compile(r"\w+(?:'\w+)?|[^\w\s]")
_BLOCKS_BACK, _STEM = 12, 5


@dataclass(frozen=True, eq=False)
class WordOdds:
    """What each word or pair of words adds to the odds."""

    rows: Mapping[str, int]
    weights: NDArray[np.float32]


def terms(prose: Prose, sentence: Span) -> set[str]:
    tokens = _TOKEN.findall(prose.lower, *sentence)
    return {*tokens, *map(" ".join, pairwise(["^", *tokens, "$"])), f"length {min(len(tokens) // 6, 12)}"}


def inputs_of(
    document: Document, blocks: Sequence[int], words: WordOdds, states: Mapping[int, HiddenStates]
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """For each sentence of these ascending blocks: its block, and its words' odds, place and probe's odds."""
    owners = np.repeat(np.arange(len(document.blocks)), document.parts.numbers(_sentence_count))
    rows = np.concatenate(list(document.parts.with_earlier(_rows, _BLOCKS_BACK, words)))
    rows[:, _IN_FIRST], rows[:, _IN_LAST] = owners == owners[0], owners == owners[-1]
    wanted = np.isin(owners, blocks)
    columns = [rows[wanted]]
    if states:
        columns.append(np.concatenate([_by_probe(document.parts.blocks[at], states[at]) for at in blocks]))
    return owners[wanted], np.hstack(columns)


def _sentence_count(prose: Prose) -> int:
    return len(prose.sentences) if text_for_probe(prose) else 0


def most_like(document: Document, index: int, sentence: Span) -> tuple[float, str]:
    """The largest share of the sentence's words that one earlier sentence has, and that sentence."""
    proses = document.parts.blocks
    own = _stems(proses[index])[sentence]
    shares = (
        (len(own & stems) / (len(own) + 1), proses[at].text[slice(*span)])
        for at in range(max(0, index - _BLOCKS_BACK), index + 1)
        for span, stems in _stems(proses[at]).items()
        if (at, span) < (index, sentence)
    )
    return max(shares, default=(0.0, ""))


def row_of(sentence: Span, states: HiddenStates) -> int:
    """The states may be of the text before an edit, whose sentences were not quite the same."""
    return max(0, int(np.searchsorted(states.starts, sum(sentence) // 2, "right")) - 1)


@per_block
def _by_words(prose: Prose, words: WordOdds) -> NDArray[np.float32]:
    known = (
        sorted(map(words.rows.__getitem__, words.rows.keys() & terms(prose, s))) for s in prose.sentences
    )
    return np.array([words.weights.take(rows, axis=0).sum(axis=0) for rows in known])


@per_block
def _by_probe(prose: Prose, states: HiddenStates) -> NDArray[np.float16]:
    return states.means[[row_of(sentence, states) for sentence in prose.sentences], 1:]


def _rows(blocks: Sequence[Prose], earlier: Sequence[Prose], words: WordOdds) -> NDArray[np.float64]:
    """Only the whole text knows which paragraph is the first or the last, so those columns are left at 0."""
    stems = [set[str]().union(*_stems(prose).values()) for prose in [*earlier, *blocks]]
    odds, places = [np.empty((0, ODDS), np.float32)], []
    for at, prose in enumerate(blocks, len(earlier)):
        if text_for_probe(prose):
            odds.append(_by_words(prose, words))
            said = set[str]().union(*stems[max(0, at - _BLOCKS_BACK) : at])
            for (start, end), own in _stems(prose).items():
                share = len(own & said) / (len(own) + 1)
                places.append((prose.kind == "item", start > 0 and end == len(prose.text), 0, 0, share))
                said |= own
    return np.hstack([np.concatenate(odds), np.reshape(places, (-1, len(PLACE)))])


@per_block
def _stems(prose: Prose) -> dict[Span, set[str]]:
    return {
        span: {word[:_STEM] for word in WORD.findall(prose.lower, *span) if word not in SMALL_WORDS}
        for span in prose.sentences
    }
