"""Check files one after another, so that one bad file costs only its own result."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tell_engine.assessment import Assessment
from tell_engine.errors import TellError
from tell_engine.instruments import predictability
from tell_engine.instruments.contract import ModelScores
from tell_engine.reference import TokenScores
from tell_engine.text import Document, parse
from tell_engine.text.ignores import COMMANDS
from tell_models import PRESETS, ModelError, Progress, open_pair
from tell_server import readers
from tell_server.checker import MODELS_OFF, Checker, checker_for
from tell_server.discovery import Problem
from tell_server.files import is_plain, read_text
from tell_server.naming import unknown
from tell_server.settings import Settings, settings_for

if TYPE_CHECKING:
    from tell_models.pair import Pair

__all__ = ["CHECKING", "Checked", "Problem", "check_files"]

CHECKING = "checking"
"""The stage of progress that counts files."""

_LETTERS_A_STEP = 20_000
"""How much the models read between two reports of progress."""


@dataclass(frozen=True)
class Checked:
    path: Path
    checker: Checker
    assessment: Assessment


def check_files(
    files: Sequence[Path],
    given: Mapping[str, Any] | None = None,
    *,
    texts: Mapping[Path, str] | None = None,
    progress: Progress | None = None,
) -> Iterator[Checked | Problem]:
    """Each file, under its own settings, and each problem once.

    `given` is as for `settings_for`: `{"models": "off"}` leaves the models out. `texts` stands in for
    the files that it names. `progress(stage, done, total)` may raise to stop the run.
    """
    texts, progress = texts or {}, progress or (lambda stage, done, total: None)
    models, said = _Models(progress), set[Problem]()
    for done, path in enumerate(files):
        progress(CHECKING, done, len(files))
        for result in _check(path, given, texts.get(path), models):
            if isinstance(result, Checked):
                yield result
            elif result not in said:
                said.add(result)
                yield result
    progress(CHECKING, len(files), len(files))


def _check(
    path: Path, given: Mapping[str, Any] | None, text: str | None, models: "_Models"
) -> Iterator[Checked | Problem]:
    try:
        checker = checker_for(settings_for(path, given))
        yield from map(Problem, checker.problems)
        text = read_text(path) if text is None else text
    except TellError as error:
        yield Problem(str(error))
        return
    try:
        document = parse(text, plain=is_plain(path))
        wanted = readers.requests(document, path, checker)
        readings = readers.read_all(wanted, models.failed_readers, models.progress)
        assessment = checker.assess(document, models.score(document, checker), readings)
    except TellError as error:
        yield Problem(f"{path}: {error}")
        return
    yield from (*models.failures.values(), *models.failed_readers.values())
    for pair in models.pairs.values():
        yield from (Problem(notice, fails=False) for notice in pair.notices)
    yield from (request for request in wanted.values() if isinstance(request, Problem))
    yield from _misspelt_comments(path, document, checker)
    yield Checked(path, checker, assessment)


def _misspelt_comments(path: Path, document: Document, checker: Checker) -> Iterator[Problem]:
    for start, command, rules in document.ignores.comments:
        wrong = [unknown("comment", command, COMMANDS)] if command not in COMMANDS else []
        wrong += [unknown("rule", rule, checker.finding_names) for rule in rules if rule not in checker.names]
        if wrong:
            yield Problem(f"{path}:{document.lines.locate(start)[0] + 1}: {wrong[0]}", fails=False)


class _Models:
    """Opens a pair when a text first needs it, and does not try a pair that has failed again."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.pairs: dict[str, Pair] = {}
        self.failures: dict[str, Problem] = {}
        self.failed_readers: dict[readers.Setup, Problem] = {}

    def score(self, document: Document, checker: Checker) -> ModelScores | str:
        settings = checker.settings
        if not checker.uses_models:
            return MODELS_OFF
        if not predictability.sample(document, None):
            return "too little running prose"
        if settings.pair not in self.failures:
            try:
                return self._scores(predictability.sample(document, settings.token_budget), settings)
            except ModelError as error:
                # A preset fails for want of a network. Any other pair is a setting to mend.
                fails = settings.pair not in PRESETS
                self.failures[settings.pair] = Problem(f"checking without models: {error}", fails)
        return "the models could not be loaded"

    def _scores(self, texts: list[str], settings: Settings) -> ModelScores:
        if settings.pair not in self.pairs:
            opened = open_pair(settings.pair, download=settings.may_download, progress=self.progress)
            self.pairs[settings.pair] = opened
        pair, steps = self.pairs[settings.pair], list(_steps(texts))
        scores: dict[str, TokenScores] = {}
        for step in steps:
            scores.update(zip(step, pair.score(step), strict=True))
            if len(steps) > 1:
                self.progress("scoring paragraphs", len(scores), len(texts))
        return ModelScores(pair.name, scores, settings.token_budget)


def _steps(texts: list[str]) -> Iterator[list[str]]:
    start = letters = 0
    for end, text in enumerate(texts, 1):
        letters += len(text)
        if letters >= _LETTERS_A_STEP or end == len(texts):
            yield texts[start:end]
            start, letters = end, 0
