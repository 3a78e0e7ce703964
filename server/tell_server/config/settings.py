"""The settings in force for a file, and whether and how they have it read.

`settings.schema.json` says what each key means.
"""

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, Literal

import regex

from tell_engine.choices import Term
from tell_engine.errors import TellError
from tell_engine.instruments.rules.pattern_limits import PATTERN_SECONDS, TimeLimit
from tell_engine.text import Span
from tell_engine.text.formats import BY_NAME, COMMENTED_COPY, UNKNOWN, WORD, Format, format_of
from tell_engine.text.ignores import merged
from tell_models import DEFAULT_PAIR, Backend
from tell_server.config import settings_file
from tell_server.config.settings_file import Table
from tell_server.workspace.files import absolute, repository_of, stamp_of, starts_as_asciidoc
from tell_server.workspace.globs import covers, parse_globs

Severity = Literal["hint", "information", "warning", "error"]
Switch = Severity | Literal["on", "off"]
Found = tuple[Path | None, Table]
"""A settings file, and what it holds."""

KEYS_VARIABLE = "TELL_WATERMARKS"
ANCHORS_VARIABLE = "TELL_TRUST_ANCHORS"

_PATHS = ("packs", "profile", "voice", "baseline", "watermarks", "trust_anchors")
"""Keys whose values start at the settings file's folder."""
_GUARDED = {"detectgpt", "mask_filler", "watermarks", "trust_anchors"}
"""Keys that can start a download or confer trust, which only the user may do."""

_COMMONEST_FLAGS = (
    '{"models": "off"}',
    '{"fail_on_certain": true}',
    '{"models": "off", "fail_on_certain": true}',
)
"""Those of --no-models and --hook."""

_globs = lru_cache(maxsize=256)(parse_globs)


@dataclass(frozen=True)
class Settings:
    """Hashable, so that files under equal settings share one `Checker`."""

    file: Path | None = None
    """The settings file that these came from."""
    rules: tuple[tuple[str, Switch], ...] = ()
    """By a rule's id, or by a pack's or an instrument's name. A severity also switches a rule on."""
    packs: tuple[Path, ...] = ()
    """The writer's own pack files."""
    allow: tuple[str, ...] = ()
    glossary: tuple[Term, ...] = ()
    include: tuple[tuple[Path, tuple[str, ...]], ...] = ()
    """Each list of patterns, with the folder that they start at."""
    formats: tuple[tuple[Path, str, str], ...] = ()
    """A folder, a pattern that starts at it, and the name of a format."""
    skip: tuple[str, ...] = ()
    latex_read: tuple[str, ...] = ()
    latex_skip: tuple[str, ...] = ()
    models: Literal["on", "off"] = "on"
    pair: str = DEFAULT_PAIR
    may_download: bool = True
    """False when only a repository's settings name the pair, and not the user."""
    backend: Backend = "auto"
    token_budget: int | None = 2000
    detectgpt: bool = False
    mask_filler: str = "google-t5/t5-small"
    watermarks: Path | None = None
    trust_anchors: Path | None = None
    from_repository: frozenset[str] = frozenset()
    """The guarded keys whose values come from a settings file."""
    today: date | None = None
    """Pins the day from which the packs' ages are counted."""
    profile: Path | None = None
    voice: Path | None = None
    baseline: Path | None = None
    fail_on: Literal["mild", "elevated", "strong", "never"] = "never"
    fail_on_certain: bool = False
    fail_on_worse: bool = False
    max_findings: int | None = None
    inlay_hints: bool = False
    heat_map: bool = False

    def project_of(self, path: Path) -> Path:
        """The folder of the settings file; failing that the path's repository, or the working folder."""
        return self.file.parent if self.file else repository_of(path) or Path.cwd()

    def baseline_of(self, path: Path) -> Path:
        return self.baseline or self.project_of(path) / ".tell-baseline.json"

    def stamps(self) -> tuple[object, ...]:
        """They change when the user's own packs, voice or profile do."""
        profile = sorted(self.profile.glob("*")) if self.profile else []
        return tuple(map(stamp_of, [*self.packs, *filter(None, [self.voice]), *profile]))

    @property
    def uses_models(self) -> bool:
        return self.models == "on" and ("models", "off") not in self.rules

    @property
    def gated(self) -> bool:
        """Whether anything can fail a run."""
        errors = any(switch == "error" for _, switch in self.rules)
        switched_on = self.fail_on_certain or self.fail_on_worse
        return errors or switched_on or self.fail_on != "never" or self.max_findings is not None


