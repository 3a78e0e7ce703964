"""The packed extension and the server in real VS Code. `clients/vscode/test/writer.mjs` does the typing."""

import json
import re
import sys
from pathlib import Path
from typing import Any

import pytest

from editors import hub
from editors.real import (
    FIXED,
    REPOSITORY,
    TYPES,
    code_server,
    environment,
    in_vscode,
    needs_editors,
    workspace_for_a_writer,
)
from lsp.harness import FILLER, furnish
from lsp.test_models import calibrate

pytestmark = needs_editors

HOLD = """\
import os, sys, time

def hold(event, arguments):
    if event == "open" and str(arguments[0]).endswith("river.md"):
        while os.path.exists(os.path.join(os.path.dirname(arguments[0]), "../.hold")):
            time.sleep(0.1)

if "the report" in sys.orig_argv:
    sys.addaudithook(hold)
"""
"""Python runs this as it starts. It keeps a report running for as long as the test needs."""


@pytest.fixture(scope="module")
def seen(tmp_path_factory: pytest.TempPathFactory) -> Any:
    workspace, home = (
        workspace_for_a_writer(tmp_path_factory.mktemp("workspace")),
        tmp_path_factory.mktemp("home"),
    )
    scored = furnish(workspace / "scored", 'profile = "profile"\nrules = {judge = "off", note = "off"}')
    (scored / "river.md").write_text(f"{FILLER} A zebra.\n")
    _offer_programs(workspace)
    (home / "sitecustomize.py").write_text(HOLD)
    settings = {"tell.pair": hub.PAIR, "files.autoSave": "off", "editor.unusualLineTerminators": "off"}
    settings |= {"editor.wordWrap": "on"}
    with (
        hub.serving(home, workspace / ".hub") as env,
        code_server(home, settings, environment(home) | env | {"PYTHONPATH": str(home)}) as address,
    ):
        calibrate(scored, hub.PAIR, home / "served/observer")
        found = in_vscode(REPOSITORY / "clients/vscode/test/writer.mjs", address, workspace)
        # The last job restarts the server, which removes a report of unsaved text when it stops.
        reports = [page.read_text(encoding="utf-8") for page in home.glob("tell/pages/*/*/report.html")]
    return found | {
        "reports": reports,
        "userSettings": json.loads((home / "user/User/settings.json").read_text()),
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


def test_every_job_was_completed(seen: Any) -> None:
    assert not seen["failures"], "\n".join(seen["failures"])


def test_the_hover_on_a_squiggle_explains_it(seen: Any) -> None:
    assert "Machines love stripes." in seen["hover"]
    assert "LLR +2.5" in seen["hover"]
    assert seen["hover"].count("A zebra.") == 1


def test_a_fix_after_an_emoji_gives_the_right_text(seen: Any) -> None:
    assert seen["fixed"] == FIXED


def test_the_lens_the_status_bar_and_the_arithmetic_agree(seen: Any) -> None:
    assert seen["lens"].startswith("TELL: not weighed")
    assert seen["status"].strip() == "TELL not weighed"
    assert "draft.md: not weighed" in seen["arithmetic"]


def test_the_report_is_opened_and_holds_unsaved_text(seen: Any) -> None:
    assert "An unsaved" in seen["report"]
    assert not any("An unsaved" in report for report in seen["reports"])


def test_a_link_in_the_report_opens_its_line_and_the_report_keeps_its_place(seen: Any) -> None:
    assert seen["linkedPlace"].strip().startswith("Ln 3, Col 1")
    assert seen["scrolledBefore"] == seen["scrolledAfter"] > 0


def test_the_report_counts_files_runs_once_and_is_cancelled_quietly(seen: Any) -> None:
    # The walk finds a file of each type, and the three other drafts.
    assert f" of {len(TYPES) + 3} files" in seen["reportProgress"]
    assert "already making the report" in seen["secondReport"]
    assert seen["errorsAfterCancel"] == 0


def test_every_type_of_file_is_checked(seen: Any) -> None:
    assert sorted(seen["checked"]) == sorted(TYPES)


def test_a_passage_has_a_bar_beside_each_of_its_lines(seen: Any) -> None:
    assert "Lines 5 to 7" in seen["passageLens"]
    assert seen["barredLines"] >= 3


def test_a_rule_is_turned_off_from_the_menu_and_that_is_undone_with_a_button(seen: Any) -> None:
    assert '"house.yak" = "off"' in seen["turnedOff"]
    assert "house.yak" not in seen["undone"]


def test_a_quick_fix_keeps_unsaved_edits_to_the_settings(seen: Any) -> None:
    assert "# Not saved yet." in seen["savedSettings"] and 'allow = ["yak"]' in seen["savedSettings"]


def test_a_fault_is_underlined_in_the_settings_file(seen: Any) -> None:
    assert 'unknown key "alow"' in seen["fault"]


def test_the_writer_is_asked_before_a_download(seen: Any) -> None:
    assert "Download TELL's models (size not known yet)?" in seen["question"][:55]


def test_a_first_download_that_fails_says_why(seen: Any) -> None:
    assert "TELL: download failed: the hub cannot be reached" in seen["refused"][:55]
    assert "TELL: download failed: the connection was dropped" in seen["cutOff"][:55]


def test_a_slow_download_shows_its_progress_and_holds_up_no_other_finding(seen: Any) -> None:
    assert re.search(r"downloading tiny/observer, \d+ of \d+ MB", seen["slow"])
    assert "Machines love stripes." in seen["hoverWhileDownloading"]
    assert "Perplexity" in seen["hoverWithModels"]


def test_the_heat_map_has_a_key_and_its_toggle_changes_no_setting(seen: Any) -> None:
    assert "orange is most like a machine" in seen["heatMapKey"]
    assert "tell.heat_map" not in seen["userSettings"]


def test_the_workspaces_program_runs_only_once_it_is_trusted(seen: Any) -> None:
    assert (seen["ranUntrusted"], seen["ranTrusted"]) == (False, "tools/tell")


def test_a_missing_program_and_a_wrong_one_from_the_picker_are_blamed_on_the_setting(seen: Any) -> None:
    assert "tell.path names no program" in seen["missing"][:55]
    assert "tell.path names another program" in seen["wrongProgram"][:55]
