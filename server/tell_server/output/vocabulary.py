"""The vocabulary audit for a terminal, for an agent, and as JSON."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from tell_engine.vocabulary.audit import Audit, Entry, Sense, Word
from tell_engine.vocabulary.occurrences import Place
from tell_engine.vocabulary.repeats import Repeat
from tell_server.output.as_json import Json
from tell_server.output.brief import QUOTATIONS
from tell_server.output.escaping import quoted
from tell_server.output.terminal import bold, counted, dim, safe, width, wrapped

_PHRASES = 4
_AGENT_WORDS, _AGENT_REPEATS = 8, 5
_NOTABLE_HABIT = 3
"""From this multiple of people's rate, the output says that agents favour a word."""


class Heading(NamedTuple):
    title: str
    advice: str


def headings(audit: Audit) -> tuple[Heading, Heading, Heading]:
    """Those of the words to define, the overused words and the repeats."""
    usual = "you usually do" if audit.own_reference else "people do in similar writing"
    shared = "seem to share a meaning" if audit.by_meaning else "share a phrase"
    return (
        Heading(
            "Words to rename or define",
            f"A reader may not know what these words mean here. Each group holds uses that {shared}. "
            "If the meanings differ, keep the word for one of them and rename the others. "
            "If they are the same, define the word.",
        ),
        Heading(
            "Overused words",
            f"The text uses these words far more often than {usual}. Delete the uses that add nothing.",
        ),
        Heading(
            "Wording repeated across files",
            f"{audit.repeated_share:.1%} of the text is wording that appears in three files or more. "
            "Unless it is a deliberate template, say it in one place and link to that.",
        ),
    )


def _opening(audit: Audit) -> str:
    read = f"{counted(audit.words, 'word')} of English prose"
    if audit.spread or audit.overused or audit.repeats:
        return f"TELL read {read}."
    return f"No word or phrase stands out in {read}."


def _uses(word: Word) -> str:
    return f"is used {counted(word.count, 'time')} in {counted(word.files, 'file')}"


def sense_in_words(sense: Sense) -> str:
    """For example "12 uses, such as hard gate (5), date gate (3)". It holds the documents' words."""
    phrases = ", ".join(f"{phrase} ({count})" for phrase, count in sense.phrases[:_PHRASES])
    uses = counted(sense.count, "other use" if sense.is_rest else "use")
    return f"{uses}, such as {phrases}" if phrases else uses


def _repeated(repeat: Repeat) -> str:
    return f"{counted(len(repeat.places), 'time')} in {counted(repeat.files, 'file')}"


def _expected(word: Word) -> str:
    """How many uses the reference rate would give in this much text."""
    uses = round(word.count * word.reference_per_1k / word.per_1k)
    return f"about {uses:,}" if uses else "almost none"


def audit_lines(audit: Audit, top: int) -> Iterator[str]:
    """A list with nothing in it is left out."""
    to_define, overused, repeats = (("", bold(title), *wrapped(advice)) for title, advice in headings(audit))
    yield _opening(audit)
    if audit.subject and (audit.spread or audit.overused):
        subject = ", ".join(audit.subject[:12])
        yield from map(dim, wrapped(f"These words look like the subject, so they are not listed: {subject}."))
    if audit.spread:
        yield from to_define
    for word in audit.spread[:top]:
        yield from ("", *_word_heading(word, audit.own_reference))
        for number, sense in enumerate(word.senses, 1):
            yield from wrapped(f"{number}. {sense_in_words(sense)}", 2)
            for example in sense.examples:
                yield from _place(example, 5)
    if audit.overused:
        yield from (*overused, "", *_overuse_table(audit.overused[:top], audit.own_reference))
    if audit.repeats:
        yield from repeats
    for repeat in audit.repeats[:top]:
        first = repeat.places[0]
        yield from ("", *wrapped(shorten(repeat.text, 2 * width() - 20, placeholder="…"), 2))
        yield dim(f"     {_repeated(repeat)}, first at {_address(first)}")


def next_step_lines(word: str, paths: Sequence[Path]) -> Iterator[str]:
    """Commands to copy, with the first word listed as their example."""
    names = [f"./{path}" if str(path).startswith("-") else str(path) for path in paths if str(path) != "-"]
    command = safe(shlex.join(["tell", "vocab", *names]))
    yield from ("", bold("What to do next"))
    yield f'To rename a word, such as "{safe(word)}", write a plan, edit it, and apply it:'
    yield f"  {command} --word {safe(word)} > plan.toml"
    yield "  tell vocab --apply plan.toml"
    yield "To keep the word, define it in the glossary. It is then no longer listed:"
    yield f'  {command} --define {safe(word)} --as "What it means here."'


def _overuse_table(words: Sequence[Word], own_reference: bool) -> Iterator[str]:
    room = max(len(word.word) for word in words) + 2
    expected = "expected in your own writing" if own_reference else "expected in human text"
    yield dim(f"  {'word':<{room}}  uses  files  {expected}")
    for word in words:
        yield f"  {safe(word.word):<{room}}{word.count:>6,} {word.files:>6,}  {_expected(word)}"


