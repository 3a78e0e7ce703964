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
_PASSAGE = 0.7
"""The weight of the whole passage's vector beside that of the word."""
_ALIKE = 0.57
"""Two groups are one meaning if the average cosine between their uses is at least this."""
_NEARLY_AS_ALIKE = 0.8
"""They also are if it is this share of the average within them, as with a verb of many uses."""
_TIGHTEST = 0.78
"""The cap on the average within a group. Without it, a set formula would seem a meaning of its own."""
_STRAY = 0.5
"""A use is doubtful if its average cosine with its own group is less."""
_MOST_CLUSTERED = 300
"""The groups are found among so many uses. The others then join the nearest."""
_CLEAR_LEAD = 0.05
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
    """The mean distance between two uses, where those of one group count as 0. One meaning gives 0."""


def sort_by_meaning(word: str, uses: Sequence[Occurrence], encode: Encode) -> Meanings | None:
    """A sentence that was pasted in several places is read once, and counts once in forming the groups."""
    copies: dict[WordInContext, list[Occurrence]] = defaultdict(list)
    for use in uses:
        copies[in_context(word, use)].append(use)
    if not copies or (embeddings := encode(list(copies))) is None:
        return None
    of_word, of_passage = np.hsplit(np.array(embeddings), 2)
    vectors = (np.hstack([of_word, _PASSAGE * of_passage]) / np.hypot(1, _PASSAGE)).astype(np.float32)
    centres = _centres(vectors[:: 1 + len(vectors) // _MOST_CLUSTERED])
    likeness = vectors @ centres.T
    nearest, own = likeness.argmax(axis=1), likeness.max(axis=1)
    lead = own - (np.sort(likeness)[:, -2] if len(centres) > 1 else 0)
    doubtful = (lead < _CLEAR_LEAD) | (own < _STRAY)
    by_row, groups = list(copies.values()), []
    for number in np.unique(nearest):
        rows = sorted(
            np.flatnonzero(nearest == number), key=lambda row: (doubtful[row], -own[row] - lead[row])
        )
        unsure = frozenset(use for row in rows if doubtful[row] for use in by_row[row])
        groups.append(Group([use for row in rows for use in by_row[row]], unsure))
    shares = np.bincount(nearest, minlength=len(centres)) / len(nearest)
    between = (1 - centres @ centres.T) * (1 - np.eye(len(centres)))
    return Meanings(sorted(groups, key=lambda group: -len(group.uses)), float(shares @ between @ shares))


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
    products = vectors @ vectors.T
    for is_relative, least in ((False, _ALIKE), (True, _NEARLY_AS_ALIKE)):
        while True:
            sizes = np.array([len(rows) for rows in members])
            likeness = products / _tightness(products, sizes) if is_relative else products
            kept, gone = divmod(int(np.triu(likeness, 1).argmax()), len(members))
            if kept == gone or likeness[kept, gone] < least:
                break
            weights = sizes[[kept, gone]]
            products[kept] = np.average(products[[kept, gone]], axis=0, weights=weights)
            products[:, kept] = np.average(products[:, [kept, gone]], axis=1, weights=weights)
            products = np.delete(np.delete(products, gone, axis=0), gone, axis=1)
            members[kept] += members.pop(gone)
    largest, *others = sorted(members, key=len, reverse=True)[:MOST_GROUPS]
    # One sentence is too little to show a meaning. It joins the nearest group, as a doubtful use.
    return np.array([vectors[rows].mean(axis=0) for rows in [largest, *(r for r in others if len(r) > 1)]])


def _tightness(products: Vectors, sizes: NDArray[np.intp]) -> Vectors:
    """For each two clusters, the geometric mean of the average cosine within each."""
    within = np.where(sizes > 1, (products.diagonal() * sizes - 1) / np.maximum(sizes - 1, 1), 1)
    roots = np.sqrt(within.clip(0.01, _TIGHTEST))
    return np.outer(roots, roots)
