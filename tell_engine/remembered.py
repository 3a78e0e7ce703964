"""Two ways for a document, or a part of one, to remember the work that was done on it."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

T = TypeVar("T")


class remembered(cached_property[T]):
    """On Python 3.11 the standard one locks all instances, so a slow document would hold up the others."""

    if not TYPE_CHECKING:  # The standard one's types are right as they are.

        def __get__(self, instance: Any, owner: Any = None) -> Any:
            return self if instance is None else vars(instance).setdefault(self.attrname, self.func(instance))


class Measurable:
    @remembered
    def _measured(self) -> dict[Hashable, Any]:
        return {}

    def measure(self, measure: Callable[..., T], *args: Hashable) -> T:
        """`measure(self, *args)`, remembered. A function that is made anew for each call would pile up."""
        try:
            result: T = self._measured[measure, args]
        except KeyError:
            result = self._measured[measure, args] = measure(self, *args)
        return result
