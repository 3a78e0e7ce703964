"""A Markdown file, a PDF and a notebook give the same places and counts in every output."""

import asyncio
import csv
import html
import io
import json
import re

import docx
import pytest

from agents.test_mcp import answer, server
from cli.project import FILLER, OTTER, ZOO
from documents.made import PICTURE, line, notebook, pdf, word
from lsp.harness import running
from tell_server.output import FORMATS
from tell_server.output.view import PARTLY_READ

WALRUS = "One walrus came by.\n"
QUOTED = "> The pilot book says that the rock is further out than it is.\n"
PAGE = "".join(line(700 - 14 * n, part) for n, part in enumerate(re.findall(r"(.{1,70})\s", FILLER)))
FILES = {
    "a.md": (f"{FILLER}\n{OTTER}\n{WALRUS}\n{QUOTED}", ["line 3", "line 5"]),
    "a.pdf": (pdf(PAGE, line(700, OTTER.strip()), line(700, WALRUS.strip()), PICTURE), ["page 2", "page 3"]),
    "a.ipynb": (notebook(FILLER, "!x = 1", OTTER, WALRUS, QUOTED), ["cell 3", "cell 4"]),
}
PLACE = r"(?:line|page|cell) \d+"


def from_json(output):
    [document] = json.loads(output)["documents"]
    places = (each.get("location", {"unit": "line", "number": each["line"]}) for each in document["findings"])
    return [f"{place['unit']} {place['number']}" for place in places]


def from_sarif(output):
    places = (result["locations"][0] for result in json.loads(output)["runs"][0]["results"])
    return [
        each["logicalLocations"][0]["name"]
        if "logicalLocations" in each
        else f"line {each['physicalLocation']['region']['startLine']}"
        for each in places
    ]


def from_text(output):
    labels = re.findall(rf"^ +({PLACE}|\d+:\d+)  zoo\.", output, re.MULTILINE)
    return [re.sub(r"(\d+):\d+", r"line \1", label) for label in labels]


def from_github(output):
    found = re.findall(
        r"^::\w+ file=[^,]+,(?:line=(\d+),.*)?title=zoo\.\w+::(\w+ \d+)?", output, re.MULTILINE
    )
    return [f"line {number}" if number else part.lower() for number, part in found]


def from_brief(output):
    return re.findall(rf"\[zoo\.\w+\]\n   > ({PLACE})", output, re.MULTILINE)


def from_summary(output):
    found = re.findall(rf"^\d\. \*\*a\W+\w+(?:\W*:(\d+)|, ({PLACE}))\*\*.*zoo", output, re.MULTILINE)
    return [part or f"line {number}" for number, part in found]


CHECKS = {
    "text": from_text,
    "json": from_json,
    "sarif": from_sarif,
    "github": from_github,
    "brief": from_brief,
    "markdown": from_summary,
}
REPORTS = {
    "json": from_json,
    "markdown": lambda output: re.findall(rf"^\| ({PLACE}) \|.*\| zoo\.", output, re.MULTILINE),
    "html": lambda output: re.findall(rf">zoo\.\w+</a> · \S+ · <a [^>]*>({PLACE})</a>", output),
}


def test_each_format_is_covered_here():
    assert FORMATS.keys() - CHECKS.keys() == {"csv"}


@pytest.mark.parametrize("name", FILES)
def test_every_output_gives_the_same_places_and_counts_and_says_what_was_left_out(project, name):
    content, places = FILES[name]
    project.write(name, content)
    [document] = project.documents(name)
    [left_out] = document["left_out"]

    async def from_server():
        async with server("--no-models") as client:
            return [await answer(client, "check_files", paths=[name], format=f) for f in ("brief", "json")]

    outputs = [(read, project.check(name, "--format", form).stdout) for form, read in CHECKS.items()]
    for form, read in REPORTS.items():
        outputs.append((read, project.tell("report", "--no-models", name, "--format", form).stdout))
    outputs += zip((from_brief, from_json), asyncio.run(from_server()), strict=True)
    for read, output in outputs:
        assert sorted(read(output)) == places, output
        assert left_out in " ".join(html.unescape(output).replace("\\", "").split()), output
        assert name.endswith(".md") or not re.search(r"\blines? \d|\.(pdf|ipynb):\d+[<\s]", output), output

    [row] = csv.DictReader(project.check(name, "--format", "csv").stdout.splitlines())
    assert (row["findings"], row["words"], row["left_out"]) == ("2", str(document["words"]), left_out)
    assert f"{document['words']} words, 2 findings" in outputs[0][1]
    project.tell("report", "--no-models", name, "--pages", "pages")
    page = html.unescape((project.folder / f"pages/{name}.tell.html").read_text())
    margins = re.findall(r'class="margin">([^<]*)</span>\n<p[^\n]*<mark>', page)
    assert margins == [place.removeprefix("line ") for place in places] and left_out in page


