"""`tell check` as a person and a script see it."""

import json
import math
import re
from datetime import date
from pathlib import Path

import click
import pytest

from cli.project import FILLER, HOPE, OTTER
from tell_engine.fusion import POLICY
from tell_engine.instruments import probe
from tell_server.check import parallel
from tell_server.output.view import KINDS

LOUD = f"{FILLER}\n{OTTER}\nThen a walrus.\n\nI hope this helps!\n"

FOLDER = """\
9 of 11 files are mild, and none is elevated or strong.
11 files, 718 words, 36 findings

  strong        0
  elevated      0
  mild          9  █████████████████████████
  quiet         1  ███
  and 1 not weighed

  findings  files  habits to fix first
        18      9  A walrus. (zoo.walrus)
        18      9  An otter — again. (zoo.otter)
         -      9  These paragraphs read most like a model's. (document.highest-paragraphs)

  band      total  findings  files to open first
  mild      +2.90         4  0.md
  mild      +2.90         4  1.md
  mild      +2.90         4  2.md
  mild      +2.90         4  3.md
  mild      +2.90         4  4.md
  mild      +2.90         4  5.md
  and 3 more, which --summary lists

Needs a second look
  The language models did not read 10 files, and without them TELL misses more machine writing.
  Check with the models on before you rely on a quiet result.
  Much of the text in 1 file was not read.
  TELL could not weigh 1 file: too short, not in English, or ignored.

This is evidence, never a verdict. The false-positive rate has not been measured for this profile.
In 1 file, some text was left out. --summary says what and where.
18 findings can be replaced safely: --preview shows how, and --fix does it.
To see a file's findings, check that file alone. --all shows every finding in every file.
"""


def test_a_finding_is_shown_in_its_line_with_carets_under_wide_letters(project):
    project.write("a.md", "# Log\n\n🎉 日本 and a **sea\notter** swam by.\nThen a walrus came.\n")
    assert (
        "      5:8  zoo.walrus +4.0  A walrus.\n"
        "           │ Then a walrus came.\n"
        "           │        ^^^^^^\n"
        "           Advice: Leave it out.\n"
        "\n"
        "     3:14  zoo.otter +2.0  An otter — again.\n"
        "           │ 🎉 日本 and a **sea otter** swam by.\n"
        "           │                 ^^^^^^^^^ fix: grey seal\n"
        "           Advice: Try a seal.\n"
    ) in project.check("a.md").stdout


def test_a_long_line_is_cut_around_the_finding(project):
    project.write("a.md", "the sea " * 500 + "walrus" + " and so on" * 500)
    line, carets = re.findall("│ (.*)", project.check("a.md").stdout)
    assert line[carets.index("^") : len(carets)] == "walrus"
    assert (line[0], line[-1]) == ("…", "…") and len(line) <= 87


def test_the_printed_arithmetic_adds_up(project):
    project.write("a.md", LOUD)
    output = project.check("a.md", "-v").stdout
    rows = [list(map(float, row.split())) for row in re.findall(r"^  pack\.\w+ +\w+ +(.*)$", output, re.M)]
    assert len(rows) == 2
    for llr, confidence, capped, discount, adds in rows:
        assert capped == pytest.approx(3 * math.tanh(llr * confidence / 3), abs=0.01)
        assert adds == pytest.approx(capped * discount, abs=0.01)
    [total] = re.findall(r"total +(\S+)  elevated\n  starting assumption.* -2\.00\n", output)
    assert float(total) == pytest.approx(sum(row[-1] for row in rows), abs=0.015)
    short = " ".join(project.check("a.md").stdout.split())
    assert f"{total} stock wording (words and phrases that models overuse) {total} total." in short
    assert "Not weighed (models): models are off." in short


def test_the_sample_document_is_explained_to_a_newcomer(tell):
    sample = Path(__file__).parents[2] / "examples/launch-plan.md"
    output = tell("check", "--no-models", sample).stdout
    *kinds, total = re.findall(r"^ +([-+]\d+\.\d\d)  (.*)", output, re.MULTILINE)
    assert len(kinds) >= 3 and all(re.fullmatch(r"[a-z ]+ \(.{20,}\)", name) for _, name in kinds)
    assert float(total[0]) == pytest.approx(sum(float(adds) for adds, _ in kinds), abs=0.03)
    assert total[1] == "total. Mild starts at 1, elevated at 3 and strong at 6."
    assert probe._TITLE in KINDS


def test_the_output_says_how_the_text_reads_then_what_to_fix_then_the_sum(project):
    project.write("a.md", LOUD)
    output = project.check("a.md").stdout
    parts = ["a.md  elevated", "much more often than people", "zoo.walrus", "zoo.otter", "adds up", "never a"]
    assert output.startswith(parts[0])
    assert sorted(parts, key=output.index) == parts


def test_a_quiet_file_with_one_finding_is_short(project):
    project.write("a.md", f"{FILLER * 40}\nThen a walrus.\n")
    lines = project.check("a.md").stdout.splitlines()
    assert lines[0].startswith("a.md  quiet") and "A walrus." in lines[1]
    assert len([line for line in lines if "Not weighed" not in line]) == 6 and "" not in lines


