"""`tell vocab --word`, `--apply` and `--undo`, as a writer runs them."""

import tomllib
from pathlib import Path

import pytest

from tell_engine.errors import TellError
from tell_server.cli import rename
from vocabulary.workspace import write

SETTINGS = 'models = "off"\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "docs", {"tell.toml": SETTINGS}))
    monkeypatch.setenv("TELL_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "docs"


@pytest.fixture
def planned(tell, folder):
    def planned(texts, name, word="gate", paths=()):
        write(folder, texts)
        plan = tell("vocab", *paths, "--word", word).stdout
        write(folder, {"plan.toml": plan.replace('rename_to = ""', f'rename_to = "{name}"')})

    return planned


def texts_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("word", "name", "before", "after"),
    [
        ("gate", "check", "Gates, a GATE, the gate's key.", "Checks, a CHECK, the check's key."),
        ("gate", "stop", "It gates it, it gated it, gating.", "It stops it, it stopped it, stopping."),
        ("gate", "hold", "It is gated. Date-gated pages.", "It is held. Date-held pages."),
        (
            "gate",
            "approval",
            "A gate, a **gate** and a\r\ngate.",
            "An approval, an **approval** and an\r\napproval.",
        ),
        ("gate", "approval", "The Plan A gate, and two gates.", "The Plan A approval, and two approvals."),
        ("gate", "approval", "We gated it, to gate the gate.", "We gated it, to gate the approval."),
        ("gate", "criterion", "Both gates hold.", "Both criteria hold."),
        ("gate", "blocked", "It is gated.", "It is blocked."),
        ("gate", "point of entry", "Both gates hold.", "Both points of entry hold."),
        ("gate", "CI job", "Both gates hold.", "Both CI jobs hold."),
        ("gate", "lint check", "A lint gate, and the gates.", "A lint check, and the lint checks."),
        ("gate", "check", "The gate check, and a gate.", "The gate check, and a check."),
        ("gate", "exit check", "## The Last Gate", "## The Last Exit Check"),
        ("index", "list", "An index and two indices.", "A list and two lists."),
        ("run", "start", "It ran, and it is running.", "It started, and it is starting."),
    ],
)
def test_a_rename_keeps_the_form_the_capitals_and_the_article(
    tell, folder, planned, word, name, before, after
):
    planned({"a.md": before}, name, word)
    tell("vocab", "--apply", "plan.toml", "--yes")
    assert (folder / "a.md").read_bytes().decode() == after


PROTECTED = """\
---
title: The gate
---
# The gate

## Another {0}

See `gate`, docs/gate.md, <https://example.org/gate>, [the gate](gate.md), [gate] and "the gate".

> Somebody said that the gate was shut.

    gate = 1

Open the {0}.

[gate]: https://example.org/gate
"""


def test_code_links_quotations_and_linked_headings_are_left_and_listed(tell, folder, planned):
    planned({"a.md": PROTECTED.format("gate"), "b.md": "See [it](a.md#the-gate)."}, "door", paths=["a.md"])
    output = tell("vocab", "--apply", "plan.toml", "--yes").stdout
    assert (folder / "a.md").read_text() == PROTECTED.format("door")
    assert output.partition("These uses are left for you:\n")[2].splitlines() == [
        "  a.md:2:12: a change there could break the markup",
        "  a.md:4:7: a link points to this heading",
        "  a.md:8:60: it is in a link or in brackets",
        "  a.md:8:77: it is in a link or in brackets",
        "  a.md:8:92: it is quoted",
        "  a.md:10:26: it is quoted",
        "",
        "Renamed 2 uses in 1 file. `tell vocab --undo` takes it back.",
    ]


TWO_FILES = {"a.md": "\ufeffThe lint gate is red.\r\n", "b.md": "Ask for the operator gate.\n"}


