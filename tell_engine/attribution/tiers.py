"""The classifiers, or tiers: what they measure in a text, and how each scores it.

Fitting and use both come through here. N-grams are hashed, so that the weights hold no text.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tell_engine.attribution.excerpt import Excerpt
from tell_engine.attribution.features import FEATURES

Floats = NDArray[np.float32]
Lexicon = Mapping[str, float]
"""The words that one family uses at least twice as often as the others in one register, with the log-odds."""

BITS = 17
BUCKETS = 1 << BITS
SHORTEST, LONGEST = 3, 5
REACH = 60.0
"""The squared distance at which a landmark's pull falls to 1/e. Two texts lie about 94 apart."""

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def count_ngrams(text: str) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """The buckets that the text's n-grams fall in, ascending, and how many fall in each."""
    letters = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)
    hashes, found = letters * _MIXER, []
    for length in range(2, LONGEST + 1):
        hashes = (hashes[:-1] ^ (hashes[:-1] >> np.uint64(29)) ^ letters[length - 1 :]) * _MIXER
        if length >= SHORTEST:
            found.append((hashes >> np.uint64(64 - BITS)).astype(np.int32))
    buckets, counts = np.unique(np.concatenate(found), return_counts=True)
    return buckets, np.minimum(counts, 255).astype(np.uint8)


def tf_idf(counts: NDArray[np.uint8], idf: Floats) -> Floats:
    """Of unit length. `idf` has an entry for each count."""
    values: Floats = (1 + np.log(counts, dtype=np.float32)) * idf
    return values / np.float32(np.linalg.norm(values) or 1)


class Traits:
    def __init__(self, excerpt: Excerpt) -> None:
        self.length = len(excerpt.words)
        self.features = np.array([feature.measure(excerpt) for feature in FEATURES], np.float32)
        self.buckets, self.counts = count_ngrams(excerpt.markdown)


@dataclass(frozen=True)
class Scores:
    """The tiers' scores for some texts, before calibration. Each array has a row for a text."""

    by_features: Floats
    """Log-odds by family, as is the next."""
    by_ngrams: Floats
    register: Floats
    """Log-odds by register."""
    person: Floats
    """Log-odds that a person wrote it."""
    distance: Floats
    """From its features to the nearest landmark."""
    rarity: Floats
    """The mean IDF of its n-grams."""
    length: Floats


@dataclass(frozen=True)
class FeatureTier:
    """Logistic regression on how near a text's features lie to each of some hundreds of landmarks.

    One family has several styles, which a regression on the features themselves would average away.
    Far from every landmark, this one has no opinion.
    """

    quantiles: Floats
    """Features by quantiles. A value is replaced by its place among them, which limits outliers."""
    mean: Floats
    spread: Floats
    landmarks: Floats
    """Centres of clusters of texts."""
    slopes: Floats
    intercepts: Floats
    typical: Floats
    """Mean values, by register, family and feature."""

    def places(self, features: Floats) -> Floats:
        return (ranks(features, self.quantiles) - self.mean) / self.spread

    def scores(self, places: Floats) -> Floats:
        return nearness(distances(places, self.landmarks)) @ self.slopes + self.intercepts


@dataclass(frozen=True)
class NgramTier:
    """Logistic regressions on the same TF-IDF. The columns are the families, the registers, and a person."""

    idf: Floats
    slopes: NDArray[np.float16]
    intercepts: Floats

    def scores(self, traits: Traits) -> Floats:
        values = tf_idf(traits.counts, self.idf[traits.buckets])
        return values @ self.slopes[traits.buckets].astype(np.float32) + self.intercepts


@dataclass(frozen=True)
class Tiers:
    families: list[str]
    registers: list[str]
    features: FeatureTier
    lexicons: list[list[Lexicon]]
    """By register and family. They supply the words that are shown, and have no say in the answer."""
    ngrams: NgramTier

    def scores(self, traits: Traits) -> Scores:
        by_ngrams, register, person = np.split(self.ngrams.scores(traits)[None], [len(self.families), -1], 1)
        places = self.features.places(traits.features[None])
        return Scores(
            by_features=self.features.scores(places),
            by_ngrams=by_ngrams,
            register=register,
            person=person[0],
            distance=distances(places, self.features.landmarks).min(axis=1),
            rarity=self.ngrams.idf[traits.buckets].mean(keepdims=True),
            length=np.array([traits.length], np.float32),
        )


def ranks(features: Floats, quantiles: Floats) -> Floats:
    """How many quantiles each value has passed, with a fraction for the way to the next."""
    steps = (features[..., None] - quantiles[:, :-1]) / np.maximum(np.diff(quantiles), 1e-6)
    return np.asarray(steps.clip(0, 1).sum(axis=-1), np.float32)


def distances(places: Floats, landmarks: Floats) -> Floats:
    """Squared, from each place to each landmark."""
    squares = (places**2).sum(axis=1, keepdims=True) + (landmarks**2).sum(axis=1)
    return np.asarray(squares - 2 * places @ landmarks.T, np.float32)


def nearness(distances: Floats) -> Floats:
    return np.asarray(np.exp(-distances / np.float32(REACH)))
