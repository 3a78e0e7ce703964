from dataclasses import replace

import pytest

from engine.texts import PLAIN, POLISHED
from tell_engine import assessment, clarity
from tell_engine.choices import Choices, Term
from tell_engine.passages import Passage
from tell_engine.text import parse
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings

CHECKER = Checker(Settings())

LABELS = "We freeze C0 on Friday.\n\nThen we wait.\n\nWe sign C1 after C0.\n"
PACKET = "Sign the packet.\n\nFile the packet.\n\nBurn both packets.\n"
LONG = "We sailed " + "on and " * 20 + "on until dark."
POINT = "The night ferry carries fresh bread, letters and spare parts to every outer island."


def found(text, **choices):
    document, context = parse(text), replace(CHECKER.context, choices=Choices(**choices))
    return clarity.findings_in(document, context, range(len(document.blocks)))


def marked(text, **choices):
    return [text[finding.start : finding.end] for finding in found(text, **choices)]


def test_a_series_of_labels_is_marked_once_at_its_first_use():
    [finding] = found(LABELS)
    assert (finding.start, len(finding.occurrences), finding.scored) == (LABELS.index("C0"), 2, False)
    assert finding.headline == 'The reader has not been told what "C0" means.'
    assert finding.detail == "It is used 2 times, and TELL found no definition. Check C1 too."


def test_a_late_definition_is_pointed_to():
    assert "no definition before line 7." in found(f"{LABELS}\nC0 is the first build.\n")[0].detail


@pytest.mark.parametrize(
    "definition",
    [
        "The first build (C0) is ready.",
        "C0 is the first build.",
        "## C0: first build",
        "See [C0](a.md).",
        "- C0 build",
    ],
)
def test_a_label_that_is_explained_first_is_left_alone(definition):
    assert found(f"{definition}\n\n{LABELS}") == []


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("S3", "S3"),
        ("v2", "v3"),
        ("V1", "V2"),
        ("HTTP", "JSON"),
        ("Q3", "Q4"),
        ("L1", "L2"),
        ("EC2", "ES6"),
        ("`C0`", "`C1`"),
    ],
)
def test_known_names_are_not_coined_labels(one, other):
    assert found(LABELS.replace("C0", one).replace("C1", other)) == []


def test_a_borrowed_word_is_marked_unless_it_is_literal_or_introduced():
    assert marked(PACKET) == ["packet"]
    assert found(PACKET.replace("Sign", "The router drops")) == []
    assert found(f"A packet is the report of one audit.\n\n{PACKET}") == []


@pytest.mark.parametrize(("setting", "entry"), [("glossary", Term), ("allowed", str)])
def test_the_writers_own_terms_count_as_explained(setting, entry):
    assert found(LABELS + "\n" + PACKET, **{setting: (entry("C0"), entry("audit packets"))}) == []


def test_a_long_sentence_is_marked_whole_unless_it_is_quoted():
    assert marked(f"It was calm. {LONG} We slept.") == [LONG]
    assert found(f'"{LONG}"') == []


def test_every_long_sentence_is_shown():
    assert marked("\n\n".join([LONG] * 5)) == [LONG] * 5


def test_a_point_repeated_in_another_section_is_marked_there():
    again = "Every outer island gets fresh bread, letters and spare parts from the night ferry."
    text = f"# One\n\n{POINT}\n\n# Two\n\n{again}\n"
    assert marked(text) == [again]
    assert found(text)[0].detail.startswith("Line 3 ")


@pytest.mark.parametrize(
    "second",
    [
        POINT,
        "# Two\n\n" + POINT.replace("carries", "never carries"),
        "# Two\n\n" + POINT.replace("ferry", "ferry Petrel"),
        f"# Done\n\n- [ ] {POINT}",
        f"# Day\n\n{POINT}\n\n" * 3,
    ],
    ids=["same section", "negated", "another name", "a checklist", "a form"],
)
def test_what_is_no_repeated_point(second):
    assert found(f"# One\n\n{POINT}\n\n{second}\n") == []


def test_three_contrasts_close_together_are_a_run():
    contrasts = ["It is a ferry, not a yacht.", "We go at six — not at seven.", "Pay in cash, not by card."]
    text = " ".join(contrasts)
    [finding] = found(text)
    assert [text[slice(*span)] for span in finding.occurrences] == [
        "not a yacht",
        "not at seven",
        "not by card",
    ]
    assert found(" ".join(contrasts[:2])) == []
    assert found(f"\n\n{POLISHED * 3}\n".join(contrasts)) == []


def starts(text, checker=CHECKER):
    return [f.start for f in checker.check(parse(text)).findings if f.rule == "clarity.long-sentence"]


def test_a_quiet_document_gets_them_only_inside_a_passage(monkeypatch):
    text = f"{LONG}\n\n{PLAIN}\n{LONG}\n"
    monkeypatch.setattr(assessment, "find_passages", lambda *_: [])
    assert starts(text) == []
    last = text.rindex(LONG)
    monkeypatch.setattr(assessment, "find_passages", lambda *_: [Passage(last, len(text), 3.0)])
    assert starts(text) == [last]


def test_they_change_no_total_and_can_be_switched_off():
    text, off = f"{LONG}\n\n{POLISHED * 3}", Checker(Settings(rules=(("clarity", "off"),)))
    assert (starts(text), starts(text, off), off.problems) == ([0], [], [])
    assert off.check(parse(text)).fusion.total == CHECKER.check(parse(text)).fusion.total
    assert starts(f"<!-- tell-ignore-next-line clarity.long-sentence -->\n{text}") == []
