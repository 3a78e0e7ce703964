"""Turns the styled paragraphs of a word processor or a PDF into the blocks that Markdown would give."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, groupby
from operator import attrgetter
from typing import Any, Literal

from tell_engine.text import left_out
from tell_engine.text.blocks import MAX_BLOCKS
from tell_engine.text.extracted import MAX_CHARACTERS, Extracted, Place, Unit, require_at_most
from tell_engine.text.formats.builder import Builder, Style
from tell_engine.text.tidy import OBJECT, with_real_spaces

Role = Literal["paragraph", "heading", "item", "cell", "code", "quotation", "reference", "contents"]
Look = Literal[Style, "code", "monospaced", "unread"]
"""Math and text that is struck out are `unread`."""
Marker = Literal["bullet", "number"] | None

TYPED_MARKER = re.compile(r"\s*(?:(?P<number>\d{1,2}[.)])\s|[-*–∗]\s|[•◦▪■●○‣⁃·☐☒\uf000-\uf0ff])\s*")
"""A list item's bullet or number as characters in the text. Symbol fonts use private code points."""

_UNREAD_ROLES: dict[Role, str] = {
    "code": left_out.CODE,
    "quotation": left_out.QUOTATION,
    "reference": left_out.REFERENCES,
    "contents": left_out.CONTENTS,
}

MAX_ANCESTORS = 20
"""Of a style. A damaged file can base a style on itself."""
_NEARLY_ALL = 0.9
"""A font or an indent that more of the text than this has is the body's, and marks no code or quotation."""
_LEAST_INDENT, _MOST_INDENT = 14, 110
"""Of a quotation, in points."""
_LEAD_IN = re.compile(r"(?: [a-z]+|\))[:,]\s*$")
"""The end of "She wrote:", but not of "Returns:" or "Dear Sam,"."""
_LABEL = re.compile(
    r"\s*(?:\(?\d|\(?(?:[a-zA-Z]|[ivx]+)\)|(?:[a-z]|[ivx]+)\.\s|(?:Figure|Fig\.|Table) \d|Abstract)"
)
"""How a clause, a footnote, a caption or an abstract starts. Writers indent these, and they are their own."""
MONOSPACED = re.compile(
    r"mono(?!type|ton)|courier|consol|menlo|monaco|typewriter|cmtt|sftt|nimbusmon"
    r"|(?:source|fira|cascadia) ?code",
    re.IGNORECASE,
)
"""In the name of a font."""
_STYLE_ROLES: dict[Role, re.Pattern[str]] = {
    "heading": re.compile(r"heading ?\d*|(?:sub)?title"),
    "code": re.compile(r"(?:source|html|inline)? ?(?:code|verbatim) ?(?:block|listing|char)?|source text"),
    "quotation": re.compile(r"(?:intense|block|long)? ?quot(?:e|ation)s? ?(?:block|text|\d)?|block text"),
    "reference": re.compile(r"(?:endnote |citavi )?bibliography(?: \d+| entry)?|references?"),
    "contents": re.compile(r"toc .*"),
}
_CODE = frozenset[Look]({"code", "monospaced"})
_STYLES: tuple[Style, ...] = ("link", "emphasis", "strong")
_List = tuple[int, Marker, Iterator[int]]
"""An open list's level, its kind of marker and the numbers of its items."""


@dataclass(slots=True)
class Run:
    """A stretch of text that has one look."""

    text: str
    looks: frozenset[Look] = frozenset()
    page: int = 0
    origin: Any = None
    """What holds the text in the file, for a caller who wants to find it there again."""
    omitted: str = ""
    """The reason, for text that stays out of the extracted text, such as a tracked deletion."""
    start: int = -1
    """Where `laid_out` has put it in the extracted text, if it is there."""


@dataclass
class Paragraph:
    role: Role = "paragraph"
    runs: list[Run] = field(default_factory=list)
    level: int = 1
    """Of a heading, or of an item in nested lists."""
    marker: Marker = None
    """An item without one is a further paragraph of the item above it."""
    note: tuple[Unit, int] | None = None
    """The footnote or endnote that it belongs to."""
    indent: float = 0
    """Of the lines after the first, in points."""
    hang: float = 0
    """How much further left its first line starts."""

    @property
    def margin(self) -> float:
        return self.indent - self.hang

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs if not run.omitted)


def role_of_style(name: str) -> Role | None:
    """None for a name such as "Code of Conduct". The font and the indent then decide."""
    return next((role for role, names in _STYLE_ROLES.items() if names.fullmatch(name.lower())), None)


def mark_as_cell(paragraphs: Sequence[Paragraph]) -> None:
    """A cell of several paragraphs only lays out the page, so its text stays ordinary prose."""
    shown = [paragraph for paragraph in paragraphs if paragraph.text.strip()]
    if len(shown) == 1 and shown[0].role == "paragraph":
        shown[0].role = "cell"


