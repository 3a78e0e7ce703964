"""Lists that are more regular than people make them. Each is marked once, in its first item."""

from collections.abc import Iterator, Sequence

from tell_engine.instruments.rules.sentence_shapes import bold_opening, first_words
from tell_engine.text import Prose, Span

_MARKED_WORDS = 4
_EVEN_ITEMS = 4
_EVEN_WORDS = 6
"""Shorter items are names or labels, which come out even by themselves."""
_EVEN_SPREAD = 1.2


def bold_lead_ins(items: Sequence[Prose]) -> Iterator[tuple[int, Span]]:
    """Three items or more, each of which opens in bold and goes on in plain type."""
    if len(items) >= 3 and all(0 < bold_opening(item) < len(item.text) for item in items):
        yield 0, (0, bold_opening(items[0]))


def even_bullets(items: Sequence[Prose]) -> Iterator[tuple[int, Span]]:
    """The longest item is hardly longer than the shortest."""
    if len(items) >= _EVEN_ITEMS and all(len(item.words) >= _EVEN_WORDS for item in items):
        lengths = [len(item.text) for item in items]
        if max(lengths) <= _EVEN_SPREAD * min(lengths):
            yield 0, first_words(items[0], 0, _MARKED_WORDS)


def list_of_three(items: Sequence[Prose]) -> Iterator[tuple[int, Span]]:
    if len(items) == 3:
        yield 0, first_words(items[0], 0, _MARKED_WORDS)
