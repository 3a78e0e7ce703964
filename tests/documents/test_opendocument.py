"""An OpenDocument text gives the blocks that the same prose gives in Markdown."""

import pytest

from documents.made import (
    PLAIN,
    READ,
    TOLD,
    assert_planted,
    checked,
    counted,
    opendocument,
    prose,
    shape,
    shape_of_markdown,
)
from tell_engine.text.formats.opendocument import extract


def style(name, family, properties="", parent="Standard"):
    return (
        f'<style:style style:name="{name}" style:family="{family}" style:parent-style-name="{parent}">'
        f"<style:text-properties {properties}/></style:style>"
    )


def p(text, style="Standard"):
    return f'<text:p text:style-name="{style}">{text}</text:p>'


def span(text, style):
    return f'<text:span text:style-name="{style}">{text}</text:span>'


def items(*contents, style="Bullets"):
    listed = "".join(f"<text:list-item>{content}</text:list-item>" for content in contents)
    return f'<text:list text:style-name="{style}">{listed}</text:list>'


def test_styles_give_the_blocks_of_the_same_markdown():
    bold = 'fo:font-weight="bold"'
    named = (
        style("Standard", "paragraph")
        + style("Quotations", "paragraph")
        + style("Table_20_Heading", "paragraph", bold)
        + style("Preformatted_20_Text", "paragraph", 'style:font-name="Liberation Mono"')
        + style("Source_20_Text", "text")
    )
    automatic = (
        style("T1", "text", bold)
        + style("P1", "paragraph", parent="Quotations")
        + style("P2", "paragraph", 'fo:font-style="italic"')
        + '<text:list-style style:name="L1"><text:list-level-style-number text:level="1"/></text:list-style>'
    )
    body = (
        '<text:h text:outline-level="2">Tides</text:h>'
        + p(f"{span('Note:', 'T1')} call\n  {span('ebb()', 'Source_20_Text')}<text:s/><text:a>now</text:a>.")
        + p("Somebody else's words.", "P1")
        + p("delve = 1", "Preformatted_20_Text")
        + items(p("Weigh") + items(p("Rope")) + p("Then go."), p("Steer"), style="L1")
        + p("All italic.", "P2")
        + f"<table:table><table:table-row><table:table-cell>{p('Port', 'Table_20_Heading')}"
        "</table:table-cell></table:table-row></table:table>"
    )
    extracted = extract(opendocument(body, automatic, named))
    assert shape(extracted.content.blocks) == shape_of_markdown(
        "## Tides\n\n**Note:** call `ebb()` [now](x).\n\n> Somebody else's words.\n\n```\ndelve = 1\n```\n\n"
        "1. Weigh\n   - Rope\n\n   Then go.\n2. Steer\n\n*All italic.*\n\n| Port |\n| - |\n"
    )
    assert "1. Weigh\n  - Rope\n  Then go.\n2. Steer" in extracted.source


def test_deletions_and_comments_are_not_read_and_footnotes_come_last():
    deletion = f"<text:changed-region><text:deletion>{p('delve into')}</text:deletion></text:changed-region>"
    citation = "<text:note-citation>1</text:note-citation>"
    note = f"<text:note>{citation}<text:note-body>{p('Old.')}</text:note-body></text:note>"
    body = (
        f"<text:tracked-changes>{deletion}</text:tracked-changes>"
        + p(f"We <text:change/><text:change-start/>read<text:change-end/> the chart{note}.")
        + p(f"<office:annotation>{p('Why?')}</office:annotation>Last.")
    )
    extracted = extract(opendocument(body))
    assert prose(extracted) == ["We read the chart.", "Last.", "Old."]
    assert list(map(str, extracted.places)) == ["paragraph 1", "paragraph 2", "footnote 1"]


def test_a_count_of_spaces_or_of_repeated_rows_is_not_multiplied_out():
    cell = f"<table:table-cell>{p('x')}</table:table-cell>"
    row = f'<table:table-row table:number-rows-repeated="999999999">{cell}</table:table-row>'
    assert extract(opendocument(p('a<text:s text:c="9999999999"/>b') + row)).source == "a b\nx\n"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (p(TOLD, "Typed"), READ),
        (p(TOLD, "Inset"), counted("Quotations", "paragraph 2")),
        (
            f'<text:section text:name="ZOTERO_BIBL">{p(TOLD)}</text:section>',
            counted("References", "paragraph 1"),
        ),
    ],
    ids=["typewriter", "indented", "Zotero"],
)
def test_the_command_reads_only_the_writers_own_text(tell, tmp_path, body, expected):
    inset = style("Inset", "paragraph", 'fo:margin-left="1.25cm"').replace("text-prop", "paragraph-prop")
    styles = style("Typed", "paragraph", 'style:font-name="Courier New"') + inset
    assert checked(tell, tmp_path / "a.odt", opendocument(p(PLAIN) + body, styles)) == expected


@pytest.mark.parametrize("seed", range(4))
def test_a_planted_sentence_is_found_at_its_place_or_counted_once(seed):
    constructs = [
        (p("§"), ""),
        ("<text:h>§</text:h>", ""),
        (items(p("§")), ""),
        (f"<table:table><table:table-cell>{p('§')}</table:table-cell></table:table>", ""),
        (p(f"<draw:frame><draw:text-box>{p('§')}</draw:text-box></draw:frame>"), ""),
        (p("§", "Quotations"), "QUOTATION"),
        (p(f"<office:annotation>{p('§')}</office:annotation>"), "COMMENT"),
        (p(span("§", "Hidden")), "COMMENT"),
        (f'<text:section text:display="none">{p("§")}</text:section>', "COMMENT"),
        (f"<text:tracked-changes>{p('§')}</text:tracked-changes>", "DELETED"),
        (f"<text:bibliography>{p('§')}</text:bibliography>", "REFERENCES"),
    ]
    named, lead = style("Quotations", "paragraph") + style("Hidden", "text", 'text:display="none"'), p(PLAIN)
    assert_planted(
        constructs, lambda parts: extract(opendocument(lead + lead.join(parts), named=named)), seed
    )
