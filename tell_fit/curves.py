"""The few shapes that every fit is made of: ranges by length, monotone curves, and scales."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from tell_engine.profile import Curve, FeatureFit, Scale
from tell_fit.samples import Mask, Numbers, Samples, balanced

LENGTHS = (60, 120, 250, 500, 1000)
"""The lengths at which a curve over length has its points."""

IMITATION = 0.1
"""Assumed, not measured: a model can be told to write like a person, and few in a corpus were."""

_RANGE = 0.025
_OUTLIER = 0.003
_KNOTS = (0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98)
_ENOUGH = 60
"""Texts needed near a length, in a register, before a quantile of them is believed."""
_ODD = 3
"""So many texts always lie beyond an edge, so that one oddity cannot set it."""


def rounded(values: Sequence[float] | Numbers) -> list[float]:
    """So that a refit on another machine gives much the same file."""
    return [float(f"{value:.4g}") + 0.0 for value in np.round(values, 6)]


def curve(x: Sequence[float] | Numbers, y: Sequence[float] | Numbers) -> Curve:
    return Curve(rounded(x), rounded(y))


def quantile(values: Numbers, weights: Numbers, share: float | Sequence[float]) -> Numbers:
    return np.asarray(np.quantile(values, share, weights=weights, method="inverted_cdf"))


def logistic(
    basis: Numbers, machine: Mask, weights: Numbers, penalty: Numbers, at_least_zero: Mask
) -> Numbers:
    """Weighted logistic regression with a quadratic penalty. No library's takes bounds."""
    sign = np.where(machine, 1.0, -1.0)

    def loss(b: Numbers) -> tuple[float, Numbers]:
        margin = sign * (basis @ b)
        value = weights @ np.logaddexp(0, -margin) + b @ penalty @ b / 2
        return value, penalty @ b - basis.T @ (weights * sign * expit(-margin))

    bounds = [(0 if bound else None, None) for bound in at_least_zero]
    return np.asarray(minimize(loss, np.zeros(basis.shape[1]), jac=True, bounds=bounds, tol=1e-9).x)


def monotone_curves(
    values: Numbers, machine_is_high: Sequence[bool], machine: Mask, weights: Numbers, shrink: float = 2e-3
) -> list[Curve]:
    """One curve for each column, fitted together, rising only toward the machine's side.

    A missing value counts nothing, and each curve averages zero, so a gap says nothing either way.
    """
    knots, ramps = [], []
    for column, rises in zip(values.T, machine_is_high, strict=True):
        known = ~np.isnan(column) & (weights > 0)
        x = (
            np.unique(rounded(quantile(column[known], weights[known], _KNOTS)))
            if known.any()
            else np.zeros(1)
        )
        steps = np.tri(len(x), len(x) - 1, -1) * (1 if rises else -1)
        at_values = np.reshape([np.interp(column, x, step) for step in steps.T], (-1, len(column))).T
        centre = np.average(at_values[known], axis=0, weights=weights[known]) if len(x) > 1 else 0
        knots.append((x, steps - centre))
        ramps.append(np.nan_to_num(at_values - centre))
    basis = np.hstack([np.ones((len(values), 1)), *ramps])
    is_ramp = np.arange(basis.shape[1]) > 0
    fitted = logistic(basis, machine, weights, np.diag(shrink * is_ramp), is_ramp)
    heights = np.split(fitted[1:], np.cumsum([ramp.shape[1] for ramp in ramps])[:-1])
    return [curve(x, steps @ height) for (x, steps), height in zip(knots, heights, strict=True)]


def fit_scale(
    scores: Numbers, samples: Samples, lengths: Sequence[int] = LENGTHS, with_offset: bool = True
) -> Scale:
    """From held-out scores to LLRs. The classes are balanced at each length, so length is no evidence."""
    near = _nearness(samples.words, lengths)
    weights, nearest = np.zeros(len(scores)), near.argmax(axis=1)
    for length in np.unique(nearest):
        chosen = nearest == length
        if len(set(samples.machine[chosen])) == 2:
            weights += samples.weights(chosen) * chosen.sum()
    spread = float(scores.std()) or 1.0
    basis = np.hstack([near * scores[:, None] / spread, near * with_offset])
    steps = np.diff(np.eye(len(lengths)), axis=0)
    smooth = np.kron(np.eye(2), 1e-3 * steps.T @ steps + 2e-5 * np.eye(len(lengths)))
    is_slope = np.arange(basis.shape[1]) < len(lengths)
    fitted = logistic(basis, samples.machine, balanced(weights, samples.machine), smooth, is_slope)
    return Scale(curve(lengths, fitted[is_slope] / spread), curve(lengths, fitted[~is_slope]), IMITATION)


def human_mean(values: Numbers, samples: Samples) -> Curve:
    """The average over people's texts, by length."""
    weights = samples.weights(~samples.machine)[:, None] * (_nearness(samples.words, LENGTHS) + 1e-9)
    return curve(LENGTHS, values @ weights / weights.sum(axis=0))


def human_edge(values: Numbers, samples: Samples, share: float, lengths: Sequence[int] = LENGTHS) -> Curve:
    """A quantile of people's values by length, in whichever register reaches furthest out.

    A value that is ordinary in any one kind of writing must not be called unusual.
    """
    human = ~samples.machine & ~np.isnan(values)
    weights, edges = samples.weights(human), {}
    for length, near in zip(lengths, _nearness(samples.words, lengths).T > 0, strict=True):
        registers = [
            human & near & (samples.register == register) for register in np.unique(samples.register)
        ]
        if parts := [part for part in registers if part.sum() >= _ENOUGH]:
            shares = [np.clip(share, _ODD / part.sum(), 1 - _ODD / part.sum()) for part in parts]
            found = [float(quantile(values[p], weights[p], s)) for p, s in zip(parts, shares, strict=True)]
            edges[length] = max(found) if share > 0.5 else min(found)
    edges = edges or {lengths[0]: float(quantile(values[human], weights[human], share))}
    return curve(list(edges), list(edges.values()))


def feature_fit(llr: Curve, values: Numbers, samples: Samples, machine_is_high: bool) -> FeatureFit:
    shares = (_RANGE, 1 - _RANGE, 1 - _OUTLIER if machine_is_high else _OUTLIER)
    return FeatureFit(llr, *(human_edge(values, samples, share) for share in shares))


def _nearness(words: Numbers, lengths: Sequence[int]) -> Numbers:
    """How much each text belongs to each length; a row sums to one."""
    return np.transpose([np.interp(words, lengths, unit) for unit in np.eye(len(lengths))])
