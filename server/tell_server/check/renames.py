"""What a rename does to a workspace's files and to its glossary. The editor and the terminal share it."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from pathlib import Path

from tell_engine.choices import Term
from tell_engine.small_words import GRAMMAR
from tell_engine.vocabulary.lemmas import forms, lemma, wording_of
from tell_engine.vocabulary.occurrences import Occurrence
from tell_engine.vocabulary.phrases import partner_offset
from tell_engine.vocabulary.reference import load_reference
from tell_engine.vocabulary.renaming import Renamed, obstacle, renamed
from tell_server.check.fixes import may_edit
from tell_server.config.profiles import SHIPPED_PROFILE

Names = Mapping[Occurrence, str]
"""The new name of each use that is to have one."""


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

    The word itself, or a phrase of it, is an old wording only if no use keeps it.
    """
    free = [use for use in uses if not why_left(use, None)]
    kept = {wording_of(text) for use in free if use not in names for text in (word, *_phrases_at(word, use))}
    terms = []
    for name in dict.fromkeys(names.values()):
        takes_all = all(names.get(use) == name for use in free)
        phrases = Counter(phrase_of(word, use) for use in names if names[use] == name and not takes_all)
        texts = (word, *(text for text, _ in phrases.most_common() if text))
        terms.append(Term(name, replaces=tuple(text for text in texts if wording_of(text) not in kept)))
    return terms


def in_the_phrase_of(here: Occurrence, word: str, uses: Sequence[Occurrence]) -> list[Occurrence]:
    phrase = wording_of(phrase_of(word, here))
    return [use for use in uses if phrase in map(wording_of, _phrases_at(word, use))] if phrase else [here]


def phrase_of(word: str, use: Occurrence) -> str:
    """For example "release [gate]" or "[gate] registry". It is empty if the word stands alone."""
    reference, (before, after) = load_reference(SHIPPED_PROFILE), _phrases_at(word, use)
    leads = partner_offset(use.prose, use.first, reference) == 1
    return after if leads and forms(use.prose)[use.first + 1] not in reference.verbs else before


def _phrases_at(word: str, use: Occurrence) -> tuple[str, str]:
    """With the word before it, and with the word after it. Each is empty if that word tells nothing."""
    before, _, after = ["", *forms(use.prose), ""][use.first : use.first + 3]
    return (
        f"{before} [{word}]" if _tells(before) else "",
        f"[{word}] {after}" if _tells(after) else "",
    )


def _tells(form: str) -> bool:
    return len(word := lemma(form)) > 1 and word not in GRAMMAR
