"""Results from earlier runs, so that an unchanged file is not checked again. Reading one needs no numpy.

Results quote drafts, so only their owner can read them, and they are kept only for the day of their run.
"""

import os
import pickle
import shutil
import site
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from functools import cache, partial
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any

from tell_engine.errors import TellError
from tell_engine.stored import read_bytes
from tell_models import PRESETS, cache_dir
from tell_models.store import digest
from tell_server.check.selection import Selection
from tell_server.config.settings import ANCHORS_VARIABLE, KEYS_VARIABLE, Settings, settings_for
from tell_server.workspace.baseline import Baseline
from tell_server.workspace.files import limit_of, repository_of, stamp_of

MOST_BYTES = 200_000_000
_PACKAGES = ("tell_engine", "tell_models", "tell_server", "tell_rulepacks")
_RUN = Path()
"""Stands for all the files of a run."""


def _results_folder() -> Path:
    return cache_dir() / "results"


def clear_results() -> Path:
    with suppress(FileNotFoundError):
        shutil.rmtree(_results_folder())
    return _results_folder()


class ResultCache:
    """Never raises: a cache that is damaged or cannot be written only costs checking again.

    `purpose` is all else that a file's result depends on, such as the output format. `context` is all else
    that the result of the whole run does.
    """

    def __init__(self, selection: Selection, purpose: object, context: object) -> None:
        self._selection, self._folder = selection, _results_folder() / str(date.today())
        asked = sorted(selection.given.items()), sorted(selection.rules), selection.use_baseline
        self._purpose = digest(Path.cwd(), purpose, asked)
        self._keys = self._present_keys(selection.files)
        if self._keys and len(self._keys) == len(selection.files):
            self._keys[_RUN] = digest(self._keys, context).encode()

    def read(self, path: Path = _RUN) -> Any:
        """The result for one file, or by default for the whole run. None if there is none."""
        with suppress(KeyError, OSError):
            key, entry = self._keys[path], self._entry(path).read_bytes()
            # The key holds facts that only this machine knows, so nobody else can plant a pickle that passes.
            if entry[:32] == sha256(key + entry[32:]).digest():
                return pickle.loads(entry[32:])
        return None

    def write(self, by_file: Mapping[Path, object], of_run: object | None) -> None:
        """A result is dropped if its file or its settings changed while it was being checked."""
        present = self._present_keys(by_file)
        kept = {path: by_file[path] for path, key in present.items() if key == self._keys.get(path)}
        if of_run and _RUN in self._keys and len(kept) == len(by_file):
            kept[_RUN] = of_run
        with suppress(OSError):
            room = self._make_room() if kept else 0
            for path, result in kept.items():
                data = pickle.dumps(result)
                if (room := room - len(data) - 32) > 0:
                    with open(self._entry(path), "wb", opener=partial(os.open, mode=0o600)) as file:
                        file.write(sha256(self._keys[path] + data).digest() + data)

    def _entry(self, path: Path) -> Path:
        """A file's new result replaces its old one, so deleted text does not linger."""
        return self._folder / digest(self._purpose, path)[:32]

    def _make_room(self) -> int:
        _results_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        for day in _results_folder().iterdir():
            if day != self._folder or _size(day) > MOST_BYTES // 2:
                shutil.rmtree(day, ignore_errors=True)
        self._folder.mkdir(exist_ok=True)
        return MOST_BYTES - _size(self._folder)

    def _present_keys(self, files: Iterable[Path]) -> dict[Path, bytes]:
        """A file whose result depends on more than can be known here gets no key."""
        has_secrets = any(map(os.environ.get, (KEYS_VARIABLE, ANCHORS_VARIABLE)))
        if has_secrets or repository_of(self._folder.resolve()):
            return {}
        # Many files share their settings, their baseline and their change.
        once, keys = cache(lambda state, *arguments: digest(state(*arguments))), {}
        for path in files:
            with suppress(TellError, OSError):
                if _is_self_contained(path, settings := settings_for(path, self._selection.given)):
                    shared = (
                        once(_installation),
                        once(_loaded_files, settings),
                        once(_repositories, path.parent),
                    )
                    baseline = once(_accepted, settings.baseline_of(path))
                    change = self._selection.bases.get(path)
                    old = change and (change.before, change.base, once(self._origins, change.origins))
                    is_narrowed = path in self._selection.changes
                    keys[path] = digest(shared, baseline, old, is_narrowed, self._content(path)).encode()
        return keys

    def _content(self, path: Path) -> object:
        change = self._selection.changes.get(path)
        if path in self._selection.texts and not change:
            raise TellError("standard input leaves no trace")
        content = (change and change.staged) or sha256(read_bytes(path, limit_of(path))).digest()
        return content, os.path.realpath(path)

    def _origins(self, origins: frozenset[tuple[Path, str]]) -> object:
        return [(file, blob, settings_for(file, self._selection.given)) for file, blob in sorted(origins)]


def _is_self_contained(path: Path, settings: Settings) -> bool:
    """Keys, certificates, manifests and the user's own models are not watched for changes."""
    extras = settings.watermarks or settings.trust_anchors or settings.detectgpt
    has_manifest = any(map(os.path.lexists, (f"{path}.c2pa", f"{path.parent / path.stem}.c2pa")))
    return not (extras or has_manifest or (settings.uses_models and settings.pair not in PRESETS))


def _installation() -> object:
    """More exact than a version. Installing or removing any package changes its folder's stamp."""
    own = [_stamps_in(folder) for name in _PACKAGES for folder in import_module(name).__path__]
    folders = [*site.getsitepackages(), site.getusersitepackages()]
    return sys.version, os.environ.get("PYTHONPATH"), list(map(list, own)), list(map(stamp_of, folders))


def _loaded_files(settings: Settings) -> object:
    return settings, settings.stamps()


def _repositories(folder: Path) -> object:
    """They decide what a code host calls the folder's files."""
    return repository_of(folder), repository_of(Path.cwd())


def _accepted(baseline: Path) -> object:
    return baseline, stamp_of(baseline), list(map(sorted, Baseline(baseline).orphans.values()))


def _stamps_in(folder: str) -> Iterator[object]:
    for entry in os.scandir(folder):
        if entry.is_file():
            yield entry.name, stamp_of(entry.path)
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _stamps_in(entry.path)


def _size(folder: Path) -> int:
    return sum(entry.stat().st_size for entry in os.scandir(folder))
