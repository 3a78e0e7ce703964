"""Cutting a source into segments loses no prose, and marks exactly what was found."""

from dataclasses import replace
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from tell_engine.evidence import Finding, Tell
from tell_engine.text import parse
from tell_server.check.batch import Checked
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings
from tell_server.output.place import prose_between
from tell_server.output.view import View
from tell_server.report.marked_source import segments

TELL = Tell("made.up", "", "", "")
PIECES = [
    "word ",
    "🙂",
    "\n",
    "\r\n",
    "\r",
    "\n\n",
    "# ",
    "- ",
    "> ",
    "```\n",
    "| a | b |\n|-|-|\n",
    "**",
    "<p>",
]


def view_of(document, findings):
    checker = Checker(Settings())
    return View(Checked(Path("draft.md"), checker, replace(checker.check(document), findings=findings)))


def squeezed(text):
    return "".join(text.split())


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.data())
def test_segments_hold_the_prose_and_overlapping_findings(source, data):
    document = parse(source)
    edges = sorted({edge for block in document.blocks for edge in block.span})
    spans = st.lists(st.sampled_from(edges), min_size=2, max_size=2, unique=True).map(sorted)
    findings = [Finding(TELL, *span, 1) for span in data.draw(st.lists(spans, max_size=4))] if edges else []
    found = list(segments(view_of(document, findings)))

    runs = [run for segment in found if segment.kind != "other" for run in segment.runs]
    prose = prose_between(document, 0, len(source))
    assert squeezed("".join(run.text for run in runs)).replace("·", "") == squeezed(prose)
    for number, finding in enumerate(findings):
        marked = "".join(run.text for run in runs if number in run.findings)
        assert squeezed(marked) == squeezed(prose_between(document, finding.start, finding.end))
    assert sorted(number for segment in found for number in segment.findings) == list(range(len(findings)))


def test_each_segment_has_its_kind_line_and_score():
    source = "# Title\n\nOne\ntwo.\n\n```\ncode\n```\n\n- Item\n"
    found = segments(view_of(parse(source), []))
    assert [(segment.kind, segment.place.line, segment.paragraph is not None) for segment in found] == [
        ("heading", 1, False),
        ("paragraph", 3, True),
        ("other", 6, False),
        ("item", 10, True),
    ]
