"""Cutting a source into passages loses no text, and marks exactly what was found."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from tell_engine.evidence import Finding, Tell
from tell_engine.text import parse
from tell_server.checker import checker_for
from tell_server.report.marking import passages
from tell_server.settings import Settings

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


def squeezed(text):
    return "".join(text.split())


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.data())
def test_passages_hold_the_source_and_overlapping_findings(source, data):
    document = parse(source)
    edges = sorted({edge for block in document.blocks for edge in block.span})
    spans = st.lists(st.sampled_from(edges), min_size=2, max_size=2, unique=True).map(sorted)
    findings = [Finding(TELL, *span, 1) for span in data.draw(st.lists(spans, max_size=4))] if edges else []
    found = list(passages(replace(checker_for(Settings()).assess(document), findings=findings)))

    runs = [run for passage in found for run in passage.runs]
    assert squeezed("".join(run.text for run in runs)) == squeezed(source)
    for number, finding in enumerate(findings):
        marked = "".join(run.text for run in runs if number in run.findings)
        assert squeezed(marked) == squeezed(source[finding.start : finding.end])
    assert sorted(number for passage in found for number in passage.findings) == list(range(len(findings)))


def test_each_passage_has_its_kind_line_and_score():
    source = "# Title\n\nOne\ntwo.\n\n```\ncode\n```\n\n- Item\n"
    found = passages(checker_for(Settings()).assess(parse(source)))
    assert [(passage.kind, passage.line, passage.paragraph is not None) for passage in found] == [
        ("heading", 1, False),
        ("paragraph", 3, True),
        ("other", 6, False),
        ("item", 10, True),
    ]
