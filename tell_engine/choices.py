"""Which tells a writer has switched on or off."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Term(NamedTuple):
    """An entry of the glossary."""

    term: str
    definition: str = ""
    replaces: tuple[str, ...] = ()
    """Wordings that should no longer be used. In "release [gate]", only the part in brackets is replaced."""

    @classmethod
    def of(cls, entry: str | Mapping[str, Any]) -> "Term":
        """From the settings, where an entry is a bare term or a table."""
        if isinstance(entry, str):
            return cls(entry)
        return cls(entry["term"], entry.get("definition", ""), tuple(entry.get("replaces", ())))


@dataclass(frozen=True)
class Choices:
    switches: Mapping[str, bool] = field(default_factory=dict)
    """By a tell's id, or by the part before its dot, which for a rule is its pack."""
    allowed: tuple[str, ...] = ()
    """The writer's own terms. No rule fires on one."""
    glossary: tuple[Term, ...] = ()
    """Terms that the writer's readers know, so a document need not explain them."""

    def asks_for(self, name: str) -> bool:
        """Whether the writer has switched this on by name, and so would want to hear why it did not run."""
        return self.switches.get(name, False)

    def insists_on(self, tell: str) -> bool:
        """Whether the writer has switched on this tell or its pack, and so expects every finding of it."""
        return self.asks_for(tell) or self.asks_for(tell.partition(".")[0])

    def wants(self, tell: str, by_default: bool = True) -> bool:
        """A tell's own switch wins. A pack that is on does not bring out its hidden rules."""
        return self.switches.get(tell, by_default and self.switches.get(tell.partition(".")[0], True))
