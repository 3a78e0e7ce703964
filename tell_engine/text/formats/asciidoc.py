"""AsciiDoc, as Asciidoctor reads it. No Python parser of it keeps positions."""

import re
from collections.abc import Iterator

from tell_engine.text.blocks import Content
from tell_engine.text.formats.builder import Inline, Line, Outline, lines_of, separated_cells
from tell_engine.text.left_out import CODE, COMMENT, MARKUP, QUOTATION, REFERENCES, reason_to_skip


def _constrained(sign: str) -> str:
    return rf"(?<![\w{sign}]){sign}(?=\S)((?:[^{sign}]|(?<=\w){sign}(?=\w))++)(?<=\S){sign}(?!\w)"


def _doubled(sign: str) -> str:
    return rf"{sign}{sign}((?:[^{sign}]|{sign}(?!{sign}))++){sign}{sign}"


_ADDRESS = r"\b(?:https?|link|xref|mailto):[^\s\[\]]{1,500}+"
_INLINE = Inline(
    r"\\`+*_#<\[({a-z&",
    ("escaped", r"\\([^\w\s])"),
    ("text", r"""(?<=["'])`([^`]++)`(?=["'])"""),
    ("code", r"``([^`']++)``"),
    ("code", r"(?<!\w)`(?=\S)([^`]++)`"),
    ("nothing", r"(`)(?=')"),
    ("object", r"\+\+\+([^+]++)\+\+\+"),
    ("escaped", r"\+\+([\W_]{1,20}?)\+\+"),
    ("code", r"(?<!\w)" + _doubled(r"\+")),
    ("code", _constrained(r"\+")),
    ("nothing", r"(?<= )(\+)(?=\n|\Z)"),
    ("strong", _doubled(r"\*")),
    ("strong", _constrained(r"\*")),
    ("emphasis", _doubled("_")),
    ("emphasis", _constrained("_")),
    ("deleted", r"\[\.?line-through\]#([^#]++)#"),
    ("text", r"(?:\[[\w. -]{1,50}\])?" + _constrained("#")),
    ("link", r"<<[^<>,]++,\s*+([^<>]++)>>"),
    ("object", r"<<([^<>]++)>>"),
    ("link", rf"{_ADDRESS}\[([^\[\]=^]++)\^?\]"),
    ("object", rf"{_ADDRESS}\[([^\[\]]*+)\]"),
    ("escaped", r"\b(https?://[^\s\[\]]++)"),
    ("note", r"footnote:[\w-]*+\[((?:[^\[\]]|\[[^\[\]]*+\])++)\]"),
    ("nothing", r"(\[\[\[?[^\[\]]++\]\]\]?|\(\(\([^()]++\)\)\)|(?:footnote|indexterm):\w*+\[[^\[\]]*+\])"),
    ("object", r"\b([a-z]{2,20}+::?[^\s\[\]]{0,200}+\[[^\[\]]*+\])"),
    ("object", r"(\{[\w-]++\}(?:[^\s\[\]{]*+\[[^\[\]]*+\])?|&#?\w++;)"),
    spellings={"{plus}": "+", "{nbsp}": " ", "{apos}": "'", "{quot}": '"', "{vbar}": "|", "{empty}": ""},
)

