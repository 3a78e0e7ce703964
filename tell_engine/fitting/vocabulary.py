"""Measure how people use words, for the vocabulary audit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tell_engine.errors import TellError
from tell_engine.fitting.corpus import Row
from tell_engine.text import parse
from tell_engine.vocabulary.lemmas import DETERMINERS, GAP, PREPOSITIONS, forms, is_content, lemmas
from tell_engine.vocabulary.reference import Reference, save_reference

SHELF_WORDS = 20_000
MOST_WORDS = 12_000
MIN_SHELVES = 3
"""A word from fewer shelves is one writer's own."""
TERM_SHARE = 0.04
"""The share of shelves on which a pair of words is an established term."""
DIMENSIONS = 64
WINDOW = 4

_PRIOR_WORDS = 20_000
"""A register with less text than this leans mostly on the others."""
_BEFORE_A_VERB = frozenset(
    "i we you they he she it to will would can could should must may not which".split()
)
_AFTER_A_VERB = DETERMINERS | {"it", "them", "us", "him", "me"}


@dataclass
class _Shelf:
    """Texts of one register, a writer's side by side, that add up to a small workspace."""

    register: str
    words: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    forms: list[str] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)


def fit_vocabulary(rows: Sequence[Row], folder: Path) -> None:
    """Write the reference into a profile's folder. Only people's rows count."""
    shelves = _shelved([row for row in rows if row.label == "human"])
    found_on = Counter(word for shelf in shelves for word in shelf.counts if is_content(word))
    least = min(MIN_SHELVES, len(shelves))
    ranked = sorted(found_on, key=lambda word: (-found_on[word], word))
    words = sorted(word for word in ranked[:MOST_WORDS] if found_on[word] >= least)
    if not words:
        raise TellError("the corpus has too little text by people to measure their vocabulary")

    registers = sorted({shelf.register for shelf in shelves})
    member = np.array([[shelf.register == name for name in registers] for shelf in shelves], dtype=float)
    counts = np.array([[shelf.counts[word] for shelf in shelves] for word in words], dtype=float)
    sizes = np.array([shelf.words for shelf in shelves], dtype=float)
    pooled = counts.sum(axis=1, keepdims=True) / sizes.sum()
    rates = (counts @ member + _PRIOR_WORDS * pooled) / (sizes @ member + _PRIOR_WORDS)
    reference = Reference(
        words,
        registers,
        rates=(1000 * rates).astype(np.float32),
        dispersion=_dispersion(counts, rates @ member.T * sizes),
        vectors=_vectors(shelves, words),
        verbs=_verbs(shelves),
        adjectives=_adjectives(shelves),
        terms=_terms(shelves),
    )
    save_reference(reference, folder)


def _shelved(rows: Sequence[Row]) -> list[_Shelf]:
    shelves: list[_Shelf] = []
    for row in sorted(rows, key=lambda row: (row.register, row.file, row.group, row.id)):
        if not shelves or shelves[-1].words >= SHELF_WORDS or shelves[-1].register != row.register:
            shelves.append(_Shelf(row.register))
        shelf, document = shelves[-1], parse(row.text)
        shelf.words += document.words
        for block in document.blocks:
            shelf.counts.update(lemmas(block.prose))
            shelf.forms += [*forms(block.prose), GAP]
            shelf.lemmas += [*lemmas(block.prose), GAP]
    return [shelf for shelf in shelves if shelf.words]


def _dispersion(counts: NDArray[np.float64], expected: NDArray[np.float64]) -> NDArray[np.float32]:
    """The coefficient of variation between shelves, less what chance alone would give."""
    excess = ((counts - expected) ** 2 - expected).sum(axis=1) / (expected**2).sum(axis=1)
    return np.asarray(np.sqrt(np.maximum(excess, 0)), dtype=np.float32)


def _vectors(shelves: Sequence[_Shelf], words: Sequence[str]) -> NDArray[np.float32]:
    """The leading singular vectors of positive pointwise mutual information."""
    from scipy import sparse
    from sklearn.utils.extmath import randomized_svd

    index, size = {word: row for row, word in enumerate(words)}, len(words)
    text = np.array([index[w] for shelf in shelves for w in shelf.lemmas if w in index], dtype=np.int32)
    near = sparse.csr_array((size, size), dtype=np.float32)
    for distance in range(1, WINDOW + 1):
        left, right = text[:-distance], text[distance:]
        near += sparse.csr_array((np.full(len(left), 1 / distance, np.float32), (left, right)), (size, size))
    near = (near + near.T).tocoo()
    totals = near.sum(axis=1)
    # The power keeps rare words from seeming to belong with whatever they happened to meet.
    company = totals**0.75 / (totals**0.75).sum()
    near.data = np.maximum(np.log(near.data / (totals[near.row] * company[near.col])), 0)
    vectors, values, _ = randomized_svd(near.tocsr(), min(DIMENSIONS, size), random_state=0)
    vectors = vectors * np.sqrt(values)
    vectors -= vectors.mean(axis=0)
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9), np.float32)


def _verbs(shelves: Sequence[_Shelf]) -> frozenset[str]:
    """A verb follows "we" or "will" and takes an object, and a noun or an adjective follows "the"."""
    as_verb: Counter[str] = Counter()
    as_noun: Counter[str] = Counter()
    for shelf in shelves:
        for (before, after), count in Counter(pairwise(shelf.forms)).items():
            as_verb[after] += count * (before in _BEFORE_A_VERB)
            as_verb[before] += count * (after in _AFTER_A_VERB)
            as_noun[after] += count * (before in DETERMINERS and before != "this")
    return frozenset(
        form for form, count in as_verb.items() if form.isalpha() and count > 3 * as_noun[form] + 3
    )


def _adjectives(shelves: Sequence[_Shelf]) -> frozenset[str]:
    """After "the", a noun often ends its phrase, and an adjective hardly ever does."""
    seen: Counter[str] = Counter()
    last: Counter[str] = Counter()
    for shelf in shelves:
        for before, form, after in zip(shelf.lemmas, shelf.forms[1:], shelf.lemmas[2:], strict=False):
            if before in DETERMINERS and form.isalpha():
                seen[form] += 1
                last[form] += after in PREPOSITIONS or after in ("be", "have", "that", "which")
    return frozenset(form for form, count in seen.items() if count >= 15 and last[form] < 0.05 * count)


def _terms(shelves: Sequence[_Shelf]) -> frozenset[str]:
    found_on: Counter[tuple[str, str]] = Counter()
    for shelf in shelves:
        for pair in set(pairwise(shelf.lemmas)):
            if all(map(is_content, pair)):
                found_on[pair] += 1
    least = max(MIN_SHELVES, TERM_SHARE * len(shelves))
    return frozenset(" ".join(pair) for pair, count in found_on.items() if count >= least)
