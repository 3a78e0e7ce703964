"""The vocabulary audit in a terminal."""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import shorten

from tell_engine.vocabulary.audit import Audit, Entry, Word
from tell_engine.vocabulary.concordance import Place
from tell_engine.vocabulary.repeats import Repeat
from tell_server.config.settings_edit import Glossary
from tell_server.output.terminal import bold, counted, dim, safe, width, wrapped

_SENSES = 5
_PHRASES = 4
_NOTABLE_HABIT = 3
"""From this multiple of people's rate, the output says that agents favour a word."""


def audit_lines(audit: Audit, top: int) -> Iterator[str]:
    """A list with nothing in it is left out."""
    read = f"{counted(audit.words, 'word')} of English prose"
    if not (audit.spread or audit.overused or audit.repeats):
        yield f"No word or phrase stands out in {read}."
        return
    yield f"TELL read {read}."
    if audit.subject and (audit.spread or audit.overused):
        subject = ", ".join(audit.subject[:12])
        yield from map(dim, wrapped(f"These words look like the subject, so they are not listed: {subject}."))
    if audit.spread:
        yield from _words_to_define(audit.spread[:top], audit.own_reference)
    if audit.overused:
        yield from _overused_words(audit.overused[:top], audit.own_reference)
    if audit.repeats:
        yield from _repeats(audit.repeats[:top], audit.repeated_share)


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


def _words_to_define(words: Sequence[Word], own_reference: bool) -> Iterator[str]:
    yield from _heading(
        "Words to rename or define",
        "A reader may not know what these words mean here. Each numbered line holds phrases that seem to "
        "share a meaning. If the meanings differ, keep the word for one of them and rename the others. "
        "If they are the same, define the word where it first appears.",
    )
    for word in words:
        yield from ("", *_word_heading(word, own_reference))
        for number, sense in enumerate(word.senses[:_SENSES], 1):
            phrases = ", ".join(f"{phrase} ({count})" for phrase, count in sense.phrases[:_PHRASES])
            yield from wrapped(f"{number}. {phrases}", 2)
            yield from _place(sense.example, 5)


def _overused_words(words: Sequence[Word], own_reference: bool) -> Iterator[str]:
    usual = "you usually do" if own_reference else "people do in similar writing"
    yield from _heading(
        "Overused words",
        f"The text uses these words far more often than {usual}. Delete the uses that add nothing.",
    )
    room = max(len(word.word) for word in words) + 2
    expected = "expected in your own writing" if own_reference else "expected in human text"
    yield from ("", dim(f"  {'word':<{room}}  uses  files  {expected}"))
    for word in words:
        yield f"  {safe(word.word):<{room}}{word.count:>6,} {word.files:>6,}  {_expected(word)}"


def _repeats(repeats: Sequence[Repeat], share: float) -> Iterator[str]:
    yield from _heading(
        "Wording repeated across files",
        f"{share:.1%} of the text is wording that appears in three files or more. "
        "Unless it is a deliberate template, say it in one place and link to that.",
    )
    for repeat in repeats:
        first = repeat.places[0]
        yield from ("", *wrapped(shorten(repeat.text, 2 * width() - 20, placeholder="…"), 2))
        where = f"{counted(len(repeat.places), 'time')} in {counted(repeat.files, 'file')}"
        yield dim(f"     {where}, first at {safe(first.path)}:{first.line}")


def _heading(title: str, explanation: str) -> Iterator[str]:
    yield from ("", bold(title), *wrapped(explanation))


def _word_heading(word: Word, own_reference: bool) -> Iterator[str]:
    uses = f"is used {counted(word.count, 'time')} in {counted(word.files, 'file')}"
    usual = "Your own writing" if own_reference else "Human text"
    yield f'"{bold(safe(word.word))}" {uses}. {usual} of this length would have {_expected(word)}.'
    if word.agents_times >= _NOTABLE_HABIT:
        yield dim(f"  AI agents use it about {word.agents_times:.0f} times as often as people do.")


def _expected(word: Word) -> str:
    """How many uses the reference rate would give in this much text."""
    uses = round(word.count * word.reference_per_1k / word.per_1k)
    return f"about {uses:,}" if uses else "almost none"


def _shown(file: Path) -> Path:
    return file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file


def _place(place: Place, indent: int) -> Iterator[str]:
    margin, side = " " * indent, max((width() - indent - len(place.text)) // 2 - 2, 10)
    before = place.before if len(place.before) <= side else "…" + place.before[-side:].partition(" ")[2]
    after = place.after if len(place.after) <= side else place.after[:side].rpartition(" ")[0] + "…"
    yield f"{margin}{safe(before)}{bold(safe(place.text))}{safe(after)}"
    yield dim(f"{margin}{safe(place.path)}:{place.line}:{place.column}")
