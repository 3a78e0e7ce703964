"""The packed extension and the server in real VS Code. `clients/vscode/test/writer.mjs` does the typing."""

import json
import sys
from pathlib import Path
from typing import Any

import pytest

from editors.real import DRAFT, FIXED, REPOSITORY, code_server, environment, in_vscode, needs_editors
from lsp.harness import furnish

pytestmark = needs_editors


@pytest.fixture(scope="module")
def seen(tmp_path_factory: pytest.TempPathFactory) -> Any:
    workspace, home = furnish(tmp_path_factory.mktemp("workspace")), tmp_path_factory.mktemp("home")
    (workspace / "draft.md").write_text(DRAFT, encoding="utf-8")
    _offer_programs(workspace)
    settings = {"tell.models": "off", "files.autoSave": "off", "editor.unusualLineTerminators": "off"}
    with code_server(home, settings, environment(home)) as address:
        found = in_vscode(REPOSITORY / "clients/vscode/test/writer.mjs", address, workspace)
    return found | {
        "reports": [page.read_text(encoding="utf-8") for page in home.glob("tell/pages/*/report.html")],
        "settings": (workspace / "tell.toml").read_text(),
    }


def _offer_programs(workspace: Path) -> None:
    """The two ways in which a workspace can name a `tell`. Each leaves a note that it ran."""
    for name in ("tools/tell", ".venv/bin/tell"):
        program = workspace / name
        program.parent.mkdir(parents=True)
        note = f"printf {name} > '{workspace}/note' && mv '{workspace}/note' '{workspace}/ran'"
        program.write_text(f"#!/bin/sh\n{note}\nexec '{sys.executable}' -m tell_server \"$@\"\n")
        program.chmod(0o755)
    (workspace / ".vscode").mkdir()
    (workspace / ".vscode/settings.json").write_text(json.dumps({"tell.path": "tools/tell"}))


def test_the_hover_on_a_squiggle_explains_it(seen: Any) -> None:
    assert "Machines love stripes." in seen["hover"]
    assert "LLR +2.5" in seen["hover"]


def test_a_fix_after_an_emoji_gives_the_right_text(seen: Any) -> None:
    assert seen["fixed"] == FIXED


def test_the_lens_the_status_bar_and_the_arithmetic_agree(seen: Any) -> None:
    assert seen["lens"].startswith("TELL: not weighed")
    assert seen["status"].strip() == "TELL not weighed"
    assert "draft.md: not weighed" in seen["arithmetic"]


def test_the_report_is_opened_and_holds_unsaved_text(seen: Any) -> None:
    [report] = seen["reports"]
    assert "TELL report" in seen["reportTab"]
    assert "An unsaved" in report


def test_a_rule_is_turned_off_from_the_menu(seen: Any) -> None:
    assert '"house.yak" = "off"' in seen["settings"]


def test_the_workspaces_program_runs_only_once_it_is_trusted(seen: Any) -> None:
    assert (seen["ranUntrusted"], seen["ranTrusted"]) == (False, "tools/tell")


def test_a_missing_server_comes_with_the_way_to_install_it(seen: Any) -> None:
    assert "pipx install ." in seen["missing"]
