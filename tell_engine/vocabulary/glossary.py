"""The writer's glossary in a text: where its terms are used, and where a wording that it replaces is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import PurePath

from tell_engine.choices import Choices, Term
from tell_engine.evidence import Finding, Suggestion, Tell
from tell_engine.instruments.rules.rulebook import Hit
from tell_engine.instruments.rules.surroundings import identifier_cut_by, is_mentioned
from tell_engine.text import Document, Prose, Span, per_block
from tell_engine.vocabulary.lemmas import runs_of, span_of, wording_of
from tell_engine.vocabulary.occurrences import Occurrence
from tell_engine.vocabulary.renaming import Renamed, obstacle, renamed

REPLACED = Tell(
    "glossary.replaced",
    "The project's glossary replaces this wording.",
    "A reader who meets two names takes them for two things.",
    "Use the glossary's term, if that is what you mean here.",
)

Glossary = tuple[Term, ...]

_MARKED = re.compile(r"(.*)\[(.+)\](.*)")


@per_block
def terms_in(prose: Prose, glossary: Glossary) -> list[tuple[Span, Term]]:
    """The longest first."""
    found = [
        (span_of(prose, token, token + len(wording) - 1), term)
        for term in glossary
        for wording in [wording_of(term.term)]
        for token in runs_of(wording, prose)
    ]
    return sorted(found, key=lambda each: each[0][0] - each[0][1])


def is_defined(glossary: Glossary, hit: Hit, document: Document) -> bool:
    """Whether a possible metaphor is a term. "Gate" accounts for "test gate", and "test" does not."""
    metaphor = set(wording_of(hit.rule.id.partition(".")[2]))
    return any(
        (start <= hit.start and hit.end <= end)
        or (start < hit.end and hit.start < end and metaphor.issubset(wording_of(term.term)))
        for (start, end), term in terms_in(document.blocks[hit.block].prose, glossary)
    )


def findings_in(document: Document, choices: Choices) -> Iterator[Finding]:
    if any(term.replaces for term in choices.glossary):
        for block in document.blocks:
            for (first, last), (old, terms) in _replaced(block.prose, choices.glossary).items():
                yield _finding(Occurrence.of(PurePath(), document, block, first, last), old, terms)


@lru_cache(maxsize=4096)
def parts_of(wording: str) -> tuple[str, str, str]:
    """In "release [gate]", only the word in brackets is replaced, and only where it follows "release"."""
    marked = _MARKED.fullmatch(wording)
    return (marked[1], marked[2], marked[3]) if marked else ("", wording, "")


@per_block
def _replaced(prose: Prose, glossary: Glossary) -> Mapping[Span, tuple[str, Sequence[Term]]]:
    """By first and last token: the wording, and the terms that replace it. The longest wording wins."""
    found: dict[Span, dict[int, dict[Term, str]]] = defaultdict(lambda: defaultdict(dict))
    for term in glossary:
        for parts in map(parts_of, term.replaces):
            before, old, after = map(wording_of, parts)
            whole = before + old + after
            for token in runs_of(whole, prose) if old else ():
                first = token + len(before)
                found[first, first + len(old) - 1][len(whole)][term] = parts[1]
    kept: dict[Span, tuple[str, Sequence[Term]]] = {}
    for tokens in sorted(found, key=lambda tokens: tokens[0] - tokens[1]):
        (start, end), terms = span_of(prose, *tokens), found[tokens][max(found[tokens])]
        in_longer_term = any(
            a <= start and end <= b and b - a > end - start for (a, b), _ in terms_in(prose, glossary)
        )
        overlaps = any(first <= tokens[1] and tokens[0] <= last for first, last in kept)
        if not (
            in_longer_term
            or overlaps
            or is_mentioned(prose, start, end)
            or identifier_cut_by(prose, start, end)
        ):
            kept[tokens] = next(iter(terms.values())), list(terms)
    return kept


def _finding(use: Occurrence, old: str, terms: Sequence[Term]) -> Finding:
    """The fix is only offered, since a word may have a meaning that the glossary does not know."""
    edits = [renamed(use, old, term.term) for term in terms]
    fix = None
    if len(edits) == 1 and isinstance(edit := edits[0], Renamed) and not obstacle(use, None):
        fix = Suggestion(edit.start, edit.end, edit.text)
    names = " or ".join(f'"{edit.name}"' for edit in edits if isinstance(edit, Renamed))
    written = use.prose.text[slice(*use.in_prose)]
    detail = f'Use {names} in place of "{written}".' if names else f"Reword this, since {edits[0]}."
    return Finding(REPLACED, *use.span, 0.0, scored=False, suggestion=fix, detail=detail)
