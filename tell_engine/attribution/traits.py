"""What the three tiers measure in a document. Fitting and use both come through here."""

import sys
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tell_engine.attribution.excerpt import Excerpt
from tell_engine.attribution.features import measure_features
from tell_engine.attribution.ngrams import Floats, count_ngrams


@dataclass(frozen=True, eq=False)
class Traits:
    length: int
    """Words in the excerpt."""
    features: Floats
    words: tuple[str, ...]
    """Each once."""
    buckets: NDArray[np.int32]
    counts: NDArray[np.uint8]


def traits_of(excerpt: Excerpt) -> Traits:
    # A fit holds tens of thousands of these, which share most of their words.
    words = tuple(map(sys.intern, excerpt.counts))
    return Traits(len(excerpt.words), measure_features(excerpt), words, *count_ngrams(excerpt.markdown))
