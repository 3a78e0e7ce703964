"""Tier three: character 3- to 5-grams, hashed, so that the weights hold no text."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

BITS = 17
BUCKETS = 1 << BITS
SHORTEST, LONGEST = 3, 5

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
