import textwrap
from dataclasses import replace

import pytest

from engine.texts import PLAIN, POLISHED
from tell_engine.error_rate import false_positive_rate
from tell_engine.profile import ErrorRate
from tell_engine.text import parse
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings

CHECKER = Checker(Settings())


def check(text):
    return CHECKER.check(parse(text))


def test_polished_prose_gathers_evidence_and_plain_prose_does_not():
    assert check(POLISHED).fusion.band in ("elevated", "strong")
    assert (check(PLAIN).fusion.band, check(PLAIN).findings) == ("quiet", [])


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("'", "’").replace(' "', " “").replace('"', "”"),
        lambda text: text.replace(". ", ".  "),
        lambda text: text.replace(" a ", " a\u00a0"),
        lambda text: text.replace("ing", "i\u200bng").replace("o", "о"),
        lambda text: "\n\n".join(textwrap.fill(part, 40) for part in text.split("\n\n")),
    ],
    ids=["CRLF", "CR", "curly quotes", "double spaces", "no-break spaces", "look-alikes", "hard wraps"],
)
def test_how_a_text_was_typed_changes_nothing(saved):
    text = POLISHED + "\nIt's what they call \"a living room\", and it isn't hard.\n"
    clean, other = check(text), check(saved(text))
    assert other.fusion.total == pytest.approx(clean.fusion.total)
    assert [finding.rule for finding in other.findings] == [finding.rule for finding in clean.findings]


def test_a_compound_is_one_word_where_a_wrap_broke_it():
    text = "The sync is the load-\r\nbearing part."
    assert [text[finding.start : finding.end] for finding in check(text).findings] == ["load-\r\nbearing"]


def test_a_short_text_shows_its_findings_and_is_not_weighed():
    result = check("Let us delve into the logs from Tuesday. " + "They were kept on the old machine. " * 3)
    assert [finding.rule for finding in result.findings] == ["gpt.delve"]
    assert (result.fusion.rows, result.fusion.band) == ([], "quiet")
    assert {item.reason for item in result.abstentions} == {
        "too short to weigh: 29 words of prose, and it takes 50"
    }


def test_one_tell_does_not_lift_plain_prose_to_elevated():
    assert check(PLAIN + "\nI will delve into it when the rain stops.\n").fusion.total < 3


def test_another_language_gets_an_abstention_and_no_findings():
    result = check("Das Tor klemmt seit dem Winter, und der Pfosten ist nicht mehr robust. " * 8)
    assert result.findings == []
    assert {item.reason for item in result.abstentions} == {"the text is not in English"}


@pytest.mark.parametrize("text", ["", "\n", "```\ncode\n```", "...", "`a`"])
def test_a_text_without_prose_is_quiet(text):
    assert (check(text).fusion.total, check(text).findings) == (0, [])


def test_each_paragraph_is_weighed_alone():
    paragraphs = check(PLAIN + "\n" + POLISHED).paragraphs
    assert max(item.total for item in paragraphs[:3]) < 1 < min(item.total for item in paragraphs[3:])
    assert not any(item.figures for item in paragraphs)


def test_a_result_does_not_depend_on_what_was_checked_before():
    before = check(POLISHED + "\n" + PLAIN)
    warm = check(POLISHED)
    expected = warm.fusion.total, warm.findings
    del before, warm
    assert (check(POLISHED).fusion.total, check(POLISHED).findings) == expected


def header(text, **changes):
    profile = replace(
        CHECKER.context.profile, **{"error_rates": {"text": ErrorRate(0.004, 1500, 200)}} | changes
    )
    result = check(text)
    return false_positive_rate(replace(result, context=replace(result.context, profile=profile)))


def test_the_header_gives_the_measured_rate():
    rate, sentence = header(PLAIN)
    assert rate == 0.004
    assert "0.40% of 1,500 texts by people" in sentence


@pytest.mark.parametrize(
    ("text", "changes", "reason"),
    [
        (PLAIN, {"error_rates": {}}, "for this profile"),
        (PLAIN, {"packs": {}}, "with the pack chatbot"),
        (PLAIN * 4, {}, "for texts of more than 400 words"),
    ],
)
def test_or_says_that_there_is_none(text, changes, reason):
    assert header(text, **changes) == (None, f"The false-positive rate has not been measured {reason}.")
