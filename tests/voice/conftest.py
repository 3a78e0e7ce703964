import shutil

import pytest

from voice.drafts import TEXTS


@pytest.fixture
def home(tmp_path, monkeypatch, tell):
    """The working folder, with a writer's texts in mine/ and their voice in voice.json."""
    shutil.copytree(TEXTS, tmp_path / "mine")
    monkeypatch.chdir(tmp_path)
    assert tell("voice", "learn", "mine").exit_code == 0
    return tmp_path
