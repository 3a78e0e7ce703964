"""Calibrates the model instruments for one pair, on a sample that is balanced by source."""

from collections.abc import Sequence

import numpy as np

from tell_engine.instruments import predictability
from tell_engine.instruments.predictability import GROUP, STATISTICS, Statistic
from tell_engine.instruments.sampling import text_for_models
from tell_engine.profile import Curve
from tell_engine.reference import TokenScores
from tell_engine.text import Prose
from tell_fit.corpus import stable_hash
from tell_fit.curves import curve, feature_fit, fit_scale, monotone_curves
from tell_fit.measuring import documents_of
from tell_fit.part import Part
from tell_fit.samples import Mask, Numbers, Progress, Samples
from tell_models.pair import Pair

Read = list[tuple[Prose, TokenScores]]
"""The paragraphs of one text, with their scores."""

_FLOOR = -0.1
"""Surprising text is next to no evidence of a person: the newest models surprise a small one."""


def choose_sample(samples: Samples, size: int) -> Numbers:
    """The shortest text of some rows: half of them people's, and as many from each file as from another."""
    shortest = {row.id: index for index, row in enumerate(samples.rows)}
    order = np.array(
        [shortest[name] for name in sorted(shortest, key=lambda name: stable_hash(name + "models"))]
    )
    chosen = []
    for machine in (False, True):
        sides = np.unique(samples.side[samples.machine == machine])
        chosen += [order[samples.side[order] == side][: -(-size // (2 * len(sides)))] for side in sides]
    return np.sort(np.concatenate(chosen))


def read_sample(samples: Samples, pair: Pair, progress: Progress) -> list[Read]:
    read = []
    for done, row in enumerate(samples.rows, 1):
        blocks = documents_of(row)[-1].blocks
        by_text = {text: block.prose for block in blocks if (text := text_for_models(block.prose))}
        read.append(list(zip(by_text.values(), pair.score(list(by_text)), strict=True)))
        progress("Scoring with the models", done, len(samples.rows))
    return read


def fit_models(samples: Samples, read: Sequence[Read], name: str) -> Part:
    paragraphs = [[predictability.sums_of(*paragraph) for paragraph in own] for own in read]
    wholes = [predictability.added(parts) for parts in paragraphs]
    by_tokens = Samples(samples.rows, np.array([whole.tokens for whole in wholes]), samples.fold)
    part = Part()
    for statistic in STATISTICS:
        values = [
            statistic.value(whole) if whole.tokens >= predictability.MIN_TOKENS else None for whole in wholes
        ]
        part |= _fit_statistic(statistic, name, np.array(values, float), by_tokens)
    return part


def _fit_statistic(statistic: Statistic, pair: str, values: Numbers, samples: Samples) -> Part:
    known = ~np.isnan(values)
    if not all(len(set(samples.machine[train & known])) == 2 for train, _ in samples.splits()):
        return Part()

    def curve_from(chosen: Mask) -> Curve:
        (fitted,) = monotone_curves(
            values[:, None], [statistic.machine_is_high], samples.machine, samples.weights(chosen & known)
        )
        return curve(fitted.x, np.maximum(fitted.y, _FLOOR))

    scores = np.zeros(len(values))
    for train, held in samples.splits():
        scores[held & known] = curve_from(train).each(values[held & known])
    scale = fit_scale(scores[known], samples.where(known), with_offset=False)
    fit = feature_fit(curve_from(samples.everything), values, samples, statistic.machine_is_high)
    key = f"{pair} {statistic.name}"
    return Part(
        llrs={statistic.name: scale.each(scores, samples.words)},
        groups={statistic.name: GROUP},
        scales={key: scale},
        features={key: fit},
    )
