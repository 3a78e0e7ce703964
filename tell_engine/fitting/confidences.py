"""How far to trust each instrument, fitted together so that each counts for what it adds."""

from collections.abc import Callable, Mapping

import numpy as np
from scipy.optimize import minimize

from tell_engine import fusion
from tell_engine.fitting.curves import IMITATION
from tell_engine.fitting.part import Part
from tell_engine.fitting.samples import Numbers, Samples

_SHRINK = 2e-3
"""An instrument that adds little is pulled toward no confidence, since on other text it adds only noise."""
_LEAST = 0.1
"""A finding that is shown as scored must count for something."""
_UNSEEN = 0.5
"""The confidence in an instrument that the corpus never sets off."""


def totals(part: Part, confidences: Mapping[str, float]) -> Numbers:
    """`fusion.fuse` for all samples at once. A test holds the two together."""
    total, groups_fired = np.zeros(()), np.zeros(())
    for group in sorted(set(part.groups.values())):
        scaled = [llr * confidences[name] for name, llr in part.llrs.items() if part.groups[name] == group]
        weights = fusion.CAP * np.tanh(np.transpose(scaled) / fusion.CAP)
        ranked = np.take_along_axis(weights, np.argsort(-np.abs(weights), axis=1), axis=1)
        contributions = ranked * [fusion.discount(ahead) for ahead in range(len(scaled))]
        total = total + contributions.sum(axis=1)
        groups_fired = groups_fired + (contributions > fusion.FIRES_ABOVE).any(axis=1)
    return np.where(groups_fired < 2, np.minimum(total, fusion.HOLD), total)


def fit_confidences(part: Part, samples: Samples) -> dict[str, float]:
    names = [name for name, llr in part.llrs.items() if llr.any()]
    unseen = dict.fromkeys(part.llrs, _UNSEEN)
    return _best(part, samples, len(names), lambda x: unseen | dict(zip(names, x, strict=True)), _LEAST)


def add_confidences(part: Part, samples: Samples, settled: Mapping[str, float]) -> dict[str, float]:
    """For instruments measured on a smaller sample. The settled ones stay as they are."""
    names = [name for name in part.llrs if name not in settled]
    return _best(part, samples, len(names), lambda x: {**settled, **dict(zip(names, x, strict=True))}, 0.0)


def _best(
    part: Part, samples: Samples, size: int, named: Callable[[Numbers], dict[str, float]], least: float
) -> dict[str, float]:
    """The confidences under which the total, as the policy makes it, is the best calibrated."""
    weights = samples.weights(samples.everything)
    # People's texts also stand in for the machine texts that pass for theirs.
    as_human, as_machine = (
        weights * ~samples.machine,
        weights * np.where(samples.machine, 1 - IMITATION, IMITATION),
    )

    def loss(x: Numbers) -> float:
        total = totals(part, named(x))
        return float(
            as_human @ np.logaddexp(0, total) + as_machine @ np.logaddexp(0, -total) + _SHRINK * x @ x / 2
        )

    # Wide steps for the gradient, because the hold makes the loss jump a little.
    found = minimize(loss, np.full(size, 0.5), bounds=[(least, 1)] * size, options={"eps": 5e-3})
    return {name: round(float(value), 2) for name, value in named(found.x).items()}
