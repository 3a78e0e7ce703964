"""The user's cache folder: where things go, and how they get there whole."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tell_models.errors import failing_as

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, how much of it is done, and its total."""

_MANIFEST = "manifest.json"


def cache_dir() -> Path:
    """The folder for models and scores. TELL_CACHE_DIR overrides the platform's."""
    if override := os.environ.get("TELL_CACHE_DIR"):
        return Path(override).expanduser()
    from platformdirs import user_cache_path

    return user_cache_path("tell", appauthor=False)


def download_folder(hub_id: str, only: tuple[str, ...] = ()) -> Path:
    """`only` names the files, where the whole checkpoint is not wanted."""
    name = hub_id.replace("/", "--")
    return cache_dir() / "downloads" / (f"{name}+{digest(only)[:8]}" if only else name)


def hub_id_of(download: Path) -> str:
    return download.name.partition("+")[0].replace("--", "/")


def pair_folder(name: str) -> Path:
    """Holds a pair's name, its graphs and its scores."""
    return cache_dir() / "pairs" / digest(name)[:16]


def graph_folder(name: str, *made_from: object) -> Path:
    return pair_folder(name) / f"{digest(*made_from)[:16]}.graphs"


def graph_folders(name: str) -> list[Path]:
    return list(pair_folder(name).glob("*.graphs"))


def register(name: str) -> Path:
    folder = pair_folder(name)
    if not (folder / "name").exists():
        with failing_as(f"cannot write to the cache folder {cache_dir()}"):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "name").write_text(name, encoding="utf-8")
    return folder


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def file_digest(path: Path) -> str:
    """A hash of the contents, remembered for as long as the file's size and time stay the same."""
    stat = path.stat()
    memo = cache_dir() / "digests" / digest(str(path), stat.st_size, stat.st_mtime_ns)
    with suppress(OSError, ValueError):
        if len(known := memo.read_text(encoding="ascii")) == 64:
            return known
    with path.open("rb") as file:
        value = hashlib.file_digest(file, "sha256").hexdigest()
    with suppress(OSError):
        memo.parent.mkdir(parents=True, exist_ok=True)
        memo.write_text(value, encoding="ascii")
    return value


def is_whole(folder: Path, without: tuple[str, ...] = ()) -> bool:
    """Whether `make_once` finished this folder, and no file has been lost or cut short since.

    Files whose names end as in `without` are not looked for.
    """
    try:
        sizes = json.loads((folder / _MANIFEST).read_bytes())
        return all(name.endswith(without) or (folder / name).stat().st_size == sizes[name] for name in sizes)
    except (OSError, ValueError, AttributeError, TypeError):
        return False


def make_once(
    folder: Path,
    fill: Callable[[Path], None],
    progress: Progress | None = None,
    is_made: Callable[[Path], bool] = is_whole,
) -> None:
    """Have `fill` write the folder unless it is there. Other processes see all of it or none."""
    if is_made(folder):
        return
    staging = folder.with_name(f"{folder.name}.partial")
    with locked(folder, progress):
        if is_made(folder):
            return
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        try:
            fill(staging)
            # With forward slashes, so that a cache can be copied from one system to another.
            sizes = {path.relative_to(staging).as_posix(): path.stat().st_size for path in _files(staging)}
            (staging / _MANIFEST).write_text(json.dumps(sizes), encoding="utf-8")
            shutil.rmtree(folder, ignore_errors=True)
            staging.rename(folder)
        finally:
            shutil.rmtree(staging, ignore_errors=True)


@contextmanager
def locked(folder: Path, progress: Progress | None) -> Iterator[None]:
    """Waits until no other process is writing the folder. An editor and a command may both be."""
    from filelock import FileLock, Timeout

    lock, waited = FileLock(folder.with_name(f"{folder.name}.lock")), False
    with failing_as(f"cannot write to the cache folder {cache_dir()}"):
        folder.parent.mkdir(parents=True, exist_ok=True)
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.5)
            except Timeout:
                waited = True
            if waited and progress:
                progress("waiting for another TELL process to prepare the models", int(lock.is_locked), 1)
        try:
            yield
        finally:
            lock.release()


def size_of(folder: Path) -> int:
    """Bytes in a folder that something else may be writing to."""
    total = 0
    for path in _files(folder):
        with suppress(OSError):
            total += path.stat().st_size
    return total


def _files(folder: Path) -> list[Path]:
    return [Path(parent, name) for parent, _, names in os.walk(folder) for name in names]
