"""Measure people's style at large, which a voice is a departure from."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.utils.extmath import randomized_svd

from tell_engine.errors import TellError
from tell_engine.text import parse
from tell_engine.voice import people
from tell_engine.voice.distance import Stretch, cut, stretch_of
from tell_engine.voice.people import FIGURES, FILE, FORMAT, STYLE_FEATURES, Codes, Inventory, People
from tell_fit.corpus import Row, capped

LETTER_RUNS = 6000
WORDS = 300
PAIRS = 1500
AXES = 32

_TEXTS_A_FILE = 200
_SHORTEST, _LONGEST = 80, 1200


def fit_voice(rows: Sequence[Row], folder: Path) -> None:
    """Write the measure into a profile's folder. Only people's rows count."""
    save_people(people_of(rows), folder)


def people_of(rows: Iterable[Row]) -> People:
    documents = (parse(row.text) for row in capped((r for r in rows if r.label == "human"), _TEXTS_A_FILE))
    whole = [stretch_of(each) for each in documents if each.words >= _SHORTEST and each.english]
    texts = [(cut(text, _LONGEST) or [text])[0] for text in whole]
    if len(texts) < 2:
        raise TellError("the corpus has too little text by people to measure their style")
    inventory = _inventory(texts)
    rates = np.ma.masked_invalid([inventory.rates(text) for text in texts])
    mean, deviation = (each.filled(0).astype(np.float32) for each in (rates.mean(0), rates.std(0)))
    undamped = People(inventory, mean, deviation + 1e-6, np.empty((0, len(mean)), np.float32), mean[:0])
    departures = np.array([undamped.departure(row) for row in rates.filled(np.nan)])
    _, sizes, axes = randomized_svd(departures, min(AXES + 1, len(texts) // 2), random_state=0)
    # Each axis is shrunk to the size of the first that is left alone.
    return replace(undamped, axes=axes[:-1], damping=1 - sizes[-1] / np.maximum(sizes[:-1], 1e-12))


def _inventory(texts: Sequence[Stretch]) -> Inventory:
    tokens = [[people.tokens(prose) for prose in text] for text in texts]
    words = _commonest(tokens, WORDS)
    return Inventory(
        _commonest(([people.letter_runs(prose) for prose in text] for text in texts), LETTER_RUNS),
        words,
        _commonest(([people.pairs(block, words) for block in text] for text in tokens), PAIRS),
        np.array(list(STYLE_FEATURES)),
    )


def _commonest(texts: Iterable[Sequence[Codes]], most: int) -> Codes:
    """By how many texts have them, so that no one subject gets in by repeating itself."""
    found = np.concatenate([np.unique(np.concatenate(blocks)) for blocks in texts])
    codes, counts = np.unique(found, return_counts=True)
    return np.sort(codes[np.argsort(-counts, kind="stable")[:most]])


def save_people(people: People, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    arrays: dict[str, Any] = {f.name: getattr(people.inventory, f.name) for f in fields(Inventory)}
    arrays |= {name: getattr(people, name) for name in FIGURES} | {"axes": people.axes.astype(np.float16)}
    np.savez_compressed(folder / FILE, format=FORMAT, **arrays)
