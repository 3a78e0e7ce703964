"""When each draft is checked, and who hears of it.

Each check runs on a thread of its own, so the event loop is always free to take an edit, and a slow document
holds up no other.
"""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tell_engine.errors import TellError
from tell_engine.stored import MAX_BYTES
from tell_server.config.settings import format_for
from tell_server.config.settings_file import SETTINGS_FILES
from tell_server.lsp.draft import Draft
from tell_server.lsp.editor import Editor, ProgressBar, path_of, with_notices
from tell_server.lsp.features.diagnostics import Diagnostic, diagnostics
from tell_server.lsp.features.lens import status
from tell_server.lsp.pages import is_own_page
from tell_server.lsp.positions import Text
from tell_server.lsp.scheduler import Schedulers
from tell_server.lsp.settings import Faults, InForce, SettingsWriter, Setups
from tell_server.lsp.snapshot import Snapshot
from tell_server.lsp.streams import describe
from tell_server.lsp.worker import Worker

T = TypeVar("T")

_CONFIGURATION_WAIT = 1.0
"""Seconds that a new draft waits for the editor's settings, so that it never shows a rule that is off."""
_MOST_CHECKS_AT_ONCE = 16
_SEARCH_KEPT = 30 * 60
"""Seconds. The search of a large workspace is slow to start, but holds hundreds of megabytes."""


