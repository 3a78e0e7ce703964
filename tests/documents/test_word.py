"""A Word file gives the blocks that the same prose gives in Markdown."""

import io
import random
from itertools import pairwise

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE

from documents.made import (
    PLAIN,
    READ,
    TOLD,
    assert_planted,
    checked,
    counted,
    parts_of,
    prose,
    run,
    saved,
    shape,
    shape_of_markdown,
    word_of_xml,
    zipped,
)
from tell_engine.text.formats.word import extract


def paragraph(*runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(runs)}</w:p>"


def test_styles_give_the_blocks_of_the_same_markdown():
    document = docx.Document()
    document.styles.add_style("Source Code", WD_STYLE_TYPE.PARAGRAPH)
    document.add_heading("", 2).add_run("Tides").bold = True
    mixed = document.add_paragraph()
    mixed.add_run("Note: ").bold = True
    mixed.add_run("call ")
    mixed.add_run("ebb()").font.name = "Consolas"
    mixed.add_run(" at ")
    mixed.add_run("low", style="Emphasis")
    mixed.add_run(" water, not ")
    mixed.add_run("high").font.strike = True
    for text, style in [
        ("Somebody else's words.", "Quote"),
        ("delve = 1", "Source Code"),
        ("Rope", "List Bullet"),
        ("Chain", "List Bullet"),
        ("Weigh", "List Number"),
    ]:
        document.add_paragraph(text, style)
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Port", "Depth"), strict=True):
        cell.text = text
    extracted = extract(saved(document))
    assert shape(extracted.content.blocks) == shape_of_markdown(
        "## Tides\n\n**Note:** call `ebb()` at *low* water, not ~~high~~\n\n> Somebody else's words.\n\n"
        "```\ndelve = 1\n```\n\n- Rope\n- Chain\n\n1. Weigh\n\n| Port | Depth |\n| - | - |\n"
    )
    assert extracted.source.startswith("## Tides\nNote: call ebb() at low water, not high\n> Somebody")


def test_a_style_is_known_by_its_name_and_not_by_its_translated_id():
    parts = parts_of(word_of_xml(paragraph(run("Gezeiten"), properties='<w:pStyle w:val="Quote"/>')))
    renamed = {name: data.replace(b'Id="Quote"', b'Id="Zitat"') for name, data in parts.items()}
    renamed["word/document.xml"] = parts["word/document.xml"].replace(b'"Quote"', b'"Zitat"')
    assert extract(zipped(renamed)).source == "> Gezeiten\n"


def test_bullets_that_were_typed_make_a_list():
    typed = word_of_xml("".join(paragraph(run(text)) for text in ("•\tRope", "•\tChain", "-5 is cold.")))
    assert shape(extract(typed).content.blocks) == shape_of_markdown("- Rope\n- Chain\n\n-5 is cold.")


COURIER = '<w:rFonts w:ascii="Courier New"/>'
INDENT = '<w:ind w:left="720"/>'
HANGING = '<w:ind w:left="1440" w:hanging="720"/>'


def test_a_monospaced_font_is_code_unless_it_holds_sentences_or_the_whole_text():
    listing = paragraph(run("# We leave at six.", COURIER)) + paragraph(run("sail(6, port=None)", COURIER))
    assert prose(extract(word_of_xml(listing + paragraph(run(PLAIN))))) == [PLAIN]
    assert prose(extract(word_of_xml(paragraph(run("Six knots", COURIER))))) == ["Six knots"]


