"""A document that cannot be read is refused with its cause, and a hostile one before it can do harm."""

import random
import zlib
from contextlib import suppress

import pytest

from documents.made import PICTURE, W, line, notebook, opendocument, parts_of, pdf, run, zipped
from tell_engine.errors import TellError
from tell_engine.text.formats import notebook as notebooks
from tell_engine.text.formats import opendocument as opendocuments
from tell_engine.text.formats import pdf as pdfs
from tell_engine.text.formats import word as words

COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)
PASSWORD = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"
LINKS = '<Relationships><Relationship Type="x/officeDocument" Target="body.xml"/></Relationships>'


def bare_word(body, prologue=""):
    return zipped({"_rels/.rels": LINKS, "body.xml": f"{prologue}<w:document {W}>{body}</w:document>"})


def packed_spaces(megabytes):
    """A zlib stream that never ends properly. After a full flush, a block can simply be repeated."""
    packer = zlib.compressobj(9)
    first, block = (packer.compress(b" " * 1_000_000) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + block * megabytes


REFUSED = {
    "empty": (words, lambda: b"", "the file is empty"),
    "cut short": (words, lambda: bare_word("")[:100], "damaged, or is not a Word file"),
    "another kind": (words, lambda: opendocument(""), "damaged, or is not a Word file"),
    "broken XML": (words, lambda: bare_word("<w:p>"), "damaged"),
    "in Git LFS": (words, lambda: b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    "old Word": (words, lambda: COMPOUND_FILE, "old .doc format"),
    "locked Word": (words, lambda: COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "large": (words, lambda: bare_word(" " * 50_000_000), "limit of 50 MB"),
    "many tags": (words, lambda: bare_word("<a/>" * 2_500_000), "XML tags and attributes"),
    "many parts": (words, lambda: b"PK\x01\x02" * 10_001, "more parts than the limit"),
    "deep": (words, lambda: bare_word("<a>" * 300 + "</a>" * 300), "limit of 256 levels"),
    "locked ODF": (
        opendocuments,
        lambda: zipped({"META-INF/manifest.xml": "<m><file><encryption-data/></file></m>"}),
        "encrypted",
    ),
    "Word as ODF": (opendocuments, lambda: bare_word(""), "is not an OpenDocument text"),
    "not JSON": (notebooks, lambda: b'{"cells": [', "see line 1"),
    "other JSON": (notebooks, lambda: b'{"cells": [3]}', "is not a Jupyter notebook"),
    "deep JSON": (notebooks, lambda: b"[" * 100_000, "nested too deeply"),
    "much JSON": (notebooks, lambda: b"{}," * 3_000_000, "JSON values"),
    "not a PDF": (pdfs, lambda: b"%PDF-1.4 and no more", "is not a PDF"),
    "locked PDF": (pdfs, lambda: pdf(line(700, "Secret"), trailer=PASSWORD), "encrypted"),
    "scanned": (pdfs, lambda: pdf(PICTURE + line(40, "Scanned by an app"), PICTURE), "scanned"),
    "long": (pdfs, lambda: pdf(*[""] * 2001), "more pages than the limit of 2,000"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_the_cause_is_named(case):
    module, make, cause = REFUSED[case]
    with pytest.raises(TellError, match=cause):
        module.extract(make())


@pytest.mark.skipif("sys.platform != 'linux'", reason="only Linux enforces the limit on memory")
def test_a_pdf_that_unpacks_to_gigabytes_is_stopped(monkeypatch):
    monkeypatch.setattr(pdfs, "MAX_MEMORY", 400_000_000)
    with pytest.raises(TellError, match="more memory than the limit"):
        pdfs.extract(pdf(packed_spaces(2000), stream="/Filter/FlateDecode"))


def test_no_entity_or_link_is_followed(tmp_path):
    (secret := tmp_path / "secret.xml").write_text("<w:styles>never closed")
    entity = f'<!DOCTYPE d [<!ENTITY secret SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(TellError, match="declares a document type or entities"):
        words.extract(bare_word(f"<w:p>{run('&secret;')}</w:p>", entity))
    link = f'<Relationships><Relationship Type="x/styles" Target="{secret}"/></Relationships>'
    linked = parts_of(bare_word(f"<w:p>{run('Only this.')}</w:p>")) | {"_rels/body.xml.rels": link}
    assert words.extract(zipped(linked)).source == "Only this.\n"


def test_the_deepest_nesting_that_is_allowed_can_be_read():
    cells = "<w:tc>" * 250 + f"<w:p>{run('Deep.')}</w:p>" + "</w:tc>" * 250
    assert words.extract(bare_word(cells)).source == "Deep.\n"
    frames = "<text:p><draw:frame>" * 125 + "<text:p>Deep.</text:p>" + "</draw:frame></text:p>" * 125
    assert opendocuments.extract(opendocument(frames)).source == "Deep.\n"


def test_random_damage_gives_a_text_or_a_message():
    chance, read = random.Random(0), 0
    listed = '<w:pPr><w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    for module, data in [
        (words, bare_word(f"<w:p>{listed}{run('An otter.')}</w:p>")),
        (opendocuments, opendocument('<text:h text:outline-level="2">An otter.</text:h>')),
        (notebooks, notebook("An otter.", "!x")),
    ]:
        for _ in range(300):
            damaged = bytearray(data)
            damaged[chance.randrange(len(data))] = chance.randrange(256)
            with suppress(TellError):
                read += bool(module.extract(bytes(damaged)).source)
    assert 0 < read < 900
