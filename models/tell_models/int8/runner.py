"""Run a pair's graphs.

The products are too small to share well between threads, so every session has one thread and the
parallel work is whole: a model over a batch, or the head over some rows.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from os.path import commonprefix
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnxruntime import InferenceSession

from tell_models.backends import open_session
from tell_models.int8 import FULL_ZERO, SAFE_ZERO
from tell_models.scoring import Rows, Tokens, batches, padded, split

_BATCH_TOKENS = 256
_SHORTEST_SHARE = 0.25
"""Of the longest sequence in its batch. Padding costs little, since only attention sees it."""
_HEAD_ROWS = 128

_Feed = dict[str, NDArray[Any]]


def widest_zero(range_test: InferenceSession) -> int:
    """Ask the runtime itself, which may not use all that the processor has."""
    feed = {"x": np.ones((16, 64), np.float32), "zero": np.array(FULL_ZERO, np.uint8)}
    (ones,) = range_test.run(None, feed)
    return FULL_ZERO if np.allclose(ones, 1, atol=0.02) else SAFE_ZERO


@dataclass(frozen=True)
class Runner:
    folder: Path
    adapted: Path | None
    """The folder of the observer with an adapter merged in."""
    threads: int

    @cached_property
    def _pair(self) -> list[InferenceSession]:
        """The observer in two parts, the performer and the head. They load only when they are needed."""
        return [
            open_session(self.folder / f"{name}.onnx") for name in ("states", "observer", "performer", "head")
        ]

    @cached_property
    def _probe(self) -> Callable[[int, Sequence[Tokens]], Rows]:
        if self.adapted:
            return _AdaptedObserver(self.adapted / "states.onnx").states
        return partial(_states, self._pair[0])

    @cached_property
    def zero(self) -> int:
        """Sets the range of the activations' codes."""
        return widest_zero(open_session(self.folder / "range-test.onnx"))

    def score(self, sequences: Sequence[Tokens]) -> Iterator[tuple[int, Rows]]:
        return self._in_batches(partial(_score, self._pair, self.zero), sequences)

    def states(self, sequences: Sequence[Tokens]) -> Iterator[tuple[int, Rows]]:
        run = partial(self._probe, self.zero)
        return self._in_batches(lambda batch, workers: workers.submit(run, batch).result(), sequences)

    def _in_batches(
        self, run: Callable[[Sequence[Tokens], Executor], Rows], sequences: Sequence[Tokens]
    ) -> Iterator[tuple[int, Rows]]:
        # A few sequences are cut into enough batches for every thread to have one.
        size = min(_BATCH_TOKENS, sum(map(len, sequences)) // self.threads)
        groups = batches(sequences, size, _SHORTEST_SHARE)
        work = [[sequences[index] for index in group] for group in groups]
        # A batch's thread only waits on the workers. Several are in flight so that no worker is idle.
        workers, in_flight = ThreadPoolExecutor(self.threads), ThreadPoolExecutor(self.threads + 1)
        try:
            results = in_flight.map(lambda batch: split(run(batch, workers), batch), work)
            for group, rows in zip(groups, results, strict=True):
                yield from zip(group, rows, strict=True)
        finally:
            in_flight.shutdown(wait=False, cancel_futures=True)
            workers.shutdown(cancel_futures=True)


class _AdaptedObserver:
    """Runs a text only from where it differs from the last one, so that a keystroke costs little.

    The results are the same to the bit.
    """

    def __init__(self, graph: Path) -> None:
        self._session = open_session(graph)
        self._earlier = [each for each in self._session.get_inputs() if each.name.startswith("earlier")]
        self._last: tuple[list[int], list[Rows]] = [], []
        """The last batch's first sequence, and the batch's outputs, whose first rows are that sequence's."""

    def states(self, zero: int, batch: Sequence[Tokens]) -> Rows:
        (feed, order), (last, outputs), tokens = _feed(batch, zero), self._last, batch[0][:-1].tolist()
        known = len(commonprefix([last, tokens[:-1]]))  # noqa: RUF071
        feed |= {name: feed[name][known:] for name in ("tokens", "in_prose", "unpadded")}
        for layer, each in enumerate(self._earlier, 1):
            feed[each.name] = outputs[layer][:known] if known else np.empty((0, each.shape[1]), np.float32)
        new, *into_attention = self._session.run(None, feed)
        states = np.vstack([outputs[0][:known], new]) if known else new
        self._last = tokens, [states, *into_attention]
        return states[order]


def _states(session: InferenceSession, zero: int, batch: Sequence[Tokens]) -> Rows:
    feed, order = _feed(batch, zero)
    _, *states = session.run(None, feed)
    return np.hstack(states)[order]


def _score(sessions: list[InferenceSession], zero: int, batch: Sequence[Tokens], workers: Executor) -> Rows:
    lower, upper, instruct, head = sessions
    feed, order = _feed(batch, zero)
    performing = workers.submit(instruct.run, None, feed)
    halfway, *_ = workers.submit(lower.run, None, feed).result()
    (observer,) = workers.submit(upper.run, None, feed | {"lower": halfway}).result()
    (performer,) = performing.result()
    targets = np.concatenate([sequence[1:] for sequence in batch])

    def reduce(share: NDArray[np.intp]) -> Rows:
        rows = order[share]
        inputs = {"observer": observer[rows], "performer": performer[rows], "targets": targets[share]}
        return _statistics(*head.run(None, inputs | {"zero": feed["zero"]}))

    shares = np.array_split(np.arange(len(targets)), -(-len(targets) // _HEAD_ROWS))
    return np.concatenate(list(workers.map(reduce, shares)))


def _feed(batch: Sequence[Tokens], zero: int) -> tuple[_Feed, NDArray[np.int64]]:
    """A body's inputs, and which of its rows predicts each of the batch's tokens."""
    tokens, _, real = padded(batch)
    count, length = tokens.shape
    # The first sequence's start token stands for all of them. Its row also serves as the padding.
    has_row = real.copy()
    has_row[1:, 0] = False
    rows = np.zeros(tokens.shape, np.int64)
    rows[has_row] = np.arange(has_row.sum())
    feed: _Feed = {
        "tokens": tokens[has_row],
        "in_prose": rows[has_row].clip(max=1),
        "padded": rows,
        "unpadded": np.flatnonzero(has_row).astype(np.int64),
        "zero": np.array(zero, np.uint8),
        "last": np.full(count, length - 1, np.int32),
        "length": np.array(length, np.int32),
    }
    return feed, rows[real]


def _statistics(observer: Rows, performer: Rows, sums: Rows) -> Rows:
    """Join the head's sums for the slices of the vocabulary, each of which is relative to its own top."""
    by_slice = sums.astype(float).reshape(len(sums), -1, 7)
    o_top, o_mass, p_top, p_mass, first, second, ahead = np.moveaxis(by_slice, 2, 0)
    o_total = np.logaddexp.reduce(o_top + np.log(o_mass), axis=1, keepdims=True)
    p_total = np.logaddexp.reduce(p_top + np.log(p_mass), axis=1, keepdims=True)
    share, shift = np.exp(o_top - o_total), p_top - p_total
    mean = (share * (first + shift * o_mass)).sum(axis=1)
    square = (share * (second + 2 * shift * first + shift**2 * o_mass)).sum(axis=1)
    variance, rank = np.maximum(square - mean**2, 0), 1 + ahead.sum(axis=1)
    return np.column_stack([observer - o_total, performer - p_total, mean, variance, rank]).astype(np.float32)
