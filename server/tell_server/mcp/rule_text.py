"""A rule as an agent needs it explained. Unlike `tell explain`, this does not say how to silence it."""

from collections.abc import Iterator, Mapping

from tell_engine.errors import TellError
from tell_server.check.rule_catalogue import Entry, rate
from tell_server.config.nearest_name import unknown
from tell_server.output.escaping import one_line, quoted

_MOST_EXAMPLES = 4


def explanation(name: str, entries: Mapping[str, Entry]) -> Iterator[str]:
    """`name` is a rule's id, or the part of one before its dot."""
    if name in entries:
        yield from _rule(entries[name])
    elif members := [entry.tell.id for entry in entries.values() if entry.family == name]:
        yield f"These rules can each be explained: {one_line(', '.join(members), 4000)}"
    else:
        raise TellError(unknown("rule", name, {*entries, *(entry.family for entry in entries.values())}))


def _rule(entry: Entry) -> Iterator[str]:
    tell = entry.tell
    yield f"{one_line(tell.id, 100)}: {one_line(tell.message, 400)}"
    yield f"Why: {one_line(tell.rationale, 1000)}"
    yield f"Advice: {one_line(tell.advice, 1000)}"
    if fit := entry.fit:
        people, models = rate(fit.human), rate(fit.machine)
        yield f"Measured uses in 1,000 words: {people} in people's text, and {models} in models'."
    if entry.rule:
        for label, examples in (("It marks", entry.rule.fires), ("It does not mark", entry.rule.silent)):
            yield from (f"{label}: {quoted(text.strip(), 200)}" for text in examples[:_MOST_EXAMPLES])
    if entry.state != "on":
        yield "This rule is not shown under this project's settings."
