"""Plain text is divided into the paragraphs that its writer meant, however its lines were saved."""

import textwrap

import pytest

from tell_engine.text import parse
from tell_engine.text.formats import PLAIN
from text.annotated import places, prose

PARAGRAPHS = [
    "The ferry left at six with nobody aboard but the cook. We watched it from the wall till fog came in.",
    "By noon the harbour had filled again. An otter took a crab off the slipway, and the gulls let it go by.",
    '"Is it always this quiet?"',
    "Nobody answered her. The tide turned at four, and we carried the oars back up the hill to the old shed.",
]
VERSE = ["The tide comes in.", "The tide goes out,", "And no one asks", "What it's about."]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\t", "\n\n"], ids=ascii)
def test_one_paragraph_a_line(line_end):
    lines = ["A Day by the Water", *PARAGRAPHS]
    source = line_end.join(lines)
    assert prose(source, format=PLAIN) == lines
    assert places(parse(source, format=PLAIN), "otter") == [
        (source.index("otter"), source.index("otter") + 5)
    ]


@pytest.mark.parametrize("width", [40, 54, 72, 80, 100, 120, 160])
def test_wrapped_text_stays_whole(width):
    paragraph = " ".join(PARAGRAPHS * 3)
    assert prose("\n\n".join([textwrap.fill(paragraph, width)] * 2), format=PLAIN) == [paragraph] * 2


def test_verse_and_speeches_stay_whole_beside_such_paragraphs():
    groups = [PARAGRAPHS, VERSE, ["ANN (V.O.)", "(quietly)", PARAGRAPHS[0]]]
    source = "\n\n".join("\n".join(lines) for lines in groups)
    assert prose(source, format=PLAIN) == [*PARAGRAPHS, *map(" ".join, groups[1:])]


def test_one_sentence_a_line_stays_whole():
    lines = [PARAGRAPHS[0].replace(". We", ", and we"), "It was cold."]
    assert prose("\n\n".join(["\n".join(lines)] * 2), format=PLAIN) == [" ".join(lines)] * 2


def test_a_list_ends_where_the_next_paragraph_starts():
    document = parse("\n".join([PARAGRAPHS[0], "- rope", "- oars", PARAGRAPHS[1]]), format=PLAIN)
    assert [block.prose.kind for block in document.blocks] == ["paragraph", "item", "item", "paragraph"]


def test_markdown_keeps_its_own_rule_for_line_ends():
    assert prose("\n".join(PARAGRAPHS)) == [" ".join(PARAGRAPHS)]


def test_plain_text_has_no_dialect_comments():
    assert prose("%%\n\nOne.\n\n%%\n\n% of all", format=PLAIN) == ["%%", "One.", "%%", "% of all"]
