"""Ordinary things that TELL must leave alone."""

import pytest

from tell_engine.text import parse
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings

CHECKER = Checker(Settings())


def findings(text):
    return CHECKER.check(parse(text)).findings


@pytest.mark.parametrize(
    "text",
    [
        "Replace [Your Name] with your name.",
        "Here's a step-by-step guide to installing it.",
        "I apologize for the confusion.",
        "As of my last update in June, nobody renewed them.",
        "Sure, here is where it gets ugly.",
    ],
)
def test_the_hook_lets_it_through(text):
    assert not any(finding.certain for finding in findings(text))


@pytest.mark.parametrize(
    "text",
    [
        "As an AI language model, I cannot say.",
        "Certainly! Here is the letter.",
        "Would you like me to elaborate on any of these?",
    ],
)
def test_but_stops_what_a_chatbot_left(text):
    assert any(finding.certain for finding in findings(text))


def test_a_name_is_not_a_tell():
    assert findings("We deploy on Pivotal in the spring.") == []


@pytest.mark.parametrize("text", ["## We delve into logs", "It failed by leveraging its balance sheet."])
def test_no_fix_is_offered_that_could_break_a_link_or_change_the_meaning(text):
    assert [finding.replacement for finding in findings(text)] == [None]


def test_a_changelogs_scopes_are_not_bold_lead_ins():
    release = "## 1.{0}\n\n- **cli:** add a flag\n- **core:** stop a leak\n- **docs:** mend a link\n\n"
    rules = {finding.rule for finding in findings("".join(map(release.format, range(5))))}
    assert rules.isdisjoint({"claude.bold-lead-ins", "compressed.bold-label"})


def test_price_ratings_are_not_math():
    assert parse("Prices: $ cheap, $$ moderate. We like $$$ places.").words == 6


def test_a_generated_changelog_gets_no_findings():
    release = "### [1.{0}.0](x) (2020-01-03)\n\n#### 🐛 Fixes\n\n* **deps:** bump oar to v{0} (#3{0})\n\n"
    assert findings("".join(map(release.format, range(20)))) == []


def test_meeting_notes_get_no_findings_for_their_lists():
    topic = (
        "## Roof\n\n- **Cost:** it is far too high\n- **Date:** not until the next spring\n- **By:** us\n\n"
    )
    assert findings(topic * 20)
    assert findings("Attendees: the whole committee\n\n" + topic * 20) == []
