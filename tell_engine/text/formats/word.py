"""Word files, read as they would be with every tracked change accepted.

python-docx would not do: it drops tracked insertions, and has no footnotes.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import cache

from tell_engine.text import left_out
from tell_engine.text.extracted import Extracted, Unit
from tell_engine.text.formats import styled_text
from tell_engine.text.formats.office_zip import Element, Package, name_of, opened, points
from tell_engine.text.formats.styled_text import Look, Marker, Paragraph, Role, Run
from tell_engine.text.tidy import OBJECT

KIND = "a Word file"

_REMOVED = ("del", "moveFrom")
_UNREAD = frozenset({"Fallback", "pPr", "rPr", "sdtPr", "tblPr", "sectPr", "rt"})
"""A `Fallback` repeats its neighbour for older programs."""
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": OBJECT}
_DRAWINGS = ("drawing", "pict", "object", "AlternateContent")
_NOTES: dict[str, Unit] = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_BIBLIOGRAPHY = re.compile(r"\s*(?:(?:ADDIN |MENDELEY_|Citavi)[\w. ]{0,40}?)?(?:BIBL|REFLIST|RW\.BIB)", re.I)
"""The instruction of a reference manager's field, or the tag of its content control."""
_EMBEDDED = "A document that is embedded in this one was left out. Saving the file in Word merges it in."

_Properties = dict[str, str]
"""By tag, such as {"b": "1", "numId": "4"}."""

_SWITCHES: dict[str, Look] = {"b": "strong", "i": "emphasis", "strike": "unread", "dstrike": "unread"}
_MARKERS: dict[str | None, Marker] = {"bullet": "bullet", "none": None}
_OFF = ("0", "false", "off")
_BODY_TEXT_LEVEL = "9"


def extract(data: bytes) -> Extracted:
    with opened(data, KIND) as package:
        word = WordFile(package)
    embeds = word.root.find(".//{*}altChunk") is not None
    return styled_text.laid_out(word.paragraphs, [_EMBEDDED] if embeds else [])


class WordFile:
    def __init__(self, package: Package) -> None:
        self.part = dict(related_parts(package, ""))["officeDocument"]
        """The name of the part that holds the body."""
        self.root = root = package.xml(self.part)
        related = related_parts(package, self.part)
        if name_of(root) != "document":
            raise ValueError("a spreadsheet or a presentation")

        def parsed(kind: str) -> Element:
            return next((package.xml(name) for of, name in related if of == kind), root.makeelement("none"))

        around = (package.xml(name) for kind, name in related if kind in ("header", "footer", "diagramData"))
        reader = _Reader(_Styles(parsed("styles"), parsed("numbering")), parsed("comments"))
        self.paragraphs = [Paragraph(runs=[Run(_text(each), omitted=left_out.MARGINS)]) for each in around]
        """Each run's origin is in the body. For a note or a text box, it is the place that refers to it."""
        self.paragraphs += reader.paragraphs(root)
        for unit, references in reader.references.items():
            notes = {value_of(note, "id"): note for note in parsed(f"{unit}s")} if references else {}
            for number, reference in enumerate(references, 1):
                note = notes.pop(value_of(reference, "id"), None)
                for paragraph in [] if note is None else reader.paragraphs(note, reference):
                    paragraph.note = unit, number
                    self.paragraphs.append(paragraph)


def relationships_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def related_parts(package: Package, part: str) -> list[tuple[str, str]]:
    """The kind, such as "styles", and the name of each. Whatever lies outside the file is left out."""
    if relationships_of(part) not in package:
        return []
    folder = "/" + posixpath.dirname(part)
    targets = {
        posixpath.normpath(posixpath.join(folder, each.get("Target", ""))).lstrip("/"): each.get("Type", "")
        for each in package.xml(relationships_of(part))
        if each.get("TargetMode") != "External"
    }
    return [(kind.rpartition("/")[2], name) for name, kind in targets.items() if name in package]


def value_of(element: Element | None, attribute: str = "val") -> str | None:
    if element is None:
        return None
    return element.get(element.tag.removesuffix(name_of(element)) + attribute)


