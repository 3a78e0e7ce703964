"""OpenDocument text, as LibreOffice saves it, read as it would be with every tracked change accepted.

odfpy gives the same tree as lxml does. It resolves no styles, and sets no limit on what a file unpacks to.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from tell_engine.errors import TellError
from tell_engine.text import left_out
from tell_engine.text.extracted import ENCRYPTED, Extracted, Unit
from tell_engine.text.formats.office_zip import Element, name_of, opened, points
from tell_engine.text.formats.styled_text import (
    AROUND_THE_TEXT,
    BULLET,
    CONTENTS,
    NUMBER,
    PROMPT,
    Look,
    Paragraph,
    Role,
    Run,
    is_monospaced,
    laid_out,
    mark_as_cell,
    role_of_style,
)
from tell_engine.text.tidy import OBJECT

_MANIFEST = "META-INF/manifest.xml"
_OMITTED = {
    "tracked-changes": left_out.DELETED,
    "bibliography": left_out.REFERENCES,
    "placeholder": PROMPT,
    **dict.fromkeys(("annotation", "hidden-text"), left_out.COMMENT),
    **dict.fromkeys(("desc", "forms", "number", "ruby-text", "script"), left_out.MARKUP),
    **dict.fromkeys(
        ("table-of-content", "alphabetical-index", "illustration-index", "table-index"), CONTENTS
    ),
}
"""Deleted text is kept in `tracked-changes`, and inserted text where it belongs."""
_BIBLIOGRAPHY = re.compile(r"ZOTERO_BIBL|CSL_BIBLIOGRAPHY|Mendeley Bibliography|JR_bib")
"""In the name of the section that a reference manager fills."""
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_SPACES = re.compile(r"[ \t\r\n]+")
_MAX_ANCESTORS = 20
"""A damaged file can base a style on itself."""


def extract(data: bytes) -> Extracted:
    with opened(data, "an OpenDocument text") as package:
        if _MANIFEST in package and package.xml(_MANIFEST).find(".//{*}encryption-data") is not None:
            raise TellError(ENCRYPTED)
        content = package.xml("content.xml")
        roots = [package.xml("styles.xml"), content] if "styles.xml" in package else [content]
        reader = _Reader(roots)
        around = [_omitted(page, AROUND_THE_TEXT) for page in roots[0].iterfind("*/{*}master-page")]
        paragraphs = list(reader.paragraphs(content.findall("{*}body/{*}text")[0], _Around()))
    return laid_out([Paragraph(runs=around), *paragraphs, *reader.notes])[0]


@dataclass(frozen=True)
class _Style:
    role: Role | None
    looks: dict[Look, bool]
    """What the style switches on or off."""
    named_looks: dict[Look, bool]
    """The same without the automatic styles, which hold what the writer formatted by hand."""
    hidden: bool
    indent: float
    hang: float


@dataclass(frozen=True)
class _Around:
    """The lists that hold an element."""

    level: int = 0
    list_style: str | None = None


class _Reader:
    def __init__(self, roots: list[Element]) -> None:
        self._styles = {
            (_attribute(each, "family"), _attribute(each, "name")): each
            for root in roots
            for each in root.iterfind("*/{*}style")
        }
        self._numbered = {
            (_attribute(each, "name"), _attribute(level, "level"))
            for root in roots
            for each in root.iterfind("*/{*}list-style")
            for level in each.iterfind("{*}list-level-style-number")
        }
        self._style = cache(self._with_ancestors)
        self.notes: list[Paragraph] = []
        self._note_counts: dict[Unit, int] = {"footnote": 0, "endnote": 0}

    def paragraphs(self, container: Element, around: _Around) -> Iterator[Paragraph]:
        for element in container:
            match name_of(element):
                case _ if reason := _why_omitted(element):
                    yield Paragraph(runs=[_omitted(element, reason)])
                case "p" | "h":
                    yield from self._paragraph(element, around)
                case "list":
                    style = _attribute(element, "style-name") or around.list_style
                    yield from self.paragraphs(element, _Around(around.level + 1, style))
                case "list-item":
                    item = list(self.paragraphs(element, around))
                    first = next((each for each in item if each.text.strip()), None)
                    if first and first.level == around.level:
                        numbered = (around.list_style, str(around.level)) in self._numbered
                        first.marker = NUMBER if numbered else BULLET
                    yield from item
                case "table-cell":
                    mark_as_cell(cell := list(self.paragraphs(element, _Around())))
                    yield from cell
                case _:
                    yield from self.paragraphs(element, around)

    def _paragraph(self, element: Element, around: _Around) -> Iterator[Paragraph]:
        """The paragraph, and then those of its text boxes."""
        style = self._style("paragraph", _attribute(element, "style-name"))
        role = (
            "heading" if name_of(element) == "h" else style.role or ("item" if around.level else "paragraph")
        )
        level = int(_attribute(element, "outline-level") or 1) if role == "heading" else around.level
        boxes: list[Paragraph] = []
        # Bold is not emphasis in a paragraph whose style is bold, like a heading.
        usual = {look for look, on in style.named_looks.items() if on and look != "monospaced"}
        runs = (
            [_omitted(element, left_out.COMMENT)] if style.hidden else self._runs(element, style.looks, boxes)
        )
        shown = [run._replace(looks=run.looks - usual) for run in runs]
        yield Paragraph(role, shown, level, indent=style.indent, hang=style.hang)
        yield from boxes

    def _runs(self, parent: Element, looks: dict[Look, bool], boxes: list[Paragraph]) -> Iterator[Run]:
        on = frozenset(look for look in looks if looks[look])
        if parent.text:
            yield Run(_SPACES.sub(" ", parent.text), on)
        for element in parent:
            name, style = name_of(element), self._style("text", _attribute(element, "style-name"))
            if name in _CHARACTERS:
                yield Run(_CHARACTERS[name], on)
            elif name == "note":
                self._note(element)
            elif ":drawing:" in element.tag:
                boxes += (inside := list(self.paragraphs(element, _Around())))
                in_line = name == "frame" and _attribute(element, "anchor-type") in ("as-char", None)
                if in_line and not any(each.text.strip() for each in inside):
                    yield Run(OBJECT)
            elif (reason := _why_omitted(element)) or style.hidden:
                yield _omitted(element, reason or left_out.COMMENT)
            else:
                added: dict[Look, bool] = {"link": True} if name == "a" else {}
                added |= {"code": True} if style.role == "code" else {}
                yield from self._runs(element, looks | style.looks | added, boxes)
            if element.tail:
                yield Run(_SPACES.sub(" ", element.tail), on)

    def _note(self, element: Element) -> None:
        unit: Unit = "endnote" if _attribute(element, "note-class") == "endnote" else "footnote"
        self._note_counts[unit] += 1
        note = unit, self._note_counts[unit]
        self.notes += [replace(each, note=note) for each in self.paragraphs(element, _Around())]

    def _with_ancestors(self, family: str, name: str | None) -> _Style:
        role, every, named = None, dict[str, str](), dict[str, str]()
        for _ in range(_MAX_ANCESTORS):
            if name is None or (style := self._styles.get((family, name))) is None:
                break
            role = role or role_of_style(name.replace("_20_", " ").replace("_", " "))
            own = {
                key: value
                for each in style.iterchildren("{*}text-properties", "{*}paragraph-properties")
                for key, value in _attributes(each)
            }
            every = own | every
            if next(style.iterancestors("{*}automatic-styles"), None) is None:
                named = own | named
            name = _attribute(style, "parent-style-name")
        indent, hang = points(every.get("margin-left", "")), max(0, -points(every.get("text-indent", "")))
        return _Style(role, _looks(every), _looks(named), every.get("display") == "none", indent, hang)


def _why_omitted(element: Element) -> str:
    name = name_of(element)
    if name == "content-control" and _attribute(element, "showing-place-holder") == "true":
        return PROMPT
    if name == "section" and _BIBLIOGRAPHY.search(_attribute(element, "name") or ""):
        return left_out.REFERENCES
    if name == "section" and _attribute(element, "display") == "none":
        return left_out.COMMENT
    return _OMITTED.get(name, "")


def _omitted(element: Element, reason: str) -> Run:
    parts = element.findall(".//{*}p") or [element]
    return Run("".join("".join(map(str, part.itertext())) + "\n\n" for part in parts), omitted=reason)


def _looks(properties: dict[str, str]) -> dict[Look, bool]:
    looks: dict[Look, bool] = {}
    if weight := properties.get("font-weight"):
        looks["strong"] = weight in ("bold", "600", "700", "800", "900")
    if slant := properties.get("font-style"):
        looks["emphasis"] = slant != "normal"
    if line := properties.get("text-line-through-style"):
        looks["unread"] = line != "none"
    if font := properties.get("font-name") or properties.get("font-family"):
        looks["monospaced"] = is_monospaced(font)
    return looks


def _attributes(element: Element) -> Iterator[tuple[str, str]]:
    """Without their namespaces."""
    return ((str(key).rpartition("}")[2], str(value)) for key, value in element.items())


def _attribute(element: Element, name: str) -> str | None:
    return next((value for key, value in _attributes(element) if key == name), None)
