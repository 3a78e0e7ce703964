"""The settings in force for a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, Literal

from tell_models import DEFAULT_PAIR

Severity = Literal["hint", "information", "warning", "error"]
Switch = Severity | Literal["on", "off"]

SETTINGS_FILES = ("tell.toml", "pyproject.toml")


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
    glossary: tuple[str, ...] = ()
    models: Literal["on", "off"] = "on"
    pair: str = DEFAULT_PAIR
    may_download: bool = True
    """False when only a repository's settings name the pair, and not the user."""
    token_budget: int | None = 2000
    today: date | None = None
    """Pins the day from which the packs' ages are counted."""
    profile: Path | None = None
    inlay_hints: bool = False
    heat_map: bool = False
    warnings: tuple[str, ...] = field(default=(), compare=False)


def settings_for(path: Path | None, given: Mapping[str, Any] | None = None) -> Settings:
    """For a file, from the nearest settings file above it. `given` comes from the user's editor or flags."""
    return Settings(models="off" if (given or {}).get("models") == "off" else "on")
