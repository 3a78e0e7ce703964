"""A Markdown file, a PDF and a notebook give the same places and counts in every output."""

import asyncio
import csv
import html
import json
import re

import pytest

from agents.test_mcp import answer, server
from cli.project import FILLER, OTTER
from documents.made import PICTURE, line, notebook, pdf
from tell_server.output import FORMATS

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


CHECKS = {
    "text": from_text,
    "json": from_json,
    "sarif": from_sarif,
    "github": from_github,
    "brief": from_brief,
}
REPORTS = {
    "json": from_json,
    "markdown": lambda output: re.findall(rf"^\| ({PLACE}) \|.*\| zoo\.", output, re.MULTILINE),
    "html": lambda output: re.findall(rf">zoo\.\w+</a> · \S+ · <a [^>]*>({PLACE})</a>", output),
}


def test_each_format_is_covered_here():
    assert FORMATS.keys() - CHECKS.keys() <= {"csv", "markdown"}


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
        assert left_out in " ".join(html.unescape(output).split()), output
        assert name.endswith(".md") or not re.search(r"\blines? \d|\.(pdf|ipynb):\d+[<\s]", output), output

    [row] = csv.DictReader(project.check(name, "--format", "csv").stdout.splitlines())
    assert (row["findings"], row["words"], row["left_out"]) == ("2", str(document["words"]), left_out)
    assert f"{document['words']} words, 2 findings" in outputs[0][1]
    project.tell("report", "--no-models", name, "--pages", "pages")
    page = html.unescape((project.folder / f"pages/{name}.tell.html").read_text())
    margins = re.findall(r'class="margin">([^<]*)</span>\n<p[^\n]*<mark>', page)
    assert margins == [place.removeprefix("line ") for place in places] and left_out in page
