"""Attribution's part of a profile: arrays in one file, and what a person can read in another."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tell_engine.attribution.features import FEATURES
from tell_engine.attribution.tiers import BUCKETS, FeatureTier, NgramTier, Scores, Tiers
from tell_engine.errors import TellError
from tell_engine.stored import read_arrays, stored, stored_data

Numbers = NDArray[np.float64]

FORMAT = 2
"""Format 1 has no measured rates. It still ranks the families, and names none."""

TEXT_FILE, ARRAYS_FILE = "attribution.json", "attribution.npz"
_USUAL_LENGTH = 500


@dataclass(frozen=True)
class Blend:
    """Adds up the tiers, and scales the sum by how well it did on sources that were left out of the fit."""

    tiers: list[float]
    """The weights of the features and the n-grams. Format 1 has a third between them, now unused."""
    length: float
    registers: list[float]
    """With `length`, the log of what the sum is multiplied by."""

    def probabilities(self, scores: Scores) -> Numbers:
        total = np.tensordot([self.tiers[0], self.tiers[-1]], [scores.by_features, scores.by_ngrams], 1)
        by_length = self.length * np.log(scores.length / _USUAL_LENGTH)
        trust = _softmax(scores.register) @ self.registers + by_length
        return _softmax(total * np.exp(trust)[:, None])


class Record(NamedTuple):
    """How one family's answers did in one register, on sources that were left out of the fit."""

    least_probability: float
    """The family is named only from this probability up."""
    right: float
    """The share of those answers that were right, with the families weighted equally."""
    answers: int


@dataclass(frozen=True)
class Calibration:
    blend: Blend
    most_distance: list[float]
    most_rarity: list[float]
    """These limits are by register, because a design document has more rare words than a letter."""
    most_person: float

    def doubts(self, scores: Scores) -> NDArray[np.str_]:
        """For each text, the first reason why its families are not even ranked, or an empty string."""
        register = scores.register.argmax(axis=1)
        raised = {
            "person": scores.person > self.most_person,
            "style": scores.distance > np.take(self.most_distance, register),
            "wording": scores.rarity > np.take(self.most_rarity, register),
        }
        return np.select(list(raised.values()), list(raised), "")


def _softmax(log_odds: NDArray[np.floating]) -> Numbers:
    odds = np.exp(log_odds - log_odds.max(axis=1, keepdims=True), dtype=np.float64)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@dataclass(frozen=True)
class Weights:
    tiers: Tiers
    calibration: Calibration
    records: Mapping[str, Record] | None
    """By a register and a family, as in "essay gpt". Only these can be named. None in format 1."""
    versions: Mapping[str, list[str]]
    """The models that each family was learnt from."""


def load_weights(folder: Path) -> Weights | None:
    """None if the profile has none. They are read once, and again after a refit."""
    try:
        changed = (folder / TEXT_FILE).stat().st_mtime_ns
    except OSError:
        return None
    return _load(folder, changed)


@lru_cache(maxsize=4)
def _load(folder: Path, changed: int) -> Weights:
    with stored_data(folder / TEXT_FILE, "attribution weights made by `tell fit`", FORMAT) as data:
        if data["features"] != [feature.name for feature in FEATURES]:
            raise TellError(f"{folder / TEXT_FILE}: made by another version of TELL; run `tell fit` again")
        with stored(folder / ARRAYS_FILE, "attribution weights made by `tell fit`"):
            arrays = read_arrays(folder / ARRAYS_FILE)
        limits = [data["calibration"][name] for name in ("most_distance", "most_rarity", "most_person")]
        calibration = Calibration(Blend(**data["calibration"]["blend"]), *limits)
        records = {name: Record(*r) for name, r in data["records"].items()} if "records" in data else None
        return Weights(_tiers(data, arrays), calibration, records, data["versions"])


def _tiers(data: Mapping[str, Any], arrays: Mapping[str, Any]) -> Tiers:
    def part(name: str) -> dict[str, Any]:
        return {key.partition(".")[2]: arrays[key] for key in arrays if key.startswith(f"{name}.")}

    families, registers, ngrams = data["families"], data["registers"], NgramTier(**part("ngrams"))
    if ngrams.slopes.shape != (BUCKETS, len(families) + len(registers) + 1):
        raise ValueError("the two files are not from one fit")
    lexicons = [[data[f"{register} {family}"]["log_odds"] for family in families] for register in registers]
    return Tiers(families, registers, FeatureTier(**part("features")), lexicons, ngrams)
