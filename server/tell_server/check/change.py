"""Narrows a result to what was selected, such as the text that a change adds, which is weighed by itself."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import Any

from tell_engine.added import Added, joins_old_text, new_text, pooled, wording_of
from tell_engine.errors import TellError
from tell_engine.evidence import Finding
from tell_engine.fusion import BANDS
from tell_engine.passages import PASSAGE
from tell_engine.text.formats import MARKDOWN, MARKUP, PLAIN
from tell_engine.text.prose import WORD
from tell_server.check.batch import Batch, Checked
from tell_server.check.pipeline import plan
from tell_server.check.selection import Selection
from tell_server.config.settings import format_for, settings_for
from tell_server.workspace.baseline import fingerprints
from tell_server.workspace.files import source_of
from tell_server.workspace.git_changes import Change, content_of, lines_with, new_lines, old_texts

_USES_OF_A_WORD = 3
"""One earlier use makes a phrase the project's own, but a single word needs this many."""
_SEARCHED = [suffix for each in (MARKDOWN, PLAIN, *MARKUP) for suffix in each.suffixes]


def as_selected(checked: Checked, selection: Selection, batch: Batch) -> Checked:
    if base := selection.bases.get(checked.path):
        checked = _with_added(checked, base, batch, selection.given)
    checked, change = _narrowed(checked, selection), selection.changes.get(checked.path)
    return _without_own_terms(checked, change) if change else checked


def _narrowed(checked: Checked, selection: Selection) -> Checked:
    assessment, path = checked.assessment, checked.path
    findings, document = assessment.marks, assessment.document
    if baseline := selection.baseline_for(path, checked.checker.settings):
        accepted = baseline.accepted_in(path, set(names := fingerprints(assessment)))
        findings = [f for f, name in zip(findings, names, strict=True) if name not in accepted]
    if selection.rules:
        findings = [f for f in findings if selection.rules & {f.rule, f.rule.partition(".")[0]}]
    steps = tuple if selection.rules or baseline else assessment.find_steps
    if change := selection.changes.get(path):
        new = cache(lambda: new_lines(document.source, old_texts(change, path)))
        locate, all_steps = document.lines.locate, steps

        def is_new(start: int, end: int) -> bool:
            return not new().isdisjoint(range(locate(start)[0], locate(end - 1)[0] + 1))

        def steps() -> Iterable[Finding]:
            return (step for step in all_steps() if any(starmap(is_new, step.occurrences)))

        findings = [f for f in findings if is_new(f.start, f.end)]
    shown = {finding.start for finding in findings if finding.tell is PASSAGE}
    passages = [passage for passage in assessment.passages if passage.start in shown]
    findings = [finding for finding in findings if finding.tell is not PASSAGE]
    narrowed = replace(assessment, findings=findings, passages=passages, find_steps=steps)
    return replace(checked, assessment=narrowed)


def _with_added(checked: Checked, change: Change, batch: Batch, given: Mapping[str, Any]) -> Checked:
    if change.origins not in batch.old_wording:
        batch.old_wording[change.origins] = _old_wording(change, batch, given)
    whole = alone = checked.assessment
    new = new_text(whole.document, batch.old_wording[change.origins])
    if len(new.blocks) < len(whole.document.blocks):
        alone = batch.readers.read_and_check(plan(new, checked.checker))
    added = Added(alone, to_old_text=joins_old_text(new))
    if added.stands_out:
        # A quiet page shows few findings, and the writer must be told what to change. No more become errors.
        more = (finding for finding in alone.findings if checked.checker.severity(finding) != "error")
        by_place = {(each.start, each.end, each.rule): each for each in (*more, *whole.findings)}
        gave_way = {(other.start, other.end, other.rule) for each in alone.findings for other in each.also}
        findings = [by_place[place] for place in sorted(by_place.keys() - gave_way)]
        steps = (alone if any(alone.find_steps()) else whole).find_steps
        whole = replace(whole, findings=findings, find_steps=steps)
    return replace(checked, assessment=whole, added=added)


def all_added(each: Mapping[Path, Added | None], batch: Batch, given: Mapping[str, Any]) -> Added | None:
    """The new text of several files as one text, under the settings of the file that has most of it."""
    if len(by_file := {path: added for path, added in each.items() if added and added.words}) < 2:
        return next(iter(by_file.values()), None)
    checker = batch.checker_for(settings_for(max(by_file, key=lambda path: by_file[path].words), given))
    document = pooled(piece for added in by_file.values() for piece in added.pieces)
    assessment = batch.readers.read_and_check(plan(document, checker))
    return Added(assessment, to_old_text=all(added.to_old_text for added in by_file.values()))


def _without_own_terms(checked: Checked, change: Change) -> Checked:
    """Hides the findings on wording that the project's older text uses, where nothing else stands out."""
    assessment = checked.assessment
    if assessment.fusion.total >= BANDS["elevated"] or (checked.added and checked.added.stands_out):
        return checked
    terms = {id(finding): _terms_of(finding, checked) for finding in assessment.findings}
    if not (cues := {max(term, key=len) for each in terms.values() for term in each}):
        return checked
    older = lines_with(cues, _SEARCHED, change)
    own = {key for key, each in terms.items() if each and all(_is_used(term, older) for term in each)}
    findings = [finding for finding in assessment.findings if id(finding) not in own]
    return replace(checked, assessment=replace(assessment, findings=findings))


def _old_wording(change: Change, batch: Batch, given: Mapping[str, Any]) -> set[int]:
    wording = set()
    for file, blob in change.origins:
        data = content_of(blob, change.repository, file)
        # An old version that cannot be read had no text to move.
        with suppress(TellError):
            format = format_for(file, settings_for(file, given))
            wording |= wording_of(batch.parse(source_of(data, file), format))
    return wording


def _terms_of(finding: Finding, checked: Checked) -> set[tuple[str, ...]]:
    """The words of each use. There are none where old uses are no excuse."""
    assessment, name, pack = checked.assessment, finding.rule, finding.rule.partition(".")[0]
    is_shipped = any(rule.shipped and rule.id == name for rule in assessment.context.rulebook.rules)
    is_wanted = assessment.context.choices.asks_for(name) or checked.checker.severity(finding) == "error"
    in_passage = any(passage.start <= finding.start < passage.end for passage in assessment.passages)
    if not is_shipped or pack == "chatbot" or is_wanted or in_passage:
        return set()
    spans = [(finding.start, finding.end), *finding.occurrences]
    terms = {tuple(WORD.findall(assessment.document.source[start:end].lower())) for start, end in spans}
    return terms if all(terms) else set()


def _is_used(term: tuple[str, ...], text: str) -> bool:
    """A use in quotation marks does not count, since a style guide quotes what it bans."""
    pattern = r"(?<![\w\"“'‘`-])" + r"[\s*_]+".join(map(re.escape, term)) + r"(?![\w-])"
    return len(re.findall(pattern, text, re.IGNORECASE)) >= (1 if len(term) > 1 else _USES_OF_A_WORD)
