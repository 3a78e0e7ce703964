"""PDFs that have text. `pdf_worker` reads the characters, and their places and fonts show the paragraphs.

The text is taken in the order in which it was drawn, which word processors and LaTeX make the reading order.
Distances are in ems: multiples of the size of the font. pdftext finds paragraphs too, but it pins pypdfium2
and adds pydantic.
"""

import json
import math
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from tell_engine.errors import NoTextError, TellError
from tell_engine.text.extracted import ENCRYPTED, MAX_CHARACTERS, Extracted, damaged, too_many
from tell_engine.text.formats.styled_text import (
    TYPED_MARKER,
    Look,
    Paragraph,
    Run,
    extracted_from,
    is_monospaced,
)

MAX_PAGES = 2000
MAX_MEMORY = 1_000_000_000
MAX_SECONDS = 120

_WORKER = Path(__file__).with_name("pdf_worker.py")
_STAMP_LENGTH = 60
"""A scanned page can have this much real text, such as a page number or the scanner's name."""
_NO_LETTER = re.compile("[\0-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_OCR = "run it through text recognition (OCR) first"

_BOLD = re.compile(r"bold|black|heavy|demi|-medi(?!um)|cmbx|sfbx", re.IGNORECASE)
_ITALIC = re.compile(r"ital|oblique|cmti|sfti", re.IGNORECASE)
_MATH = re.compile(r"math|cmmi|cmsy|cmex|msam|msbm", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:0|[ivx]+)(?: ?(?:of|/) ?0)?\W*")
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)]*$")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*\d+$")
_BROKEN_WORD = re.compile(r"(\w{1,40})[-‐\xad]$")

_CELL_GAP = 1.8
"""A gap within a line that is wider than justified text ever has."""
_LARGER = 1.12
_NEIGHBOURS = 8
"""How many lines above and below show where a column's right edge is."""
_LONGEST_HEADING = 150


def extract(data: bytes) -> Extracted:
    read = _run_worker(data)
    pages = [[Fragment(*fragment) for fragment in page] for page in read["pages"]]
    texts = ["".join(fragment.text for fragment in page) for page in pages]
    scanned = [number for number in read["pictures"] if len(texts[number - 1]) < _STAMP_LENGTH]
    text = "".join(texts)
    if (scanned or not text) and all(len(each) < _STAMP_LENGTH for each in texts):
        raise NoTextError(f"it has no text; if it was scanned, {_OCR}")
    if len(_NO_LETTER.findall(text)) > len(text) / 5:
        raise TellError(f"its fonts do not say which letters they draw; {_OCR}")
    return extracted_from(_paragraphs(pages), [_not_read(scanned, len(pages))] if scanned else [])


def _not_read(scanned: list[int], pages: int) -> str:
    if len(scanned) == 1:
        return f"Page {scanned[0]} is a picture or a scan, so it could not be read."
    return f"{len(scanned)} of the {pages} pages are pictures or scans, so they could not be read."


def _run_worker(data: bytes) -> Any:
    # -P keeps the worker's neighbours, such as `markdown.py`, from hiding other modules.
    command = [sys.executable, "-P", str(_WORKER), *map(str, (MAX_PAGES, MAX_CHARACTERS, MAX_MEMORY))]
    try:
        worker = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        raise TellError(f"it takes longer to read than the limit of {MAX_SECONDS} seconds") from error
    if worker.returncode:
        raise TellError(f"it is damaged, or needs more memory than the limit of {MAX_MEMORY / 1e9:g} GB")
    read = json.loads(worker.stdout)
    if "refused" in read:
        raise {
            "pages": too_many("pages", MAX_PAGES),
            "characters": too_many("characters", MAX_CHARACTERS),
            "encrypted": TellError(ENCRYPTED),
            "damaged": damaged("a PDF", data),
        }[read["refused"]]
    return read


