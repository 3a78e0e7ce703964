import json

import pytest

from tell_server.config.settings import ANCHORS_VARIABLE, KEYS_VARIABLE


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty working folder, and none of the user's keys or anchors."""
    monkeypatch.delenv(KEYS_VARIABLE, raising=False)
    monkeypatch.delenv(ANCHORS_VARIABLE, raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def checked(tell):
    """The JSON of one document, from a run that had nothing to complain of."""

    def check(*arguments, **options):
        result = tell("check", "--format", "json", *arguments, **options)
        assert (result.exit_code, result.stderr) == (0, "")
        [document] = json.loads(result.stdout)["documents"]
        document["rows"] = {row["instrument"]: row for row in document["evidence"]}
        document["reasons"] = {row["instrument"]: row["reason"] for row in document["abstentions"]}
        return document

    return check
