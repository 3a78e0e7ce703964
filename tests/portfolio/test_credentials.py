"""Real manifests, signed with a certificate made here and verified by c2pa-python."""

import json
import sys

import pytest

from portfolio.signing import edited_by_a_model, new_signer
from portfolio.texts import BOAT
from tell_engine.errors import how_to_install
from tell_engine.fusion import FIRES_ABOVE

CHECK = ("--no-models", "plan.md")
TRUST = ("--trust-anchors", "root.pem")


@pytest.fixture
def signer(folder):
    signer = new_signer()
    (folder / "root.pem").write_text(signer.root)
    return signer


@pytest.fixture
def plan(folder):
    (folder / "plan.md").write_bytes(f"# Boat\n\n{BOAT}\n".encode())
    return folder / "plan.md"


def test_absence_is_no_evidence_and_is_mentioned_only_when_asked(plan, signer, checked):
    plain, asked = checked(*CHECK), checked(*CHECK, *TRUST)
    assert "credentials" not in plain["rows"] | plain["reasons"]
    assert "no signed record" in asked["reasons"]["credentials"]
    assert (asked["total"], asked["facts"]) == (plain["total"], [])


def test_a_declaration_weighs_by_who_vouches_for_it(plan, signer, checked, folder, monkeypatch):
    signer.sign(plan)
    valid, trusted = checked(*CHECK), checked(*CHECK, *TRUST)
    assert valid["facts"] == ["Content Credentials valid, signer not trusted: declared as made by a model"]
    assert trusted["facts"] == ["Content Credentials trusted: declared as made by a model"]
    assert 0 < valid["rows"]["credentials"]["contribution"] < FIRES_ABOVE
    assert trusted["rows"]["credentials"]["contribution"] > 2.5
    assert "Test Press" in trusted["rows"]["credentials"]["rationale"]

    (folder / "other.pem").write_text(new_signer().root)
    assert checked(*CHECK, "--trust-anchors", "other.pem")["facts"] == valid["facts"]
    monkeypatch.setenv("TELL_TRUST_ANCHORS", "root.pem")
    assert checked(*CHECK)["facts"] == trusted["facts"]


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("plan.md", b"brother", b"sister", "the text has changed"),
        ("plan.md", b"\n", b"\r\n", "only the line ends have changed"),
        ("plan.md.c2pa", b"trainedAlgorithmic", b"trainedalgorithmic", "the manifest has changed"),
    ],
)
def test_a_change_is_tampering_and_counts_for_nothing(plan, signer, checked, folder, file, old, new, fault):
    signer.sign(plan)
    (folder / file).write_bytes((folder / file).read_bytes().replace(old, new))
    document = checked(*CHECK, *TRUST)
    assert document["facts"] == [f"Content Credentials tampered: {fault} since it was signed"]
    assert document["rows"]["credentials"]["llr"] == 0


def test_what_is_declared(plan, signer, checked):
    def declared():
        return checked(*CHECK, *TRUST)["facts"][0].partition(": ")[2]

    signer.sign(plan, "digitalCreation")
    assert (declared(), checked(*CHECK, *TRUST)["rows"]["credentials"]["llr"]) == ("no model declared", 0)
    signer.sign(plan, "digitalCreation", edited_by_a_model())
    assert declared() == "declared as made in part by a model"
    signer.sign(plan, "digitalCreation", generated="parentOf")
    assert declared() == "declared as made in part by a model"
    for picture in ("componentOf", "inputTo"):
        signer.sign(plan, "digitalCreation", generated=picture)
        assert declared() == "no model declared"


def test_the_signature_is_over_the_bytes_on_disk_or_the_text_in_their_place(plan, signer, checked):
    plan.write_bytes("Café.\r\n".encode("utf-16"))
    signer.sign(plan)
    assert "valid" in checked(*CHECK)["facts"][0]
    assert "tampered" in checked("--no-models", "-", "--stdin-name", "plan.md", input="Tea.")["facts"][0]


def test_a_sidecar_that_may_be_another_files_is_left_alone(plan, signer, checked, folder):
    signer.sign(plan).rename("plan.c2pa")
    assert checked(*CHECK)["facts"]
    (folder / "plan.png").touch()
    assert checked(*CHECK)["facts"] == []


@pytest.mark.parametrize("data", [b"", b"not a manifest"])
def test_a_damaged_manifest_is_an_abstention(plan, checked, folder, data):
    (folder / "plan.md.c2pa").write_bytes(data)
    assert "damaged" in checked(*CHECK)["reasons"]["credentials"]


def test_a_repository_cannot_vouch_for_itself(plan, signer, tell, folder):
    signer.sign(plan)
    (folder / "tell.toml").write_text('trust_anchors = "root.pem"')
    result = tell("check", *CHECK)
    assert (result.exit_code, "only you can choose" in result.stderr) == (2, True)
    assert "Credentials trusted" not in result.stdout
    assert "Credentials trusted" in tell("check", *CHECK, *TRUST).stdout


@pytest.mark.parametrize(("anchors", "complaint"), [("plan.md", "PEM"), ("gone.pem", "gone.pem")])
def test_bad_anchors_get_one_line(plan, signer, tell, anchors, complaint):
    signer.sign(plan)
    result = tell("check", *CHECK, "--trust-anchors", anchors)
    assert (result.exit_code, complaint in result.stderr, result.stderr.count("\n")) == (2, True, 1)


def test_without_the_extra_it_says_how_to_get_it(plan, signer, tell, monkeypatch):
    signer.sign(plan)
    monkeypatch.setitem(sys.modules, "c2pa", None)
    result = tell("check", *CHECK, *TRUST, "--format", "json")
    reasons = [row["reason"] for row in json.loads(result.stdout)["documents"][0]["abstentions"]]
    assert result.exit_code == 0
    assert any(how_to_install("credentials") in reason for reason in reasons)


@pytest.mark.parametrize(
    "command",
    [
        "check",
        "check --summary",
        "check --format sarif",
        "check --format github",
        "report --format json -o out",
        "report --format markdown -o out",
        "report --format html -o out",
    ],
)
def test_every_output_states_the_fact_of_a_quiet_file(plan, signer, tell, folder, command):
    signer.sign(plan, "digitalCreation")
    for number in range(4):
        (folder / f"{number}.md").write_text(BOAT)
    output = tell(*command.split(), "--no-models").stdout
    output = (folder / "out").read_text() if "-o" in command.split() else output
    assert "Content Credentials valid, signer not trusted" in output
