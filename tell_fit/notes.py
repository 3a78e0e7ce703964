"""Fits each kind of note on sentences that the adapter never saw: its odds, and from where it is shown."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from tell_engine import notes
from tell_engine.instruments.sampling import text_for_probe
from tell_engine.notes import Candidate, Kind
from tell_engine.notes.by_words import WordWeights, terms
from tell_engine.reference import NOTES, ModelPair
from tell_fit.curves import logistic, rounded
from tell_fit.noted import Noted
from tell_fit.samples import Progress

_RIGHT = 0.6
"""The share of a kind's notes for which the editor must have named that same kind."""
_WORTH_IT = 0.5
"""The editor must have marked this share of the last sentences that a lower threshold lets in."""
_WITHHELD = ("padding",)
"""The adapter passes here on this kind, but readers of other sources shared only a quarter of its marks."""
_FEWEST = 8
_PENALTY = 1.0
_WORDS_FREEDOM, _LEAST_WEIGHT = 0.3, 0.2

Case = tuple[list[Candidate], list[str]]
"""A sentence's candidates, and the notes that the editor gave it."""


def read_cases(noted: Sequence[Noted], pair: ModelPair, progress: Progress) -> list[Case]:
    cases = []
    for done, (_, document, labels) in enumerate(noted):
        progress("Reading sentences for the notes", done, len(noted))
        texts = {index: text for index in labels if (text := text_for_probe(document.blocks[index].prose))}
        for index, states in zip(texts, pair.states(list(texts.values())), strict=True):
            found = list(notes.candidates(document, index, states)) if states else []
            for span, kinds in zip(document.blocks[index].prose.sentences, labels[index], strict=True):
                cases.append(([each for each in found if each.sentence == span], kinds))
    return cases


def fit_adapters_kinds(cases: Sequence[Case]) -> dict[str, Kind]:
    return {kind: fit for kind, fit in fit_kinds(cases).items() if kind not in _WITHHELD}


def fit_by_words(noted: Sequence[Noted]) -> tuple[dict[str, Kind], WordWeights]:
    """The weights are learnt from the adapter's groups, and the thresholds from the others."""
    sentences = [
        (row.held_out, prose, span, given)
        for row, document, labels in noted
        for index, own in labels.items()
        if text_for_probe(prose := document.blocks[index].prose)
        for span, given in zip(prose.sentences, own, strict=True)
    ]
    learnt = [(terms(prose, span), given) for held, prose, span, given in sentences if not held]
    counter = CountVectorizer(analyzer=sorted)
    by_term: dict[str, dict[str, float]] = defaultdict(dict)
    matrix = counter.fit_transform([own for own, _ in learnt])
    for kind in NOTES:
        if sum(right := [kind in given for _, given in learnt]) >= _FEWEST:
            model = LogisticRegression(C=_WORDS_FREEDOM, solver="liblinear", random_state=0).fit(
                matrix, right
            )
            for term, weight in zip(counter.get_feature_names_out(), model.coef_[0], strict=True):
                if abs(weight) >= _LEAST_WEIGHT:
                    by_term[term][kind] = round(weight, 2)
    weights = WordWeights(by_term)
    kinds = fit_kinds(
        [
            ([each for each in notes.candidates_by_words(prose, weights) if each.sentence == span], given)
            for held, prose, span, given in sentences
            if held
        ]
    )
    kept = {term: {kind: own[kind] for kind in own if kind in kinds} for term, own in sorted(by_term.items())}
    return kinds, WordWeights({term: own for term, own in kept.items() if own})


def fit_kinds(cases: Sequence[Case]) -> dict[str, Kind]:
    unbounded = {kind: Kind(weights, -np.inf) for kind in NOTES if (weights := _weights(kind, cases))}
    likeliest = [(note, given) for found, given in cases for note in notes.best(found, unbounded)]
    kinds = {}
    for kind, fit in unbounded.items():
        own = [
            (notes.odds_of(note, fit), kind in given, bool(given))
            for note, given in likeliest
            if note.kind == kind
        ]
        odds, right, marked = np.array(sorted(own, reverse=True)).reshape(-1, 3).T
        count = np.arange(1, len(right) + 1)
        allowed = (right.cumsum() >= _RIGHT * count) & (count >= _FEWEST)
        if allowed.any():
            last = np.where(allowed, (marked - _WORTH_IT).cumsum(), -np.inf).argmax()
            kinds[kind] = fit._replace(threshold=rounded([odds[last]])[0])
    return kinds


def save_kinds(kinds: dict[str, Kind], folder: Path, weights: WordWeights | None = None) -> None:
    data = {"format": notes.FORMAT, "kinds": {kind: fit._asdict() for kind, fit in kinds.items()}}
    text = json.dumps(data | {"terms": weights.by_term} if weights else data)
    (folder / (notes.WORDS_FILE if weights else notes.FILE)).write_text(text + "\n", encoding="utf-8")


def _weights(kind: str, cases: Sequence[Case]) -> list[float]:
    own = [(each.inputs, kind in given) for found, given in cases for each in found if each.kind == kind]
    if sum(right for _, right in own) < _FEWEST:
        return []
    inputs, right = map(np.array, zip(*own, strict=True))
    slopes = np.arange(inputs.shape[1]) > 0
    return rounded(logistic(inputs, right, np.ones(len(own)), np.diag(_PENALTY * slopes), slopes))
