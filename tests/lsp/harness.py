"""A real server process, driven through pytest-lsp as an editor would drive it."""

import asyncio
import itertools
import json
import os
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import psutil
from lsprotocol import types
from lsprotocol.converters import get_converter
from pygls.protocol import default_converter
from pytest_lsp import LanguageClient
from pytest_lsp.client import DEFAULT_CLIENT_FEATURES, register_lsp_features

from tell_server.config.profiles import SHIPPED_PROFILE

T = TypeVar("T")

TELL = [sys.executable, "-m", "tell_server"]
PATIENCE = 90
"""Seconds. It is reached only by a test that is failing."""

PACK = """\
format: 1
name: house
version: "1"
description: Words that only these tests use.
group: house
measured: 2026-01-01
half_life_months: 24
rules:
  - id: zebra
    phrases: ["zebra( crossing|)"]
    weight: 2.5
    message: A zebra.
    rationale: Machines love stripes.
    advice: Try a horse.
    replace: {zebra: horse}
    examples: {fires: ["A zebra ran."], silent: ["A horse ran."]}
  - id: yak
    phrases: ["yak"]
    weight: 0.5
    message: A yak.
    rationale: Machines shave them.
    advice: Try a cow.
    examples: {fires: ["A yak ran."], silent: ["A cow ran."]}
"""
SETTINGS = 'packs = ["house.yaml"]\ntoday = 2026-01-01\n'
FILLER = (
    "We left the car by the gate and walked down to the river, where my brother had tied the boat. It had "
    "rained all night, so the first job was to bail. He did that with a saucepan while I carried the oars, "
    "and by nine we were on the water and arguing about which way to go."
)

MIXED = "\n".join(f"{FILLER} A {beast} looked on.\n" for beast in "yak yak zebra zebra yak yak".split())

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_names = itertools.count()


def furnish(folder: Path, settings: str = "") -> Path:
    """A workspace with the house pack."""
    folder.mkdir(exist_ok=True)
    (folder / "house.yaml").write_text(PACK)
    (folder / "tell.toml").write_text(SETTINGS + settings)
    return folder


def with_passages(folder: Path, settings: str = "") -> Path:
    """A workspace in which the middle paragraphs of `MIXED` stand out, whatever the shipped weights."""
    shutil.copytree(SHIPPED_PROFILE, folder / "profile")
    profile = json.loads((file := folder / "profile/profile.json").read_text())
    profile |= {"passage_bars": {"text": {"x": [10], "y": [1.5]}}, "paragraph_confidences": {}}
    file.write_text(json.dumps(profile))
    return furnish(folder, f'profile = "profile"\nrules = {{phrasing = "off", judge = "off"}}\n{settings}')


def position_in(text: str, offset: int, encoding: str = "utf-16") -> types.Position:
    """Counted the slow and obvious way, as a check on the server's."""
    *above, line = re.split(r"\r\n|\r|\n", text[:offset])
    codec, unit = _CODECS[encoding]
    return types.Position(len(above), len(line.encode(codec, "surrogatepass")) // unit)


def offset_in(text: str, position: types.Position, encoding: str = "utf-16") -> int:
    start = [0, *(end.end() for end in re.finditer(r"\r\n|\r|\n", text))][position.line]
    codec, unit = _CODECS[encoding]
    before = text[start:].encode(codec, "surrogatepass")[: position.character * unit]
    return start + len(before.decode(codec, "surrogatepass"))


def applied(text: str, edits: Sequence[types.TextEdit], encoding: str = "utf-16") -> str:
    for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
        start, end = (offset_in(text, at, encoding) for at in (edit.range.start, edit.range.end))
        text = text[:start] + edit.new_text + text[end:]
    return text


async def until(condition: Callable[[], T]) -> T:
    async with asyncio.timeout(PATIENCE):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


def gone(process: psutil.Process) -> bool:
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@dataclass
class Editor:
    client: LanguageClient
    root: Path
    encoding: str = "utf-16"
    capabilities: types.ServerCapabilities = field(default_factory=types.ServerCapabilities)
    heard: dict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))
    """The parameters of what the server has sent, by method."""

    @property
    def process(self) -> psutil.Process:
        return psutil.Process(self.client._server.pid)

    def workers(self) -> list[psutil.Process]:
        workers = []
        for child in self.process.children():
            # A worker may end between the two looks at it.
            with suppress(psutil.NoSuchProcess):
                if "tell_server.lsp.worker" in child.cmdline():
                    workers.append(child)
        return workers

    @property
    def messages(self) -> list[str]:
        return [params.message for params in self.client.messages]

    def open(self, text: str, name: str | Path | None = None, language: str = "markdown") -> "Buffer":
        name = name or f"draft-{next(_names)}.md"
        uri = str(name) if str(name).startswith("untitled:") else (self.root / name).as_uri()
        item = types.TextDocumentItem(uri, language, 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return Buffer(self, uri, text)

    def changed_on_disk(self, path: Path) -> None:
        event = types.FileEvent(path.as_uri(), types.FileChangeType.Changed)
        self.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))

    async def execute(self, command: str, *arguments: object) -> Any:
        params = types.ExecuteCommandParams(command, list(arguments))
        return await self.client.workspace_execute_command_async(params)


