"""Trials inside the fitting corpus: by grouped folds, across registers, and with a source left out."""

from collections.abc import Mapping

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tell_engine.attribution.answer import reads_human
from tell_engine.attribution.tiers import Scores
from tell_engine.text import parse
from tell_fit.attribution.calibrating import calibrate, named_by, scores_where
from tell_fit.attribution.descent import Indices, Task
from tell_fit.attribution.outcomes import Json, Outcome
from tell_fit.attribution.texts import FEWEST, Folds, Texts
from tell_fit.attribution.training import fit_ngrams, train
from tell_fit.evaluation.outcomes import Assess
from tell_fit.samples import Progress

NGRAMS, TOGETHER = "n-grams", "together"

_CALIBRATIONS = 5


def by_grouped_folds(texts: Texts, progress: Progress) -> list[Outcome]:
    """The tiers that ship, and two textbook classifiers on the same 47 features."""
    folds = texts.by_group()
    firsts = _references(texts, folds) | _firsts(train(texts, folds, progress).held_out)
    return [Outcome(row, True, nearest=_nearest(texts, firsts, i)) for i, row in enumerate(texts.rows)]


def with_source_left_out(texts: Texts, assess: Assess, progress: Progress) -> list[Outcome]:
    """What a user would be told. A text's source has no part in its tiers, probabilities or limits."""
    folds = texts.by_source()
    scores = train(texts, folds, progress).held_out
    probabilities, sure = np.zeros(scores.by_ngrams.shape), np.zeros(len(texts.rows), bool)
    for part in range(_CALIBRATIONS):
        held = folds.of_text % _CALIBRATIONS == part
        if held.any():
            calibration, records = calibrate(texts, folds, scores, ~held)
            probabilities[held] = calibration.blend.probabilities(scores_where(held, scores))
            sure[held] = named_by(texts, scores_where(held, scores), calibration, records) >= 0
    firsts, outcomes = _firsts(scores) | {TOGETHER: probabilities.argmax(axis=1)}, []
    for index, row in enumerate(texts.rows):
        nearest = _nearest(texts, firsts, index)
        named = nearest[TOGETHER] if sure[index] and not reads_human(assess(parse(row.text))) else None
        known = bool(texts.family[index] >= 0)
        outcomes.append(Outcome(row, known, named, nearest, float(probabilities[index].max())))
        progress("weighing held-out texts", index + 1, len(texts.rows))
    return outcomes


def across_registers(texts: Texts) -> Json:
    """The n-grams' accuracy, by the register learnt and then the one tried, for those with every family.

    Two fifths of the groups are kept for trying, so that the diagonal is fair too.
    """
    tried = texts.by_group().of_text < 2
    whole = {name: texts.known & (texts.register == index) for index, name in enumerate(texts.registers)}
    whole = {
        name: rows
        for name, rows in whole.items()
        if np.bincount(texts.family[rows], minlength=len(texts.families)).min() >= FEWEST
        and (rows & tried).any()
    }
    if len(whole) < 2:
        return {}
    learns = np.column_stack([rows & ~tried for rows in whole.values()])
    _, [fit] = fit_ngrams(texts, [Task(texts.family, learns * texts.weights[:, None], texts.offsets)])
    right = fit.scores.argmax(axis=2) == texts.family[:, None]
    return {
        learnt: {name: round(float(right[rows & tried, fold].mean()), 4) for name, rows in whole.items()}
        for fold, learnt in enumerate(whole)
    }


def _firsts(scores: Scores) -> dict[str, Indices]:
    tiers = {"features": scores.by_features, NGRAMS: scores.by_ngrams}
    return {tier: by_family.argmax(axis=1) for tier, by_family in tiers.items()}


def _nearest(texts: Texts, firsts: Mapping[str, Indices], index: int) -> dict[str, str]:
    return {tier: texts.families[first[index]] for tier, first in firsts.items()}


def _references(texts: Texts, folds: Folds) -> dict[str, Indices]:
    classifiers = {
        "features, plain logistic": make_pipeline(
            StandardScaler(), LogisticRegression(class_weight="balanced", max_iter=500)
        ),
        "features, boosting": HistGradientBoostingClassifier(
            max_iter=60, max_bins=32, learning_rate=0.15, class_weight="balanced", early_stopping=False
        ),
    }
    firsts = {name: np.zeros(len(texts.rows), np.intp) for name in classifiers}
    for fold, learns in enumerate(folds.learns.T):
        held = folds.of_text == fold
        for name, classifier in classifiers.items():
            classifier.fit(texts.features[learns], texts.family[learns])
            firsts[name][held] = classifier.predict(texts.features[held])
    return firsts