def _word_heading(word: Word, own_reference: bool) -> Iterator[str]:
    usual = "Your own writing" if own_reference else "Human text"
    yield f'"{bold(safe(word.word))}" {_uses(word)}. {usual} of this length would have {_expected(word)}.'
    if word.agents_times >= _NOTABLE_HABIT:
        yield dim(f"  AI agents use it about {word.agents_times:.0f} times as often as people do.")


def _address(place: Place) -> str:
    return safe(f"{place.path}, {place.part}" if place.part else f"{place.path}:{place.line}:{place.column}")


def _place(place: Place, indent: int) -> Iterator[str]:
    margin, side = " " * indent, max((width() - indent - len(place.text)) // 2 - 2, 10)
    before = place.before if len(place.before) <= side else "…" + place.before[-side:].partition(" ")[2]
    after = place.after if len(place.after) <= side else place.after[:side].rpartition(" ")[0] + "…"
    yield f"{margin}{safe(before)}{bold(safe(place.text))}{safe(after)}"
    yield dim(f"{margin}{_address(place)}")


def agent_audit_lines(audit: Audit) -> Iterator[str]:
    """As in the brief, the documents' words are only ever quotations."""
    to_define, overused, repeats = headings(audit)
    if not (audit.spread or audit.overused or audit.repeats):
        yield _opening(audit)
        return
    yield f"{_opening(audit)} Each list starts with what most needs a look. {QUOTATIONS}"
    if audit.spread:
        yield from _agent_heading(to_define, len(audit.spread), _AGENT_WORDS)
        yield "Call this tool with `word` to get a plan for renaming one."
    for word in audit.spread[:_AGENT_WORDS]:
        yield _quoted_uses(word)
        for number, sense in enumerate(word.senses, 1):
            yield f"   > {number}. {quoted(sense_in_words(sense), 160)}, as in {_where(sense.examples[0])}"
    if audit.overused:
        yield from _agent_heading(overused, len(audit.overused), _AGENT_WORDS)
        yield from map(_quoted_uses, audit.overused[:_AGENT_WORDS])
    if audit.repeats:
        yield from _agent_heading(repeats, len(audit.repeats), _AGENT_REPEATS)
    for repeat in audit.repeats[:_AGENT_REPEATS]:
        yield f"> {quoted(repeat.text, 160)} is used {_repeated(repeat)}, first in {_where(repeat.places[0])}"


def _agent_heading(heading: Heading, count: int, most: int) -> Iterator[str]:
    title = f"{heading.title} (the first {most} of {count})" if count > most else heading.title
    yield from ("", title, heading.advice)


def _quoted_uses(word: Word) -> str:
    return f"> {quoted(word.word, 50)} {_uses(word)}"


def _where(place: Place) -> str:
    return f"{quoted(place.path.as_posix(), 200)} {place.part or f'line {place.line}'}"


def audit_json(audit: Audit | None) -> Json:
    if audit is None:
        return {"vocabulary": [], "overused": [], "repeated": []}
    return {
        "reference": "own" if audit.own_reference else "people",
        "grouped_by": "meaning" if audit.by_meaning else "phrases",
        "subject": audit.subject,
        "vocabulary": list(map(_word_json, audit.spread)),
        "overused": list(map(_word_json, audit.overused)),
        "repeated": [
            {
                "phrase": repeat.text,
                "count": len(repeat.places),
                "files": repeat.files,
                "places": list(map(_place_json, repeat.places)),
            }
            for repeat in audit.repeats
        ],
        "repeated_share": round(audit.repeated_share, 4),
    }


def entry_json(entry: Entry | None) -> Json:
    if entry is None:
        return {"vocabulary": []}
    uses = [
        {
            **_place_json(use.place),
            "phrase": entry.phrase_of.get(use),
            "group": number,
            "doubtful": use in group.doubtful,
        }
        for number, group in enumerate(entry.groups)
        for use in group.uses
    ]
    return {"vocabulary": [{**_word_json(entry.word), "uses": uses}]}


def _word_json(word: Word) -> Json:
    return {
        "word": word.word,
        "count": word.count,
        "files": word.files,
        "per_1k": round(word.per_1k, 3),
        "reference_per_1k": round(word.reference_per_1k, 3),
        "agents_times": round(word.agents_times, 1),
        "spread": round(word.spread, 2),
        "phrases": [{"phrase": phrase, "count": count} for phrase, count in word.phrases],
        "senses": [
            {
                "phrases": [phrase for phrase, _ in sense.phrases],
                "count": sense.count,
                "example": _place_json(sense.examples[0]),
                "examples": list(map(_place_json, sense.examples)),
            }
            for sense in word.senses
        ],
        "example": _place_json(word.example),
    }


def _place_json(place: Place) -> Json:
    return {
        "path": place.path.as_posix(),
        "start": place.start,
        "end": place.end,
        "line": place.line,
        "column": place.column,
        "context": place.context,
    }
