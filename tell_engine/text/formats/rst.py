"""reStructuredText, with Sphinx's roles and directives.

docutils keeps no columns, and tree-sitter-rst reads no tables and takes quadratic time on unclosed markup.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, islice, pairwise
from operator import attrgetter, itemgetter

from tell_engine.text import left_out
from tell_engine.text.blocks import Content
from tell_engine.text.formats.builder import Builder, Inline, Line, limit_nesting, lines_of, separated_cells

_ROLE = r":[\w+.-]{1,40}+(?::[\w+.-]{1,40}+){0,2}:"
_TARGET = r"\s<[^`<>]*+>"
_INLINE = Inline(
    r"\\`:*|\[_",
    ("nothing", r"\\(\s|\Z)"),
    ("escaped", r"\\(.)"),
    # pandoc writes code inside a link's text, although docutils does not nest markup.
    ("link", rf"(?<!\w)`((?:``[^`]++``|[^`<])+?){_TARGET}`__?"),
    ("code", r"``(?=\S)((?:[^`]|`(?!`))++`*?)``(?!`)"),
    ("strong", r":strong:`([^`]++)`"),
    ("emphasis", r":(?:emphasis|dfn):`([^`]++)`"),
    ("link", rf":(?:ref|doc|term|download):`([^`<]+?){_TARGET}`"),
    ("link", r":term:`([^`]++)`"),
    ("code", rf"{_ROLE}`([^`]++)`"),
    ("link", r"(?<!\w)`(?=\S)([^`<]++)`__?"),
    ("code", rf"(?<!\w)_?`(?=\S)([^`]++)`(?:{_ROLE}|__?)?"),
    ("strong", r"(?<![\w*])\*\*(?=\S)((?:[^*]|\*(?!\*))++)(?<=\S)\*\*(?!\w)"),
    ("emphasis", r"(?<![\w*])\*(?=\S)([^*]++)(?<=\S)\*(?!\w)"),
    ("object", r"(?<!\w)\|(?=\S)([^|]++)(?<=\S)\|_{0,2}"),
    ("nothing", r"\[([#*]?[\w.-]*+)\]_"),
    ("nothing", r"(?<=[^\W_])(__?)(?![\w/-]|\.\w)"),
    ("nothing", r"(?<=\s)(::)\Z"),
    ("escaped", r"(:):\Z"),
)

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1+")
_BULLET = re.compile(r"(?:([-*+•])|\(?(?:\d{1,3}|#|[a-z]|[ivx]{1,5})[.)])(?:\s+|$)")
_QUOTED_LITERAL = re.compile(r"[!#-'+/;-@\\^~]")
"""Code after `::` needs no indent if its lines start with a sign such as `>` or `$`."""
_FIELD = re.compile(r":([^:`\s][^:`]*):(?:\s+|$)")
_OPTION = re.compile(r"--?\w[^\s,]*+(?:,? [^\s,]++){0,6}(?:\s\s+|$)")
_EXPLICIT = re.compile(r"\.\.(?:\s+(?:([\w.:+-]+?) ?::(?=\s|$)|(\[[#*\d][\w-]*\]))?|$)|__ ")
_NOT_A_COMMENT = {"[": left_out.REFERENCES, "|": left_out.MARKUP, "_": left_out.MARKUP}
"""Citations, substitutions and targets, by their first character."""
_FENCE = re.compile(r"```[^`]*")
"""It belongs to Markdown, but is common in docstrings."""
_PARAMETER = re.compile(r"[\w*\\, ]+ : ")
"""A name and its type, as NumPy's docstrings have them."""
_GRID_BORDER = re.compile(r"\+[-=][-=+]+\+")
_SIMPLE_BORDER = re.compile(r"=+(?: +=+)+")
_NOT_A_QUOTATION = (_BULLET, _FIELD, _OPTION, _EXPLICIT, _GRID_BORDER, _SIMPLE_BORDER)
_FIELD_WITHOUT_PROSE = re.compile(r"(?:r|var)?type\b|meta\b|tocdepth|orphan|nosearch")

_ADMONITIONS = frozenset(
    "attention caution danger error hint important note seealso tip todo warning".split()
)
"""Their text may start on the directive's own line."""
_VERSION_NOTES = frozenset("deprecated versionadded versionchanged versionremoved".split())
_TITLED = frozenset("admonition csv-table list-table rubric sidebar table topic".split())
_WITH_PROSE = left_out.PROSE_BLOCKS | frozenset(
    """attribute class classmethod cmdoption compound confval csv-table data decorator describe directive enum
    envvar event exception function group-tab hlist macro member method module option property role rst-class
    rubric staticmethod struct type var""".split()
)
"""Their body is prose, and their arguments are not. A directive that is not listed may hold code."""

_CellLine = tuple[int, int, Line]
"""One line of a drawn table's cell, after the numbers of its row and its column."""


def read(source: str) -> Content:
    reader = _Reader(source)
    reader.body(lines_of(source))
    reader.builder.close()
    return reader.builder.content


