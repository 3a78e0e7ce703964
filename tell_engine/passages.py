"""Runs of paragraphs that stand out, both from people's writing and from the rest of their own document.

A run's score grows with how far its paragraphs' totals lie above the document's usual total, and with its
length. The score that it must reach rises with the length of the document, so that a long text by a person
is no likelier to have a passage than a short one.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tell_engine.evidence import Finding, Tell
from tell_engine.instruments.contract import Context
from tell_engine.paragraphs import Totals, setup_of
from tell_engine.text import Document

PASSAGE = Tell(
    "passage.stands-out",
    "This passage reads more like a machine's than the rest of the document does. "
    "Rewrite it in the same voice as the rest.",
    "These paragraphs read much more like a machine's than people's usually do, and more so than the rest of "
    "this document. A quotation, a change of subject or a second writer can have the same effect.",
    "Read the passage beside the paragraphs around it, and rewrite it in the same voice.",
)

MIN_PARAGRAPHS = 3
"""With fewer, there is no rest of the document to stand out from."""
_LONGEST_RUN = 4
"""Longer passages are found as several runs that touch."""
_OWN_SHARE = 0.8
"""How much of the document's usual total is taken off when that is below zero. Above zero, all of it is."""
_FULL_WORDS = 50
"""A shorter paragraph counts in proportion, since its total is less reliable."""
_GROWTH = 0.8
"""A run's score grows with its length to this power. At 1, paragraphs would count as independent."""
_LEAST_TOTAL = 0.5
"""A run's mean total must lean this far toward a machine, however human the rest of the document reads."""


@dataclass(frozen=True)
class Passage:
    start: int
    end: int
    line: int
    end_line: int
    """Lines count from 1, and this one is part of the passage."""
    total: float
    """The sum of its paragraphs' totals over the root of their number, since they are not independent."""

    @property
    def finding(self) -> Finding:
        """For outputs that can show only findings. It adds nothing to the document's total."""
        return Finding(PASSAGE, self.start, self.end, self.total, scored=False)


def find_passages(document: Document, context: Context, by_block: Totals) -> list[Passage]:
    bar = context.profile.passage_bars.get(setup_of(context))
    if not bar or not context.choices.wants(PASSAGE.id):
        return []
    weighed, passages = np.flatnonzero(~np.isnan(by_block)), []
    totals, words = by_block[weighed], document.lengths[weighed]
    for first, past in _joined(_best_runs(run_scores(totals, words), bar(len(weighed)))):
        start, end = document.blocks[weighed[first]].span[0], document.blocks[weighed[past - 1]].span[1]
        if not document.ignores.silence(PASSAGE.id, (start, end)):
            line, end_line = (document.lines.locate(offset)[0] + 1 for offset in (start, end - 1))
            total = float(totals[first:past].sum() / math.sqrt(past - first))
            passages.append(Passage(start, end, line, end_line, total))
    return passages


def run_scores(totals: NDArray[Any], words: NDArray[Any]) -> NDArray[np.float64]:
    """Each run's score, by its length less one and then its start. Minus infinity where it cannot count."""
    scores = np.full((_LONGEST_RUN, len(totals)), -np.inf)
    if len(totals) < MIN_PARAGRAPHS:
        return scores
    median, weights = _median(totals), np.clip(words / _FULL_WORDS, 0.01, 1)
    usual = max(median, _OWN_SHARE * median)
    for length in range(1, min(_LONGEST_RUN, len(totals) - 1) + 1):
        size, total = (
            np.convolve(values, np.ones(length), "valid") for values in (weights, weights * totals)
        )
        score = (total - usual * size) / np.maximum(size, 1) ** (1 - _GROWTH)
        scores[length - 1, : len(score)] = np.where(total >= _LEAST_TOTAL * size, score, -np.inf)
    return scores


def _median(values: NDArray[Any]) -> float:
    """numpy's and the standard library's each need imports that would slow the start of every check."""
    ordered, middle = np.sort(values), len(values) // 2
    return float(ordered[middle] + ordered[-1 - middle]) / 2


def _best_runs(scores: NDArray[np.float64], bar: float) -> list[tuple[int, int]]:
    """The runs that reach the bar, in order. Of two that overlap, the higher is kept."""
    taken, runs = np.zeros(scores.shape[1], bool), []
    for extra, first in sorted(np.argwhere(scores >= bar).tolist(), key=lambda run: -scores[run[0], run[1]]):
        if not taken[first : (past := first + extra + 1)].any():
            taken[first:past] = True
            runs.append((first, past))
    return sorted(runs)


def _joined(runs: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    starts, ends = {first for first, _ in runs}, {past for _, past in runs}
    return zip(sorted(starts - ends), sorted(ends - starts), strict=True)