@dataclass
class Buffer:
    editor: Editor
    uri: str
    text: str
    version: int = 1

    @property
    def id(self) -> types.TextDocumentIdentifier:
        return types.TextDocumentIdentifier(self.uri)

    @property
    def published(self) -> list[types.PublishDiagnosticsParams]:
        return [p for p in self.editor.heard[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] if p.uri == self.uri]

    async def status(self, fits: Callable[[Any], object] = bool) -> Any:
        """Of the present version, once it fits. It is sent after the diagnostics that it sums up."""

        def latest() -> Any:
            mine = [news for news in self.editor.heard["tell/status"] if news.uri == self.uri]
            return mine and mine[-1].version == self.version and fits(mine[-1].status) and mine[-1].status

        return await until(latest)

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(*(position_in(self.text, at, self.editor.encoding) for at in (start, end)))

    def splice(self, *edits: tuple[int, int, str]) -> None:
        """One message, in which each edit counts in the text that the one before it left."""
        changes = []
        for start, end, new in edits:
            changes.append(types.TextDocumentContentChangePartial(self.range(start, end), new))
            self.text = self.text[:start] + new + self.text[end:]
        self.send(changes)

    def replace(self, old: str, new: str) -> None:
        start = self.text.index(old)
        self.splice((start, start + len(old), new))

    def send(self, changes: Sequence[types.TextDocumentContentChangeEvent]) -> None:
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        self.editor.client.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))

    def close(self) -> None:
        self.editor.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))

    async def diagnostics(self) -> list[types.Diagnostic]:
        """Of the present version, once they have been pushed."""
        await until(lambda: self.published and self.published[-1].version == self.version)
        return list(self.published[-1].diagnostics)

    async def pull(self) -> list[types.Diagnostic]:
        params = types.DocumentDiagnosticParams(self.id)
        return list((await self.editor.client.text_document_diagnostic_async(params)).items)

    def underlined(self, diagnostics: Sequence[types.Diagnostic], pack: str = "house") -> list[str]:
        """The shipped packs change with every fit, so most tests look at one pack's findings."""
        return [self.text[slice(*self.span(d.range))] for d in diagnostics if str(d.code).startswith(pack)]

    async def comes_to_underline(self, expected: list[str], pack: str = "house") -> None:
        """For news that comes without an edit."""
        await self.diagnostics()
        await until(lambda: self.underlined(self.published[-1].diagnostics, pack) == expected)

    def span(self, where: types.Range) -> tuple[int, int]:
        start, end = (offset_in(self.text, at, self.editor.encoding) for at in (where.start, where.end))
        return start, end

    async def hover(self, words: str) -> str | None:
        params = types.HoverParams(self.id, self.range(self.text.index(words), 0).start)
        answer = await self.editor.client.text_document_hover_async(params)
        return answer and answer.contents.value

    async def actions(self, words: str, only: list[str] | None = None) -> dict[str, types.CodeAction]:
        start = self.text.index(words)
        where, context = self.range(start, start + len(words)), types.CodeActionContext([], only)
        params = types.CodeActionParams(self.id, where, context)
        return {a.title: a for a in await self.editor.client.text_document_code_action_async(params)}

    async def choose(self, words: str, title: str) -> Any:
        """Run the quick fix with this title, which must be one that runs a command."""
        action = (await self.actions(words))[title]
        command = action if isinstance(action, types.Command) else action.command
        return await self.editor.execute(command.command, *command.arguments or ())

    async def lenses(self) -> Sequence[types.CodeLens]:
        return await self.editor.client.text_document_code_lens_async(types.CodeLensParams(self.id))


