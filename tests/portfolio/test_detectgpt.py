"""Real T5 mask filling, and the real reference pair."""

import json
import shutil
import sys
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
import pytest

from portfolio.texts import BOAT
from tell_engine.errors import how_to_install
from tell_engine.instruments import detectgpt
from tell_engine.text import parse
from tell_fit.corpus import Row
from tell_fit.detectgpt import Curvature, fit_detectgpt
from tell_models.readers.detectgpt import Filler
from tell_server.check.checker import Checker
from tell_server.check.pipeline import Readers, plan
from tell_server.config.profiles import SHIPPED_PROFILE
from tell_server.config.settings import Settings


@pytest.fixture(autouse=True)
def draft():
    Path("a.md").write_text(BOAT)


def test_rewrites_are_small_new_and_the_same_each_time():
    filler, passage = Filler(Settings().mask_filler, True, lambda *_: None), BOAT[:140]
    rewrites = filler.rewrites(passage, 3)
    assert rewrites == filler.rewrites(passage, 3)
    assert len({passage, *rewrites}) == 4
    for rewrite in rewrites:
        assert SequenceMatcher(None, passage.split(), rewrite.split()).ratio() > 0.6
        assert "<extra_id" not in rewrite


def test_a_passage_is_read_with_progress_and_weighed_by_its_own_calibration(folder):
    shutil.copytree(SHIPPED_PROFILE, "profile", ignore=shutil.ignore_patterns(detectgpt.FILE))
    settings, document, steps = (
        Settings(detectgpt=True, rules=(("models", "off"),), profile=folder / "profile"),
        parse(BOAT),
        [],
    )
    readers = Readers(lambda *step: steps.append(step))
    readings = readers.read_and_check(plan(document, Checker(settings))).context.readings
    [reading] = readings["detectgpt"].values()
    assert reading.original > np.mean(reading.rewrites)
    assert steps[-1] == ("rewriting passages for DetectGPT", 1, 1)
    assert "is not calibrated" in Checker(settings).check(document, readings=readings).abstentions[-1].reason

    value, llrs = detectgpt.curvature(reading), []
    for centre in (value - 3, value + 3):
        sides = {"human": np.linspace(centre - 2, centre, 30), "machine": np.linspace(centre, centre + 2, 30)}
        rows = {label: Row(label, "", label, "file", "group") for label in sides}
        fit_detectgpt(
            [Curvature(rows[s], "", reading.setup, v) for s in sides for v in sides[s]], folder / "profile"
        )
        fusion = Checker(settings).check(document, readings=readings).fusion
        llrs += [row.evidence.llr for row in fusion.rows if row.evidence.instrument == "detectgpt"]
    above_machines, below_people = llrs
    assert above_machines > 0.5 > 0 > below_people > -0.5


def test_on_a_gpu_it_names_the_setting_that_brings_back_its_calibration():
    settings, document = Settings(detectgpt=True, rules=(("models", "off"),)), parse(BOAT)
    [passage] = plan(document, Checker(settings)).requests["detectgpt"].subjects
    setup = f"smollm2-135m/float16 with 10 rewrites by {settings.mask_filler}"
    readings = {"detectgpt": {passage: detectgpt.Rewritten(setup, -3.0, [-3.2, -3.3, -3.5] * 3)}}
    assert (
        'set backend = "onnx"' in Checker(settings).check(document, readings=readings).abstentions[-1].reason
    )


def test_it_runs_only_on_request_and_says_why_it_cannot(checked):
    document = checked("a.md", "--no-models")
    assert "detectgpt" not in document["rows"] | document["reasons"]
    assert checked("a.md", "--no-models", "--detectgpt")["reasons"]["detectgpt"] == "models are off"
    Path("a.md").write_text("Too short.")
    assert checked("a.md", "--detectgpt")["reasons"]["detectgpt"] == detectgpt.NO_PASSAGE


@pytest.mark.parametrize(
    ("setting", "flags"),
    [("detectgpt = true", ()), ('mask_filler = "google/flan-t5-small"', ("--detectgpt",))],
)
def test_a_repository_starts_no_download(setting, flags, tell, monkeypatch, folder):
    Path("tell.toml").write_text(f'{setting}\nrules.models = "off"')
    monkeypatch.setenv("TELL_CACHE_DIR", str(folder / "cache"))
    result = tell("check", "a.md", *flags)
    assert (result.exit_code, "is not downloaded" in result.stderr) == (0, True)
    assert not (folder / "cache/downloads").exists()


def test_without_the_extra_it_says_how_to_get_it(tell, monkeypatch):
    Path("tell.toml").write_text('rules.models = "off"\nmask_filler = "some/filler"')
    monkeypatch.setitem(sys.modules, "transformers", None)
    [document] = json.loads(tell("check", "a.md", "--detectgpt", "--format", "json").stdout)["documents"]
    assert how_to_install("torch") in document["abstentions"][-1]["reason"]