class _Reader:
    def __init__(self, source: str) -> None:
        self.builder, self.depth = Builder(source), 0

    def body(self, lines: list[Line]) -> None:
        """Reads a document, or what a list item, a directive or a definition holds."""
        self.depth += 1
        limit_nesting(self.depth)
        margin, outer_lists = _margin(lines, 0), len(self.builder.lists)
        at, list_style, after_colons = 0, None, False
        while at < len(lines):
            line = lines[at]
            if not line.text:
                at += 1
                continue
            bullet = None if _is_title(lines, at) else _BULLET.match(line.text)
            style = bullet[1] or "numbered" if bullet and line.indent == margin else None
            if style != list_style:
                del self.builder.lists[outer_lists:]
                if list_style := style:
                    self.builder.open_list()
            end = _end_of_indent(lines, at + 1, margin)
            if line.indent > margin and after_colons:
                self.builder.skip(left_out.CODE, lines[at:end])
            elif line.indent > margin:
                self._indented(lines[at:end])
            elif after_colons and not bullet and _QUOTED_LITERAL.match(line.text):
                end = _end_of_paragraph(lines, at)
                self.builder.skip(left_out.CODE, lines[at:end])
            elif bullet:
                first, rest = line.part(bullet.end()), lines[at + 1 : end]
                self.builder.start_item()
                self.body([first._replace(indent=min(first.indent, _margin(rest, first.indent))), *rest])
            else:
                end = self._element(lines, at, end)
            last = next(each for each in reversed(lines[at:end]) if each.text)
            after_colons = last.text.endswith("::") and not _EXPLICIT.match(last.text)
            at = end
        del self.builder.lists[outer_lists:]
        self.depth -= 1

    def _indented(self, lines: list[Line]) -> None:
        """This is a quotation, unless it is a list, a table or a directive, indented for the look."""
        content, first = self.builder.content, lines[0]
        before = len(content.blocks)
        self.body(lines)
        is_definition = len(lines) > 1 and lines[1].text and lines[1].indent > first.indent
        if is_definition and not _BULLET.match(first.text):
            content.keep_if_prose(before)
        elif not any(marker.match(first.text) for marker in _NOT_A_QUOTATION):
            content.leave_out(before, left_out.QUOTATION)

    def _element(self, lines: list[Line], at: int, end: int) -> int:
        """`end` is where the lines that are indented under this one end. Returns where the element ends."""
        line, under = lines[at], lines[at + 1 : end]
        if explicit := _EXPLICIT.match(line.text):
            self._explicit(explicit, line, under)
        elif marker := _FIELD.match(line.text) or _OPTION.match(line.text):
            if _FIELD_WITHOUT_PROSE.match(line.text, 1):
                self.builder.skip(left_out.MARKUP, lines[at:end])
            else:
                self._hanging(line.part(marker.end()), under)
        elif _GRID_BORDER.fullmatch(line.text):
            end = _end_of_paragraph(lines, at)
            self._table(_grid_cells(lines[at:end]))
        elif _SIMPLE_BORDER.fullmatch(line.text):
            end = _end_of_simple_table(lines, at)
            self._table(_simple_cells(lines[at:end]))
        elif line.text.startswith(">>>"):
            end = _end_of_paragraph(lines, at)
            self.builder.skip(left_out.CODE, lines[at + 1 : end])
        elif _FENCE.fullmatch(line.text):
            closers = (index for index in range(at + 1, len(lines)) if lines[index].text.startswith("```"))
            end = next(closers, at) + 1
            self.builder.skip(left_out.CODE, lines[at + 1 : end - 1])
        elif not _ADORNMENT.fullmatch(line.text):
            end = self._paragraph(lines, at)
        elif at + 2 < len(lines) and lines[at + 2].text == line.text:
            self.builder.block([lines[at + 1]], _INLINE, "heading")
            end = at + 3
        else:
            end = at + 1
        return end

    def _paragraph(self, lines: list[Line], at: int) -> int:
        margin, end = lines[at].indent, at + 1
        if _is_title(lines, at):
            self.builder.block([lines[at]], _INLINE, "heading")
            return end + 1
        while end < len(lines) and lines[end].text and lines[end].indent == margin:
            if lines[end].text.startswith((">>>", "```", ".. ")) or _FIELD.match(lines[end].text):
                break
            end += 1
        text = [line.part(1) if line.text[:2] in ("|", "| ") else line for line in lines[at:end]]
        is_term = end < len(lines) and bool(lines[end].text) and lines[end].indent > margin
        if is_term and _PARAMETER.match(text[0].text):
            self.builder.skip(left_out.MARKUP, text)
        else:
            # A glossary's terms are the targets of links.
            self.builder.block(text, _INLINE, editable=not is_term)
        if is_term and not text[-1].text.endswith("::"):
            at, end = end, _end_of_indent(lines, end, margin)
            self.body(lines[at:end])
        return end

    def _hanging(self, first: Line, rest: list[Line]) -> None:
        """Reads text that starts after a marker and goes on at any indent."""
        self.body([first._replace(indent=_margin(rest, first.indent)), *rest])

    def _explicit(self, marker: re.Match[str], line: Line, under: list[Line]) -> None:
        name, first = (marker[1] or "").lower().rpartition(":")[2], line.part(marker.end())
        if not name and not marker[2]:
            if reason := _NOT_A_COMMENT.get(first.text[:1]):
                self.builder.skip(reason, [first, *under])
            else:
                for each in (first, *under):
                    self.builder.comment(each.text, each.start, each.start + len(each.text))
            return
        head = _end_of_paragraph(under, 0)
        options = next((index for index in range(head) if _FIELD.match(under[index].text)), head)
        if name in _VERSION_NOTES:
            first = first.part(len(first.text.partition(" ")[0]))
        self.builder.skip(left_out.MARKUP, under[options:head])
        if marker[2] or name in _ADMONITIONS | _VERSION_NOTES:
            self._hanging(first, under[:options] + under[head:])
        else:
            self._directive(name.removeprefix("auto"), [first, *under[:options]], under[head:])

    def _directive(self, name: str, arguments: list[Line], body: list[Line]) -> None:
        builder, before = self.builder, len(self.builder.content.blocks)
        reason = left_out.reason_to_skip(name)
        is_unknown = not reason and name not in _WITH_PROSE
        if name in _TITLED:
            builder.block(arguments, _INLINE, "heading")
        elif is_unknown:
            builder.block(arguments, _INLINE, "paragraph")
            builder.content.keep_if_prose(before)
        else:
            builder.skip(reason or left_out.MARKUP, arguments)
        if reason and reason != left_out.QUOTATION:
            builder.skip(reason, body)
        elif name == "csv-table":
            for cell in separated_cells(body, ","):
                builder.block(cell, _INLINE, "cell", editable=False)
        else:
            outer, builder.kind = builder.kind, "cell" if name.endswith("table") else builder.kind
            self.body(body)
            builder.kind = outer
        if reason:
            builder.content.leave_out(before, reason)
        elif is_unknown:
            builder.content.keep_if_prose(before)

    def _table(self, cells: Iterable[_CellLine]) -> None:
        """A wrapped cell is one block, although the text of other cells may stand between its lines."""
        blocks = self.builder.content.blocks
        for _, row in groupby(cells, key=itemgetter(0)):
            first, by_column = len(blocks), defaultdict(list)
            for _, column, line in row:
                if line.text.strip("=-+ "):
                    by_column[column].append(line)
            for lines in by_column.values():
                if _EXPLICIT.match(lines[0].text):
                    self.builder.skip(left_out.MARKUP, lines)
                else:
                    self.builder.block(lines, _INLINE, "cell", editable=False)
            in_order = sorted(blocks[first:], key=attrgetter("span"))
            blocks[first:] = [block._replace(beside=number) for number, block in enumerate(in_order)]


