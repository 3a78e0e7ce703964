"""Readings that are slow or need a file. They are made outside the engine, and handed in.

An instrument names its subjects, such as a paragraph's text. A reader in `tell_models` makes one reading of
each. A reading depends on its subject alone, so an editor keeps those that an edit did not touch.
"""

from collections.abc import Mapping
from typing import Any, Protocol, TypeVar

Subject = TypeVar("Subject", contravariant=True)
Reading = TypeVar("Reading", covariant=True)


class Reader(Protocol[Subject, Reading]):
    def __call__(self, subject: Subject, /) -> Reading: ...


Readings = Mapping[str, Mapping[Any, Any] | str]
"""By an instrument's name: its readings by subject, or why it has none. One not named here is not run."""
