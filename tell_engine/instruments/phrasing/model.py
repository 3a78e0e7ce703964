"""The phrasing model: TF-IDF in windows of text, times weights. Its score is the mean over the windows.

A word that could give away the topic shows only its shape.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import count, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tell_engine.stored import read_arrays, require_format, stored
from tell_engine.text import Prose, per_block

TOKEN = re.compile(r"\w++(?:'\w++)*+|\.\.\.|--+|\S")

BLOCK_START = "."
"""A block starts as a sentence does, because some collections lost their paragraph breaks."""

_SUFFIXES = """ingly ally ly ing ed tions tion sion ness ity ment ance ence ous ful less ive able ible al ic
    ize ized er est ism ist y s""".split()
_BY_LAST_LETTER = {one[-1]: [end for end in _SUFFIXES if end[-1] == one[-1]] for one in _SUFFIXES}
_LONG_WORD = 8

SHAPES = ("<number>", "<symbol>", "<'s>", "<Name>", "<short>", "<long>", *(f"<-{end}>" for end in _SUFFIXES))


def shape(token: str) -> str:
    if not token.isalpha() and any(map(str.isdigit, token)):
        return "<number>"
    if not token[0].isalnum():
        return "<symbol>"
    if token.endswith("'s"):
        return "<'s>"
    if token[0].isupper():
        return "<Name>"
    for suffix in _BY_LAST_LETTER.get(token[-1], ()):
        if token.endswith(suffix) and len(token) > len(suffix) + 2:
            return f"<-{suffix}>"
    return "<short>" if len(token) < _LONG_WORD else "<long>"


FILE = "phrasing.npz"
FORMAT = 1
BITS = 21
"""Patterns are hashed into a table of this many bits."""
WINDOW = 225
"""Tokens. Every text is read in windows of about this size, so a book is measured as a page is."""
LONGEST = 3
"""Tokens in the longest pattern. Each length is taken both of words and of word classes."""

Ids = NDArray[np.int32]
Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
Window = tuple[Ids, int]
"""Tokens, and how many of the first are there only for the patterns of the others to reach back to."""

_REMEMBERED_TOKENS = 50_000
_REMEMBERED_WINDOWS = 30_000
_AT_ONCE = 64
"""Windows. The arrays for more would not fit in the processor's cache."""
_MIX = np.uint32(0x9E3779B1)


@dataclass(frozen=True, eq=False)
class Lexicon:
    words: Sequence[str]
    """In lower case, with the shapes that stand for all other words."""
    classes: Ids
    """Each word's class: words of one class are used in the same places."""

    @cached_property
    def id_of(self) -> Callable[[str], int]:
        ids = dict(zip(self.words, count()))

        @lru_cache(maxsize=_REMEMBERED_TOKENS)
        def id_of(token: str) -> int:
            return ids[token.lower() if token.lower() in ids else shape(token)]

        return id_of


@per_block
def ids_of(prose: Prose, lexicon: Lexicon) -> Ids:
    return np.array(list(map(lexicon.id_of, (BLOCK_START, *TOKEN.findall(prose.text)))), np.int32)


def windows_of(ids: Ids) -> list[Window]:
    windows = max(1, round(len(ids) / WINDOW))
    ends = [math.ceil(number * len(ids) / windows) for number in range(1, windows + 1)]
    lead = LONGEST - 1
    return [(ids[: ends[0]], 0), *((ids[start - lead : end], lead) for start, end in pairwise(ends))]


class Terms(NamedTuple):
    """The distinct patterns of each window."""

    window: Integers
    slot: Integers
    repeats: Integers


def terms_of(windows: Sequence[Window], classes: Ids) -> Terms:
    texts, leads = zip(*windows, strict=True)
    ids, lengths = np.concatenate(texts), list(map(len, texts))
    starts = np.cumsum(lengths) - lengths
    # The window rides in the high bits of a slot, so one sort brings each window's repeats together.
    numbers = np.arange(len(windows), dtype=np.min_scalar_type(len(windows) << BITS))
    keys = _slots_of(ids, classes, starts) | np.repeat(numbers << BITS, lengths)
    own = np.arange(len(ids)) >= np.repeat(starts + leads, lengths)
    keys = np.sort(keys.compress(own, axis=1), axis=None)
    edges = _run_edges(keys)
    keys = keys.take(edges[:-1]).astype(np.intp)
    return Terms(keys >> BITS, keys & (1 << BITS) - 1, np.diff(edges))


