"""Which files a run checks, and which of their findings it shows. Each is still weighed as a whole."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tell_engine.errors import TellError
from tell_engine.text import Document, parse
from tell_models import Progress
from tell_server.baseline import Accepted, baseline_of, entry_of, fingerprints, read_baseline
from tell_server.batch import Checked
from tell_server.changes import Change, changed_files, new_lines, staged_text
from tell_server.discovery import Problem, discover
from tell_server.files import MAX_BYTES, STDIN, decode, is_plain, read_text, within_limit


@dataclass(frozen=True)
class Selection:
    files: list[Path]
    given: Mapping[str, Any]
    texts: Mapping[Path, str] = field(default_factory=dict)
    """What is checked in place of a file: standard input, or its staged content."""
    changes: Mapping[Path, Change] = field(default_factory=dict)
    rules: frozenset[str] = frozenset()
    """If there are any, only these rules and packs are shown."""
    use_baseline: bool = True
    _baselines: dict[Path, Accepted] = field(default_factory=dict)

    def narrow(self, checked: Checked) -> Checked:
        assessment, path = checked.assessment, checked.path
        findings, document = assessment.findings, assessment.document
        if accepted := self._accepted(checked):
            named = zip(findings, fingerprints(assessment), strict=True)
            findings = [finding for finding, name in named if name not in accepted]
        if self.rules:
            findings = [f for f in findings if self.rules & {f.rule, f.rule.partition(".")[0]}]
        if findings and path in self.changes:
            new, locate = new_lines(self.changes[path], document.source, path), document.lines.locate
            findings = [
                f for f in findings if not new.isdisjoint(range(locate(f.start)[0], locate(f.end - 1)[0] + 1))
            ]
        return replace(checked, assessment=replace(assessment, findings=findings))

    def _accepted(self, checked: Checked) -> set[str]:
        if not self.use_baseline:
            return set()
        baseline = baseline_of(checked.path, checked.checker.settings)
        if baseline not in self._baselines:
            self._baselines[baseline] = read_baseline(baseline)
        accepted = self._baselines[baseline]
        return set(accepted.get(entry_of(checked.path, baseline), ())) if accepted else set()


def select_files(
    paths: Sequence[Path], given: Mapping[str, Any], stdin_name: Path | None = None
) -> tuple[Selection, list[Problem]]:
    name = stdin_name or STDIN
    files, problems = discover([name if path == STDIN else path for path in paths], given)
    texts = {}
    if STDIN in paths and name in files:
        try:
            texts[name] = decode(within_limit(sys.stdin.buffer.read(MAX_BYTES + 1), name), name).text
        except TellError as error:
            files.remove(name)
            problems.append(Problem(str(error)))
    return Selection(files, given, texts), problems


def select_changes(
    paths: Sequence[Path], given: Mapping[str, Any], ref: str | None, until: str | None = None
) -> tuple[Selection, list[Problem]]:
    """What has changed since `ref`, or without one, what is staged."""
    changes = changed_files(paths, ref, until)
    found, problems = discover(changes, given)
    files, texts = [], {}
    for path in found:
        try:
            if (text := staged_text(changes[path], path)) is not None:
                texts[path] = text
            files.append(path)
        except TellError as error:
            problems.append(Problem(str(error)))
    return Selection(files, given, texts, changes), [problem for problem in problems if problem.fails]


def read_documents(
    selection: Selection, progress: Progress | None = None
) -> tuple[dict[Path, Document], list[Problem]]:
    """Parsed and not weighed."""
    documents, problems = {}, []
    for done, path in enumerate(selection.files, 1):
        try:
            text = selection.texts[path] if path in selection.texts else read_text(path)
            documents[path] = parse(text, plain=is_plain(path))
        except TellError as error:
            problems.append(Problem(str(error)))
        if progress:
            progress("reading", done, len(selection.files))
    return documents, problems
