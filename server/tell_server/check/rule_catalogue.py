"""Every kind of finding, with what is known of it under one set of settings."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from tell_engine.evidence import Tell
from tell_engine.instruments.packs import shown_by_default, weight
from tell_engine.instruments.rules.packs import Pack, Rule
from tell_engine.profile import RuleFit
from tell_server.check.checker import Checker
from tell_server.config.settings import settings_for


@dataclass(frozen=True)
class Entry:
    tell: Tell
    state: Literal["on", "hidden", "off"]
    pack: Pack | None = None
    """This and the fields below are None for a tell that does not come from a pack."""
    rule: Rule | None = None
    weight: float | None = None
    """The LLR of one finding, reduced for the pack's age."""
    fit: RuleFit | None = None

    @property
    def family(self) -> str:
        return self.tell.id.partition(".")[0]


def rate(per_1k: float) -> str:
    return "<0.001" if 0 < per_1k < 0.001 else f"{per_1k:.3f}"


def checker_here() -> Checker:
    return Checker(settings_for(Path.cwd()))


def catalogue(checker: Checker) -> dict[str, Entry]:
    profile, wants = checker.context.profile, checker.context.choices.wants
    entries = {name: Entry(tell, "on" if wants(name) else "off") for name, tell in checker.tells.items()}
    for pack in checker.context.rulebook.packs:
        for rule in pack.rules:
            on = wants(rule.id, shown_by_default(rule, profile))
            entries[rule.id] = Entry(
                rule.tell,
                "on" if on else "hidden" if wants(rule.id) else "off",
                pack,
                rule,
                weight(rule, profile) * pack.freshness(checker.context.today),
                profile.rules.get(rule.id),
            )
    return entries
