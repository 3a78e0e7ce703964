"""Paragraphs that stand out, both from people's writing and from the rest of their own document.

A run of one to four paragraphs has a score, which grows with how far their totals lie above the document's
usual total, and with its length. The score that it must reach rises with the length of the document, so that
a long text by a person is no likelier to have a passage than a short one. Once one run has reached it, the
document is likely to be mixed, and a lower bar applies to each of its other paragraphs.

A passage suggests that the rest is a person's. So an elevated text has none if its rest is machine-like too.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from tell_engine.evidence import Abstention, Finding, Tell
from tell_engine.fusion import BANDS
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
"""How much of the document's usual total is taken off when that is below zero."""
_FULL_WORDS = 50
"""A shorter paragraph counts in proportion, since its total is less reliable."""
_GROWTH = 0.8
"""A run's score grows with its length to this power. At 1, paragraphs would count as independent."""
_LEAST_TOTAL = 1.0
"""How far a paragraph must lie above both zero and the usual total to be marked, whatever its neighbours."""
_HUMAN_REST = -0.5
_MACHINE_REST = 0.5
"""The mean total of the unmarked paragraphs, above which they read like a machine's too."""
FURTHER = "further"
"""After a setup's name, the key of the lower bar. It is a total, by the paragraph's length in words."""


@dataclass(frozen=True)
class Passage:
    start: int
    end: int
    total: float
    """The sum of its paragraphs' totals over the root of their number, since they are not independent."""

    @property
    def finding(self) -> Finding:
        """For outputs that can show only findings. It adds nothing to the document's total."""
        return Finding(PASSAGE, self.start, self.end, self.total, scored=False)


def unfitted(document: Document, context: Context) -> list[Abstention]:
    """Says why a text that is long enough can have no passage."""
    if setup_of(context) in context.profile.passage_bars or not context.choices.wants(PASSAGE.id):
        return []
    reason = "this profile cannot find passages; `tell fit` makes one that can, from 200 long texts by people"
    return [Abstention("passage", reason)] if len(document.blocks) >= MIN_PARAGRAPHS else []


def find_passages(document: Document, context: Context, by_block: Totals, whole: float) -> list[Passage]:
    """`whole` is the document's total, before any hold."""
    bars, setup = context.profile.passage_bars, setup_of(context)
    if setup not in bars or not context.choices.wants(PASSAGE.id):
        return []
    weighed, passages = np.flatnonzero(~np.isnan(by_block)), []
    totals, words = by_block[weighed], document.lengths[weighed]
    marked = np.zeros(len(weighed), bool)
    for extra, first in np.argwhere(run_scores(totals, words) >= bars[setup](len(weighed))).tolist():
        marked[first : first + extra + 1] = True
    if marked.any() and (further := bars.get(f"{setup} {FURTHER}")):
        marked |= totals >= further.each(words) + max(_usual(totals), 0)
    if marked.any() and whole >= BANDS["elevated"]:
        marked &= np.average(totals[~marked], weights=_weights(words[~marked])) <= _MACHINE_REST
    for first, past in _in_a_row(document, weighed, np.flatnonzero(marked).tolist()):
        start, end = document.blocks[weighed[first]].span[0], document.blocks[weighed[past - 1]].span[1]
        if not document.ignores.silence(PASSAGE.id, (start, end)):
            total = float(totals[first:past].sum() / math.sqrt(past - first))
            passages.append(Passage(start, end, total))
    return passages


def run_scores(totals: NDArray[Any], words: NDArray[Any]) -> NDArray[np.float64]:
    """Each run's score, by its length less one and then its start. Minus infinity where it cannot count."""
    scores = np.full((_LONGEST_RUN, len(totals)), -np.inf)
    if len(totals) < MIN_PARAGRAPHS:
        return scores
    weights, usual = _weights(words), _usual(totals)
    for length in range(1, min(_LONGEST_RUN, len(totals) - 1) + 1):
        size, total = (
            np.convolve(values, np.ones(length), "valid") for values in (weights, weights * totals)
        )
        score = (total - usual * size) / np.maximum(size, 1) ** (1 - _GROWTH)
        lowest = sliding_window_view(totals, length).min(axis=1)
        scores[length - 1, : len(score)] = np.where(lowest >= _LEAST_TOTAL + max(usual, 0), score, -np.inf)
    return scores


def _weights(words: NDArray[Any]) -> NDArray[Any]:
    weights: NDArray[Any] = np.clip(words / _FULL_WORDS, 0.01, 1)
    return weights


def _usual(totals: NDArray[Any]) -> float:
    """The total that a passage must stand out from."""
    # numpy's quantiles need an import that would slow the start of every check.
    quartile, median = np.interp([0.25, 0.5], np.linspace(0, 1, len(totals)), np.sort(totals)).tolist()
    if median < 0:
        return float(_OWN_SHARE * median)
    # Where agents wrote most of a page, a quarter of it by people is still a rest to stand out from.
    return 0 if quartile < _HUMAN_REST else float(median)


def _in_a_row(document: Document, weighed: NDArray[Any], marked: list[int]) -> list[list[int]]:
    """Each stretch of marked paragraphs, as its first and the one past its last."""
    stretches: list[list[int]] = []
    for at in marked:
        # A heading or a paragraph that was not weighed may be a person's, so it ends a stretch.
        between = document.blocks[weighed[at - 1] + 1 : weighed[at]]
        if stretches and stretches[-1][1] == at and all(block.prose.kind == "item" for block in between):
            stretches[-1][1] += 1
        else:
            stretches.append([at, at + 1])
    return stretches
