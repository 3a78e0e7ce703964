"""OpenDocument text, as LibreOffice saves it, read as it would be with every tracked change accepted.

odfpy gives the same tree as lxml does. It resolves no styles, and sets no limit on what a file unpacks to.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, partial

from tell_engine.errors import TellError
from tell_engine.text import left_out
from tell_engine.text.extracted import ENCRYPTED, Extracted, Unit
from tell_engine.text.formats import styled_text
from tell_engine.text.formats.office_zip import Element, name_of, opened, points
from tell_engine.text.formats.styled_text import Look, Paragraph, Role, Run
from tell_engine.text.tidy import OBJECT

_MANIFEST = "META-INF/manifest.xml"
_INDEXES = ("table-of-content", "alphabetical-index", "illustration-index", "table-index")
_OMITTED = {
    "tracked-changes": left_out.DELETED,
    "bibliography": left_out.REFERENCES,
    "placeholder": left_out.PROMPT,
    **dict.fromkeys(("annotation", "hidden-text"), left_out.COMMENT),
    **dict.fromkeys(("desc", "forms", "number", "ruby-text", "script"), left_out.MARKUP),
    **dict.fromkeys(_INDEXES, left_out.CONTENTS),
}
"""Deleted text is kept in `tracked-changes`, and inserted text where it belongs."""
_BIBLIOGRAPHY = re.compile(r"ZOTERO_BIBL|CSL_BIBLIOGRAPHY|Mendeley Bibliography|JR_bib")
"""In the name of the section that a reference manager fills."""
_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_SPACES = re.compile(r"[ \t\r\n]+")


def extract(data: bytes) -> Extracted:
    with opened(data, "an OpenDocument text") as package:
        if _MANIFEST in package and package.xml(_MANIFEST).find(".//{*}encryption-data") is not None:
            raise TellError(ENCRYPTED)
        content = package.xml("content.xml")
        roots = [package.xml("styles.xml"), content] if "styles.xml" in package else [content]
        reader = _Reader(roots)
        around = [_omitted(page, left_out.MARGINS) for page in roots[0].iterfind("*/{*}master-page")]
        paragraphs = list(reader.paragraphs(content.findall("{*}body/{*}text")[0]))
    return styled_text.laid_out([Paragraph(runs=around), *paragraphs, *reader.notes])


class _Style:
    """A style, with all that it inherits."""

    def __init__(self, styles: Mapping[tuple[str, str], Element], family: str, name: str) -> None:
        self.role: Role | None = None
        every, named = dict[str, str](), dict[str, str]()
        for _ in range(styled_text.MAX_ANCESTORS):
            if not name or (style := styles.get((family, name))) is None:
                break
            self.role = self.role or styled_text.role_of_style(name.replace("_20_", " ").replace("_", " "))
            groups = style.iterchildren("{*}text-properties", "{*}paragraph-properties")
            own = {key: value for group in groups for key, value in _attributes(group).items()}
            every = own | every
            # The automatic styles hold what the writer formatted by hand.
            if next(style.iterancestors("{*}automatic-styles"), None) is None:
                named = own | named
            name = _attribute(style, "parent-style-name")
        self.looks = _looks(every)
        """What the style switches on or off."""
        self.usual = {look for look, on in _looks(named).items() if on and look != "monospaced"}
        """What its named styles switch on. Bold is not emphasis in a paragraph whose style is bold."""
        self.hidden = every.get("display") == "none"
        self.indent = points(every.get("margin-left", ""))
        self.hang = max(0, -points(every.get("text-indent", "")))


class _Reader:
    def __init__(self, roots: list[Element]) -> None:
        styles = {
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
        self._style = cache(partial(_Style, styles))
        self.notes: list[Paragraph] = []
        self._note_counts = Counter[Unit]()

    def paragraphs(self, parent: Element, depth: int = 0, style: str = "") -> Iterator[Paragraph]:
        """`depth` is the number of lists around them, and `style` is that of the innermost."""
        for element in parent:
            match name_of(element):
                case _ if reason := _why_omitted(element):
                    yield Paragraph(runs=[_omitted(element, reason)])
                case "p" | "h":
                    yield from self._paragraph(element, depth)
                case "list":
                    yield from self.paragraphs(element, depth + 1, _attribute(element, "style-name") or style)
                case "list-item":
                    item = list(self.paragraphs(element, depth, style))
                    first = next((each for each in item if each.text.strip()), None)
                    if first and first.level == depth:
                        first.marker = "number" if (style, str(depth)) in self._numbered else "bullet"
                    yield from item
                case "table-cell":
                    styled_text.mark_as_cell(cell := list(self.paragraphs(element)))
                    yield from cell
                case _:
                    yield from self.paragraphs(element, depth, style)

    def _paragraph(self, element: Element, depth: int) -> Iterator[Paragraph]:
        """The paragraph, and then those of its text boxes."""
        style, boxes = self._style("paragraph", _attribute(element, "style-name")), list[Paragraph]()
        role = "heading" if name_of(element) == "h" else style.role or ("item" if depth else "paragraph")
        level = int(_attribute(element, "outline-level") or 1) if role == "heading" else depth
        shown = self._runs(element, style.looks, boxes)
        runs = [_omitted(element, left_out.COMMENT)] if style.hidden else list(shown)
        for run in runs:
            run.looks -= style.usual
        yield Paragraph(role, runs, level, indent=style.indent, hang=style.hang)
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
                boxes += (inside := list(self.paragraphs(element)))
                in_line = name == "frame" and _attribute(element, "anchor-type") in ("as-char", "")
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
        self.notes += [replace(each, note=note) for each in self.paragraphs(element)]


def _why_omitted(element: Element) -> str:
    name = name_of(element)
    if name == "content-control" and _attribute(element, "showing-place-holder") == "true":
        return left_out.PROMPT
    if name == "section" and _BIBLIOGRAPHY.search(_attribute(element, "name")):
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
        looks["monospaced"] = bool(styled_text.MONOSPACED.search(font))
    return looks


def _attributes(element: Element) -> dict[str, str]:
    """Without their namespaces."""
    return {str(key).rpartition("}")[2]: str(value) for key, value in element.items()}


def _attribute(element: Element, name: str) -> str:
    return _attributes(element).get(name, "")
