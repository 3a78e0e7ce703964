"""What an instrument is given, and what it must provide."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Protocol

from tell_engine.choices import Choices
from tell_engine.evidence import Abstention, Evidence, Figure, Tell
from tell_engine.instruments.rules.rulebook import Hit, Rulebook
from tell_engine.profile import Profile
from tell_engine.providers import Providers, Readings, Request
from tell_engine.text import Document, Prose

MODELS = "models"
"""The name of the instrument that has the reference models read the paragraphs."""
PROBE = "probe"


class OwnVoice(Protocol):
    """What the instruments need to know about the writer's own way of writing."""

    def excuses_rule(self, rule: str, count: int, words: int) -> bool:
        """Whether the writer would use a rule's wording this often anyway."""

    def excuses_feature(self, feature: str, value: float) -> bool:
        """Whether this value of a stylometric feature is usual for the writer."""

    def measure(self, document: Document) -> Evidence | Abstention:
        """How far the document is from the writer's voice."""


@dataclass(frozen=True)
class Context:
    """All that an instrument may know besides the document."""

    profile: Profile
    rulebook: Rulebook
    choices: Choices
    today: date
    readings: Readings = field(default_factory=dict)
    voice: OwnVoice | None = None
    token_budget: int | None = None
    is_defined: Callable[[Hit, Document], bool] | None = None
    """Whether a possible metaphor is a term of the writer's glossary."""

    def read(self, instrument: str) -> Mapping[Any, Any]:
        """An instrument's readings, by subject. In an editor, some may not have arrived yet."""
        found = self.readings.get(instrument, {})
        return {} if isinstance(found, str) else found

    @property
    def pair(self) -> str | None:
        """The pair and precision that the readings came from, if any have."""
        readings = (reading for name in (PROBE, MODELS) for reading in self.read(name).values())
        return next((reading.pair for reading in readings if reading), None)


@dataclass(frozen=True)
class Instrument:
    """`measure` gives one result, or several where one pass serves them all."""

    name: str
    measure: Callable[[Document, Context], Iterable[Evidence | Abstention]]
    tells: Sequence[Tell] = ()
    """The kinds of finding that it makes, for `tell explain` and the settings."""
    reads_style: bool = True
    """Style can be weighed only in English text of some length."""
    needs_readings: bool = False
    """Whether `measure` waits for readings, and is not called without any."""
    rows: Sequence[str] = ()
    """The names of its results, where it gives several. Each can be switched off alone."""
    request: Callable[[Document, Context, Providers], Request | str | None] | None = None
    """Says what a provider must read for a document, or why nothing can be. None means: do not mention it."""
    figures: Callable[[Prose, Context], Mapping[str, Figure]] | None = None
    """What it has measured on one paragraph, by name, for a hover."""
