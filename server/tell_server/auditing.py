"""The vocabulary audit under a workspace's settings, and its JSON. `tell vocab` and the report share them."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from tell_engine.errors import TellError
from tell_engine.text import Document
from tell_engine.vocabulary import Audit, Auditor, Entry, Place, Word, load_reference, rates_of
from tell_engine.vocabulary.reference import FILE
from tell_server.checker import profile_with
from tell_server.discovery import Problem, discover
from tell_server.output.as_json import Json
from tell_server.selection import Selection, read_documents
from tell_server.settings import settings_for

AUDITING = "auditing the vocabulary"
MIN_OWN_WORDS = 1000
"""In fewer, one use of a word is already a high rate."""


def auditor_for(
    documents: Mapping[Path, Document], given: Mapping[str, Any], own_rates: Mapping[str, float] | None = None
) -> Auditor:
    """The audit spans the files: a word that any of their settings define is defined for all.

    A voice stands in for `own_rates` only if it is the voice of every file.
    """
    in_force = [settings_for(path, given) for path in documents]
    profile = next((settings.profile for settings in in_force if settings.profile), None)
    reference = load_reference(profile_with(FILE, profile))
    if own_rates is None and len({settings.voice for settings in in_force}) == 1 and in_force[0].voice:
        from tell_server.voices import open_voice, own_space

        own_rates = open_voice(in_force[0].voice, own_space(profile)).rates(reference)
    return Auditor(
        dict(documents.items()),
        reference,
        glossary={entry for settings in in_force for entry in settings.glossary},
        own_rates=own_rates,
    )


def read_own_rates(paths: Iterable[Path]) -> tuple[dict[str, float], list[Problem]]:
    """The rates of the words in the writer's own files."""
    files, problems = discover(paths)
    documents, unread = read_documents(Selection(files, {}))
    words = sum(document.words for document in documents.values())
    if words < MIN_OWN_WORDS:
        causes = "".join(f"; {problem.message}" for problem in (problems + unread)[:1])
        raise TellError(f"--against found {words} words of prose, and it takes {MIN_OWN_WORDS:,}{causes}")
    return rates_of(documents.values()), problems + unread


def audit_json(audit: Audit | None) -> Json:
    if audit is None:
        return {"vocabulary": [], "overused": [], "repeated": []}
    return {
        "reference": "own" if audit.own_reference else "people",
        "subject": audit.subject,
        "vocabulary": list(map(word_json, audit.spread)),
        "overused": list(map(word_json, audit.overused)),
        "repeated": [
            {
                "phrase": repeat.text,
                "count": len(repeat.places),
                "files": repeat.files,
                "places": list(map(place_json, repeat.places)),
            }
            for repeat in audit.repeats
        ],
        "repeated_share": round(audit.repeated_share, 4),
    }


def entry_json(entry: Entry | None) -> Json:
    if entry is None:
        return {"vocabulary": []}
    uses = [
        {**place_json(place), "phrase": phrase} for phrase, found in entry.uses.items() for place in found
    ]
    return {"vocabulary": [{**word_json(entry.word), "uses": uses}]}


def word_json(word: Word) -> Json:
    phrases = sorted((phrase for sense in word.senses for phrase in sense.phrases), key=lambda p: -p[1])
    return {
        "word": word.word,
        "count": word.count,
        "files": word.files,
        "per_1k": round(word.per_1k, 3),
        "reference_per_1k": round(word.reference_per_1k, 3),
        "spread": round(word.spread, 2),
        "phrases": [{"phrase": phrase, "count": count} for phrase, count in phrases],
        "senses": [
            {
                "phrases": [phrase for phrase, _ in sense.phrases],
                "count": sense.count,
                "example": place_json(sense.example),
            }
            for sense in word.senses
        ],
        "example": place_json(word.example),
    }


def place_json(place: Place) -> Json:
    return {
        "path": place.path.as_posix(),
        "start": place.start,
        "end": place.end,
        "line": place.line,
        "column": place.column,
        "context": place.before + place.text + place.after,
    }