def test_each_use_can_have_its_own_name_and_one_undo_restores_every_byte(tell, folder, planned):
    planned(TWO_FILES, "check")
    plan = (folder / "plan.toml").read_text().replace('"b.md:1:22", to = ""', '"b.md:1:22", to = "approval"')
    write(folder, {"plan.toml": plan.replace('definition = ""', 'definition = "A test."')})
    before = texts_in(folder)
    shown = tell("vocab", "--apply", "plan.toml").stdout
    assert "+Ask for the operator approval." in shown and "Add --yes" in shown and texts_in(folder) == before

    tell("vocab", "--apply", "plan.toml", "--yes")
    assert (folder / "a.md").read_bytes().decode() == "\ufeffThe lint check is red.\r\n"
    assert tomllib.loads((folder / "tell.toml").read_text())["glossary"] == [
        {"term": "check", "definition": "A test.", "replaces": ["gate", "lint [gate]"]},
        {"term": "approval", "replaces": ["gate", "operator [gate]"]},
    ]
    tell("vocab", "--undo", "--yes")
    assert texts_in(folder) == before
    assert tell("vocab", "--undo").stderr == "tell: there is no rename to undo\n"


def test_a_word_that_some_uses_keep_is_not_an_old_wording(tell, folder, planned):
    planned(TWO_FILES, "check", paths=["a.md"])
    tell("vocab", "--apply", "plan.toml", "--yes")
    assert tomllib.loads((folder / "tell.toml").read_text())["glossary"] == [
        {"term": "check", "replaces": ["lint [gate]"]}
    ]


def test_every_phrase_that_no_use_keeps_is_an_old_wording(tell, folder, planned):
    kinds = "final lint type build bundle ship audit smoke docs style merge release".split()
    text = "".join(f"Open the {kind} gate.\n" for kind in [*kinds, "garden"])
    planned(
        {"a.md": text + "The gate registry is long.", "b.md": "Mend both garden gates."},
        "check",
        paths=["a.md"],
    )
    tell("vocab", "--apply", "plan.toml", "--yes")
    [term] = tomllib.loads((folder / "tell.toml").read_text())["glossary"]
    assert set(term["replaces"]) == {"[gate] registry", *(f"{kind} [gate]" for kind in kinds)}


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("b.md", "Ask", "Beg", "b.md: it has changed since the plan was made"),
        ("plan.toml", "b.md:1:22", "b.md:1:1", 'there is no use of "gate" at b.md:1:1'),
        ("plan.toml", "rename_to =", "renameto =", 'unknown key "renameto"'),
        ("plan.toml", '"check"\n', '"*check*"\n', "cannot be a new name"),
        ("plan.toml", '"check"\n', "check\n", "at line"),
        ("plan.toml", "format = 1", "format = 2", "needs a newer TELL"),
        ("plan.toml", "[files]", "[others]", "not a plan"),
    ],
)
def test_a_stale_or_damaged_plan_changes_nothing(tell, folder, planned, file, old, new, message):
    planned(TWO_FILES, "check")
    write(folder, {file: (folder / file).read_text().replace(old, new)})
    before, result = texts_in(folder), tell("vocab", "--apply", "plan.toml", "--yes")
    assert (result.exit_code, texts_in(folder)) == (2, before)
    assert message in result.stderr


def test_a_failed_write_puts_the_other_files_back(tell, folder, planned, monkeypatch):
    def write_atomically(path, data):
        if path.name == "tell.toml":
            raise TellError("the disk is full")
        Path(path).write_bytes(data)

    planned(TWO_FILES, "check")
    monkeypatch.setattr(rename, "write_atomically", write_atomically)
    before, result = texts_in(folder), tell("vocab", "--apply", "plan.toml", "--yes")
    assert (result.exit_code, texts_in(folder)) == (2, before)


def test_an_undo_does_not_lose_later_edits(tell, folder, planned):
    planned(TWO_FILES, "check")
    tell("vocab", "--apply", "plan.toml", "--yes")
    before = texts_in(write(folder, {"b.md": "A new draft.\n"}))
    assert "changed since the rename" in tell("vocab", "--undo", "--yes").stderr
    assert texts_in(folder) == before
