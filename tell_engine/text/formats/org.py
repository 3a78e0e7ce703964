"""Org. tree-sitter-org leaves inline markup unparsed, and the rest is simple to read by lines."""

import re
from bisect import bisect_left
from collections import defaultdict

from tell_engine.text.blocks import Content
from tell_engine.text.formats.builder import Inline, Line, Outline, lines_of

_BEFORE = r"""(?<![^\s\-({\['"“‘—–*/_\u200b])"""
_AFTER = r"""(?![^\s\-.,;:!?'")}\[\]\\”’—–*/_\u200b])"""


def _between(sign: str) -> str:
    return rf"{_BEFORE}{sign}(?=\S)((?>\[\[[^\[\]]++\]|.){{1,500}}?)(?<=\S){sign}{_AFTER}"


_INLINE = Inline(
    r"\[=~*/_+\\<@{s-",
    ("link", r"\[\[[^\[\]]++\]\[((?:[^\[\]]|\[[^\[\]]*+\])++)\]\]"),
    ("object", r"\[\[([^\[\]]++)\]\]"),
    ("nothing", r"\[(fn:[\w-]*+(?::[^\[\]]*+)?|\d*+[/%]\d*+)\]"),
    ("object", r"\[((?:cite[:/]|\d{4}-\d\d-\d\d)[^\[\]]*+)\]"),
    ("code", _between("=")),
    ("code", _between("~")),
    ("code", r"\bsrc_\w++(?:\[[^\[\]]*+\])?\{([^{}]*+)\}"),
    ("strong", _between(r"\*")),
    ("emphasis", _between("/")),
    ("text", _between("_")),
    ("object", _between(r"\+")),
    ("object", r"\\[(\[]((?:[^\\]|\\[^()\[\]])*+)\\[)\]]"),
    ("nothing", r"(\\\\(?=\n|\Z)|<<[^<>]++>>>?|@@\w++:[^@]*+@@)"),
    ("object", r"(\\[A-Za-z]++(?:\{[^{}]*+\})*+|<\d{4}-\d\d-\d\d[^<>]*+>)"),
    spellings={"---": "—"},
)

_HEADING = re.compile(r"\*+ +(?:(?:TODO|DONE|NEXT|WAITING) +)?(?:\[#\w\] +)?")
_TAGS = re.compile(r"(?<=\s):[\w@#%:]+:$")
_BULLET = re.compile(r"(?:[-+*]|\d{1,3}[.)])(?:\s+|$)(?:\[@\d+\] +)?(?:\[[ xX-]\] +)?")
_OPENER = re.compile(r"#\+begin_(\w+)|\\begin\{([\w*]+)\}|:([\w-]+):$", re.IGNORECASE)
_CLOSER = re.compile(r"#\+end_(\w+)|\\end\{([\w*]+)\}|:end:$", re.IGNORECASE)
_TITLE = re.compile(r"#\+(?:sub)?title:", re.IGNORECASE)
_NOT_PROSE = re.compile(r"#\+|:(?:\s|$)|:[\w+-]+:(?:\s|$)|-{5,}$|\|-|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):")
_CELL = re.compile(r"\|([^|]*)")
_PROSE_BLOCKS = frozenset("abstract caution center important info note notes tip warning".split())


def read(source: str) -> Content:
    outline, lines = Outline(source, _INLINE), lines_of(source)
    closers: dict[str, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        if closer := _CLOSER.match(line.text):
            closers[_name(closer)].append(index)
    indents: list[int] = []
    resume = 0
    for index, line in enumerate(lines):
        if index < resume:
            continue
        if line.text == "#" or line.text.startswith("# "):
            outline.comment(line, "#")
        elif not line.text:
            outline.end_paragraph()
        elif (bullet := _BULLET.match(line.text)) and (line.indent or line.text[0] != "*"):
            indents[bisect_left(indents, line.indent) :] = [line.indent]
            outline.item(line.part(bullet.end()), len(indents))
        else:
            if indents and line.indent <= indents[-1]:
                del indents[bisect_left(indents, line.indent) :]
                outline.keep_lists(len(indents))
            if (opener := _OPENER.match(line.text)) and (name := _name(opener)) not in _PROSE_BLOCKS:
                outline.end_paragraph()
                ends = closers[name]
                # As in Org itself, a block that is never closed is ordinary text.
                if line.text.lower() != ":end:" and (after := bisect_left(ends, index)) < len(ends):
                    resume = ends[after] + 1
            else:
                _read_line(line, outline)
    outline.end_paragraph()
    return outline.builder.content


def _name(delimiter: re.Match[str]) -> str:
    """Every drawer ends in the same way, so drawers have no name here."""
    return (delimiter[1] or delimiter[2] or "").lower()


def _read_line(line: Line, outline: Outline) -> None:
    if heading := (not line.indent and _HEADING.match(line.text)) or _TITLE.match(line.text):
        tags = _TAGS.search(line.text)
        outline.single(line.part(heading.end(), tags.start() if tags else None), "heading")
    elif _NOT_PROSE.match(line.text):
        outline.end_paragraph()
    elif line.text.startswith("|"):
        for cell in _CELL.finditer(line.text):
            outline.single(line.part(*cell.span(1)), "cell")
    else:
        outline.paragraph.append(line)
