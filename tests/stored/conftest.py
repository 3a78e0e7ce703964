import json
import shutil
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def folder(request, tmp_path, monkeypatch):
    """A copy of the files of the test module's RELEASE, as the working folder."""
    monkeypatch.delenv("TELL_WATERMARKS", raising=False)
    monkeypatch.chdir(shutil.copytree(Path(__file__).with_name(request.module.RELEASE), tmp_path / "stored"))
    return Path.cwd()


@pytest.fixture
def check(tell):
    def run(*arguments, models=False):
        result = tell("check", "--format", "json", *arguments, *([] if models else ["--no-models"]))
        assert result.exit_code in (0, 1), result.stderr
        return json.loads(result.stdout)["documents"][0]

    return run
