"""How far to trust each instrument, fitted together so that each counts for what it adds."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from scipy.optimize import minimize

from tell_engine.fusion import fuse_each
from tell_engine.profile import Curve
from tell_fit.curves import IMITATION
from tell_fit.part import Part
from tell_fit.samples import Numbers, Samples

_SHRINK = 2e-3
"""An instrument that adds little is pulled toward no confidence, since on other text it adds only noise."""
_LEAST = 0.1
"""A finding that is shown as scored must count for something."""
_UNSEEN = 0.5
"""The confidence in an instrument that the corpus never sets off."""
_LEAST_KEPT = 0.5
"""Instruments that were fitted on far more text keep at least this much of their confidence."""
_PARAGRAPH_WORDS = [25.0, 100.0]

Confidences = Mapping[str, float] | Mapping[str, Numbers]
"""For each instrument, one for all the samples or one for each."""


def totals(part: Part, confidences: Confidences) -> Numbers:
    scores = np.array([llr * confidences[name] for name, llr in part.llrs.items()])
    return fuse_each(scores, [part.groups[name] for name in part.llrs])


def fit_confidences(part: Part, samples: Samples) -> dict[str, float]:
    names = [name for name, llr in part.llrs.items() if llr.any()]
    unseen = dict.fromkeys(part.llrs, _UNSEEN)

    def named(x: Numbers) -> dict[str, float]:
        return unseen | dict(zip(names, x.tolist(), strict=True))

    return named(_best(part, samples, named, [_LEAST] * len(names)))


def add_confidences(
    part: Part, samples: Samples, settled: Mapping[str, float], most: Mapping[str, float]
) -> dict[str, float]:
    """For instruments measured on a smaller sample. The settled ones keep their proportions.

    `most` limits some confidences. The others are not raised to make up for that.
    """
    names = [name for name in part.llrs if name not in settled]

    def named(x: Numbers) -> dict[str, float]:
        return {name: x[0] * value for name, value in settled.items()} | dict(zip(names, x[1:], strict=True))

    best = named(_best(part, samples, named, [_LEAST_KEPT, *[0] * len(names)]))
    return {name: round(min(float(value), most.get(name, 1)), 2) for name, value in best.items()}


def fit_paragraph_confidences(part: Part, samples: Samples) -> dict[str, Curve]:
    """Each is a curve over the paragraph's length in words."""

    def named(x: Numbers) -> dict[str, Curve]:
        heights = x.reshape(len(part.llrs), len(_PARAGRAPH_WORDS)).tolist()
        return {name: Curve(_PARAGRAPH_WORDS, y) for name, y in zip(part.llrs, heights, strict=True)}

    least = [_LEAST] * (len(part.llrs) * len(_PARAGRAPH_WORDS))
    return named(_best(part, samples, lambda x: at_lengths(named(x), samples.words), least))


def at_lengths(confidences: Mapping[str, Curve], words: Numbers) -> dict[str, Numbers]:
    return {name: each.each(words) for name, each in confidences.items()}


def _best(
    part: Part, samples: Samples, named: Callable[[Numbers], Confidences], least: Sequence[float]
) -> Numbers:
    """The values, each between its `least` and 1, under which the policy's total is the best calibrated."""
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
    found = minimize(loss, np.full(len(least), 0.6), bounds=[(x, 1) for x in least], options={"eps": 5e-3})
    return np.asarray(np.round(found.x, 2))
