"""The vocabulary audit in a terminal."""

from collections.abc import Iterator
from textwrap import shorten

from tell_engine.vocabulary import Audit, Entry, Place, Word
from tell_server.output.terminal import bold, counted, dim, safe, width, wrapped

_SENSES = 5
_PHRASES = 4


def audit_lines(audit: Audit, top: int) -> Iterator[str]:
    whose = "your own" if audit.own_reference else "people's"
    yield from wrapped(f"{counted(audit.words, 'word')} of English prose. Rates are in 1,000 words.")
    if audit.subject:
        yield from map(dim, wrapped(f"The subject is left out: {', '.join(audit.subject[:12])}."))

    yield from _heading("Words in several senses", bool(audit.spread))
    for word in audit.spread[:top]:
        yield from ("", f"{bold(safe(word.word))}  {dim(_figures(word, whose))}")
        for sense in word.senses[:_SENSES]:
            yield from wrapped(", ".join(f"{phrase} ({n})" for phrase, n in sense.phrases[:_PHRASES]), 2)
            yield from _place(sense.example, 6)

    yield from _heading("Words leaned on", bool(audit.overused))
    if overused := audit.overused[:top]:
        room = max(len(word.word) for word in overused) + 2
        yield from ("", dim(f"  {'word':<{room}} count  files   rate  {whose}"))
        for word in overused:
            times = f"  {word.times:.0f} times" if word.times else ""
            figures = f"{word.count:>6,} {word.files:>6,} {word.per_1k:>6.2f} {word.reference_per_1k:>9.2f}"
            yield f"  {safe(word.word):<{room}}{figures}{dim(times)}"

    yield from _heading("Wording repeated across files", bool(audit.repeats))
    if audit.repeats:
        yield dim(
            f"{audit.repeated_share:.1%} of the words lie in runs of eight or more that three files share."
        )
    for repeat in audit.repeats[:top]:
        first = repeat.places[0]
        yield from ("", *wrapped(shorten(repeat.text, 2 * width() - 20, placeholder="…"), 2))
        where = f"{counted(len(repeat.places), 'time')} in {counted(repeat.files, 'file')}"
        yield dim(f"      {where}, first at {safe(first.path)}:{first.line}")

    if audit.spread or audit.overused:
        advice = "--word shows every use of a word, and `glossary` in the settings marks one as defined."
        yield from ("", *wrapped(advice))


def entry_lines(asked: str, entry: Entry | None) -> Iterator[str]:
    if entry is None:
        yield f'"{safe(asked)}" is not used here.'
        return
    yield f"{bold(safe(entry.word.word))}  {dim(_figures(entry.word, 'the reference'))}"
    for phrase, places in entry.uses.items():
        yield from ("", f"{bold(safe(phrase or 'in no recurring phrase'))} ({len(places)})")
        for place in places:
            yield from _place(place, 2)


def _heading(title: str, found: bool) -> Iterator[str]:
    yield from ("", bold(title) + ": none." * (not found))


def _figures(word: Word, whose: str) -> str:
    uses = f"{counted(word.count, 'use')} in {counted(word.files, 'file')}"
    return f"{uses}; a rate of {word.per_1k:.2f}, and {whose} is {word.reference_per_1k:.2f}"


def _place(place: Place, indent: int) -> Iterator[str]:
    margin, side = " " * indent, max((width() - indent - len(place.text)) // 2 - 2, 10)
    before = place.before if len(place.before) <= side else "…" + place.before[-side:].partition(" ")[2]
    after = place.after if len(place.after) <= side else place.after[:side].rpartition(" ")[0] + "…"
    yield f"{margin}{safe(before)}{bold(safe(place.text))}{safe(after)}"
    yield dim(f"{margin}{safe(place.path)}:{place.line}:{place.column}")
