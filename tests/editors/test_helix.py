"""The server in real Helix, set up as the manual says. The test types into tmux and reads its screen."""

import subprocess
import time
from pathlib import Path

from editors.real import EDITORS, environment, example_in_the_manual, needs_editors
from lsp.harness import PATIENCE
from lsp.test_models import DRAFT, with_models

pytestmark = needs_editors


def test_findings_that_come_without_an_edit_are_shown_and_fixes_work(tmp_path: Path) -> None:
    workspace, home = with_models(tmp_path / "workspace"), tmp_path / "home"
    (workspace / "draft.md").write_text(DRAFT)
    (home / "config/helix").mkdir(parents=True)
    (home / "config/helix/languages.toml").write_text(example_in_the_manual("toml", "language-server"))

    def tmux(*arguments: object) -> str:
        command = [EDITORS / "terminal/bin/tmux", "-u", "-f", "/dev/null", "-S", "tmux", *arguments]
        env = environment(home) | {"LC_ALL": "C.UTF-8"}
        return subprocess.check_output(command, cwd=workspace, env=env, text=True)

    def screen_with(words: str) -> str:
        deadline = time.monotonic() + PATIENCE
        while words not in (screen := tmux("capture-pane", "-p")):
            assert time.monotonic() < deadline, screen
            time.sleep(0.2)
        return screen

    def choose(title: str) -> None:
        tmux("send-keys", "Space", "a")
        rows = screen_with(title).splitlines()
        first, wanted = (
            next(n for n, row in enumerate(rows) if words in row) for words in ("Replace", title)
        )
        tmux("send-keys", *["Down"] * (wanted - first), "Enter")

    tmux("new-session", "-d", "-x", "120", "-y", "40", EDITORS / "terminal/bin/hx", "draft.md:1:3")
    try:
        screen_with("house.zebra")
        tmux("send-keys", "Space", "k")
        screen_with("Machines love stripes.")
        tmux("send-keys", "2", "j", "g", "l")
        screen_with("note.")

        tmux("send-keys", "g", "g", "2", "l")
        choose("Turn off house.zebra")
        screen_with("TELL turned off")
        tmux("send-keys", "Space", "d")
        assert "house.zebra" not in screen_with("severity").partition("TELL turned off")[0]
    finally:
        tmux("kill-server")
