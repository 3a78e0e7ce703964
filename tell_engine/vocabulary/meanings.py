"""Sorts a word's uses by meaning, from the vector that a sentence encoder gives the word where it stands."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tell_engine.instruments.rules.rulebook import Use as WordInContext
from tell_engine.instruments.rules.surroundings import sentence_at
from tell_engine.vocabulary.occurrences import Occurrence, shown

Vectors = NDArray[np.float32]
Encode = Callable[[Sequence[WordInContext]], Sequence[Vectors] | None]
"""Gives the judge's embedding of each use, or None if the encoder cannot be had."""

MOST_GROUPS = 6

_REACH = 8
"""Words read on each side. More would sort the uses by their topic."""
_PASSAGE = 0.4
"""The weight of the whole passage's vector beside that of the word."""
_SHARED = 0.9
"""How much of the uses' mean vector is taken out. It is mostly the word itself, and hides the meanings."""
_ALIKE = 0.04
"""Two groups are joined if the average cosine between what is left of their uses is at least this.

It is set to split a meaning rather than join two, because only joining can make a rename wrong.
"""
_MOST_CLUSTERED = 300
"""The groups are found among so many uses. The others then join the nearest."""
_CLEAR_LEAD = 0.03
"""A use is doubtful unless it is this much nearer to its own group than to the next."""


@dataclass(frozen=True)
class Group:
    uses: list[Occurrence]
    """The clearest first. Copies of a sentence come together."""
    doubtful: frozenset[Occurrence] = frozenset()


@dataclass(frozen=True)
class Meanings:
    groups: list[Group]
    """The largest first."""
    apart: float
    """The mean squared distance from a use's group to the middle of all the uses. One group gives 0."""


def sort_by_meaning(word: str, uses: Sequence[Occurrence], encode: Encode) -> Meanings | None:
    """A sentence that was pasted in several places is read once, and counts once in forming the groups."""
    copies: dict[WordInContext, list[Occurrence]] = defaultdict(list)
    for use in uses:
        copies[in_context(word, use)].append(use)
    if not copies or (embeddings := encode(list(copies))) is None:
        return None
    of_word, of_passage = np.hsplit(np.array(embeddings), 2)
    whole = _unit(np.hstack([of_word, _PASSAGE * of_passage]))
    vectors = _unit(whole - _SHARED * whole.mean(axis=0))
    centres = _centres(vectors[:: 1 + len(vectors) // _MOST_CLUSTERED])
    likeness = vectors @ centres.T
    nearest, own = likeness.argmax(axis=1), likeness.max(axis=1)
    lead = own - (np.sort(likeness)[:, -2] if len(centres) > 1 else 0)
    doubtful = lead < _CLEAR_LEAD
    by_row, groups, apart = list(copies.values()), [], 0.0
    for number in np.unique(nearest):
        rows = sorted(np.flatnonzero(nearest == number), key=lambda row: -lead[row])
        unsure = frozenset(use for row in rows if doubtful[row] for use in by_row[row])
        groups.append(Group([use for row in rows for use in by_row[row]], unsure))
        apart += len(rows) / len(whole) * float(((whole[rows].mean(axis=0) - whole.mean(axis=0)) ** 2).sum())
    return Meanings(sorted(groups, key=lambda group: -len(group.uses)), apart)


def in_context(word: str, use: Occurrence) -> WordInContext:
    """The word is put in its dictionary form, or else "calls" would seem to differ from "call"."""
    start, end = use.in_prose
    first, last = sentence_at(use.prose, start)
    before = shown(use.prose, max(first, start - 200), start).split(" ")[-_REACH - 1 :]
    after = shown(use.prose, end, min(last, end + 200)).split(" ")[: _REACH + 1]
    return WordInContext(" ".join(before), word, " ".join(after))


def _centres(vectors: Vectors) -> Vectors:
    """The means of the largest clusters, by average linkage. SciPy has it, but only fitting needs SciPy."""
    members = [[row] for row in range(len(vectors))]
    likeness = vectors @ vectors.T
    np.fill_diagonal(likeness, -np.inf)
    while likeness.max() >= _ALIKE:
        kept, gone = divmod(int(likeness.argmax()), len(vectors))
        sizes = len(members[kept]), len(members[gone])
        likeness[kept] = likeness[:, kept] = np.average(likeness[[kept, gone]], axis=0, weights=sizes)
        likeness[gone] = likeness[:, gone] = -np.inf
        members[kept], members[gone] = members[kept] + members[gone], []
    largest, *others = sorted(members, key=len, reverse=True)[:MOST_GROUPS]
    # One sentence is too little to show a meaning. It joins the nearest group, as a doubtful use.
    return np.array([vectors[rows].mean(axis=0) for rows in [largest, *(r for r in others if len(r) > 1)]])


def _unit(rows: NDArray[np.floating]) -> Vectors:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True), np.float32)
