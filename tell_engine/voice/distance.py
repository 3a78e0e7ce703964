"""How far a stretch of prose lies from a writer, and how far the writer's own stretches do.

Prose is cut into stretches of similar length, because distances depend on length. A `Space` turns a stretch
into a vector, and a `Gauge` holds the writer's place and range in that space.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from tell_engine.errors import TellError
from tell_engine.profile import Curve
from tell_engine.text import Block, Document, Prose, Span
from tell_engine.text.ignores import Ignores
from tell_engine.text.offsets import OffsetMap
from tell_engine.text.prose import prose_of

Stretch = Sequence[Prose]
Vector = NDArray[np.float32]
T = TypeVar("T")

LENGTHS = (40, 80, 160, 320, 640, 1000)
"""In words. A short stretch lies further from everything, so each length has its own range."""

_LIMIT = 2.0
"""In standard deviations. `_range` widens it when there are few samples."""
_FEWEST, _MOST = 4, 48
"""The fewest and the most passages that are measured at each length."""
_MOST_PIECES = 400
_SHORTEST = 0.75
"""A stretch may be this fraction of the wanted length, and still be used."""


def stretch_of(document: Document) -> Stretch:
    return [block.prose for block in document.blocks if block.prose.words]


def as_document(stretch: Stretch) -> Document:
    """Wraps a stretch for functions that take a document. Its source is empty."""
    return Document("", [Block(prose, OffsetMap(), None) for prose in stretch], Ignores({}))


def words_in(stretch: Stretch) -> int:
    return sum(len(prose.words) for prose in stretch)


def cut(stretch: Stretch, words: float) -> list[Stretch]:
    """Pieces of about `words` words, cut between sentences. Empty if the stretch is much shorter."""
    share = words_in(stretch) / words
    if share < _SHORTEST:
        return []
    sentences = [(index, span) for index, prose in enumerate(stretch) for span in prose.sentences]
    lengths = np.array([length for prose in stretch for length in prose.sentence_lengths])
    piece_of = (np.cumsum(lengths) - lengths / 2) * round(share) // lengths.sum()
    bounds = [0, *(np.flatnonzero(np.diff(piece_of)) + 1).tolist(), len(sentences)]
    pieces = (_joined(stretch, sentences[start:end]) for start, end in pairwise(bounds))
    return [piece for piece in pieces if words_in(piece)]


def cut_all(stretches: Iterable[Stretch], words: float) -> list[Stretch]:
    return [piece for stretch in stretches for piece in cut(stretch, words)]


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """At most `most` of the items, evenly spaced."""
    return items if len(items) <= most else [items[step * len(items) // most] for step in range(most)]


def _joined(stretch: Stretch, sentences: Sequence[tuple[int, Span]]) -> Stretch:
    blocks = []
    for index, group in groupby(sentences, key=lambda sentence: sentence[0]):
        prose, spans = stretch[index], [span for _, span in group]
        whole = len(spans) == len(prose.sentences)
        blocks.append(prose if whole else prose_of(prose.kind, prose.text[spans[0][0] : spans[-1][1]], ()))
    return blocks


class Space(Protocol):
    @property
    def name(self) -> str:
        """Changes whenever the vectors would, since a voice is of no use in another space."""

    @property
    def size(self) -> int:
        """How many numbers a vector has."""

    def vector(self, stretch: Stretch, /) -> Vector:
        """A unit vector. Stretches in the same style have vectors that are close together."""


def unit(vector: NDArray[Any]) -> Vector:
    return np.asarray(vector / max(float(np.linalg.norm(vector)), 1e-12), np.float32)


@dataclass(frozen=True, eq=False)
class Gauge:
    centre: Vector
    usual: Curve
    """The mean distance of the writer's held-out stretches, by their length."""
    limit: Curve
    """The distance that they seldom pass."""


class Distance:
    """A stretch longer than any that was held out is measured in pieces of a length that was."""

    def __init__(self, stretch: Stretch, gauge: Gauge, space: Space) -> None:
        longest = gauge.usual.x[-1]
        pieces = spread(cut(stretch, longest), _MOST) if words_in(stretch) > longest else [stretch]
        words = sum(map(words_in, pieces)) / len(pieces)
        self.value = sum(1 - float(space.vector(piece) @ gauge.centre) for piece in pieces) / len(pieces)
        self.usual, self.limit = gauge.usual(words), gauge.limit(words)


def learn_gauge(samples: Sequence[Stretch], space: Space) -> Gauge:
    """Each sample is measured against a centre made of the others alone."""
    parts = [_weighed(sample, max(1, _MOST_PIECES // len(samples)), space) for sample in samples]
    whole = np.sum(parts, axis=0)
    points: dict[int, tuple[float, float]] = {}
    for length in LENGTHS:
        pieces = [(part, piece) for part, s in zip(parts, samples, strict=True) for piece in cut(s, length)]
        if len(pieces := list(spread(pieces, _MOST))) >= _FEWEST:
            distances = [1 - float(space.vector(piece) @ unit(whole - part)) for part, piece in pieces]
            points[round(sum(words_in(piece) for _, piece in pieces) / len(pieces))] = _range(distances)
    if not points:
        raise TellError("the texts have too few sentences to learn a voice from")
    lengths = sorted(points)
    usual, limit = (Curve([*lengths], [round(points[n][side], 4) for n in lengths]) for side in (0, 1))
    return Gauge(unit(whole), usual, limit)


def _weighed(sample: Stretch, most: int, space: Space) -> Vector:
    """Weights each piece by the square root of its length, because longer pieces have less noise."""
    pieces = spread(cut(sample, LENGTHS[-1]) or [sample], most)
    return np.asarray(sum(math.sqrt(words_in(piece)) * space.vector(piece) for piece in pieces))


def _range(distances: Sequence[float]) -> tuple[float, float]:
    # Close to Student's t for one more draw, without needing scipy to check a text.
    reach = _LIMIT * (1 + 2 / (len(distances) - 1))
    mean = float(np.mean(distances))
    return mean, mean + reach * float(np.std(distances, ddof=1))
