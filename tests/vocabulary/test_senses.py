"""Words in several senses."""

from dataclasses import replace
from pathlib import Path

import pytest

from tell_engine.text import parse
from tell_engine.vocabulary.audit import Auditor
from tell_engine.vocabulary.lemmas import lemmas_of
from tell_engine.vocabulary.reference import load_reference
from tell_server.config.profiles import SHIPPED_PROFILE
from vocabulary.workspace import GATES, auditor, book, planted, sentences

KINDS_OF_GATE = ("date gate", "tide gate", "toll gate", "oven gate")


def spread(texts, **options):
    return {word.word: word for word in auditor(texts, **options).audit().spread}


@pytest.mark.parametrize(
    ("word", "phrases"),
    [
        ("gate", GATES),
        ("anchor", ("news anchor", "anchor tag", "anchor tenant", "boat anchor")),
        ("run", ("home run", "dry run", "print run", "ski run")),
        ("span", ("attention span", "bridge span", "trace span", "wing span")),
        ("train", ("train of thought", "release train", "freight train", "wedding train")),
    ],
)
def test_a_planted_word_comes_to_the_top_and_the_subject_does_not(word, phrases):
    found = spread(planted(book(), sentences(phrases, 10)))
    assert word in list(found)[:3]
    assert {phrase for sense in found[word].senses for phrase in sense.phrases} == {(p, 10) for p in phrases}
    assert "loaf" not in found


def test_an_adjective_is_overused_rather_than_a_term_to_define():
    phrases = ("sharp knife", "sharp drop", "sharp mind", "sharp image")
    audit = auditor(planted(book(), sentences(phrases, 10))).audit()
    assert "sharp" in {word.word for word in audit.overused} - {word.word for word in audit.spread}


def test_the_subject_is_known_by_the_headings_and_not_by_its_counts():
    untitled = {name: text.partition("\n")[2] for name, text in book().items()}
    assert auditor(book()).audit().subject == ["loaf"]
    assert "loaf" in spread(untitled)


def test_a_heading_that_every_file_repeats_names_no_subject():
    texts = {name: text + "\n## Before the gate\n" * 3 for name, text in book().items()}
    assert "gate" in spread(planted(texts, sentences(KINDS_OF_GATE, 10)))


def test_a_word_that_the_code_names_needs_fewer_headings_to_be_the_subject():
    texts = planted(book(), [*sentences(GATES, 10), "## Opening a gate"])
    assert "gate" in spread(texts)
    texts["1.md"] += "\n```\n" + "gate_log = GateLog()\n" * 100 + "```\n"
    assert "gate" in auditor(texts).audit().subject


def test_of_two_words_used_alike_the_one_that_agents_favour_comes_first():
    texts = planted(
        book(), sentences([*GATES, "news anchor", "anchor tag", "anchor tenant", "boat anchor"], 10)
    )
    documents = {Path(name): parse(text) for name, text in texts.items()}
    for favoured in ("gate", "anchor"):
        reference = replace(load_reference(SHIPPED_PROFILE), habits={favoured: 2.0})
        assert Auditor(documents, reference).audit().spread[0].word == favoured


def test_nouns_name_kinds_of_a_thing_but_adjectives_only_describe_it():
    def with_rows(partners):
        return planted(book(), sentences([f"{partner} row" for partner in partners.split()], 10))

    assert "row" in spread(with_rows("ledger oven market crust"))
    assert "row" not in spread(with_rows("empty negative stable optional"))


def test_a_term_that_many_people_use_names_no_new_kind():
    texts = planted(book(), sentences(KINDS_OF_GATE, 10))
    documents = {Path(name): parse(text) for name, text in texts.items()}
    for terms, listed in (((), ["gate"]), (KINDS_OF_GATE, [])):
        reference = replace(load_reference(SHIPPED_PROFILE), terms=frozenset(terms))
        assert [word.word for word in Auditor(documents, reference).audit().spread] == listed


@pytest.mark.parametrize(("name", "heading"), [("6.md", "## 2.1 Gates"), ("gates.md", "## Odds and ends")])
def test_a_word_with_a_section_or_file_of_its_own_is_taken_to_be_explained(name, heading):
    assert "gate" not in spread({**planted(book(), sentences(GATES, 10)), name: f"# Notes\n\n{heading}\n"})


def test_a_word_in_its_usual_company_is_not_listed():
    def with_field(partners):
        return planted(book(), [f"The {partner} field." for partner in partners.split() * 20])

    assert "field" not in spread(with_field("string value type struct"))
    assert "field" in spread(with_field("dough oven crumb crust"))


def test_a_name_is_no_finding():
    assert "harbor" not in spread(
        planted(book(), sentences([p.replace("gate", "Harbor") for p in GATES], 10))
    )


def test_the_end_of_a_hyphenated_name_is_no_finding():
    phrases = ("date gate", "hard gate", "tide gate", "toll gate")
    assert "gate" in spread(planted(book(), sentences(phrases, 10)))
    assert "gate" not in spread(planted(book(), sentences([p.replace(" ", "-") for p in phrases], 10)))


def test_one_dominant_phrase_is_one_sense():
    texts = planted(book(), sentences(["date gate"], 120) + sentences(["hard gate", "gate pages"], 3))
    assert auditor(texts).look_up("gate").word.spread < 1.5
    assert "gate" not in spread(texts)


def test_a_word_that_follows_every_phrase_does_not_hide_them():
    texts = planted(book(), [f"The {phrase} matters here." for phrase in GATES * 10])
    assert spread(texts)["gate"].spread == pytest.approx(4)


def test_without_the_encoder_each_common_phrase_is_a_group_and_the_counts_add_up():
    phrases = [f"{partner} hand" for partner in "hour minute farm deck stage oven".split()]
    word = auditor(planted(book(), [*sentences(phrases, 6), "Give me a hand."])).look_up("hands").word
    assert [(sense.count, sense.is_rest) for sense in word.senses] == [(6, False)] * 5 + [(7, True)]
    assert word.count == 37


def test_each_example_is_at_its_line_and_span():
    texts = {name: text.replace("\n", "\r\n") for name, text in planted(book(), sentences(GATES, 10)).items()}
    texts = {name: "🙂 " + text for name, text in texts.items()}
    for place in (place for sense in spread(texts)["gate"].senses for place in sense.examples):
        source = texts[place.path.name]
        assert source[place.start : place.end] == place.text == "gate"
        assert source.split("\r\n")[place.line - 1][place.column - 1 :].startswith(place.text)


def test_a_glossary_defines_a_word_in_any_form_or_one_phrase_of_it():
    texts = planted(book(), sentences(GATES, 10))
    assert "gate" not in spread(texts, glossary=["Gates"])
    assert spread(texts, glossary=["hard gates"])["gate"].spread == pytest.approx(3)


def test_block_quotations_are_counted_but_not_code_or_other_languages():
    texts = {
        "a.md": "The gate, the `gate` and gate_id.\n\n> We shut\n> the gate.\n\n```\ngate\n```\n",
        "b.md": "Das Gate ist nicht auf, und der Flug ist mit den Koffern von der Liste.\n",
    }
    assert auditor(texts).look_up("gate").word.count == 2


def test_forms_share_a_lemma_and_hyphens_part_words():
    assert (
        lemmas_of("Date-gated gates, the gate's plugins; spans")
        == "date gate gate the gate plugin span".split()
    )
