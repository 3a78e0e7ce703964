"""The slow sources of evidence: the pair of models, and readers such as the judge.

Each is asked about subjects, such as a paragraph's text, and an answer depends on its subject alone.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tell_server import readers


@dataclass(frozen=True)
class PairSource:
    name: str
    download: bool


Source = PairSource | readers.Setup


@dataclass(frozen=True)
class Answers:
    """What one source has said of a draft so far."""

    by_subject: Mapping[Any, Any] = field(default_factory=dict)
    signature: str = ""
    """For a pair, its name and precision, which a calibration belongs to."""
    failure: str | None = None
    """Why no more will come for now."""
    notices: frozenset[str] = frozenset()

    def about(self, subjects: Iterable[Hashable]) -> dict[Any, Any]:
        return {subject: self.by_subject[subject] for subject in subjects if subject in self.by_subject}


Heard = Mapping[Source, Answers]

NOTHING = Answers()


def name_of(source: Source) -> str:
    return "models" if isinstance(source, PairSource) else source.instrument
