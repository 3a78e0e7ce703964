"""What the server may ask of the editor, and show in it. An editor that cannot do a thing is not asked."""

import asyncio
import os
import uuid
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from tell_models import Progress
from tell_server.check.providers import PRIVATE, DownloadNotice
from tell_server.lsp.positions import ENCODINGS, Encoding
from tell_server.lsp.streams import failure_in_words

STATUS = "tell/status"


def path_of(uri: str) -> Path | None:
    """None for an untitled buffer, or anything else that is not a file."""
    with suppress(ValueError):
        if (path := to_fs_path(uri)) and "\0" not in path:
            return Path(path)
    return None


class Editor:
    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self._said: set[str] = set()
        self._tasks: set[asyncio.Task[Any]] = set()

    def can(self, capability: str) -> Any:
        return get_capability(self.server.client_capabilities, capability)

    def wants(self, extra: str) -> bool:
        """Whether the client has asked for one of TELL's additions to the protocol."""
        experimental = self.can("experimental")
        return isinstance(experimental, dict) and bool(experimental.get(extra))

    @property
    def encoding(self) -> Encoding:
        return ENCODINGS[self.server.workspace.position_encoding or "utf-16"]

    @property
    def pulls(self) -> bool:
        """An editor that cannot be told to pull again would miss the findings that come without an edit."""
        refreshes = self.can("workspace.diagnostics.refresh_support")
        return self.can("text_document.diagnostic") is not None and bool(refreshes)

    @property
    def takes_action_literals(self) -> bool:
        return self.can("text_document.code_action.code_action_literal_support") is not None

    @property
    def roots(self) -> list[Path]:
        workspace = self.server.workspace
        uris = [folder.uri for folder in workspace.folders.values()] or [workspace.root_uri or ""]
        return [path for uri in uris if (path := path_of(uri))]

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        """Run in the background. asyncio alone would let go of the task, and log its exception whole."""

        def finish(task: asyncio.Task[object]) -> None:
            self._tasks.remove(task)
            if not task.cancelled() and (error := task.exception()):
                self.warn_once(failure_in_words(error))

        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(finish)
        return task

    async def ask(self, method: str, params: object = None) -> Any:
        """A refusal is the same as no answer."""
        with suppress(JsonRpcException):
            return await self.server.protocol.send_request_async(method, params)

    def as_notice(self, message: str) -> str:
        """VS Code shows only about 55 characters at first, so a path starts from the workspace's folder."""
        if len(roots := self.roots) == 1 and roots[0].name:
            message = message.replace(f" {roots[0]}{os.sep}", " ")
        # VS Code makes a link of [this](command:...), and a message may quote a stranger's settings.
        return message.replace("](", "] (")

    def say(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.server.window_show_message(types.ShowMessageParams(kind, self.as_notice(message)))

    async def offer(self, message: str, button: str) -> bool:
        """Whether the writer pressed the button. Most editors would block to ask, so they get none."""
        if not self.wants("tellButtons"):
            self.say(message)
            return False
        return await self._press(message, [button]) is not None

    async def choose(self, message: str, titles: list[str]) -> str | None:
        """The title that the writer picked. VS Code cuts the words on buttons short, so it shows a list."""
        if self.wants("tellShowsLists"):
            picked = await self.ask("tell/choose", {"message": message, "titles": titles})
            return picked if picked in titles else None
        return await self._press(message, titles)

    async def _press(self, message: str, titles: list[str]) -> str | None:
        buttons = list(map(types.MessageActionItem, titles))
        params = types.ShowMessageRequestParams(types.MessageType.Info, self.as_notice(message), buttons)
        picked = await self.ask(types.WINDOW_SHOW_MESSAGE_REQUEST, params)
        return picked.title if picked and picked.title in titles else None

    async def apply(self, uri: str, edits: list[types.TextEdit], version: int | None = None) -> bool:
        """Given the version, an editor refuses edits that a keystroke has overtaken."""
        edit = types.WorkspaceEdit({uri: edits})
        if version is not None and self.can("workspace.workspace_edit.document_changes"):
            document = types.OptionalVersionedTextDocumentIdentifier(uri, version)
            edit = types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, edits)])
        params = types.ApplyWorkspaceEditParams(edit)
        answer = self.can("workspace.apply_edit") and await self.ask(types.WORKSPACE_APPLY_EDIT, params)
        return bool(answer and answer.applied)

    def say_once(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        if message not in self._said:
            self._said.add(message)
            self.say(message, kind)

    def warn_once(self, message: str) -> None:
        self.say_once(message, types.MessageType.Warning)

    def forget(self, message: str) -> None:
        """The fault is mended, so it would be news if it came back."""
        self._said.discard(message)

    def publish(self, uri: str, version: int | None, diagnostics: list[types.Diagnostic]) -> None:
        params = types.PublishDiagnosticsParams(uri, diagnostics, version)
        self.server.text_document_publish_diagnostics(params)

    def send_status(self, uri: str, version: int, status: Mapping[str, object] | None) -> None:
        if self.wants("tellStatus"):
            self.server.protocol.notify(STATUS, {"uri": uri, "version": version, "status": status})

    def refresh(self, *, diagnostics: bool, layers: bool) -> None:
        """Have the editor ask again: for the lens, and for what else may have changed."""
        for wanted, capability, method in (
            (True, "code_lens", types.WORKSPACE_CODE_LENS_REFRESH),
            (diagnostics and self.pulls, "diagnostics", types.WORKSPACE_DIAGNOSTIC_REFRESH),
            (layers, "inlay_hint", types.WORKSPACE_INLAY_HINT_REFRESH),
            (layers, "semantic_tokens", types.WORKSPACE_SEMANTIC_TOKENS_REFRESH),
        ):
            if wanted and self.can(f"workspace.{capability}.refresh_support"):
                self.spawn(self.ask(method))

    async def configuration(self, uri: str | None) -> Mapping[str, Any]:
        if self.can("workspace.configuration"):
            params = types.ConfigurationParams([types.ConfigurationItem(uri, "tell")])
            match await self.ask(types.WORKSPACE_CONFIGURATION, params):
                case [dict(section)]:
                    return section
        return {}

    async def watch(self, patterns: list[str]) -> None:
        if self.can("workspace.did_change_watched_files.dynamic_registration"):
            method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
            watchers = [types.FileSystemWatcher(pattern) for pattern in patterns]
            options = types.DidChangeWatchedFilesRegistrationOptions(watchers)
            registration = types.Registration(str(uuid.uuid4()), method, options)
            await self.ask(types.CLIENT_REGISTER_CAPABILITY, types.RegistrationParams([registration]))

    async def show(self, path: Path, *, external: bool) -> None:
        if self.can("window.show_document.support"):
            params = types.ShowDocumentParams(path.as_uri(), external=external, take_focus=True)
            if (answer := await self.ask(types.WINDOW_SHOW_DOCUMENT, params)) and answer.success:
                return
        self.say(f"TELL wrote {path}")


# Progress bars.


def with_notices(editor: Editor, progress: Progress) -> Progress:
    """Shows the notice of a download as a message, and passes on every other stage."""

    def report(stage: str, done: int, total: int) -> None:
        if isinstance(stage, DownloadNotice):
            how_to_decline = 'To do without the models, set `models` to "off".'
            editor.say_once(f"TELL is downloading models ({stage.size}). {PRIVATE} {how_to_decline}")
        else:
            progress(in_words(stage, done, total), done, total)

    return report


def in_words(stage: str, done: int, total: int) -> str:
    """VS Code's status bar shows no percentage, so the words must say how far a download is."""
    megabytes = f", {done / 1e6:,.0f} of {total / 1e6:,.0f} MB" if stage.startswith("downloading") else ""
    return stage + megabytes


class ProgressBar:
    """Appears at the first `update`, so work that has nothing to report shows nothing."""

    def __init__(
        self,
        editor: Editor,
        title: str,
        token: types.ProgressToken | None = None,
        cancel: Callable[[], object] | None = None,
    ) -> None:
        self._editor, self._title, self._given, self._cancel = editor, title, token, cancel
        self._protocol = editor.server.work_done_progress
        self._token: types.ProgressToken | None = None
        self._opening: asyncio.Task[object] | None = None
        self._step = "", 0

    def update(self, stage: str, done: int, total: int) -> None:
        percentage = min(100, 100 * done // total) if total > 0 else 0
        # The protocol wants a figure that only rises. A later stage gives its own in words.
        if self._token is not None and percentage < self._step[1]:
            stage, percentage = f"{stage}, {percentage}%", self._step[1]
        step = stage, percentage
        changed, self._step = step != self._step, step
        if self._token is not None:
            if changed:
                report = types.WorkDoneProgressReport(message=stage, percentage=step[1])
                self._protocol.report(self._token, report)
        elif self._given is not None:
            self._begin(self._given)
        elif not self._opening and self._editor.can("window.work_done_progress"):
            self._opening = self._editor.spawn(self._open())

    def close(self) -> None:
        """The next `update` opens a new bar."""
        if self._token is not None:
            self._protocol.end(self._token, types.WorkDoneProgressEnd())
        self._token = self._given = self._opening = None

    async def _open(self) -> None:
        token = str(uuid.uuid4())
        with suppress(JsonRpcException):
            await self._protocol.create_async(token)
            if self._opening is asyncio.current_task():
                self._begin(token)
            else:
                # The work ended first. The editor holds the token until it has seen both ends.
                self._protocol.begin(token, types.WorkDoneProgressBegin(self._title, message=self._step[0]))
                self._protocol.end(token, types.WorkDoneProgressEnd())

    def _begin(self, token: types.ProgressToken) -> None:
        self._token, (stage, percentage) = token, self._step
        begin = types.WorkDoneProgressBegin(
            self._title, cancellable=self._cancel is not None, message=stage, percentage=percentage
        )
        self._protocol.begin(token, begin)
        if cancel := self._cancel:
            self._protocol.tokens[token].add_done_callback(lambda _: cancel())