def _grid_cells(lines: list[Line]) -> Iterator[_CellLine]:
    row = 0
    for line in lines:
        if line.text.startswith("|"):
            bars = [bar.start() for bar in re.finditer(r"(?<!\S)\||\|(?!\S)", line.text)]
            for column, (start, end) in enumerate(pairwise(bars)):
                yield row, column, line.part(start + 1, end)
        else:
            row += 1


def _simple_cells(lines: list[Line]) -> Iterator[_CellLine]:
    """A line that has nothing in the first column goes on with the row above."""
    row, columns = 0, [lines[0].indent + run.start() for run in re.finditer("=+", lines[0].text)]
    for line in lines:
        if line.text and line.indent < columns[1]:
            row += 1
        edges = [max(0, column - line.indent) for column in columns[: len(line.text) + line.indent]]
        for column, (start, end) in enumerate(pairwise([*edges, len(line.text)])):
            yield row, column, line.part(start, end)


def _margin(lines: list[Line], default: int) -> int:
    return min((line.indent for line in lines if line.text), default=default)


def _end_of_indent(lines: list[Line], at: int, margin: int) -> int:
    while at < len(lines) and (not lines[at].text or lines[at].indent > margin):
        at += 1
    return at


def _end_of_paragraph(lines: list[Line], at: int) -> int:
    return next((index for index in range(at, len(lines)) if not lines[index].text), len(lines))


def _end_of_simple_table(lines: list[Line], at: int) -> int:
    """Blank lines may stand between rows. A table without a closing border ends at the first of them."""
    borders = (index for index in range(at + 1, len(lines)) if _SIMPLE_BORDER.fullmatch(lines[index].text))
    for index in islice(borders, 2):
        if index + 1 == len(lines) or not lines[index + 1].text:
            return index + 1
    return _end_of_paragraph(lines, at)


def _is_title(lines: list[Line], at: int) -> bool:
    if at + 1 == len(lines):
        return False
    title, line = lines[at : at + 2]
    long_enough = len(line.text) >= min(4, len(title.text))
    return long_enough and line.indent == title.indent and _ADORNMENT.fullmatch(line.text) is not None