def laid_out(paragraphs: list[Paragraph], unreadable: Sequence[str] = ()) -> Extracted:
    """Each paragraph becomes one line, so a line's number is its paragraph's.

    Headings and items get Markdown's markers. `unreadable` has a sentence about each part that is missing.
    """
    require_at_most(len(paragraphs), MAX_BLOCKS, "paragraphs")
    require_at_most(sum(len(run.text) for p in paragraphs for run in p.runs), MAX_CHARACTERS, "characters")
    shown, omitted = _without_omissions(paragraphs)
    _find_code(shown)
    _find_quotations(shown)
    builder, lists = Builder(""), list[_List]()
    lines, starts, places = [], [0], list[Place]()
    for number, paragraph in enumerate(shown, 1):
        at, typed = starts[-1], _take_typed_marker(paragraph)
        marker = _follow_lists(paragraph, lists, builder)
        prefix = "" if typed else _prefix(paragraph, marker)
        end = at + len(prefix)
        for run in paragraph.runs:
            run.start, end = end, end + len(run.text)
            name = paragraph.note or (("page", run.page) if run.page else ("paragraph", number))
            if not places or places[-1][:2] != name:
                places.append(Place(*name, at if run is paragraph.runs[0] else run.start))
        if paragraph.role in ("paragraph", "heading", "item", "cell"):
            _add_runs(builder, paragraph.runs, at + typed)
            builder.close(paragraph.role)
        lines.append(prefix + paragraph.text.replace("\n", " ").replace("\r", " ") + "\n")
        starts.append(end + 1)
    for role, group in groupby(range(len(shown)), lambda index: shown[index].role):
        if role in _UNREAD_ROLES:
            first, last = (indices := list(group))[0], indices[-1] + 1
            builder.content.skip(_UNREAD_ROLES[role], _text(shown[first:last]), (starts[first], starts[last]))
    for (index, reason), texts in omitted.items():
        builder.content.skip(reason, "".join(texts), (starts[index], starts[index]))
    return Extracted("".join(lines), builder.content, places or [Place("paragraph", 1, 0)], unreadable)


def _text(paragraphs: Iterable[Paragraph]) -> str:
    return with_real_spaces("\n\n".join(paragraph.text for paragraph in paragraphs))


def _without_omissions(found: list[Paragraph]) -> tuple[list[Paragraph], dict[tuple[int, str], list[str]]]:
    """Those that show any text, and the omitted text by the nearest one's index and the reason."""
    shown, omitted = [], defaultdict[tuple[int, str], list[str]](list)
    for paragraph in found:
        if paragraph.text.strip():
            shown.append(paragraph)
        for reason, runs in groupby(paragraph.runs, attrgetter("omitted")):
            if reason:
                omitted[max(0, len(shown) - 1), reason] += [*(run.text for run in runs), "\n\n"]
        paragraph.runs = [run for run in paragraph.runs if not run.omitted]
    return shown, omitted


def _find_code(paragraphs: Sequence[Paragraph]) -> None:
    """Monospaced text is code unless it reads as sentences. A listing is judged as a whole."""
    runs = [run for paragraph in paragraphs if paragraph.role != "code" for run in paragraph.runs]
    monospaced = sum(len(run.text) for run in runs if "monospaced" in run.looks)
    typewritten = monospaced > _NEARLY_ALL * sum(len(run.text) for run in runs)
    for is_listing, group in groupby(paragraphs, lambda each: each.role != "code" and _is_all_code(each)):
        stretch = list(group)
        text = _text(stretch) if is_listing else ""
        has_prose = not is_listing or left_out.words_in_sentences(text, left_out.CODE)
        all_prose = typewritten or (has_prose and left_out.reads_as_sentences(text))
        for paragraph in stretch:
            if all_prose or has_prose:
                _unmark(paragraph.runs, everywhere=bool(all_prose))
            if paragraph.role == "paragraph" and _is_all_code(paragraph):
                paragraph.role = "code"


def _unmark(runs: Iterable[Run], *, everywhere: bool) -> None:
    """Takes the monospaced look off where it is only the font of sentences."""
    for monospaced, group in groupby(runs, lambda run: "monospaced" in run.looks):
        alike = list(group)
        if monospaced and (everywhere or left_out.reads_as_sentences(_text([Paragraph(runs=alike)]))):
            for run in alike:
                run.looks -= {"monospaced"}


def _is_all_code(paragraph: Paragraph) -> bool:
    return all(run.looks & _CODE for run in paragraph.runs if run.text.strip())


