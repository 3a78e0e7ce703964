"""Ways for a document, or a part of one, to remember the work that was done on it."""

from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_alive: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()


def shared(make: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """Gives the same object for the same arguments, as long as any document holds it.

    So whoever keeps the last version of a document gets the next one's measurements
    for free, and nothing outlives the documents that use it.
    """

    @wraps(make)
    def same(*arguments: *Arguments) -> T:
        made: T | None = _alive.get(key := (make, arguments))
        if made is None:
            made = _alive[key] = make(*arguments)
        return made

    return same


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
