"""Groups a word's phrases by what the word means in them, as a sentence encoder reads it."""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from tell_engine.instruments.rules.rulebook import Use
from tell_engine.vocabulary.lemmas import lemma
from tell_engine.vocabulary.phrases import Phrase
from tell_engine.vocabulary.senses import MOST_GROUPED, Sense, largest_first

Encode = Callable[[Sequence[Use]], Sequence[NDArray[np.float32]] | None]
"""Gives the judge's embedding of each use, or None if the encoder cannot be had."""

ALIKE = 0.87
"""Two groups of phrases are one sense if the average cosine between their embeddings is at least this."""


def senses_by_meaning(word: str, phrases: Sequence[Phrase], encode: Encode) -> list[Sense] | None:
    """The largest first. The encoder reads the word once in each of its commonest phrases."""
    phrases = phrases[:MOST_GROUPED]
    if (embeddings := encode([_in_phrase(word, phrase) for phrase in phrases])) is None:
        return None
    # An embedding's first half is the word's own, and its second half is the whole phrase's.
    of_word = np.hsplit(np.array(embeddings), 2)[0]
    return largest_first([phrases[row] for row in sorted(rows)] for rows in _merged(of_word @ of_word.T))


def _in_phrase(word: str, phrase: Phrase) -> Use:
    """The rest of the sentence is left out: it takes longer to read, and it pulls the word towards the topic.

    The word is put in its dictionary form, or else "calls" would seem to differ from "call".
    """
    parts = phrase.text.split()
    if lemma(parts[0]) == word:
        return Use("the ", word, " " + " ".join(parts[1:]))
    return Use(f"the {' '.join(parts[:-1])} ", word, "")


def _merged(likeness: NDArray[np.float32]) -> list[list[int]]:
    """Clustering by average linkage. SciPy has it, but only fitting depends on SciPy."""
    groups = [[row] for row in range(len(likeness))]
    while len(groups) > 1:
        alike, first, second = max((likeness[a][:, b].mean(), a, b) for a, b in combinations(groups, 2))
        if alike < ALIKE:
            break
        groups.remove(second)
        first.extend(second)
    return groups
