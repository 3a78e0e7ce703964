"""`tell vocab --define`, and what the glossary does to a check."""

import json
import shlex
import tomllib

import pytest

from tell_engine.choices import Term
from vocabulary.workspace import GATES, book, planted, sentences, write


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write(tmp_path / "my docs", planted(book(), sentences(GATES, 10)))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("settings", [None, "tell.toml", "my docs/tell.toml"])
def test_the_offered_command_writes_the_definition_and_the_word_leaves_the_list(tell, folder, settings):
    write(folder, {settings: 'glossary = ["rate limit"]\n'} if settings else {})
    command = tell("vocab", "my docs", "--no-models").stdout.splitlines()[-1]
    assert command == "  tell vocab 'my docs' --define gate --as \"What it means here.\""

    assert tell(*shlex.split(command)[1:]).stdout.startswith('Added "gate" to the glossary in ')
    *_, entry = tomllib.loads((folder / (settings or "tell.toml")).read_text())["glossary"]
    assert entry == {"term": "gate", "definition": "What it means here."}
    assert '"gate" is used' not in tell("vocab", "my docs", "--no-models").stdout


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "tell.toml",
            '# Ours\r\nglossary = ["lane"] # Kept\r\n',
            '# Ours\r\nglossary = ["lane", "gate"] # Kept\r\n',
        ),
        ("tell.toml", '[rules]\ngpt = "off"\n', 'glossary = ["gate"]\n\n[rules]\ngpt = "off"\n'),
        ("pyproject.toml", "[tool.tell]\n[tool.b]\n", '[tool.tell]\nglossary = ["gate"]\n[tool.b]\n'),
    ],
)
def test_the_rest_of_the_settings_file_is_kept(tell, folder, name, before, after):
    write(folder, {name: before})
    tell("vocab", "--define", "gate")
    assert (folder / name).read_bytes() == after.encode()


def test_a_word_is_added_once_whatever_its_form(tell, folder):
    tell("vocab", "--define", "gate", "--define", 'the "fast" lane', "--define", "gate")
    assert tell("vocab", "--define", "Gates").stdout == '"Gates" is already in the glossary in tell.toml.\n'
    assert (folder / "tell.toml").read_text() == 'glossary = ["gate", "the \\"fast\\" lane"]\n'


@pytest.mark.parametrize(
    "arguments",
    [
        ("",),
        ("the",),
        ("gate\0",),
        ("gate", "--word", "gate"),
        ("gate", "--format", "json"),
        ("gate", "gone"),
    ],
)
def test_a_mistake_writes_nothing(tell, folder, arguments):
    result = tell("vocab", "--define", *arguments)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert not (folder / "tell.toml").exists()


def test_settings_that_cannot_be_read_are_left_alone(tell, folder):
    write(folder, {"tell.toml": "glossary = ["})
    assert tell("vocab", "--define", "gate").exit_code == 2
    assert (folder / "tell.toml").read_text() == "glossary = ["


@pytest.mark.parametrize(
    "before",
    ['glossary = ["lane", "checks"]', '[[glossary]]\nterm = "lane"\n\n[[glossary]]\nterm = "checks"\n'],
)
def test_a_term_gains_a_definition_and_wordings_and_one_that_comes_back_is_not_flagged(tell, folder, before):
    write(folder, {"tell.toml": before})
    tell("vocab", "--define", "check", "--as", "A test.", "--replaces", "gate")
    tell("vocab", "--define", "check", "--replaces", "hurdle")
    tell("vocab", "--define", "gate")
    assert list(map(Term.of, tomllib.loads((folder / "tell.toml").read_text())["glossary"])) == [
        Term("lane"),
        Term("checks", "A test.", ("hurdle",)),
        Term("gate"),
    ]


def findings(tell, folder, glossary, text, prefix):
    write(folder, {"tell.toml": f"glossary = {glossary}", "a.md": text})
    [document] = json.loads(tell("check", "--no-models", "--format", "json", "a.md").stdout)["documents"]
    return [
        (text[f["start"] : f["end"]], f["message"].partition(" Also here")[0])
        for f in document["findings"]
        if f["rule"].startswith(prefix)
    ]


@pytest.mark.parametrize(
    ("term", "count"), [("gates", 0), ("coverage gate", 0), ("coverage", 1), ("hard gate", 1)]
)
def test_a_defined_term_is_no_metaphor(tell, folder, term, count):
    assert len(findings(tell, folder, [term], "The coverage gate has an owner.", "metaphor")) == count


SPLIT = """[
    {term = "check", replaces = ["gate", "lint [gate]"]},
    {term = "approval", replaces = ["gate", "operator [gate]", "sign-off"]},
    "garden gate",
]"""


def test_a_replaced_wording_is_flagged_in_any_form_and_the_longest_wording_wins(tell, folder):
    text = (
        'Lint gates, an operator gate, a gate, two sign-offs. Not "gate", `gate`, a/gate or the garden gate.'
    )
    said = "The project's glossary replaces this wording. Use "
    assert findings(tell, folder, SPLIT, text, "glossary") == [
        ("gates", said + '"checks" in place of "gates".'),
        ("gate", said + '"approval" in place of "gate".'),
        ("gate", said + '"check" or "approval" in place of "gate".'),
        ("sign-offs", said + '"approvals" in place of "sign-offs".'),
    ]


def test_a_replaced_wording_is_to_be_reworded_where_the_term_does_not_fit(tell, folder):
    [(_, message)] = findings(tell, folder, SPLIT, "The lint gate check is slow.", "glossary")
    assert message.endswith('Reword this, since it would repeat "check".')


def test_an_agent_is_told_the_new_name_by_the_brief_and_by_the_hook(tell, folder):
    text = "The lint gate is slow.\n"
    write(folder, {"tell.toml": f'models = "off"\nglossary = {SPLIT}', "a.md": text})
    event = {"hook_event_name": "PostToolUse", "tool_input": {"file_path": "a.md", "content": text}}
    assert 'Use "check" in place of "gate".' in tell("check", "--format", "brief", "a.md").stdout
    assert r"Use \"check\" in place of" in tell("agent-hook", input=json.dumps(event)).stdout
