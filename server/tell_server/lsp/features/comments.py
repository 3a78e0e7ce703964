"""Where to put a comment to TELL so that the document renders as it did.

In Markdown, a comment on a line of its own ends a paragraph, splits a list and breaks a table. In a
paragraph or a list it goes at the end of a line instead, and a table is only ever ignored whole.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from tell_engine.text import Block, Document, Span
from tell_engine.text.formats import COMMIT, MARKDOWN, MARKUP, front_matter
from tell_server.workspace.files import LINE_END

Insertion = tuple[int, str]
"""An offset, and what to put there."""

_BULLET = re.compile(r"\S+ +")


def can_go(document: Document, spans: Sequence[Span]) -> bool:
    """Whether comments can go around each of the spans. In front matter, the reader would see them."""
    if document.format == MARKDOWN:
        return min(spans)[0] >= front_matter.length(document.source)
    ends = {index for span in spans if span[0] < span[1] for index in _touched(document, span)}
    return bool(ends) and all(_can_surround(document, document.blocks[index]) for index in ends)


def ignore_line(document: Document, offset: int, rule: str) -> list[Insertion]:
    """Nothing where no comment can go."""
    index, _ = _touched(document, (offset, offset + 1))
    block, comment = document.blocks[index], _comment(document, "tell-ignore-next-line", rule)
    line, (first, _) = document.lines.locate(offset)[0], _lines_of(document, block)
    if block.prose.kind == "cell" or document.format != MARKDOWN:
        return []
    # In a heading, a comment could become part of the heading's anchor.
    if block.prose.kind != "heading" and _ends_in_prose(document, block, line):
        return [_at_end_of(document, line, _comment(document, "tell-ignore-line", rule))]
    if line == first:
        return [_above(document, index, comment)]
    return [_at_end_of(document, line - 1, comment)] if _ends_in_prose(document, block, line - 1) else []


def _ends_in_prose(document: Document, block: Block, line: int) -> bool:
    """Code, a link's address or a tag may run across the line end, and a comment would fall inside."""
    line_end = document.lines.span(line)[1]
    if block.span[1] <= line_end:
        return not document.source[block.span[1] : line_end].strip("*_~ \t")
    spaces = (block.back(*space.span()) for space in re.finditer(" ", block.prose.text))
    return any(start <= line_end < end for start, end in spaces)


def ignore_region(document: Document, span: Span, rule: str | None) -> list[Insertion]:
    """The whole of each block that the span touches."""
    first, last = _touched(document, span)
    return [
        _above(document, first, _comment(document, "tell-off", rule)),
        _below(document, last, _comment(document, "tell-on", rule)),
    ]


def ignore_file(document: Document, rule: str | None) -> list[Insertion]:
    """Above the first prose that follows any front matter and can take a comment."""
    if document.format == MARKDOWN:
        first, _ = _touched(document, (front_matter.length(document.source), len(document.source)))
    else:
        first = next(index for index, block in enumerate(document.blocks) if _can_surround(document, block))
    return [_above(document, first, _comment(document, "tell-ignore-file", rule))]


def for_mdx(insertion: str) -> str:
    """MDX has comments of its own, and an HTML one would break the writer's build."""
    return insertion.replace("<!--", "{/*").replace("-->", "*/}")


def _comment(document: Document, command: str, rule: str | None) -> str:
    opener, closer = document.format.comment
    return opener + (f"{command} {rule}" if rule else command) + closer


def _touched(document: Document, span: Span) -> tuple[int, int]:
    first = bisect_right(document.blocks, span[0], key=lambda block: block.span[1])
    last = bisect_left(document.blocks, span[1], key=lambda block: block.span[0]) - 1
    first = min(first, len(document.blocks) - 1)
    return first, max(first, last)


