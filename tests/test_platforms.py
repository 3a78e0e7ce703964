"""Installing and running on machines other than the one that runs these tests."""

import asyncio
import io
import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tell_server.lsp.worker import Worker
from tell_server.output.terminal import set_up_streams

ROOT = Path(__file__).parents[1]


def mac(kernel, machine):
    return "darwin", machine, f"Darwin Kernel Version {kernel}.6.0: Mon Aug 22 20:17:10 PDT 2022"


@pytest.mark.parametrize(
    ("system", "newest_python"),
    [
        (("linux", "x86_64", "#1 SMP PREEMPT_DYNAMIC Debian 6.1.76-1 (2024-02-01)"), 14),
        (("win32", "AMD64", "10.0.22631"), 14),
        (mac(25, "arm64"), 14),
        (mac(23, "arm64"), 14),
        (mac(22, "arm64"), 13),
        (mac(24, "x86_64"), 13),
        (mac(22, "x86_64"), 13),
        (mac(21, "arm64"), 0),
        (mac(20, "x86_64"), 0),
        (mac(19, "x86_64"), 0),
    ],
)
def test_onnxruntime_is_required_only_where_it_has_a_wheel(system, newest_python):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    required = {each.name: each for each in map(Requirement, listed)}
    for minor in range(11, 16):
        environment = dict(zip(("sys_platform", "platform_machine", "platform_version"), system, strict=True))
        environment["python_version"] = f"3.{minor}"
        assert required["onnxruntime"].marker.evaluate(environment) == (minor <= newest_python)
        assert required["onnx"].marker.evaluate(environment) == bool(newest_python)


@pytest.mark.parametrize(
    ("form", "expected"), [("text", "│ Let us delve into 日本."), ("github", "file=café 日本.md,")]
)
def test_a_pipe_gets_utf_8_under_a_windows_code_page(tmp_path, form, expected):
    (tmp_path / "café 日本.md").write_text("Let us delve into 日本.", encoding="utf-8")
    command = [
        sys.executable,
        "-m",
        "tell_server",
        "check",
        "--no-models",
        "--format",
        form,
        ".",
        "gone 日本.md",
    ]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert expected in result.stdout
    assert "gone 日本.md" in result.stderr


def test_a_terminal_without_unicode_gets_plain_lines(monkeypatch):
    class Terminal(io.TextIOWrapper):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdout", terminal := Terminal(io.BytesIO(), encoding="latin-1"))
    set_up_streams()
    print("│ café 🦦…", end="", flush=True)
    assert terminal.buffer.getvalue().decode("latin-1") == "| café \\U0001f9a6..."


async def test_on_windows_the_worker_starts_at_a_low_priority(monkeypatch):
    async def create(*_, **options):
        return options

    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0x4000, raising=False)
        windows.setattr(asyncio, "create_subprocess_exec", create)
        options = await Worker("the models", print)._start()
    assert options["creationflags"] == 0x4000


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
class TestMake:
    @pytest.fixture
    def old_python(self, tmp_path):
        """Beside a copy of the Makefile. It answers as Python 3.9 would."""
        for name in ("Makefile", "pyproject.toml"):
            shutil.copy(ROOT / name, tmp_path)
        (python := tmp_path / "old").write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.6\n')
        python.chmod(0o755)
        return python

    @staticmethod
    def make(folder, *arguments):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
        return subprocess.run(
            ["make", *arguments], cwd=folder, env=environment, capture_output=True, text=True
        )

    def test_an_old_python_is_named_before_anything_is_made(self, tmp_path, old_python):
        result = self.make(tmp_path, "demo", "PYTHON=./old")
        assert "TELL needs Python 3.11 or later, and ./old is Python 3.9.6." in result.stderr
        assert result.returncode and not (tmp_path / ".venv").exists()

    def test_what_an_old_python_left_does_not_block_the_next_try(self, tmp_path, old_python):
        (scripts := tmp_path / ".venv/bin").mkdir(parents=True)
        for name in ("python", "pip"):
            shutil.copy(old_python, scripts / name)
        assert "-m venv" in self.make(tmp_path, "--dry-run", "demo").stdout
        # Installing pip would take seconds.
        (new := tmp_path / "new").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@" --without-pip\n')
        new.chmod(0o755)
        assert self.make(tmp_path, "environment", "PYTHON=./new").returncode == 0
        assert (scripts / "python").resolve() == Path(sys.executable).resolve()


def test_the_server_starts_on_a_python_without_pidfd_open():
    code = "import os; vars(os).pop('pidfd_open', None); from tell_server.cli import main; main()"
    params = {"processId": os.getpid(), "capabilities": {}}
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params})
    message = f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
    result = subprocess.run([sys.executable, "-c", code, "lsp"], input=message, capture_output=True)
    assert b"hoverProvider" in result.stdout


def test_the_extension_has_the_version_of_the_server_that_it_carries():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    for name in ("package.json", "package-lock.json"):
        assert json.loads((ROOT / "clients/vscode" / name).read_bytes())["version"] == version
