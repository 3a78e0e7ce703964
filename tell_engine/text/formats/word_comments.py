"""A copy of a Word file with margin comments added. Every part that they do not touch stays as it was."""

import io
import posixpath
import re
import struct
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from datetime import datetime
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import Any, NamedTuple, cast
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lxml import etree

from tell_engine.errors import TellError
from tell_engine.text.formats.office_zip import Element, Package, name_of, opened
from tell_engine.text.formats.styled_text import Run, laid_out
from tell_engine.text.formats.word import KIND, WordFile, related_parts, relationships_of, value_of

AUTHOR = "TELL"
MAX_UNPACKED_BYTES = 200_000_000

_STAMP = b"commented by TELL"
SIGNATURE = rb"PK\x03\x04.{26,300}" + _STAMP
"""How such a copy starts. A word processor drops the stamp, so a copy that was edited no longer matches."""

_CONTENT_TYPES = "[Content_Types].xml"
_COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class Comment(NamedTuple):
    start: int
    end: int
    """A span of the extracted text."""
    text: str
    """Each line becomes a paragraph."""


_Point = tuple[Element, int]
"""A place in the body: a child of a run, such as `w:t`, and an offset into its text."""


def with_comments(data: bytes, source: str, comments: Sequence[Comment]) -> bytes:
    """`source` is the text that was extracted from the file, and that the comments' spans count into."""
    with opened(data, KIND) as package:
        word = WordFile(package)
        if laid_out(word.paragraphs).source != source:
            raise TellError("the file differs from the text that was checked")
        name, parts = _comments_part(package, word)
        runs = (run for paragraph in word.paragraphs for run in paragraph.runs)
        if placed := [run for run in runs if run.start >= 0 and run.origin is not None]:
            _add_comments(parts[name], [(*_ends(each, placed), each.text) for each in comments])
        return _copy(package, parts | {word.part: word.root})


def _comments_part(package: Package, word: WordFile) -> tuple[str, dict[str, Element]]:
    """The name of the part for comments, and that part with any others that must change to announce it."""
    if name := dict(related_parts(package, word.part)).get("comments"):
        return name, {name: package.xml(name)}
    name = posixpath.join(posixpath.dirname(word.part), "comments.xml")
    types, top = package.xml(_CONTENT_TYPES), package.xml("_rels/.rels")
    links_name, no_links = relationships_of(word.part), etree.Element(top.tag, nsmap=cast(Any, top.nsmap))
    links = package.xml(links_name) if links_name in package else no_links
    # Strict and transitional files spell the kinds of relationship differently.
    main = next(kind for each in top if (kind := each.get("Type", "")).endswith("/officeDocument"))
    kind = main.removesuffix("officeDocument") + "comments"
    _child(links, "Relationship").attrib.update({"Id": "rIdTell", "Type": kind, "Target": "comments.xml"})
    if not any(each.get("PartName") == f"/{name}" for each in types):
        _child(types, "Override").attrib.update({"PartName": f"/{name}", "ContentType": _COMMENTS_TYPE})
    comments = etree.Element(_tag(word.root, "comments"), nsmap={"w": etree.QName(word.root).namespace})
    return name, {name: comments, _CONTENT_TYPES: types, links_name: links}


def _ends(comment: Comment, placed: Sequence[Run]) -> tuple[_Point, _Point]:
    """Only text can be split. Anything else, such as a footnote's number, is marked as a whole."""
    first = max(0, bisect_right(placed, comment.start, key=attrgetter("start")) - 1)
    last = max(first, bisect_left(placed, comment.end, key=attrgetter("start")) - 1)
    opening = placed[first]
    # Notes come last in the text, but their numbers can stand anywhere in the body.
    closing = next(filter(_is_text, reversed(placed[first : last + 1])), opening)
    start = min(max(0, comment.start - opening.start), len(opening.text) - 1) if _is_text(opening) else 0
    end = max(1, min(comment.end - closing.start, len(closing.text))) if _is_text(closing) else 1
    return (opening.origin, start), (closing.origin, end)