_HEADING = re.compile(r"(?:={1,6}|#{1,6}) +(?=\S)")
_UNDERLINE = re.compile(r"([-=~^+])\1+")
_BULLET = re.compile(r"(?:(\*{1,5}|-|\.{1,5})|\d{1,3}\.|<[\d.]+>) +(?:\[[ x*]\] +)?")
_TERM = re.compile(r"(\S.{0,500}?)(?::{2,4}|;;)(?: +|$)")
_ADMONITION = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): +")
_ATTRIBUTES = re.compile(r"""\[(?!.*\] )(?:.{0,200}\bstyle=["']?|\s*)([\w-]*+)(=?).*\]""")
_CONDITIONAL = re.compile(r"ifn?def::[^\s\[]*+\[(.+)\]")
_NOT_PROSE = re.compile(r":!?\w[\w-]*!?:(?: .*)?|\w+::\S*\[.*\]|'{3,}|<{3,}|-{3}|\*{3}")
_BLOCK_TITLE = re.compile(r"\.[^\s.]")
_DELIMITER = re.compile(r"([-.+/_=*])\1{3,}|--|[|,:!]={3,}|```.*")
_CELL = re.compile(r"(?:(?<!\S)[\d.+*<>^]{0,8}([adehlms])?)?(?<!\\)\|")
_LITERAL_COLUMN = re.compile(r"""cols=["']?[\d\s.,;%*<>^~adehs]*+[lm]""")
_TABLE_FORMAT = re.compile(r"""format=["']?([cdt])sv""")
_SEPARATORS = {",": ",", "c": ",", ":": ":", "d": ":", "t": "\t"}
"""By the first character of a table's delimiter, or of the name of its format."""
_UNREAD_BLOCKS = {"_": QUOTATION, "/": COMMENT, "+": MARKUP}


def read(source: str) -> Content:
    return _Reader(source).read()


