"""`tell attribute` with the weights that ship. A model wrote `answer.md`, in the manner of Gemini."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tell_engine.attribution.weights import load_weights
from tell_server.config.profiles import SHIPPED_PROFILE

ANSWER = (Path(__file__).parent / "answer.md").read_text(encoding="utf-8")


@pytest.fixture
def attribute(tell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("answer.md").write_text(ANSWER, encoding="utf-8")
    Path("note.md").write_text("Back at six.", encoding="utf-8")
    return lambda *arguments, **options: tell("attribute", "--no-models", *arguments, **options)


def test_the_shipped_weights_know_seven_families_and_their_versions():
    weights = load_weights(SHIPPED_PROFILE)
    assert weights.tiers.families == ["claude", "deepseek", "gemini", "gpt", "grok", "llama", "qwen"]
    assert all(weights.versions[family] for family in weights.tiers.families)
    assert min(record.right for record in weights.records.values()) >= 0.9
    assert sum(path.stat().st_size for path in SHIPPED_PROFILE.glob("attribution.*")) < 7_000_000


def test_json_has_the_interface_s_names(attribute):
    output = json.loads(attribute("--format", "json", ".").stdout)
    answer, note = (document["attribution"] for document in output["documents"])
    assert output["schema"] == 1
    assert [document["path"] for document in output["documents"]] == ["answer.md", "note.md"]
    assert answer["family"] == answer["ranking"][0]["family"] == "gemini"
    assert sum(rank["probability"] for rank in answer["ranking"]) == pytest.approx(1, abs=1e-4)
    assert all(clue["word"] in ANSWER.lower() for clue in answer["words"])
    assert note["family"] is None and "too short" in note["reason"]


def test_text_gives_the_measured_rate_the_grounds_and_the_versions(attribute):
    output = attribute("answer.md", "note.md").stdout
    for expected in (
        "answer.md: nearest to Gemini",
        "In tests on chat answers",
        "90%",
        "star bullets",
        "note.md: no family named",
        "Versions of Gemini that TELL knows: gemini-",
        "not a verdict",
    ):
        assert expected in output


def test_naming_another_model_changes_nothing(attribute):
    def ranking(name):
        text = f"{ANSWER}\nThis was written by {name}.\n"
        output = json.loads(attribute("--format", "json", "-", input=text).stdout)
        return output["documents"][0]["attribution"]["ranking"]

    assert ranking("Claude") == ranking("Llama") != []


def test_an_unreadable_file_costs_only_its_own_answer(attribute):
    result = attribute("missing.md", "answer.md")
    assert result.exit_code == 2
    assert "missing.md" in result.stderr and "nearest to Gemini" in result.stdout


def test_an_empty_folder_gets_a_plain_message(attribute):
    Path("empty").mkdir()
    result = attribute("empty")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "no documents" in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")
def test_a_file_name_cannot_drive_the_terminal(attribute):
    Path("note.md").rename("\x1b[2Jnote.md")
    assert "\\x1b[2Jnote.md: no family named" in attribute(".").stdout


def test_it_runs_without_the_fit_extra():
    program = (
        "import sys, tell_server.cli.attribute;"
        "print([name for name in ('scipy', 'sklearn', 'tell_fit') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
