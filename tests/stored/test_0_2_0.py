"""Files that release 0.2.0 (commit 8e1bc93) wrote or accepted must work in every later release.

Never edit or remake the files in 0.2.0/. Their texts are made up. The profile was fitted, with the default
pair, on random sentences like those of plain.md (labelled human) and ornate.md (labelled as Claude's). Its
judge was fitted on two sentences, and its DetectGPT calibration on made-up readings.
"""

import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from tell_engine.choices import Term
from tell_engine.instruments.detectgpt import load_calibrations
from tell_engine.profile import load_profile
from tell_server.config.settings import settings_for

RELEASE = "0.2.0"


def found(document):
    return [(finding["rule"], finding["text"]) for finding in document["findings"]]


def evidence(document):
    return {row["instrument"]: row for row in document["evidence"]}


def only_the_profile():
    Path("tell.toml").write_text('profile = "profile"\nbackend = "onnx"')


def test_every_setting_is_read(folder):
    top = {
        "packs": (folder / "harbour.yaml",),
        "allow": ("small vessel Petrel",),
        "glossary": (Term("vessel"),),
        "include": ((folder, ("*.log", "src/")),),
        "formats": ((folder, "*.log", "rst"),),
        "skip": ("(?s)BEGIN COPY.*?END COPY",),
        "models": "off",
        "pair": "smollm2-135m",
        "backend": "onnx",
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
        "fail_on_worse": True,
        "max_findings": 0,
        "inlay_hints": True,
        "heat_map": True,
    }
    overridden = {
        "packs": tuple(folder / f"{name}.yaml" for name in ("harbour", "clarity", "probe")),
        "allow": ("small vessel Petrel", "Making 6 knots"),
        "skip": ("(?s)BEGIN COPY.*?END COPY", "left at two"),
        "models": "on",
        "token_budget": None,
        "fail_on": "never",
    }
    assert top.items() <= vars(settings_for(Path("log.md"))).items()
    assert overridden.items() <= vars(settings_for(Path("guests/log.md"))).items()


def test_the_settings_choose_the_files_their_format_and_what_is_skipped(tell):
    for name in ("skipped/a.md", "src/a.py", "other/a.py"):
        Path(name).parent.mkdir()
        Path(name).write_text("# A large vessel came in.\n")
    shutil.rmtree("written")
    result = tell("check", "--format", "json", "--no-baseline", "--rule", "harbour.vessel")
    lines = {d["path"]: [f["line"] for f in d["findings"]] for d in json.loads(result.stdout)["documents"]}
    assert {path: lines for path, lines in lines.items() if lines} == {
        "log.md": [3, 6, 7],
        "night.log": [4],
        "src/a.py": [1],
    }
    assert result.exit_code == 1


def test_packs_that_have_the_name_of_one_of_tells_own_findings_still_work(check):
    Path("guests").mkdir()
    shutil.copy("log.md", "guests")
    own = {("clarity.noon", "noon"), ("probe.lunch", "lunch")}
    assert own <= set(found(check("--no-baseline", "guests/log.md")))
    assert own.isdisjoint(found(check("guests/log.md")))


def test_every_field_of_the_pack_takes_effect(tell, check):
    result = tell("rules", "test", "harbour.yaml")
    assert result.exit_code == 0 and "5 rules, 7 examples" in result.stdout
    Path("new.md").write_text("We saw the large vessel and the small vessel. Then the small vessel sank.\n")
    first = check("--rule", "harbour", "new.md")["findings"][0]
    assert (first["llr"], first["message"]) == (1.5, '"large vessel" does not say what kind of boat it is.')
    tell("check", "--rule", "harbour", "--fix", "new.md")
    assert Path("new.md").read_text() == "We saw the ship and the small vessel. Then the boat sank.\n"
    for text in ("- [ ] Moor the large vessel.\n", "# Changelog\n\n## 1.0.1\n\n- Moored the large vessel.\n"):
        Path("new.md").write_text(text)
        assert found(check("new.md")) == []


