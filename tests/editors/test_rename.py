"""Renaming one meaning of a word in real VS Code and real Neovim."""

import tomllib
from pathlib import Path

import pytest

from editors.real import REPOSITORY, code_server, environment, in_neovim, in_vscode, needs_editors
from vocabulary.test_meanings import MONEY, RIVER
from vocabulary.workspace import share_the_encoder, write

pytestmark = needs_editors


def texts(river_word):
    river = [line.replace("bank", river_word) for line in RIVER]
    return {
        "draft.md": "\n\n".join(["# The bank", river[1], river[0], *MONEY[:2]]) + "\n",
        "other.md": "\n\n".join([*river[2:], *MONEY[2:], "See [this](draft.md#the-bank) and `bank`."]) + "\n",
    }


# A pair that a repository names is never downloaded, so only the encoder runs.
SETTINGS = 'pair = "own/observer,own/performer"\n'


@pytest.fixture
def workspace(tmp_path):
    share_the_encoder(tmp_path / "home/tell")
    return write(tmp_path / "workspace", texts("bank") | {"tell.toml": SETTINGS})


def test_in_vs_code(workspace, tmp_path):
    settings = {"files.autoSave": "off", "security.workspace.trust.enabled": False}
    with code_server(tmp_path / "home", settings, environment(tmp_path / "home")) as address:
        seen = in_vscode(REPOSITORY / "clients/vscode/test/renamer.mjs", address, workspace)
    assert seen["heading"] == "The bank"
    assert "a link points to this heading" in seen["left"]
    assert tomllib.loads(seen["renamed"].pop("tell.toml"))["glossary"][0]["term"] == "shore"
    assert seen["renamed"] == texts("shore")
    assert 'Use "shore" in place of "bank".' in seen["flagged"]
    assert seen["undone"] == texts("bank") | {"tell.toml": SETTINGS}


def test_in_neovim(workspace, tmp_path):
    seen = in_neovim(Path(__file__).with_name("renamer.lua"), workspace, tmp_path / "home")
    assert seen["references"] == 9
    assert {name: (workspace / name).read_text() for name in texts("")} == texts("shore")
    assert 'Use "shore" in place of "bank".' in seen["flagged"]