def test_the_editor_shows_the_same_findings_and_no_message_repeats_its_advice(project):
    project.write("tell.toml", 'packs = ["zoo.yaml"]\n[rules]\ngpt = "on"\n')
    path = project.write("a.md", f"{FILES['a.md'][0]}\nIt is a rich tapestry.\n")
    [document] = project.documents("a.md")

    async def in_editor():
        async with running(project.folder) as editor:
            buffer = editor.open(path.read_text(), path.name)
            return await buffer.diagnostics(), await buffer.lenses()

    diagnostics, lenses = asyncio.run(in_editor())
    shown = [
        (each.range.start.line + 1, each.message) for each in diagnostics if "Next step" not in each.message
    ]
    assert shown == [(each["line"], each["message"]) for each in document["findings"]]
    assert [line for line, _ in shown] == [3, 5, 9]
    assert ". " not in shown[-1][1].partition(" Also here")[0] and document["findings"][-1]["advice"]
    assert any(PARTLY_READ in lens.command.title for lens in lenses)


def test_a_second_fault_in_a_sentence_follows_the_advice_and_has_its_own(project):
    advice = "advice: Leave it out. For example, cut it."
    project.write("zoo.yaml", ZOO.replace("advice: Leave it out.", f"{advice}\n    shown: usually"))
    path = project.write("a.md", f"{FILLER}\nA sea otter met a walrus.\n")
    project.write("b.docx", word(FILLER.strip(), "A sea otter met a walrus."))
    project.check("b.docx", "--word-comments")
    project.tell("report", "--no-models", "a.md", "--pages", "pages")

    async def hover():
        async with running(project.folder) as editor:
            buffer = editor.open(path.read_text(), path.name)
            await buffer.diagnostics()
            return await buffer.hover("sea otter")

    outputs = [
        *(project.check("a.md", "--format", form).stdout for form in ("text", "github")),
        *(project.tell("report", "--no-models", "a.md", "--format", f).stdout for f in ("html", "markdown")),
        (project.folder / "pages/a.md.tell.html").read_text(),
        list(docx.Document(project.folder / "b.tell.docx").comments)[-1].text,
        asyncio.run(hover()),
    ]
    for output in outputs:
        assert re.search(r"Try a seal\..{0,30}Also here: A walrus\. Leave it out\.(?! For)", output, re.S), (
            output
        )
    [finding] = project.documents("a.md")[0]["findings"]
    assert finding["message"] == "An otter — again. Also here: A walrus."
    assert finding["also"][0]["advice"] == advice.removeprefix("advice: ")


def test_word_comments_stand_at_the_same_places_and_say_what_was_left_out(project):
    made = docx.Document(io.BytesIO(word(FILLER.strip(), OTTER.strip(), WALRUS.strip())))
    made.add_paragraph(QUOTED.strip("> \n"), style="Quote")
    made.save(project.folder / "a.docx")
    [document] = project.documents("a.docx", "--word-comments")
    places = [each["location"]["number"] for each in document["findings"]]

    copy = docx.Document(project.folder / "a.tell.docx")
    opening, *comments = (comment.text for comment in copy.comments)
    commented = [n for n, each in enumerate(copy.paragraphs, 1) if "commentRangeStart" in each._p.xml]
    assert commented[1:] == places == [2, 3]
    assert [text.partition("\n")[0] for text in comments] == [
        each["message"] for each in document["findings"]
    ]
    assert document["left_out"][0] in opening