def capabilities(encoding: str, pull: bool, other: Mapping[str, object]) -> types.ClientCapabilities:
    refresh = {"refreshSupport": True}
    actions = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}, "disabledSupport": True}
    described = {
        "general": {"positionEncodings": [encoding]},
        "experimental": {"tellStatus": True},
        "window": {"workDoneProgress": True, "showDocument": {"support": True}},
        "workspace": {
            "applyEdit": True,
            "configuration": True,
            "workspaceFolders": True,
            "didChangeWatchedFiles": {"dynamicRegistration": True},
            **dict.fromkeys(["codeLens", "diagnostics", "inlayHint", "semanticTokens"], refresh),
        },
        "textDocument": {"hover": {"contentFormat": ["markdown"]}, "codeAction": actions}
        | ({"diagnostic": {}} if pull else {}),
    }
    return get_converter().structure({**described, **other}, types.ClientCapabilities)


@asynccontextmanager
async def running(
    root: Path,
    options: Mapping[str, object] | None = None,
    *,
    encoding: str = "utf-16",
    pull: bool = False,
    other_capabilities: Mapping[str, object] | None = None,
    debounce: int = 0,
    folders: Sequence[Path] | None = None,
    env: Mapping[str, str] | None = None,
) -> AsyncIterator[Editor]:
    """Models are off unless `options` is given."""
    editor = Editor(LanguageClient(converter_factory=_converter), root, encoding)
    recorded = (
        types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS,
        types.CLIENT_REGISTER_CAPABILITY,
        types.WORKSPACE_CODE_LENS_REFRESH,
        types.WORKSPACE_DIAGNOSTIC_REFRESH,
        types.WORKSPACE_INLAY_HINT_REFRESH,
        types.WORKSPACE_SEMANTIC_TOKENS_REFRESH,
        "tell/status",
    )
    recorders = {method: _recorder(editor.heard[method]) for method in recorded}
    recorders[types.WORKSPACE_APPLY_EDIT] = _recorder(
        editor.heard[types.WORKSPACE_APPLY_EDIT], {"applied": True}
    )
    register_lsp_features(editor.client, DEFAULT_CLIENT_FEATURES | recorders)
    environment = {**os.environ, "TELL_CACHE_DIR": str(root / ".cache"), **(env or {})}
    await editor.client.start_io(*TELL, "lsp", "--stdio", f"--debounce={debounce}", env=environment, cwd=root)
    try:
        params = types.InitializeParams(
            capabilities(encoding, pull, other_capabilities or {}),
            initialization_options={"models": "off"} if options is None else options,
            workspace_folders=[
                types.WorkspaceFolder(folder.as_uri(), folder.name)
                for folder in ([root] if folders is None else folders)
            ],
        )
        editor.capabilities = (await editor.client.initialize_session(params)).capabilities
        yield editor
        if editor.client._server.returncode is None:
            await asyncio.wait_for(editor.client.shutdown_session(), PATIENCE)
            assert editor.client._server.returncode == 0
    finally:
        if editor.client._server.returncode is None:
            editor.client._server.kill()
        await editor.client.stop()


def _converter() -> Any:
    """lsprotocol takes any code action that has a command for a bare command."""
    converter = default_converter()
    converter.register_structure_hook(
        types.Command | types.CodeAction,
        lambda action, _: converter.structure(
            action, types.CodeAction if "kind" in action else types.Command
        ),
    )
    return converter


def _recorder(log: list[Any], answer: object = None) -> Callable[[Any], object]:
    return lambda params: log.append(params) or answer
