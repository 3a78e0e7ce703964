"""Fits each kind of note on sentences that the adapter never saw: its odds, and from where it is shown."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tell_engine import notes
from tell_engine.instruments.sampling import text_for_probe
from tell_engine.notes import Candidate, Kind
from tell_engine.reference import NOTES, ModelPair
from tell_fit.curves import logistic, rounded
from tell_fit.noted import Noted
from tell_fit.samples import Progress

_RIGHT = 0.6
"""How often the editor must have marked a sentence that gets a note, for the note's kind to be shown."""
_WORTH_IT = 0.5
"""The same share for the last notes that a lower threshold lets in."""
_FEWEST = 8
_PENALTY = 1.0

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


def fit_kinds(cases: Sequence[Case]) -> dict[str, Kind]:
    unbounded = {kind: Kind(weights, -np.inf) for kind in NOTES if (weights := _weights(kind, cases))}
    likeliest = [(note, given) for found, given in cases for note in notes.best(found, unbounded)]
    kinds = {}
    for kind, fit in unbounded.items():
        own = [(notes.odds_of(note, fit), bool(given)) for note, given in likeliest if note.kind == kind]
        odds, right = np.array(sorted(own, reverse=True)).reshape(-1, 2).T
        count = np.arange(1, len(right) + 1)
        allowed = (right.cumsum() >= _RIGHT * count) & (count >= _FEWEST)
        if allowed.any():
            last = np.where(allowed, (right - _WORTH_IT).cumsum(), -np.inf).argmax()
            kinds[kind] = fit._replace(threshold=rounded([odds[last]])[0])
    return kinds


def save_kinds(kinds: dict[str, Kind], folder: Path) -> None:
    data = {"format": notes.FORMAT, "kinds": {kind: fit._asdict() for kind, fit in kinds.items()}}
    (folder / notes.FILE).write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")


def _weights(kind: str, cases: Sequence[Case]) -> list[float]:
    own = [(each.inputs, kind in given) for found, given in cases for each in found if each.kind == kind]
    if sum(right for _, right in own) < _FEWEST:
        return []
    inputs, right = map(np.array, zip(*own, strict=True))
    slopes = np.arange(inputs.shape[1]) > 0
    return rounded(logistic(inputs, right, np.ones(len(own)), np.diag(_PENALTY * slopes), slopes))