def _above(document: Document, index: int, comment: str) -> Insertion:
    block = document.blocks[index]
    if document.format != MARKDOWN:
        return block.span[0], comment + _gap(document)
    line = _lines_of(document, block)[0]
    while block.prose.kind == "cell" and line and "|" in _text(document, line - 1):
        line -= 1
    start, margin = document.lines.span(line)[0], _margin(document, line)
    if block.bullet_of is not None and index:
        before = document.blocks[index - 1]
        above = _lines_of(document, before)[1]
        between = (_text(document, n).strip(" \t>") for n in range(above + 1, line))
        if before.prose.kind == "item" and not any(between):
            return _at_end_of(document, above, comment)
        # Indented past the bullet, the comment belongs to the item above.
        bullet = _BULLET.match(document.source, start + len(margin))
        if bullet and all(items[0] != index for items in document.lists):
            margin += " " * len(bullet[0])
    return start, margin + comment + _line_end(document)


def _below(document: Document, index: int, comment: str) -> Insertion:
    block = document.blocks[index]
    if document.format != MARKDOWN:
        return block.span[1], _gap(document) + comment
    first, line = _lines_of(document, block)
    if block.prose.kind == "item" or block.bullet_of is not None:
        return _at_end_of(document, line, comment)
    if block.prose.kind == "cell":
        while "|" in _text(document, line + 1):
            line += 1
    elif block.prose.kind == "heading" and re.fullmatch(r"[ \t>]*(=+|-+)\s*", _text(document, line + 1)):
        line += 1
    return document.lines.span(line)[1], _line_end(document) + _margin(document, first) + comment


def _at_end_of(document: Document, line: int, comment: str) -> Insertion:
    """Before the spaces or the backslash that make a hard break."""
    text = _text(document, line)
    return document.lines.span(line)[0] + len(text.removesuffix("\\").rstrip()), f" {comment}"


def _lines_of(document: Document, block: Block) -> tuple[int, int]:
    start, end = block.span
    return document.lines.locate(start)[0], document.lines.locate(end - 1)[0]


def _text(document: Document, line: int) -> str:
    start, end = document.lines.span(line)
    return document.source[start:end]


def _margin(document: Document, line: int) -> str:
    text = _text(document, line)
    return text[: len(text) - len(text.lstrip(" \t>"))]


def _line_end(document: Document) -> str:
    first = LINE_END.search(document.source)
    return first[0] if first else "\n"


# Other formats have many places in which a comment would show or would change the structure. So a comment
# goes only around a block that is known to be safe, and the quick fixes use the settings everywhere else.

_GIT_REMOVES_COMMENTS = re.compile(r"^# .*'#' will be ignored", re.MULTILINE)
"""Git says this unless it has been set to keep such lines, or to start them with another character."""
_INDENTED_LINE_FOLLOWS = re.compile(r"\s*[\r\n][ \t]+\S")
_TABLE_BORDER = re.compile(r"^=+(?: +=+)+ *\r?\n(?=(.*))", re.MULTILINE)
"""A border of a simple table in reStructuredText, and the next line, which is blank after the last border."""


def _can_surround(document: Document, block: Block) -> bool:
    format, source, lines, (start, end) = document.format, document.source, document.lines, block.span
    if format not in MARKUP and not (format == COMMIT and _GIT_REMOVES_COMMENTS.search(source)):
        return False
    if format.name == "html":
        return True
    first, last = lines.locate(start)[0], lines.locate(end - 1)[0]
    before, after = source[lines.span(first)[0] : start], source[end : lines.span(last)[1]]
    if format.name == "latex":
        return not (before + after).strip()
    # In reStructuredText, a comment would swallow the indented lines that follow it, or become a table's row.
    if format.name == "rst" and (_INDENTED_LINE_FOLLOWS.match(source, end) or _is_in_table(source, start)):
        return False
    neighbours = (source[slice(*lines.span(n))] for n in (first - 1, last + 1) if 0 <= n < len(lines))
    stands_alone = not before and not "".join([after, *neighbours]).strip()
    return block.prose.kind == "paragraph" and stands_alone


def _gap(document: Document) -> str:
    """What separates a comment from its block. In LaTeX, a blank line would start a new paragraph."""
    return _line_end(document) * {"html": 0, "latex": 1}.get(document.format.name, 2)


def _is_in_table(source: str, offset: int) -> bool:
    after_borders = _TABLE_BORDER.findall(source, 0, offset + 1)
    return bool(after_borders and after_borders[-1].strip())
