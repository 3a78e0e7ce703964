"""The habits of phrasing that become steps for the whole document."""

import pytest

from tell_engine.instruments.phrasing.habits import uses_in
from tell_engine.text import parse


def habits(text, in_story=False):
    return [habit.name for habit, _ in uses_in(parse(text).blocks[0].prose, in_story)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list", "Two notes: we check the hull, sails, ropes, and engine."),
        ("list", "If it rains, bring hats, boots, and coats."),
        ("trailing-participle", "We moved the boat to the inner quay, keeping it out of the wind."),
        ("abstract-nouns", "The inspection needs preparation and agreement."),
        ("semicolon", "The tide was going out; we had to wait."),
        ("dash", "We had to wait there — the tide was going out."),
    ],
)
def test_a_habit_is_found(name, text):
    assert habits(text) == [name]


@pytest.mark.parametrize(
    "text",
    [
        "If it rains, bring hats, and boots.",
        "We called at Oban, Mull, Coll, Tiree, and Barra.",
        "When we got there, it was shut, and we left.",
        "We packed all of the gear, including the spare oars.",
        "The whole crew likes sailing, rowing small boats and fishing.",
        "After a long day at sea, cooking dinner was a chore.",
        "Anchor — the spare one is in the shed.",
    ],
)
def test_and_nothing_that_only_looks_like_it(text):
    assert habits(text) == []


def test_a_quotation_is_not_the_writers_phrasing_but_speech_in_a_story_is():
    speech = '"The tide was going out; we had to wait."'
    assert (habits(speech), habits(speech, in_story=True)) == ([], ["semicolon"])
