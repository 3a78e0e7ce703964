"""From an empty profile to underlines, on a computer without `tell`. The package index is a local one."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import pytest

from editors import hub, index
from editors.real import REPOSITORY, code_server, environment, in_neovim_with, in_vscode, needs_editors

pytestmark = needs_editors

AS_NEW = {"workbench.startupEditor": "welcomePage"}
"""VS Code's default, which the other tests turn off."""


@pytest.fixture(scope="module")
def seen(tmp_path_factory: pytest.TempPathFactory) -> Any:
    """In VS Code. `clients/vscode/test/newcomer.mjs` presses the buttons."""
    home = tmp_path_factory.mktemp("home")
    (workspace := home / "drafts").mkdir()
    (workspace / "draft.md").write_text("As an AI language model, I cannot name a date.\n")
    with (
        hub.serving(home, workspace / ".hub") as models,
        index.serving(home, workspace / ".index") as packages,
        code_server(home, AS_NEW, environment(home) | models | packages) as address,
    ):
        found = in_vscode(REPOSITORY / "clients/vscode/test/newcomer.mjs", address, workspace)
    return found | {"settings": json.loads((home / "user/User/settings.json").read_text())}


def test_installing_the_extension_opens_the_walkthrough(seen: Any) -> None:
    assert seen["steps"] == ["Set up TELL", "Open a sample draft", "Revise a draft of your own"]


@pytest.mark.parametrize(
    ("step", "point"),
    [
        ("offer", "Set up TELL? It downloads about 100 MB"),
        ("progress", "TELL setup: downloaded "),
        ("refused", "TELL setup failed: the download was refused."),
        ("cutOff", "TELL setup failed: the download was cut off."),
        ("question", "Download TELL's models (about 630 MB)?"),
        ("updateRefused", "TELL update failed: the download was refused."),
    ],
)
def test_each_notice_makes_its_point_in_the_part_that_is_always_shown(
    seen: Any, step: str, point: str
) -> None:
    assert point in seen[step][:55]


def test_a_setup_that_is_cancelled_or_fails_leaves_no_server(seen: Any) -> None:
    assert seen["afterCancel"] == seen["afterFailures"] == []


def test_an_update_leaves_only_the_new_server(seen: Any) -> None:
    [old], [new] = seen["installed"], seen["updated"]
    assert old != new


def test_the_answer_never_turns_the_models_off(seen: Any) -> None:
    assert seen["settings"]["tell.models"] == "off"


def test_a_tell_on_the_path_wins(seen: Any) -> None:
    assert seen["ranTheOneOnThePath"]


def test_one_line_in_neovim_installs_the_plugin_and_the_server(tmp_path: Path) -> None:
    _commit_the_working_tree(tmp_path / "tell.git")
    init = tmp_path / "init.lua"
    init.write_text(f"vim.pack.add({{ 'file://{tmp_path}/tell.git' }}, {{ confirm = false }})")
    with (
        hub.serving(tmp_path, tmp_path / ".hub") as models,
        index.serving(tmp_path, tmp_path / ".index") as packages,
    ):
        shutil.copy(REPOSITORY / "clients/vscode/dist/carried/uv", tmp_path / "bin")
        env = environment(tmp_path) | models | packages
        seen = in_neovim_with(init, Path(__file__).with_name("newcomer.lua"), env)
    starting = "TELL is setting up (about 100 MB). :TellSetUp! cancels it."
    refused = seen["notices"].pop(3)
    assert refused.startswith("TELL setup failed. :TellSetUp tries again.") and "403 Forbidden" in refused
    assert seen["notices"] == [
        *(starting, "TELL setup failed. :TellSetUp tries again.\nIt was cancelled."),
        *(starting, starting, "TELL is set up."),
        ":TellDownload gets TELL's models (about 630 MB).",
        "TELL is downloading its models. :TellDownload! cancels it.",
        "TELL: download failed: the hub cannot be reached",
    ]
    assert seen["after_failures"] == []
    assert seen["findings"] > 0


def _commit_the_working_tree(repository: Path) -> None:
    """A plugin manager clones a repository, and so would miss whatever is not committed yet."""
    subprocess.run(["git", "init", "--quiet", "--bare", repository], check=True)
    git = ["git", f"--git-dir={repository}", f"--work-tree={REPOSITORY}", "-c", "core.compression=0"]
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    subprocess.run([*git, "add", "--all"], check=True)
    subprocess.run([*git, *author, "commit", "--quiet", "--message", "TELL"], check=True)
