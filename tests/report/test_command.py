"""`tell report` and `write_report`."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from cli.project import FILLER, HOPE
from models.tiny import save_pair
from report.drafts import add_habit, add_passage
from tell_engine.attribution.answer import Attribution, FeatureClue, Rank, WordClue
from tell_engine.evidence import Evidence
from tell_engine.fusion import fuse
from tell_engine.instruments.phrasing.habits import Habit
from tell_engine.instruments.sampling import readable
from tell_engine.text import parse
from tell_models import open_pair
from tell_server.check.selection import Selection
from tell_server.output.view import View
from tell_server.report.contents import gather
from tell_server.report.report_file import render, write_report


def report(project, *arguments):
    return project.tell("report", "--no-models", *arguments)


def data(project, *arguments):
    return json.loads(report(project, "--format", "json", *arguments).stdout)


def test_json_gives_what_check_and_vocab_give(project):
    body = data(project)
    documents = {document["path"]: document for document in body["documents"]}
    assert list(documents) == ["loud.md", "notes/middling.md", "calm.md"]
    for checked in project.documents():
        assert checked.items() <= documents[checked["path"]].items()
    audit = json.loads(project.tell("vocab", "--no-models", "--format", "json").stdout)
    assert body["vocabulary"] == audit["vocabulary"] != []
    assert body["bands"] == {"quiet": 1, "mild": 1, "elevated": 1, "strong": 0}
    assert "total" not in body


def test_tells_are_pooled_and_set_against_peoples_rates(project):
    body = data(project)
    fired = {entry["rule"]: entry for entry in body["fired"]}
    assert list(fired) == ["zoo.walrus", HOPE, "zoo.otter"]
    assert fired["zoo.walrus"]["per_1k"] == pytest.approx(2000 / body["words"], abs=1e-3)
    assert (fired["zoo.walrus"]["human_per_1k"], fired[HOPE]["human_per_1k"]) == (None, 0.001)
    assert fired[HOPE]["per_1k"] < fired[HOPE]["human_limit_per_1k"], "one use can be chance"


def test_the_shipped_profile_gives_habits_against_peoples_ranges(tell, tmp_path):
    (tmp_path / "a.md").write_text(FILLER.replace(" ", "; ") * 8)
    habits = json.loads(tell("report", "--no-models", "--format", "json", tmp_path).stdout)["habits"]
    [semicolons] = [habit for habit in habits if "semicolon" in habit["rule"]]
    assert semicolons["median"] > semicolons["human_range"][1]
    assert semicolons["files_beyond"] == semicolons["files"] == 1


def test_attribution_is_what_tell_attribute_gives(tell):
    examples = Path(__file__).parents[2] / "examples"

    def answers(command):
        body = json.loads(tell(command, "--no-models", "--format", "json", examples).stdout)
        return {document["path"]: document["attribution"] for document in body["documents"]}

    assert answers("report") == answers("attribute") != {}


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_a_named_family_comes_with_its_grounds(project, form):
    report = gather([Path()], Selection([Path("loud.md")], {"models": "off"}))
    answer = Attribution(
        "It is close.",
        "gpt",
        [Rank("gpt", 0.9), Rank("qwen", 0.1)],
        "chat",
        [FeatureClue("commas", "How thick the commas are.", 9, 8, 2)],
        [WordClue("whisker", 2, 4.0)],
        {"gpt": ["gpt-otter"]},
        0.91,
    )
    page = render(replace(report, attributions={Path("loud.md"): answer}), form).decode()
    for part in ("Most similar to GPT", "It is close.", "commas", "whisker", "gpt-otter"):
        assert part in page


@pytest.mark.parametrize("form", ["html", "markdown"])
def test_a_fact_stands_beside_the_band_in_the_table_and_in_the_document(project, form):
    report = gather([Path()], Selection([Path("calm.md")], {"models": "off"}))
    checked = report.documents[0].checked
    fusion = fuse([Evidence("seal", "provenance", 9.0, "It was looked at.", fact="The file bears a seal.")])
    sealed = replace(checked, assessment=replace(checked.assessment, fusion=fusion))
    page = render(replace(report, documents=[View(sealed)]), form).decode()
    after_opening = re.split('id="files"|## Files\n', page)[1]
    assert after_opening.count("The file bears a seal.") == 2


def test_a_quiet_workspace_is_told_to_fix_nothing(project):
    project.write("calm.md", f"{FILLER}\n" * 60 + "A sea otter.")
    page = report(project, "calm.md").stdout
    assert "Nothing stands out" in page
    assert "<code>zoo.otter</code>" in page


def test_the_hold_is_a_line_of_the_arithmetic(project):
    project.write("a.md", FILLER + "A walrus, a sea otter, a walrus and a sea otter.")
    assert "The total is held at 2.9" in report(project, "a.md").stdout


def test_a_baseline_hides_nothing_here(project):
    project.check("--write-baseline")
    assert data(project)["fired"][0]["rule"] == "zoo.walrus"


@pytest.mark.parametrize("form", ["html", "markdown", "json"])
def test_an_unreadable_file_is_listed_and_the_rest_is_reported(project, form):
    project.write("binary.md", b"\0\0\0")
    result = report(project, Path.cwd(), "--format", form)
    assert result.exit_code == 2
    assert "binary.md: a binary file" in result.stdout
    assert "/binary.md" not in result.stdout
    assert "loud.md" in result.stdout


@pytest.mark.parametrize("form", ["html", "markdown", "json"])
def test_an_empty_workspace_gets_a_plain_message(project, form):
    Path("empty").mkdir()
    result = report(project, "empty", "--format", form)
    assert (result.exit_code, result.stderr) == (0, "tell: no documents to report on\n")
    assert "no documents" in result.stdout or json.loads(result.stdout)["documents"] == []


def test_a_profile_without_a_vocabulary_borrows_the_shipped_one(project):
    Path("profile/vocabulary.npz").unlink()
    assert data(project)["vocabulary"][0]["word"] == "gate"


def test_a_damaged_vocabulary_costs_only_the_audit(project):
    Path("profile/vocabulary.npz").write_bytes(b"PK")
    body = data(project)
    assert (len(body["documents"]), body["vocabulary"]) == (3, [])
    assert any(problem.startswith("no vocabulary audit") for problem in body["problems"])


def test_a_report_replaces_an_earlier_one_and_never_a_draft(project):
    report(project, "-o", "out/report.md")
    first = Path("out/report.md").read_text()
    assert "# TELL report" in first
    assert report(project, "-o", "out/report.md").exit_code == 0
    assert Path("out/report.md").read_text() == first
    assert report(project, "-o", "loud.md").exit_code == 2
    assert Path("loud.md").read_text().startswith(FILLER)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("old.html", '<!doctype html>\n<!-- TELL report -->\n<html lang="en">\n'),
        ("old.md", "<!-- tell-ignore-file -->\n\n# TELL report: docs\n"),
        ("old.json", '{"schema": 1, "false_positive_rate": 0.0001, '),
    ],
)
def test_a_report_that_starts_as_those_of_the_first_release_is_replaced(project, name, start):
    project.write(name, start)
    assert report(project, "-o", name).exit_code == 0
    assert "loud.md" in Path(name).read_text()


def test_markdown_gives_passages_advice_and_every_use_of_a_habit(project):
    add_passage(project)
    add_habit(project)
    project.write("short.md", "Too short.")
    page = report(project, "--format", "markdown").stdout
    opening, mixed = page.partition("## What to fix first")[0], page.partition("### mixed.md\n\n")[2]
    assert re.search(r"\| mixed.md \| lines 7 to 8 \| \+[\d.]+ \| quiet \| A walrus came by", opening)
    assert re.match(r"This file is quiet, .*\n(.+\n)*\n\*\*Lines 7 to 8 stand out", mixed)
    assert re.search(r"\| line 7 \| \+[\d.]+ \| Raised by stock wording. \|", mixed)
    assert ", ".join(f"{line}:6" for line in range(3, 31, 2)) + ". | Keep one puffin. |" in page
    assert "| short.md | not weighed | – |" in page
    assert "### short.md\n\nThis file was not weighed" in page


@pytest.mark.parametrize(("format", "quotations"), [("html", 1), ("markdown", 2)])
def test_a_passage_is_quoted_without_its_markup(project, format, quotations):
    add_passage(project)
    mixed = (project.folder / "mixed.md").read_text(encoding="utf-8")
    project.write("mixed.md", mixed.replace("A walrus came by.", "**Arrivals**: a walrus came by."))
    project.tell("report", "--no-models", "--format", format, "-o", "page")
    page = (project.folder / "page").read_text(encoding="utf-8").replace("\\*", "*")
    whole_cells = re.findall(r'(?:\| |<q dir="auto">)(\**)Arrivals: a walrus came by', page)
    assert whole_cells == [""] * quotations


def test_markdown_lists_every_word_of_the_audit_with_its_examples(project, planted_audit):
    page = report(project, "--format", "markdown").stdout
    assert page.count("- **otter") == page.count("swam by.” at notes/middling.md:1") == 21


def test_each_habit_of_a_rule_that_has_several_is_counted_and_listed_apart(project):
    report = gather([Path()], Selection([Path("loud.md")], {"models": "off"}))
    checked = report.documents[0].checked
    findings = [
        replace(finding, tell=Habit(name=name, message=f"{name}.", advice="Cut it.", find=None), llr=llr)
        for finding, name, llr in zip(checked.assessment.findings, ("a", "b", "a"), (1, 3, 1), strict=True)
    ]
    fusion = fuse([Evidence("zoo", "animals", 4.0, "", findings=findings)])
    view = View(replace(checked, assessment=replace(checked.assessment, fusion=fusion, findings=findings)))
    page = render(replace(report, documents=[view]), "html").decode()
    links = re.findall(r'href="#(tell-[^"]*)">(\d+ findings?) in 1 file', page)
    assert [(address[-1], count) for address, count in links] == [("b", "1 finding"), ("a", "2 findings")]
    for address, count in links:
        assert f">{count}, " in page.partition(f'id="{address}"')[2].partition("</details>")[0]


def test_names_and_text_stay_text_in_markdown(project):
    name = "[a](b) | <img src=x> *c* `d` &amp;\n# e.md"
    project.write(name, FILLER + "\n\n".join(["A walrus: \\<b> \\!\\[x](y) | hard gate \\*z\\*."] * 30))
    page = report(project, "--format", "markdown").stdout
    tokens = MarkdownIt("commonmark").enable("table").parse(page)
    inline = [child for token in tokens for child in token.children or ()]
    inline = [child for child in inline if not child.content.startswith("tell vocab ")]
    assert {child.type for child in inline} <= {"text", "softbreak", "strong_open", "strong_close"}
    assert [token.content for token in tokens if token.type == "html_block"] == [
        "<!-- tell-ignore-file -->\n"
    ]
    assert name.replace("\n", "\\n") in [child.content for child in inline]


def test_write_report_prefers_unsaved_text_and_tells_its_progress(project):
    steps = []
    output = write_report(
        [project.folder],
        project.folder / "new" / "report.html",
        texts={project.folder / "calm.md": "An unsaved \ud800 thought."},
        given={"models": "off"},
        progress=lambda *step: steps.append(step),
    )
    page = output.read_text(encoding="utf-8")
    assert "An unsaved \ufffd thought." in page
    assert str(project.folder) not in page
    assert ("checking", 3, 3) in steps


def test_an_interrupted_run_keeps_its_model_scores(project, tmp_path, monkeypatch):
    monkeypatch.setenv("TELL_CACHE_DIR", str(tmp_path / "cache"))
    folder = save_pair(tmp_path / "tiny")
    pair, output = f"{folder / 'observer'},{folder / 'performer'}", tmp_path / "report.html"

    def interrupt(stage, done, total):
        if (stage, done) == ("checking", 1):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_report([project.folder], output, {}, {"pair": pair}, interrupt)
    assert not output.exists()
    texts = readable(parse(Path("calm.md").read_text()))
    assert list(open_pair(pair).cached(texts)) == texts != []
    write_report([project.folder], output, {}, {"pair": pair}, lambda *step: None)
    assert "1 of 1 paragraph" in output.read_text()
