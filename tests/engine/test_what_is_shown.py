"""Findings that count toward the total, but are shown only where the writer has something to change."""

from dataclasses import replace

import pytest

from engine.texts import PLAIN, POLISHED
from tell_engine.assessment import assess
from tell_engine.choices import Choices
from tell_engine.evidence import Finding, Suggestion, Tell
from tell_engine.shown import most_useful
from tell_engine.text import parse
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings

CONTEXT = Checker(Settings()).context


def assessed(text, *switched_on):
    """Without the notes, which would take the place of the findings that are tested here."""
    rules = {"note": False} | dict.fromkeys(switched_on, True)
    return assess(parse(text), replace(CONTEXT, choices=Choices(rules)))


def marked(rule, text, *switched_on):
    return [text[f.start : f.end] for f in assessed(text, *switched_on).findings if f.rule == rule]


@pytest.mark.parametrize(
    ("rule", "usual"),
    [
        ("claude.effort-estimate", "- **Risk**: HIGH"),
        ("compressed.checklist-order", "**Verify:** the hinge turns."),
        ("compressed.checklist-order", "1. Verify the hinge turns."),
        ("compressed.semicolon-order", "- [ ] The post is set; no concrete shows."),
        ("claude.trailing-not", "The post must be an oak, not a pine."),
        ("claude.trailing-never", "Pass `--dry`, never `--wet`."),
        ("metaphor.gate", "- [ ] All gates pass."),
    ],
)
def test_what_is_usual_in_its_place_counts_the_same_but_is_shown_only_on_request(rule, usual):
    text = f"{POLISHED}\n{usual}\n"
    assert marked(rule, text) == []
    assert marked(rule, text, rule)
    assert assessed(text).fusion.total == assessed(text, rule).fusion.total


@pytest.mark.parametrize(
    ("rule", "prose"),
    [
        ("compressed.checklist-order", "We hung it. Verify the hinge turns."),
        ("compressed.semicolon-order", "The post is set; no concrete shows."),
        ("claude.trailing-not", "The post is an oak, not a pine."),
    ],
)
def test_the_same_wording_is_shown_in_running_prose(rule, prose):
    assert len(marked(rule, f"{POLISHED}\n{prose}\n")) == 1


def test_a_habit_is_marked_at_its_longest_use_in_running_prose():
    text = "Tags: " + "oak/ash/elm, " * 9 + "yew.\n\nWe cut/dry/oil it, then measure/drill/fasten it.\n"
    assert marked("compressed.slash-chain", text) == ["measure/drill/fasten"]


def test_a_possible_metaphor_is_raised_once_and_lists_its_other_uses():
    text = "We added a coverage gate.\n\nThe coverage gate is slow.\n"
    [finding] = (f for f in assessed(text).findings if f.rule == "metaphor.gate")
    assert len(finding.occurrences) == 2


def rules_of(findings):
    return [finding.rule for finding in findings]


def test_a_fix_is_preferred_to_a_note_and_a_note_to_any_other_finding():
    def finding(rule, llr, **more):
        return Finding(Tell(rule, "", "", "", shown="usually"), 0, 9, llr, **more)

    rivals = [
        finding("zoo.light", 1.0),
        finding("zoo.heavy", 3.0),
        finding("note.padding", 0.0),
        finding("zoo.suggested", 0.5, suggestion=Suggestion(0, 9, "cow")),
        finding("zoo.fixed", 0.1, replacement="horse"),
    ]
    for count in range(1, len(rivals) + 1):
        [best] = most_useful(rivals[:count], Choices())
        assert rules_of([best, *best.also]) == rules_of(reversed(rivals[:count]))


CROWDED = "The bridge is a testament to our unwavering skill. It is a multifaceted thing."


