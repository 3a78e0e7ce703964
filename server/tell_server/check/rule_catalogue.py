"""Every kind of finding, with what is known of it under one set of settings."""

from pathlib import Path

from tell_engine.evidence import Tell
from tell_engine.instruments.contract import Context
from tell_engine.instruments.packs import shown_by_default, weight
from tell_engine.instruments.rules.packs import Pack, Rule
from tell_server.check.checker import Checker
from tell_server.config.settings import settings_for


class Entry:
    def __init__(self, tell: Tell, context: Context, pack: Pack | None, rule: Rule | None) -> None:
        """`pack` and `rule` are None for a tell that does not come from a pack."""
        self.tell, self.pack, self.rule = tell, pack, rule
        self.family = tell.id.partition(".")[0]
        profile, wants = context.profile, context.choices.wants
        is_on = wants(tell.id, shown_by_default(rule, profile)) if rule else wants(tell.id)
        self.state = "on" if is_on else "hidden" if wants(tell.id) else "off"
        self.weight = weight(rule, profile) * pack.freshness(context.today) if pack and rule else None
        """The LLR of one finding, reduced for the pack's age."""
        self.fit = profile.rules.get(rule.id) if rule else None


def rate(per_1k: float) -> str:
    return "<0.001" if 0 < per_1k < 0.001 else f"{per_1k:.3f}"


def checker_here() -> Checker:
    return Checker(settings_for(Path.cwd()))


def catalogue(checker: Checker) -> dict[str, Entry]:
    entries = {name: Entry(tell, checker.context, None, None) for name, tell in checker.tells.items()}
    for pack in checker.context.rulebook.packs:
        entries |= {rule.id: Entry(rule.tell, checker.context, pack, rule) for rule in pack.rules}
    return entries
