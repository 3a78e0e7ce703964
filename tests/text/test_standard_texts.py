"""Licences and codes of conduct are left out of a check, and the writer's own paragraphs are not."""

import json
import runpy
import textwrap
from pathlib import Path

import pytest

from tell_engine.text import parse, standard_texts

SCRIPT = Path(__file__).parents[2] / "tools" / "fingerprint_standard_texts.py"

# The project holds no real standard text, so the tests adopt one of their own.
CHARTER = [
    "# Our promise",
    "The members of the club agree to leave the boats in a state that the next crew would wish to find.",
    "- Rinse every oar",
    "A member who sees damage to a boat or to the jetty must write a note in the log and report it to "
    "ADDRESS before the end of the day, and the committee will reply in the course of a week.",
]
LATER_CLAUSE = "The bar of the club is open to the guests of a member on the first Friday of the month."
OWN = "We delve into the tide tables of the estuary in a class that meets in the boathouse."


@pytest.fixture
def adopted(tmp_path, monkeypatch):
    """Two versions of the charter, fingerprinted by the real script."""
    folder = tmp_path / "texts"
    folder.mkdir()
    (folder / "Rowing Charter 1.md").write_text("\n\n".join(CHARTER))
    (folder / "Rowing Charter 2.md").write_text("\n\n".join([*CHARTER, LATER_CLAUSE]))
    monkeypatch.setattr(standard_texts, "FINGERPRINTS", tmp_path / "fingerprints.json")
    runpy.run_path(str(SCRIPT))["main"](folder)
    forget_fingerprints()
    yield
    forget_fingerprints()


def forget_fingerprints():
    standard_texts._texts.cache_clear()
    standard_texts._all_hashes.cache_clear()


def left_out(name, words=67):
    return [
        f"The {name} is a standard text, so it was left out of the check ({words} words, first at line 1)."
    ]


@pytest.mark.parametrize(
    "restyle",
    [
        str,
        str.upper,
        lambda block: textwrap.fill(block, 30),
        lambda block: block.replace("the club", "**the [club](x)**").replace("- ", "1. ").replace("#", "###"),
        lambda block: block.replace("ADDRESS", "the bosun at <bosun@example.org>"),
    ],
    ids=["as it is", "in capitals", "wrapped", "styled", "filled in"],
)
def test_only_the_writers_own_paragraphs_are_kept(adopted, restyle):
    blocks = [*map(restyle, CHARTER)]
    document = parse("\r\n\r\n".join([*blocks[:2], OWN, *blocks[2:], "Bring a towel."]))
    assert [block.prose.text for block in document.blocks] == [OWN, "Bring a towel."]
    assert document.left_out == left_out("Rowing Charter 1", 69 if "bosun" in document.source else 67)


def test_the_right_version_is_named(adopted):
    assert parse("\n\n".join([*CHARTER, LATER_CLAUSE])).left_out == left_out("Rowing Charter 2", 87)


def test_a_shared_heading_and_bullet_are_not_an_adopted_text(adopted):
    document = parse("\n\n".join([CHARTER[0], CHARTER[2], OWN]))
    assert (len(document.blocks), document.left_out) == (3, [])


def test_the_command_says_what_it_left_out(adopted, tmp_path, tell):
    path = tmp_path / "CHARTER.md"
    path.write_text("\n\n".join([*CHARTER, OWN]))
    command = ["check", "--no-models", path]
    assert left_out("Rowing Charter 1")[0] in " ".join(tell(*command).stdout.split())
    (document,) = json.loads(tell(*command, "--format", "json").stdout)["documents"]
    assert document["left_out"] == left_out("Rowing Charter 1")
    assert [finding["rule"] for finding in document["findings"]] == ["gpt.delve"]


def test_the_shipped_file_holds_only_hashes_and_knows_the_common_texts():
    texts = json.loads(standard_texts.FINGERPRINTS.read_bytes())
    assert {"Contributor Covenant 2.1", "MIT License", "Apache License 2.0"} <= texts.keys()
    assert {type(value) for hashes in texts.values() for value in hashes} == {int}