def field(instruction, first, *others):
    def sign(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    start = f"{sign('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{sign('separate')}"
    return paragraph(start, first) + "".join(others) + paragraph(sign("end"))


def control(properties):
    return (
        f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{paragraph(run(TOLD))}</w:sdtContent></w:sdt>"
    )


KINDS = {
    "typewriter": (paragraph(run(TOLD, COURIER)), READ),
    "indented": (paragraph(run(TOLD), properties=INDENT), counted("Quotations", "paragraph 2")),
    "first line": (paragraph(run(TOLD), properties='<w:ind w:firstLine="720"/>'), READ),
    "hanging": (paragraph(run(TOLD), properties='<w:ind w:left="720" w:hanging="720"/>'), READ),
    "indented and hanging": (paragraph(run(TOLD), properties=HANGING), counted("Quotations", "paragraph 2")),
    "hanging from a term": (
        paragraph(run("Port") + "<w:r><w:tab/></w:r>" + run(TOLD), properties=HANGING),
        READ,
    ),
    "hanging from a bold term": (paragraph(run("Port. ", "<w:b/>") + run(TOLD), properties=HANGING), READ),
    "under a term": (
        paragraph(run(PLAIN), properties='<w:ind w:left="720" w:hanging="720"/>')
        + paragraph(run(TOLD), properties=INDENT),
        READ,
    ),
    "clause": (paragraph(run(f"(a) {TOLD}"), properties=INDENT), READ),
    "prompt": (control("<w:showingPlcHdr/>"), counted("The", "paragraph 1")),
    "filled in": (control(""), READ),
    "Zotero": (
        field(" ADDIN ZOTERO_BIBL {}", "", paragraph(run(TOLD))),
        counted("References", "paragraph 2"),
    ),
    "EndNote": (field(" ADDIN EN.REFLIST ", run(TOLD)), counted("References", "paragraph 2")),
    "Mendeley": (control('<w:tag w:val="MENDELEY_BIBLIOGRAPHY"/>'), counted("References", "paragraph 2")),
    "after a field": (field("BIBLIOGRAPHY", run("Ash 1999")) + paragraph(run(TOLD)), READ),
    "citation": (field(" ADDIN ZOTERO_ITEM CSL_CITATION", run(TOLD)), READ),
}


@pytest.mark.parametrize(("body", "expected"), KINDS.values(), ids=KINDS)
def test_the_command_reads_only_the_writers_own_text(tell, tmp_path, body, expected):
    assert checked(tell, tmp_path / "a.docx", word_of_xml(paragraph(run(PLAIN)) + body)) == expected


def test_a_text_that_is_indented_throughout_is_no_quotation(tell, tmp_path):
    body = paragraph(run(PLAIN), properties=INDENT) + paragraph(run(TOLD), properties=INDENT)
    assert checked(tell, tmp_path / "a.docx", word_of_xml(body)) == READ


@pytest.mark.parametrize("name", ["Code of Conduct", "Price Quote Body", "Unheard Of"])
def test_a_style_of_the_writers_own_is_prose(tell, tmp_path, name):
    document = docx.Document()
    document.add_paragraph(TOLD, document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH))
    assert checked(tell, tmp_path / "a.docx", saved(document)) == READ


def test_an_emoji_that_word_saved_as_a_number_is_read():
    emoji = (
        '<w:r><mc:AlternateContent xmlns:mc="urn:mc" xmlns:se="urn:se"><mc:Choice><se:symEx se:char="1F680"/>'
        "</mc:Choice><mc:Fallback><w:t>?</w:t></mc:Fallback></mc:AlternateContent></w:r>"
    )
    heading = paragraph(emoji, run(" Tides"), properties='<w:pStyle w:val="Heading1"/>')
    assert prose(extract(word_of_xml(heading))) == ["🚀 Tides"]


def test_a_table_that_only_lays_out_the_page_holds_ordinary_paragraphs():
    table = f"<w:tbl><w:tr><w:tc>{paragraph(run('One.'))}{paragraph(run('Two.'))}</w:tc></w:tr></w:tbl>"
    assert shape(extract(word_of_xml(table)).content.blocks) == shape_of_markdown("One.\n\nTwo.")


def test_tracked_changes_are_read_as_accepted():
    deleted = "<w:del><w:r><w:delText>delve into</w:delText><w:tab/></w:r></w:del>"
    was_bold = "<w:rPrChange><w:rPr><w:b/></w:rPr></w:rPrChange>"
    body = (
        paragraph(
            run("We ", was_bold),
            deleted,
            f"<w:ins>{run('read')}</w:ins>",
            properties="<w:rPr><w:del/></w:rPr>",
        )
        + paragraph(f"<w:moveFrom>{run(' Moved.')}</w:moveFrom>", run(" the chart."))
        + f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph(run('Gone'))}</w:tc></w:tr></w:tbl>"
        + paragraph(f"<w:moveTo>{run('Moved.')}</w:moveTo>")
    )
    assert shape(extract(word_of_xml(body)).content.blocks) == shape_of_markdown(
        "We read the chart.\n\nMoved."
    )


