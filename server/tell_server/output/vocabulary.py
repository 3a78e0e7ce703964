"""The vocabulary audit for a terminal, for an agent, and as JSON."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from tell_engine.vocabulary.audit import Audit, Entry, Word
from tell_engine.vocabulary.concordance import Place
from tell_engine.vocabulary.repeats import Repeat
from tell_server.config.settings_edit import Glossary
from tell_server.output.as_json import Json
from tell_server.output.brief import QUOTATIONS
from tell_server.output.escaping import quoted
from tell_server.output.terminal import bold, counted, dim, safe, width, wrapped

_SENSES, _PHRASES = 5, 4
_AGENT_WORDS, _AGENT_SENSES, _AGENT_PHRASES, _AGENT_REPEATS, _AGENT_USES = 8, 4, 3, 5, 40
_NOTABLE_HABIT = 3
"""From this multiple of people's rate, the output says that agents favour a word."""


class Heading(NamedTuple):
    title: str
    advice: str


def headings(audit: Audit) -> tuple[Heading, Heading, Heading]:
    """Those of the words to define, the overused words and the repeats."""
    usual = "you usually do" if audit.own_reference else "people do in similar writing"
    return (
        Heading(
            "Words to rename or define",
            "A reader may not know what these words mean here. Each numbered line holds phrases that seem to "
            "share a meaning. If the meanings differ, keep the word for one of them and rename the others. "
            "If they are the same, define the word where it first appears.",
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
        for number, sense in enumerate(word.senses[:_SENSES], 1):
            phrases = ", ".join(f"{phrase} ({count})" for phrase, count in sense.phrases[:_PHRASES])
            yield from wrapped(f"{number}. {phrases}", 2)
            yield from _place(sense.example, 5)
    if audit.overused:
        yield from (*overused, "", *_overuse_table(audit.overused[:top], audit.own_reference))
    if audit.repeats:
        yield from repeats
    for repeat in audit.repeats[:top]:
        first = repeat.places[0]
        yield from ("", *wrapped(shorten(repeat.text, 2 * width() - 20, placeholder="…"), 2))
        yield dim(f"     {_repeated(repeat)}, first at {safe(first.path)}:{first.line}")


def next_step_lines(word: str, glossary: Glossary, paths: Sequence[Path]) -> Iterator[str]:
    """Commands to copy, with the first word listed as their example."""
    names = [f"./{path}" if str(path).startswith("-") else str(path) for path in paths if str(path) != "-"]
    command = safe(shlex.join(["tell", "vocab", *names]))
    table = " under [tool.tell]" if glossary.file.name == "pyproject.toml" else ""
    yield from ("", bold("What to do next"))
    yield f'To see every use of a word, such as "{safe(word)}":'
    yield f"  {command} --word {safe(word)}"
    yield "Once your text defines the word, add it to the glossary so that it is no longer listed:"
    yield f"  {command} --define {safe(word)}"
    yield f"That command writes this line in {safe(_shown(glossary.file))}{table}:"
    yield f"  {safe(glossary.line_with([word]))}"


def defined_lines(asked: Sequence[str], added: Sequence[str], glossary: Glossary) -> Iterator[str]:
    where = f"the glossary in {safe(_shown(glossary.file))}"
    for word in dict.fromkeys(asked):
        yield (
            f'Added "{safe(word)}" to {where}.' if word in added else f'"{safe(word)}" is already in {where}.'
        )


def entry_lines(asked: str, entry: Entry | None) -> Iterator[str]:
    if entry is None:
        yield f'"{safe(asked)}" is not used here.'
        return
    yield from _word_heading(entry.word, entry.own_reference)
    for phrase, places in entry.uses.items():
        yield from ("", f"{bold(safe(phrase or 'other uses'))} ({len(places)})")
        for place in places:
            yield from _place(place, 2)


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


def _shown(file: Path) -> Path:
    return file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file


def _place(place: Place, indent: int) -> Iterator[str]:
    margin, side = " " * indent, max((width() - indent - len(place.text)) // 2 - 2, 10)
    before = place.before if len(place.before) <= side else "…" + place.before[-side:].partition(" ")[2]
    after = place.after if len(place.after) <= side else place.after[:side].rpartition(" ")[0] + "…"
    yield f"{margin}{safe(before)}{bold(safe(place.text))}{safe(after)}"
    yield dim(f"{margin}{safe(place.path)}:{place.line}:{place.column}")


def agent_audit_lines(audit: Audit) -> Iterator[str]:
    """As in the brief, the documents' words are only ever quotations."""
    to_define, overused, repeats = headings(audit)
    if not (audit.spread or audit.overused or audit.repeats):
        yield _opening(audit)
        return
    yield f"{_opening(audit)} Each list starts with what most needs a look. {QUOTATIONS}"
    if audit.spread:
        yield from _agent_heading(to_define, len(audit.spread), _AGENT_WORDS)
        yield "Do not rename anything in code."
    for word in audit.spread[:_AGENT_WORDS]:
        yield _quoted_uses(word)
        for number, sense in enumerate(word.senses[:_AGENT_SENSES], 1):
            phrases = ", ".join(f"{quoted(text, 50)} ({n})" for text, n in sense.phrases[:_AGENT_PHRASES])
            yield f"   > {number}. {phrases}, as in {_where(sense.example)}"
    if audit.overused:
        yield from _agent_heading(overused, len(audit.overused), _AGENT_WORDS)
        yield from map(_quoted_uses, audit.overused[:_AGENT_WORDS])
    if audit.repeats:
        yield from _agent_heading(repeats, len(audit.repeats), _AGENT_REPEATS)
    for repeat in audit.repeats[:_AGENT_REPEATS]:
        yield f"> {quoted(repeat.text, 160)} is used {_repeated(repeat)}, first in {_where(repeat.places[0])}"


def agent_entry_lines(asked: str, entry: Entry | None) -> Iterator[str]:
    if entry is None:
        yield f"{quoted(asked, 50)} is not used in these files."
        return
    yield from (QUOTATIONS, _quoted_uses(entry.word))
    # Each phrase has a turn before any has a second, so that every sense is among those shown.
    turns = [(turn, place) for places in entry.uses.values() for turn, place in enumerate(places)]
    shown = [place for _, place in sorted(turns, key=lambda pair: pair[0])[:_AGENT_USES]]
    for place in sorted(shown, key=lambda place: (place.path, place.start)):
        yield f"> {_where(place)}: {quoted(place.before[-50:] + place.text + place.after[:50], 160)}"
    if more := len(turns) - len(shown):
        yield f"Left out to keep this short: {counted(more, 'use')}. Name fewer files to see them."


def _agent_heading(heading: Heading, count: int, most: int) -> Iterator[str]:
    title = f"{heading.title} (the first {most} of {count})" if count > most else heading.title
    yield from ("", title, heading.advice)


def _quoted_uses(word: Word) -> str:
    return f"> {quoted(word.word, 50)} {_uses(word)}"


def _where(place: Place) -> str:
    return f"{quoted(place.path.as_posix(), 200)} line {place.line}"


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
        {**_place_json(place), "phrase": phrase} for phrase, found in entry.uses.items() for place in found
    ]
    return {"vocabulary": [{**_word_json(entry.word), "uses": uses}]}


def _word_json(word: Word) -> Json:
    phrases = sorted((phrase for sense in word.senses for phrase in sense.phrases), key=lambda p: -p[1])
    return {
        "word": word.word,
        "count": word.count,
        "files": word.files,
        "per_1k": round(word.per_1k, 3),
        "reference_per_1k": round(word.reference_per_1k, 3),
        "agents_times": round(word.agents_times, 1),
        "spread": round(word.spread, 2),
        "phrases": [{"phrase": phrase, "count": count} for phrase, count in phrases],
        "senses": [
            {
                "phrases": [phrase for phrase, _ in sense.phrases],
                "count": sense.count,
                "example": _place_json(sense.example),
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
