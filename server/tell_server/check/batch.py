"""Check files one after another, so that one bad file costs only its own result."""

from collections import deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tell_engine.added import Added
from tell_engine.assessment import Assessment
from tell_engine.errors import NoTextError, Problem, TellError, unknown
from tell_engine.instruments.registry import BUILT_IN, instruments
from tell_engine.text import Document
from tell_engine.text.document import parse_source
from tell_engine.text.extracted import Source
from tell_engine.text.formats import UNKNOWN, Format
from tell_engine.text.ignores import COMMANDS
from tell_models import Progress
from tell_models.store import unheard
from tell_server.check.checker import Checker, checker_cache
from tell_server.check.pipeline import Readers, plan
from tell_server.check.selection import Selection
from tell_server.config.settings import format_for, settings_for

CHECKING = "checking"
"""The stage of progress that counts files."""

_KEPT_DOCUMENTS, _KEPT_CHARACTERS = 50, 300_000

_UNKNOWN_TYPE = "unknown file type, so it was read as plain text; `formats` in the settings can name its type"


@dataclass(frozen=True)
class Checked:
    path: Path
    checker: Checker
    assessment: Assessment
    is_repeatable: bool = False
    """Whether only TELL's own instruments took part, and there was no problem to tell of."""
    added: Added | None = None
    """Its new text, where it is compared with an earlier version."""


class Batch:
    """Keeps the packs, profiles and models that its files need loaded from one file to the next."""

    def __init__(self) -> None:
        self.checker_for, self.readers = checker_cache(), Readers()
        self.old_wording: dict[Hashable, set[int]] = {}
        self._recent: deque[Document] = deque(maxlen=_KEPT_DOCUMENTS)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads its own."""
        return Batch, ()

    def parse(self, source: Source, format: Format) -> Document:
        """The latest stay alive, so what another version or file shares with them is not measured again."""
        self._recent.append(document := parse_source(source, format))
        while sum(len(each.source) for each in self._recent) > _KEPT_CHARACTERS:
            self._recent.popleft()
        return document

    def check(self, selection: Selection, progress: Progress = unheard) -> Iterator[Checked | Problem]:
        """Each file, whole and under its own settings. `progress` may raise to stop the run."""
        self.readers.progress, files = progress, selection.files
        for done, path in enumerate(files):
            progress(CHECKING, done, len(files))
            yield from self._check(path, selection)
        progress(CHECKING, len(files), len(files))

    def _check(self, path: Path, selection: Selection) -> Iterator[Checked | Problem]:
        try:
            checker = self.checker_for(settings_for(path, selection.given))
            yield from map(Problem, checker.problems)
            text = selection.source_of(path)
        except TellError as error:
            # A figure that a folder happens to hold must not fail the run.
            yield Problem(str(error), fails=path in selection.named or not isinstance(error, NoTextError))
            return
        if (format := format_for(path, checker.settings)) == UNKNOWN:
            yield Problem(f"{path}: {_UNKNOWN_TYPE}", fails=False)
        try:
            planned = plan(self.parse(text, format), checker, path)
            assessment = self.readers.read_and_check(planned)
        except TellError as error:
            yield Problem(f"{path}: {error}")
            return
        problems = [*self.readers.problems, *map(Problem, planned.problems)]
        problems += _misspelt_comments(path, planned.document, checker)
        yield from problems
        is_repeatable = not (problems or checker.problems or format == UNKNOWN) and instruments() == BUILT_IN
        yield Checked(path, checker, assessment, is_repeatable)


def _misspelt_comments(path: Path, document: Document, checker: Checker) -> Iterator[Problem]:
    for start, command, rules in document.ignores.comments:
        wrong = [unknown("comment", command, COMMANDS)] if command not in COMMANDS else []
        wrong += [unknown("rule", rule, checker.finding_names) for rule in rules if rule not in checker.names]
        if wrong:
            yield Problem(f"{path}:{document.lines.locate(start)[0] + 1}: {wrong[0]}", fails=False)