def settings_for(
    path: Path | None, given: Mapping[str, Any] | None = None, found: Found | None = None
) -> Settings:
    """For a file or a folder, from the nearest settings file above it.

    `given` comes from the user's editor or flags, and wins. With no path, it is all there is.
    `found` stands in for the settings file on disk.
    """
    file, layers = _layers(path, given, found)
    values: dict[str, Any] = {}
    rules: dict[str, Switch] = {}
    for origin, table in layers:
        folder = origin.parent if origin else Path.cwd()
        for part in _applying(table, folder, path):
            for name, switch in part.get("rules", {}).items():
                # Switching on a rule that is on already must not cost it its severity.
                if switch != "on" or rules.get(name, "off") == "off":
                    rules[name] = switch
            for key in part.keys() & Settings.__dataclass_fields__.keys() - {"rules"}:
                value = _converted(key, part[key], folder)
                values[key] = (*values.get(key, ()), *value) if isinstance(value, tuple) else value
            if guarded := part.keys() & _GUARDED:
                before = values.get("from_repository", frozenset())
                values["from_repository"] = before | guarded if origin else before - guarded
            if "pair" in part:
                values["may_download"] = origin is None or part["pair"] == DEFAULT_PAIR
    return Settings(file=file, rules=tuple(rules.items()), **values)


def is_excluded(path: Path, given: Mapping[str, Any] | None = None, found: Found | None = None) -> bool:
    """Whether the settings say never to check this file."""
    return any(
        _matches(table.get("exclude", ()), origin.parent if origin else Path.cwd(), path)
        for origin, table in _layers(path, given, found)[1]
    )


def format_for(path: Path | None, settings: Settings, language: str = "") -> Format:
    """The settings decide, then the file's name, then an editor's language id. The result applies `skip`."""
    named = [name for folder, pattern, name in settings.formats if path and _matches([pattern], folder, path)]
    format = BY_NAME[named[-1]] if named else format_of(path.name if path else "", language)
    if not named and path and path.suffix.lower() == ".asc" and language != "asciidoc":
        format = BY_NAME["asciidoc"] if starts_as_asciidoc(path) else UNKNOWN
    if format.name == "latex":
        format = replace(format, commands=(settings.latex_read, settings.latex_skip))
    return replace(format, skip=partial(_skipped_regions, settings.skip)) if settings.skip else format


def is_included(path: Path | None, settings: Settings, language: str = "") -> bool:
    """Whether a folder run checks this file. Source code and unknown types need `include`."""
    format = format_for(path, settings, language)
    if format in (WORD, BY_NAME["html"]) and path and path.stem.endswith(COMMENTED_COPY):
        return False
    if format != UNKNOWN and not format.is_code:
        return True
    for folder, patterns in settings.include:
        # A pattern for a whole folder, such as `src/`, does not mean its images and archives.
        by_name = [line for line in patterns if format.is_code or _names_files(line, path)]
        if path and _matches(by_name, folder, path):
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


def _layers(
    path: Path | None, given: Table | None, found: Found | None
) -> tuple[Path | None, list[tuple[Path | None, Table]]]:
    file, table = found or (settings_file.nearest(absolute(path)) if path else (None, {}))
    layers = [(file, table)]
    # An editor sends null for what the user has not set.
    if chosen := {key: value for key, value in (given or {}).items() if value is not None}:
        layers.append((None, _checked(json.dumps(chosen, default=str))))
    return file, layers


@lru_cache(maxsize=16)
def _checked(given: str) -> Table:
    """The same flags come with every file of a run. The commonest need not wait for the validator to load."""
    table: Table = json.loads(given)
    return table if given in _COMMONEST_FLAGS else settings_file.checked(table, None)


def _applying(table: Table, folder: Path, path: Path | None) -> Iterator[Table]:
    yield table
    for override in table.get("overrides", ()):
        if path and _matches(override["paths"], folder, path):
            yield override


def _matches(lines: Sequence[str], folder: Path, path: Path) -> bool:
    """Whether patterns that start at a folder select a file."""
    if not lines or not (path := absolute(path)).is_relative_to(folder):
        return False
    return covers(_globs(tuple(lines)), path.relative_to(folder).as_posix())


def _converted(key: str, value: Any, folder: Path) -> Any:
    if key == "include":
        return ((folder, tuple(value)),)
    if key == "formats":
        return tuple((folder, pattern, name) for pattern, name in value.items())
    if isinstance(value, list):
        return tuple(_converted(key, item, folder) for item in value)
    if key in _PATHS:
        return absolute(folder / value.replace("\\", "/"))
    match key:
        case "glossary":
            return Term.of(value)
        case "today":
            return date.fromisoformat(value)
        case "token_budget":
            return int(value) or None
        case "pair" | "mask_filler":
            parts = [part.strip() for part in value.split(",")]
            folders = {part: str(folder / part) for part in parts if os.path.isdir(folder / part)}  # noqa: PTH112
            return ",".join(folders.get(part, part) for part in parts)
    return value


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
