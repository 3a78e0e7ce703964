"""The packs that ship, held to the schema and to their own examples."""

import re

import pytest

from rules.made_up import alerts, pack_of
from tell_engine.instruments.rules.pack_files import read_pack
from tell_engine.instruments.rules.packs import SHIPPED, Pack, shipped_data
from tell_engine.instruments.rules.rulebook import Rulebook, failed_examples
from tell_engine.instruments.rules.structures import IN_BLOCKS, IN_LISTS
from tell_engine.text import parse

PACKS = [Pack(data, shipped=True) for data in shipped_data()]
RULES = [rule for pack in PACKS for rule in pack.rules]
EXAMPLE = re.compile(r'For example, "(.*?)\.?" could become "(.*?)\.?"')


@pytest.mark.parametrize(
    ("pack", "rule"), [pytest.param(pack, rule, id=rule.id) for pack in PACKS for rule in pack.rules]
)
def test_a_rule_does_what_its_examples_say(pack, rule):
    assert rule.silent
    assert list(failed_examples(pack, rule)) == []


@pytest.mark.parametrize(
    ("pack", "rule", "clause"),
    [
        pytest.param(pack, rule, clause, id=f"{rule.id}: {clause.source}")
        for pack in PACKS
        for rule in pack.rules
        for clause in rule.unless
    ],
)
def test_every_unless_clause_has_a_silent_example_that_needs_it(pack, rule, clause, monkeypatch):
    monkeypatch.setattr(rule, "unless", tuple(other for other in rule.unless if other is not clause))
    assert list(failed_examples(pack, rule))


def test_a_wrong_example_is_reported():
    pack = pack_of(tea={"phrases": ["tea"], "examples": {"fires": ["Coffee."], "silent": ["Tea."]}})
    assert list(failed_examples(pack, pack.rules[0])) == [
        "house.tea should fire on 'Coffee.'",
        "house.tea should be silent on 'Tea.'",
    ]


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.yaml")), ids=lambda path: path.name)
def test_a_pack_passes_the_checks_that_a_custom_one_must(path):
    assert read_pack(path.read_text(encoding="utf-8"), path).name == path.stem


@pytest.mark.parametrize(
    ("rule", "old", "new"),
    [
        pytest.param(r, old, new, id=old)
        for r in RULES
        for old, new in {**r.replacements, **r.suggestions}.items()
    ],
)
def test_a_replacement_is_for_something_that_its_rule_marks(rule, old, new):
    assert alerts(f"They {old} it.", *PACKS) == [(rule.id, old)]
    assert alerts(f"They {new} it.", *PACKS) == []


def test_no_two_rules_share_a_message():
    assert len({rule.tell.message for rule in RULES}) == len(RULES)


def test_a_message_is_one_short_statement():
    messages = [rule.tell.message for rule in RULES]
    assert [text for text in messages if len(text) > 120 or not text.endswith(".") or "{" in text] == []


def test_a_rule_with_several_phrases_quotes_the_one_that_it_found():
    assert [rule.id for rule in RULES if len(rule.phrases) > 1 and not rule.template] == []


def test_the_rewrite_in_a_rules_advice_is_of_text_that_it_marks_and_is_marked_by_no_rule():
    everything = Rulebook(PACKS, lambda rule: True)
    examples = {rule: found.groups() for rule in RULES if (found := EXAMPLE.search(rule.tell.advice))}
    assert len(examples) > len(RULES) / 2
    for rule, (before, after) in examples.items():
        # These two match only in a list, and an example in one line of advice cannot be one.
        if rule.id not in ("claude.bold-lead-ins", "compressed.dash-gloss"):
            assert rule in [hit.rule for hit in everything.hits(parse(f"{before}."))], rule.id
        assert not everything.hits(parse(f"{after}.")), rule.id


def test_every_pattern_has_cues_unless_it_reads_only_headings():
    assert [rule.id for rule in RULES if rule.pattern and not rule.cues and rule.kinds != {"heading"}] == []


def test_every_phrase_can_be_found_by_a_word():
    assert [phrase.source for rule in RULES for phrase in rule.phrases if not phrase.needed] == []


def test_every_structure_is_used():
    assert {rule.structure for rule in RULES if rule.structure} == set(IN_BLOCKS | IN_LISTS)


def test_the_metaphors_and_nothing_else_need_context():
    assert all(rule.needs_context == rule.id.startswith("metaphor.") for rule in RULES)


def test_only_an_assistants_leavings_state_their_own_weight():
    assert {rule.id.partition(".")[0] for rule in RULES if rule.weight is not None} == {"chatbot"}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("That comma is load-bearing.", ("metaphor.load-bearing", "load-bearing")),
        ("We got there by leveraging it.", ("gpt.by-leveraging", "by leveraging")),
        ("It is a robust and scalable design.", ("gpt.robust-and", "robust and scalable")),
        ("The wreck stands as a testament to that.", ("gpt.serves-as-reminder", "stands as a testament")),
    ],
)
def test_a_phrase_that_several_rules_know_gets_one_alert(source, expected):
    assert alerts(source, *PACKS) == [expected]


@pytest.mark.parametrize(
    "source",
    [
        "She was not merely tired; no one in the house had slept, and he went out, never to return.",
        "The church, of which only the tower survives today, carries a weathercock made in 1740.",
        "The state-owned railway said the line would stay shut until the bridge is repaired.",
        "Moreover, students can learn many things from travel. In conclusion, I agree with this idea.",
        "I have known Tom for twenty years, and I can honestly say I have never seen him so happy.",
        "Run `make install`, then edit /etc/app/main.conf. Unknown keys are silently ignored.",
    ],
    ids=["novel", "encyclopedia", "news", "school essay", "wedding speech", "manual"],
)
def test_the_ordinary_turns_of_other_registers_are_left_alone(source):
    habits = {rule.id for rule in RULES if rule.habit}
    assert [alert for alert in alerts(source, *PACKS) if alert[0] not in habits] == []


def test_a_list_without_end_does_not_exhaust_the_patterns():
    assert alerts("eggs, " * 50_000 + "(and so on)", *PACKS)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("They may read/write/delete it.", [("compressed.slash-chain", "read/write/delete")]),
        ("It is a well-worn path.", [("compressed.hyphen-compound", "well-worn")]),
        ("Ask @well-worn in #help-desk about well-worn.md.", []),
        ("Both agree [@ash; @birch].", []),
        ("It rained.turn0search1", [("chatbot.citation-token", "turn0search1")]),
    ],
)
def test_rules_about_punctuation_tell_prose_from_identifiers(source, expected):
    assert alerts(source, *PACKS) == expected
