"""The text that was taken out of a file which is not a text file, such as a Word file or a PDF."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tell_engine.errors import TellError
from tell_engine.text.blocks import Content

MAX_FILE_BYTES = 100_000_000
"""Such a file is mostly pictures, so it may be larger than a text file."""
MAX_CHARACTERS = 10_000_000

ENCRYPTED = "it is encrypted; save a copy without the password, and check that"
OLD_WORD = "it is in Word's old .doc format; save it as .docx, and check that"

COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
"""How both a .doc and an encrypted .docx start."""

Unit = Literal["paragraph", "footnote", "endnote", "cell", "page"]


class Place(NamedTuple):
    """A part of the file that its reader can find, such as page 3. It lasts until the next place starts."""

    unit: Unit
    number: int
    start: int

    def __str__(self) -> str:
        return f"{self.unit} {self.number}"


@dataclass(frozen=True)
class Extracted:
    source: str
    """The text that all offsets count into."""
    content: Content
    places: Sequence[Place]
    left_out: Sequence[str] = ()
    """A sentence for the reader about each part of the file that could not be read."""

    def place_at(self, offset: int) -> Place:
        return self.places[max(0, bisect_right(self.places, offset, key=lambda place: place.start) - 1)]


Source = str | Extracted
"""What a file holds, ready to be parsed."""


def text_of(source: Source) -> str:
    return source if isinstance(source, str) else source.source


def too_many(things: str, limit: int) -> TellError:
    return TellError(f"it has more {things} than the limit of {limit:,}")


def require_at_most(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise too_many(things, limit)


def damaged(kind: str, data: bytes) -> TellError:
    """The error for a file that cannot be opened as the `kind` of document that its name promises."""
    if not data:
        return TellError("the file is empty")
    if data.startswith(b"version https://git-lfs"):
        return TellError("it is only a Git LFS pointer; `git lfs pull` fetches the document")
    return TellError(f"it is damaged, or is not {kind}")
