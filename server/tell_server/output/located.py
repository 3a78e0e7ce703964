"""How findings are worded and placed in a document that has no lines, such as a Word file or a PDF."""

from textwrap import shorten
from typing import Any

from tell_engine.evidence import Finding
from tell_engine.passages import PASSAGE
from tell_engine.text import Document
from tell_engine.text.document import place_at, places_between

_IN_MARGIN = {"paragraph": "para", "footnote": "note", "endnote": "note"}
_LONGEST_QUOTED = 80


def margin_label(document: Document, offset: int) -> str | None:
    """For example "para 12". None in a text file."""
    place = place_at(document, offset)
    return place and f"{_IN_MARGIN.get(place.unit, place.unit)} {place.number}"


def location_json(document: Document, offset: int) -> dict[str, Any]:
    place = place_at(document, offset)
    return {"location": {"unit": place.unit, "number": place.number}} if place else {}


def message_of(finding: Finding, document: Document) -> str:
    """A passage's own message names lines, which only a text file has."""
    return PASSAGE.message if finding.tell is PASSAGE and document.format.extracted else finding.message


def located_message(finding: Finding, document: Document) -> str:
    """For an output that can point only at the file, the message says where to look and for which words."""
    if not (where := places_between(document, finding.start, finding.end)):
        return finding.message
    words = shorten(document.source[finding.start : finding.end], _LONGEST_QUOTED, placeholder="…")
    return f"{where}, “{words}”: {message_of(finding, document)}"