class Session:
    def __init__(self, editor: Editor, debounce: float) -> None:
        self.editor, self.debounce = editor, debounce
        self.drafts: dict[str, Draft] = {}
        self.options: Mapping[str, Any] = {}
        """From `initializationOptions`."""
        self.rewrite_server: Mapping[str, Any] = {}
        """Also from there. The editor's `tell` section has no say, since a repository can often set it."""
        self.pushed: Mapping[str, Any] = {}
        """The `tell` section, from an editor that sends it unasked."""
        self.schedulers = Schedulers(editor)
        self.settings = SettingsWriter(editor)
        self.report: asyncio.Task[dict[str, str]] | None = None
        """The report that is being made, or else the last one."""
        self._setups, self._faults = Setups(), Faults(editor)
        self._threads = ThreadPoolExecutor(_MOST_CHECKS_AT_ONCE, "check")
        self._setup_thread = ThreadPoolExecutor(1, "settings")
        """Only one, so that drafts that open together share a checker."""
        self._searching, self._search_bar = asyncio.Lock(), ProgressBar(editor, "TELL")
        self._searcher = Worker(
            "the search for a word", with_notices(editor, self._search_bar.update), _SEARCH_KEPT
        )
        self._tasks: dict[str, asyncio.Task[object]] = {}

    def open(self, item: types.TextDocumentItem) -> None:
        if item.uri in self.drafts:
            self.close(item.uri)
        path, text = path_of(item.uri), Text.of(item.text, self.editor.encoding)
        if path and path.name in SETTINGS_FILES:
            self.settings.buffers[item.uri] = text
            return
        draft = self.drafts[item.uri] = Draft(item.uri, path, item.language_id, text, item.version)
        self._tasks[item.uri] = self.editor.spawn(self._keep_up(draft))
        draft.check_after(_CONFIGURATION_WAIT)
        self.editor.spawn(self._configure(draft))

    def edit(self, params: types.DidChangeTextDocumentParams) -> None:
        uri, changes = params.text_document.uri, params.content_changes
        if draft := self.drafts.get(uri):
            for change in changes:
                draft.edit(change)
            draft.version = params.text_document.version
            draft.check_after(self.debounce)
        elif uri in (buffers := self.settings.buffers):
            buffers[uri] = reduce(Text.edited, changes, buffers[uri])
            # An editor that reloads the file from disk moves the underlines that it was sent before.
            if (file := path_of(uri)) and self._faults.lie_in(file) and not self.settings.unsaved(file):
                self._faults.publish(file)

    def look_at(self, uri: str, offset: int) -> None:
        """The providers read first where the writer is looking."""
        draft = self.drafts[uri]
        draft.focus, draft.hovering = offset, True
        self.schedulers.wake(draft)

    def close(self, uri: str) -> None:
        self.settings.buffers.pop(uri, None)
        if draft := self.drafts.pop(uri, None):
            self._tasks.pop(uri).cancel()
            self.schedulers.drop(draft)
            draft.replace_rewrite(None)
            draft.snapshot, draft.diagnostics = None, []
            draft.settled.set()
            if not self.editor.pulls:
                self.editor.publish(uri, None, [])

    def reconfigure(self) -> None:
        """The editor's settings have changed."""
        for draft in self.drafts.values():
            self.editor.spawn(self._configure(draft))

    def reload(self) -> None:
        """A settings file or a pack may have changed."""
        for draft in self.drafts.values():
            draft.stale = True
            draft.check_again()
        for closed in self._faults.by_home.keys() - map(self.home_of, self.drafts.values()):
            self.editor.spawn(self._setup(closed, {}))

    def given(self, configuration: Mapping[str, Any]) -> Mapping[str, Any]:
        """The user's own settings, which win over a settings file."""
        layers = (self.options, self.pushed, configuration)
        return {
            key: value
            for layer in layers
            for key, value in layer.items()
            if value is not None and key != "rewrite"
        }

    def home_of(self, draft: Draft) -> Path | None:
        """Where a draft's settings are looked for. An untitled one belongs to the first folder."""
        return draft.path or next(iter(self.editor.roots), None)

    async def settled(self, uri: str, *, hurry: bool = False) -> Snapshot | None:
        """The snapshot of the present text. A writer who is waiting should not wait for the debounce."""
        if not (draft := self.drafts.get(uri)):
            return None
        if hurry and draft.setup and not draft.settled.is_set():
            draft.check_after(0)
        while not draft.settled.is_set():
            await draft.settled.wait()
        return draft.snapshot

    async def checked(self, draft: Draft) -> Snapshot:
        """For a command, which cannot do without one."""
        if not (snapshot := await self.settled(draft.uri, hurry=True)):
            raise TellError("this document is not checked")
        return snapshot

    async def as_asked(self, uri: str, *, hurry: bool = False) -> Snapshot | None:
        """For an answer that holds positions, which would be wrong in any other version of the text."""
        text = self.drafts[uri].text if uri in self.drafts else None
        snapshot = await self.settled(uri, hurry=hurry)
        if snapshot and snapshot.text is not text:
            raise JsonRpcException("The document has changed.", types.LSPErrorCodes.ContentModified)
        return snapshot

    async def search(self, work: Callable[..., T], *args: object) -> T:
        """In the worker that keeps the workspace's files parsed."""
        async with self._searching:
            with closing(self._search_bar):
                return await self._searcher.call(work, *args)

    async def off_the_loop(self, function: Callable[..., T], *args: object) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, function, *args)

    async def _configure(self, draft: Draft) -> None:
        draft.configuration = await self.editor.configuration(draft.uri)
        draft.check_after(0)

    async def _keep_up(self, draft: Draft) -> None:
        while True:
            await draft.due.wait()
            draft.due.clear()
            text, last, unasked = draft.text, draft.snapshot, draft.settled.is_set()
            try:
                snapshot = await self._check(draft, text)
                wanted = snapshot and draft.text is text
                drawn = self.editor.wants("tellDrawsPassages")
                found = await self.off_the_loop(diagnostics, snapshot, drawn) if wanted else []
            except Exception as error:
                why = str(error) if isinstance(error, TellError) else describe(error)
                self.editor.warn_once(f"TELL could not check a document: {why}")
                snapshot, found = None, []
            draft.snapshot = snapshot
            if draft.text is text:
                self._announce(draft, found, last, unasked)

    async def _setup(self, home: Path | None, configuration: Mapping[str, Any]) -> InForce:
        setup = await asyncio.get_running_loop().run_in_executor(
            self._setup_thread, self._setups.get, home, self.given(configuration)
        )
        self._faults.update(home, setup.faults)
        return setup

    async def _check(self, draft: Draft, text: Text) -> Snapshot | None:
        last = draft.snapshot
        setup = draft.setup = await self._setup(self.home_of(draft), draft.configuration)
        if not draft.included:
            return None
        if len(text.source) > MAX_BYTES:
            self.editor.warn_once(f"TELL does not check documents of more than {MAX_BYTES / 1e6:g} MB.")
        if len(text.source) > MAX_BYTES or (draft.path and (setup.excluded or is_own_page(draft.path))):
            return None
        checker, known, stale, draft.stale = setup.checker, draft.known, draft.stale, False
        if last and last.text is text and last.checker is checker and last.known is known and not stale:
            return last
        format = format_for(draft.path, checker.settings, draft.language)
        return await self.off_the_loop(Snapshot, text, draft.path, format, checker, known, last)

    def _announce(self, draft: Draft, found: list[Diagnostic], last: Snapshot | None, unasked: bool) -> None:
        """`unasked` means that the text is as it was, so the editor has no reason to ask again."""
        snapshot, changed = draft.snapshot, not unasked or found != draft.diagnostics
        draft.diagnostics = found
        draft.settled.set()
        if changed and not self.editor.pulls:
            self.editor.publish(draft.uri, draft.version, found)
        if unasked and snapshot is not last:
            shown = [s.settings for s in (last, snapshot) if s]
            layers = any(settings.inlay_hints or settings.heat_map for settings in shown)
            self.editor.refresh(diagnostics=changed, layers=layers)
        self.editor.send_status(draft.uri, draft.version, status(snapshot) if snapshot else None)
        for problem in snapshot.plan.problems if snapshot else ():
            self.editor.warn_once(f"TELL: {problem}")
        self.schedulers.wake(draft)
        if last and snapshot and last.checker is not snapshot.checker:
            self.schedulers.end_unused()
