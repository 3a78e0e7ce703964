"""`tell explain`: one rule in full, a pack, or the policy by which evidence adds up."""

from collections.abc import Iterator
from datetime import date

import click

from tell_engine.error_rate import false_positive_rate
from tell_engine.errors import TellError, unknown
from tell_engine.fusion import POLICY, odds_in_words
from tell_engine.instruments.registry import instruments
from tell_engine.instruments.rules.packs import Pack, Rule
from tell_engine.text import parse
from tell_server.check.checker import Checker
from tell_server.check.rule_catalogue import Entry, catalogue, checker_here, rate
from tell_server.output.terminal import bold, counted, dim, echo, safe, warn, wrapped
from tell_server.output.view import SCALE

_LABEL = 13
_LIMITS = (
    "A low total does not prove that a person wrote a text, because any text can be rewritten until it "
    "scores low. A high total does not prove that a machine wrote it."
)
_WHEN_SHOWN = {
    "usually": "Unless its sentence has a more useful finding.",
    "with-evidence": "In a passage or a text above quiet, unless its sentence has a more useful finding.",
    "as-step": "As a next step for the whole document, if that is above quiet or has a passage.",
}
_STATES = {
    "on": "This rule is on.",
    "off": "This rule is off.",
    "hidden": "This rule is hidden, because people often do this too, or it has no single place to fix.",
}


@click.command()
@click.argument("name", metavar="RULE")
def explain(name: str) -> None:
    """Explain a rule: what it finds, why that matters, and what to change.

    RULE is a rule's id, such as gpt.delve, or the name of a pack of rules. `tell explain policy` shows how
    the evidence is added up.
    """
    checker = checker_here()
    entries = catalogue(checker)
    for problem in checker.problems:
        warn(problem)
    if name == "policy":
        echo(_policy(checker))
    elif name in entries:
        echo(_entry(entries[name], checker.context.today))
    elif members := _members(name, entries):
        echo(_family(members, checker.context.today))
    else:
        raise TellError(unknown("rule", name, {"policy", *entries, *(e.family for e in entries.values())}))


def _members(name: str, entries: dict[str, Entry]) -> list[Entry]:
    """The entries of a pack or an instrument. `name` may also be a row's name in the table of evidence."""
    measured = [entries[tell.id] for i in instruments() if name in (i.name, *i.rows) for tell in i.tells]
    return measured or [entry for entry in entries.values() if entry.family == name.removeprefix("pack.")]


def _policy(checker: Checker) -> Iterator[str]:
    yield from (bold("How evidence adds up"), "", *wrapped(SCALE), "")
    for number, point in enumerate(POLICY, 1):
        yield from wrapped(point, 5, f"  {number}. ")
    yield ""
    yield from wrapped(false_positive_rate(checker.check(parse("")))[1])
    yield from wrapped(_LIMITS)


def _entry(entry: Entry, today: date) -> Iterator[str]:
    tell = entry.tell
    yield from (bold(safe(tell.id)), *wrapped(tell.message), "")
    yield from _field("Why", tell.rationale)
    yield from _field("Advice", tell.advice)
    yield from _field("Weight", _weight(entry))
    yield from _field("Measured", _rates(entry))
    if entry.pack and entry.rule:
        yield from _field("Pack", _age(entry.pack, today))
        yield from _examples(entry.rule)
    if when := _WHEN_SHOWN.get(tell.shown):
        yield from _field("Shown", f"{when} Switch it on by name to have it always marked.")
    other = "off" if entry.state == "on" else "on"
    setting = f'To turn it {other}, put "{tell.id}" = "{other}" under [rules] in tell.toml.'
    yield from _field("Status", f"{_STATES[entry.state]} {setting}")
    if entry.state == "on":
        comment = f"<!-- tell-ignore-next-line {tell.id} -->"
        yield from _field("Skip once", "Put this comment on the line before:", comment)


def _rates(entry: Entry) -> str:
    if fit := entry.fit:
        people, models = rate(fit.human), rate(fit.machine)
        return f"In 1,000 words, it occurs {people} times in people's text and {models} times in models'."
    return "Not measured yet, so the weight is the one that the pack's author gave it." if entry.rule else ""


def _weight(entry: Entry) -> str:
    if entry.rule is None or entry.weight is None:
        return "There is no fixed weight. Each finding is scored by what was measured in the text."
    if entry.rule.needs_context:
        return "Not scored unless a small language model finds that the word is used as a metaphor."
    if not entry.weight:
        return "Not scored, because it does not tell people from models." if entry.fit else "Not scored."
    weight = f"LLR {entry.weight:+.2f}, which {odds_in_words(entry.weight)}."
    if entry.rule.habit:
        return f"{weight} It counts once, and only if the text does this more often than people do."
    return f"{weight} Repeats count for less."


def _age(pack: Pack, today: date) -> str:
    return (
        f"{pack.name}, version {pack.version}, measured on {pack.measured}. "
        "Models change, so its weight halves every "
        f"{counted(pack.half_life, 'month')}, and is now {pack.freshness(today):.0%} of what it was."
    )


def _examples(rule: Rule) -> Iterator[str]:
    for label, examples in (("Marks", rule.fires), ("Ignores", rule.silent)):
        yield from _field(label, *(line for example in examples for line in example.strip().splitlines()))
    yield from _field("Replaces", *(f"{old} → {new}" for old, new in rule.replacements.items()))
    yield from _field("Suggests", *(f"{old} → {new}" for old, new in rule.suggestions.items()))
    yield from _field("Safe in", *(phrase.source for phrase in rule.safe_in))


def _family(members: list[Entry], today: date) -> Iterator[str]:
    pack = members[0].pack
    yield from (bold(safe(members[0].family)), *wrapped(pack.description if pack else ""), "")
    if pack:
        yield from _field("Pack", _age(pack, today))
        yield from _field("Group", pack.group)
    yield from _field("Rules", ", ".join(entry.tell.id for entry in members))


def _field(label: str, *texts: str) -> Iterator[str]:
    for index, line in enumerate(line for text in texts for line in wrapped(text, _LABEL)):
        yield line if index else dim(f"  {label}".ljust(_LABEL)) + line[_LABEL:]
