"""Runs the examples that every rule carries."""

from collections.abc import Iterator

from tell_engine.instruments.rules.packs import Pack, Rule
from tell_engine.instruments.rules.rulebook import Rulebook
from tell_engine.text import parse


def failed_examples(pack: Pack, rule: Rule) -> Iterator[str]:
    """One line for each example that does not do what the rule says of it."""
    alone = Rulebook([pack], lambda other: other is rule)
    for example in rule.fires:
        if not any(alone.hits(parse(example))):
            yield f"{rule.id} should fire on {example!r}"
    for example in rule.silent:
        if any(alone.hits(parse(example))):
            yield f"{rule.id} should be silent on {example!r}"
