"""The pages that the server opens for the writer. They are kept outside the workspace, and are private."""

import atexit
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from secrets import token_hex

from tell_engine.stored import stored
from tell_models import cache_dir
from tell_models.store import digest

_REMOVE_AT_END_OF_INPUT = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], True)"
_A_DAY = 24 * 60 * 60


def page_path(name: str, subject: object, *, all_saved: bool = False) -> Path:
    """One place for each subject. Unless all that it quotes is saved, the page goes when the server stops."""
    folder = (_pages_folder() if all_saved else _own_folder()) / digest(subject)[:16]
    with stored(folder, "a folder"):
        _pages_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(parents=True, exist_ok=True)
    return folder / name


def write_page(name: str, subject: object, text: str) -> Path:
    with stored(page := page_path(name, subject), "a page"):
        page.write_text(text, encoding="utf-8")
    return page


def is_own_page(path: Path) -> bool:
    """TELL does not check its own pages."""
    return path.is_relative_to(_pages_folder())


def remove_old_pages() -> None:
    """Such as those that a power cut left behind."""
    for page in filter(Path.is_file, list(_pages_folder().rglob("*"))):
        with suppress(OSError):
            if page.stat().st_mtime < time.time() - _A_DAY:
                page.unlink()


@cache
def _own_folder() -> Path:
    """Editors often kill their servers, so a second process waits to remove the folder in that case."""
    folder = _pages_folder() / token_hex(8)
    command = [sys.executable, "-I", "-S", "-c", _REMOVE_AT_END_OF_INPUT, str(folder)]
    remover = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    atexit.register(remover.communicate)
    return folder


def _pages_folder() -> Path:
    return cache_dir().absolute() / "pages"
