"""What must be read outside the engine for a document, and the reading of it: see `tell_engine.readings`.

`requests` is quick enough for every keystroke. `read` is slow, and an editor calls it in a worker.
"""

import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from tell_engine.errors import TellError
from tell_engine.instruments import credentials, detectgpt, judge, watermark
from tell_engine.instruments.rules.uses import JUDGE
from tell_engine.readings import Reader, Readings
from tell_engine.text import Document
from tell_models import PRESETS, ModelError, Progress
from tell_server.checker import MODELS_OFF, Checker
from tell_server.discovery import Problem
from tell_server.files import decode, read_bytes, read_text
from tell_server.settings import Settings

KEYS_VARIABLE = "TELL_WATERMARKS"
ANCHORS_VARIABLE = "TELL_TRUST_ANCHORS"

_STAGES = {
    credentials.NAME: "verifying Content Credentials",
    watermark.NAME: "looking for watermarks",
    JUDGE: "judging figures of speech",
    detectgpt.NAME: "rewriting passages for DetectGPT",
}
_MAX_SETUP_BYTES = 1_000_000


@dataclass(frozen=True)
class Setup:
    """Which reader, and how it is opened. Readings stay true for as long as this stays the same."""

    instrument: str
    arguments: tuple[Hashable, ...] = field(repr=False)
    """For the reader's `open_reader`. They may hold a watermark's keys."""


@dataclass(frozen=True)
class Request:
    setup: Setup
    subjects: Sequence[Hashable]


Requests = Mapping[str, Request | str | Problem]
"""By instrument: what to read, or why there is nothing to, or what the user has to mend."""


def requests(document: Document, path: Path | None, checker: Checker) -> Requests:
    """An instrument that was not asked for, and has nothing to look at, is left out."""
    askers: dict[str, Callable[[], Request | str | None]] = {
        credentials.NAME: lambda: _credentials(document, path, checker),
        watermark.NAME: lambda: _watermark(document, checker),
        JUDGE: lambda: _judge(document, checker),
        detectgpt.NAME: lambda: _detectgpt(document, checker),
    }
    wanted: dict[str, Request | str | Problem] = {}
    for name, ask in askers.items():
        try:
            if checker.context.choices.wants(name) and (request := ask()):
                wanted[name] = request
        except TellError as error:
            wanted[name] = Problem(str(error))
    return wanted


def read(progress: Progress, setup: Setup, subjects: Sequence[Hashable]) -> dict[Hashable, Any]:
    """Raises TellError for a setup that the user must mend, and ModelError for one that cannot run here."""
    reader, stage, readings = open_reader(setup, progress), _STAGES[setup.instrument], {}
    subjects = list(dict.fromkeys(subjects))
    for done, subject in enumerate(subjects):
        progress(stage, done, len(subjects))
        readings[subject] = reader(subject)
    progress(stage, len(subjects), len(subjects))
    return readings


def read_all(wanted: Requests, failures: dict[Setup, Problem], progress: Progress) -> Readings:
    """A reader that fails goes into `failures`, and is not tried again."""
    readings: dict[str, Mapping[Any, Any] | str] = {}
    for name, request in wanted.items():
        if not isinstance(request, Request):
            readings[name] = request if isinstance(request, str) else request.message
            continue
        try:
            if request.setup not in failures:
                readings[name] = read(progress, request.setup, request.subjects)
        except (ModelError, TellError) as error:
            failures[request.setup] = Problem(str(error), fails=isinstance(error, TellError))
        if request.setup in failures:
            readings[name] = failures[request.setup].message
    return readings


def open_reader(setup: Setup, progress: Progress) -> Reader[Any, Any]:
    if not (slot := _slot(setup)):
        module = import_module(f"tell_models.readers.{setup.instrument}")
        slot.append(module.open_reader(progress, *setup.arguments))
    return slot[0]


@lru_cache(maxsize=len(_STAGES))
def _slot(setup: Setup) -> list[Reader[Any, Any]]:
    """Keeps the readers last used open. `progress` differs from call to call, so it cannot be in the key."""
    return []


def judge_setup(settings: Settings) -> Setup:
    """Whoever brings their own models has chosen no download."""
    return Setup(JUDGE, (settings.may_download and settings.pair in PRESETS,))


def detectgpt_setup(settings: Settings) -> Setup:
    download = settings.from_repository.isdisjoint({"detectgpt", "mask_filler"})
    return Setup(detectgpt.NAME, (settings.mask_filler, download, settings.pair, settings.may_download))