def _slots_of(ids: Ids, classes: Ids, starts: Integers) -> Integers:
    """The slot of each pattern that ends at each token. No pattern reaches back past one of the `starts`."""
    symbols = np.array((ids + 1, classes[ids] + (len(classes) + 1)), np.uint32)
    hashes = [symbols * _MIX]
    for _ in range(1, LONGEST):
        before = np.roll(hashes[-1], 1)
        before[:, starts] = 0
        hashes.append((before ^ (before >> 15) ^ symbols) * _MIX)
    return np.concatenate(hashes) >> 32 - BITS


def _run_edges(values: Integers) -> NDArray[np.intp]:
    """Where each run of equal values starts, and then where the last one ends."""
    is_edge = np.ones(len(values) + 1, bool)
    is_edge[1:-1] = values[1:] != values[:-1]
    return is_edge.nonzero()[0]


def tf_idf(terms: Terms, idf: Floats) -> Floats:
    """Repeats count as their logarithm, and each window has length one."""
    values: Floats = (1 + np.log(terms.repeats, dtype=np.float32)) * idf.take(terms.slot)
    edges = _run_edges(terms.window)
    lengths = np.sqrt(np.add.reduceat(values * values, edges[:-1], dtype=float)).astype(np.float32)
    values /= np.repeat(np.maximum(lengths, 1e-6), np.diff(edges))
    return values


@dataclass(frozen=True, eq=False)
class PhrasingModel:
    lexicon: Lexicon
    idf: Floats
    """By slot, and zero for a pattern too rare to have been fitted."""
    weights: Floats
    bias: float
    known: dict[int, float] = field(default_factory=dict, init=False, repr=False)
    """The sums of the latest windows, by their hashes. An edit leaves most windows as they were."""

    def score(self, ids: Ids) -> float:
        windows = windows_of(ids)
        return float(self._sums(windows).sum() - self._overhang(windows[0])) / len(windows) + self.bias

    def _overhang(self, first: Window) -> float:
        """What the first patterns owe to tokens before the text. The scales were fitted without it."""
        terms = terms_of([first], classes := self.lexicon.classes)
        each = tf_idf(terms, self.idf) * self.weights[terms.slot] / terms.repeats
        slots = _slots_of(first[0][:LONGEST], classes, np.array([0]))
        lengths, tokens = np.indices(slots.shape)[0] // 2 + 1, np.arange(slots.shape[1]) + 1
        return float((each[terms.slot.searchsorted(slots)] * np.maximum(0, 1 - tokens / lengths)).sum())

    def scores_alone(self, texts: Sequence[Ids]) -> NDArray[np.float64]:
        """The score of each short text by itself, on the scale of a full window's."""
        scales: NDArray[np.float64] = np.sqrt(WINDOW / np.array(list(map(len, texts))))
        return self._sums([(ids, 0) for ids in texts]) * scales + self.bias

    def _sums(self, windows: Sequence[Window]) -> NDArray[np.float64]:
        keys = [hash((ids.tobytes(), lead)) for ids, lead in windows]
        sums = np.array([self.known.get(key, np.nan) for key in keys])
        new = np.flatnonzero(np.isnan(sums))
        for start in range(0, len(new), _AT_ONCE):
            batch = new[start : start + _AT_ONCE]
            terms = terms_of([windows[index] for index in batch], self.lexicon.classes)
            parts = tf_idf(terms, self.idf) * self.weights.take(terms.slot)
            sums[batch] = np.add.reduceat(parts, _run_edges(terms.window)[:-1], dtype=float)
        if len(self.known) > _REMEMBERED_WINDOWS:
            self.known.clear()
        self.known.update(zip(keys, sums.tolist(), strict=True))
        return sums


def load_model(folder: Path) -> PhrasingModel:
    path = folder / FILE
    with stored(path, "a phrasing model made by `tell fit`"):
        return _load(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _load(path: Path, _modified: int) -> PhrasingModel:
    data = read_arrays(path)
    require_format(int(data["format"]), FORMAT, path)
    used = np.flatnonzero(np.unpackbits(data["used"], count=1 << BITS).view(bool))
    idf, weights = np.zeros((2, 1 << BITS), np.float16)
    idf[used], weights[used] = data["idf"], data["weights"]
    return PhrasingModel(Lexicon(data["words"].tolist(), data["classes"]), idf, weights, float(data["bias"]))
