"""A reviewer's pile of files: the spreadsheet, what needs a second look, and the page for one file."""

import csv
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

import pytest

from cli.project import FILLER
from documents.made import word
from tell_engine.text import parse
from tell_server.check.batch import Checked
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings
from tell_server.output.caseload import by_chance, headline
from tell_server.output.view import NOT_PROOF, View
from tell_server.report import pages

NO_MODELS = "TELL's language models did not read this text, and without them it misses more machine writing."
FORMULAS = ["=1+1.md", "+1+1.md", "-1+1.md", "@SUM(1).md", " =1+1.md", "a;=1+1;.md", 'é "x",=1+1\n=2.md']


def rows(project, *arguments):
    output = project.check("--format", "csv", *arguments).stdout
    assert output.startswith("\ufefffile,")
    return {row.pop("file"): row for row in csv.DictReader(output[1:].splitlines())}


def test_every_file_has_a_row_that_says_why_it_needs_a_second_look(project):
    project.write("cut.docx", word(FILLER.strip())[:500])
    project.write("quoting.md", f"{FILLER}\n> {FILLER}")
    project.write("short.md", "Too short.")
    table = rows(project, "loud.md", "quoting.md", "short.md", "cut.docx")
    assert {name: (row["band"], row["models_ran"], row["second_look"]) for name, row in table.items()} == {
        "loud.md": (
            "elevated",
            "no",
            "Read it, and ask its writer how it was written. The band is never proof.",
        ),
        "quoting.md": ("quiet", "no", f"{NO_MODELS} Much of this file was not read."),
        "short.md": (
            "not weighed",
            "no",
            "This text was not weighed, since it is too short, not in English, or ignored.",
        ),
        "cut.docx": ("not read", "no", "Not read: it is damaged, or is not a Word file."),
    }
    assert table["short.md"]["total"] == table["short.md"]["how_it_reads"] == ""
    assert table["quoting.md"]["how_it_reads"] == "Little of it reads like a model's writing."


@pytest.mark.parametrize("separator", [",", ";"])
def test_libreoffice_finds_numbers_and_no_formula(project, tmp_path, separator):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    for name in FORMULAS:
        project.write(f"names/{name}", FILLER)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir("names")
        table = project.write("all.csv", project.check("--format", "csv").stdout_bytes + b"=2+2\n")
    # The options after the separator say: quotation marks, UTF-8, and (last) that formulas are evaluated.
    options = f"--infilter=CSV:{ord(separator)},34,76,1,,,,,,,,,true"
    profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", options, "--convert-to", "ods", table], check=True)
    with ZipFile("all.ods") as sheet:
        cells = sheet.read("content.xml").decode()
    assert re.findall(r'table:formula="(.*?)"', cells) == ["of:=2+2"], "only the one that this test added"
    assert "é" in cells and "<text:p>file" in cells
    assert (cells.count('office:value="59"') == len(FORMULAS)) == (separator == ",")


@pytest.mark.parametrize(
    ("bands", "sentence"),
    [
        ({"strong": 30, "elevated": 10, "quiet": 1}, "40 of 41 files are elevated or strong."),
        ({"quiet": 2, "mild": 1}, "1 of 3 files is mild, and none is elevated or strong."),
        ({"quiet": 1, None: 1}, "1 of 2 files is quiet."),
        ({"mild": 1}, "The file is mild."),
        ({None: 2}, "No file could be weighed."),
    ],
)
def test_the_headline(bands, sentence):
    assert headline(Counter(bands)) == sentence


def test_false_positives_are_expected_in_proportion_to_the_files():
    assert by_chance((0.001, ""), 50) == (
        "If people wrote all 50 texts, fewer than one would be rated so by chance (0.050 on average). "
        "The chance of at least one is 4.9%."
    )
    assert (
        by_chance((0.001, ""), 3000)
        == "If people wrote all 3,000 texts, about 3 would be rated so by chance."
    )
    assert by_chance((None, ""), 50) == ""


def test_a_single_page_has_the_caution_and_its_own_text_and_names_no_family(tell, tmp_path, browser):
    folder, name = tmp_path / "class", "<img src=x>.md"
    (folder / "other").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[2] / "examples/launch-plan.md", folder / name)
    (folder / "other/sailing.docx").write_bytes(word(FILLER.strip()))
    for _ in range(2):
        result = tell("report", "--no-models", folder, "--pages", folder / "pages")
        assert (result.exit_code, result.stdout) == (0, f"Wrote 2 pages in {folder / 'pages'}\n")
    file = folder / "pages" / f"{name}.tell.html"
    assert not re.search(r"claude|gpt|gemini|model family|sailing|LLR|<script|<img", file.read_text(), re.I)
    assert str(tmp_path) not in file.read_text()
    page = browser.new_page(offline=True)
    page.goto(file.as_uri())
    page.emulate_media(media="print")
    assert page.locator("h1, .caution, [aria-current]").all_inner_texts() == [name, NOT_PROOF, "strong"]
    assert "false-positive rate" in page.locator("#rate").inner_text()
    notes = [note.partition(".")[0] for note in page.locator(".segment li").all_inner_texts()]
    assert sorted(page.locator("sup").all_inner_texts(), key=int) == notes != []
    page.goto((folder / "pages/other/sailing.docx.tell.html").as_uri())
    assert page.locator(".segment > p").all_inner_texts() == [FILLER.strip()]
    assert NO_MODELS in page.inner_text("main") and "no reason to question" in page.inner_text("main")
    page.close()


def test_a_single_page_says_what_was_tested_and_asks_for_no_rewrite_below_elevated(tmp_path, monkeypatch):
    monkeypatch.setattr(View, "rate", (0.001, "The rate."))
    checker = Checker(Settings(models="off"))
    text = (Path(__file__).parents[2] / "examples/launch-plan.md").read_text()
    view = View(Checked(Path("a.md"), checker, checker.check(parse(text))))
    sentences = ("whether a text was copied", "people include students", "Suggestions for the whole text")

    def said():
        return [sentence in pages.single(view).decode() for sentence in sentences]

    assert said() == [True, True, True]
    view.band = "mild"
    assert said() == [True, True, False]
    monkeypatch.setattr(pages, "SHIPPED_PROFILE", tmp_path)
    assert said() == [True, False, False]
