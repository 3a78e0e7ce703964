"""The vocabulary audit as JSON. `tell vocab` and the report share it."""

from tell_engine.vocabulary.audit import Audit, Entry, Word
from tell_engine.vocabulary.concordance import Place
from tell_server.output.as_json import Json


def audit_json(audit: Audit | None) -> Json:
    if audit is None:
        return {"vocabulary": [], "overused": [], "repeated": []}
    return {
        "reference": "own" if audit.own_reference else "people",
        "grouped_by": "meaning" if audit.by_meaning else "phrases",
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
        "agents_times": round(word.agents_times, 1),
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
        "context": place.context,
    }
