import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from attribution.made_up import FAMILIES, HABITS, assessed, salad
from tell_engine.attribution.answer import attribute, attribution_json, nearest
from tell_engine.attribution.weights import Record, load_weights
from tell_engine.errors import TellError
from tell_engine.text import parse

GERMAN = "Das ist nicht der Weg, den wir mit dem Boot und der Mannschaft nehmen wollten. " * 12


def answer(source, folder, llr=3):
    return attribute(assessed(parse(source), folder, llr))


def with_limits(folder, **limits):
    weights = load_weights(folder)
    return replace(weights, calibration=replace(weights.calibration, **limits))


@pytest.mark.parametrize("family", FAMILIES)
def test_an_answer_comes_with_its_grounds(family, fitted):
    found = answer(salad(family, "new", topic="boat tide rope quay"), fitted)
    probabilities = [rank.probability for rank in found.ranking]
    assert found.family == found.ranking[0].family == family
    assert probabilities == sorted(probabilities, reverse=True) and sum(probabilities) == pytest.approx(1)
    assert found.register == "chat"
    assert found.features[0].name == {";": "semicolons", ":": "colons", ",": "commas"}[HABITS[family][1]]
    assert [clue.word for clue in found.words] == [HABITS[family][0]]
    assert found.versions[family] == [f"{family}-0", f"{family}-1"]


@pytest.mark.parametrize(
    ("source", "llr", "reason"),
    [
        (salad("gpt", 1), 0.9, "too little evidence"),
        (salad("gpt", 1, sentences=6), 3, "too short"),
        ("", 3, "too short"),
        (GERMAN, 3, "not in English"),
        ("\n".join(f"## Step {n}\n\n- **Do it** (the way we said)?\n" for n in range(20)), 3, "unlike"),
        ("\n\n".join(["." * 8000, salad("gpt", 1), "." * 16000]), 3, "hardly any words"),
    ],
    ids=["quiet", "short", "empty", "German", "strange", "dots"],
)
def test_it_abstains_with_a_reason_and_hints_at_no_family(source, llr, reason, fitted):
    found = answer(source, fitted, llr)
    assert reason in found.reason
    assert (found.family, found.ranking, found.words, found.features) == (None, [], [], [])


@pytest.mark.parametrize(
    ("limits", "reason"),
    [
        ({"most_person": -50}, "more like a person's"),
        ({"most_distance": [0, 0]}, "sentences and layout"),
        ({"most_rarity": [0, 0]}, "rare words"),
    ],
)
def test_each_limit_is_enough_to_abstain(limits, reason, fitted):
    found = nearest(parse(salad("gpt", "new", topic="boat tide rope quay")), with_limits(fitted, **limits))
    assert found.family is None and reason in found.reason


@pytest.mark.parametrize(
    ("records", "family", "reason"),
    [
        ({"chat gpt": Record(0.5, 0.934, 40)}, "gpt", "answers like this were right 93% of the time"),
        (
            {"chat gpt": Record(1.0, 0.934, 40)},
            None,
            "in tests on chat answers, answers like this were wrong",
        ),
        ({"essay gpt": Record(0.5, 1, 40), "chat claude": Record(0.5, 1, 40)}, None, "wrong too often"),
        (None, None, "`tell fit --only attribution` measures that"),
    ],
    ids=["good record", "below its record", "no record here", "old profile"],
)
def test_a_family_is_named_only_by_its_record_in_that_kind_of_writing(records, family, reason, fitted):
    document = parse(salad("gpt", "new", topic="boat tide rope quay"))
    found = nearest(document, replace(load_weights(fitted), records=records))
    assert (found.family, found.right, found.ranking[0].family) == (family, family and 0.934, "gpt")
    assert reason in found.reason


def test_a_profile_without_weights_abstains(tmp_path):
    assert attribution_json(answer(salad("gpt", 1), tmp_path)) == {
        "family": None,
        "ranking": [],
        "reason": "The profile has no attribution weights; `tell fit` makes them.",
        "right": None,
        "register": None,
        "features": [],
        "words": [],
        "versions": [],
    }


def _newer(folder):
    path = folder / "attribution.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 99}))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "attribution.npz").unlink(), "attribution.npz: No such file"),
        (
            lambda folder: (folder / "attribution.npz").write_bytes(b"PK\x03\x04 cut"),
            "not attribution weights",
        ),
        (lambda folder: (folder / "attribution.json").write_text("[]"), "not attribution weights"),
        (
            lambda folder: np.savez(folder / "attribution.npz", **{"ngrams.idf": [print]}),
            "not attribution weights",
        ),
        (_newer, "needs a newer TELL"),
    ],
    ids=["missing", "cut", "not a table", "pickled", "newer"],
)
def test_damaged_weights_are_one_line_of_error(damage, message, fitted, tmp_path):
    folder = shutil.copytree(fitted, tmp_path / "profile")
    damage(folder)
    with pytest.raises(TellError, match=message):
        answer(salad("gpt", 1), folder)
