"""Takes messages from standard input, and routes each to the session or to a request's handler."""

import asyncio
import json
import logging
import os
import re
import sys
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress
from importlib.metadata import version
from typing import Any, BinaryIO

from lsprotocol import types
from lsprotocol.types import ErrorCodes
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, default_converter

from tell_engine.errors import TellError
from tell_engine.tuning import tune_for_typing
from tell_server.lsp import requests, words
from tell_server.lsp.editor import Editor
from tell_server.lsp.features.heat_map import LEGEND
from tell_server.lsp.pages import remove_old_pages
from tell_server.lsp.session import Session
from tell_server.lsp.settings import WATCHED
from tell_server.lsp.streams import claim_stdout, failure_in_words, log
from tell_server.lsp.worker import ASK_FIRST, WorkerError

_Handler = Callable[[Session, Any], Awaitable[object]]
_Listener = Callable[[Session, Any], object]

_REQUESTS: dict[str, tuple[_Handler, object]] = {
    types.TEXT_DOCUMENT_HOVER: (requests.on_hover, None),
    types.TEXT_DOCUMENT_REFERENCES: (words.on_references, None),
    types.TEXT_DOCUMENT_PREPARE_RENAME: (words.on_prepare_rename, None),
    types.TEXT_DOCUMENT_RENAME: (words.on_rename, None),
    types.TEXT_DOCUMENT_CODE_LENS: (requests.on_code_lens, None),
    types.TEXT_DOCUMENT_INLAY_HINT: (requests.on_inlay_hint, None),
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: (requests.on_semantic_tokens, LEGEND),
    types.WORKSPACE_EXECUTE_COMMAND: (requests.on_command, None),
}
_PULL = types.DiagnosticOptions(inter_file_dependencies=False, workspace_diagnostics=False, identifier="tell")

# pygls would keep a second copy of each draft, with its lines split wrongly, and a future for every
# edit. Nor does it pass a command its progress token, or the request's cancellation.
_TAKEN_OVER = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_EXECUTE_COMMAND,
)


def serve(debounce: float) -> int:
    """Run until the editor is done with the server, and give the exit status."""
    # pygls logs whole messages, drafts and all.
    logging.getLogger("pygls").setLevel(logging.CRITICAL + 1)
    server = _Server("tell", version("tell-ls"), converter_factory=_converter)
    session = Session(Editor(server), debounce)
    for method in _TAKEN_OVER:
        del server.protocol.fm.builtin_features[method]
    for method, (handler, options) in _REQUESTS.items():
        server.feature(method, options)(_answering(session, handler))
    # pygls announces only the commands that are registered one by one.
    for name in requests.COMMANDS:
        server.command(name)(_answering(session, requests.on_command))
    for method, listener in _NOTIFICATIONS.items():
        server.feature(method)(_listening(session, listener))
    remove_old_pages()
    tune_for_typing()
    return asyncio.run(_converse(server.protocol))


def _converter() -> Any:
    """Lets through the diagnostics and locations that are JSON already."""
    converter = default_converter()  # type: ignore[no-untyped-call]
    for kind in (types.Diagnostic, types.Location):
        usual = converter.get_unstructure_hook(kind)
        converter.register_unstructure_hook(
            kind, lambda x, usual=usual: x if isinstance(x, dict) else usual(x)
        )
    return converter


class _Server(LanguageServer):
    def report_server_error(self, error: Exception, source: object) -> None:
        """pygls would show the writer the exception's own words."""
        log(f"A message was not handled: {type(error).__name__}.")


def _initialize(session: Session, params: types.InitializeParams) -> None:
    editor, server = session.editor, session.editor.server
    session.options = _table(params.initialization_options)
    session.rewrite_server = _table(session.options.get("rewrite"))
    if editor.wants("tellAsksToDownload"):
        os.environ[ASK_FIRST] = "1"
    # Only an editor that takes whole code actions may be told their kinds.
    kinds = types.CodeActionOptions([types.CodeActionKind.QuickFix]) if editor.takes_action_literals else None
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)(_answering(session, requests.on_code_action))
    if editor.pulls:
        server.feature(types.TEXT_DOCUMENT_DIAGNOSTIC, _PULL)(_answering(session, requests.on_diagnostic))


def _take_configuration(session: Session, params: types.DidChangeConfigurationParams) -> None:
    session.pushed = _table(_table(params.settings).get("tell"))
    session.reconfigure()


_NOTIFICATIONS: dict[str, _Listener] = {
    types.INITIALIZE: _initialize,
    types.INITIALIZED: lambda session, _: session.editor.spawn(session.editor.watch(WATCHED)),
    types.TEXT_DOCUMENT_DID_OPEN: lambda session, params: session.open(params.text_document),
    types.TEXT_DOCUMENT_DID_CHANGE: Session.edit,
    types.TEXT_DOCUMENT_DID_CLOSE: lambda session, params: session.close(params.text_document.uri),
    types.TEXT_DOCUMENT_DID_SAVE: lambda session, _: session.reload(),
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES: lambda session, _: session.reload(),
    types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: lambda session, _: session.reconfigure(),
    types.WORKSPACE_DID_CHANGE_CONFIGURATION: _take_configuration,
}
"""`initialize` is a request, but pygls answers it."""


def _listening(session: Session, listener: _Listener) -> Callable[[Any], None]:
    def listen(params: Any) -> None:
        try:
            listener(session, params)
        except Exception as error:
            session.editor.warn_once(failure_in_words(error))

    return listen


