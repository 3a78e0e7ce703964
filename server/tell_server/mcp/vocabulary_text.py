"""The vocabulary audit for an agent. As in the brief, the documents' words are only ever quotations."""

from collections.abc import Iterator, Sequence

from tell_engine.vocabulary.audit import Audit, Entry, Word
from tell_engine.vocabulary.concordance import Place
from tell_server.output.brief import QUOTATIONS
from tell_server.output.quoted_text import quoted
from tell_server.output.terminal import counted

_MOST_WORDS, _MOST_SENSES, _MOST_PHRASES = 8, 4, 3
_MOST_REPEATS = 5
_MOST_USES = 40


def audit_lines(audit: Audit) -> Iterator[str]:
    read = f"{counted(audit.words, 'word')} of English prose"
    if not (audit.spread or audit.overused or audit.repeats):
        yield f"No word or phrase stands out in {read}."
        return
    yield f"TELL read {read}. Each list starts with what most needs a look. {QUOTATIONS}"
    if audit.spread:
        yield from _heading("Words to rename or define", audit.spread, _MOST_WORDS)
        yield (
            "A reader may not know what these words mean here. Each indented line holds phrases that seem to "
            "share a meaning. If the meanings differ, keep the word for one of them and rename the others. "
            "If they are the same, define the word where it first appears. Do not rename anything in code."
        )
    for word in audit.spread[:_MOST_WORDS]:
        yield f"> {_uses(word)}"
        for sense in word.senses[:_MOST_SENSES]:
            phrases = ", ".join(f"{quoted(text, 50)} ({n})" for text, n in sense.phrases[:_MOST_PHRASES])
            yield f"   > {phrases}, as in {_where(sense.example)}"
    if audit.overused:
        yield from _heading("Overused words", audit.overused, _MOST_WORDS)
        yield "Delete the uses that add nothing."
        yield from (f"> {_uses(word)}" for word in audit.overused[:_MOST_WORDS])
    if audit.repeats:
        yield from _heading("Wording repeated across files", audit.repeats, _MOST_REPEATS)
        yield "Unless it is a deliberate template, say it in one place and link to that."
    for repeat in audit.repeats[:_MOST_REPEATS]:
        where = f"in {counted(repeat.files, 'file')}, first in {_where(repeat.places[0])}"
        yield f"> {quoted(repeat.text, 160)} is {where}"


def use_lines(asked: str, entry: Entry | None) -> Iterator[str]:
    if entry is None:
        yield f"{quoted(asked, 50)} is not used in these files."
        return
    yield from (QUOTATIONS, f"> {_uses(entry.word)}")
    # Each phrase has a turn before any has a second, so that every sense is among those shown.
    turns = [(turn, place) for places in entry.uses.values() for turn, place in enumerate(places)]
    shown = [place for _, place in sorted(turns, key=lambda pair: pair[0])[:_MOST_USES]]
    for place in sorted(shown, key=lambda place: (place.path, place.start)):
        yield f"> {_where(place)}: {quoted(place.before[-50:] + place.text + place.after[:50], 160)}"
    if more := len(turns) - len(shown):
        yield f"Left out to keep this short: {counted(more, 'use')}. Name fewer files to see them."


def _heading(title: str, items: Sequence[object], most: int) -> Iterator[str]:
    yield from ("", f"{title} (the first {most} of {len(items)})" if len(items) > most else title)


def _uses(word: Word) -> str:
    return f"{quoted(word.word, 50)} is used {counted(word.count, 'time')} in {counted(word.files, 'file')}"


def _where(place: Place) -> str:
    return f"{quoted(place.path.as_posix(), 200)} line {place.line}"
