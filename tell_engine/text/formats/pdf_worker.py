"""A program that reads a PDF on standard input, and prints its text with fonts and positions as JSON.

It runs in a process of its own, because a small PDF can make PDFium crash or unpack gigabytes. It imports
nothing of TELL's, so that it starts quickly. Its arguments are the limits on pages, characters and memory.
"""

import ctypes
import json
import math
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

import pypdfium2
from pypdfium2 import raw

_LINE_END_HYPHEN = 2
"""PDFium's code for a hyphen at the end of a line."""
_FONT_FLAGS = {"bold": 1 << 18, "italic": 1 << 6}


def read(data: bytes, max_pages: int, max_characters: int) -> dict[str, Any]:
    try:
        document = pypdfium2.PdfDocument(data)
        if len(document) > max_pages:
            return {"refused": "pages"}
        pages, pictures, notes = [], [], []
        for number, page in enumerate(document, 1):
            text = page.get_textpage()
            if (max_characters := max_characters - text.count_chars()) < 0:
                return {"refused": "characters"}
            pages.append(list(_fragments(text)))
            if any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                pictures.append(number)
            notes += [(number, note) for note in _notes(page) if note]
            page.close()
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        return {"refused": "encrypted" if locked else "damaged"}
    return {"pages": pages, "pictures": pictures, "notes": notes}


def _fragments(page: Any) -> Iterator[tuple[Any, ...]]:
    """Each piece of text that was drawn at one stroke, with the fields of `pdf.Fragment`."""
    handle = page.raw
    codes = [raw.FPDFText_GetUnicode(handle, index) for index in range(page.count_chars())]
    visible = [index for index, code in enumerate(codes) if code not in (9, 10, 13, 32)]
    following = dict(zip(visible, [*visible[1:], len(codes)], strict=False))
    for _, group in groupby(visible, lambda index: bytes(raw.FPDFText_GetTextObject(handle, index))):
        first, *others = group
        last = others[-1] if others else first
        matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetMatrix(handle, first, matrix)
        raw.FPDFText_GetCharOrigin(handle, first, x, y)
        size = abs(raw.FPDFText_GetFontSize(handle, first)) * math.hypot(matrix.c, matrix.d)
        # Positions are measured along the text, so that a page which lies on its side reads the same.
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        left, bottom, right, top = page.get_charbox(last, loose=True)
        end = max(left * cos, right * cos) + max(bottom * sin, top * sin)
        place = x.value * cos + y.value * sin, end, y.value * cos - x.value * sin, size
        if all(map(math.isfinite, place)):
            yield _text(codes[first : following[last]]), *place, _font(handle, first)


def _notes(page: Any) -> Iterator[str]:
    """The text of annotations, and the values of form fields."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        for key in (b"Contents", b"V"):
            text = (ctypes.c_ushort * raw.FPDFAnnot_GetStringValue(note, key, None, 0))()
            raw.FPDFAnnot_GetStringValue(note, key, text, len(text))
            yield bytes(text).decode("utf-16-le", "replace").rstrip("\0")
        raw.FPDFPage_CloseAnnot(note)


def _text(codes: list[int]) -> str:
    """PDFium gives a character beyond U+FFFF either whole or as two halves."""
    letters = (
        "-" if code == _LINE_END_HYPHEN else chr(code) if 8 < code < 0x110000 else "\ufffd" for code in codes
    )
    text = "".join(letters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return " ".join(text.split()) + (" " if text[-1:].isspace() else "")


def _font(handle: Any, index: int) -> str:
    """Its name, with what its flags say added in words."""
    name, flags = ctypes.create_string_buffer(256), ctypes.c_int()
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), flags)
    said = [word for word, flag in _FONT_FLAGS.items() if flags.value & flag]
    return " ".join([name.value.decode("latin-1").rpartition("+")[2], *said])


def _limit_memory(most: int) -> None:
    # Windows has no such limit, macOS may refuse it, and a lower one that is already set cannot be raised.
    with suppress(ImportError, OSError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (most, most))


if __name__ == "__main__":
    most_pages, most_characters, most_memory = map(int, sys.argv[1:])
    _limit_memory(most_memory)
    print(json.dumps(read(sys.stdin.buffer.read(), most_pages, most_characters)))
