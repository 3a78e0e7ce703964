"""The stylometric features' human ranges, and the curves that turn their values into evidence."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from tell_engine.instruments.stylometry import GROUPS
from tell_engine.instruments.stylometry.features import FEATURES, MIX, Feature
from tell_engine.instruments.stylometry.measures import distance_from
from tell_engine.profile import Curve
from tell_fit.curves import feature_fit, fit_scale, monotone_curves
from tell_fit.measuring import Measured
from tell_fit.part import Part
from tell_fit.samples import Mask, Numbers, Samples

_KEPT_MARKUP = 0.5
"""The share of a file's texts that must have markup before its layout is believed."""


def function_word_shares(measured: Sequence[Measured], samples: Samples) -> dict[str, float]:
    shares: Counter[str] = Counter()
    for item, weight in zip(measured, samples.weights(~samples.machine), strict=True):
        if weight:
            shares.update({word: weight * count / item.words for word, count in item.function_words.items()})
    return {word: round(float(shares[word] / shares.total()), 6) for word in sorted(shares)}


def fit_style(measured: Sequence[Measured], samples: Samples, function_words: dict[str, float]) -> Part:
    rows = [
        item.features | {MIX: distance_from(item.function_words, function_words)} if item.features else {}
        for item in measured
    ]
    marked_up = np.bincount(samples.side, [item.has_markup for item in measured]) / np.bincount(samples.side)
    # Plain-text collections lost their markup, and some their paragraph breaks, mostly on the human side.
    usable = {"stylometry": samples.everything, "formatting": marked_up[samples.side] >= _KEPT_MARKUP}
    has_style = np.array([bool(item.features) for item in measured])
    part = Part()
    for instrument, kept in usable.items():
        chosen = kept & has_style
        features = [feature for feature in FEATURES if feature.instrument == instrument]
        values = np.array([[row.get(feature.id) for feature in features] for row in rows], float)
        if all(len(set(samples.machine[train & chosen])) == 2 for train, _ in samples.splits()):
            part |= _fit_instrument(instrument, features, values, samples, chosen)
    return part


def _fit_instrument(
    name: str, features: list[Feature], values: Numbers, samples: Samples, usable: Mask
) -> Part:
    def curves_from(chosen: Mask) -> list[Curve]:
        sides, weights = [feature.machine_is_high for feature in features], samples.weights(chosen)
        return monotone_curves(values[chosen], sides, samples.machine[chosen], weights[chosen])

    scores = np.zeros(len(values))
    for train, held in samples.splits():
        worth = [
            llr.each(column) for llr, column in zip(curves_from(train & usable), values[held].T, strict=True)
        ]
        scores[held] = np.where(np.isnan(values[held].T), 0, worth).sum(axis=0)
    known = samples.where(usable)
    scale = fit_scale(scores[usable], known)
    return Part(
        llrs={name: np.where(np.isnan(values).all(axis=1), 0, scale.each(scores, samples.words))},
        groups={name: GROUPS[name]},
        scales={name: scale},
        features={
            feature.id: feature_fit(llr, column, known, feature.machine_is_high)
            for feature, llr, column in zip(features, curves_from(usable), values[usable].T, strict=True)
            if not np.isnan(column[~known.machine]).all()
        },
    )
