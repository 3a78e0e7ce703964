"""Org. tree-sitter-org leaves inline markup unparsed, and the rest is simple to read by lines."""

import re
from bisect import bisect_left
from collections import defaultdict

from tell_engine.text.blocks import Content
from tell_engine.text.formats.builder import Inline, Line, Outline, limit_nesting, lines_of
from tell_engine.text.left_out import CODE, COMMENT, MARKUP, PROSE_BLOCKS, reason_to_skip

_BEFORE = r"""(?<![^\s\-({\['"“‘—–*/_\u200b])"""
_AFTER = r"""(?![^\s\-.,;:!?'")}\[\]\\”’—–*/_\u200b])"""


def _between(sign: str) -> str:
    return rf"{_BEFORE}{sign}(?=\S)((?>\[\[[^\[\]]++\]|.){{1,500}}?)(?<=\S){sign}{_AFTER}"


_INLINE = Inline(
    r"\[=~*/_+\\<@{s-",
    ("link", r"\[\[[^\[\]]++\]\[((?:[^\[\]]|\[[^\[\]]*+\])++)\]\]"),
    ("object", r"\[\[([^\[\]]++)\]\]"),
    ("note", r"\[fn:[\w-]*+:((?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])++)\]"),
    ("nothing", r"\[(fn:[\w-]*+|\d*+[/%]\d*+)\]"),
    ("object", r"\[((?:cite[:/]|\d{4}-\d\d-\d\d)[^\[\]]*+)\]"),
    ("code", _between("=")),
    ("code", _between("~")),
    ("code", r"\bsrc_\w++(?:\[[^\[\]]*+\])?\{([^{}]*+)\}"),
    ("strong", _between(r"\*")),
    ("emphasis", _between("/")),
    ("text", _between("_")),
    ("deleted", _between(r"\+")),
    ("object", r"\\[(\[]((?:[^\\]|\\[^()\[\]])*+)\\[)\]]"),
    ("nothing", r"(\\\\(?=\n|\Z)|<<[^<>]++>>>?|@@\w++:[^@]*+@@)"),
    ("object", r"(\\[A-Za-z]++(?:\{[^{}]*+\})*+|<\d{4}-\d\d-\d\d[^<>]*+>)"),
    spellings={"---": "—"},
)

_HEADING = re.compile(r"\*+ +(?:(?:TODO|DONE|NEXT|WAITING) +)?(?:\[#\w\] +)?")
_HIDDEN_HEADING = re.compile(rf"{_HEADING.pattern}(?:COMMENT(?!\S)|.*:noexport:\S*+$)")
_TAGS = re.compile(r"(?<=\s):[\w@#%:]+:$")
_BULLET = re.compile(r"(?:[-+*]|\d{1,3}[.)])(?:\s+|$)(?:\[@\d+\] +)?(?:\[[ xX-]\] +)?")
_OPENER = re.compile(r"#\+begin_(\w+)|\\begin\{([\w*]+)\}|:([\w-]+):$", re.IGNORECASE)
_CLOSER = re.compile(r"#\+end_(\w+)|\\end\{([\w*]+)\}|:end:$", re.IGNORECASE)
_TITLE = re.compile(r"#\+(?:sub)?title:", re.IGNORECASE)
_CAPTION = re.compile(r"#\+caption(?:\[[^\]]*\])?:", re.IGNORECASE)
_NOT_PROSE = re.compile(r"#\+|:[\w+-]+:(?:\s|$)|-{5,}$|\|-|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):")
_CELL = re.compile(r"\|([^|]*)")


def read(source: str) -> Content:
    outline, lines = Outline(source, _INLINE), lines_of(source)
    closers: dict[str, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        if closer := _CLOSER.match(line.text):
            closers[_name(closer)].append(index)
    indents: list[int] = []
    guesses: dict[int, int] = {}
    """For each open block of an unknown kind, by the index of its last line: the index of its first block."""
    resume, content = 0, outline.builder.content
    for index, line in enumerate(lines):
        if index < resume:
            continue
        if index in guesses:
            outline.end_paragraph()
            content.keep_if_prose(guesses.pop(index))
        elif not line.indent and _HIDDEN_HEADING.match(line.text):
            resume = _end_of_subtree(lines, index)
            outline.skip(COMMENT, lines[index:resume])
        elif line.text == "#" or line.text.startswith("# "):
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
            if opener := _OPENER.match(line.text):
                outline.skip(MARKUP, [line])
                ends, reason = closers[name := _name(opener)], _reason_to_skip(opener)
                # As in Org itself, a block that is never closed is ordinary text.
                if line.text.lower() != ":end:" and (after := bisect_left(ends, index)) < len(ends):
                    if reason:
                        outline.skip(reason, lines[index + 1 : ends[after]])
                        resume = ends[after] + 1
                    elif name not in PROSE_BLOCKS:
                        guesses.setdefault(ends[after], len(content.blocks))
                        limit_nesting(len(guesses))
            else:
                _read_line(line, outline)
    return outline.finish()


def _reason_to_skip(opener: re.Match[str]) -> str | None:
    if drawer := opener[3]:
        return COMMENT if drawer.lower() in ("properties", "logbook") else None
    return CODE if opener[0].lower() == "#+begin_example" else reason_to_skip(_name(opener).rstrip("*"))


def _end_of_subtree(lines: list[Line], at: int) -> int:
    peer = re.compile(rf"\*{{1,{lines[at].text.index(' ')}}} ")
    later = range(at + 1, len(lines))
    return next((i for i in later if not lines[i].indent and peer.match(lines[i].text)), len(lines))


def _name(delimiter: re.Match[str]) -> str:
    """Every drawer ends in the same way, so drawers have no name here."""
    return (delimiter[1] or delimiter[2] or "").lower()


def _read_line(line: Line, outline: Outline) -> None:
    if heading := (not line.indent and _HEADING.match(line.text)) or _TITLE.match(line.text):
        tags = _TAGS.search(line.text)
        outline.single(line.part(heading.end(), tags.start() if tags else None), "heading")
    elif caption := _CAPTION.match(line.text):
        outline.single(line.part(caption.end()), "paragraph")
    elif line.text[:2] in (":", ": "):
        outline.end_paragraph()
        outline.builder.skip_line(CODE, line.part(1))
    elif _NOT_PROSE.match(line.text) or _CLOSER.match(line.text):
        outline.skip(MARKUP, [line])
    elif line.text.startswith("|"):
        for cell in _CELL.finditer(line.text):
            outline.single(line.part(*cell.span(1)), "cell")
    else:
        outline.paragraph.append(line)
