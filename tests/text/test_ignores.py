"""Ignore comments. Carets mark each `otter` on which the rule `zoo.otter` would still be shown."""

import pytest

from tell_engine.text import parse
from tell_engine.text.formats import PLAIN
from text.annotated import annotated, places, prose

CASES = {
    "the next line, and no more": """
        <!-- tell-ignore-next-line -->
        An otter,
        and an otter.
               ^^^^^
        """,
    "past a blank line and another comment": """
        <!-- tell-ignore-next-line -->
        <!-- markdownlint-disable-next-line -->

        An otter.
        """,
    "inside a list": """
        - an otter
             ^^^^^
          <!-- tell-ignore-next-line -->
        - an otter
        - an otter
             ^^^^^
        """,
    "by rule or by pack, and not by another's name": """
        <!-- tell-ignore-next-line zoo.seal, zoo.otter -->
        An otter.
        <!-- tell-ignore-next-line zoo -->
        An otter.
        <!-- tell-ignore-next-line zoo.seal -->
        An otter.
           ^^^^^
        """,
    "a region within a line": """
        An otter, <!-- tell-off -->an otter<!-- tell-on --> and an otter.
           ^^^^^                                                   ^^^^^
        """,
    "a region that is never closed": """
        An otter.
           ^^^^^
        <!--tell-off-->
        An otter.
        """,
    "one of two rules switched on again": """
        <!-- tell-off zoo.otter zoo.seal -->
        <!-- tell-on zoo.seal -->
        An otter.
        <!-- tell-on -->
        An otter.
           ^^^^^
        """,
    "the file, from anywhere in it": """
        An otter.

        <!-- tell-ignore-file -->
        """,
    "an MDX comment": """
        {/* tell-ignore-next-line */}
        An otter,
        and an otter.
               ^^^^^
        """,
    "a comment in code is only an example": """
        ```
        <!-- tell-ignore-file -->
        ```
        Write `<!-- tell-off -->` or `{/* tell-off */}` for an otter.
                                                               ^^^^^
        """,
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
@pytest.mark.parametrize("text", CASES.values(), ids=CASES)
def test_what_is_still_shown(text, line_end):
    source, spans = annotated(text, line_end)
    document = parse(source)
    assert [s for s in places(document, "otter") if not document.ignores.silence("zoo.otter", s)] == spans


def test_a_region_is_hidden_from_every_instrument_only_if_it_names_no_rule():
    source = "One.\n\n<!-- tell-off {} -->\n\nTwo.\n\n<!-- tell-on -->\n\nThree."
    assert prose(source.format("")) == ["One.", "Three."]
    assert prose(source.format("zoo")) == ["One.", "Two.", "Three."]


def test_plain_text_takes_the_comments_too():
    assert prose("  <!-- tell-ignore-next-line -->\n  One.\n\n  Two.", format=PLAIN) == ["Two."]
