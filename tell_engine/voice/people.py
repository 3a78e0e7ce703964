"""TELL's own measure of style: how a stretch departs from people's writing at large.

It counts the small things that a writer does without thinking: runs of letters, common words and word pairs.
"""

import hashlib
import zlib
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tell_engine.errors import TellError
from tell_engine.instruments.phrasing.model import TOKEN
from tell_engine.instruments.stylometry.features import FEATURES, MIX
from tell_engine.instruments.stylometry.measures import Tally
from tell_engine.stored import stored_data
from tell_engine.text import OBJECT, Prose, per_block
from tell_engine.voice.distance import Stretch, Vector, as_document, unit, words_in

Codes = NDArray[np.int64]

FILE = "voice.npz"
FORMAT = 1
FIGURES = ("mean", "deviation", "axes", "damping")

_WEIGHTS = (1.0, 0.5, 0.7, 0.3)
"""One entry each for runs of letters, common words, word pairs and the stylometric features."""
_FARTHEST = 4.0
"""In standard deviations. This stops one often-repeated topic word from outweighing everything else."""
# Layout follows the kind of document, and a lone paragraph has none.
STYLE_FEATURES = {f.id: f for f in FEATURES if f.instrument == "stylometry" and f.id != MIX}

_ALPHABET = f" abcdefghijklmnopqrstuvwxyz.,;:!?'\"()-—/{OBJECT}"
_BASE = 64
_DIGIT, _OTHER = _BASE - 2, _BASE - 1
_SYMBOLS = np.full(0x10000, _OTHER, np.int8)
_SYMBOLS[list(map(ord, _ALPHABET))] = range(1, len(_ALPHABET) + 1)
_SYMBOLS[ord("0") : ord("9") + 1] = _DIGIT

_BLOCK_START, _UNCOMMON = 0, 1


def letter_runs(prose: Prose) -> Codes:
    """Every run of two, three and four characters."""
    points = np.frombuffer(f" {prose.lower} ".encode("utf-32-le", "replace"), np.uint32)
    symbols = _SYMBOLS[np.minimum(points, len(_SYMBOLS) - 1)].astype(np.int64)
    runs = [symbols]
    for back in range(1, 4):
        runs.append(runs[-1][:-1] * _BASE + symbols[back:])
    return np.concatenate(runs[1:])


def tokens(prose: Prose) -> Codes:
    """Every word and mark of punctuation."""
    found = TOKEN.findall(prose.lower)
    return np.fromiter((zlib.crc32(word.encode(errors="replace")) >> 1 for word in found), np.int64)


def pairs(tokens: Codes, common: Codes) -> Codes:
    """Each token with the one before it. Uncommon tokens share one code, so the topic is ignored."""
    frame = np.concatenate([[_BLOCK_START], np.where(places(tokens, common) < 0, _UNCOMMON, tokens)])
    return np.asarray(frame[:-1] << 31 | frame[1:])


def places(codes: Codes, known: Codes) -> NDArray[np.intp]:
    """Where each code stands in a sorted list, or -1."""
    at = np.searchsorted(known, codes) % len(known)
    return np.where(known[at] == codes, at, -1)


@dataclass(frozen=True, eq=False)
class Inventory:
    """What is counted: the patterns that most writers use, each kind in a sorted list."""

    letter_runs: Codes
    words: Codes
    pairs: Codes
    features: NDArray[np.str_]

    @cached_property
    def starts(self) -> list[int]:
        """Where each kind but the first begins in a row of rates."""
        starts: list[int] = np.cumsum([len(self.letter_runs), len(self.words), len(self.pairs)]).tolist()
        return starts

    def rates(self, stretch: Stretch) -> Vector:
        """Each pattern's rate per word, then the features, with NaN for those that need more text."""
        columns = np.concatenate([_columns(prose, self) for prose in stretch])
        counts = np.bincount(columns, minlength=self.starts[-1])
        tally = Tally(as_document(stretch))
        values = [STYLE_FEATURES[name].measure(tally) for name in self.features]
        return np.concatenate([counts / words_in(stretch), np.array(values, float)], dtype=np.float32)


@per_block
def _columns(prose: Prose, inventory: Inventory) -> NDArray[np.int32]:
    codes = tokens(prose)
    kinds = (
        places(letter_runs(prose), inventory.letter_runs),
        places(codes, inventory.words),
        places(pairs(codes, inventory.words), inventory.pairs),
    )
    starts = (0, *inventory.starts)
    return np.concatenate([at[at >= 0] + starts[kind] for kind, at in enumerate(kinds)], dtype=np.int32)


@dataclass(frozen=True, eq=False)
class People:
    """A `Space`, as `tell fit` measured it."""

    inventory: Inventory
    mean: Vector
    deviation: Vector
    axes: Vector
    """One row for each direction in which texts differ most. These reflect subject and register."""
    damping: Vector
    """How much of each axis is taken out."""

    @cached_property
    def name(self) -> str:
        return f"tell@{hashlib.sha256(self.mean.tobytes() + self.damping.tobytes()).hexdigest()[:12]}"

    @property
    def size(self) -> int:
        return len(self.mean)

    def vector(self, stretch: Stretch) -> Vector:
        departure = self.departure(self.inventory.rates(stretch))
        return unit(departure - (self.axes @ departure * self.damping) @ self.axes)

    def departure(self, rates: Vector) -> Vector:
        scores = np.nan_to_num(np.clip((rates - self.mean) / self.deviation, -_FARTHEST, _FARTHEST))
        kinds = np.split(scores, self.inventory.starts)
        return np.concatenate([weight * unit(kind) for weight, kind in zip(_WEIGHTS, kinds, strict=True)])


def load_people(folder: Path) -> People:
    """From a profile's folder."""
    path = folder / FILE
    with stored_data(path, "people's style as measured by `tell fit`", FORMAT) as data:
        if not set(data["features"]) <= STYLE_FEATURES.keys():
            raise TellError(f"{path}: made by another TELL; `tell fit --only voice` makes it anew")
        inventory = Inventory(*(data[field.name] for field in fields(Inventory)))
        figures = (data[name].astype(np.float32) for name in FIGURES)
        return People(inventory, *figures)
