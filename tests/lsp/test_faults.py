"""Bad messages and sudden ends, sent as bytes, since a well-made client would refuse to send them."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
import pytest
from lsprotocol.types import ErrorCodes

from lsp.harness import PATIENCE, TELL, furnish

SECRET = "marzipan"


class Wire:
    def __init__(self, root: Path) -> None:
        self.root, pipe = root, subprocess.PIPE
        env = {**os.environ, "TELL_CACHE_DIR": str(root / ".cache")}
        with (root / "log").open("wb") as log:
            self.server = subprocess.Popen([*TELL, "lsp"], stdin=pipe, stdout=pipe, stderr=log, env=env)

    def write(self, body: bytes) -> None:
        self.server.stdin.write(b"content-length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def notify(self, method: str, params: object = None, **more: object) -> None:
        self.write(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode())

    def read(self) -> Any:
        length = int(self.server.stdout.readline().split(b":")[1])
        while self.server.stdout.readline().strip():
            pass
        return json.loads(self.server.stdout.read(length))

    def ask(self, method: str, params: object = None) -> Any:
        self.notify(method, params, id=7)
        return next(message for message in iter(self.read, None) if "id" in message)

    def start(self, editor: int | None = None) -> None:
        params = {"processId": editor, "capabilities": {"general": {"positionEncodings": ["utf-8"]}}}
        assert "result" in self.ask("initialize", params | {"initializationOptions": {"models": "off"}})

    def open(self, text: bytes) -> list[Any]:
        """The findings for a text that is spliced into the JSON as it is."""
        item = {"uri": (self.root / "a.md").as_uri(), "languageId": "markdown", "version": 1, "text": "TEXT"}
        message = {"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": item}}
        self.write(json.dumps(message).encode().replace(b"TEXT", text))
        pushed = (message.get("params", {}) for message in iter(self.read, None))
        return next(params["diagnostics"] for params in pushed if params.get("version") == 1)


@pytest.fixture
def wire(tmp_path: Path) -> Iterator[Wire]:
    wire = Wire(furnish(tmp_path))
    with wire.server:
        yield wire
        wire.server.kill()


def test_malformed_messages_are_answered_and_leave_no_draft_in_the_log(wire: Wire) -> None:
    assert wire.ask("textDocument/hover", {})["error"]["code"] == ErrorCodes.ServerNotInitialized
    assert wire.ask("initialize", {"capabilities": 3})["error"]["code"] == ErrorCodes.InvalidParams
    wire.start()
    wire.open(f"A zebra ate {SECRET}.".encode())

    wire.write(f'{{"text": "{SECRET}'.encode())
    assert wire.read()["error"]["code"] == ErrorCodes.ParseError
    for junk in (b"[]", b"3", b'{"jsonrpc": "2.0"}', b'{"jsonrpc": "2.0", "id": 99, "result": 1}'):
        wire.write(junk)
    wire.notify("textDocument/didChange", {"contentChanges": [{"text": SECRET, "range": SECRET}]})
    wire.notify("textDocument/didClose", {"textDocument": {"uri": "file:///never-opened.md"}})
    wire.notify("$/cancelRequest", {"id": 99})
    wire.notify(SECRET, {"text": SECRET})

    here = {"textDocument": {"uri": (wire.root / "a.md").as_uri()}}
    for method, params, code in [
        ("initialize", {"capabilities": {}}, ErrorCodes.InvalidRequest),
        ("no/such/method", {"text": SECRET}, ErrorCodes.MethodNotFound),
        ("textDocument/hover", None, ErrorCodes.InvalidParams),
        (
            "textDocument/hover",
            here | {"position": {"line": -1, "character": SECRET}},
            ErrorCodes.InvalidParams,
        ),
        ("workspace/executeCommand", {"command": "tell.nothing"}, ErrorCodes.InvalidParams),
        (
            "workspace/executeCommand",
            {"command": "tell.turnOff", "arguments": [[]]},
            ErrorCodes.InvalidParams,
        ),
    ]:
        assert wire.ask(method, params)["error"]["code"] == code
    assert (
        wire.ask("textDocument/hover", here | {"position": {"line": 99, "character": 99}})["result"] is None
    )
    hover = wire.ask("textDocument/hover", here | {"position": {"line": 0, "character": 3}})
    assert "LLR" in hover["result"]["contents"]["value"]

    assert wire.ask("shutdown")["result"] is None
    assert wire.ask("textDocument/hover", here)["error"]["code"] == ErrorCodes.InvalidRequest
    wire.notify("exit")
    assert wire.server.wait(PATIENCE) == 0
    assert SECRET not in (wire.root / "log").read_text()


def test_text_that_is_not_unicode_keeps_its_columns(wire: Wire) -> None:
    wire.start()
    for text, column in ((rb"\ud83e a zebra", 6), (b"\xed\xa0\xbe a zebra", 6), (b"caf\xe9 \xff a zebra", 9)):
        [found] = wire.open(text)
        assert found["range"]["start"] == {"line": 0, "character": column}

    # A settings file is one way for a lone surrogate to get into an answer.
    wire.notify("workspace/didChangeConfiguration", {"settings": {"tell": {"\ud83e\\ud83e🦓": 1}}})
    assert "TELL" in wire.read()["params"]["message"].encode().decode()


def test_the_server_ends_when_its_input_does(wire: Wire) -> None:
    wire.start()
    wire.server.stdin.write(b"Content-Length: 100\r\n\r\n{")
    wire.server.stdin.close()
    assert wire.server.wait(PATIENCE) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux reports the end of another's process")
def test_the_server_ends_with_an_editor_whose_pipe_lives_on(wire: Wire) -> None:
    with psutil.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        wire.start(editor.pid)
        editor.kill()
    assert wire.server.wait(PATIENCE) == 1
