"""The one folder that the server may read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from os.path import realpath
from pathlib import Path

from tell_engine.errors import TellError
from tell_engine.stored import READ_GUARD
from tell_models import cache_dir
from tell_server.config.profiles import SHIPPED_PROFILE
from tell_server.config.settings import ANCHORS_VARIABLE, KEYS_VARIABLE, Settings
from tell_server.config.settings_file import SETTINGS_FILES
from tell_server.workspace.files import STDIN, absolute

_READ_ABOVE = (*SETTINGS_FILES, ".gitignore", ".git/info/exclude")
"""These are read in the folders above as well, since `tell check` would obey them."""


class Folder:
    """It is the working folder, so that paths read as they do in `tell check`."""

    def __init__(self) -> None:
        self.root = Path(realpath(Path.cwd()))
        own = [SHIPPED_PROFILE, cache_dir() / "downloads"]
        self._folders = [self.root, *(Path(realpath(folder)) for folder in own)]
        by_user = filter(None, map(os.environ.get, (KEYS_VARIABLE, ANCHORS_VARIABLE)))
        self._files = {above / name for above in self.root.parents for name in _READ_ABOVE}
        self._files |= {Path(realpath(name.strip())) for name in by_user}

    def path_of(self, name: str) -> Path:
        """For a name that an agent gave. Whether an outside file exists makes no difference to the error."""
        if not name or "\0" in name:
            raise TellError("a path cannot be empty or hold a null character")
        if not self.root.parents:
            raise TellError("the server was started at the top of the disk; start it as `tell mcp FOLDER`")
        real, as_written = Path(realpath(name)), absolute(Path(name))
        if not real.is_relative_to(self.root):
            raise self._outside(name)
        # A link keeps its own name, and so its own format and settings.
        keep = as_written.is_relative_to(self.root) and Path(realpath(as_written)) == real
        path = (as_written if keep else real).relative_to(self.root)
        return self.root / path if path == STDIN else path

    @contextmanager
    def guarding_reads(self) -> Iterator[None]:
        """Covers all that a file can lead to: its settings, packs, profile, voice, baseline and so on."""
        token = READ_GUARD.set(self.require_readable)
        try:
            yield
        finally:
            READ_GUARD.reset(token)

    def require_readable(self, path: Path) -> None:
        real = Path(realpath(path))
        if real not in self._files and not any(map(real.is_relative_to, self._folders)):
            raise self._outside(path)

    def confined(self, settings: Settings) -> Settings:
        """Settings can start no download, and can name no model outside the folder."""
        names = settings.pair.split(",") if settings.uses_models else []
        names += [settings.mask_filler] if settings.detectgpt else []
        # Model runtimes open their own files, which the guard on reads does not see.
        for model in map(Path, filter(os.path.isdir, names)):
            self.require_readable(model)
            for file in (*model.glob("*"), *model.glob("*/*")):
                self.require_readable(file)
        return replace(settings, may_download=False)

    def _outside(self, name: Path | str) -> TellError:
        return TellError(f"{name}: not read, since it leads outside the server's folder, {self.root}")
