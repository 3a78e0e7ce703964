"""What a rename does to a workspace's files and to its glossary. The editor and the terminal share it."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from pathlib import Path

from tell_engine.choices import Term
from tell_engine.vocabulary.lemmas import forms, runs_of, wording_of
from tell_engine.vocabulary.occurrences import Occurrence
from tell_engine.vocabulary.phrases import tightest_phrase
from tell_engine.vocabulary.reference import load_reference
from tell_engine.vocabulary.renaming import Renamed, obstacle, renamed
from tell_server.check.fixes import may_edit
from tell_server.config.profiles import SHIPPED_PROFILE

Names = Mapping[Occurrence, str]
"""The new name of each use that is to have one."""

_MOST_WORDINGS = 10


def why_left(use: Occurrence, targets: Container[str] | None) -> str | None:
    if not may_edit(Path(use.path), use.document):
        return "TELL does not edit this kind of file"
    return obstacle(use, targets)


def rename_uses(
    word: str, names: Names, targets: Container[str]
) -> tuple[dict[Occurrence, Renamed], dict[Occurrence, str]]:
    """The edits, and why each of the other uses is left for the writer."""
    edits, left = {}, {}
    for use, name in names.items():
        outcome = why_left(use, targets) or renamed(use, word, name)
        if isinstance(outcome, str):
            left[use] = outcome
        elif outcome.text != use.document.source[outcome.start : outcome.end]:
            edits[use] = outcome
    return edits, left


def terms_for(word: str, names: Names, uses: Sequence[Occurrence]) -> list[Term]:
    """A glossary entry for each new name, so that a later use of an old wording is flagged.

    The word itself is an old wording only if no use keeps it. A phrase is one if all its uses get that name.
    """
    free = [use for use in uses if not why_left(use, None)]
    retired = [word] if all(use in names for use in free) else []
    terms = []
    for name in dict.fromkeys(names.values()):
        others = [use for use in free if names.get(use) != name]
        phrases = Counter(_marked_phrase(word, use) for use in free if others and names.get(use) == name)
        own = (
            text for text, _ in phrases.most_common() if text and not any(_fits(text, use) for use in others)
        )
        terms.append(Term(name, replaces=(*retired, *list(own)[:_MOST_WORDINGS])))
    return terms


def in_the_phrase_of(here: Occurrence, word: str, uses: Sequence[Occurrence]) -> list[Occurrence]:
    marked = _marked_phrase(word, here)
    return [use for use in uses if _fits(marked, use)] if marked else [here]


def _marked_phrase(word: str, use: Occurrence) -> str | None:
    """For example "release [gate]"."""
    tokens = tightest_phrase(use.prose, use.first, load_reference(SHIPPED_PROFILE))
    words = [f"[{word}]" if token == use.first else forms(use.prose)[token] for token in tokens]
    return " ".join(words) if len(words) == 2 else None


def _fits(marked: str, use: Occurrence) -> bool:
    first = use.first if marked.startswith("[") else use.first - 1
    return first in runs_of(wording_of(marked.replace("[", "").replace("]", "")), use.prose)