def watermark_setup(settings: Settings) -> Setup | None:
    """The variable holds the keys or their file's name. It wins over a repository's settings."""
    path, by_user = settings.watermarks, "watermarks" not in settings.from_repository
    if (variable := os.environ.get(KEYS_VARIABLE, "").strip()) and not (path and by_user):
        if variable.startswith(("[", "{")):
            return Setup(watermark.NAME, (variable, Path.cwd(), True))
        path, by_user = Path(variable).absolute(), True
    if not path:
        return None
    try:
        return Setup(watermark.NAME, (read_text(path, _MAX_SETUP_BYTES), path.parent, by_user))
    except TellError:
        # The name goes unsaid, since it may be a key that was given in place of its file.
        raise TellError("the file of watermark keys is missing, or is not a small text file") from None


def setups(settings: Settings) -> dict[str, Setup]:
    """The readers that need a model under these settings, by instrument."""
    found = [judge_setup(settings), detectgpt_setup(settings), watermark_setup(settings)]
    return {setup.instrument: setup for setup in found if setup}


def fetch(settings: Settings, progress: Progress) -> None:
    """The user has asked for every model that these settings use, whoever named it."""
    chosen = replace(settings, may_download=True, from_repository=frozenset())
    for setup in (
        Setup(JUDGE, (True,)),
        chosen.detectgpt and detectgpt_setup(chosen),
        watermark_setup(chosen),
    ):
        if isinstance(setup, Setup):
            open_reader(setup, progress)


def _asked(name: str, checker: Checker) -> bool:
    return checker.context.choices.switches.get(name, False)


def _credentials(document: Document, path: Path | None, checker: Checker) -> Request | str | None:
    settings, by_user = checker.settings, "trust_anchors" not in checker.settings.from_repository
    if not by_user:
        raise TellError(f"{settings.file}: only you can choose trust_anchors: set {ANCHORS_VARIABLE} instead")
    anchors = settings.trust_anchors or os.environ.get(ANCHORS_VARIABLE)
    if not path or not (sidecar := _sidecar(path)):
        return credentials.ABSENT if settings.trust_anchors or _asked(credentials.NAME, checker) else None
    setup = Setup(credentials.NAME, (read_text(Path(anchors), _MAX_SETUP_BYTES) if anchors else None,))
    return Request(setup, [(_content(document, path), read_bytes(sidecar))])


def _sidecar(path: Path) -> Path | None:
    """`plan.md.c2pa`, or `plan.c2pa` unless that could be meant for a `plan.png`."""
    full, short = f"{path}.c2pa", path.parent / f"{path.stem}.c2pa"
    # Unlike Path's, these take a name that is too long as a file that is not there.
    if os.path.isfile(full):  # noqa: PTH113
        return Path(full)
    with suppress(OSError):
        if short.is_file() and sum(other.stem == path.stem for other in path.parent.iterdir()) <= 2:
            return short
    return None


def _content(document: Document, path: Path) -> bytes:
    """A signature is over bytes: the file's, unless what is being checked is an unsaved or a staged text."""
    with suppress(TellError):
        if decode(data := read_bytes(path), path).text == document.source:
            return data
    return document.source.encode(errors="replace")


def _watermark(document: Document, checker: Checker) -> Request | str | None:
    if setup := watermark_setup(checker.settings):
        return Request(setup, watermark.subjects(document)) if document.blocks else "there is no prose"
    no_keys = f"it needs the generator's keys, from --watermarks or {KEYS_VARIABLE}"
    return no_keys if _asked(watermark.NAME, checker) else None


def _judge(document: Document, checker: Checker) -> Request | str | None:
    if not checker.uses_models:
        reason = MODELS_OFF
    elif not (uses := judge.subjects(document, checker.context)):
        reason = "no word here needs context"
    elif not judge.load_judge(checker.context.profile):
        reason = "the profile has no judge; `tell fit --only judge` makes one"
    else:
        return Request(judge_setup(checker.settings), uses)
    return reason if _asked(JUDGE, checker) else None


def _detectgpt(document: Document, checker: Checker) -> Request | str | None:
    if not checker.settings.detectgpt:
        return "it runs only with --detectgpt or its setting" if _asked(detectgpt.NAME, checker) else None
    # Not `uses_models`: it was asked for by name, so another instrument's switch does not stop it.
    if checker.settings.models == "off":
        return MODELS_OFF
    passages = detectgpt.subjects(document)
    return Request(detectgpt_setup(checker.settings), passages) if passages else detectgpt.NO_PASSAGE
