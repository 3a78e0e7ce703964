"""Which files are checked without being named, and in which format each is read, under the settings."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import regex

from tell_engine.errors import TellError
from tell_engine.instruments.rules.pattern_limits import TimeLimit
from tell_engine.instruments.rules.rulebook import PATTERN_SECONDS
from tell_engine.text import Span
from tell_engine.text.formats import BY_NAME, COMMENTED_COPY, UNKNOWN, WORD, Format, format_of
from tell_engine.text.ignores import merged
from tell_server.config.settings import Settings, matches, settings_for
from tell_server.workspace.paths import absolute


def format_for(path: Path | None, settings: Settings, language: str = "") -> Format:
    """The settings decide, then the file's name, then an editor's language id. The result applies `skip`."""
    named = [name for folder, pattern, name in settings.formats if path and matches([pattern], folder, path)]
    format = BY_NAME[named[-1]] if named else format_of(path.name if path else "", language)
    return replace(format, skip=partial(_skipped_regions, settings.skip)) if settings.skip else format


def is_included(path: Path | None, settings: Settings, language: str = "") -> bool:
    """Whether a folder run checks this file. Source code and unknown types need `include`."""
    format = format_for(path, settings, language)
    if format == WORD and path and path.stem.endswith(COMMENTED_COPY):
        return False
    if format != UNKNOWN and not format.is_code:
        return True
    for folder, patterns in settings.include:
        # A pattern for a whole folder, such as `src/`, does not mean its images and archives.
        by_name = [line for line in patterns if format.is_code or _names_files(line, path)]
        if path and matches(by_name, folder, path):
            return True
    return False


def folder_filter(given: Mapping[str, Any]) -> Callable[[Path], bool]:
    """`is_included` for one run. It reads each folder's settings once."""

    @cache
    def settings_in(folder: Path) -> Settings:
        try:
            return settings_for(folder, given)
        except TellError:
            # The mistake is reported when a file under these settings is checked.
            return Settings()

    return lambda path: is_included(path, settings_in(absolute(path).parent))


def _names_files(pattern: str, path: Path | None) -> bool:
    """Whether the pattern ends with the file's suffix or name, as `*.wiki` does. A negation always counts."""
    ending = path and (path.suffix or path.name)
    return pattern.startswith("!") or bool(ending and pattern.endswith(ending))


def _skipped_regions(patterns: tuple[str, ...], source: str) -> list[Span]:
    limit = TimeLimit(PATTERN_SECONDS)
    limit.allow_for(source)
    found = (
        span
        for number, pattern in enumerate(patterns, 1)
        for span in limit.spans(regex.compile(pattern), source, f"pattern {number} of skip in the settings")
    )
    return merged([(start, end) for start, end in found if start < end])
