"""Opens the ZIP files of XML that Word and OpenDocument files are, within stated limits."""

import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from tell_engine.errors import TellError
from tell_engine.text.extracted import COMPOUND_FILE, ENCRYPTED, OLD_WORD, damaged, require_at_most

Element = etree._Element

MAX_PARTS = 10_000
MAX_XML_BYTES = 50_000_000
MAX_XML_NODES = 2_500_000
"""Tags and attributes. Each takes up to 250 bytes of memory, however few it takes in the file."""
MAX_NESTING = 256
"""The XML parser's own limit."""

_POINTS_IN = {"pt": 1, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4}
_DAMAGE = (BadZipFile, EOFError, LookupError, NotImplementedError, OverflowError, ValueError, zlib.error)


class Package:
    """The limits on XML hold for all the parts that are read, taken together."""

    def __init__(self, data: bytes) -> None:
        require_at_most(data.count(b"PK\x01\x02"), MAX_PARTS, "parts")
        self.archive = ZipFile(io.BytesIO(data))
        self._bytes = self._nodes = 0

    def __contains__(self, name: str) -> bool:
        return name in self.archive.NameToInfo

    def read(self, name: str, most: int) -> bytes:
        """Stops just past `most` bytes, whatever size the file claims for the part."""
        part = self.archive.getinfo(name)
        if part.flag_bits & 1:
            raise TellError(ENCRYPTED)
        # zipfile unpacks the other methods without a limit, and no word processor uses them.
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile(name)
        with self.archive.open(part) as file:
            return file.read(most + 1)

    def xml(self, name: str) -> Element:
        data = self.read(name, MAX_XML_BYTES - self._bytes)
        self._bytes += len(data)
        if self._bytes > MAX_XML_BYTES:
            raise TellError(f"its text unpacks to more than the limit of {MAX_XML_BYTES / 1e6:g} MB")
        self._nodes += data.count(b"<") + data.count(b"=")
        require_at_most(self._nodes, MAX_XML_NODES, "XML tags and attributes")
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        root = etree.fromstring(data, parser)
        if root.getroottree().docinfo.internalDTD is not None:
            raise TellError("its XML declares a document type or entities, which TELL does not read")
        return root


@contextmanager
def opened(data: bytes, kind: str) -> Iterator[Package]:
    """Whatever is wrong with the file, here or in the block, becomes one line with the cause."""
    if data.startswith(COMPOUND_FILE):
        raise TellError(ENCRYPTED if "EncryptedPackage".encode("utf-16-le") in data else OLD_WORD)
    try:
        yield Package(data)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise TellError(f"it is nested more deeply than the limit of {MAX_NESTING} levels") from error
        raise damaged(kind, data) from error
    except _DAMAGE as error:
        raise damaged(kind, data) from error


def points(length: str) -> float:
    """A length such as "1.5cm" in points, or 0 if it has no such unit."""
    match = re.fullmatch(r"(-?\d*\.?\d+)(\w\w)", length[:30])
    return float(match[1]) * _POINTS_IN.get(match[2], 0) if match else 0


def name_of(element: Element) -> str:
    """The tag without its namespace, which differs between the editions of a format."""
    return element.tag.rpartition("}")[2]
