"""Fits the phrasing model, and the scales that turn its scores into LLRs."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from tell_engine.instruments.phrasing import NAME
from tell_engine.instruments.phrasing.model import (
    BITS,
    BLOCK_START,
    Ids,
    Lexicon,
    PhrasingModel,
    terms_of,
    tf_idf,
    windows_of,
)
from tell_fit.corpus import HISTORY
from tell_fit.curves import curve, feature_fit, fit_scale
from tell_fit.lexicon import choose_words, with_classes
from tell_fit.measuring import Measured
from tell_fit.part import Part
from tell_fit.samples import FOLDS, Mask, Numbers, Progress, Samples

_MIN_WINDOWS = 8
"""A pattern seen in fewer is not fitted."""
_PENALTY = 2.5e-5
_HISTORY_WEIGHT = 3
"""Where people and agents wrote the same manual, only their wording can tell them apart."""
_STAGE = "Fitting the phrasing model"


def fit_phrasing(
    measured: Sequence[Measured], samples: Samples, progress: Progress
) -> tuple[Part, PhrasingModel, dict[int, PhrasingModel]]:
    """Also gives, for each fold, the model that was fitted without it."""
    progress(_STAGE, 0, FOLDS + 1)
    whole = np.array([not item.is_excerpt for item in measured])
    words = choose_words([item.blocks for item in measured if not item.is_excerpt], samples.where(whole))
    id_of = Lexicon(words, np.zeros(0, np.int32)).id_of
    texts = [_ids(item.blocks, id_of) for item in measured]
    learnt_from = np.flatnonzero(whole)
    lexicon = with_classes(words, np.concatenate([texts[index] for index in learnt_from]))
    idf, matrix, windows = _matrix(
        [_ids(measured[i].spoilt or measured[i].blocks, id_of) for i in learnt_from.tolist()], lexicon
    )
    owner = np.repeat(learnt_from, windows)

    emphasis = np.where([row.file == HISTORY for row in samples.rows], _HISTORY_WEIGHT, 1)

    def model_from(chosen: Mask) -> PhrasingModel:
        weights = (samples.weights(chosen & whole) * emphasis)[owner] / np.repeat(windows, windows)
        # Squared error, not logistic: it also keeps people's scores close together, and carries over better.
        ridge = Ridge(_PENALTY * len(owner), solver="sparse_cg", tol=1e-3)
        target = np.where(samples.machine[owner], 1, -1).astype(np.float32)
        ridge.fit(matrix[weights > 0], target[weights > 0], weights[weights > 0] * len(owner))
        by_slot = np.zeros_like(idf)
        by_slot[idf > 0] = ridge.coef_
        return PhrasingModel(lexicon, idf, by_slot, float(ridge.intercept_))

    scores, by_fold = np.zeros(len(texts)), {}
    for done, (train, held) in enumerate(samples.splits(), 1):
        model = by_fold[int(samples.fold[held][0])] = model_from(train)
        scores[held] = [model.score(texts[index]) for index in np.flatnonzero(held)]
        progress(_STAGE, done, FOLDS + 1)
    model = model_from(samples.everything)
    progress(_STAGE, FOLDS + 1, FOLDS + 1)
    return _calibrate(scores, samples), model, by_fold


def _ids(blocks: Sequence[str], id_of: Callable[[str], int]) -> Ids:
    return np.fromiter(map(id_of, " ".join(f"{BLOCK_START} {block}" for block in blocks).split()), np.int32)


def _matrix(texts: Sequence[Ids], lexicon: Lexicon) -> tuple[Numbers, sparse.csr_matrix, Numbers]:
    """The IDF of each slot, a row for each window, and how many windows each text has."""
    seen, windows = np.zeros(1 << BITS, np.int32), []
    for ids in texts:
        terms = terms_of(windows_of(ids), lexicon.classes)
        np.add.at(seen, terms.slot, 1)
        windows.append(terms.window[-1] + 1)
    idf = np.where(seen >= _MIN_WINDOWS, 1 + np.log(sum(windows) / np.maximum(seen, 1)), 0).astype(np.float32)
    column = (np.cumsum(idf > 0) - 1).astype(np.int32)
    values, columns, sizes = [], [], [np.zeros(1, int)]
    for ids, count in zip(texts, windows, strict=True):
        terms = terms_of(windows_of(ids), lexicon.classes)
        fitted = idf[terms.slot] > 0
        values.append(tf_idf(terms, idf)[fitted])
        columns.append(column[terms.slot[fitted]])
        sizes.append(np.bincount(terms.window[fitted], minlength=count))
    parts = np.concatenate(values), np.concatenate(columns), np.cumsum(np.concatenate(sizes))
    return idf, sparse.csr_matrix(parts, (sum(windows), column[-1] + 1)), np.array(windows)


def _calibrate(scores: Numbers, samples: Samples) -> Part:
    scale = fit_scale(scores, samples)
    return Part(
        llrs={NAME: scale.each(scores, samples.words)},
        groups={NAME: NAME},
        scales={NAME: scale},
        features={NAME: feature_fit(curve([0], [0]), scores, samples, machine_is_high=True)},
    )
