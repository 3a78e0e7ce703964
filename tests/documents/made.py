"""Small Word, OpenDocument, notebook and PDF files, made without an office program."""

import io
import json
import random
from zipfile import ZIP_DEFLATED, ZipFile

import docx
from docx.oxml import parse_xml

from tell_engine.text import OBJECT, left_out, parse

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_ODF = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {"draw": "drawing", "fo": "xsl-fo-compatible"}.items()
    | {(name, name) for name in ("office", "text", "style", "table")}
)
_PDF_FONTS = {"R": "Times-Roman", "B": "Times-Bold", "I": "Times-Italic", "C": "Courier"}


def shape(blocks):
    """All that instruments can see of the blocks."""
    return [(b.prose.kind, b.prose.text, sorted(b.prose.marks), b.bullet_of) for b in blocks]


def shape_of_markdown(text):
    return shape(parse(text).blocks)


def prose(extracted):
    return [block.prose.text.replace(OBJECT, "§") for block in extracted.content.blocks]


PLAIN = "We left the harbour at six and had the wind behind us. The pilot book says this of it:"
TOLD = "The harbour is a rich tapestry of boats, and it is dry at low water."
"""Its only finding is "rich tapestry"."""


def checked(tell, path, content):
    """From the real command: the words of each finding, and the first word and the count of each note."""
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    (document,) = json.loads(tell("check", "--no-models", "--format", "json", path).stdout)["documents"]
    source = document.get("source") or content
    found = [" ".join(source[each["start"] : each["end"]].split()) for each in document["findings"]]
    return found, [f"{note.split()[0]} {note[note.index('(') : -1]}" for note in document["left_out"]]


READ = ["rich tapestry"], []


def counted(reason, place, words=15):
    return [], [f"{reason} ({words} words, first at {place})"]


def assert_planted(constructs, extracted_from, seed):
    """Plants a sentence at the § of each construct. It is read, or counted for the construct's reason."""
    chance, parts, read, unread = random.Random(seed), [], [], []
    for number, (construct, reason) in enumerate(chance.sample(constructs, len(constructs))):
        sentence = f"We waited{' very' * number} long for the {chance.choice(['tide', 'ferry'])}."
        parts.append(construct.replace("§", sentence))
        if reason:
            unread.append((getattr(left_out, reason, reason), len(sentence.split())))
        else:
            read.append(sentence)
    extracted = extracted_from(parts)
    blocks = [block for block in extracted.content.blocks if "waited" in block.prose.text]
    found = [extracted.source[slice(*block.span)] for block in blocks]
    assert found == read, found
    skipped = sorted((each.reason, each.words) for each in extracted.content.skipped)
    assert skipped == sorted(unread), skipped


def zipped(parts):
    with ZipFile(output := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def parts_of(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def saved(document):
    document.save(output := io.BytesIO())
    return output.getvalue()


def word(*paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    return saved(document)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def word_of_xml(body, footnotes=None):
    """For what python-docx cannot write, such as tracked changes."""
    document = docx.Document()
    document.element.body[:0] = list(parse_xml(f"<w:body {W}>{body}</w:body>"))
    parts = parts_of(saved(document))
    if footnotes:
        link = f'<Relationship Id="notes" Type="{_RELATIONSHIP}/footnotes" Target="footnotes.xml"/></Rel'
        name = "word/_rels/document.xml.rels"
        parts[name] = parts[name].replace(b"</Rel", link.encode())
        parts["word/footnotes.xml"] = f"<w:footnotes {W}>{footnotes}</w:footnotes>"
    return zipped(parts)


def opendocument(body, automatic="", named=""):
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "styles.xml": f"<office:document-styles {_ODF}><office:styles>{named}</office:styles>"
            "</office:document-styles>",
            "content.xml": f"<office:document-content {_ODF}><office:automatic-styles>{automatic}"
            f"</office:automatic-styles><office:body><office:text>{body}</office:text></office:body>"
            "</office:document-content>",
        }
    )


def notebook(*cells):
    """A cell that starts with `!` is code."""
    listed = [
        {"cell_type": "code" if text[0] == "!" else "markdown", "source": text.splitlines(keepends=True)}
        for text in cells
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": listed}).encode()


def line(y, text, x=72, size=12):
    """One line of a PDF's page. `|B|` changes the font to bold; the others are R, I and C."""
    pieces = f"R|{text}".split("|")
    shown = (f"/{font} {size} Tf ({words}) Tj" for font, words in zip(pieces[::2], pieces[1::2], strict=True))
    return f"BT {x} {y} Td {' '.join(shown)} ET\n"


PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"


def pdf(*pages, trailer="", stream=""):
    """Each page is what is drawn on it."""
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding/WinAnsiEncoding>>"
        for key, name in _PDF_FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 612 792]"
        f"/Resources<</Font<<{fonts}>>>>>>".encode(),
    ]
    for page in pages:
        drawn = page.encode("cp1252") if isinstance(page, str) else page
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>".encode())
        objects.append(f"<</Length {len(drawn)}{stream}>>stream\n".encode() + drawn + b"\nendstream")
    data, table = bytearray(b"%PDF-1.4\n"), f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    end = f"trailer<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + (table + end).encode()
