"""PDFs that have text. `pdf_worker` reads the characters, and their places and fonts show the paragraphs.

The text is taken in the order in which it was drawn, which word processors and LaTeX make the reading order.
Distances are in ems: multiples of the size of the font. pdftext finds paragraphs too, but it pins pypdfium2
and adds pydantic.
"""

import json
import math
import re
import signal
import subprocess
import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from tell_engine.errors import NoTextError, TellError
from tell_engine.text import left_out
from tell_engine.text.extracted import ENCRYPTED, MAX_CHARACTERS, Extracted, damaged, too_many
from tell_engine.text.formats.styled_text import MONOSPACED, TYPED_MARKER, Look, Paragraph, Run, laid_out

MAX_PAGES = 2000
MAX_MEMORY = 1_000_000_000
MAX_SECONDS = 120

_WORKER = Path(__file__).with_name("pdf_worker.py")
_STAMP_LENGTH = 60
"""A scanned page can have this much real text, such as a page number or the scanner's name."""
_NO_LETTER = re.compile("[\0-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
_CRASHES = ("SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGSEGV", "SIGTRAP")
"""How PDFium ends by itself. Any other signal comes from outside."""
_ANNOTATION = "Notes and form fields lie on top of the pages, so they were left out of the check"
_OCR = "run it through text recognition (OCR) first"

_FONTS: dict[Look, re.Pattern[str]] = {
    "strong": re.compile(r"bold|black|heavy|demi|-medi(?!um)|cmbx|sfbx", re.IGNORECASE),
    "emphasis": re.compile(r"ital|oblique|cmti|sfti", re.IGNORECASE),
    "unread": re.compile(r"math|cmmi|cmsy|cmex|msam|msbm", re.IGNORECASE),
    "monospaced": MONOSPACED,
}
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:0|[ivx]+)(?: ?(?:of|/) ?0)?\W*")
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)]*$")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*\d+$")
_REFERENCES = re.compile(r"[\d. ]*(?:references|bibliography|works cited|literature cited)", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d")
_BROKEN_WORD = re.compile(r"(\w{1,40})[-‐\xad]$")

_CELL_GAP = 1.8
"""A gap within a line that is wider than justified text ever has."""
_LARGER = 1.12
_NEIGHBOURS = 8
"""How many lines above and below show where a column's right edge is."""
_LONGEST_HEADING = 150
_NARROWEST_COLUMN = 144
"""In points."""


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
    notes = [Paragraph(runs=[Run(note, page=page, omitted=_ANNOTATION)]) for page, note in read["notes"]]
    paragraphs = sorted([*_paragraphs(pages), *notes], key=lambda each: each.runs[0].page)
    return laid_out(paragraphs, [_not_read(scanned, len(pages))] if scanned else [])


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
        raise TellError(_why_it_ended(worker.returncode, worker.stderr.decode(errors="replace").strip()))
    read = json.loads(worker.stdout)
    if "refused" in read:
        raise {
            "pages": too_many("pages", MAX_PAGES),
            "characters": too_many("characters", MAX_CHARACTERS),
            "encrypted": TellError(ENCRYPTED),
            "damaged": damaged("a PDF", data),
        }[read["refused"]]
    return read


def _why_it_ended(status: int, complaint: str) -> str:
    memory = f"more memory than the limit of {MAX_MEMORY / 1e9:g} GB"
    last_line = complaint.rpartition("\n")[2]
    if last_line.startswith("MemoryError"):
        return f"it needs {memory}"
    if status > 0:
        return f"the process that reads PDFs failed: {last_line or f'exit status {status}'}"
    name = {each.value: each.name for each in signal.Signals}.get(-status, f"signal {-status}")
    if name in _CRASHES:
        return f"the PDF library crashed on it ({name}), as it does if a file needs {memory}"
    return f"the process that reads PDFs was killed ({name}), perhaps for lack of free memory; try again"


class Fragment(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    """Its height above the bottom of the page."""
    size: float
    font: str


class _Line:
    """A line of a column, or of a table's cell."""

    def __init__(self, page: int, fragments: list[Fragment], in_table: bool) -> None:
        self.page, self.fragments, self.in_table = page, fragments, in_table
        self.text = "".join(fragment.text for fragment in fragments).strip()
        self.left, self.right = fragments[0].left, fragments[-1].right
        main = max(fragments, key=lambda each: ("monospaced" not in _looks(each.font), len(each.text)))
        self.size, self.baseline, self.height = main.size, main.baseline, round(main.baseline)

    def is_all(self, look: Look) -> bool:
        return all(look in _looks(fragment.font) for fragment in self.fragments)


def _paragraphs(pages: Sequence[Sequence[Fragment]]) -> list[Paragraph]:
    by_page = [_lines(page, number) for number, page in enumerate(_without_line_numbers(pages), 1)]
    heads = _running_heads(by_page)
    lines = [line for page in by_page for line in page if line not in heads]
    omitted = [Paragraph(runs=[Run(each.text, page=each.page, omitted=left_out.MARGINS)]) for each in heads]
    if not lines:
        return omitted
    sizes = Counter[float]()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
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
    in_references = False
    for group, (indent, hang) in zip(groups, _indents(groups, len(pages)), strict=True):
        paragraph = _paragraph(group, words, body, larger)
        paragraph.indent, paragraph.hang = indent, hang
        if paragraph.role == "heading":
            in_references = bool(_REFERENCES.fullmatch(paragraph.text))
        elif in_references and _YEAR.search(paragraph.text):
            paragraph.role = "reference"
        if TYPED_MARKER.match(group[0].text) and paragraph.role == "paragraph":
            indents = [*(left for left in indents if left < group[0].left - body / 2), group[0].left]
            paragraph.level = len(indents)
        elif indents and paragraph.role == "paragraph" and group[0].left > indents[0] + body / 2:
            paragraph.role = "item"
        else:
            indents = []
        paragraphs.append(paragraph)
    return paragraphs + omitted


def _indents(groups: Sequence[Sequence[_Line]], pages: int) -> list[tuple[int, int]]:
    """How far each paragraph stands in from the edge of its column, and how far its first line hangs."""
    # Facing pages have their own margins.
    sides = 2 if pages > 3 else 1
    edges = []
    for side in range(sides):
        lefts = Counter(round(line.left) for group in groups for line in group if line.page % sides == side)
        common = [left for left, count in lefts.items() if count > lefts.total() / 12]
        edges.append([a for a in common if not any(0 < a - b < _NARROWEST_COLUMN for b in common)])

    def indent(line: _Line) -> int:
        reach = line.left + _NARROWEST_COLUMN / 2
        return round(line.left - max((x for x in edges[line.page % sides] if x < reach), default=line.left))

    # Where first lines are indented, a paragraph of one line only seems to be.
    indents = [list(map(indent, group)) for group in groups]
    first_lines = Counter((each[0], each[1]) for each in indents if each[1:] and each[0] > each[1] + 5)
    usual = dict(pair for pair, _ in reversed(first_lines.most_common(3)))
    later = [min(each[1:], default=usual.get(each[0], each[0])) for each in indents]
    hangs = [rest - each[0] for each, rest in zip(indents, later, strict=True)]
    return [(rest, hang if hang > 5 else 0) for rest, hang in zip(later, hangs, strict=True)]


@cache
def _looks(font: str) -> frozenset[Look]:
    return frozenset(look for look, names in _FONTS.items() if names.search(font))


def _lines(page: Sequence[Fragment], number: int) -> list[_Line]:
    fragments = [each for each in page if each.size and each.text.strip()]
    lines, in_table = [fragments[:1]] if fragments else [], set[int]()
    for fragment in fragments[1:]:
        line, last = lines[-1], lines[-1][-1]
        em = max(last.size, fragment.size)
        rise, gap = (fragment.baseline - last.baseline) / em, (fragment.left - last.right) / em
        bullet = len(line) <= 2 and TYPED_MARKER.fullmatch("".join(each.text for each in line) + " ")
        in_code = "monospaced" in _looks(last.font) & _looks(fragment.font)
        if rise > 0.2 and abs(gap) < 0.5 and fragment.size < 0.85 * em and fragment.text.strip().isdigit():
            # A footnote's number is not part of the word that it follows.
            space = " " if fragment.text.endswith(" ") else ""
            line[-1] = last._replace(text=last.text + space, right=fragment.right)
        elif abs(rise) < 0.6 and gap > -1 and (gap < _CELL_GAP or bullet or in_code):
            line.append(fragment)
        else:
            # A new column starts far above the end of the last, and the next cell of a row does not.
            if gap > 0 and -0.6 < rise < 8:
                in_table |= {len(lines) - 1, len(lines)}
            lines.append([fragment])
    for line in lines:
        # Word's bullet for a nested item is the letter o in Courier.
        if line[0].text == "o " and MONOSPACED.search(line[0].font):
            line[0] = line[0]._replace(text="◦ ", font="")
    return [_Line(number, line, index in in_table) for index, line in enumerate(lines)]


def _without_line_numbers(pages: Sequence[Sequence[Fragment]]) -> list[list[Fragment]]:
    """They count up in a margin or between columns, where next to no text stands above or below them."""
    outside: list[Fragment] = []
    for page in pages:
        words = [each for each in page if not each.text.strip().isdecimal()]
        lefts, rights = sorted(each.left for each in words), sorted(each.right for each in words)
        outside += [
            each
            for each in page
            if re.fullmatch(r"\d{1,5} ?", each.text)
            and bisect_left(lefts, each.right) - bisect_left(rights, each.left) <= min(2, len(words) / 4)
        ]
    steps = [(a, b) for a, b in pairwise(outside) if int(b.text) - int(a.text) in (1, 5, 10)]
    numbers = {each for step in steps for each in step} if len(steps) >= 3 else set()
    return [[each for each in page if each not in numbers] for page in pages]


def _running_heads(pages: Sequence[Sequence[_Line]]) -> set[_Line]:
    """Lines at the top or the bottom that stand apart, and are page numbers or are repeated on other pages.

    Heads alternate, and change with the chapter. So where most pages have one, the others have one too.
    """
    outer: dict[_Line, tuple[str, int]] = {}
    for page in filter(None, pages):
        heights = sorted({line.height for line in page})
        for inward in (heights, heights[::-1]):
            gaps: list[float] = [abs(a - b) for a, b in pairwise(inward[:4])] or [math.inf]
            for line in (line for line in page if line.height in inward[: len(gaps)]):
                if max(gaps[inward.index(line.height) :]) > 1.6 * line.size:
                    outer[line] = re.sub(r"\d+", "0", line.text.lower()), line.height
    repeats, enough = Counter(outer.values()), min(3, max(2, len(pages) // 2))
    heads = {line for line, key in outer.items() if repeats[key] >= enough or _PAGE_NUMBER.fullmatch(key[0])}
    with_head = Counter(height for height, _ in {(line.height, line.page) for line in heads})
    with_text = Counter(height for page in pages for height in {line.height for line in page})
    return heads | {line for line in outer if with_head[line.height] >= max(2, with_text[line.height] / 2)}


def _drop(above: _Line, below: _Line) -> float:
    return (above.baseline - below.baseline) / above.size


def _line_spacing(lines: Sequence[_Line]) -> float:
    """Measured where a sentence plainly runs on from one line to the next."""
    drops = [_drop(a, b) for a, b in pairwise(lines) if b.text[0].islower() and not a.is_all("monospaced")]
    return median([drop for drop in drops if 0.8 < drop < 3] or [1.2])


def _continues(group: Sequence[_Line], line: _Line, neighbours: Sequence[_Line], spacing: float) -> bool:
    """Whether a line belongs to the paragraph above it."""
    above, em = group[-1], group[-1].size
    in_code = above.is_all("monospaced") or line.is_all("monospaced")
    if abs(line.size - em) > (0.25 if in_code else 0.06) * em or _CONTENTS_ENTRY.search(above.text):
        return False
    new_column = line.page != above.page or _drop(above, line) < 0.5
    if (new_column and line.in_table) or (not new_column and _drop(above, line) > spacing + 0.15):
        return False
    edge = max(each.right for each in neighbours if each.left < above.right and each.right > above.left)
    next_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    full, ended = above.right + next_word + em > edge, _SENTENCE_END.search(above.text)
    if TYPED_MARKER.match(line.text):
        # A dash or a number can also fall at the start of a line by chance.
        runs_on = full and not ended and abs(line.left - above.left) < em / 2
        return runs_on and line.text[0] in "–-0123456789" and not TYPED_MARKER.match(above.text)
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
            runs[-1].text = _line_end(runs[-1].text.rstrip(), line.text, words)
        runs += [Run(fragment.text, _looks(fragment.font), line.page) for fragment in line.fragments]
    runs[-1].text = runs[-1].text.rstrip()
    paragraph = Paragraph(runs=runs)
    text, size = paragraph.text, round(lines[0].size, 1)
    bold = all(line.is_all("strong") for line in lines) and not _SENTENCE_END.search(text)
    if _CONTENTS_ENTRY.search(text):
        paragraph.role = "contents"
    elif len(text) < _LONGEST_HEADING and size > _LARGER * body:
        paragraph.role, paragraph.level = "heading", 1 + sum(other > size for other in larger)
    elif any(line.in_table for line in lines):
        paragraph.role = "cell"
    elif len(text) < _LONGEST_HEADING and bold and not TYPED_MARKER.match(text):
        paragraph.role, paragraph.level = "heading", 1 + len(larger)
    if paragraph.role == "heading" or (paragraph.role == "cell" and bold):
        for run in runs:
            run.looks -= {"strong", "emphasis"}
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
