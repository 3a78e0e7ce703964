"""Fits the probe: ridge regression on the observer's hidden states, with whole sources held out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve

from tell_engine.instruments.probe import Probe
from tell_engine.reference import HiddenStates
from tell_fit.samples import Numbers, Progress, Samples, balanced
from tell_models.pair import Pair

_PENALTY = 0.2
_TEXTS_A_STEP = 500


@dataclass(frozen=True)
class ProbeFit:
    probe: Probe
    by_fold: dict[int, Probe]
    """Each was fitted without the sources of its fold."""

    def held_out(self, states: Numbers, folds: Numbers) -> Numbers:
        scores = np.zeros(len(states))
        for fold in np.unique(folds).tolist():
            probe = self.by_fold.get(fold, self.probe)
            scores[folds == fold] = states[folds == fold].astype(np.float32) @ probe.weights + probe.bias
        return scores


def mean_state(states: HiddenStates) -> Numbers:
    """The average over the whole text."""
    return states.tokens.astype(np.float32) @ states.means / np.float32(max(states.tokens.sum(), 1))


def read_states(texts: Sequence[str], pair: Pair, progress: Progress) -> Numbers:
    """Each text's mean state."""
    means = []
    for start in range(0, len(texts), _TEXTS_A_STEP):
        progress("Reading paragraphs for the probe", start, len(texts))
        for states in pair.states(texts[start : start + _TEXTS_A_STEP]):
            assert states
            means.append(mean_state(states).astype(np.float16))
    return np.stack(means)


def fit_probe(states: Numbers, samples: Samples) -> ProbeFit:
    """The examples were picked in balance, so only the two classes are weighted."""
    x = states.astype(np.float32)
    mean, spread = x.mean(axis=0), x.std(axis=0) + 1e-6
    root = np.sqrt(balanced(np.ones(len(x)), samples.machine)).astype(np.float32)[:, None]
    x = np.hstack([(x - mean) / spread * root, root])
    target = np.where(samples.machine, root[:, 0], -root[:, 0])
    folds = {int(fold): samples.fold == fold for fold in np.unique(samples.fold)}
    grams = {fold: (x[held].T @ x[held], x[held].T @ target[held]) for fold, held in folds.items()}
    penalty = np.diag([*[_PENALTY] * len(mean), 0]).astype(np.float32)

    def without(left_out: int | None) -> Probe:
        gram, moments = map(
            sum, zip(*(sums for fold, sums in grams.items() if fold != left_out), strict=True)
        )
        fitted = solve(gram + penalty, moments, assume_a="pos")
        weights = fitted[:-1] / spread
        return Probe(weights, float(fitted[-1] - weights @ mean))

    return ProbeFit(without(None), {fold: without(fold) for fold in folds})
