"""The contract that every instrument keeps."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any

from tell_engine.choices import Choices
from tell_engine.evidence import Abstention, Evidence, Tell
from tell_engine.instruments.rules.rulebook import Rulebook
from tell_engine.profile import Profile
from tell_engine.readings import Readings
from tell_engine.reference import TokenScores
from tell_engine.text import Document

if TYPE_CHECKING:
    from tell_engine.voice.file import Voice


@dataclass(frozen=True)
class ModelScores:
    """What a pair of reference models made of a document's paragraphs."""

    pair: str
    """The pair and its precision, which a calibration belongs to."""
    by_text: Mapping[str, TokenScores]
    """By the texts that `predictability.sample` gave."""
    budget: int | None


@dataclass(frozen=True)
class Context:
    """All that an instrument may know besides the document."""

    profile: Profile
    rulebook: Rulebook
    choices: Choices
    today: date
    models: ModelScores | str = "models are off"
    """The scores, or why there are none."""
    readings: Readings = field(default_factory=dict)
    voice: "Voice | None" = None

    def read(self, instrument: str) -> Mapping[Any, Any]:
        """An instrument's readings, by subject."""
        found = self.readings.get(instrument, {})
        return {} if isinstance(found, str) else found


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
    """It runs only on what was read for it outside the engine."""
    rows: Sequence[str] = ()
    """The names of its results, where it gives several. Each can be switched off alone."""
