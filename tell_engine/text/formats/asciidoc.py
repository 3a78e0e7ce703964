"""AsciiDoc, as Asciidoctor reads it. No Python parser of it keeps positions."""

import re
from collections.abc import Iterator

from tell_engine.text.blocks import Content
from tell_engine.text.formats.builder import Inline, Line, Outline, lines_of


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
    ("code", _doubled(r"\+")),
    ("code", _constrained(r"\+")),
    ("nothing", r"(?<= )(\+)(?=\n|\Z)"),
    ("strong", _doubled(r"\*")),
    ("strong", _constrained(r"\*")),
    ("emphasis", _doubled("_")),
    ("emphasis", _constrained("_")),
    ("object", r"\[\.?line-through\]#([^#]++)#"),
    ("text", r"(?:\[[\w. -]{1,50}\])?" + _constrained("#")),
    ("link", r"<<[^<>,]++,\s*+([^<>]++)>>"),
    ("object", r"<<([^<>]++)>>"),
    ("link", rf"{_ADDRESS}\[([^\[\]=^]++)\^?\]"),
    ("object", rf"({_ADDRESS})\[[^\[\]]*+\]"),
    ("escaped", r"\b(https?://[^\s\[\]]++)"),
    (
        "nothing",
        r"(\[\[\[?[^\[\]]++\]\]\]?|\(\(\([^()]++\)\)\)|(?:footnote|indexterm):\w*+\[[^\[\]]*+\])",
    ),
    ("object", r"\b([a-z]{2,20}+::?[^\s\[\]]{0,200}+\[[^\[\]]*+\])"),
    ("object", r"(\{[\w-]++\}(?:[^\s\[\]{]*+\[[^\[\]]*+\])?|&#?\w++;)"),
    spellings={"{plus}": "+", "{nbsp}": " ", "{apos}": "'", "{quot}": '"', "{vbar}": "|", "{empty}": ""},
)

_HEADING = re.compile(r"(?:={1,6}|#{1,6}) +(?=\S)")
_UNDERLINE = re.compile(r"([-=~^+])\1+")
_BULLET = re.compile(r"(?:(\*{1,5}|-|\.{1,5})|\d{1,3}\.|<[\d.]+>) +(?:\[[ x*]\] +)?")
_TERM = re.compile(r"(\S.{0,200}?)(?::{2,4}|;;)(?: +|$)")
_ADMONITION = re.compile(r"(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION): +")
_ATTRIBUTES = re.compile(r"\[(?!.*\] )\s*([\w-]*).*\]")
_NOT_PROSE = re.compile(r":!?\w[\w-]*!?:(?: .*)?|\w+::\S*\[.*\]|'{3,}|<{3,}|-{3}|\*{3}")
_BLOCK_TITLE = re.compile(r"\.[^\s.]")
_DELIMITER = re.compile(r"([-.+/_=*])\1{3,}|--|[|,:!]={3,}|```.*")
_CELL = re.compile(r"(?:(?<!\S)[\d.+*<>^]{0,8}[adehlms]?)?(?<!\\)\|")
_STYLES_WITHOUT_PROSE = frozenset(
    """asciimath comment ditaa graphviz latexmath listing literal mermaid pass plantuml quote source stem
    synopsis verse""".split()
)


def read(source: str) -> Content:
    return _Reader(source).read()