class _Styles:
    def __init__(self, styles: Element, numbering: Element) -> None:
        self._styles = {value_of(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self._inherited, self.of_run = cache(self._with_ancestors), cache(self._of_run)
        abstract = numbering.iterfind("{*}abstractNum")
        schemes = {value_of(each, "abstractNumId"): _markers(each) for each in abstract}
        self._lists = {
            value_of(each, "numId"): schemes.get(value_of(each.find("{*}abstractNumId")), {})
            for each in numbering.iterfind("{*}num")
        }

    def of_paragraph(self, direct: Element | None) -> Paragraph:
        """A paragraph of that kind, without its text."""
        own = _properties(direct)
        role, inherited = self._inherited(own.get("pStyle"))
        properties = inherited | own
        outline = properties.get("outlineLvl", _BODY_TEXT_LEVEL)
        indent = _points(properties.get("left", ""))
        if role == "heading" or (role is None and outline != _BODY_TEXT_LEVEL):
            level = 1 if outline == _BODY_TEXT_LEVEL else int(outline) + 1
            return Paragraph("heading", level=level, indent=indent)
        if role is None and properties.get("numId", "0") != "0":
            depth = properties.get("ilvl", "0")
            marker = self._lists.get(properties["numId"], {}).get(depth, "bullet")
            return Paragraph("item", level=int(depth) + 1, marker=marker)
        return Paragraph(role or "paragraph", indent=indent, hang=_points(properties.get("hanging", "")))

    def _of_run(self, direct: Iterable[tuple[str, str]], style: str | None) -> frozenset[Look] | None:
        """None for hidden text. Bold is not emphasis in a paragraph whose style is bold, like a heading."""
        own, around = dict(direct), self._inherited(style)[1]
        role, inherited = self._inherited(own.get("rStyle"))
        properties = around | inherited | own
        if _is_on(properties, "vanish"):
            return None
        looks = {_SWITCHES[tag] for tag in _SWITCHES if _is_on(properties, tag) and not _is_on(around, tag)}
        if role == "code":
            looks.add("code")
        if styled_text.MONOSPACED.search(properties.get("rFonts", "")):
            looks.add("monospaced")
        return frozenset(looks)

    def _with_ancestors(self, style_id: str | None) -> tuple[Role | None, _Properties]:
        """Built-in styles have English names in every language's Word, though their ids are translated."""
        role, properties = None, _Properties()
        for _ in range(styled_text.MAX_ANCESTORS):
            if style_id is None or (style := self._styles.get(style_id)) is None:
                break
            role = role or styled_text.role_of_style(value_of(style.find("{*}name")) or "")
            properties = _properties(style.find("{*}rPr")) | _properties(style.find("{*}pPr")) | properties
            style_id = value_of(style.find("{*}basedOn"))
        return role, properties


def _properties(element: Element | None) -> _Properties:
    properties: _Properties = {}
    for child in () if element is None else element:
        if (name := name_of(child)) == "numPr":
            properties |= _properties(child)
        elif name == "ind":
            sides = {"left": value_of(child, "left") or value_of(child, "start")}
            sides["hanging"] = value_of(child, "hanging") or (value_of(child, "firstLine") and "0")
            properties |= {side: length for side, length in sides.items() if length}
        elif name != "rFonts":
            properties[name] = value_of(child) or "1"
        elif font := value_of(child, "asciiTheme") or value_of(child, "ascii"):
            properties[name] = font
    return properties


def _points(length: str) -> float:
    """A length without a unit is in twentieths of a point."""
    return int(length) / 20 if length.removeprefix("-").isdecimal() else points(length)


def _is_on(properties: _Properties, tag: str) -> bool:
    return properties.get(tag, "0") not in _OFF


def _markers(scheme: Element) -> dict[str | None, Marker]:
    """By level. The further paragraphs of an item are often saved as items with a blank bullet."""
    markers: dict[str | None, Marker] = {}
    for level in scheme.iterfind("{*}lvl"):
        kind = "none" if value_of(level.find("{*}lvlText")) == " " else value_of(level.find("{*}numFmt"))
        markers[value_of(level, "ilvl")] = _MARKERS.get(kind, "number")
    return markers


class _Reader:
    def __init__(self, styles: _Styles, comments: Element) -> None:
        self.styles = styles
        self.comments = {value_of(comment, "id"): comment for comment in comments}
        self.fields: list[str] = []
        """The instructions of the fields that are open. A field can reach over many paragraphs."""
        self.references: dict[Unit, list[Element]] = {"footnote": [], "endnote": []}
        """In the order of the text."""

    def paragraphs(self, container: Element, anchor: Element | None = None) -> list[Paragraph]:
        """`anchor` becomes the origin of all their runs."""
        found: list[Paragraph] = []
        runs: list[Run] = []
        for element in _outermost(container, ("p", "tc")):
            if name_of(element) == "tc":
                styled_text.mark_as_cell(cell := self.paragraphs(element, anchor))
                found += cell
                continue
            paragraph, boxes = self.styles.of_paragraph(element.find("{*}pPr")), list[Paragraph]()
            tags = [value_of(each.find("{*}sdtPr/{*}tag")) or "" for each in element.iterancestors("{*}sdt")]
            for run in self._runs(element, value_of(element.find("{*}pPr/{*}pStyle")), anchor, boxes):
                runs.append(run)
                if run.text.strip() and any(map(_BIBLIOGRAPHY.match, self.fields[:1] + tags)):
                    paragraph.role = "reference"
            # Where the end of a paragraph was deleted, its text runs on into the next.
            joins = any(element.find(f"{{*}}pPr/{{*}}rPr/{{*}}{tag}") is not None for tag in _REMOVED)
            if not joins or next(element.itersiblings("{*}p"), None) is None:
                paragraph.runs, runs = runs, []
                found += [paragraph] if paragraph.runs else []
            found += boxes
        return found

    def _runs(
        self, paragraph: Element, style: str | None, anchor: Element | None, boxes: list[Paragraph]
    ) -> Iterator[Run]:
        """Adds the paragraphs of any text boxes to `boxes`."""
        for run in _outermost(paragraph, ("r", "oMath")):
            if name_of(run) == "oMath":
                yield Run(OBJECT, origin=anchor)
                continue
            looks = self.styles.of_run(tuple(_properties(run.find("{*}rPr")).items()), style)
            omitted = left_out.COMMENT if looks is None else _why_omitted(run)
            if next(run.iterancestors("{*}hyperlink"), None) is not None:
                looks = frozenset[Look]({"link", *(looks or ())})
            for child in run:
                name, origin = name_of(child), child if anchor is None else anchor
                if text := _characters(child):
                    yield Run(text, looks or frozenset(), origin=origin, omitted=omitted)
                elif name in ("fldChar", "instrText"):
                    self._follow_field(child)
                elif omitted:
                    continue
                elif name in _NOTES and anchor is None:
                    self.references[_NOTES[name]].append(child)
                elif name == "commentReference" and value_of(child, "id") in self.comments:
                    yield Run(_text(self.comments.pop(value_of(child, "id"))), omitted=left_out.COMMENT)
                elif name in _DRAWINGS:
                    for box in _outermost(child, ("txbxContent",)):
                        boxes += self.paragraphs(box, origin)
                    for picture in child.iterfind(".//{*}docPr[@descr]"):
                        yield Run(picture.get("descr", ""), omitted=left_out.MARKUP)
                    if child.find("{*}inline") is not None:
                        yield Run(OBJECT, origin=origin)

    def _follow_field(self, element: Element) -> None:
        match value_of(element, "fldCharType"):
            case "begin":
                self.fields.append("")
            case "end":
                del self.fields[-1:]
            case None if self.fields:
                self.fields[-1] = (self.fields[-1] + (element.text or ""))[:100]


def _characters(child: Element) -> str | None:
    """The text that a child of a run stands for. Word saves an emoji as its code point."""
    if (name := name_of(child)) in ("t", "delText"):
        return child.text
    emoji = child.find("{*}Choice/{*}symEx") if name == "AlternateContent" else child
    if emoji is not None and name_of(emoji) == "symEx":
        return chr(int(value_of(emoji, "char") or "", 16)).encode(errors="replace").decode()
    return _CHARACTERS.get(name)


def _text(element: Element) -> str:
    parts = element.iter("{*}p", "{*}t")
    return "".join("\n\n" if name_of(each) == "p" else each.text or "" for each in parts)


def _why_omitted(run: Element) -> str:
    for holder in run.iterancestors("{*}del", "{*}moveFrom", "{*}tr", "{*}sdt"):
        if name_of(holder) in _REMOVED or holder.find("{*}trPr/{*}del") is not None:
            return left_out.DELETED
        if _is_on(_properties(holder.find("{*}sdtPr")), "showingPlcHdr"):
            return left_out.PROMPT
    return ""


def _outermost(container: Element, names: tuple[str, ...]) -> Iterator[Element]:
    """The elements with these names, through any wrappers such as insertions, links and content controls."""
    for child in container:
        name = name_of(child)
        if name in names:
            yield child
        elif name not in _UNREAD:
            yield from _outermost(child, names)