def _is_text(run: Run) -> bool:
    return name_of(run.origin) == "t"


def _add_comments(part: Element, comments: Sequence[tuple[_Point, _Point, str]]) -> None:
    starting, ending = _split_runs(point for start, end, _ in comments for point in (start, end))
    earlier = {value_of(each, "id"): "".join(map(str, each.itertext())) for each in part}
    now = datetime.now().isoformat(timespec="seconds")
    first_id = max((int(number or 0) for number in earlier), default=-1) + 1
    for number, (start, end, text) in enumerate(comments, first_id):
        lines = _NOT_IN_XML.sub("\ufffd", text).split("\n")
        # A copy that is checked again keeps its comments and their replies, and gets none of them twice.
        before = takewhile(lambda each: name_of(each) != "r", starting[start].itersiblings(preceding=True))
        if any(earlier.get(value_of(each, "id")) == "".join(lines) for each in before):
            continue
        comment = _child(part, "comment", id=str(number), author=AUTHOR, initials=AUTHOR, date=now)
        for line in lines:
            _add_text(_child(_child(comment, "p"), "r"), line)
        reference = _element(part, "r")
        _child(reference, "commentReference", id=str(number))
        starting[start].addprevious(_element(part, "commentRangeStart", id=str(number)))
        ending[end].addnext(reference)
        ending[end].addnext(_element(part, "commentRangeEnd", id=str(number)))


def _split_runs(points: Iterable[_Point]) -> tuple[dict[_Point, Element], dict[_Point, Element]]:
    """A comment can only start or end between runs. Returns the runs that start and end at each point."""
    cuts: dict[Element, set[int]] = defaultdict(set)
    for element, offset in points:
        cuts[element].add(offset)
    starting, ending = {}, {}
    for run in dict.fromkeys(next(element.iterancestors()) for element in cuts):
        look = run.find("{*}rPr")
        for child in [child for child in run if child is not look]:
            text = (child.text or "") if name_of(child) == "t" else ""
            for start, end in pairwise(sorted({0, len(text) or 1, *cuts.get(child, ())})):
                piece = _element(run, "r")
                piece.extend([] if look is None else [deepcopy(look)])
                if text:
                    _add_text(piece, text[start:end])
                else:
                    piece.append(child)
                run.addprevious(piece)
                starting[child, start] = ending[child, end] = piece
        next(run.iterancestors()).remove(run)
    return starting, ending


def _copy(package: Package, changed: Mapping[str, Element]) -> bytes:
    output, room = io.BytesIO(), MAX_UNPACKED_BYTES
    with ZipFile(output, "w") as copy:
        for name in dict.fromkeys([*package.archive.namelist(), *changed]):
            if name in changed:
                data = etree.tostring(changed[name], xml_declaration=True, encoding="UTF-8", standalone=True)
            else:
                data = package.read(name, room)
            if (room := room - len(data)) < 0:
                raise TellError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB")
            part = ZipInfo(name)
            if not copy.filelist:
                part.extra = struct.pack("<2sH", b"TL", len(_STAMP)) + _STAMP
            copy.writestr(part, data, ZIP_DEFLATED)
    return output.getvalue()


def _tag(beside: Element, name: str) -> str:
    """The name in the namespace of another element."""
    return beside.tag.removesuffix(name_of(beside)) + name


def _element(beside: Element, name: str, /, **attributes: str) -> Element:
    named = {_tag(beside, key): value for key, value in attributes.items()}
    return beside.makeelement(_tag(beside, name), named)


def _child(parent: Element, name: str, /, **attributes: str) -> Element:
    parent.append(child := _element(parent, name, **attributes))
    return child


def _add_text(run: Element, text: str) -> None:
    etree.SubElement(run, _tag(run, "t"), {_KEEP_SPACES: "preserve"}).text = text