class Fragment(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    """Its height above the bottom of the page."""
    size: float
    font: str


@dataclass(eq=False)
class _Line:
    """A line of a column, or of a table's cell."""

    page: int
    fragments: list[Fragment]
    in_table: bool = False

    @cached_property
    def text(self) -> str:
        return "".join(fragment.text for fragment in self.fragments).strip()

    @cached_property
    def main(self) -> Fragment:
        """The fragment whose size and baseline stand for the line's."""
        return max(self.fragments, key=lambda each: ("monospaced" not in _looks(each.font), len(each.text)))

    @property
    def left(self) -> float:
        return self.fragments[0].left

    @property
    def right(self) -> float:
        return self.fragments[-1].right

    def is_all(self, look: Look) -> bool:
        return all(look in _looks(fragment.font) for fragment in self.fragments)


def _paragraphs(pages: Sequence[Sequence[Fragment]]) -> list[Paragraph]:
    lines = _without_running_heads([_lines(page, number) for number, page in enumerate(pages, 1)])
    if not lines:
        return []
    sizes = Counter[float]()
    for line in lines:
        sizes[round(line.main.size, 1)] += len(line.text)
    body, spacing = sizes.most_common(1)[0][0], _line_spacing(lines)
    groups = [[lines[0]]]
    for index, line in enumerate(lines[1:], 1):
        if _continues(groups[-1], line, lines[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS], spacing):
            groups[-1].append(line)
        else:
            groups.append([line])
    words = {word for line in lines for word in re.findall(r"\w+(?:-\w+)?", line.text.lower())}
    larger = sorted((size for size in sizes if size > _LARGER * body), reverse=True)[:5]
    paragraphs, indents = [], list[float]()
    for group in groups:
        paragraph = _paragraph(group, words, body, larger)
        if TYPED_MARKER.match(group[0].text) and paragraph.role == "paragraph":
            indents = [*(left for left in indents if left < group[0].left - body / 2), group[0].left]
            paragraph.level = len(indents)
        elif indents and paragraph.role == "paragraph" and group[0].left > indents[0] + body / 2:
            paragraph.role = "item"
        else:
            indents = []
        paragraphs.append(paragraph)
    return paragraphs


@cache
def _looks(font: str) -> frozenset[Look]:
    tests: dict[Look, object] = {
        "strong": _BOLD.search(font),
        "emphasis": _ITALIC.search(font),
        "unread": _MATH.search(font),
        "monospaced": is_monospaced(font),
    }
    return frozenset(look for look, passed in tests.items() if passed)


def _lines(fragments: Sequence[Fragment], page: int) -> list[_Line]:
    lines: list[_Line] = []
    for fragment in filter(lambda each: each.size and each.text.strip(), fragments):
        if not lines:
            lines.append(_Line(page, [fragment]))
            continue
        line, last = lines[-1], lines[-1].fragments[-1]
        em = max(last.size, fragment.size)
        rise, gap = (fragment.baseline - last.baseline) / em, (fragment.left - last.right) / em
        if rise > 0.2 and abs(gap) < 0.5 and fragment.size < 0.85 * em and fragment.text.strip().isdigit():
            # A footnote's number is not part of the word that it follows.
            line.fragments[-1] = last._replace(
                text=last.text + " " * fragment.text.endswith(" "), right=fragment.right
            )
            continue
        bullet = len(line.fragments) <= 2 and TYPED_MARKER.fullmatch(
            "".join(f.text for f in line.fragments) + " "
        )
        in_code = "monospaced" in _looks(last.font) & _looks(fragment.font)
        if abs(rise) < 0.6 and gap > -1 and (gap < _CELL_GAP or bullet or in_code):
            line.fragments.append(fragment)
        else:
            # A new column starts far above the end of the last, and the next cell of a row does not.
            beside = gap > 0 and -0.6 < rise < 8
            line.in_table |= beside
            lines.append(_Line(page, [fragment], beside))
    for line in lines:
        # Word's bullet for a nested item is the letter o in Courier.
        if (first := line.fragments[0]).text == "o " and is_monospaced(first.font):
            line.fragments[0] = first._replace(text="◦ ", font="")
    return lines


def _without_running_heads(pages: Sequence[Sequence[_Line]]) -> list[_Line]:
    """A top or bottom line that stands apart is dropped if it is a page number or other pages repeat it."""

    def pattern(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text.lower()), round(line.main.baseline)

    outer: list[_Line] = []
    for page in filter(None, pages):
        heights = sorted({round(line.main.baseline) for line in page})
        for edge, inner in ((heights[0], heights[1:2]), (heights[-1], heights[-2:-1])):
            gap = abs(edge - inner[0]) if inner else math.inf
            outer += [
                each for each in page if round(each.main.baseline) == edge and gap > 1.6 * each.main.size
            ]
    repeats = Counter(map(pattern, set(outer)))
    enough = min(3, max(2, len(pages) - 1))
    heads = {
        line for line in outer if repeats[pattern(line)] >= enough or _PAGE_NUMBER.fullmatch(pattern(line)[0])
    }
    return [line for page in pages for line in page if line not in heads]


def _drop(above: _Line, below: _Line) -> float:
    return (above.main.baseline - below.main.baseline) / above.main.size


def _line_spacing(lines: Sequence[_Line]) -> float:
    """Measured where a sentence plainly runs on from one line to the next."""
    drops = [_drop(a, b) for a, b in pairwise(lines) if b.text[0].islower() and not a.is_all("monospaced")]
    return median([drop for drop in drops if 0.8 < drop < 3] or [1.2])


def _continues(group: Sequence[_Line], line: _Line, neighbours: Sequence[_Line], spacing: float) -> bool:
    """Whether a line belongs to the paragraph above it."""
    above, em = group[-1], group[-1].main.size
    in_code = above.is_all("monospaced") or line.is_all("monospaced")
    if abs(line.main.size - em) > (0.25 if in_code else 0.06) * em or _CONTENTS_ENTRY.search(above.text):
        return False
    new_column = line.page != above.page or _drop(above, line) < 0.5
    if (new_column and line.in_table) or (not new_column and _drop(above, line) > spacing + 0.15):
        return False
    edge = max(each.right for each in neighbours if each.left < above.right and each.right > above.left)
    next_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    full, ended = above.right + next_word + em > edge, _SENTENCE_END.search(above.text)
    if TYPED_MARKER.match(line.text):
        # A dash or a number can also fall at the start of a line by chance.
        by_chance = (
            full and not ended and abs(line.left - above.left) < em / 2 and line.text[0] in "–-0123456789"
        )
        return by_chance and not TYPED_MARKER.match(above.text)
    if in_code:
        return full
    if line.text[0].islower() and not ended:
        return True
    shift = 0 if new_column else (line.left - above.left) / em
    # An item's further lines hang to the right of its bullet. A paragraph's first line may be indented.
    if len(group) == 1 and TYPED_MARKER.match(above.text):
        out_of_line = shift < 0.7 and not new_column
    else:
        out_of_line = shift > 0.7 or (shift < -0.7 and len(group) > 1)
    return (full or group[0].in_table) and not (ended and out_of_line)


def _paragraph(lines: Sequence[_Line], words: set[str], body: float, larger: Sequence[float]) -> Paragraph:
    runs: list[Run] = []
    for line in lines:
        if runs:
            runs[-1] = runs[-1]._replace(text=_line_end(runs[-1].text.rstrip(), line.text, words))
        runs += [Run(fragment.text, _looks(fragment.font), line.page) for fragment in line.fragments]
    runs[-1] = runs[-1]._replace(text=runs[-1].text.rstrip())
    paragraph = Paragraph(runs=runs)
    text, size = paragraph.text, round(lines[0].main.size, 1)
    bold = all(line.is_all("strong") for line in lines) and not _SENTENCE_END.search(text)
    if _CONTENTS_ENTRY.search(text):
        paragraph.role = "quotation"
    elif len(text) < _LONGEST_HEADING and size > _LARGER * body:
        paragraph.role, paragraph.level = "heading", 1 + sum(other > size for other in larger)
    elif any(line.in_table for line in lines):
        paragraph.role = "cell"
    elif len(text) < _LONGEST_HEADING and bold and not TYPED_MARKER.match(text):
        paragraph.role, paragraph.level = "heading", 1 + len(larger)
    if paragraph.role == "heading" or (paragraph.role == "cell" and bold):
        paragraph.runs = [run._replace(looks=run.looks - {"strong", "emphasis"}) for run in runs]
    return paragraph


def _line_end(text: str, next_line: str, words: set[str]) -> str:
    """A line's end as it joins the next. "exam-" loses its hyphen before "ple", but not before "board"."""
    broken, rest = _BROKEN_WORD.search(text[-41:]), re.match(r"\w+", next_line)
    if not broken or not rest:
        unspaced = re.search(r"\w[—–/]$", text[-2:]) or re.match(r"—\w", next_line)
        return text if unspaced else text + " "
    first, second = broken[1].lower(), rest[0].lower()
    if f"{first}-{second}" in words:
        return text
    return text[:-1] if first + second in words or text[-1] == "\xad" or _is_one_word(first, second) else text


def _is_one_word(first: str, second: str) -> bool:
    from simplemma import is_known

    # The dictionary also has closed spellings that few people use, such as "largescale".
    compound = all(len(half) > 4 and is_known(half, "en") for half in (first, second))
    return is_known(first + second, "en") and not compound