class _Reader:
    def __init__(self, source: str) -> None:
        self.outline, self.lines = Outline(source, _INLINE), lines_of(source)
        self.last_index = {line.text: index for index, line in enumerate(self.lines) if not line.indent}
        self.rest: Iterator[tuple[int, Line]] = enumerate(self.lines)
        self.markers: list[str] = []
        """The bullet of each open list, outermost first."""
        self.style = self.attributes = ""
        """The style that lines such as `[source]` gave to the next block, and all their text."""
        self.attached = False
        """Whether the next block belongs to the open list item."""
        self.awaits_text = False
        """Whether the last line was a term without its description."""

    def read(self) -> Content:
        outline = self.outline
        for index, line in self.rest:
            if conditional := _CONDITIONAL.fullmatch(line.text):
                line = line.part(*conditional.span(1))._replace(indent=0)
            if line.text.startswith("//") and not line.text.startswith("///"):
                outline.comment(line, "//")
            elif line.text.startswith(("ifdef::", "ifndef::", "ifeval::", "endif::")):
                continue
            elif line.text in ("", "+"):
                outline.end_paragraph()
                self.attached |= line.text == "+"
            elif _NOT_PROSE.fullmatch(line.text):
                outline.skip(MARKUP, self._continued(line))
            elif attributes := _ATTRIBUTES.fullmatch(line.text):
                outline.skip(MARKUP, [line])
                self.style = self.style if attributes[2] else attributes[1] or self.style
                self.attributes += line.text
            elif self._underlines_a_title(line):
                outline.single(outline.paragraph.pop(), "heading")
            elif _BLOCK_TITLE.match(line.text) and not outline.paragraph:
                outline.single(line.part(1), "heading")
            else:
                self._content(index, line)
                self.style = self.attributes = ""
        return outline.finish()

    def _continued(self, line: Line) -> list[Line]:
        """An attribute's value goes on in the next line after a backslash or a plus sign."""
        lines = [line]
        while lines[-1].text.endswith((" \\", " +")) and (following := next(self.rest, None)):
            lines.append(following[1])
        return lines

    def _underlines_a_title(self, line: Line) -> bool:
        above = self.outline.paragraph
        same_length = len(above) == 1 and abs(len(above[0].text) - len(line.text)) <= 1
        return same_length and not self.markers and _UNDERLINE.fullmatch(line.text) is not None

    def _content(self, index: int, line: Line) -> None:
        outline, attached, self.attached = self.outline, self.attached, False
        starts_block, describes = not outline.paragraph, self.awaits_text and not attached
        self.awaits_text = False
        # A section that is styled as a bibliography may start with the writer's own words.
        reason = None if _HEADING.match(line.text) else reason_to_skip(self.style)
        if not line.indent and _DELIMITER.fullmatch(line.text):
            self._delimited(index, line.text, reason)
        elif starts_block and reason:
            outline.skip(reason, [line, *self._until("")])
        elif line.text.startswith(("* [[[", "- [[[")):
            outline.skip(REFERENCES, [line, *self._until("")])
        elif line.text.startswith("-- ") and not starts_block and _is_quoted(outline.paragraph):
            quoted, outline.paragraph = outline.paragraph, []
            outline.skip(QUOTATION, quoted)
        elif (bullet := _BULLET.match(line.text)) and (starts_block or self.markers):
            marker = bullet[1] or "1."
            kept = self.markers.index(marker) if marker in self.markers else len(self.markers)
            self.markers[kept:] = [marker]
            outline.item(line.part(bullet.end()), len(self.markers))
        elif (term := _TERM.match(line.text)) and (describes or not (starts_block and line.indent)):
            # A term such as `--force` or `<path>` is a command's syntax.
            if line.text[0] in "-<[":
                outline.skip(MARKUP, [line.part(*term.span(1))])
            else:
                outline.single(line.part(*term.span(1)), None, editable=False)
            outline.paragraph = [line.part(term.end())]
            self.awaits_text = term.end() == len(line.text)
        elif not starts_block or (describes and line.indent):
            outline.paragraph.append(line)
        elif line.indent or line.text.startswith("> "):
            outline.skip(CODE if line.indent else QUOTATION, [line, *self._until("")])
        else:
            if not attached:
                self.markers.clear()
                outline.keep_lists(0)
            if heading := _HEADING.match(line.text):
                outline.single(line.part(heading.end()), "heading")
            else:
                label = _ADMONITION.match(line.text)
                outline.paragraph = [line.part(label.end() if label else 0)]

    def _delimited(self, index: int, opener: str, reason: str | None) -> None:
        outline = self.outline
        outline.end_paragraph()
        closer = "```" if opener.startswith("```") else opener
        if (opener == "--" or opener[0] in "=*") and not reason:
            return
        # A block that has not been closed yet hides only its first paragraph.
        inside = self._until(closer if self.last_index.get(closer, 0) > index else "")
        if reason or opener[0] not in "|,:!":
            outline.skip(reason or _UNREAD_BLOCKS.get(opener[0], CODE), inside)
            return
        outline.builder.kind, outline.builder.editable = "cell", not _LITERAL_COLUMN.search(self.attributes)
        named = _TABLE_FORMAT.search(self.attributes)
        if separator := _SEPARATORS.get(named[1] if named else opener[0]):
            for cell in separated_cells(inside, separator):
                outline.builder.block(cell, _INLINE, editable=False)
        else:
            self._table(inside)
        outline.builder.kind, outline.builder.editable = None, True

    def _until(self, closer: str) -> list[Line]:
        """Takes the lines before the closing one."""
        inside = []
        for _, line in self.rest:
            if line.text == closer and not (closer and line.indent):
                break
            if not closer and line.text == "+" and not line.indent:
                self.attached = True
                break
            inside.append(line)
        return inside

    def _table(self, lines: list[Line]) -> None:
        outline, delimiter, style = self.outline, "", None

        def add(part: Line) -> None:
            if delimiter or style in ("l", "m"):
                outline.builder.skip_line(_UNREAD_BLOCKS.get(delimiter[:1], CODE), part)
            else:
                outline.paragraph.append(part)

        for line in lines:
            if _DELIMITER.fullmatch(line.text):
                outline.end_paragraph()
                delimiter = "" if delimiter or line.text[0] in "=*!" or line.text == "--" else line.text
            elif delimiter:
                add(line)
            elif not line.text or _ATTRIBUTES.fullmatch(line.text):
                outline.skip(MARKUP, [line])
            elif line.text.startswith("//"):
                outline.comment(line, "//")
            else:
                at = 0
                for bar in _CELL.finditer(line.text):
                    add(line.part(at, bar.start()))
                    outline.end_paragraph()
                    at, style = bar.end(), bar[1]
                add(line.part(at))
        outline.end_paragraph()


def _is_quoted(paragraph: list[Line]) -> bool:
    return paragraph[0].text.startswith('"') and paragraph[-1].text.endswith('"')
