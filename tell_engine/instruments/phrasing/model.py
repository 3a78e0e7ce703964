"""The phrasing model: TF-IDF in windows of text, times weights. Its score is a sum over tokens.

A word that could give away the topic shows only its shape.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, count, pairwise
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
"""Tokens in the longest pattern."""
PATTERNS = 2 * LONGEST
"""How many end at each token: each length, of words and of word classes."""

Ids = NDArray[np.int32]
Floats = NDArray[np.floating]
Integers = NDArray[np.integer]

_REMEMBERED_TOKENS = 50_000
_TEXTS_AT_ONCE = 2000
"""More would not leave room for a term's window, slot and place in one 64-bit key."""
_MIX = np.uint32(0x9E3779B1)


@dataclass(frozen=True, eq=False)
class Lexicon:
    words: Sequence[str]
    """In lower case, with the shapes that stand for all other words."""
    classes: Ids
    """Each word's class: words of one class are used in the same places."""

    @cached_property
    def id_of(self) -> Callable[[str], int]:
        return _TokenIds(self.words).__getitem__

    def block_ids(self, tokens: Iterable[str]) -> Ids:
        return np.array(list(map(self.id_of, (BLOCK_START, *tokens))), np.int32)


class _TokenIds(dict[str, int]):
    """Remembers the id of each token that it has been asked for."""

    def __init__(self, words: Sequence[str]) -> None:
        self._of_word = dict(zip(words, count()))

    def __missing__(self, token: str) -> int:
        if len(self) >= _REMEMBERED_TOKENS:
            self.clear()
        found = self._of_word.get(token.lower())
        self[token] = found = self._of_word[shape(token)] if found is None else found
        return found


@per_block
def ids_of(prose: Prose, lexicon: Lexicon) -> Ids:
    return lexicon.block_ids(TOKEN.findall(prose.text))


class Terms(NamedTuple):
    """The distinct patterns of each window of a text."""

    window: NDArray[np.int64]
    slot: NDArray[np.int64]
    repeats: NDArray[np.int64]
    at: NDArray[np.int64]
    """Every occurrence, in the order of the terms, as `token * PATTERNS + pattern`."""


def slots_of(ids: Ids, classes: Ids, starts: Sequence[int] = ()) -> NDArray[np.uint32]:
    """The slot of each pattern that ends at each token. No pattern reaches back past one of the `starts`."""
    symbols = np.array((ids + 1, classes[ids] + (len(classes) + 1)), np.uint32)
    slots, hashed = np.empty((PATTERNS, len(ids)), np.uint32), symbols * _MIX
    slots[::LONGEST] = hashed
    for length in range(1, LONGEST):
        before = np.zeros_like(hashed)
        before[:, 1:] = hashed[:, :-1]
        if starts:
            before[:, starts] = 0
        slots[length::LONGEST] = hashed = (before ^ (before >> 15) ^ symbols) * _MIX
    slots >>= 32 - BITS
    return np.ascontiguousarray(slots.T)


def terms_of(ids: Ids, classes: Ids, lengths: Sequence[int] = ()) -> Terms:
    """With `lengths`, the ids are those of several texts. Each is one window, and no pattern spans two."""
    size, slots = len(ids), slots_of(ids, classes, list(accumulate(lengths))[:-1])
    even = np.arange(size) * max(1, round(size / WINDOW)) // size
    window = np.repeat(np.arange(len(lengths)), lengths) if lengths else even
    # The place rides in the low bits of the key, since a plain sort is far quicker than an argsort.
    place_bits = (size * PATTERNS).bit_length()
    keys = np.sort((window[:, None] << BITS | slots).ravel() << place_bits | np.arange(size * PATTERNS))
    term = keys >> place_bits
    edges = _run_edges(term)
    term, repeats = term[edges[:-1]], edges[1:] - edges[:-1]
    return Terms(term >> BITS, term & (1 << BITS) - 1, repeats, keys & (1 << place_bits) - 1)


def _run_edges(values: Integers, row: int = 0) -> NDArray[np.intp]:
    """Where each run of equal values starts, and then where the last one ends. No run spans two rows."""
    is_edge = np.ones(len(values) + 1, bool)
    is_edge[1:-1] = values[1:] != values[:-1]
    if row:
        is_edge[::row] = True
    return is_edge.nonzero()[0]


def tf_idf(terms: Terms, idf: Floats) -> Floats:
    return _tf_idf(terms.slot, terms.repeats, _run_edges(terms.window), idf)


def _tf_idf(slots: Integers, repeats: Integers, windows: Integers, idf: Floats) -> Floats:
    """Repeats count as their logarithm, and each window has length one. `windows` holds their edges."""
    values: Floats = (1 + np.log(repeats, dtype=np.float32)) * idf.take(slots)
    lengths = np.sqrt(np.add.reduceat(values * values, windows[:-1], dtype=float)).astype(np.float32)
    values /= np.repeat(np.maximum(lengths, 1e-6), windows[1:] - windows[:-1])
    return values


