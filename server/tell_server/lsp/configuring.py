"""The checker in force for a draft. It is looked up at every check, so a change on disk needs no watcher."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tell_engine.errors import TellError
from tell_server.checker import Checker, checker_for
from tell_server.settings import SETTINGS_FILES, Settings, is_excluded, settings_for

WATCHED = [*(f"**/{name}" for name in SETTINGS_FILES), "**/*.{yaml,yml}", "**/profile.json"]
"""An editor that reports changes to these saves the writer from typing before a change shows."""

_stamps: dict[Path, tuple[int, int] | None] = {}


@dataclass(frozen=True)
class InForce:
    checker: Checker
    excluded: bool
    problems: list[str]


def setup_for(path: Path | None, given: Mapping[str, Any], last: "InForce | None") -> InForce:
    """As on the command line, except that broken settings do not stop the check."""
    try:
        checker = _up_to_date(settings_for(path, given))
        return InForce(checker, path is not None and is_excluded(path, given), checker.problems)
    except TellError as error:
        if last:
            return replace(last, problems=[str(error)])
        return InForce(_fallback(path, given), False, [str(error)])


def _fallback(path: Path | None, given: Mapping[str, Any]) -> Checker:
    """Whichever half of the settings is sound. The broken half may have said not to download models."""
    for half in ((path, None), (None, given)):
        with suppress(TellError):
            return _up_to_date(replace(settings_for(*half), models="off"))
    return checker_for(Settings(models="off"))


def _up_to_date(settings: Settings) -> Checker:
    stamps = {file: _stamp(file) for file in _loaded_files(settings)}
    if any(_stamps.get(file, stamp) != stamp for file, stamp in stamps.items()):
        checker_for.cache_clear()
    _stamps.update(stamps)
    return checker_for(settings)


def _loaded_files(settings: Settings) -> Iterable[Path]:
    yield from settings.packs
    if settings.voice:
        yield settings.voice
    if settings.profile:
        yield from settings.profile.glob("*")


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
