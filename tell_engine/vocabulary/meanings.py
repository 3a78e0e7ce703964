"""Sorts a word's uses by meaning, from the encoder's vector for the word and from the company that it keeps.

Two uses of one meaning often have little in common, but a chain of similar uses leads from one to the other.
So the uses are first split into parts along such chains. Then the parts that are alike are joined.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tell_engine.instruments.rules.rulebook import Use as WordInContext
from tell_engine.vocabulary.company import Company, Vectors, unit
from tell_engine.vocabulary.lemmas import forms, is_content, lemmas
from tell_engine.vocabulary.occurrences import Occurrence, shown

Encode = Callable[[Sequence[WordInContext]], Sequence[Vectors] | None]
"""Gives the judge's embedding of each use, or None if the encoder cannot be had."""

MOST_GROUPS = 6

_REACH = 8
"""Words that the encoder reads on each side."""
_MOST_CLUSTERED = 250
"""The parts are found among so many uses. Each of the others goes with the nearest of them."""
_NEIGHBOURS = 6
"""Fewer for a word with few uses."""
_STEPS = 20
"""The length of a chain."""
_ALIKE = 0.415
"""Two parts are joined if the average cosine between their uses is at least this.

It leans toward splitting a meaning, because only joining two can make a rename wrong.
"""
_CLEAR = 0.8
"""A use is doubtful unless this share of its neighbours is in its own group."""


@dataclass(frozen=True)
class Group:
    uses: list[Occurrence]
    """The clearest first. Copies of a sentence come together."""
    doubtful: frozenset[Occurrence] = frozenset()


@dataclass(frozen=True)
class Meanings:
    groups: list[Group]
    """The largest first."""
    parts: list[Group]
    """What was joined to make the groups."""
    apart: float
    """The mean squared distance from a use's group to the middle of all the uses. One group gives 0."""


def sort_by_meaning(
    word: str, uses: Sequence[Occurrence], encode: Encode, company: Company
) -> Meanings | None:
    """A sentence that was pasted in several places is read once, and counts once in forming the groups."""
    copies: dict[WordInContext, list[Occurrence]] = defaultdict(list)
    for use in uses:
        copies[in_context(word, use)].append(use)
    if not copies or (embeddings := encode(list(copies))) is None:
        return None
    by_row = list(copies.values())
    firsts = [found[0] for found in by_row]
    detail, whole = _vectors(word, firsts, np.array(embeddings), company)
    sampled = slice(None, None, 1 + len(detail) // _MOST_CLUSTERED)
    # A sampled use comes first among its own neighbours.
    neighbours = np.argsort(-detail @ detail[sampled].T)[:, : 1 + min(_NEIGHBOURS, len(detail) // 4)]
    chains = _chains(neighbours[sampled])
    nearest = _join(chains, np.arange(len(chains)), fewest=MOST_GROUPS)[neighbours[:, 0]]
    # A phrase seldom has two meanings, so its uses go together.
    phrases = np.array([_word_before(use) or str(row) for row, use in enumerate(firsts)])
    of_phrase = {phrase: np.bincount(nearest[phrases == phrase]).argmax() for phrase in set(phrases)}
    part = np.array([of_phrase[phrase] for phrase in phrases])
    parts = [
        Group([use for row in np.flatnonzero(part == p) for use in by_row[row]]) for p in np.unique(part)
    ]
    labels = _join(whole, part, least=_ALIKE)
    support = (labels[sampled][neighbours] == labels[:, None]).mean(axis=1)
    groups, apart = [], 0.0
    for rows in (np.flatnonzero(labels == label) for label in np.unique(labels)):
        middle = whole[rows].mean(axis=0)
        clearest = rows[np.argsort(-support[rows] - whole[rows] @ middle)]
        doubtful = frozenset(use for row in rows if support[row] < _CLEAR for use in by_row[row])
        groups.append(Group([use for row in clearest for use in by_row[row]], doubtful))
        apart += len(rows) / len(whole) * float(((middle - whole.mean(axis=0)) ** 2).sum())
    return Meanings(sorted(groups, key=lambda group: -len(group.uses)), parts, apart)


def in_context(word: str, use: Occurrence) -> WordInContext:
    """The word is put in its dictionary form, or else "calls" would seem to differ from "call"."""
    start, end = use.in_prose
    first, last = use.prose.sentence_at(start)
    before = shown(use.prose, max(first, start - 200), start).split(" ")[-_REACH - 1 :]
    after = shown(use.prose, end, min(last, end + 200)).split(" ")[: _REACH + 1]
    return WordInContext(" ".join(before), word, " ".join(after))


def _word_before(use: Occurrence) -> str:
    return word if use.first and is_content(word := lemmas(use.prose)[use.first - 1]) else ""


def _vectors(
    word: str, uses: Sequence[Occurrence], embeddings: Vectors, company: Company
) -> tuple[Vectors, Vectors]:
    """Two for each use. The first leaves out what all the uses share, and so finds a use's neighbours.

    The second keeps it, and so tells whether two parts differ enough to be two meanings.
    """
    of_word, of_passage = np.hsplit(embeddings, 2)
    around = np.array([company.around(word, use) for use in uses])
    before = company.of(list(map(_word_before, uses)))
    spelling = np.array([forms(use.prose)[use.first] for use in uses])
    detail = [
        unit(of_word - 0.9 * of_word.mean(axis=0)),
        0.9 * company.trust * unit(around - around.mean(axis=0)),
        0.45 * company.trust * before,
        0.3 * (spelling[:, None] == np.unique(spelling)),
    ]
    return unit(np.hstack(detail)), unit(np.hstack([company.trust * around, of_passage, 0.7 * of_word]))


def _chains(neighbours: NDArray[np.intp]) -> Vectors:
    """For each use, where a random walk from neighbour to neighbour ends more often than walks in general."""
    links = np.zeros((len(neighbours), len(neighbours)))
    np.put_along_axis(links, neighbours[:, 1:], 1, axis=1)
    links = links + links.T
    # The walk stays where it is half of the time, so that it cannot swing between two sets of uses.
    links += np.diag(links.sum(axis=0).clip(1))
    ends = np.linalg.matrix_power(links / links.sum(axis=1, keepdims=True), _STEPS)
    usual = links.sum(axis=0) / links.sum()
    return unit((ends - usual) / np.sqrt(usual))


def _join(vectors: Vectors, labels: NDArray[np.intp], fewest: int = 1, least: float = -1) -> NDArray[np.intp]:
    """Joins the two sets of uses that are most alike, again and again, and gives each use's new label.

    This is average linkage. SciPy has it, but only fitting needs SciPy.
    """
    labels = np.unique(labels, return_inverse=True)[1]
    means = np.array([vectors[labels == label].mean(axis=0) for label in np.unique(labels)])
    likeness = means @ means.T
    np.fill_diagonal(likeness, -np.inf)
    while len(set(labels)) > fewest and likeness.max() >= least:
        kept, gone = divmod(int(likeness.argmax()), len(means))
        sizes = np.bincount(labels)[[kept, gone]]
        likeness[kept] = likeness[:, kept] = np.average(likeness[[kept, gone]], axis=0, weights=sizes)
        likeness[gone] = likeness[:, gone] = -np.inf
        labels[labels == gone] = kept
    return labels
