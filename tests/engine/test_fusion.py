import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tell_engine.evidence import Evidence
from tell_engine.fusion import band_of, fuse, fuse_each, odds_in_words
from tell_fit.confidences import totals
from tell_fit.part import Part


def evidence(llr, group="wording", confidence=1.0, name="one"):
    return Evidence(name, group, llr, "", confidence)


def test_a_weight_is_llr_times_confidence_bent_under_three():
    weights = [fuse([evidence(llr, confidence=0.5)]).rows[0].weight for llr in (0.2, 6, 8, 1000, -1000)]
    assert weights == pytest.approx([0.1, 2.2848, 2.6102, 3, -3], abs=1e-3)


def test_a_group_is_discounted_from_the_heaviest_down_whatever_the_sign():
    rows = fuse([evidence(1), evidence(-2), evidence(0.5), evidence(0.1, "rhythm")]).rows
    assert {row.evidence.llr: round(row.discount, 2) for row in rows} == {-2: 1, 1: 0.62, 0.5: 0.45, 0.1: 1}


def test_one_group_alone_is_held_under_elevated():
    alone = fuse([evidence(9), evidence(9), evidence(0.2, "rhythm")])
    assert (alone.held, alone.total, alone.band) == (True, 2.9, "mild")
    assert alone.sum > 5


def test_a_second_group_that_fires_lifts_the_hold():
    both = fuse([evidence(9), evidence(9), evidence(0.3, "rhythm")])
    assert (both.held, both.total, both.band) == (False, both.sum, "elevated")


def test_no_evidence_is_quiet_and_the_prior_is_no_part_of_the_total():
    assert (fuse([]).total, fuse([]).band) == (0, "quiet")


@pytest.mark.parametrize(
    ("total", "band"),
    [(-9, "quiet"), (0.99, "quiet"), (1, "mild"), (2.99, "mild"), (3, "elevated"), (6, "strong")],
)
def test_bands(total, band):
    assert band_of(total) == band


@pytest.mark.parametrize(
    ("llr", "words"),
    [
        (1, "favours a machine over a person by about 2.7 to 1"),
        (-3, "favours a person over a machine by about 20 to 1"),
        (0, "favours neither a machine nor a person"),
        (math.inf, "favours a machine over a person by more than 1,000 to 1"),
    ],
)
def test_odds_in_words(llr, words):
    assert odds_in_words(llr) == words


def test_paragraphs_add_up_exactly_as_documents_do():
    chance, groups = np.random.default_rng(0), list("aabacbaa")
    # Whole numbers make ties, and 0 stands for an instrument that said nothing.
    scores = chance.integers(-3, 9, (len(groups), 300)) * (chance.random((len(groups), 300)) < 0.4) / 1.0
    fusions = [
        fuse(evidence(llr, group) for llr, group in zip(column, groups, strict=True) if llr)
        for column in scores.T
    ]
    assert any(fusion.held for fusion in fusions)
    assert fuse_each(scores, groups).tolist() == pytest.approx([fusion.total for fusion in fusions])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(st.floats(-9, 9), st.sampled_from("abc"), st.floats(0, 1)), min_size=1, max_size=7))
def test_the_fit_adds_up_exactly_as_the_product_does(instruments):
    items = [evidence(*each, name=str(index)) for index, each in enumerate(instruments)]
    sizes = [abs(item.llr * item.confidence) for item in items]
    if len({round(size, 9) for size in sizes}) < len(sizes):
        return  # Of two equal weights, either may stand first.
    part = Part({i.instrument: np.array([i.llr]) for i in items}, {i.instrument: i.group for i in items})
    assert totals(part, {i.instrument: i.confidence for i in items})[0] == pytest.approx(fuse(items).total)
