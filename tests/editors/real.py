"""Starts the real editors that `.ci/editors` installs, with nothing of the user's own setup."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import pytest

from lsp.harness import MIXED, furnish, with_passages

REPOSITORY = Path(__file__).parents[2]
EDITORS = Path(os.environ.get("TELL_EDITORS", ""))
PATIENCE = 900

DRAFT = "# Notes\n\nThe 👩‍👩‍👧 saw 🦓\u2028and a zebra at the gate.\n"
SETTINGS = 'models = "off"\ninclude = ["included.py"]\n'
FIXED = DRAFT.replace("zebra", "horse")
TYPES = ["a.mdx", "a.qmd", "a.Rmd", "A.TXT", "SKILL.md", "a.prompt.md", "a.instructions.md", "a.agent.md"]
TYPES += ["b.rst", "b.adoc", "b.tex", "b.org", "b.html", "COMMIT_EDITMSG", "included.py"]

needs_editors = pytest.mark.skipif(
    "TELL_EDITORS" not in os.environ,
    reason="needs real editors: .ci/editors installs and runs them",
)


def workspace_for_a_writer(folder: Path) -> Path:
    """A draft, a file of each type in `types`, and a document with a passage in `mixed`."""
    (furnish(folder, SETTINGS) / "draft.md").write_text(DRAFT, encoding="utf-8")
    (folder / "types").mkdir()
    for name in TYPES:
        (folder / "types" / name).write_text("# A zebra ran by.\n" if name.endswith(".py") else "A zebra.\n")
    (with_passages(folder / "mixed", 'models = "off"') / "passage.md").write_text(MIXED)
    return folder


def example_in_the_manual(language: str, holding: str) -> str:
    """So that the setup which the manual gives is the one that is tested."""
    blocks = re.findall(
        rf"```{language}\n(.*?)```", (REPOSITORY / "docs/editors.md").read_text("utf-8"), re.DOTALL
    )
    return next(block for block in blocks if holding in block)


def environment(home: Path) -> dict[str, str]:
    folders = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return {**os.environ, **folders, "PATH": path, "TELL_CACHE_DIR": str(home / "tell")}


def in_neovim(script: Path, workspace: Path, home: Path) -> Any:
    """What the script saw, which it prints as JSON."""
    plugin = f"set runtimepath^={REPOSITORY / 'clients/nvim'} | runtime plugin/tell.lua"
    command = [EDITORS / "bin/nvim", "--clean", "--headless", "-n", "--cmd", plugin, "-l", script]
    return _printed(command, workspace, environment(home))


def in_neovim_with(init: Path, script: Path, env: Mapping[str, str]) -> Any:
    """The same, with only the plugins that this init file adds."""
    return _printed([EDITORS / "bin/nvim", "-u", init, "--headless", "-n", "-l", script], init.parent, env)


def in_emacs(script: Path, workspace: Path, home: Path) -> Any:
    """What the script saw, which it prints as JSON."""
    command = [EDITORS / "terminal/bin/emacs", "--quick", "--batch", "--load", script]
    return _printed(command, workspace, environment(home) | {"LC_ALL": "C.UTF-8"})


def in_vscode(script: Path, address: str, workspace: Path) -> Any:
    """What the script saw through a browser, which it prints as JSON."""
    command = [EDITORS / "bin/node", script, address, workspace, shutil.which("chromium") or "chromium"]
    return _printed(command, workspace, os.environ)


@contextmanager
def code_server(home: Path, settings: Mapping[str, object], env: Mapping[str, str]) -> Iterator[str]:
    """VS Code with the packed extension, and the address at which a browser finds it."""
    (home / "user/User").mkdir(parents=True)
    quiet = {"workbench.startupEditor": "none", "security.workspace.trust.startupPrompt": "never"}
    quiet |= {"chat.disableAIFeatures": True, "workbench.secondarySideBar.defaultVisibility": "hidden"}
    (home / "user/User/settings.json").write_text(json.dumps({**quiet, **settings}))
    # Without VSCODE_CLI, extensions get the PATH of a login shell.
    env = {**env, "EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
    command = [
        *(EDITORS / "bin/node", EDITORS / "share/code-server/out/node/entry.js"),
        *("--user-data-dir", home / "user", "--extensions-dir", home / "extensions"),
        *("--disable-telemetry", "--disable-update-check"),
    ]
    install = [*command, "--install-extension", REPOSITORY / "clients/vscode/tell.vsix"]
    subprocess.run(install, env=env, check=True, timeout=PATIENCE, capture_output=True)

    log = home / "code-server.log"
    serve = [*command, "--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-proxy"]
    with log.open("w") as output:
        server = psutil.Popen(serve, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (address := re.search(r"listening on http://(127\.0\.0\.1:\d+)", log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield address[1]
    finally:
        for process in [*server.children(recursive=True), server] if server.poll() is None else []:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGKILL)
        server.wait()


def _printed(command: list[Any], folder: Path, env: Mapping[str, str]) -> Any:
    result = subprocess.run(command, cwd=folder, env=env, timeout=PATIENCE, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return json.loads(result.stdout)
