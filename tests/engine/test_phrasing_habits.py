"""How a paragraph's phrasing score is explained. The weights are made up, so no fit changes a result."""

from dataclasses import replace

import numpy as np
import pytest

from engine.texts import PLAIN
from tell_engine.evidence import Finding, Tell
from tell_engine.high_paragraphs import with_reasons
from tell_engine.instruments.phrasing.habits import HABITS
from tell_engine.instruments.phrasing.model import BITS, SHAPES, Lexicon, PhrasingModel, terms_of
from tell_engine.instruments.phrasing.reasons import reason_for
from tell_engine.instruments.probe import SENTENCE
from tell_engine.text import parse
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings

BY_NAME = {habit.name: habit for habit in HABITS}
WORDS = [*SHAPES, ".", ";", "—", "rain"]


def favouring(token):
    """A model in which this one token leans toward a machine."""
    lexicon = Lexicon(WORDS, np.zeros(len(WORDS), np.int32))
    terms = terms_of(np.array([lexicon.id_of(token)], np.int32), lexicon.classes)
    weights = np.zeros(1 << BITS, np.float32)
    weights[np.repeat(terms.slot, terms.repeats)[terms.at == 0]] = 1
    return PhrasingModel(lexicon, np.ones(1 << BITS, np.float32), weights, 0.0)


def reason(text, token):
    finding = reason_for(parse(text), 0, 3.0, favouring(token))
    return finding and (finding.tell.name, text[finding.start : finding.end])


def marked(name, text):
    prose = parse(text).blocks[0].prose
    return [
        prose.text[slice(*use.phrase)] for span in prose.sentences for use in BY_NAME[name].find(prose, span)
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("long-list", "Two notes: «we check the hull, sails, ropes, and engine.»"),
        ("short-list", "«If it rains, bring hats, boots, and coats.»"),
        ("short-list", "«It rained all week, causing delays, leaks, and rot.»"),
        ("trailing-participle", "We moved the boat to the inner quay, «keeping it out of the wind.»"),
        ("opening-participle", "«By sharing a mooring, owners can save money.»"),
        ("word-pile", "Read the «harbour dredge permit renewal form»."),
        (
            "missing-articles",
            "«Crew checks hull, tests pump and logs result before launch using yard form.»",
        ),
        ("abstract-nouns", "«The inspection needs preparation and agreement.»"),
        ("hyphenated-compounds", "«It is a wind-driven, crew-owned boat.»"),
        ("slashes", "«Check the port/starboard lights.»"),
        ("contrast", "«It is a ferry, not a yacht.»"),
        ("semicolon", "«The tide was going out; we had to wait.»"),
        ("dash", "«We had to wait there — the tide was going out.»"),
        ("bracketed-aside", "We waited «(the tide was going out)» for hours."),
        ("stock-opening", "«Additionally, the quay is shut.»"),
        (
            "unlinked-sentences",
            "**Log:** «The quay is shut for the whole of the winter season. The crew sleep in the old shed "
            "by the slip. The ferry runs from the north side of the island on weekdays.»",
        ),
    ],
)
def test_a_habit_marks_a_whole_phrase(name, text):
    assert marked(name, text.replace("«", "").replace("»", "")) == [
        text[text.index("«") + 1 : text.index("»")]
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("long-list", "If it rains, bring hats, boots, and coats."),
        ("long-list", "We called at Oban, Mull, Coll, Tiree, and Barra."),
        ("short-list", "When we got there, it was shut, and we left."),
        ("trailing-participle", "We packed all of the gear, including the spare oars."),
        ("trailing-participle", "The whole crew likes sailing, rowing small boats, and fishing."),
        ("trailing-participle", "After a long day at sea, cooking dinner was a chore."),
        ("word-pile", "We knew the path ahead held perils."),
        ("word-pile", "The old ferry carries cars."),
        ("slashes", "Open docs/tides and/or ask."),
        ("dash", "Anchor — the spare one is in the shed."),
        ("stock-opening", "However, the quay is shut."),
    ],
)
def test_and_nothing_that_only_looks_like_it(name, text):
    assert marked(name, text) == []


def test_the_weights_choose_the_habit():
    joined, dashed = "The tide was going out; we had to wait.", "We ate our lunch there — the quay was dry."
    text = f"{joined} {dashed} Then the rain came down hard."
    assert reason(text, ";") == ("semicolon", joined)
    assert reason(text, "—") == ("dash", dashed)
    assert reason(text, "rain") == ("whole-sentence", "Then the rain came down hard.")


def test_a_quotation_is_not_the_writers_phrasing_but_speech_in_a_story_is():
    speech = '"The tide was going out; we had to wait."'
    assert reason(speech, ";") is None
    story = parse(speech)
    vars(story)["genre"] = "story"
    assert reason_for(story, 0, 3.0, favouring(";")).tell.name == "semicolon"


def explained(findings=(), in_passages=(), total=0.0, *, quiet=True):
    """Which of the plain paragraphs get a reason, none of which the phrasing model scores high."""
    result = Checker(Settings()).check(parse(PLAIN))
    totals = result.paragraph_totals * 0 + total
    found = with_reasons([*findings], totals, in_passages, result.document, result.context, quiet=quiet)
    return [PLAIN.count("\n\n", 0, finding.start) for finding in found if finding.rule == "phrasing.passage"]


def test_every_paragraph_that_scores_high_gets_a_reason():
    assert explained() == []
    assert explained(in_passages={1, 2}) == [1, 2]
    assert explained([Finding(SENTENCE, 0, 10, 5.0)]) == [0]
    assert explained(total=2.5) == []
    assert explained(total=2.5, quiet=False) == explained(total=3.0) == [0, 1, 2]


def test_a_habit_gives_way_to_a_rule_at_the_same_place():
    result = Checker(Settings()).check(parse(PLAIN))
    habit = Finding(BY_NAME["dash"], 0, 20, 3.0)
    faint = replace(habit, tell=replace(habit.tell, faint=True))

    def is_kept(finding, rule_start):
        findings = [finding, Finding(Tell("zoo.otter", "", "", ""), rule_start, 40, 2.0)]
        kept = with_reasons(
            findings, result.paragraph_totals, (), result.document, result.context, quiet=True
        )
        return finding in kept

    assert [is_kept(habit, 30), is_kept(habit, 0), is_kept(faint, 30)] == [True, False, False]


def test_a_rule_that_fired_is_reason_enough():
    assert explained([Finding(Tell("zoo.otter", "", "", ""), 0, 10, 2.0)], in_passages={0, 1}) == [1]
