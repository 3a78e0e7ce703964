"""The fitted files that the settings name: a profile's folder, and a voice."""

from pathlib import Path
from typing import TYPE_CHECKING

import tell_models
from tell_server.workspace.files import read_text
from tell_server.workspace.safe_write import Output

if TYPE_CHECKING:
    from tell_engine.voice.distance import Space
    from tell_engine.voice.own_voice import Voice


SHIPPED_PROFILE = Path(tell_models.__file__).parent / "weights"
VOICE = Output("a voice", rb'\{\s*"format": ?\d+,\s*"words": ?\d+,\s*"texts":')


def profile_with(file: str, profile: Path | None) -> Path:
    """A profile that was fitted without one of its parts borrows the shipped one."""
    return profile if profile and (profile / file).exists() else SHIPPED_PROFILE


def own_space(profile: Path | None) -> "Space":
    from tell_engine.voice import people

    return people.load_people(profile_with(people.FILE, profile))


def open_voice(path: Path, space: "Space") -> "Voice":
    """The caller chooses the space. A file may be anyone's, so it never gets to choose a model."""
    from tell_engine.voice.own_voice import read_voice

    return read_voice(read_text(path), path, space)
