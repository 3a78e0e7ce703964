"""Chooses what the writer is told. Nothing here changes the evidence or a total.

A *finding* is one thing to change in one sentence. A *step* is advice for the whole document, with all the
places to which it applies. Each tell says which it gives, in `Tell.shown`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tell_engine.choices import Choices
from tell_engine.evidence import Finding, LazySpans, Search, Shown, Tell
from tell_engine.fusion import BANDS
from tell_engine.instruments.rules.surroundings import is_fields
from tell_engine.paragraphs import Totals
from tell_engine.text import Document, Span

HIGHEST = Tell(
    "document.highest-paragraphs",
    "These paragraphs read most like a model's. Rewrite them in plain sentences that say who does what.",
    "They have the highest scores, which come from all their words, so no one phrase can be marked.",
    "List the facts in each, and say them again briefly and clearly, in everyday words. Make the "
    "person or thing that acts the subject, but do not guess who it is. Praise can go, and every fact, "
    "reason and qualifier must stay. Keep commands, headings, lists, tables, labels and the terms of "
    'the trade. Leave a paragraph that is plain, or that you have just rewritten. For example, "Coverage of '
    'the importer remains an open item" could become "We still have to test the importer".',
    shown="as-step",
)

_FEWEST_HIGHEST = 3
"""So many paragraphs are named even if they are quiet, as when the total rests on many small things."""


def how_shown(tell: Tell, choices: Choices) -> Shown:
    return "always" if choices.insists_on(tell.id) else tell.shown


def choose(
    candidates: Iterable[Finding],
    searches: Iterable[Search],
    document: Document,
    choices: Choices,
    suspect: Collection[int] | None,
) -> tuple[list[Finding], Callable[[], Iterable[Finding]]]:
    """The findings in source order, and a way to the steps. A quiet text has only some `suspect` blocks."""

    def is_told(finding: Finding) -> bool:
        shown = how_shown(finding.tell, choices)
        needs_evidence = suspect is not None and shown in ("with-evidence", "as-step")
        if needs_evidence and not (suspect and document.block_from(finding.start) in suspect):
            return False
        wanted = choices.wants(finding.rule, by_default=not finding.expected)
        return wanted and not document.ignores.silence(finding.rule, (finding.start, finding.end))

    def told_of(search: Search) -> Search:
        return search._replace(find=lambda: filter(is_told, search.find()))

    by_sentence: dict[tuple[int, Span], list[Finding]] = defaultdict(list)
    general: list[Finding] = []
    for finding in filter(is_told, candidates):
        if how_shown(finding.tell, choices) == "as-step":
            general.append(finding)
        else:
            index = document.block_from(finding.start)
            by_sentence[index, document.blocks[index].sentence_at(finding.start)].append(finding)
    findings = [kept for rivals in by_sentence.values() for kept in most_useful(rivals, choices)]
    # A habit is marked only once, so one that lost its sentence would otherwise not be mentioned at all.
    general += [other for finding in findings for other in finding.also if other.scored and other.occurrences]
    findings.sort(key=lambda finding: (finding.start, finding.end, finding.rule))
    found = (Search(finding.rule, finding.llr, partial(list, [finding])) for finding in general)
    heaviest_first = sorted([*map(told_of, searches), *found], key=lambda search: -search.llr)
    return findings, partial(_steps, heaviest_first, {finding.rule for finding in findings})


def most_useful(rivals: Sequence[Finding], choices: Choices) -> list[Finding]:
    """Of one sentence's findings, the one to show, which carries the others in `also`.

    A precise fix is preferred to a note, and a note to any other finding. There is more than one only where
    a gate or `--fix` needs each of them.
    """

    def is_needed(finding: Finding) -> bool:
        return finding.replacement is not None or how_shown(finding.tell, choices) == "always"

    def usefulness(finding: Finding) -> tuple[bool, bool, bool, float]:
        is_note = finding.rule.startswith("note.")
        return is_needed(finding), finding.suggestion is not None, is_note, finding.llr

    if len(rivals) == 1:
        return list(rivals)
    best, *others = sorted(rivals, key=usefulness, reverse=True)
    unmarked = tuple(other for other in others if not is_needed(other))
    return [replace(best, also=unmarked), *filter(is_needed, others)]


def highest_paragraphs(document: Document, totals: Totals) -> list[Finding]:
    """The step that is left when nothing more particular can be said."""
    totals = np.where(document.parts.numbers(is_fields), np.nan, totals)
    highest_first = np.lexsort((-document.lengths, -totals))
    count = max(_FEWEST_HIGHEST, np.count_nonzero(totals >= BANDS["mild"]))
    named = highest_first[:count]
    high: list[int] = named[totals[named] > 0].tolist() or named[:1].tolist()
    places = LazySpans(lambda: (document.blocks[index].span for index in sorted(high)))
    return [Finding(HIGHEST, *document.blocks[high[0]].span, 0.0, scored=False, occurrences=places)]


def _steps(searches: Sequence[Search], marked: set[str]) -> Iterator[Finding]:
    """One for each tell, in the order of the searches. `marked` has the rules that have a finding."""

    def of_rule(rule: str) -> Iterator[Finding]:
        return (finding for search in searches if search.rule == rule for finding in search.find())

    def places(tell: Tell) -> list[Span]:
        return sorted({(finding.start, finding.end) for finding in of_rule(tell.id) if finding.tell == tell})

    seen = set()
    for finding in (finding for search in searches for finding in search.find()):
        if (tell := finding.tell) not in seen:
            seen.add(tell)
            if not any(rule in marked or any(of_rule(rule)) for rule in tell.same_as):
                yield replace(finding, occurrences=finding.occurrences or LazySpans(partial(places, tell)))