def test_hidden_text_field_codes_and_the_contents_are_not_prose():
    field = "<w:r><w:instrText>INCLUDETEXT secret.txt</w:instrText></w:r>"
    math = '<m:oMath xmlns:m="urn:math"><m:r><m:t>x=1</m:t></m:r></m:oMath>'
    document = docx.Document(
        io.BytesIO(word_of_xml(paragraph(run("So "), field, run("no", "<w:vanish/>"), math)))
    )
    document.add_paragraph("Tides\t3", document.styles.add_style("toc 1", WD_STYLE_TYPE.PARAGRAPH))
    assert prose(extract(saved(document))) == ["So §"]


def test_a_text_box_is_read_once_and_a_footnote_last():
    box = f"<w:txbxContent>{paragraph(run('In a box.'))}</w:txbxContent>"
    twice = (
        '<w:r><mc:AlternateContent xmlns:mc="urn:mc">'
        f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )
    body = paragraph(run("First."), '<w:r><w:footnoteReference w:id="7"/></w:r>', twice) + paragraph()
    notes = "".join(f'<w:footnote w:id="{n}">{paragraph(run(f"Note {n}."))}</w:footnote>' for n in (6, 7))
    extracted = extract(word_of_xml(body + paragraph(run("Last.")), notes))
    assert prose(extracted) == ["First.", "In a box.", "Last.", "Note 7."]
    assert list(map(str, extracted.places)) == ["paragraph 1", "paragraph 2", "paragraph 3", "footnote 1"]


def test_every_word_maps_back_however_the_runs_are_cut():
    chance, text = random.Random(0), "A  naïve 🦦 otter\u00a0swam past the well-kept pier. "
    looks = ["", "", "<w:b/>", "<w:i/>", "<w:b/><w:i/>"]
    paragraphs = []
    for _ in range(100):
        cuts = [0, *sorted(chance.sample(range(len(text)), 6)), len(text)]
        paragraphs.append(paragraph(*(run(text[a:b], chance.choice(looks)) for a, b in pairwise(cuts))))
    extracted = extract(word_of_xml("".join(paragraphs)))
    assert prose(extracted) == ["A naïve 🦦 otter swam past the well-kept pier."] * 100
    for block in extracted.content.blocks:
        for start, end in block.prose.word_spans:
            assert extracted.source[slice(*block.back(start, end))] == block.prose.text[start:end]


@pytest.mark.parametrize("seed", range(4))
def test_a_planted_sentence_is_found_at_its_place_or_counted_once(seed):
    plain = paragraph(run("§"))
    constructs = [
        (plain, ""),
        (paragraph(run("§"), properties='<w:pStyle w:val="Heading2"/>'), ""),
        (paragraph(run("§"), properties='<w:pStyle w:val="ListBullet"/>'), ""),
        (paragraph(run("§", COURIER)), ""),
        (paragraph(f"<w:ins><w:hyperlink>{run('§')}</w:hyperlink></w:ins>"), ""),
        (f"<w:tbl><w:tr><w:tc>{plain}</w:tc></w:tr></w:tbl>", ""),
        (paragraph(f"<w:r><w:pict><w:txbxContent>{plain}</w:txbxContent></w:pict></w:r>"), ""),
        (paragraph(run("§"), properties='<w:pStyle w:val="Quote"/>'), "QUOTATION"),
        (paragraph(run("§"), properties=INDENT), "QUOTATION"),
        (paragraph(run("§", "<w:vanish/>")), "COMMENT"),
        (paragraph(run("§", "<w:strike/>")), "DELETED"),
        (paragraph("<w:del><w:r><w:delText>§</w:delText></w:r></w:del>"), "DELETED"),
        (f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{plain}</w:tc></w:tr></w:tbl>", "DELETED"),
        (paragraph('<w:r><w:drawing><w:docPr descr="§"/></w:drawing></w:r>'), "MARKUP"),
        (field("BIBLIOGRAPHY", run("§")), "REFERENCES"),
        (control("<w:showingPlcHdr/>").replace(TOLD, "§"), "PROMPT"),
    ]
    lead = paragraph(run(PLAIN))
    assert_planted(constructs, lambda parts: extract(word_of_xml(lead + lead.join(parts))), seed)