class _Reader:
    def __init__(self, source: str) -> None:
        self.outline, self.lines = Outline(source, _INLINE), lines_of(source)
        self.last_index = {line.text: index for index, line in enumerate(self.lines) if not line.indent}
        self.rest: Iterator[tuple[int, Line]] = enumerate(self.lines)
        self.markers: list[str] = []
        """The bullet of each open list, outermost first."""
        self.style = ""
        """The style that an attribute line such as `[source]` gave to the next block."""
        self.attached = False
        """Whether the next block belongs to the open list item."""

    def read(self) -> Content:
        for index, line in self.rest:
            if line.text.startswith("//") and not line.text.startswith("///"):
                self.outline.comment(line, "//")
            elif line.text in ("", "+") or _NOT_PROSE.fullmatch(line.text):
                self.outline.end_paragraph()
                self.attached |= line.text == "+"
            elif attributes := _ATTRIBUTES.fullmatch(line.text):
                self.outline.end_paragraph()
                self.style = attributes[1] or self.style
            elif self._underlines_a_title(line):
                self.outline.single(self.outline.paragraph.pop(), "heading")
            elif _BLOCK_TITLE.match(line.text) and not self.outline.paragraph:
                self.outline.single(line.part(1), "heading")
            else:
                self._content(index, line)
                self.style = ""
        self.outline.end_paragraph()
        return self.outline.builder.content

    def _underlines_a_title(self, line: Line) -> bool:
        above = self.outline.paragraph
        same_length = len(above) == 1 and abs(len(above[0].text) - len(line.text)) <= 1
        return same_length and not self.markers and _UNDERLINE.fullmatch(line.text) is not None

    def _content(self, index: int, line: Line) -> None:
        outline, attached, self.attached = self.outline, self.attached, False
        starts_block = not outline.paragraph
        if not line.indent and _DELIMITER.fullmatch(line.text):
            outline.end_paragraph()
            self._delimited(index, line.text)
        elif starts_block and self.style in _STYLES_WITHOUT_PROSE:
            self._until("")
        elif (bullet := _BULLET.match(line.text)) and (starts_block or self.markers):
            marker = bullet[1] or "1."
            kept = self.markers.index(marker) if marker in self.markers else len(self.markers)
            self.markers[kept:] = [marker]
            outline.item(line.part(bullet.end()), len(self.markers))
        elif (term := _TERM.match(line.text)) and not (starts_block and line.indent):
            outline.end_paragraph()
            # A term such as `--force` or `<path>` is a command's syntax.
            if line.text[0] not in "-<[":
                outline.single(line.part(*term.span(1)), None, editable=False)
            outline.paragraph = [line.part(term.end())]
        elif not starts_block:
            outline.paragraph.append(line)
        elif line.indent or line.text.startswith("> "):
            self._until("")
        else:
            if not attached:
                self.markers.clear()
                outline.keep_lists(0)
            if heading := _HEADING.match(line.text):
                outline.single(line.part(heading.end()), "heading")
            else:
                label = _ADMONITION.match(line.text)
                outline.paragraph = [line.part(label.end() if label else 0)]

    def _delimited(self, index: int, opener: str) -> None:
        closer = "```" if opener.startswith("```") else opener
        holds_prose = opener == "--" or opener[0] in "=*"
        if holds_prose and self.style not in _STYLES_WITHOUT_PROSE:
            return
        # A block that has not been closed yet hides only its first paragraph.
        inside = self._until(closer if self.last_index.get(closer, 0) > index else "")
        if opener.startswith("|"):
            self._table(inside)

    def _until(self, closer: str) -> list[Line]:
        """Takes the lines before the closing one."""
        inside = []
        for _, line in self.rest:
            if line.text == closer and not (closer and line.indent):
                break
            inside.append(line)
        return inside

    def _table(self, lines: list[Line]) -> None:
        outline, in_code = self.outline, False
        outline.builder.kind = "cell"
        for line in lines:
            is_delimiter = _DELIMITER.fullmatch(line.text) is not None
            in_code ^= is_delimiter and line.text[0] not in "=*"
            if in_code or is_delimiter or not line.text or _ATTRIBUTES.fullmatch(line.text):
                outline.end_paragraph()
            elif line.text.startswith("//"):
                outline.comment(line, "//")
            else:
                at = 0
                for bar in _CELL.finditer(line.text):
                    outline.paragraph.append(line.part(at, bar.start()))
                    outline.end_paragraph()
                    at = bar.end()
                outline.paragraph.append(line.part(at))
        outline.end_paragraph()
        outline.builder.kind = None
