"""Measure how people use words, and which words agents favour, for the vocabulary audit."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tell_engine.errors import TellError
from tell_engine.small_words import DETERMINERS, PREPOSITIONS
from tell_engine.text import Document, parse
from tell_engine.vocabulary.lemmas import (
    GAP,
    count_lemmas,
    forms,
    is_content,
    lemmas,
)
from tell_engine.vocabulary.ranking import RAREST
from tell_engine.vocabulary.reference import FILE, FORMAT, Reference, load_reference
from tell_fit.corpus import Row, matched_files

SHELF_WORDS = 20_000
MOST_WORDS = 12_000
MIN_SHELVES = 3
"""A word from fewer shelves is one writer's own."""
TERM_SHARE = 0.04
"""The share of shelves on which a pair of words is an established term."""
DIMENSIONS = 64
WINDOW = 4
AGENTS_REGISTER = "docs"
"""Agents write plans and manuals, so their habits are measured against people's plans and manuals."""
MIN_WRITER_WORDS = 5_000
MIN_WRITERS = 3
"""On each side. A word that fewer writers use belongs to their subject."""

_PRIOR_WORDS = 20_000
"""A register with less text than this leans mostly on the others."""
_FULL_WEIGHT_WORDS = 30_000
"""Writers with this much text count equally. One with less counts less, since it lacks words by chance."""
_SMALLEST_HABIT = 0.1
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


@dataclass
class _Writer:
    """The texts of one of the corpus's groups, such as a repository's owner."""

    words: int = 0
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, document: Document) -> None:
        self.words += document.words
        self.counts.update(count_lemmas([document]))


def fit_vocabulary(rows: Sequence[Row], folder: Path) -> None:
    """Write the reference into a profile's folder. Machines' rows count only towards the habits."""
    shelves, people = _read_people([row for row in rows if row.label == "human"])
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
        habits=_habits(_read_agents(rows), people),
    )
    save_reference(reference, folder)


def _read_people(rows: Sequence[Row]) -> tuple[list[_Shelf], list[_Writer]]:
    shelves: list[_Shelf] = []
    writers: dict[str, _Writer] = defaultdict(_Writer)
    for row in sorted(rows, key=lambda row: (row.register, row.file, row.group, row.id)):
        if not shelves or shelves[-1].words >= SHELF_WORDS or shelves[-1].register != row.register:
            shelves.append(_Shelf(row.register))
        shelf, document = shelves[-1], parse(row.text)
        shelf.words += document.words
        if row.register == AGENTS_REGISTER:
            writers[row.group].add(document)
        for block in document.blocks:
            shelf.counts.update(lemmas(block.prose))
            shelf.forms += [*forms(block.prose), GAP]
            shelf.lemmas += [*lemmas(block.prose), GAP]
    return [shelf for shelf in shelves if shelf.words], list(writers.values())


def _read_agents(rows: Sequence[Row]) -> list[_Writer]:
    """A file with no human counterpart is left out, because its prompts would pass for habits."""
    matched = matched_files(rows)
    writers: dict[str, _Writer] = defaultdict(_Writer)
    for row in rows:
        if row.label == "machine" and row.register == AGENTS_REGISTER and row.file in matched:
            writers[row.group].add(parse(row.text))
    return list(writers.values())


def _habits(agents: Sequence[_Writer], people: Sequence[_Writer]) -> dict[str, float]:
    """Averaging the logs of rates means that a word must be common with many writers, not just with one."""
    sides = [[writer for writer in side if writer.words >= MIN_WRITER_WORDS] for side in (agents, people)]
    if min(map(len, sides)) < MIN_WRITERS:
        return {}
    used_by = Counter(word for side in sides for writer in side for word in writer.counts)
    words = sorted(word for word, writers in used_by.items() if writers >= MIN_WRITERS)
    habits = _typical_log_rates(sides[0], words) - _typical_log_rates(sides[1], words)
    return {
        w: habit for w, habit in zip(words, habits.tolist(), strict=True) if abs(habit) >= _SMALLEST_HABIT
    }


def _typical_log_rates(writers: Sequence[_Writer], words: Sequence[str]) -> NDArray[np.float64]:
    rates = np.array([[1000 * writer.counts[word] / writer.words for word in words] for writer in writers])
    weights = [min(writer.words, _FULL_WEIGHT_WORDS) for writer in writers]
    return np.asarray(np.average(np.log(rates + RAREST), axis=0, weights=weights))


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
            if before in _BEFORE_A_VERB:
                as_verb[after] += count
            if after in _AFTER_A_VERB:
                as_verb[before] += count
            if before in DETERMINERS and before != "this":
                as_noun[after] += count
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
                if after in PREPOSITIONS or after in ("be", "have", "that", "which"):
                    last[form] += 1
    return frozenset(form for form, count in seen.items() if count >= 15 and last[form] < 0.05 * count)


def _terms(shelves: Sequence[_Shelf]) -> frozenset[str]:
    found_on: Counter[tuple[str, str]] = Counter()
    for shelf in shelves:
        for pair in set(pairwise(shelf.lemmas)):
            if all(map(is_content, pair)):
                found_on[pair] += 1
    least = max(MIN_SHELVES, TERM_SHARE * len(shelves))
    return frozenset(" ".join(pair) for pair, count in found_on.items() if count >= least)


def save_reference(reference: Reference, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(
        folder / FILE,
        format=FORMAT,
        words=reference.words,
        registers=reference.registers,
        rates=reference.rates.astype(np.float16),
        dispersion=reference.dispersion.astype(np.float16),
        vectors=np.round(127 * reference.vectors).astype(np.int8),
        verbs=sorted(reference.verbs),
        adjectives=sorted(reference.adjectives),
        terms=sorted(reference.terms),
        habit_words=list(reference.habits),
        habits=np.array(list(reference.habits.values()), np.float16),
    )
    load_reference.cache_clear()
