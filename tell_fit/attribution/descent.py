"""Multinomial logistic regression by stochastic descent, for every fold in one pass.

Walking a sparse matrix costs little more for a hundred columns than for seven, so the folds sit side by
side. That is what makes it affordable to leave out each source in turn.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from tell_engine.attribution.tiers import Floats

Indices = NDArray[np.intp]
Matrix = Any
"""A numpy array or one of scipy's sparse arrays, with a row for each text."""

_BATCH = 256
_FEWEST_BATCHES = 20


@dataclass(frozen=True)
class Task:
    """One choice among classes."""

    answers: Indices
    weights: Floats
    """Texts by folds. A fold does not learn from a text whose weight is zero."""
    offsets: Floats
    """Texts by classes: log-odds known beforehand, which the inputs need not explain."""


@dataclass(frozen=True)
class Solution:
    slopes: Floats
    """Inputs by folds by classes."""
    intercepts: Floats
    """Folds by classes."""
    scores: Floats
    """Texts by folds by classes."""


def descend(
    inputs: Callable[[Indices], Matrix], tasks: list[Task], rate: float, epochs: int
) -> list[Solution]:
    """Stopping early is all the regularisation there is."""
    texts = len(tasks[0].answers)
    order = np.random.default_rng(0).permutation(texts)
    count = min(max(texts // _BATCH, _FEWEST_BATCHES), texts)
    batches = [(rows, inputs(rows)) for rows in np.array_split(order, count)]
    edges = np.cumsum([task.weights.shape[1] * task.offsets.shape[1] for task in tasks])
    total = np.asarray(sum(matrix.sum(axis=0) for _, matrix in batches), np.float32)
    model = _Centred(total / np.float32(texts), edges[-1])
    for epoch in range(epochs):
        for step, (rows, matrix) in enumerate(batches):
            scores = np.split(model.scores(matrix), edges[:-1], axis=1)
            errors = np.hstack([_errors(task, rows, part) for task, part in zip(tasks, scores, strict=True)])
            # Steps that shrink to nothing over the last epoch settle the noise of the earlier ones.
            model.step(matrix, errors * (1 - step / count if epoch == epochs - 1 else 1), rate)
    slopes, intercepts = model.uncentred()
    fitted = np.vstack([matrix @ slopes + intercepts for _, matrix in batches])[np.argsort(order)]
    parts = (np.split(whole, edges[:-1], axis=-1) for whole in (slopes, intercepts, fitted))
    return [
        Solution(*(part.reshape(*part.shape[:-1], -1, task.offsets.shape[1]) for part in solution))
        for task, *solution in zip(tasks, *parts, strict=True)
    ]


class _Centred:
    """A linear model of the inputs less their mean, which never makes a sparse matrix dense.

    Texts share most of their n-grams. Uncentred, that one direction would limit the step for all.
    The slopes are kept in two parts: `direct`, and the centre times `along`.
    """

    def __init__(self, centre: Floats, columns: int) -> None:
        self.centre = centre
        self.direct = np.zeros((len(centre), columns), np.float32)
        self.along, self.intercepts = np.zeros((2, columns), np.float32)

    def scores(self, matrix: Matrix) -> Floats:
        return np.asarray(matrix @ self.direct + np.outer(matrix @ self.centre, self.along) + self.intercepts)

    def step(self, matrix: Matrix, errors: Floats, rate: float) -> None:
        self.direct -= matrix.T @ (rate * errors)
        self.along += rate * errors.sum(axis=0)
        # The first term keeps the score at the centre where it was.
        self.intercepts += rate * (matrix @ self.centre - self.centre @ self.centre) @ errors
        self.intercepts -= errors.mean(axis=0)

    def uncentred(self) -> tuple[Floats, Floats]:
        return self.direct + np.outer(self.centre, self.along), self.intercepts


def _errors(task: Task, rows: Indices, scores: Floats) -> Floats:
    offsets = task.offsets[rows, None]
    errors: Floats = softmax(scores.reshape(len(rows), -1, offsets.shape[-1]) + offsets, axis=-1)
    errors[np.arange(len(rows)), :, task.answers[rows]] -= 1
    return (errors * task.weights[rows, :, None]).reshape(len(rows), -1)
