"""Set the probabilities and the limits from scores that were made with each text's source left out."""

from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from tell_engine.attribution.tiers import Floats, Scores
from tell_engine.attribution.weights import Blend, Calibration, Doubt, Numbers
from tell_fit.attribution.descent import Indices
from tell_fit.attribution.texts import Folds, Texts
from tell_fit.samples import Mask

RIGHT = 0.83
"""The share of answers that must be right on sources left out."""
PEOPLE_NAMED = 0.03
"""The share of people's texts that may get a family before the total, the main guard, has had its say."""
FAMILIAR = 0.995
"""The share of the families' own texts that lie within each limit of strangeness."""

_LEAST_PROBABILITY = 0.5
_NO_LIMIT = 1e6
_PULL = 5.0
"""Draws the blend toward its start, which matters only where texts are few or are never mistaken."""


def calibrate(texts: Texts, folds: Folds, scores: Scores, chosen: Mask) -> Calibration:
    known, people = chosen & texts.known, chosen & texts.human
    blend = _blend(scores.where(known), texts.family[known])
    registers = [texts.known & (texts.register == index) for index in range(len(texts.registers))]

    def limits(values: Floats) -> list[float]:
        pooled = np.quantile(values[known], FAMILIAR)
        own = (np.quantile(values[known & r], FAMILIAR) if (known & r).any() else 0 for r in registers)
        return [round(float(max(limit, pooled)), 4) for limit in own]

    calibration = Calibration(
        blend,
        tested=[len(set(folds.of_text[register])) > 1 for register in registers],
        most_person=_NO_LIMIT,
        most_distance=limits(scores.distance),
        most_rarity=limits(scores.rarity),
        least_probability=_LEAST_PROBABILITY,
    )
    probabilities = blend.probabilities(scores)
    first, right = probabilities.max(axis=1), probabilities.argmax(axis=1) == texts.family
    named = known & (calibration.doubts(scores) == Doubt.NONE)
    calibration = replace(calibration, least_probability=_least_probability(first[named], right[named]))
    wronged = np.sort(scores.person[people & (calibration.doubts(scores) == Doubt.NONE)])
    allowed = int(PEOPLE_NAMED * people.sum())
    most_person = float(wronged[allowed]) - 1e-3 if len(wronged) > allowed else _NO_LIMIT
    return replace(calibration, most_person=round(most_person, 4))


def _blend(scores: Scores, family: Indices) -> Blend:
    start = np.array([0.3, 0.0, 0.6, 0.0, *[0.0] * scores.register.shape[1]])

    def blend(numbers: Numbers) -> Blend:
        return Blend(numbers[:3].tolist(), float(numbers[3]), numbers[4:].tolist())

    def loss(numbers: Numbers) -> float:
        right = blend(numbers).probabilities(scores)[np.arange(len(family)), family]
        return float(_PULL * ((numbers - start) ** 2).sum() - np.log(right + 1e-12).sum()) / len(family)

    bounds = [(0, None)] * 3 + [(-3, 3)] * (len(start) - 3)
    return blend(minimize(loss, start, method="L-BFGS-B", bounds=bounds, tol=1e-6).x.round(4))


def _least_probability(first: Numbers, right: Mask) -> float:
    """The lowest at which enough of the answers are right. If there is none, nothing is ever named."""
    order = np.argsort(-first, kind="stable")
    enough = np.cumsum(right[order]) >= RIGHT * np.arange(1, len(order) + 1)
    return round(float(first[order][enough].min(initial=1.0)), 4)
