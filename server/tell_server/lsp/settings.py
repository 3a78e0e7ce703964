"""The settings in an editor: those in force for a draft, their faults, and changes that can be undone.

They are looked up at every check, so a change on disk needs no watcher.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsprotocol import types

from tell_engine.errors import TellError
from tell_server.check.checker import Checker, checker_cache
from tell_server.config.settings import Found, Settings, is_excluded, settings_for
from tell_server.config.settings_file import SETTINGS_FILES, SettingsError, TextRange, nearest
from tell_server.lsp.editor import Editor, path_of
from tell_server.lsp.features.diagnostics import SOURCE
from tell_server.lsp.positions import ENCODINGS, Text
from tell_server.workspace.files import read_text, with_plain_line_ends
from tell_server.workspace.safe_write import require_inside

if TYPE_CHECKING:
    from tell_server.config.settings_edit import Edit

WATCHED = [*(f"**/{name}" for name in SETTINGS_FILES), "**/*.{yaml,yml}", "**/profile.json"]
"""An editor that reports changes to these saves the writer from typing before a change shows."""
_WHOLE_LINE = 10**6


@dataclass(frozen=True)
class Fault:
    message: str
    file: Path | None = None
    span: TextRange | None = None


@dataclass(frozen=True)
class InForce:
    checker: Checker
    excluded: bool
    faults: list[Fault]


class Setups:
    """As on the command line, except that broken settings do not stop the check."""

    def __init__(self) -> None:
        self._checker_for = checker_cache()
        self._last_good: dict[Path | None, InForce] = {}
        """By a draft's path."""
        self._good_files: dict[Path | None, Found] = {}
        """What each settings file last held, for the drafts that are opened while it is broken."""

    def get(self, path: Path | None, given: Mapping[str, Any]) -> InForce:
        try:
            found = nearest(path) if path else (None, {})
            setup = self._last_good[path] = self._setup(path, given, found)
        except TellError as error:
            place = (error.file, error.span) if isinstance(error, SettingsError) else ()
            fault = Fault(str(error), *place)
            last = self._last_good.get(path) or self._fallback(path, given, self._good_files.get(fault.file))
            return replace(last, faults=[fault])
        self._good_files[found[0]] = found
        return setup

    def _setup(self, path: Path | None, given: Mapping[str, Any], found: Found) -> InForce:
        checker = self._checker_for(settings := settings_for(path, given, found))
        faults = [_fault_from(problem, settings) for problem in checker.problems]
        return InForce(checker, path is not None and is_excluded(path, given, found), faults)

    def _fallback(self, path: Path | None, given: Mapping[str, Any], earlier: Found | None) -> InForce:
        with suppress(TellError):
            if earlier and earlier[0]:
                return self._setup(path, given, earlier)
        # Whichever half of the settings is sound. The broken half may have said not to download models.
        for half in ((path, None), (None, given)):
            with suppress(TellError):
                return InForce(self._checker_for(replace(settings_for(*half), models="off")), False, [])
        return InForce(self._checker_for(Settings(models="off")), False, [])


def _fault_from(problem: str, settings: Settings) -> Fault:
    """A checker's problem is only a sentence. It may start with the name of a file and a line."""
    for file in filter(None, (settings.file, *settings.packs)):
        if place := re.match(rf"{re.escape(str(file))}:(\d+):", problem):
            return Fault(problem, file, TextRange(int(place[1]), 1, int(place[1]), _WHOLE_LINE))
    return Fault(problem)


