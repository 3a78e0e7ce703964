"""An editor's notes, from the shipped adapter on the real observer."""

import numpy as np
import pytest

from engine.texts import PLAIN, POLISHED
from tell_engine.notes.inputs import ODDS, WordOdds, inputs_of
from tell_engine.text import parse, parts
from tell_server.check.checker import Checker
from tell_server.check.pipeline import Readers, plan
from tell_server.config.settings import Settings

SIGNPOST = "There is one point here that matters most."


@pytest.fixture(scope="module")
def assess():
    readers = Readers()
    return lambda text, *rules: readers.read_and_check(plan(parse(text), Checker(Settings(rules=rules))))


def notes(result):
    found = (each for finding in result.findings for each in (finding, *finding.also))
    return {result.document.source[f.start : f.end]: f for f in found if f.rule.startswith("note.")}


def test_a_note_names_the_fault_of_one_sentence_and_adds_nothing_to_the_total(assess):
    text = f"{POLISHED}\n{SIGNPOST} The van leaves at six.\n"
    with_notes, without = assess(text), assess(text, ("note", "off"))
    assert notes(with_notes)[SIGNPOST].rule == "note.signpost"
    assert "The van leaves at six." not in notes(with_notes)
    assert (notes(without), without.fusion.total) == ({}, with_notes.fusion.total)


def test_a_quiet_text_has_notes_only_if_the_writer_asks(assess):
    text = f"{PLAIN}\n{SIGNPOST}\n"
    assert (assess(text).fusion.band, notes(assess(text))) == ("quiet", {})
    assert SIGNPOST in notes(assess(text, ("note", "on")))
    assert list(notes(assess(text, ("note.signpost", "on")))) == [SIGNPOST]


def test_a_metaphor_is_marked_on_its_words(assess):
    sentence = "Invoices are the connective tissue of the bakery."
    [(words, note)] = notes(assess(sentence, ("note", "on"))).items()
    assert note.rule == "note.figurative"
    assert words in "the connective tissue of"


def test_an_edit_changes_what_was_said_before_in_the_next_part_of_the_text(monkeypatch):
    monkeypatch.setattr(parts, "FEWEST_BLOCKS", 1)
    monkeypatch.setattr(parts, "_ONE_IN", 1)
    words, last = WordOdds({}, np.empty((0, ODDS), np.float32)), "The green van leaves early."
    versions = [parse(f"{first}\n\n{last}") for first in ("We packed the boxes.", "We packed the green van.")]
    before, after = (inputs_of(version, [1], words, {})[1][0, ODDS:].tolist() for version in versions)
    assert (before, after) == ([0, 0, 0, 1, 0], [0, 0, 0, 1, 2 / 5])
