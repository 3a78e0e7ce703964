"""Set the probabilities and the limits from scores that were made with each text's source left out."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from tell_engine.attribution.tiers import Floats, Scores
from tell_engine.attribution.weights import Blend, Calibration, Numbers, Record
from tell_fit.attribution.descent import Indices
from tell_fit.attribution.texts import Folds, Texts
from tell_fit.samples import Mask

RIGHT = 0.9
"""The share of answers that must be right on sources left out, with the families weighted equally."""
FEWEST_ANSWERS = 30
PEOPLE_NAMED = 0.03
"""The share of people's texts that may get a family before the total, the main guard, has had its say."""
FAMILIAR = 0.995
"""The share of the families' own texts that lie within each limit of strangeness."""

_LEAST_PROBABILITY = 0.5
_NO_LIMIT = 1e6
FULL_FAMILY = 50
"""A family with fewer texts than this in a register counts for less there, or one text could decide."""
_PULL = 5.0
"""Draws the blend toward its start, which matters only where texts are few or are never mistaken."""


def calibrate(
    texts: Texts, folds: Folds, scores: Scores, chosen: Mask
) -> tuple[Calibration, dict[str, Record]]:
    known, people = chosen & texts.known, chosen & texts.human
    blend = _blend(scores_where(known, scores), texts.family[known])
    registers = [texts.known & (texts.register == index) for index in range(len(texts.registers))]

    def limits(values: Floats) -> list[float]:
        pooled = np.quantile(values[known], FAMILIAR)
        own = (np.quantile(values[known & r], FAMILIAR) if (known & r).any() else 0 for r in registers)
        return [round(float(max(limit, pooled)), 4) for limit in own]

    calibration = Calibration(blend, limits(scores.distance), limits(scores.rarity), _NO_LIMIT)
    records = _records(texts, folds, scores, calibration, known)
    wronged = np.sort(scores.person[people & (named_by(texts, scores, calibration, records) >= 0)])
    allowed = int(PEOPLE_NAMED * people.sum())
    most_person = float(wronged[allowed]) - 1e-3 if len(wronged) > allowed else _NO_LIMIT
    return replace(calibration, most_person=round(most_person, 4)), records


def named_by(
    texts: Texts, scores: Scores, calibration: Calibration, records: Mapping[str, Record]
) -> Indices:
    """The family that each text would be given, or -1."""
    probabilities, names = calibration.blend.probabilities(scores), np.array(texts.families)
    keys = zip(
        np.take(texts.registers, scores.register.argmax(axis=1)),
        names[probabilities.argmax(axis=1)],
        strict=True,
    )
    least = [records[key].least_probability if key in records else np.inf for key in map(" ".join, keys)]
    sure = (probabilities.max(axis=1) >= least) & (calibration.doubts(scores) == "")
    return np.where(sure, probabilities.argmax(axis=1), -1)


def equal_weights(family: Indices, chosen: Mask) -> Numbers:
    """Each family's chosen texts weigh the same in all, so that a common family is no safe guess."""
    sizes = np.bincount(family[chosen], minlength=family.max() + 1)
    return np.asarray(chosen / np.maximum(sizes, FULL_FAMILY)[family])


def scores_where(chosen: Mask, scores: Scores) -> Scores:
    return Scores(**{name: values[chosen] for name, values in vars(scores).items()})


def _blend(scores: Scores, family: Indices) -> Blend:
    start = np.array([0.3, 0.6, 0.0, *[0.0] * scores.register.shape[1]])

    def blend(numbers: Numbers) -> Blend:
        return Blend(numbers[:2].tolist(), float(numbers[2]), numbers[3:].tolist())

    def loss(numbers: Numbers) -> float:
        right = blend(numbers).probabilities(scores)[np.arange(len(family)), family]
        return float(_PULL * ((numbers - start) ** 2).sum() - np.log(right + 1e-12).sum()) / len(family)

    bounds = [(0, None)] * 2 + [(-3, 3)] * (len(start) - 2)
    return blend(minimize(loss, start, method="L-BFGS-B", bounds=bounds, tol=1e-6).x.round(4))


def _records(
    texts: Texts, folds: Folds, scores: Scores, calibration: Calibration, known: Mask
) -> dict[str, Record]:
    """For each register and family, the lowest probability from which enough of the answers are right.

    A register's texts are those that belong to it and those that are taken for it. The answers must be
    right there, there without any one source, and in all registers together. The lowest share is recorded.
    """
    probabilities, records = calibration.blend.probabilities(scores), {}
    first, probability = probabilities.argmax(axis=1), probabilities.max(axis=1)
    ranked = calibration.doubts(scores) == ""
    for register, name in enumerate(texts.registers):
        here = known & ((scores.register.argmax(axis=1) == register) | (texts.register == register))
        # With one source, nothing of the register was left to learn from when that was left out.
        if len(set(folds.of_text[known & (texts.register == register)])) < 2:
            continue
        trials = [here, known, *(here & (folds.of_text != fold) for fold in set(folds.of_text[here]))]
        for family, family_name in enumerate(texts.families):
            answers = np.flatnonzero(ranked & known & (first == family) & (probability >= _LEAST_PROBABILITY))
            answers = answers[np.argsort(-probability[answers], kind="stable")]
            right = np.min([_share_right(texts, answers, family, chosen) for chosen in trials], axis=0)
            counts = np.cumsum(here[answers])
            if len(enough := np.flatnonzero((right >= RIGHT) & (counts >= FEWEST_ANSWERS))):
                least, last = round(float(probability[answers[enough[-1]]]), 4), enough[-1]
                records[f"{name} {family_name}"] = Record(
                    least, round(float(right[last]), 3), int(counts[last])
                )
    return records


def _share_right(texts: Texts, answers: Indices, family: int, chosen: Mask) -> Numbers:
    """Of the first answer, the first two, and so on. One wrong one is added, since a few prove little."""
    weights = equal_weights(texts.family, chosen)
    right = np.cumsum(weights[answers] * (texts.family[answers] == family))
    return np.asarray(right / (np.cumsum(weights[answers]) + weights[chosen].mean()))