class Faults:
    """Tells the writer once of each fault in the settings, and underlines it in the file that has it."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.by_home: dict[Path | None, Sequence[Fault]] = {}
        """By the path whose settings were looked up. A fault stays underlined after its draft is closed."""

    def update(self, home: Path | None, faults: Sequence[Fault]) -> None:
        before = self._all()
        self.by_home = {path: found for path, found in (self.by_home | {home: faults}).items() if found}
        after = self._all()
        for fault in before - after:
            self._editor.forget(f"TELL: {fault.message}")
        for fault in faults:
            self._editor.warn_once(f"TELL: {fault.message}")
        for file in {fault.file for fault in before ^ after if fault.file}:
            self.publish(file)

    def lie_in(self, file: Path) -> list[Fault]:
        return [fault for fault in self._all() if fault.file == file]

    def publish(self, file: Path) -> None:
        underlines = [self._underline(fault, file) for fault in self.lie_in(file)]
        self._editor.publish(file.as_uri(), None, underlines)

    def _all(self) -> set[Fault]:
        return {fault for faults in self.by_home.values() for fault in faults}

    def _underline(self, fault: Fault, file: Path) -> types.Diagnostic:
        source = ""
        with suppress(TellError):
            source = read_text(file)
        text = Text.of(source, self._editor.encoding)
        line, column, end_line, end_column = fault.span or (1, 1, 1, _WHOLE_LINE)
        start, end = types.Position(line - 1, column - 1), types.Position(end_line - 1, end_column - 1)
        where = text.range(*Text(text.lines, ENCODINGS["utf-32"]).span(types.Range(start, end)))
        complaint = re.sub(rf"^{re.escape(str(file))}(:\d+)*: ", "", fault.message)
        return types.Diagnostic(where, complaint, types.DiagnosticSeverity.Error, source=SOURCE)


@dataclass(frozen=True)
class Change:
    file: Path
    before: str | None
    """None where there was no such file."""
    after: str
    done: str


class SettingsWriter:
    """Changes a settings file without losing the writer's unsaved edits to it."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.buffers: dict[str, Text] = {}
        """The settings files that are open in the editor, by URI."""
        self.changes: list[Change] = []
        """Those that can be undone, the latest last."""

    def file_for(self, home: Path) -> Path:
        """The settings file in force for a path, or else a new one at the top of its workspace folder."""
        file, _ = nearest(home)
        folders = [root for root in self._editor.roots if home.is_relative_to(root)] or [home.parent]
        return file or max(folders, key=lambda folder: len(folder.parts)) / SETTINGS_FILES[0]

    def reversals(self, home: Path | None) -> "dict[str, Edit]":
        """What can be taken back in the settings file for a path. A broken file has nothing."""
        from tell_server.config.settings_edit import reversals

        with suppress(TellError):
            return reversals(nearest(home)[1] if home else {})
        return {}

    def read(self, file: Path) -> str | None:
        """The text as the writer has it, or None if there is no such file."""
        return self.buffers[uri].source if (uri := self.unsaved(file)) else _on_disk(file)

    def unsaved(self, file: Path) -> str | None:
        """The URI of the file's buffer, if that has edits which are not on disk."""
        own = (uri for uri in self.buffers if path_of(uri) == file)
        return next((uri for uri in own if not _same(self.buffers[uri].source, _on_disk(file))), None)

    async def make(self, change: Change) -> None:
        await self._write(change.file, change.after)
        self.changes.append(change)

    async def undo(self, change: Change) -> None:
        if change not in self.changes or not _same(self.read(change.file), change.after):
            raise TellError(f"{change.file} has changed since TELL {change.done}, so undo that by hand")
        await self._write(change.file, change.before)
        self.changes.remove(change)

    async def _write(self, file: Path, source: str | None) -> None:
        """To disk if possible, so that it takes effect at once, here and on the command line."""
        from tell_server.config.settings_edit import save

        require_inside(file, file.parent)
        if uri := self.unsaved(file):
            if not await self._editor.apply(uri, [difference(self.buffers[uri], source or "")]):
                raise TellError(f"{file} has unsaved edits; save it and try again")
        elif source is None:
            file.unlink()
        else:
            save(file, source)


def _on_disk(file: Path) -> str | None:
    return read_text(file) if file.exists() else None


def _same(one: str | None, other: str | None) -> bool:
    """Editors even out line ends, and some add one at the end of a file."""
    return with_plain_line_ends(one or "").rstrip("\n") == with_plain_line_ends(other or "").rstrip("\n")


def difference(text: Text, new: str) -> types.TextEdit:
    """Only the lines that differ, so that the writer's cursor stays where it is."""
    old_lines, new_lines = text.lines, Text.of(new, text.encoding).lines
    above = sum(takewhile(bool, map(eq, old_lines, new_lines)))
    below = sum(takewhile(bool, map(eq, old_lines[above:][::-1], new_lines[above:][::-1])))
    start, end = (sum(map(len, old_lines[:count])) for count in (above, len(old_lines) - below))
    return types.TextEdit(text.range(start, end), "".join(new_lines[above : len(new_lines) - below]))
