"""The shipped probe on the real models, and the passages that it helps to find."""

import json
import re
from dataclasses import replace

import pytest

from engine.texts import PLAIN, POLISHED
from lsp.harness import FILLER
from tell_engine.instruments.sampling import fair_sample
from tell_engine.text import parse
from tell_server.check.checker import Checker
from tell_server.check.pipeline import Readers, plan
from tell_server.config.settings import Settings

INSERT = "\n\n".join(POLISHED.split("\n\n")[:2])
MIXED = f"{PLAIN}\n{INSERT}\n\n{FILLER}\n"
"""The inserted paragraphs are on lines 7 and 9."""


@pytest.fixture(scope="module")
def assess():
    readers = Readers()
    return lambda text: readers.read_and_check(plan(parse(text), Checker(Settings())))


def probe_of(assessment):
    return next(row.evidence for row in assessment.fusion.rows if row.evidence.instrument == "probe")


def test_the_probe_tells_the_paragraphs_apart_and_names_a_sentence(assess):
    probe = probe_of(assess(MIXED))
    assert [index for index, llr in probe.by_block.items() if llr > 1] == [3, 4]
    assert re.search(r"on line [79]\.", probe.rationale)


def test_the_models_never_make_a_text_elevated_that_is_not_so_without_them():
    def weigh(*off, models="on"):
        checker = Checker(Settings(rules=tuple((name, "off") for name in off), models=models))
        return Readers().read_and_check(plan(parse(POLISHED), checker)).fusion

    others = "seo", "gpt", "claude", "stylometry", "formatting"
    held = weigh(*others)
    assert {"probe", "phrasing"} <= {row.evidence.instrument for row in held.rows if row.contribution > 1}
    assert (weigh(*others, models="off").band, held.band, held.total) == ("mild", "mild", 2.9)
    assert weigh().total == weigh().sum > 6


def test_a_paragraph_has_the_same_total_wherever_it_stands(assess):
    alone = assess(POLISHED.split("\n\n")[0])
    assert not alone.fusion.rows
    assert alone.paragraphs[0].total == pytest.approx(assess(MIXED).paragraphs[3].total)


def test_the_probe_abstains_for_a_pair_that_it_was_not_fitted_for(assess):
    read = assess(POLISHED)
    states = {text: replace(each, pair="other/int8") for text, each in read.context.read("probe").items()}
    reasons = {
        a.instrument: a.reason
        for a in Checker(Settings()).check(read.document, {"probe": states}).abstentions
    }
    assert "has not been fitted for other/int8" in reasons["probe"]


def test_weights_that_do_not_fit_the_states_cost_no_other_finding(assess):
    read = assess(POLISHED)
    narrow = {
        text: replace(each, means=each.means[:, :3], peaks=each.peaks[:0])
        for text, each in read.context.read("probe").items()
    }
    result = Checker(Settings()).check(read.document, {"probe": narrow})
    assert any("are not for smollm2-135m/int8" in a.reason for a in result.abstentions)
    assert result.findings


def test_the_probe_reads_every_paragraph_and_the_likeliest_first():
    document = parse("\n\n".join([*(f"Day {day}. {FILLER}" for day in range(5)), INSERT]))
    planned = plan(document, Checker(Settings(token_budget=200)))
    assert {each.text for each in planned.requests["probe"].subjects[:2]} == set(INSERT.split("\n\n"))
    result = Readers().read_and_check(planned)
    assert result.sampled == (7, 7)
    assert 0 < sum(bool(paragraph.figures) for paragraph in result.paragraphs) < 4
    assert [document.source[p.start : p.end] for p in result.passages] == [INSERT]


def test_without_the_probe_the_whole_budget_is_scored():
    document = parse("\n\n".join(f"Day {day}. {FILLER}" for day in range(30)))
    checker = Checker(Settings(token_budget=500, rules=(("probe", "off"),)))
    requests = plan(document, checker).requests
    assert "probe" not in requests
    assert requests["models"].subjects == fair_sample(document, 500)


@pytest.mark.parametrize("flags", [[], ["--no-models"]], ids=["models", "no-models"])
def test_every_output_shows_a_passage(tell, flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.md").write_text(MIXED)

    def check(*more):
        return tell("check", "a.md", *flags, *more).stdout

    [document] = json.loads(check("--format", "json"))["documents"]
    [passage] = document["passages"]
    assert (MIXED[passage["start"] : passage["end"]], passage["line"], passage["end_line"]) == (INSERT, 7, 9)
    assert "1 passage stands out" in check().strip().splitlines()[0]
    for form in ("text", "sarif", "github"):
        assert "Lines 7 to 9 stand out" in check("--format", form)
    assert tell("check", "a.md", *flags, "--fail-on-rule", "passage").exit_code == 1
    check("--write-baseline")
    assert len(check().splitlines()) == 1