def _find_quotations(paragraphs: Sequence[Paragraph]) -> None:
    """Text is quoted if it is indented from the prose that leads to it or, under a heading, that follows it.

    So what is indented under a term or a list item is not, and nor is a body that is indented throughout.
    """
    length = len(_text(paragraphs))
    for start, first in enumerate(paragraphs):
        if first.role != "paragraph" or _is_listed(first) or _LABEL.match(first.text):
            continue
        before = paragraphs[start - 1] if start else Paragraph("heading", indent=first.margin - _LEAST_INDENT)
        if before.role not in ("paragraph", "heading") or not _is_indented(first, before):
            continue
        end = _end_of_indent(paragraphs, start)
        lead = paragraphs[end] if before.role == "heading" and end < len(paragraphs) else before
        if lead.role != "paragraph" or TYPED_MARKER.match(lead.text) or before.text.strip() == "Abstract":
            continue
        text = _text(paragraphs[start:end])
        stands_alone = len(text) < _NEARLY_ALL * length and not text.lstrip("( ")[:1].islower()
        amid_prose = stands_alone and all(map(left_out.reads_as_sentences, (lead.text, text)))
        if _is_indented(first, lead) and (amid_prose or _LEAD_IN.search(before.text[-40:])):
            for paragraph in paragraphs[start:end]:
                paragraph.role = "quotation"


def _is_listed(paragraph: Paragraph) -> bool:
    """An item, or a paragraph that hangs from a term or a label. A quotation may hang too, from neither."""
    if paragraph.role == "item" or TYPED_MARKER.match(paragraph.text):
        return True
    if not paragraph.hang:
        return False
    has_term = "\t" in paragraph.text.strip() or paragraph.runs[0].looks & {"strong", *_CODE}
    return bool(has_term or _LABEL.match(paragraph.text))


def _is_indented(paragraph: Paragraph, beside: Paragraph) -> bool:
    is_near = paragraph.note == beside.note and abs(beside.indent) <= _MOST_INDENT
    return is_near and _LEAST_INDENT <= paragraph.margin - beside.indent <= _MOST_INDENT


def _end_of_indent(paragraphs: Sequence[Paragraph], start: int) -> int:
    """A list has an indent of its own, so it is part of the stretch only if the stretch goes on after it."""
    end, least = start, paragraphs[start].margin - _LEAST_INDENT
    for index in range(start, len(paragraphs)):
        paragraph = paragraphs[index]
        if not _is_listed(paragraph):
            if paragraph.margin <= least or paragraph.note != paragraphs[start].note:
                break
            end = index + 1
    return end


def _take_typed_marker(paragraph: Paragraph) -> int:
    """Makes an item of a paragraph whose bullet or number was typed. Returns the length of that."""
    typed = TYPED_MARKER.match(paragraph.text) if paragraph.role in ("paragraph", "item") else None
    # A number in bold opens a heading that was made by hand.
    if not typed or (typed["number"] and "strong" in paragraph.runs[0].looks):
        return 0
    paragraph.role, paragraph.marker = "item", "number" if typed["number"] else "bullet"
    return typed.end()


def _follow_lists(paragraph: Paragraph, lists: list[_List], builder: Builder) -> str:
    """Items at one level with one kind of marker are a list, until a heading or a paragraph ends it.

    Returns the bullet or the number of the item that this paragraph starts, if it starts one.
    """
    if paragraph.role != "item" or not paragraph.marker:
        if paragraph.role not in ("item", *_UNREAD_ROLES):
            del lists[:], builder.lists[:]
        return ""
    own = paragraph.level, paragraph.marker
    while lists and lists[-1][0] >= paragraph.level and lists[-1][:2] != own:
        del lists[-1], builder.lists[-1]
    if not lists or lists[-1][:2] != own:
        lists.append((*own, count(1)))
        builder.open_list()
    builder.start_item()
    return f"{next(lists[-1][2])}." if paragraph.marker == "number" else "-"


def _prefix(paragraph: Paragraph, marker: str) -> str:
    level = max(1, min(paragraph.level, 6))
    if paragraph.role == "item":
        return "  " * (level - 1) + (marker or " ") + " "
    if paragraph.role in _UNREAD_ROLES:
        return "    " if paragraph.role == "code" else "> "
    return "#" * level + " " if paragraph.role == "heading" else ""


def _add_runs(builder: Builder, runs: Iterable[Run], offset: int) -> None:
    """Adds their text from the offset on. A word processor splits it at random, so like runs are joined."""
    space = ""
    for looks, group in groupby((run for run in runs if run.text), attrgetter("looks")):
        alike = list(group)
        start = max(offset, alike[0].start)
        text = "".join(run.text for run in alike)[start - alike[0].start :]
        # Nobody can see whether a space is bold, so a space neither starts nor ends a mark.
        if not (words := text.strip()):
            space += text
            continue
        space += text[: len(text) - len(text.lstrip())]
        start += len(text) - len(text.lstrip())
        for style in _STYLES:
            if style not in looks:
                builder.close_mark(style)
        builder.put(space, start - len(space), start)
        for style in _STYLES:
            if style in looks:
                builder.open_mark(style)
        space, end = text[len(text.rstrip()) :], start + len(words)
        if looks & _CODE:
            builder.code(words, start, end)
        elif "unread" in looks:
            builder.put(OBJECT, start, end)
            builder.content.skip(left_out.DELETED, words, (start, end))
        else:
            builder.put(words, start, end)
    for style in _STYLES:
        builder.close_mark(style)
