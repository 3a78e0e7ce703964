"""Where the server puts the pages that it opens for the writer: outside the workspace, and private."""

from pathlib import Path

from tell_engine.errors import TellError
from tell_models import cache_dir
from tell_models.store import digest


def path_for(name: str, subject: object) -> Path:
    """The same place each time for one subject, so that pages do not pile up."""
    folder = _folder() / digest(subject)[:16]
    try:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise TellError(f"{folder}: {error.strerror}") from error
    return folder / name


def holds(path: Path) -> bool:
    """TELL does not check its own pages."""
    return path.is_relative_to(_folder())


def _folder() -> Path:
    return cache_dir().absolute() / "pages"
