"""Word files, OpenDocument texts, notebooks and PDFs, through the real commands."""

import io
import json

import docx
import pytest

from cli.project import FILLER, OTTER
from documents.made import PICTURE, line, notebook, opendocument, pdf, saved, word
from tell_engine.text import parse
from tell_engine.text.formats import format_of
from tell_server.output.view import NOT_PROOF

PLAIN, SEEN = "It rained all day.", OTTER.strip()
FILES = {
    "a.docx": (lambda: word(PLAIN, "", SEEN), "paragraph", 2),
    "a.odt": (lambda: opendocument(f"<text:p>{PLAIN}</text:p><text:p>{SEEN}</text:p>"), "paragraph", 2),
    "a.ipynb": (lambda: notebook(PLAIN, "!walrus = 1", SEEN), "cell", 3),
    "a.pdf": (lambda: pdf(line(700, PLAIN), line(700, SEEN)), "page", 2),
}


@pytest.mark.parametrize("name", FILES)
def test_the_json_has_the_source_and_the_place_and_fix_changes_nothing(project, name):
    make, unit, number = FILES[name]
    path = project.write(name, data := make())
    result = project.check("--format", "json", "--fix")
    [document] = json.loads(result.stdout)["documents"]
    [finding] = document["findings"]
    assert document["source"][finding["start"] : finding["end"]] == finding["text"] == "sea otter"
    assert (finding["location"], finding["replacement"]) == ({"unit": unit, "number": number}, None)
    assert f"{name}: not fixed" in result.stderr
    assert path.read_bytes() == data


def test_every_output_names_the_cell_and_no_line_of_the_file(project):
    project.write("a.ipynb", FILES["a.ipynb"][0]())
    shown = project.check("--fail-on-rule", "zoo.otter").stdout
    assert "cell 3  zoo.otter" in shown and "a.ipynb, cell 3: zoo.otter" in shown
    assert "file=a.ipynb,title=zoo.otter::Cell 3, “sea otter”: " in project.check("--format", "github").stdout
    [result] = json.loads(project.check("--format", "sarif").stdout)["runs"][0]["results"]
    [location] = result["locations"]
    assert location["logicalLocations"] == [{"name": "cell 3", "kind": "cell"}]
    assert "region" not in location["physicalLocation"] and "fixes" not in result


def test_the_total_is_that_of_the_same_markdown(project):
    project.write("a.md", f"{FILLER}\n{OTTER}")
    project.write("a.docx", word(FILLER.strip(), SEEN))
    in_word, in_markdown = project.documents()
    assert in_word["total"] == in_markdown["total"] > 0
    assert "source" not in in_markdown


def test_each_bad_document_gets_one_line_and_the_others_are_checked(project):
    project.write("cut.docx", word(SEEN)[:500])
    project.write("scan.pdf", pdf(PICTURE))
    project.write("old.doc", b"\xd0\xcf\x11\xe0" + bytes(500))
    project.write("good.md", OTTER)
    result = project.check("cut.docx", "scan.pdf", "old.doc", "good.md")
    cut, scan, old = result.stderr.splitlines()
    assert "cut.docx: it is damaged" in cut and "scan.pdf: it has no text" in scan and "as .docx" in old
    assert result.exit_code == 2 and "sea otter" in result.stdout


def test_a_figure_fails_a_run_only_when_it_is_named(project):
    project.write("figure.pdf", pdf(PICTURE))
    in_folder, named = project.check(), project.check("figure.pdf")
    assert (in_folder.exit_code, named.exit_code) == (0, 2)
    assert "figure.pdf: it has no text" in in_folder.stderr


def test_no_family_is_named_for_a_format_that_attribution_was_not_fitted_on(tell, tmp_path):
    (tmp_path / "a.docx").write_bytes(word(FILLER.strip()))
    assert "only on Markdown and plain text" in tell("attribute", "--no-models", tmp_path).stdout


def test_a_folder_run_leaves_out_lock_files_checkpoints_and_commented_copies(project):
    for name in ("a.docx", "~$a.docx", "a.tell.docx"):
        project.write(name, word(SEEN))
    project.write(".ipynb_checkpoints/a.ipynb", notebook(SEEN))
    assert [document["path"] for document in project.documents()] == ["a.docx"]


def test_the_commented_copy_is_replaced_only_until_somebody_edits_it(project):
    original = project.write("a.docx", data := word(PLAIN, SEEN))
    copy = project.folder / "a.tell.docx"
    assert [project.check("--word-comments").exit_code for _ in range(2)] == [0, 0]
    edited = docx.Document(io.BytesIO(copy.read_bytes()))
    summary, otter = (comment.text for comment in edited.comments)
    assert summary.startswith(NOT_PROOF) and "Try a seal. Try “grey seal”." in otter
    copy.write_bytes(edits := saved(edited))
    result = project.check("--word-comments")
    assert result.exit_code == 2 and "not replaced" in result.stderr and "sea otter" in result.stdout
    assert (original.read_bytes(), copy.read_bytes()) == (data, edits)


def test_comments_need_a_word_file(project):
    project.write("a.md", OTTER)
    assert "no Word file was checked" in project.check("--word-comments").stderr


def test_git_and_the_baseline_show_only_new_paragraphs(repository):
    repository.write("a.docx", word(SEEN, PLAIN))
    repository.check("--write-baseline")
    repository.commit()
    repository.write("a.docx", word(SEEN, PLAIN, "One walrus."))
    repository.git("add", "a.docx")
    for flags in ([], ["--diff", "HEAD", "--no-baseline"], ["--staged", "--no-baseline", "--fail-on-worse"]):
        assert repository.found(*flags) == ["a.docx:3:5 zoo.walrus"]


def test_standard_input_and_the_regions_to_skip(project):
    project.configure("skip = ['One walrus']")
    found = project.found("--stdin-name", "a.docx", "-", input=word("One walrus.", SEEN))
    assert found == ["a.docx:2:3 zoo.otter"]


def test_the_report_shows_the_extracted_text(project):
    project.write("a.docx", word(FILLER.strip(), SEEN))
    project.tell("report", "--no-models", "-o", "report.html", "a.docx")
    assert ">sea otter</mark> swam by." in (project.folder / "report.html").read_text()


def test_a_notebook_that_an_editor_shows_as_json_has_no_prose():
    assert parse(notebook(SEEN).decode(), format=format_of("a.ipynb")).blocks == []
