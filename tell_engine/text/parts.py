"""Measurements of a whole text that cost only what an edit changed.

A text is cut into parts of some dozens of blocks, and each part remembers what was measured on it. After an
edit, nearly all parts are the same objects as before. No result may depend on where the cuts fall.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import TYPE_CHECKING, TypeVar, cast

from tell_engine.remembered import Measurable, shared
from tell_engine.text.prose import Prose

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")

FEWEST_BLOCKS = 40
"""In any part but the last."""
_ONE_IN = 13
"""One block in so many may start a part."""


class Part(list[Prose], Measurable):
    """Neighbouring blocks. It is never changed, and is a list only because a tuple cannot be held weakly."""

    def kept(self, name: Hashable, state: object, work: Callable[[], T]) -> T:
        """`work()`, remembered under the name until the state changes."""
        was, result = self._measured.get(name, (None, None))
        if was != state:
            self._measured[name] = state, (result := work())
        return cast(T, result)


@shared
def part_of(blocks: tuple[Prose, ...]) -> Part:
    return Part(blocks)


class Parts:
    """The prose of all the blocks of a text. Each `measure` is called as `measure(prose, *args)`."""

    def __init__(self, blocks: Iterable[Prose]) -> None:
        self.blocks = tuple(blocks)
        self.firsts = [0]
        """The index of each part's first block."""
        # A block's own text decides whether it may start a part, so the cuts after an edit fall as before.
        for index, prose in enumerate(self.blocks):
            if not prose.checksum % _ONE_IN and index >= self.firsts[-1] + FEWEST_BLOCKS:
                self.firsts.append(index)
        self._parts = [part_of(self.blocks[a:b]) for a, b in pairwise([*self.firsts, len(self.blocks)])]

    def by_part(self, measure: Callable[..., T], *args: Hashable) -> list[T]:
        """Here `measure` takes all the blocks of a part. A text without blocks has one empty part."""
        return [part.measure(measure, *args) for part in self._parts]

    def located(self, find: Callable[..., list[T]], *args: Hashable) -> list[T]:
        """All that `find(blocks, first, *args)` gives. `first` is the index of the part's first block."""
        parts = zip(self._parts, self.firsts, strict=True)
        found = [part.kept((find, args), first, partial(find, part, first, *args)) for part, first in parts]
        return list(chain.from_iterable(found))

    def with_earlier(self, measure: Callable[..., T], count: int, *args: Hashable) -> Iterator[T]:
        """`measure(blocks, earlier, *args)` for each part, where `earlier` is so many blocks before it."""
        for part, first in zip(self._parts, self.firsts, strict=True):
            earlier = self.blocks[max(0, first - count) : first]
            # Holding the blocks themselves would keep every earlier version of the text alive.
            texts = [each.text for each in earlier]
            yield part.kept((measure, args), texts, partial(measure, part, earlier, *args))

    def numbers(self, measure: Callable[..., object], *args: Hashable) -> "NDArray[np.int64]":
        """The number for each block, or its row of numbers."""
        import numpy as np

        return np.concatenate(self.by_part(_numbers, measure, *args))

    def found(self, measure: Callable[..., T | None], *args: Hashable) -> list[tuple[int, T]]:
        """The index and the result of each block whose result is not empty."""
        return self.located(_found, measure, *args)

    def sums(self, measure: Callable[[Prose], Sequence[int]]) -> list[int]:
        """Each of the counts that `measure` gives, summed over the blocks. It is empty if there are none."""
        return self.numbers(measure).sum(axis=0).tolist() if self.blocks else []


def _numbers(blocks: Sequence[Prose], measure: Callable[..., T], *args: Hashable) -> "NDArray[np.int64]":
    import numpy as np

    return np.array([measure(prose, *args) for prose in blocks], np.int64)


def _found(
    blocks: Sequence[Prose], first: int, measure: Callable[..., T], *args: Hashable
) -> list[tuple[int, T]]:
    return [(index, result) for index, prose in enumerate(blocks, first) if (result := measure(prose, *args))]
