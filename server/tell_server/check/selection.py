"""Which files a run checks, and which of their findings it shows. Each is still weighed as a whole."""

import os
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from tell_engine.errors import Problem, TellError
from tell_engine.text import Document
from tell_engine.text.document import parse_source
from tell_engine.text.extracted import Source
from tell_models import Progress
from tell_models.store import unheard
from tell_server.config.settings import Settings, folder_filter, format_for, is_excluded, settings_for
from tell_server.workspace.baseline import Baseline
from tell_server.workspace.discovery import discover
from tell_server.workspace.files import STDIN, limit_of, read_source, source_of
from tell_server.workspace.git import Repository
from tell_server.workspace.git_changes import Change, Scope, changed_files, staged_text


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
    _baselines: dict[Path, Baseline] = field(default_factory=dict)

    def source_of(self, path: Path) -> Source:
        return self.texts[path] if path in self.texts else read_source(path)

    def baseline_for(self, path: Path, settings: Settings) -> Baseline | None:
        """Each is read only once."""
        if not self.use_baseline or not os.path.exists(file := settings.baseline_of(path)):  # noqa: PTH110
            return None
        if file not in self._baselines:
            self._baselines[file] = Baseline(file)
        return self._baselines[file]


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
    if whole and Repository(paths[0].resolve()).being_merged():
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
            commit = Repository(baseline.resolve()).last_commit_of(baseline.resolve())
            bases |= changed_files(files, Scope(commit))
        except TellError as error:
            problems.append(Problem(f"--fail-on-worse was not applied: {error}", fails=asked_by_flag))
    return replace(selection, bases=bases), problems


def read_documents(
    selection: Selection, progress: Progress = unheard
) -> tuple[dict[Path, Document], list[Problem]]:
    """Parsed and not weighed."""
    documents, problems = {}, []
    for done, path in enumerate(selection.files, 1):
        try:
            text = selection.source_of(path)
            documents[path] = parse_source(text, format_for(path, settings_for(path, selection.given)))
        except TellError as error:
            problems.append(Problem(str(error)))
        progress("reading", done, len(selection.files))
    return documents, problems


def documents_in(
    paths: Sequence[Path], given: Mapping[str, Any], progress: Progress = unheard
) -> tuple[dict[Path, Document], list[Problem]]:
    selection, unfound = select_files(paths, given)
    documents, unread = read_documents(selection, progress)
    return documents, [*unfound, *unread]
