import math
from dataclasses import replace

import numpy as np
import pytest

from engine.texts import PLAIN, POLISHED
from tell_engine.instruments import predictability
from tell_engine.instruments.sampling import fair_sample, statistics_sample
from tell_engine.reference import TokenScores
from tell_engine.text import parse
from tell_models import open_pair
from tell_server.check.checker import Checker
from tell_server.check.pipeline import plan
from tell_server.config.settings import Settings


def test_the_readings_follow_their_formulas_and_pass_over_code():
    prose = parse("A `x` b. C. D. E.").blocks[0].prose
    assert prose.text == "A \ufffc b. C. D. E."
    prose.__dict__["sentences"] = [(0, 6), (7, 9), (10, 12), (13, 15)]
    scores = TokenScores(
        starts=np.array([0, 1, 3, 6, 9, 12]),
        ends=np.array([1, 3, 6, 9, 12, 15]),
        observer=np.array([-1, -50, -1, -3, -1, -3.0]),
        performer=np.array([-1, -50, -1, -2, -1, -2.0]),
        expected=np.full(6, -2.0),
        variance=np.full(6, 4.0),
        rank=np.ones(6),
    )
    sums = predictability.sums_of(prose, scores)
    assert {reading.name: reading.value(sums) for reading in predictability.STATISTICS} == pytest.approx(
        {
            "perplexity": math.exp(9 / 5),
            "burstiness": np.std([1, 3, 1, 3], ddof=1),
            "binoculars": 7 / 10,
            "fast-detectgpt": 3 / math.sqrt(20) * math.sqrt(100 / 5),
            "instruct-preference": 2 / 5,
        }
    )


def numbered(numbers):
    return parse(
        "\n\n".join(f"This is paragraph {n} of the log, and it has just enough words in it." for n in numbers)
    )


def test_the_sample_keeps_to_its_budget_wherever_the_paragraphs_stand():
    picked = fair_sample(numbered(range(100)), 150)
    assert len(picked) == 9
    assert fair_sample(numbered(reversed(range(100))), 150) == picked
    assert len(fair_sample(numbered(range(100)), None)) == 100


def test_an_edit_to_a_paragraph_that_was_not_picked_keeps_the_pick():
    picked = fair_sample(numbered(range(100)), 150)
    kept = [n for n in range(100) if n % 2 or any(f" {n} of" in text for text in picked)]
    assert fair_sample(numbered(kept), 150) == picked


@pytest.fixture(scope="module")
def pair():
    return open_pair(backend="onnx")


def assess(text, pair, budget=None, name=None):
    document = parse(text)
    texts = statistics_sample(document, Checker(Settings(token_budget=budget)).context)
    scores = [replace(each, pair=name or pair.name) for each in pair.score(texts)]
    return Checker(Settings(token_budget=budget)).check(
        document, {"models": dict(zip(texts, scores, strict=True))}
    )


def readings(result):
    return {
        row.evidence.instrument: row.evidence for row in result.fusion.rows if row.evidence.group == "models"
    }


def test_the_real_pair_finds_polished_prose_predictable_and_takes_surprise_for_little(pair):
    polished, plain = readings(assess(POLISHED, pair)), readings(assess(PLAIN, pair))
    assert list(map(len, (polished, plain))) == [5, 5]
    assert polished["binoculars"].value < plain["binoculars"].value
    assert polished["binoculars"].llr > 0.5
    assert min(item.llr for item in plain.values()) > -0.5


def test_a_budget_says_what_was_sampled(pair):
    result = assess(POLISHED + "\n" + PLAIN, pair, budget=170)
    scored = [item for item in result.paragraphs if item.figures]
    assert result.sampled == (len(scored), 6)
    assert 0 < len(scored) < 6


def test_a_pair_without_calibration_says_so_and_adds_nothing(pair):
    result = assess(POLISHED, pair, name="other/int8")
    assert readings(result) == {}
    assert sum("other/int8 is not calibrated" in item.reason for item in result.abstentions) == 1


def test_another_precision_of_the_same_pair_borrows_its_calibration(pair):
    assert (
        assess(POLISHED, pair, name="smollm2-135m/float16").fusion.total
        == assess(POLISHED, pair).fusion.total
    )


def test_a_paragraph_over_the_budget_is_not_cut_short(pair):
    planned = plan(parse(POLISHED.replace("\n\n", " ")), Checker(Settings(token_budget=60)))
    assert planned.skipped["models"] == "every paragraph is longer than the token budget"
