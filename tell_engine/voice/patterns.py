"""The small things that a writer does without thinking, as numbers that can be counted."""

import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from tell_engine.instruments.phrasing.model import TOKEN
from tell_engine.text import OBJECT, Prose

Codes = NDArray[np.int64]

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
    return _hashed(TOKEN.findall(prose.lower))


def pairs(tokens: Codes, common: Codes) -> Codes:
    """Each token with the one before it. Uncommon tokens share one code, so the topic is ignored."""
    frame = np.concatenate([[_BLOCK_START], np.where(places(tokens, common) < 0, _UNCOMMON, tokens)])
    return np.asarray(frame[:-1] << 31 | frame[1:])


def places(codes: Codes, known: Codes) -> NDArray[np.intp]:
    """Where each code stands in a sorted list, or -1."""
    at = np.searchsorted(known, codes) % len(known)
    return np.where(known[at] == codes, at, -1)


def _hashed(words: Iterable[str]) -> Codes:
    return np.fromiter((zlib.crc32(word.encode(errors="replace")) >> 1 for word in words), np.int64)
