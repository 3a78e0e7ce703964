"""The company that words keep in one workspace, which tells the subjects of its passages apart.

A general encoder does not know that in this project "import" goes with "crate", and "node" with "service".
"""

from collections import Counter
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from tell_engine.text import Document
from tell_engine.vocabulary.lemmas import source_words
from tell_engine.vocabulary.occurrences import Occurrence

Vectors = NDArray[np.float32]

_MOST_WORDS, _DIMENSIONS = 1500, 40
_ENOUGH_WORDS = 2000
_TOGETHER = 6
"""Two words are together if they are at most this many content words apart."""
_AROUND = 40
"""Content words read on each side of a use."""


class Company:
    """Each common word has a vector, which is close to those of the words that occur in the same places."""

    def __init__(self, documents: Collection[Document]) -> None:
        words = [word for document in documents for word in document.measure(source_words)[0]]
        self.trust = min(len(words) / _ENOUGH_WORDS, 1)
        """How much the vectors should count. In a short text, they show only chance."""
        self._rows = {word: row for row, (word, _) in enumerate(Counter(words).most_common(_MOST_WORDS))}
        rows = np.array([self._rows[word] for word in words if word in self._rows], int)
        size = len(self._rows)
        pairs = np.concatenate([rows[:-gap] * size + rows[gap:] for gap in range(1, _TOGETHER + 1)])
        together = np.bincount(pairs, minlength=size * size).reshape(size, size)
        together = together + together.T
        totals = together.sum(axis=0) + 1e-6
        above_chance = np.log(np.maximum(together * totals.sum() / np.outer(totals, totals), 1))
        # A few rounds of multiplying find the matrix's main directions far sooner than a full SVD does.
        directions = np.random.default_rng(0).standard_normal((size, _DIMENSIONS))
        for _ in range(4):
            directions = np.linalg.qr(above_chance @ directions).Q
        # The last row, of zeros, is for the rarer words.
        self._vectors = np.pad(unit(directions), ((0, 1), (0, 0)))

    def of(self, words: Collection[str]) -> Vectors:
        return self._vectors[[self._rows.get(word, -1) for word in words]]

    def around(self, word: str, use: Occurrence) -> Vectors:
        """The nearer a word is to the use, the more it counts."""
        words, starts = use.document.measure(source_words)
        first, last = np.searchsorted(starts, use.span)
        sides = words[max(first - _AROUND, 0) : first][::-1], words[last : last + _AROUND]
        near = [(other, 1 / gap) for side in sides for gap, other in enumerate(side, 1) if other != word]
        return unit(np.array([weight for _, weight in near]) @ self.of([other for other, _ in near]))


def unit(vectors: NDArray[np.floating]) -> Vectors:
    """A vector of zeros stays as it is."""
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-12), np.float32)