def test_advice_is_given_once_in_a_run_and_with_each_finding_in_json(project):
    project.write("a.md", OTTER * 3)
    project.write("b.md", OTTER)
    output = project.check().stdout
    assert (output.count("Advice: Try a seal."), output.count("zoo.otter")) == (1, 4)
    assert [f["advice"] for d in project.documents() for f in d["findings"]] == ["Try a seal."] * 4


def test_every_use_of_a_habit_can_be_reached(project):
    source = "".join(f"The tide {word}; we wait.\n\n" for word in ("turns", "rises", "falls") * 3)
    project.write("a.md", source)
    rule = ("--rule", "compressed.semicolon")
    [finding] = project.documents(*rule)[0]["findings"]
    assert [use["line"] for use in finding["occurrences"]] == list(range(1, 18, 2))
    assert {source[use["start"] : use["end"]] for use in finding["occurrences"]} == {";"}
    assert "Also on lines 3, 5, 7, 9, 11, 13, 15, 17." in project.check(*rule).stdout
    assert project.check(*rule, "-v").stdout.count("│ The tide") == 9


def test_a_sentence_too_long_for_one_line_is_shown_on_several(project):
    sentence = "We sailed " + "on and " * 20 + "on until dark."
    project.write("a.md", f"{LOUD}\n{sentence}\n")
    output = project.check("--rule", "clarity").stdout
    assert " ".join(re.findall("│ (.*)", output)) == sentence


def test_a_pack_may_be_named_clarity(project):
    project.write("a.md", OTTER)
    project.write("zoo.yaml", (project.folder / "zoo.yaml").read_text().replace("name: zoo", "name: clarity"))
    assert project.found() == ["a.md:1:3 clarity.otter"]


def test_the_hold_is_a_line_of_the_sum(project):
    project.write("a.md", f"{FILLER}\n{OTTER}\nThen a walrus.\n")
    project.write("zoo.yaml", (project.folder / "zoo.yaml").read_text().replace("weight: 4", "weight: 6"))
    assert "held at 2.9" in " ".join(project.check("a.md").stdout.split())
    output = project.check("a.md", "-v").stdout
    [(added, held)] = re.findall(r"sum +(\S+)\n  held at 2\.9.* (\S+)\n  total +\+2\.90  mild", output)
    assert float(held) < 0 and float(added) + float(held) == pytest.approx(2.9)


def test_every_format_gives_the_false_positive_rate(project):
    project.write("a.md", FILLER)
    for form in ("text", "json", "sarif", "github"):
        assert "false-positive rate has not been measured" in project.check("--format", form).stdout


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "too short"),
        (OTTER, "too short"),
        ("Der Zug ist nicht da, und das ist schade. " * 9, "not in English"),
    ],
)
def test_abstentions_are_merged_by_reason(project, caplog, text, reason):
    project.write("a.md", text)
    result = project.check("a.md")
    assert (result.exit_code, result.stdout.count(reason)) == (0, 1)
    assert "a.md  not weighed" in result.stdout
    assert (result.stderr, caplog.messages) == ("", [])


def test_colour_changes_no_word_and_stays_out_of_a_pipe(project, monkeypatch):
    project.write("a.md", LOUD)
    piped = project.check("a.md").stdout
    monkeypatch.setenv("FORCE_COLOR", "1")
    coloured = project.check("a.md").stdout
    assert "\x1b" not in piped and "\x1b" in coloured
    assert click.unstyle(coloured) == piped
    monkeypatch.setenv("NO_COLOR", "1")
    assert project.check("a.md", color=True).stdout == piped


def test_many_files_get_a_spread_and_the_clean_ones_no_section(project):
    for number in range(4):
        project.write(f"clean{number}.md", FILLER)
    project.write("loud.md", LOUD + OTTER * 9)
    output = project.check().stdout
    assert "clean0.md" not in output and "and 9 more: zoo.otter ×9" in output
    assert re.search(r"strong +0\n  elevated +1  █+\n  mild +0\n  quiet +4  █+", output)
    verbose = project.check("--verbose").stdout
    assert "clean0.md" in verbose and verbose.count("zoo.otter +") == 10
    assert "│" not in project.check("--summary").stdout


def test_json_keeps_the_interface(project):
    source = f"🎉 {LOUD}".replace("\n", "\r\n")
    project.write("docs/a.md", b"\xef\xbb\xbf" + source.encode())
    output = json.loads(project.check("--format", "json").stdout)
    [document] = output["documents"]
    assert (output["schema"], document["path"], document["prior"]) == (1, "docs/a.md", -2)
    assert document["total"] == pytest.approx(sum(row["contribution"] for row in document["evidence"]))
    assert [(source[f["start"] : f["end"]], f["text"], f["line"]) for f in document["findings"][:2]] == [
        ("sea otter", "sea otter", 3),
        ("walrus", "walrus", 5),
    ]
    assert document["paragraphs"][0]["perplexity"] is None


