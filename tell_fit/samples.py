"""The texts that a fit learns from, how much each counts, and which are held out together."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tell_engine.errors import TellError
from tell_engine.text import Document, parse
from tell_fit.corpus import Row, matched_files, stable_hash

Progress = Callable[[str, int, int], None]
"""Told the stage, how much of it is done, and how much there is."""

Mask = NDArray[np.bool_]
Numbers = NDArray[Any]

FOLDS = 5
_EXCERPT_WORDS = (55, 80, 120, 170, 240, 400)
_PAIRED = 2.0
"""How much more a machine file counts when people wrote to the same prompts: its topics cannot leak."""
_ONE_SIDED = 0.05
"""What a register weighs when it has only one of the two classes."""


def opening(document: Document, words: int) -> Document:
    """The document up to the first sentence end past so many words."""
    for block in document.blocks:
        if words <= len(block.prose.words):
            reached = np.cumsum(block.prose.sentence_lengths) >= words
            start, end = block.prose.sentences[int(np.argmax(reached)) if reached.any() else -1]
            return parse(document.source[: block.back(start, end)[1]])
        words -= len(block.prose.words)
    return document


def excerpt(row: Row, document: Document) -> Document:
    """A shorter text from the same row, so that every source is seen at every length."""
    return opening(document, _EXCERPT_WORDS[stable_hash(row.id + "excerpt") % len(_EXCERPT_WORDS)])


@dataclass(frozen=True)
class Samples:
    """A row may stand here more than once, at different lengths."""

    rows: Sequence[Row]
    words: Numbers
    fold: Numbers

    @cached_property
    def machine(self) -> Mask:
        return np.array([row.label == "machine" for row in self.rows], bool)

    @cached_property
    def register(self) -> Numbers:
        return codes([row.register for row in self.rows])

    @cached_property
    def side(self) -> Numbers:
        """A number for each file's human rows, and one for its machine rows."""
        return codes([f"{row.file} {row.label}" for row in self.rows])

    @cached_property
    def everything(self) -> Mask:
        return np.ones(len(self.rows), bool)

    def weights(self, chosen: Mask) -> Numbers:
        """Files count equally within a class, and both classes equally within a register.

        Otherwise a fit learns that fiction is machine and manuals are human. They sum to one.
        """
        per_side = np.bincount(self.side[chosen], minlength=self.side.max() + 1)
        # A few rows of a file, such as one repository's in a fold, do not stand for a whole source.
        weights = (
            chosen * self._pairing / np.maximum(per_side, 0.2 * per_side[per_side > 0].mean())[self.side]
        )
        for register in np.unique(self.register[chosen]):
            halves = [chosen & (self.register == register) & (self.machine == side) for side in (False, True)]
            for half in halves:
                if half.any():
                    weights[half] *= (1 if all(map(np.any, halves)) else _ONE_SIDED) / weights[half].sum()
        return balanced(weights, self.machine)

    def splits(self) -> Iterator[tuple[Mask, Mask]]:
        """What to fit on and what is held out, for each fold."""
        for fold in np.unique(self.fold):
            yield self.fold != fold, self.fold == fold

    def where(self, chosen: Numbers) -> "Samples":
        indices = np.arange(len(self.rows))[chosen]
        return Samples([self.rows[index] for index in indices], self.words[indices], self.fold[indices])

    @cached_property
    def _pairing(self) -> Numbers:
        matched = matched_files(self.rows)
        return np.where([row.file in matched for row in self.rows], _PAIRED, 1.0)


def balanced(weights: Numbers, machine: Mask) -> Numbers:
    """Scaled so that each class has half, which makes log odds the same as an LLR."""
    totals = np.bincount(machine, weights, minlength=2)
    return np.asarray(weights / np.maximum(2 * totals[machine.astype(int)], 1e-300))


def folds_of(rows: Sequence[Row]) -> Numbers:
    """Whole sources are held out, since a writer's text comes from none of them.

    A corpus with too few sources for that is split by group.
    """
    by_source = [(row.repository or row.source).partition("/")[0].lower() for row in rows]
    for units in (by_source, [row.group for row in rows]):
        fold = _deal(units, [row.label for row in rows], [row.file for row in rows])
        if all(
            len({f for f, row in zip(fold, rows, strict=True) if row.label == side}) > 2
            for side in ("human", "machine")
        ):
            return np.array(fold)
    raise TellError("a fit needs texts by people and by machines, each from three groups or more")


def _deal(units: Sequence[str], labels: Sequence[str], files: Sequence[str]) -> list[int]:
    """Heaviest unit first, each to the fold that has least of what it brings."""
    side_sizes = Counter(zip(files, labels, strict=True))
    shares: dict[str, Numbers] = {unit: np.zeros(2) for unit in sorted(set(units))}
    for unit, label, file in zip(units, labels, files, strict=True):
        shares[unit][int(label == "machine")] += 1 / side_sizes[file, label]
    totals, loads, fold = sum(shares.values()), np.zeros((FOLDS, 2)), {}
    for unit in sorted(shares, key=lambda unit: -round(shares[unit].sum(), 6)):
        share = shares[unit] / np.maximum(totals, 1e-9)
        fold[unit] = int(np.argmin((loads @ share).round(9)))
        loads[fold[unit]] += share
    return [fold[unit] for unit in units]


def codes(names: Sequence[str]) -> Numbers:
    return np.unique(names, return_inverse=True)[1]
