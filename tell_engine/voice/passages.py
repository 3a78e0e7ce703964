"""Stretches of prose, cut to a length so that like is compared with like."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import TypeVar

import numpy as np

from tell_engine.text import Block, Document, Prose, Span
from tell_engine.text.ignores import Ignores
from tell_engine.text.offsets import OffsetMap
from tell_engine.text.prose import prose_of

Passage = Sequence[Prose]
T = TypeVar("T")

_SHORTEST = 0.75
"""The share of a length that still passes for it."""


def passage_of(document: Document) -> Passage:
    return [block.prose for block in document.blocks if block.prose.words]


def as_document(passage: Passage) -> Document:
    """For what measures documents. It has no source to point into."""
    return Document("", [Block(prose, OffsetMap(), None) for prose in passage], Ignores({}))


def words_in(passage: Passage) -> int:
    return sum(len(prose.words) for prose in passage)


def cut(passage: Passage, words: float) -> list[Passage]:
    """Even pieces of about so many words, at the ends of sentences. None, if the passage is far shorter."""
    share = words_in(passage) / words
    if share < _SHORTEST:
        return []
    sentences = [(index, span) for index, prose in enumerate(passage) for span in prose.sentences]
    lengths = np.array([length for prose in passage for length in prose.sentence_lengths])
    piece_of = (np.cumsum(lengths) - lengths / 2) * round(share) // lengths.sum()
    bounds = [0, *(np.flatnonzero(np.diff(piece_of)) + 1).tolist(), len(sentences)]
    pieces = (_joined(passage, sentences[start:end]) for start, end in pairwise(bounds))
    return [piece for piece in pieces if words_in(piece)]


def cut_all(passages: Iterable[Passage], words: float) -> list[Passage]:
    return [piece for passage in passages for piece in cut(passage, words)]


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """At most so many, from the start to the end."""
    return items if len(items) <= most else [items[step * len(items) // most] for step in range(most)]


def _joined(passage: Passage, sentences: Sequence[tuple[int, Span]]) -> Passage:
    blocks = []
    for index, group in groupby(sentences, key=lambda sentence: sentence[0]):
        prose, spans = passage[index], [span for _, span in group]
        whole = len(spans) == len(prose.sentences)
        blocks.append(prose if whole else prose_of(prose.kind, prose.text[spans[0][0] : spans[-1][1]], ()))
    return blocks
