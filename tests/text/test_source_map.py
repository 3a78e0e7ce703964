"""Every span of prose leads back to exactly its place in the source."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tell_engine.text import parse
from tell_engine.text.formats import MARKDOWN, PLAIN
from text.annotated import annotated, places

LINE_ENDS = pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
REPEATABLY = settings(derandomize=True, database=None, deadline=None, max_examples=300)

MARKED = {
    "emoji and wide letters": """
        🎉👩‍💻 An otter, 日本語 and an otter.
                ^^^^^             ^^^^^
        """,
    "blocks": """
        # An otter
             ^^^^^
        1. one otter
               ^^^^^
           - [x] nested otter
                        ^^^^^

        | é | otter |
              ^^^^^
        |---|-------|
        | a \\| otter | b |
               ^^^^^
        """,
    "what shortens before it": """
        &amp; \\* `code`  “spaced”   … https://example.org/otter otter
                                                                ^^^^^
        """,
    "markup and entities inside it": """
        An o**tt**er, an &#111;tter, an *otter* and a [sea otter](otter.md "otter").
           ^^^^^^^^^     ^^^^^^^^^^      ^^^^^             ^^^^^
        """,
    "front matter": """
        ---
        slug: 🦦 otter
        title: 'It''s an otter'
                         ^^^^^
        ---
        An otter.
           ^^^^^
        """,
    "dialects": """
        %% otter %% An otter {# otter #} <q>otter</q> [@otter] otter
                       ^^^^^                                   ^^^^^
        :   An otter.
               ^^^^^

        > [!faq] otter
        > ```{note}
        > :name: otter
        > An otter.
             ^^^^^
        > ```
        """,
    "an admonition within another": """
        !!! note "otter"
            One 🦦 otter.
                  ^^^^^

            ??? tip
                Two otters.
                    ^^^^^
        """,
    "HTML": """
        <table title="otter">
          <tr><td>é otter</td></tr>
                    ^^^^^
        </table>
        """,
    "a component": """
        <Card
          title="otter"
        >
            An otter.
               ^^^^^
        </Card>
        """,
}


@LINE_ENDS
@pytest.mark.parametrize("text", MARKED.values(), ids=MARKED)
def test_a_word_is_found_where_the_carets_are(text, line_end):
    source, spans = annotated(text, line_end)
    assert places(parse(source), "otter") == spans


@LINE_ENDS
def test_a_phrase_is_found_once_across_a_hard_wrap(line_end):
    source = f"- It was a sea{line_end}  **otter** after all."
    [(start, end)] = places(parse(source), "sea otter")
    assert source[start:end] == f"sea{line_end}  **otter"


@LINE_ENDS
def test_plain_text_keeps_its_indents_in_the_map(line_end):
    source, spans = annotated(
        """
        Notes

                An otter swam by,
                   ^^^^^
                and an otter slept.
                       ^^^^^
        """,
        line_end,
    )
    assert places(parse(source, format=PLAIN), "otter") == spans


def test_a_decomposed_accent_maps_with_its_letter():
    source = "A cafe\u0301 otter"
    assert places(parse(source), "café") == [(2, 7)]
    assert places(parse(source), "otter") == [(8, 13)]


@pytest.mark.parametrize("odd", ["\ufeff", "\ud83d ", "\0 ", "İ ", "\u2028", "\x0c", "\xa0\xa0"], ids=ascii)
def test_an_odd_character_shifts_nothing(odd):
    assert places(parse(odd + "An otter"), "otter") == [(len(odd) + 3, len(odd) + 8)]


def test_only_lf_crlf_and_cr_end_a_line():
    source = "a\r\nb\rc\nd\u2028e\x0cf"
    assert [parse(source).lines.locate(source.index(letter)) for letter in "bcdf"] == [
        (1, 0),
        (2, 0),
        (3, 0),
        (3, 4),
    ]


PIECES = [
    *[
        "otter",
        " otter ",
        " ",
        "  ",
        "    ",
        "\t",
        "\n",
        "\n\n",
        "\n",
        "\n\n",
        "\xa0",
        "\u200b",
        "…",
        "“",
        "🦦",
    ],
    *["%%", "% ", "{# ", "#}", ": ", "<q>", "</q>", "<blockquote>", "</blockquote>", "[@", "> [!faq] "],
    *["```{note}\n", ":::{code}\n", "\\begin{a}", "\\end{a}", "---\ntitle: ", "\n---\n", "'", '"'],
    *["e\u0301", "&amp;", "\\", "\\*", "*", "**", "`", "```", "~~", "$", "$$", "[", "]", "](x)", "[[", "]]"],
    *["# ", "- ", "1. ", "> ", "> [!NOTE]\n", "|", "|-|\n", "---\n", "[^1]", "[^1]: ", "!!! note\n", ":::"],
    *[
        "<div>",
        "</div>",
        "<Tab a={1}>",
        "</Tab>",
        "<br>",
        "<!--",
        "-->",
        "{{",
        "}}",
        "{/* ",
        "*/}",
        "\\(",
        "\\)",
    ],
]
SOURCES = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@REPEATABLY
@given(SOURCES, st.booleans())
@example("-\t\totter\n\n!!! note\n\t\totter", False)
def test_the_map_holds_on_any_mixture(source, plain):
    document = parse(source, format=PLAIN if plain else MARKDOWN)
    assert all(source[start:end] == "otter" for start, end in places(document, "otter"))
    edges = [edge for block in document.blocks for edge in block.span]
    assert [0, *edges, len(source)] == sorted([0, *edges, len(source)])


@REPEATABLY
@given(SOURCES, st.sampled_from(["\r\n", "\r"]))
def test_line_ends_do_not_change_the_prose(source, line_end):
    def blocks(text):
        return [(block.prose.kind, block.prose.text) for block in parse(text).blocks]

    assert blocks(source.replace("\n", line_end)) == blocks(source)