def test_a_sentence_gets_one_finding_which_carries_the_others_and_the_total_is_the_same():
    text = f"{POLISHED}\n{CROWDED}\n"
    result = assessed(text)
    first, second = (finding for finding in result.findings if finding.start > len(POLISHED))
    assert set(rules_of([first, *first.also])) == {"gpt.testament", "gpt.unwavering"}
    assert rules_of([second, *second.also]) == ["gpt.multifaceted"]
    assert result.fusion.total == assessed(text, "gpt").fusion.total


def test_what_a_gate_or_a_fix_needs_is_marked_even_in_a_crowded_sentence():
    assert len(assessed(CROWDED, "gpt").findings) == 3
    fixable = assessed("We will delve into the details of that pivotal year.").findings
    assert [finding.replacement for finding in fixable] == ["look into", "important"]
    leftovers = "As an AI language model, I cannot say [insert name here]."
    assert rules_of(assessed(leftovers).findings) == ["chatbot.as-an-ai", "chatbot.placeholder"]


def test_a_quiet_document_shows_only_what_an_editor_would_mark_and_has_no_steps():
    ending = "\nThe log is our single source of truth. All 42 tests pass. It is a testament to him.\n"
    quiet, high = assessed(PLAIN + ending), assessed(POLISHED + ending)
    assert (quiet.fusion.band, rules_of(quiet.findings), quiet.steps) == ("quiet", ["gpt.testament"], [])
    assert {"claude.source-of-truth", "gpt.testament"} <= set(rules_of(high.findings))
    assert "claude.tests-pass" in set(rules_of(high.steps)) - set(rules_of(high.findings))


def test_a_step_lists_every_place_at_once():
    text = POLISHED + "\nAll 42 tests pass. We left.\n\nAll 7 tests pass.\n"
    [step] = (step for step in assessed(text).steps if step.rule == "claude.tests-pass")
    assert [text[start:end] for start, end in step.occurrences] == ["All 42 tests pass", "All 7 tests pass"]


def test_every_long_sentence_is_marked_in_the_first_round():
    long = "We went " + "on and " * 25 + "on.\n\n"
    assert len(marked("clarity.long-sentence", POLISHED * 3 + "\n" + long * 6)) == 6


def test_a_total_that_rests_on_layout_says_what_to_do_to_the_document():
    items = "- **Post:** it has been **dug out** again\n- **Gate:** it is still in the shed\n\n"
    text = "".join(f"## Part {n}\n\n{items}" for n in range(30))
    assert {"style.bold", "style.headings", "style.lists"} <= set(rules_of(assessed(text).steps))


def test_the_step_on_bold_type_leaves_alone_a_list_item_that_is_only_a_label():
    items = (
        "1. **Dig the hole** (by the shed)\n2. **Set the post**\n   - It must be **dead straight** now.\n\n"
    )
    text = POLISHED + "\n" + items * 12
    [step] = (step for step in assessed(text).steps if step.rule == "style.bold")
    assert {text[start:end].strip("*") for start, end in step.occurrences} == {"dead straight"}


def test_no_advice_points_at_the_fields_of_a_form():
    fields = "- **Status:** open\n- **Owner:** the clerk\n- **Cost:** free\n\n"
    fields += "**Date:** May **Site:** the far end of the yard\n\n"
    result = assessed(f"{POLISHED}\n{fields * 8}")
    places = [
        span for each in (*result.findings, *result.steps) for span in each.occurrences or [(each.start, 0)]
    ]
    assert result.steps and max(places)[0] < len(POLISHED)


def test_a_text_above_quiet_has_a_step_when_no_rule_or_habit_can_be_named():
    off = dict.fromkeys(["gpt", "claude", "seo", "compressed", "style", "note", "phrasing.passage"], False)
    result = assess(parse(POLISHED), replace(CONTEXT, choices=Choices(off)))
    assert result.fusion.band != "quiet"
    assert (result.findings, rules_of(result.steps)) == ([], ["document.highest-paragraphs"])


def test_settings_that_name_a_removed_rule_still_open():
    switches = (("probe.sentence", "off"), ("clarity.dense-sentence", "error"))
    assert Checker(Settings(rules=switches)).problems == []