def test_the_baseline_accepts_its_findings_and_no_others(check):
    assert found(check("--rule", "harbour", "night.log")) == []
    with Path("log.md").open("a") as log:
        log.write("\nThen a small vessel sank.\n")
    assert found(check("--rule", "harbour", "log.md")) == [("harbour.vessel", "small vessel")]


@pytest.mark.parametrize(
    ("name", "llrs"),
    [
        ("plain.md", {"phrasing": -2.30, "stylometry": -2.30, "probe": -2.29}),
        ("ornate.md", {"phrasing": 9.84, "stylometry": 10.51, "probe": 11.17}),
    ],
)
def test_the_profile_and_its_probe_give_the_evidence_that_they_gave(check, name, llrs):
    only_the_profile()
    rows = evidence(check(name, models=True))
    assert {instrument: rows[instrument]["llr"] for instrument in llrs} == pytest.approx(llrs, rel=0.1)


def test_the_profiles_judge_weighs_a_metaphor(check):
    Path("tell.toml").write_text('profile = "profile"\ntoken_budget = 1')
    metaphor = "The loader is a natural seam for tests, so the module needs no new interface."
    Path("new.md").write_text(f"{Path('plain.md').read_text()}\n{metaphor}\n")
    assert evidence(check("new.md", models=True))["judge"]["llr"] > 0


def test_the_profile_keeps_its_error_rate_and_its_detectgpt_calibration():
    profile = load_profile(Path("profile"))
    assert profile.error_rates["text"].texts == 72
    [calibration] = load_calibrations(profile).values()
    assert calibration.texts == 60 and calibration.llr(0) < 0 < calibration.llr(4)


def test_the_profile_ranks_the_model_families(tell):
    only_the_profile()
    result = tell("attribute", "--no-models", "--format", "json", "ornate.md")
    assert json.loads(result.stdout)["documents"][0]["attribution"]["ranking"][0]["family"] == "claude"


def test_the_profile_gives_peoples_rate_of_a_word(tell):
    only_the_profile()
    result = tell("vocab", "--no-models", "--format", "json", "--word", "gate", "plain.md")
    assert json.loads(result.stdout)["vocabulary"][0]["reference_per_1k"] == pytest.approx(38.094, abs=0.01)


def test_the_voice_measures_drift(tell):
    voice = json.loads(tell("voice", "check", "plain.md", "--format", "json").stdout)["documents"][0]["voice"]
    assert voice["drifts"] and voice["differences"]
    assert (voice["distance"], voice["usual"], voice["limit"]) == pytest.approx(
        (0.94, 0.139, 0.165), abs=0.01
    )


def test_a_voice_that_was_learnt_without_a_profile_outlives_upgrades(tell):
    Path("tell.toml").write_text('voice = "voice-without-profile.json"')
    result = tell("voice", "check", "plain.md", "--format", "json")
    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout)["documents"][0]["voice"]["drifts"]


def test_the_watermark_keys_find_their_marks(check):
    Path("tell.toml").write_text('watermarks = "keys.json"\nprofile = "profile"')
    for name, marked in (("marked.md", True), ("log.md", False)):
        rows = evidence(check(name))
        assert [rows[f"watermark.{key}"]["llr"] > 0 for key in ("green", "synth")] == [marked, marked]


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("written/report.html", ("report", "plain.md", "-o", "written/report.html")),
        ("written/report.md", ("report", "plain.md", "-o", "written/report.md")),
        ("written/report.json", ("report", "plain.md", "-o", "written/report.json")),
        ("written/log.tell.docx", ("check", "--word-comments", "written/log.docx")),
        ("voice.json", ("voice", "learn", Path(__file__).parents[1] / "voice/texts", "log.md")),
    ],
)
def test_what_the_release_wrote_may_be_written_again(tell, file, command):
    Path("tell.toml").write_text('models = "off"')
    before = Path(file).read_bytes()
    assert tell(*command).exit_code == 0
    assert Path(file).read_bytes() != before
