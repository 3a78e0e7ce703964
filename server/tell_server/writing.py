"""The only way that checking changes a file."""

import os
import shutil
from pathlib import Path

from tell_engine.errors import TellError
from tell_server.discovery import repository_of
from tell_server.settings import Settings


def project_of(path: Path, settings: Settings) -> Path:
    """The folder of a file's settings; failing that its repository, or the working folder."""
    return settings.file.parent if settings.file else repository_of(path) or Path.cwd()


def require_inside(path: Path, project: Path) -> None:
    """A repository must not steer a write elsewhere, by its settings or by a symbolic link."""
    target, top = Path(os.path.realpath(path)), (repository_of(project) or project).resolve()
    if not target.is_relative_to(top) or ".git" in target.relative_to(top).parts:
        raise TellError(f"{path}: not written, since it leads outside the project in {top}")


def write_atomically(path: Path, data: bytes) -> None:
    """A reader sees the old bytes or the new ones. The file keeps its permissions."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".tell-{os.urandom(6).hex()}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise TellError(f"{path}: the file is read-only")
        with draft.open("xb") as file:
            try:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
                file.close()
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise TellError(f"{path}: {error.strerror}") from error
