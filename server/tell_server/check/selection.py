"""Which files a run checks, and which of their findings it shows. Each is still weighed as a whole."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tell_engine.errors import TellError
from tell_engine.text import Document
from tell_engine.text.document import parse_source
from tell_engine.text.extracted import Source
from tell_models import Progress
from tell_server.config.settings import folder_filter, format_for, is_excluded, settings_for
from tell_server.workspace.baseline import (
    Accepted,
    entry_of,
    fingerprints,
    inherited,
    orphans_of,
    read_baseline,
)
from tell_server.workspace.discovery import discover
from tell_server.workspace.files import STDIN, limit_of, read_source, source_of
from tell_server.workspace.git import being_merged, last_commit_of, open_repository
from tell_server.workspace.git_changes import Change, Scope, changed_files, new_lines, old_texts, staged_text
from tell_server.workspace.problem import Problem

if TYPE_CHECKING:
    from tell_engine.evidence import Finding
    from tell_server.check.batch import Checked


@dataclass(frozen=True)
class Selection:
    files: list[Path]
    given: Mapping[str, Any]
    texts: Mapping[Path, Source] = field(default_factory=dict)
    """What is checked in place of a file: standard input, or its staged content."""
    changes: Mapping[Path, Change] = field(default_factory=dict)
    """Only the new lines of these files are shown."""
    bases: Mapping[Path, Change] = field(default_factory=dict)
    """What these files are compared with, to find their new text."""
    rules: frozenset[str] = frozenset()
    """If there are any, only these rules and packs are shown."""
    use_baseline: bool = True
    named: frozenset[Path] = frozenset()
    """The paths that the user gave, as opposed to the files that were found in folders."""
    _baselines: dict[Path, tuple[Accepted, list[set[str]]]] = field(default_factory=dict)

    def narrow(self, checked: "Checked") -> "Checked":
        # Files are selected before the engine is imported, since their results may all be cached.
        from tell_engine.passages import PASSAGE

        assessment, path = checked.assessment, checked.path
        findings, document = assessment.marks, assessment.document
        if self.has_baseline(checked):
            names = fingerprints(assessment)
            accepted = self._accepted(checked, names)
            findings = [f for f, name in zip(findings, names, strict=True) if name not in accepted]
        if self.rules:
            findings = [f for f in findings if self.rules & {f.rule, f.rule.partition(".")[0]}]
        steps = tuple if self.rules or self.has_baseline(checked) else assessment.find_steps
        if change := self.changes.get(path):
            new = cache(lambda: new_lines(document.source, old_texts(change, path)))
            locate, all_steps = document.lines.locate, steps

            def is_new(start: int, end: int) -> bool:
                return not new().isdisjoint(range(locate(start)[0], locate(end - 1)[0] + 1))

            def steps() -> "Iterable[Finding]":
                return (step for step in all_steps() if any(starmap(is_new, step.occurrences)))

            findings = [f for f in findings if is_new(f.start, f.end)]
        shown = {finding.start for finding in findings if finding.tell is PASSAGE}
        passages = [passage for passage in assessment.passages if passage.start in shown]
        findings = [finding for finding in findings if finding.tell is not PASSAGE]
        return replace(
            checked, assessment=replace(assessment, findings=findings, passages=passages, find_steps=steps)
        )

    def has_baseline(self, checked: "Checked") -> bool:
        return self.use_baseline and os.path.exists(checked.checker.settings.baseline_of(checked.path))  # noqa: PTH110

    def _accepted(self, checked: "Checked", names: Sequence[str]) -> set[str]:
        baseline = checked.checker.settings.baseline_of(checked.path)
        if baseline not in self._baselines:
            accepted = read_baseline(baseline)
            self._baselines[baseline] = accepted, orphans_of(accepted, baseline)
        accepted, orphans = self._baselines[baseline]
        entry = entry_of(checked.path, baseline)
        return set(accepted[entry]) if entry in accepted else inherited(names, orphans)


def select_files(
    paths: Sequence[Path], given: Mapping[str, Any], stdin_name: Path | None = None
) -> tuple[Selection, list[Problem]]:
    name = stdin_name or STDIN
    files, problems = discover(
        [name if path == STDIN else path for path in paths],
        partial(is_excluded, given=given),
        folder_filter(given),
    )
    texts = {}
    if STDIN in paths and name in files:
        try:
            texts[name] = source_of(sys.stdin.buffer.read(limit_of(name) + 1), name)
        except TellError as error:
            files.remove(name)
            problems.append(Problem(str(error)))
    return Selection(files, given, texts, named=frozenset(paths)), problems


def select_changes(
    paths: Sequence[Path], given: Mapping[str, Any], scope: Scope, *, unchanged_too: bool = False
) -> tuple[Selection, list[Problem]]:
    """With `unchanged_too`, a file that is named and has no change is checked whole."""
    changes = changed_files(paths, scope, folder_filter(given))
    whole = [path for path in filter(os.path.isfile, paths) if unchanged_too and path not in changes]
    # To finish a merge, pre-commit also names the files that only our side had changed.
    if whole and being_merged(open_repository(paths[0].resolve())):
        whole = []
    found, problems = discover([*changes, *whole], partial(is_excluded, given=given))
    if unchanged_too:
        # pre-commit names every `.asc` file, keys and signatures too.
        found = [path for path in found if path.suffix.lower() != ".asc" or folder_filter(given)(path)]
    files, texts = [], {}
    for path in found:
        try:
            if path in changes and (text := staged_text(changes[path], path)) is not None:
                texts[path] = text
            files.append(path)
        except TellError as error:
            problems.append(Problem(str(error)))
    selection = Selection(files, given, texts, changes, bases=changes)
    return selection, [problem for problem in problems if problem.fails]


def with_baseline_bases(selection: Selection) -> tuple[Selection, list[Problem]]:
    """Lets `fail_on_worse` compare each file with what it was when its baseline was committed."""
    gated: dict[Path, list[Path]] = defaultdict(list)
    for file in selection.files:
        # Settings that cannot be read are reported when the file is checked.
        with suppress(TellError):
            if (settings := settings_for(file, selection.given)).fail_on_worse:
                gated[settings.baseline_of(file)].append(file)
    bases: dict[Path, Change] = {}
    problems = []
    asked_by_flag = bool(selection.given.get("fail_on_worse"))
    for baseline, files in gated.items():
        try:
            if not (selection.use_baseline and baseline.is_file()):
                raise TellError("it needs --diff, --staged or a baseline to compare with")
            commit = last_commit_of(baseline.resolve(), open_repository(baseline.resolve()))
            bases |= changed_files(files, Scope(commit))
        except TellError as error:
            problems.append(Problem(f"--fail-on-worse was not applied: {error}", fails=asked_by_flag))
    return replace(selection, bases=bases), problems


def read_documents(
    selection: Selection, progress: Progress | None = None
) -> tuple[dict[Path, Document], list[Problem]]:
    """Parsed and not weighed."""
    documents, problems = {}, []
    for done, path in enumerate(selection.files, 1):
        try:
            text = selection.texts[path] if path in selection.texts else read_source(path)
            documents[path] = parse_source(text, format_for(path, settings_for(path, selection.given)))
        except TellError as error:
            problems.append(Problem(str(error)))
        if progress:
            progress("reading", done, len(selection.files))
    return documents, problems
