"""AUROC and the share caught, with weights, ties and bootstrap intervals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from tell_fit.corpus import Row
from tell_fit.samples import Numbers, codes

FALSE_POSITIVES = (0.01, 0.001)
RESAMPLES = 300


@dataclass(frozen=True)
class Figure:
    value: float
    low: float
    high: float
    """The 95% interval."""


@dataclass(frozen=True)
class Separation:
    human: int
    machine: int
    auroc: Figure
    caught_at_1: Figure
    caught_at_01: Figure | None
    """None with fewer than a thousand people's texts, where no such cut-off can be seen."""


@dataclass(frozen=True)
class Share:
    count: int
    of: int

    def __str__(self) -> str:
        return f"{self.count / self.of:.1%} ({self.count:,} of {self.of:,})" if self.of else "0 of 0"


def share_of(outcomes: Iterable[bool]) -> Share:
    each = list(outcomes)
    return Share(sum(each), len(each))


def file_weights(rows: Sequence[Row]) -> Numbers:
    """Each file's human side and machine side count equally, however many rows they have."""
    side = codes([f"{row.file} {row.label}" for row in rows])
    return np.asarray(1 / np.bincount(side)[side])


def separation(scores: Numbers, rows: Sequence[Row]) -> Separation:
    """The intervals draw whole groups again, since texts of one prompt or owner are not independent."""
    machine = np.array([row.label != "human" for row in rows])
    side = codes([f"{row.file} {row.label}" for row in rows])
    group = codes([f"{row.file} {row.group}" for row in rows])
    rank = np.unique(-np.asarray(scores), return_inverse=True)[1]
    random = np.random.default_rng(0)
    draws = [np.ones(len(rows)), *(random.exponential(size=group.max() + 1)[group] for _ in range(RESAMPLES))]
    figures = np.array([_figures(rank, machine, draw / np.bincount(side, draw)[side]) for draw in draws])
    auroc, at_1, at_01 = (
        Figure(each[0], *np.quantile(each[1:], [0.025, 0.975]).tolist()) for each in figures.T
    )
    people = int((~machine).sum())
    return Separation(people, int(machine.sum()), auroc, at_1, at_01 if people >= 1000 else None)


def _figures(rank: Numbers, machine: Numbers, weights: Numbers) -> list[float]:
    """Tied scores are flagged together or not at all."""
    true, false = (np.bincount(rank, weights * side) / (weights @ side) for side in (machine, ~machine))
    caught, accused = np.cumsum(true), np.cumsum(false)
    auroc = float(false @ (caught - true / 2))
    return [auroc, *(float(caught[accused <= share + 1e-12].max(initial=0)) for share in FALSE_POSITIVES)]


def cut_off(human_scores: Numbers, weights: Numbers, false_positives: float) -> float:
    """The lowest score that no more than this share of people's texts exceed."""
    return float(np.quantile(human_scores, 1 - false_positives, weights=weights, method="inverted_cdf"))
