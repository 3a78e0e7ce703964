"""Files that release 0.1.0 (commit 3182181) wrote or accepted must work in every later release.

Never edit or remake the files in 0.1.0/. Their texts are made up, and the profile was fitted on random
sentences like those of plain.md (labelled human) and ornate.md (labelled machine).
"""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from tell_engine.choices import Term
from tell_engine.profile import load_profile
from tell_server.config.settings import settings_for

RELEASE = "0.1.0"


def found(document):
    return [(finding["rule"], finding["text"]) for finding in document["findings"]]


def evidence(document):
    return {row["instrument"]: row for row in document["evidence"]}


def test_every_setting_is_read(folder):
    top = {
        "packs": (folder / "harbour.yaml",),
        "allow": ("small vessel Petrel",),
        "glossary": (Term("vessel"),),
        "models": "off",
        "pair": "smollm2-360m",
        "token_budget": 500,
        "detectgpt": False,
        "mask_filler": "google-t5/t5-base",
        "watermarks": folder / "keys.json",
        "trust_anchors": folder / "anchors.pem",
        "today": date(2026, 1, 1),
        "profile": folder / "profile",
        "voice": folder / "voice.json",
        "baseline": folder / "accepted.json",
        "fail_on": "strong",
        "fail_on_certain": True,
        "max_findings": 0,
        "inlay_hints": True,
        "heat_map": True,
    }
    overridden = {"models": "on", "token_budget": None, "fail_on": "never"}
    assert top.items() <= vars(settings_for(Path("log.md"))).items()
    assert overridden.items() <= vars(settings_for(Path("guests/log.md"))).items()


def test_the_settings_take_effect(tell, check):
    for name in ("guests", "skipped"):
        Path(name).mkdir()
        shutil.copy("log.md", name)

    def severities(path):
        return [
            finding["severity"] for finding in check("--no-baseline", "--rule", "harbour", path)["findings"]
        ]

    assert severities("log.md") == ["warning", "error", "warning", "warning"]
    assert severities("guests/log.md") == ["hint"] * 3
    assert tell("check", "--no-baseline", "log.md").exit_code == 1
    assert "excluded by the settings" in tell("check", "skipped/log.md").stderr


def test_the_pack_passes_its_examples_and_fixes_a_text(tell, check):
    result = tell("rules", "test", "harbour.yaml")
    assert result.exit_code == 0 and "5 rules, 8 examples" in result.stdout
    Path("new.md").write_text("We saw the large vessel, and it was anchored.\n")
    vessel, anchor = check("--rule", "harbour", "new.md")["findings"]
    assert (vessel["llr"], vessel["message"], anchor["scored"]) == (
        1.5,
        "Say what kind of boat it is.",
        False,
    )
    tell("check", "--rule", "harbour", "--fix", "new.md")
    assert Path("new.md").read_text() == "We saw the ship, and it was anchored.\n"


def test_the_baseline_accepts_its_findings_and_no_others(check):
    assert len(found(check("--rule", "harbour", "--no-baseline", "log.md"))) == 4
    with Path("log.md").open("a") as log:
        log.write("\nThen a small vessel sank.\n")
    assert found(check("--rule", "harbour", "log.md")) == [("harbour.vessel", "small vessel")]


def test_the_profile_weighs_texts_and_gives_its_error_rate(tell, check):
    plain, ornate = (evidence(check(name)) for name in ("plain.md", "ornate.md"))
    assert plain["phrasing"]["llr"] < -2 and ornate["phrasing"]["llr"] > 2
    assert plain["stylometry"]["llr"] != 0
    assert load_profile(Path("profile")).error_rates["text"].texts == 28
    # That rate was measured with the first version of the packs.
    assert "has not been measured" in tell("check", "plain.md").stdout


def test_the_voice_measures_drift(tell):
    voice = json.loads(tell("voice", "check", "plain.md", "--format", "json").stdout)["documents"][0]["voice"]
    assert voice["drifts"] and voice["differences"]
    assert (voice["usual"], voice["limit"]) == pytest.approx((0.1715, 0.2043), abs=0.01)


def test_a_voice_that_was_learnt_without_a_profile_outlives_upgrades(tell):
    """This is why the shipped voice.npz, unlike the other weights, is never fitted again."""
    Path("tell.toml").write_text('voice = "voice-without-profile.json"')
    result = tell("voice", "check", "plain.md", "--format", "json")
    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout)["documents"][0]["voice"]["drifts"]


def test_the_watermark_keys_find_their_marks(check):
    Path("tell.toml").write_text('watermarks = "keys.json"\nprofile = "profile"')
    for name, marked in (("marked.md", True), ("log.md", False)):
        rows = evidence(check(name))
        assert [rows[f"watermark.{key}"]["llr"] > 0 for key in ("green", "synth")] == [marked, marked]


def test_the_stored_voice_may_be_learnt_again(tell):
    before = Path("voice.json").read_bytes()
    assert tell("voice", "learn", Path(__file__).parents[1] / "voice/texts", "log.md").exit_code == 0
    assert Path("voice.json").read_bytes() != before
