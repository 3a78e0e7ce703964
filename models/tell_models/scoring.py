"""What every back end does: windows of tokens in, a row of numbers a token out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Tokens = NDArray[np.int64]

Rows = NDArray[np.float32]
"""A row for each token but the first."""

STATISTICS = 5

Scorer = Callable[[Sequence[Tokens]], Iterator[tuple[int, Rows]]]
"""Yields each sequence's index and rows as they are ready, in any order."""


class Scorers(NamedTuple):
    """A pair that has been loaded."""

    full: Scorer
    """Its rows hold the `STATISTICS`: observer, performer, expected, variance and rank."""
    states: Scorer
    """Its rows hold the observer's state at the token before: the adapted one, or the `probed_layers`."""


WINDOW = 512
"""The most tokens that a model reads at once, the start token included."""


@dataclass(frozen=True, eq=False)
class Window:
    tokens: Tokens
    context: int
    """How many of its rows the window before has already scored."""


def probed_layers(depth: int) -> list[int]:
    """After how many of its layers the observer's state is kept: 8, 12, 16 and 20 in a model of 30."""
    return sorted({max(1, round(depth * fifteenths / 15)) for fifteenths in (4, 6, 8, 10)})


def windows(tokens: Sequence[int], start_token: int, size: int) -> list[Window]:
    """Cover the tokens so that each is scored once. A later window rereads a quarter of the one before."""
    found: list[Window] = []
    scored = 0
    while scored < len(tokens):
        context = min(scored, size // 4)
        piece = tokens[scored - context : scored - context + size - 1]
        found.append(Window(np.array([start_token, *piece], np.int64), context))
        scored += len(piece) - context
    return found


def batches(sequences: Sequence[Tokens], budget: int, shortest_share: float = 0.8) -> list[list[int]]:
    """Group the indices of sequences of like length, longest first, to about `budget` tokens a group."""
    groups: list[list[int]] = []
    width = 0
    for index in sorted(range(len(sequences)), key=lambda index: -len(sequences[index])):
        length = len(sequences[index])
        if groups and width * (len(groups[-1]) + 1) <= budget and length >= shortest_share * width:
            groups[-1].append(index)
        else:
            groups.append([index])
            width = length
    return groups


def padded(batch: Sequence[Tokens]) -> tuple[Tokens, Tokens, NDArray[np.bool_]]:
    """A batch as the models' input, the tokens that they should predict, and where those are.

    Padding goes on the right, where causal attention hides it from every real token without a mask.
    """
    lengths = np.array([len(sequence) - 1 for sequence in batch])
    real = np.arange(lengths.max()) < lengths[:, None]
    inputs = np.zeros(real.shape, np.int64)
    inputs[real] = np.concatenate([sequence[:-1] for sequence in batch])
    return inputs, np.concatenate([sequence[1:] for sequence in batch]), real


def split(rows: Rows, batch: Sequence[Tokens]) -> list[Rows]:
    """A batch's rows, by sequence."""
    return np.split(rows, np.cumsum([len(sequence) - 1 for sequence in batch[:-1]], dtype=int))
