"""How near each way of writing comes to the author's held-out text."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import stats

from tell_engine.voice.distance import Vector
from tell_fit.evaluation.metrics import Figure
from tell_fit.evaluation.mimic_tasks import DRAFT, Tasks
from tell_fit.samples import Numbers, codes

PERMUTATIONS = 10_000
RESAMPLES = 1000


@dataclass(frozen=True)
class Contrast:
    first: str
    second: str
    hedges_g: Figure
    p: float
    adjusted_p: float
    """By Benjamini-Hochberg, over all the contrasts."""


@dataclass(frozen=True)
class Likeness:
    similarity: dict[str, float]
    ceiling: float
    """Between an author's two unaided texts."""
    stranger: float
    """Between the unaided texts of two authors."""
    gap_closed: dict[str, float]
    """The share of the way from the draft to the ceiling."""
    contrasts: list[Contrast]


def likeness_of(tasks: Tasks, vectors: Mapping[str, Vector]) -> Likeness:
    """`vectors` are by the rows' ids."""
    targets = {author: vectors[held_out.id] for author, (_, held_out) in tasks.controls.items()}
    cosines = {
        approach: np.array([vectors[row.id] @ targets[str(row.author)] for row in rows], float)
        for approach, rows in tasks.written.items()
    }
    means = {approach: float(each.mean()) for approach, each in cosines.items()}
    unaided = np.inner([vectors[shown.id] for shown, _ in tasks.controls.values()], list(targets.values()))
    same = np.eye(len(targets), dtype=bool)
    ceiling, stranger = float(unaided[same].mean()), float(unaided[~same].mean())
    closed = {approach: (mean - means[DRAFT]) / (ceiling - means[DRAFT]) for approach, mean in means.items()}
    authors = codes([str(row.author) for row in tasks.written[DRAFT]])
    return Likeness(means, ceiling, stranger, closed, contrasts_of(cosines, authors))


def contrasts_of(values: Mapping[str, Numbers], authors: Numbers) -> list[Contrast]:
    """Every pair. One author's tasks share a target, so they are swapped and drawn together."""
    pairs = list(combinations(values, 2))
    ps = [_paired_p(np.bincount(authors, values[first] - values[second])) for first, second in pairs]
    return [
        Contrast(first, second, _effect(values[first], values[second], authors), p, float(adjusted))
        for (first, second), p, adjusted in zip(pairs, ps, stats.false_discovery_control(ps), strict=True)
    ]


def hedges_g(first: Numbers, second: Numbers) -> float:
    """For samples of one size."""
    pooled = np.sqrt((first.var(ddof=1) + second.var(ddof=1)) / 2)
    return float((first.mean() - second.mean()) / pooled * (1 - 3 / (8 * len(first) - 9)))


def _paired_p(differences: Numbers) -> float:
    test = stats.permutation_test(
        (differences,), np.mean, permutation_type="samples", n_resamples=PERMUTATIONS, random_state=0
    )
    return float(test.pvalue)


def _effect(first: Numbers, second: Numbers, authors: Numbers) -> Figure:
    tasks = [np.flatnonzero(authors == author) for author in range(authors.max() + 1)]

    def of_authors(drawn: Numbers) -> float:
        chosen = np.concatenate([tasks[author] for author in drawn])
        return hedges_g(first[chosen], second[chosen])

    resampled = stats.bootstrap(
        (np.arange(len(tasks)),), of_authors, n_resamples=RESAMPLES, method="percentile", random_state=0
    )
    return Figure(hedges_g(first, second), *map(float, resampled.confidence_interval))