def _answering(session: Session, handler: _Handler) -> Callable[[Any], Awaitable[object]]:
    async def answer(params: Any) -> object:
        try:
            return await handler(session, params)
        except JsonRpcException:
            raise
        except (TellError, WorkerError) as error:
            message = session.editor.as_notice(f"TELL: {error}")
            raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed) from None
        except Exception as error:
            raise JsonRpcException(failure_in_words(error), types.ErrorCodes.InternalError) from None

    return answer


def _table(value: object) -> Mapping[str, Any]:
    """Lua sends an empty table as a list."""
    return value if isinstance(value, dict) else {}


# Messages in and out. pygls's own loop leaves a malformed request unanswered, drops a message with one bad
# byte in it, and cannot exit while it waits for input. This one hands pygls only what it can take.

_LENGTH = re.compile(rb"content-length: *(\d{1,10})\s*$", re.IGNORECASE)
_ESCAPE = re.compile(rb"\\\\|\\ud[89ab]..\\ud[c-f]..|(?P<lone>\\ud[89a-f]..)")


class _Writer:
    def __init__(self, channel: BinaryIO) -> None:
        self._channel = channel

    def write(self, data: bytes) -> None:
        # Neovim cannot decode a lone surrogate. U+FFFD is as long, so the header stays true.
        if b"\\ud" in data:
            data = _ESCAPE.sub(lambda escape: rb"\ufffd" if escape["lone"] else escape[0], data)
        # A closed pipe means that the editor has gone, which the reading side is about to see.
        with suppress(OSError):
            self._channel.write(data)
            self._channel.flush()

    def close(self) -> None:
        self._channel.close()


async def _converse(protocol: LanguageServerProtocol) -> int:
    """Serve until the editor says to exit or goes away, and give the exit status."""
    protocol.set_writer(_Writer(claim_stdout()))
    reader, started, stopped = _read_stdin(), False, False
    async for body in _bodies(reader):
        try:
            message = json.loads(_repaired(body))
        except (ValueError, RecursionError):
            _refuse(protocol, {"id": None}, ErrorCodes.ParseError, "The message is not JSON.")
            continue
        if not isinstance(message, dict) or message.get("jsonrpc") != "2.0":
            _refuse(protocol, message, ErrorCodes.InvalidRequest, "The message is not JSON-RPC 2.0.")
            continue
        method = message.get("method")
        if method == types.EXIT:
            break
        if stopped and method:
            _refuse(protocol, message, ErrorCodes.InvalidRequest, "The server has shut down.")
        elif not started and method != types.INITIALIZE:
            _refuse(protocol, message, ErrorCodes.ServerNotInitialized, "Send initialize first.")
        elif started and method == types.INITIALIZE:
            _refuse(protocol, message, ErrorCodes.InvalidRequest, "The server has started already.")
        else:
            if not started and isinstance(params := message.get("params"), dict):
                _end_with(params.get("processId"), reader)
            if _deliver(protocol, message):
                started, stopped = True, stopped or method == types.SHUTDOWN
        # A request must see the text that it was asked about, so it starts before the next edit is read.
        await asyncio.sleep(0)
    return 0 if stopped else 1


def _deliver(protocol: LanguageServerProtocol, message: dict[str, Any]) -> bool:
    try:
        protocol.handle_message(protocol.structure_message(message))
    except (JsonRpcException, AttributeError, TypeError):
        if "method" in message:
            _refuse(protocol, message, ErrorCodes.InvalidParams, "The parameters do not fit the method.")
        return False
    return True


def _refuse(protocol: LanguageServerProtocol, message: object, code: ErrorCodes, why: str) -> None:
    log(f"Refused a message. {why}")
    if isinstance(message, dict) and "id" in message and protocol.writer:
        body = json.dumps({"jsonrpc": "2.0", "id": message["id"], "error": {"code": code, "message": why}})
        protocol.writer.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())


def _repaired(body: bytes) -> str:
    """Neovim sends a file's bytes as they are. One `?` for each bad byte keeps its columns true."""
    try:
        return body.decode(errors="surrogatepass")
    except UnicodeDecodeError:
        return body.decode(errors="surrogateescape").encode(errors="replace").decode()


async def _bodies(reader: asyncio.StreamReader) -> AsyncIterator[bytes]:
    length = None
    with suppress(asyncio.IncompleteReadError):
        while line := await reader.readline():
            if header := _LENGTH.search(line):
                length = int(header[1])
            elif length is not None and not line.strip():
                yield await reader.readexactly(length)
                length = None


def _read_stdin() -> asyncio.StreamReader:
    """By a thread, since asyncio cannot watch an inherited pipe on Windows."""
    loop, reader = asyncio.get_running_loop(), asyncio.StreamReader(limit=sys.maxsize)

    def pump() -> None:
        with suppress(RuntimeError):
            with suppress(OSError):
                while chunk := os.read(sys.stdin.fileno(), 2**16):
                    loop.call_soon_threadsafe(reader.feed_data, chunk)
            loop.call_soon_threadsafe(reader.feed_eof)

    threading.Thread(target=pump, daemon=True).start()
    return reader


def _end_with(editor: object, reader: asyncio.StreamReader) -> None:
    """A killed editor's pipe stays open if another of its children holds it. Linux can say that it died."""
    # Some builds of Python for Linux, such as conda-forge's, do not have this function.
    if hasattr(os, "pidfd_open") and isinstance(editor, int):
        with suppress(OSError, OverflowError):
            asyncio.get_running_loop().add_reader(os.pidfd_open(editor), reader.feed_eof)