@dataclass(frozen=True, eq=False)
class PhrasingModel:
    lexicon: Lexicon
    idf: Floats
    """By slot, and zero for a pattern too rare to have been fitted."""
    weights: Floats
    bias: float

    def token_scores(self, ids: Ids) -> NDArray[np.float64]:
        """Each token's part. The mean over any stretch of tokens is that stretch's score."""
        terms = terms_of(ids, self.lexicon.classes)
        each = np.empty(len(terms.at))
        parts = tf_idf(terms, self.idf) * self.weights[terms.slot] / terms.repeats
        each[terms.at] = np.repeat(parts, terms.repeats)
        by_pattern = each.reshape(-1, PATTERNS)
        by_length = by_pattern[:, :LONGEST] + by_pattern[:, LONGEST:]
        # A pattern's worth is shared among the tokens that it spans.
        scores = np.zeros(len(ids))
        for back in range(min(LONGEST, len(ids))):
            scores[: len(ids) - back] += by_length[back:, back:] @ (1 / np.arange(back + 1, LONGEST + 1))
        return scores * float(len(ids) / (terms.window[-1] + 1)) + self.bias

    def scores_alone(self, texts: Sequence[Ids]) -> NDArray[np.float64]:
        """The score of each short text by itself, on the scale of a full window's."""
        scores = []
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            batch = texts[start : start + _TEXTS_AT_ONCE]
            lengths = [len(ids) for ids in batch]
            terms = terms_of(np.concatenate(batch), self.lexicon.classes, lengths)
            sums = np.bincount(terms.window, tf_idf(terms, self.idf) * self.weights[terms.slot])
            scores.append(sums * np.sqrt(WINDOW / np.array(lengths)) + self.bias)
        return np.concatenate(scores)


def save_model(model: PhrasingModel, folder: Path) -> None:
    used = model.idf > 0
    # Not compressed, which would save a third of the file and double the time to load it.
    np.savez(
        folder / FILE,
        format=FORMAT,
        words=np.array(model.lexicon.words),
        classes=model.lexicon.classes,
        used=np.packbits(used),
        idf=model.idf[used].astype(np.float16),
        weights=model.weights[used].astype(np.float16),
        bias=model.bias,
    )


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


# An edit leaves most windows as they were, so a whole text's score is put together from remembered ones.

_LEAD = LONGEST - 1
"""A window comes with the tokens before it that its first patterns reach back to."""
_AT_ONCE = 64
"""Windows. The arrays for more would not fit in the processor's cache."""
_REMEMBERED = 5000
"""Windows. This is about 800,000 words."""


def text_score(ids: Ids, model: PhrasingModel) -> float:
    """The mean of `PhrasingModel.token_scores`, without the work of sharing it among the tokens."""
    windows = max(1, round(len(ids) / WINDOW))
    ends = [math.ceil(number * len(ids) / windows) for number in range(1, windows + 1)]
    later = [ids[start - _LEAD : end] for start, end in pairwise(ends)]
    keys, known = [hash(window.tobytes()) for window in later], _known_scores(model)
    scores = {key: score for key in keys if (score := known.get(key)) is not None}
    new = {key: window for key, window in zip(keys, later, strict=True) if key not in scores}
    scores.update(_scored(new, model))
    if len(known) > _REMEMBERED:
        known.clear()
    known.update(scores)
    first = _first_score(ids[: ends[0]].tobytes(), model)
    return (first + sum(scores[key] for key in keys)) / windows + model.bias


@lru_cache(maxsize=16)
def _first_score(ids: bytes, model: PhrasingModel) -> float:
    """The first window is scored apart, since its patterns have nothing to reach back to."""
    return float(model.token_scores(np.frombuffer(ids, np.int32)).mean()) - model.bias


@lru_cache(maxsize=4)
def _known_scores(model: PhrasingModel) -> dict[int, float]:
    """By the hash of a window's tokens."""
    return {}


def _scored(windows: Mapping[int, Ids], model: PhrasingModel) -> Iterator[tuple[int, float]]:
    for length in set(map(len, windows.values())):
        keys = [key for key, window in windows.items() if len(window) == length]
        for start in range(0, len(keys), _AT_ONCE):
            batch = keys[start : start + _AT_ONCE]
            yield from zip(batch, _row_scores(np.array([windows[key] for key in batch]), model), strict=True)


def _row_scores(windows: Ids, model: PhrasingModel) -> list[float]:
    """With a window in each row, the terms are found twice as quickly as by `terms_of`."""
    rows = slots_of(windows.ravel(), model.lexicon.classes).reshape(len(windows), -1)[:, _LEAD * PATTERNS :]
    slots, width = np.sort(rows).ravel(), rows.shape[1]
    term_edges = _run_edges(slots, width)
    row_edges = np.searchsorted(term_edges, np.arange(0, len(slots) + 1, width))
    terms = slots.take(term_edges[:-1])
    parts = _tf_idf(terms, np.diff(term_edges), row_edges, model.idf) * model.weights.take(terms)
    scores: list[float] = np.add.reduceat(parts, row_edges[:-1], dtype=float).tolist()
    return scores
