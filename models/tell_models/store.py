"""The user's cache folder: where things go, how they get there whole, and how they are taken out."""

import hashlib
import json
import os
import shutil
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tell_models.errors import failing_as
from tell_models.sources import PRESETS, is_hub_id, resolve

Progress = Callable[[str, int, int], None]
"""Called with a stage's name, how much of it is done, and its total."""

_MANIFEST = "manifest.json"
_CONTENTS = {"digests", "downloads", "fit", "packs.json", "pages", "pairs", "renames", "results"}


def unheard(stage: str, done: int, total: int) -> None:
    """The `Progress` of a caller that shows none."""


def cache_dir() -> Path:
    """The private folder for models and scores. TELL_CACHE_DIR overrides the platform's."""
    if override := os.environ.get("TELL_CACHE_DIR"):
        folder = Path(override).expanduser()
    else:
        from platformdirs import user_cache_path

        folder = user_cache_path("tell", appauthor=False)
    # A cache that cannot be written is reported by whatever needs to write to it.
    with suppress(OSError):
        private = folder / "pairs" if override and _has_other_uses(folder) else folder
        private.mkdir(stat.S_IRWXU, parents=True, exist_ok=True)
        if (mode := private.stat().st_mode) & (stat.S_IRWXG | stat.S_IRWXO):
            private.chmod(mode & stat.S_IRWXU)
    return folder


def _has_other_uses(folder: Path) -> bool:
    """A folder such as /tmp is not TELL's to close. Pages, results and renames close their own parts."""
    if not folder.is_dir() or not (mode := folder.stat().st_mode) & (stat.S_IRWXG | stat.S_IRWXO):
        return False
    return bool(mode & stat.S_ISVTX) or any(path.name not in _CONTENTS for path in folder.iterdir())


def download_folder(hub_id: str, only: tuple[str, ...] = ()) -> Path:
    """`only` names the files, where the whole checkpoint is not wanted."""
    name = hub_id.replace("/", "--")
    return cache_dir() / "downloads" / (f"{name}+{digest(only)[:8]}" if only else name)


def pair_folder(name: str) -> Path:
    """Holds a pair's name, its graphs and its scores."""
    return cache_dir() / "pairs" / digest(name)[:16]


def register(name: str) -> Path:
    folder = pair_folder(name)
    if not (folder / "name").exists():
        with failing_as(f"cannot write to the cache folder {cache_dir()}"):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / "name").write_text(name, encoding="utf-8")
    return folder


def scores_file(name: str) -> Path:
    """Scores say much about a draft, so their file stays private even in a copy of the cache."""
    path = register(name) / "scores.sqlite"
    with suppress(OSError):
        path.touch()
        path.chmod(stat.S_IRUSR | stat.S_IWUSR)
    return path


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def file_digest(path: Path) -> str:
    """A hash of the contents, remembered for as long as the file's size and time stay the same."""
    status = path.stat()
    memo = cache_dir() / "digests" / digest(str(path), status.st_size, status.st_mtime_ns)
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
    progress: Progress = unheard,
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
def locked(folder: Path, progress: Progress) -> Iterator[None]:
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
            if waited:
                progress("waiting for another TELL process to prepare the models", int(lock.is_locked), 1)
        try:
            yield
        finally:
            lock.release()


def pairs() -> dict[str, list[Path]]:
    """The presets and then every other pair that has been opened, each with its own folder and downloads."""
    return {name: [pair_folder(name), *downloads_of(name)] for name in (*PRESETS, *_opened())}


def downloads_of(pair: str) -> list[Path]:
    return [download_folder(model) for model in PRESETS.get(pair) or pair.split(",") if is_hub_id(model)]


def other_downloads() -> dict[str, list[Path]]:
    """Those that belong to no pair, such as the judge's encoder, by their hub ids."""
    found: dict[str, list[Path]] = {}
    unpaired = set(cache_dir().glob("downloads/*")).difference(*pairs().values())
    for folder in filter(is_whole, sorted(unpaired)):
        found.setdefault(folder.name.partition("+")[0].replace("--", "/"), []).append(folder)
    return found


def remove(name: str) -> int:
    """Delete another download, or a pair's graphs, scores and unshared downloads. Returns the bytes freed."""
    folders = list(filter(Path.exists, other_downloads().get(name) or _unshared(name)))
    freed = size_of(folders)
    for folder in folders:
        with failing_as(f"cannot remove {folder}"):
            shutil.rmtree(folder)
    return freed


def _unshared(pair: str) -> set[Path]:
    # A listed name is taken as it is, since the folder that it names may be gone.
    name = pair if pair in _opened() else resolve(pair).name
    shared = {folder for other in _opened() if other != name for folder in downloads_of(other)}
    return {pair_folder(name), *downloads_of(name)} - shared


def _opened() -> list[str]:
    return sorted(path.read_text(encoding="utf-8") for path in cache_dir().glob("pairs/*/name"))


def size_of(paths: Iterable[Path]) -> int:
    """Bytes in files and folders that something else may be writing to."""
    total = 0
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            total += size_of(_files(path)) if stat.S_ISDIR(status.st_mode) else status.st_size
    return total


def _files(folder: Path) -> list[Path]:
    return [Path(parent, name) for parent, _, names in os.walk(folder) for name in names]