def test_standard_input_is_markdown_unless_it_is_named_otherwise(project):
    text = f"    {OTTER}\nA walrus."
    assert project.found("-", input=text) == ["-:3:3 zoo.walrus"]
    assert project.found("-", "--stdin-name", "a.txt", input=text)[0] == "a.txt:1:7 zoo.otter"


def test_rule_narrows_the_findings_and_not_the_total(project):
    project.write("a.md", LOUD)
    assert project.found("--rule", "zoo.walrus", "--rule", "chatbot") == [
        "a.md:5:8 zoo.walrus",
        f"a.md:7:1 {HOPE}",
    ]
    assert project.documents("--rule", "chatbot")[0]["total"] == project.documents()[0]["total"]
    result = project.check("--rule", "walrus")
    assert (result.exit_code, result.stderr) == (
        2,
        'tell: unknown rule "walrus"; the nearest is "zoo.walrus"\n',
    )


def test_rule_brings_out_one_that_is_off(project):
    project.write("a.md", "Let us delve into it.")
    assert project.found() == []
    assert project.found("--rule", "gpt.delve") == ["a.md:1:8 gpt.delve"]


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("", 0),
        ("--fail-on elevated", 1),
        ("--fail-on strong", 0),
        ("--fail-on-rule zoo.otter", 1),
        ("--fail-on-rule zoo --rule zoo.otter", 1),
        ("--fail-on-rule chatbot.great-question", 0),
        ("--fail-on-certain", 1),
        ("--max-findings 3", 1),
        ("--max-findings 4", 0),
        ("--fail-on mild missing.md", 2),
    ],
)
def test_only_a_gate_fails_a_run(project, flags, status):
    project.write("a.md", LOUD)
    project.write("b.md", OTTER)
    result = project.check(".", *flags.split())
    assert result.exit_code == status
    assert ("A gate was reached" in result.stdout) == bool(status)


def test_a_gate_counts_ages_from_the_fit_and_not_from_the_calendar(project):
    project.write("a.md", OTTER)
    project.configure(today=None)
    assert project.documents()[0]["findings"][0]["llr"] < 2
    assert project.documents("--fail-on", "strong")[0]["findings"][0]["llr"] == 2
    project.configure(today=date(2025, 1, 1))
    assert project.documents("--fail-on", "strong")[0]["findings"][0]["llr"] == 1


@pytest.mark.parametrize("form", ["text", "json", "sarif", "github"])
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_several_processes_give_what_one_does(project, monkeypatch, form):
    for number in range(6):
        project.write(f"{number}.md", LOUD + OTTER * number)
    project.write("3.md", b"\0")
    alone = project.check("--format", form)
    monkeypatch.setattr(parallel, "_processes", lambda selection: 2)
    together = project.check("--format", form)
    assert (together.stdout, together.stderr, together.exit_code) == (alone.stdout, alone.stderr, 2)


def test_the_policy_is_one_command_away(project):
    project.write("a.md", FILLER)
    assert "`tell explain policy`" in project.check("-v").stdout
    explained = " ".join(project.tell("explain", "policy").stdout.split())
    assert all(point in explained for point in POLICY)


def test_a_misspelt_comment_is_pointed_out_and_a_reason_may_follow(project):
    comments = ("tell-ignore-next-line zoo.oter", "tell-ignore-nextline", "tell-ignore-next-line -- a quote")
    project.write("a.md", "".join(f"<!-- {comment} -->\n{OTTER}\n" for comment in comments))
    first, second = project.check().stderr.splitlines()
    assert "a.md:1:" in first and "zoo.otter" in first
    assert "a.md:4:" in second and "tell-ignore-next-line" in second
    assert project.found() == ["a.md:2:3 zoo.otter", "a.md:5:3 zoo.otter"]


def test_what_was_not_weighed_is_not_called_quiet(project):
    project.write("a.md", "Too short.")
    assert "not weighed             0  a.md" in project.check("--summary").stdout
    assert project.documents()[0]["weighed"] is False


def test_of_many_findings_the_heaviest_are_shown_and_all_shows_each_once(project):
    project.write("a.md", FILLER + "\nA sea otter swam.\n" * 12 + "\nA walrus swam.\n")
    usual, everything = (project.check("a.md", *flags).stdout for flags in ([], ["--all"]))
    assert re.findall(r"(\d+):\d+  (zoo\.\w+)", usual) == [("27", "zoo.walrus"), ("3", "zoo.otter")]
    assert "--all shows 11 more findings, at lines 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25." in usual
    assert sorted(map(int, re.findall(r"(\d+):\d+  zoo", everything))) == list(range(3, 29, 2))


def test_a_large_folder_gets_one_screen_with_a_tally_and_what_needs_a_second_look(project):
    for number in range(9):
        project.write(f"{number}.md", FILLER + "\nA walrus swam, and a sea otter.\n" * 2)
    project.write("quoting.md", f"{FILLER}\n> {FILLER}")
    project.write("short.md", "Too short.")
    assert project.check().stdout == FOLDER
    assert project.check("--all").stdout.count("zoo.walrus") == 18
