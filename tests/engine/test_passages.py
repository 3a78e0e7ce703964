"""Which runs of paragraphs stand out, given their totals."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tell_engine.assessment import assess
from tell_engine.passages import find_passages, unfitted
from tell_engine.profile import Curve
from tell_engine.text import parse
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings


def passages(totals, bar=None, top="", rules=(), words=50, further=None, whole=0):
    """The first and last paragraph of each, from 0. A total of None is a paragraph that was not read."""
    document = parse(top + "\n\n".join("# Title" if each == "#" else "word " * words for each in totals))
    totals = [None if each == "#" else each for each in totals]
    context = Checker(Settings(rules=rules)).context
    bars = {"text": bar or Curve([10], [4]), "text further": Curve([0], [further or 99])}
    profile = replace(context.profile, passage_bars=bars)
    found = find_passages(document, replace(context, profile=profile), np.array(totals, float), whole)
    return [(document.block_from(passage.start), document.block_from(passage.end - 1)) for passage in found]


@pytest.mark.parametrize(
    ("totals", "expected"),
    [
        ([-2, -2, 3, 3, -2, -2], [(2, 3)]),
        ([-2, -2, 4.5, -2, -2], [(2, 2)]),
        ([-2, -2, 2, -2, -2], []),
        ([-2, 3, None, 3, -2, -2, -2], [(1, 1), (3, 3)]),
        ([4, 4, -2, -2, -2, -2, -2, 4, 4], [(0, 1), (7, 8)]),
        ([-2] * 12 + [3] * 9, [(12, 20)]),
        ([4, 5, 4, 3, 5, 4], []),
        ([-2, -2, 5, -0.5, 5, -2, -2], [(2, 2), (4, 4)]),
        ([-2, -2, 3, "#", 3, -2, -2], [(2, 2), (4, 4)]),
        ([-2, -2, 4, 4, 4, 4], [(2, 5)]),
        ([-2, -2, 0.6, 9, 0.6, -2, -2], [(3, 3)]),
        ([-2, 5], []),
        ([], []),
    ],
    ids="two one weak unread-between twice long all-alike "
    "person-between heading-between mostly-added weak-neighbours too-few empty".split(),
)
def test_a_passage_stands_out_from_people_and_from_its_document(totals, expected):
    assert passages(totals) == expected


def test_a_longer_document_needs_a_stronger_passage():
    rising = Curve([4, 400], [4, 6])
    assert passages([-1, -1, 4.5, -1], rising) == [(2, 2)]
    assert passages([-1, -1, 4.5, -1] + [-1] * 400, rising) == []


def test_one_passage_lowers_the_bar_for_the_other_paragraphs():
    assert passages([-2, 2, -2, -2, 1, -2, -2], further=1.5) == []
    assert passages([-2, 2, -2, -2, 1, -2, 5], further=1.5) == [(1, 1), (6, 6)]


def test_an_elevated_text_has_a_passage_only_if_its_rest_could_be_a_persons():
    assert passages([3, 2, 9, 3, 2], whole=8) == []
    assert passages([-1, -1, 0, 9, 2, 2, 2, 2], whole=8) == []
    assert passages([-2, -2, 9, -1, 0.5], whole=8) == [(2, 2)]
    assert passages([-2, -2, 4, 4, 4, 4], whole=8) == [(2, 5)]
    assert passages([1, 1, 9, 1, 1], whole=2) == [(2, 2)]


def test_the_sample_that_is_wholly_a_models_has_no_passage():
    sample = (Path(__file__).parents[2] / "examples/launch-plan.md").read_text("utf-8")
    assessment = Checker(Settings()).check(parse(sample))
    assert (assessment.fusion.band, assessment.passages) == ("strong", [])


def test_a_profile_without_passages_says_so():
    checker, document = Checker(Settings()), parse("One.\n\nTwo.\n\nThree.")
    assert unfitted(document, checker.context) == []
    older = replace(checker.context, profile=replace(checker.context.profile, passage_bars={}))
    assert "cannot find passages" in assess(document, older).abstentions[-1].reason


def test_short_paragraphs_count_for_less():
    assert passages([-2, -2, 3, 3, -2, -2], words=15) == []


def test_passages_can_be_switched_off_or_ignored():
    totals = [-2, -2, 3, 3, -2, -2]
    assert passages(totals, rules=(("passage", "off"),)) == []
    assert passages(totals, top="<!-- tell-ignore-file passage -->\n") == []


def test_scattered_noise_makes_no_passage():
    assert passages(np.random.default_rng(0).normal(-1.5, 0.8, 500).tolist()) == []
