"""Slow work that an instrument needs, such as running a model. It is done outside the engine.

An instrument makes a `Request`: a provider, and the subjects that it should read, such as the texts of some
paragraphs. The provider gives one reading for each subject. A reading depends on its subject alone, so an
editor keeps the readings that an edit did not touch.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from tell_engine.text import Block

Subject = TypeVar("Subject", bound=Hashable)
Reading = TypeVar("Reading")

Readings = Mapping[str, Mapping[Any, Any] | str]
"""For each instrument's name: its readings by subject, or the reason why it has none."""

MODELS_OFF = "models are off"
PAUSE = 0.5
"""Seconds without an edit before an editor has anything read but the paragraph that is being typed."""


@dataclass(frozen=True)
class Reader(Generic[Subject, Reading]):
    """A provider that has been opened."""

    read: Callable[[Sequence[Subject]], Iterable[Reading]]
    """Gives one reading for each subject, in the same order."""
    cached: Callable[[Sequence[Subject]], Mapping[Subject, Reading]] = lambda _: {}
    """Gives the readings that are already stored, without doing any slow work."""
    notices: Callable[[], Iterable[str]] = tuple
    """Gives anything that the user should be told once."""

    @staticmethod
    def of(read_one: Callable[[Subject], Reading]) -> "Reader[Subject, Reading]":
        """A reader that takes one subject at a time."""
        return Reader(lambda subjects: map(read_one, subjects))

    def __call__(self, subject: Subject) -> Reading:
        [reading] = self.read([subject])
        return reading


@dataclass(frozen=True)
class Provider:
    """How to open a reader. It is sent to another process, so it must pickle."""

    name: str
    """What messages call it, as in "checking without the models"."""
    open: Callable[..., Reader[Any, Any]]
    """Called once, with a function that reports progress and then the `arguments`."""
    arguments: tuple[Hashable, ...] = field(default=(), repr=False)
    """Everything that the readings depend on besides their subjects. They may be secret."""
    stage: str = "reading"
    """What a progress bar says while it works."""
    step: int = 16
    """How many subjects an editor hands over before it looks for newer edits."""
    required: bool = False
    """Whether it is an error, and not just a warning, when it cannot be opened."""


@dataclass(frozen=True)
class Request:
    provider: Provider
    subjects: Sequence[Hashable]
    """What the document's total depends on."""
    places: Mapping[Any, Block] = field(default_factory=dict)
    """Where subjects are in the document. An editor reads the nearest to the cursor first.

    It may list more than `subjects`. An editor reads the others only when the writer looks at them.
    """
    carry_over: Callable[[Any, Any, Any], Any] | None = None
    """Given an old subject, its reading and a new subject: a reading to use until the new one is read.

    It gives None if the two are unrelated. This keeps underlines steady while a sentence is being edited.
    """
    pause: float = PAUSE
    """Seconds that it waits after an edit. With 0, the paragraph that is being typed is read at once."""


class Providers(Protocol):
    """TELL's own providers, set up for one document as the user's settings say.

    Each method gives the reason instead when the settings rule its provider out, and raises TellError when
    a setting is wrong.
    """

    def pair(self) -> Provider | str:
        """Reads a paragraph's text, and gives its `TokenScores`."""

    def encoder(self) -> Provider | str:
        """Reads a word in its context, and gives its embedding."""

    def detectgpt(self) -> Provider | str | None:
        """None unless the user has asked for it."""

    def watermarks(self) -> Provider | None:
        """None unless the user has given keys."""

    def credentials(self) -> Request | str | None:
        """A request to verify the manifest beside the file, if there is one."""
