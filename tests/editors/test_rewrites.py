"""Asking for a rewrite in real VS Code and real Neovim, against a mock model on this machine."""

import json
import time
from pathlib import Path

import pytest

from editors.real import PATIENCE, REPOSITORY, code_server, environment, in_neovim, in_vscode, needs_editors
from lsp.harness import FILLER, furnish
from rewriting.mock_model import FLAGGED, MENDED, serving, share_the_entailment_model, without_zebras

pytestmark = needs_editors

DRAFT = f"# The trip\r\n\r\n{FLAGGED}\r\n\r\n{FILLER}\r\n"
BOM, YAK = "\ufeff", "A yak came first.\r\n\r\n"


@pytest.fixture
def workspace(tmp_path):
    folder = furnish(tmp_path / "workspace", 'models = "off"\n')
    (folder / "draft.md").write_bytes((BOM + DRAFT).encode())
    share_the_entailment_model(tmp_path / "home/tell")
    return folder


@pytest.fixture
def model(workspace):
    """It answers once the editor's script has made the file `.answer`."""

    def answer(request):
        (workspace / ".asked").touch()
        deadline = time.monotonic() + PATIENCE
        while not (workspace / ".answer").exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        return without_zebras(request)

    with serving() as served:
        served.answer = answer
        yield served
        (workspace / ".answer").touch()


def test_in_vs_code(workspace, model, tmp_path):
    with serving() as the_repositorys:
        (workspace / ".vscode").mkdir()
        theirs = {"tell.rewrite.url": the_repositorys.url, "tell.rewrite.model": "theirs"}
        (workspace / ".vscode/settings.json").write_text(json.dumps(theirs))
        settings = {"tell.rewrite.url": model.url, "files.autoSave": "off", "editor.wordWrap": "on"}
        # Even a workspace that is trusted has no say.
        settings["security.workspace.trust.enabled"] = False
        with code_server(tmp_path / "home", settings, environment(tmp_path / "home")) as address:
            seen = in_vscode(REPOSITORY / "clients/vscode/test/rewriter.mjs", address, workspace)
    assert not the_repositorys.requests and all("model" not in request for request in model.requests)

    assert "TELL rewrite" in seen["waiting"] and seen["noticesAfterCancel"] == 0
    edited = DRAFT.replace("pier.", "pier. We waved.")
    assert "you have edited that paragraph" in seen["dropped"]
    assert seen["afterEditInside"] == seen["afterRefusal"] == BOM + edited
    assert "zebra" in seen["diff"] and "from 1 finding to 0" in seen["note"]
    assert seen["noticesAfterAcceptance"] == 0
    assert seen["afterAcceptance"] == BOM + YAK + edited.replace(FLAGGED, MENDED)


def test_in_neovim(workspace, model, tmp_path):
    (workspace / ".url").write_text(model.url)
    seen = in_neovim(Path(__file__).with_name("rewriter.lua"), workspace, tmp_path / "home")
    assert "TELL has a rewrite" in seen["messages"][0]
    assert seen["has_version"]
    assert f"-{FLAGGED}\n+{MENDED}" in seen["diff"]
    assert (workspace / "draft.md").read_bytes().decode() == BOM + YAK + DRAFT.replace(FLAGGED, MENDED)
