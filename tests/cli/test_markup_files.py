"""What the real command reads, reports as left out, and fixes in the markup formats."""

import re

import pytest

from cli.project import FILLER
from tell_engine.text import left_out
from text.test_left_out import CONSTRUCTS, constructs

SUFFIXES = {"markdown": "md", "text": "txt", "asciidoc": "adoc", "latex": "tex"}
SENTENCE = "We saw a sea otter from the pier."


@pytest.mark.parametrize("name", CONSTRUCTS)
def test_each_construct_is_found_or_left_out_and_only_sure_prose_is_fixed(project, name):
    files = {
        project.write(
            f"{number:03}.{SUFFIXES.get(name, name)}", f"So.\n\n{construct}\n".replace("§", SENTENCE)
        ): outcome
        for number, (outcome, construct) in enumerate(constructs(name))
    }
    for document, outcome in zip(project.documents(), files.values(), strict=True):
        reasons = [sentence.partition(" (")[0] for sentence in document["left_out"]]
        found = "zoo.otter" in [finding["rule"] for finding in document["findings"]]
        expected = (True, []) if outcome in ("READ", "GUESS") else (False, [getattr(left_out, outcome)])
        assert (found, reasons) == expected, (project.folder / document["path"]).read_text()
    project.check("--fix")
    assert {outcome for file, outcome in files.items() if "grey seal" in file.read_text()} == {"READ"}


def test_a_preamble_gives_its_title_and_abstract_and_a_second_start_loses_nothing(project):
    lines = [
        r"\documentclass{journal} \pdfoutput=1",
        r"\newcommand{\motto}{One walrus is as good as a feast.}",
        r"\title{The walrus}",
        r"\abstract{We followed one walrus for a year.}",
        r"\begin{document} One walrus.",
        r"\begin{document} Another walrus. \end{document}",
        r"\end{document} This walrus is never printed at all.",
    ]
    project.write("a.tex", "\n".join(lines))
    assert [place.split(":")[1] for place in project.found()] == ["3", "4", "5", "6"]
    assert project.documents()[0]["left_out"] == [
        f"{left_out.MARKUP} (8 words, first at line 2).",
        f"{left_out.COMMENT} (7 words, first at line 7).",
    ]


def test_the_settings_name_latex_commands_and_environments_to_read_or_skip(project):
    lines = [
        r"We saw \rev{a sea otter} there. \reviewer{Was it not a walrus that you saw?}",
        r"\begin{codeofconduct}Feed no walrus.\end{codeofconduct}",
        r"\begin{reply}It was not a walrus at all.\end{reply}",
    ]
    path = project.write("a.tex", "\n".join(lines))
    assert project.found() == ["a.tex:1:56 zoo.walrus", "a.tex:3:27 zoo.walrus"]
    project.configure("latex_read = ['\\rev', 'codeofconduct']\nlatex_skip = ['reviewer', 'reply']")
    assert project.found() == ["a.tex:1:15 zoo.otter", "a.tex:2:30 zoo.walrus"]
    assert project.documents()[0]["left_out"] == [f"{left_out.BY_SETTINGS} (15 words, first at line 1)."]
    project.check("--fix")
    assert r"\rev{a grey seal}" in path.read_text()


def test_an_asc_file_is_asciidoc_unless_it_is_signed_or_holds_data(project):
    project.write("book.asc", f"== Tides\n\n{SENTENCE}\n\n----\nwalrus()\n----\n")
    project.write("part.asc", FILLER + SENTENCE)
    project.write("signed.asc", f"-----BEGIN PGP SIGNED MESSAGE-----\n\n{FILLER}{SENTENCE}")
    project.write("grid.asc", "ncols 2\nnrows 1\n4 5\n")
    assert [document["path"] for document in project.documents()] == ["book.asc", "part.asc"]
    assert project.found("book.asc") == ["book.asc:3:10 zoo.otter"]
    project.git("init")
    project.git("add", ".")
    assert [each["path"] for each in project.documents("--hook", "book.asc", "signed.asc")] == ["book.asc"]


DRAWN_TABLES = {
    "grid": """\
+---+-----------+----------+
| A | We saw a  | It was a |
|   | grey sea  | calm     |
|   | otter.    | walrus.  |
+---+-----------+----------+
| B | Open sea  |          |
+---+-----------+----------+
| C | otter     |          |
+---+-----------+----------+
""",
    "simple": """\
===   ========    ========
A     We saw a    It was a
      grey sea    calm
      otter.      walrus.

B     Open sea

C     otter
===   ========    ========
""",
}


@pytest.mark.parametrize("table", DRAWN_TABLES.values(), ids=DRAWN_TABLES)
def test_a_phrase_is_found_where_two_cells_of_a_row_wrap(project, table):
    project.write("a.rst", table)
    assert project.found() == ["a.rst:3:12 zoo.otter", "a.rst:4:19 zoo.walrus"]
    page = project.tell("report", "--no-models", "a.rst", "--format", "html").stdout
    assert re.findall(r"<mark[^>]*>([^<]*)</mark>", page)[-2:] == ["sea otter", "walrus"]
