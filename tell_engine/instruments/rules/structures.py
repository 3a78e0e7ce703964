"""Tells of structure, which no pattern can express. A rule names one with `structure:`."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from tell_engine.text import Prose, Span


def list_of_three(items: Sequence[Prose]) -> Iterator[tuple[int, Span]]:
    if len(items) == 3:
        yield 0, items[0].sentences[0]


IN_BLOCKS: dict[str, Callable[[Prose], Iterable[Span]]] = {}
"""Each gives spans of one block."""

IN_LISTS: dict[str, Callable[[Sequence[Prose]], Iterable[tuple[int, Span]]]] = {
    "list-of-three": list_of_three,
}
"""Each takes a list's items, and gives spans with the number of the item that they are in."""
