"""Fits the notes. The words' odds are learnt from the adapter's groups, and all else from the others."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from tell_engine.instruments.sampling import text_for_probe
from tell_engine.notes import FILE, FORMAT, Chooser, Notes
from tell_engine.notes.inputs import ODDS, WordOdds, inputs_of, terms
from tell_engine.reference import NOTES
from tell_fit.noted import Noted
from tell_fit.samples import FOLDS, Mask, Numbers, Progress
from tell_models.pair import Pair

_RIGHT = 0.6
"""The share of a kind's notes for which the editor must have named that same kind."""
_WORTH_IT = 0.5
"""The editor must have marked this share of the last sentences that a lower threshold lets in."""
_FEWEST = 8
_WORDS_FREEDOM, _CHOOSER_FREEDOM, _LEAST_WEIGHT = 0.3, 0.3, 0.2
_NEVER = -30.0
"""The odds of a kind that no sentence had."""


def fit_notes(noted: Sequence[Noted], pair: Pair | None, progress: Progress) -> Notes:
    """With a pair, its adapter must never have seen the groups that are held out."""
    unseen = [each for each in noted if each.row.held_out and each.notes]
    words = _fit_words([each for each in noted if not each.row.held_out])
    with_probe = _fit_chooser(*_cases(unseen, words, pair, progress)) if pair else None
    return Notes(words, _fit_chooser(*_cases(unseen, words, None, progress)), with_probe)


def save_notes(notes: Notes, folder: Path) -> None:
    arrays = {"terms": np.frombuffer("\n".join(notes.words.rows).encode(), np.uint8)}
    arrays["odds"] = notes.words.weights.astype(np.float16)
    for name, chooser in (("words", notes.without_probe), ("probe", notes.with_probe)):
        arrays |= {f"{name}.{key}": value for key, value in chooser._asdict().items()} if chooser else {}
    np.savez(folder / FILE, format=FORMAT, **arrays)  # type: ignore[arg-type]


def _given(noted: Sequence[Noted]) -> Mask:
    """A row for each sentence: whether it has any note, and whether it has each kind."""
    given = (kinds for each in noted for own in each.notes.values() for kinds in own)
    return np.array([[bool(kinds), *(kind in kinds for kind in NOTES)] for kinds in given])


def _fit_words(noted: Sequence[Noted]) -> WordOdds:
    proses = (each.document.blocks[index].prose for each in noted for index in each.notes)
    counter = CountVectorizer(analyzer=sorted)
    matrix = counter.fit_transform(terms(prose, span) for prose in proses for span in prose.sentences)
    weights = np.zeros((matrix.shape[1], ODDS), np.float16)
    for column, right in enumerate(_given(noted).T):
        if _FEWEST <= right.sum() < len(right):
            model = LogisticRegression(C=_WORDS_FREEDOM, solver="liblinear", random_state=0)
            weights[:, column] = model.fit(matrix, right).coef_[0]
    kept = np.abs(weights).max(axis=1) >= _LEAST_WEIGHT
    rows = {term: row for row, term in enumerate(counter.get_feature_names_out()[kept])}
    return WordOdds(rows, weights[kept].astype(np.float32))


def _cases(
    noted: Sequence[Noted], words: WordOdds, pair: Pair | None, progress: Progress
) -> tuple[Numbers, Mask, list[str]]:
    """Each sentence's inputs, its notes and its text's id."""
    inputs, names = [], []
    for done, (row, document, labels) in enumerate(noted):
        progress("Reading sentences for the notes", done, len(noted))
        read = (
            pair.states([text_for_probe(document.blocks[index].prose) or "" for index in labels])
            if pair
            else []
        )
        states = {index: own for index, own in zip(labels, read, strict=False) if own}
        _, own_inputs = inputs_of(document, list(labels), words, states)
        inputs.append(own_inputs)
        names += [row.id] * len(own_inputs)
    return np.vstack(inputs), _given(noted), names


def _fit_chooser(inputs: Numbers, given: Mask, names: Sequence[str]) -> Chooser:
    """The thresholds come from chances that were worked out without the sentence's own text."""
    kinds, chances, thresholds = np.zeros(len(given), int), np.zeros(len(given)), np.ones(len(NOTES))
    for learnt, held in GroupKFold(FOLDS).split(inputs, groups=names):
        fold = Chooser(_weights(inputs[learnt], given[learnt]), thresholds)
        kinds[held], chances[held] = fold.likeliest(inputs[held])
    for kind in np.unique(kinds):
        own = np.flatnonzero(kinds == kind)
        own, count = own[np.argsort(-chances[own])], np.arange(1, len(own) + 1)
        allowed = (given[own, 1 + kind].cumsum() >= _RIGHT * count) & (count >= _FEWEST)
        if allowed.any():
            last = np.where(allowed, (given[own, 0] - _WORTH_IT).cumsum(), -np.inf).argmax()
            thresholds[kind] = chances[own[last]]
    return Chooser(_weights(inputs, given), thresholds)


def _weights(inputs: Numbers, given: Mask) -> Numbers:
    """A sentence with two notes counts half for each."""
    outcomes = np.column_stack([~given[:, 0], given[:, 1:]])
    rows, outcome = np.nonzero(outcomes)
    model = LogisticRegression(C=_CHOOSER_FREEDOM, solver="newton-cg")
    model.fit(inputs[rows], outcome, sample_weight=1 / outcomes.sum(axis=1)[rows])
    weights = np.zeros((inputs.shape[1] + 1, ODDS))
    weights[-1] = np.where(outcomes.any(axis=0), 0, _NEVER)
    # With only two outcomes, the model has one row, which is for the second.
    weights[:, model.classes_[-len(model.coef_) :]] = np.vstack([model.coef_.T, model.intercept_])
    return weights
