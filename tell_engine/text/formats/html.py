"""HTML, read by the standard library's parser, which opens no link and expands no entity of its own."""

import re
from collections import Counter
from html import unescape
from html.parser import HTMLParser

from tell_engine.text import left_out
from tell_engine.text.blocks import Content
from tell_engine.text.formats.builder import Builder, Style
from tell_engine.text.formats.markdown_dialects import JINJA_COMMENT
from tell_engine.text.prose import Kind
from tell_engine.text.tidy import OBJECT

_STYLES: dict[str, Style] = {
    "b": "strong",
    "strong": "strong",
    "i": "emphasis",
    "em": "emphasis",
    "a": "link",
}
_KINDS: dict[str, Kind] = {"td": "cell", "th": "cell"}
_KINDS |= {f"h{level}": "heading" for level in range(1, 7)}
_LISTS = frozenset({"ul", "ol", "menu"})
_CODE = frozenset("code kbd samp tt var".split())
_OBJECTS = frozenset("del math s strike svg".split())
_SILENT_INLINE = frozenset("button rt select sup".split())
_SILENT_BLOCKS = frozenset("blockquote nav noscript pre script style template textarea title xmp".split())
_INLINE = frozenset(
    "abbr bdi bdo big cite data dfn font input ins label mark nobr ruby small span sub time u wbr".split()
)
_WITHIN_A_LINE = {*_INLINE, *_STYLES, *_CODE, *_OBJECTS, *_SILENT_INLINE, "br", "img", "q"}
"""Every other tag ends a block."""
_CLASSES_WITHOUT_PROSE = frozenset("headerlink katex math mermaid sig sourceCode".split())
_REASONS = {
    "blockquote": left_out.QUOTATION,
    **dict.fromkeys(("del", "s", "strike"), left_out.DELETED),
    **dict.fromkeys((*_CODE, "div", "pre", "script", "style", "xmp"), left_out.CODE),
}
_TEMPLATE_COMMENT = re.compile(
    JINJA_COMMENT
    + r"""| \{%-?\ *comment\b (?:(?!\{%-?\ *(?:end)?comment).)*+ \{%-?\ *endcomment\ *-?%\}
        | \{\{!-- (?:(?!\{\{!|--\}\}).)*+ --\}\} | <%-- (?:(?!<%--|--%>).)*+ --%>""",
    re.VERBOSE | re.DOTALL,
)
"""Those of Jinja, Django, Liquid, Handlebars and JSP."""
_OWN_REPORT = re.compile(r"<!doctype html>\s+<!-- TELL report")
"""A report quotes the findings on other files."""
_TAG = re.compile(r"</?\w[^<>]*+>|\{%[^{}]*+\}")
_ENTITY = re.compile(r"&#?\w{1,32};")
_FRONT_MATTER = re.compile(r"\A\ufeff?---\r?\n.*?\n---", re.DOTALL)


def read(source: str) -> Content:
    if own := _OWN_REPORT.match(source):
        return Content(comments=[("tell-ignore-file", own.span())])
    text = _TEMPLATE_COMMENT.sub(lambda comment: " " * len(comment[0]), source)
    reader = _Reader(text)
    # Entities are hidden from the parser so that its text keeps the source's length. It rejects some `<![`.
    # It is never closed, since that takes quadratic time over a tag that has no end.
    reader.feed(text.replace("&", "_").replace("<![", "<! "))
    reader.end_hidden(len(source))
    reader.builder.close()
    content = reader.builder.content
    content.skip(left_out.MARKUP, source[: reader.prose_start], (0, reader.prose_start))
    content.skip(left_out.MARKUP, source[reader.here :], (reader.here, len(source)))
    for comment in _TEMPLATE_COMMENT.finditer(source):
        content.skip(left_out.COMMENT, _TAG.sub(" ", comment[0]).strip("{}<>#%!-"), comment.span())
    return content


class _Reader(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.source, self.builder = source, Builder(source)
        self.line_starts = [0, *(match.end() for match in re.finditer("\n", source))]
        self.prose_start = front.end() if (front := _FRONT_MATTER.match(source)) else 0
        self.hidden = ""
        """The element that is being passed over."""
        self.outside, self.inside = Counter[str](), Counter[str]()
        """How many of each element are open around that one, and from it inwards."""
        self.hidden_start = 0
        self.hidden_text: list[str] = []

    @property
    def here(self) -> int:
        line, column = self.getpos()
        return self.line_starts[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        builder, start = self.builder, self.here
        end = start + len(self.get_starttag_text() or "")
        for name, value in attrs:
            if value and name in ("alt", "content", "placeholder", "title"):
                builder.content.skip(left_out.MARKUP, value, (start, end))
        if self._still_hidden(tag):
            self.inside[tag] += 1
            self.hidden_text.append("" if tag in _WITHIN_A_LINE and tag != "br" else "\n\n")
            return
        if tag not in _WITHIN_A_LINE:
            builder.close()
        classes = (dict(attrs).get("class") or "").split()
        is_marked = tag in ("a", "div", "dt", "span") and not _CLASSES_WITHOUT_PROSE.isdisjoint(classes)
        if is_marked or any(tag in tags for tags in (_CODE, _OBJECTS, _SILENT_INLINE, _SILENT_BLOCKS)):
            self.hidden, self.hidden_start, self.hidden_text, self.inside = tag, start, [], Counter([tag])
            return
        self.outside[tag] += 1
        if tag in _STYLES:
            builder.open_mark(_STYLES[tag], self.source[start:end].replace("&amp;", "&"))
        elif tag in _KINDS:
            builder.kind = _KINDS[tag]
        elif tag in _LISTS:
            builder.open_list()
        elif tag == "li":
            builder.start_item()
        elif tag == "p" and builder.kind == "heading":
            builder.kind = None
        else:
            builder.put({"br": " ", "img": OBJECT, "q": '"'}.get(tag, ""), start, end)

    def handle_endtag(self, tag: str) -> None:
        builder, start = self.builder, self.here
        end = self.source.find(">", start) + 1
        if self._still_hidden(tag):
            # As in a browser, the end of a block also ends whatever was left open in it.
            if self.inside[tag] > 0 or self.outside[tag] <= 0 or tag in _WITHIN_A_LINE or tag == "p":
                self.inside[tag] = max(0, self.inside[tag] - 1)
                if not self.inside[self.hidden]:
                    self.end_hidden(end, closed=True)
                return
            self.end_hidden(start)
        self.outside[tag] = max(0, self.outside[tag] - 1)
        if tag in _STYLES:
            builder.close_mark(_STYLES[tag])
        elif tag == "q":
            builder.put('"', start, end)
        elif tag not in _WITHIN_A_LINE:
            builder.close()
            if tag in _KINDS or tag == "table":
                builder.kind = None
            elif tag in _LISTS:
                del builder.lists[-1:]

    def handle_data(self, data: str) -> None:
        at, end = max(self.here, self.prose_start), self.here + len(data)
        if self.hidden:
            self.hidden_text.append(self.source[at:end])
            return
        for entity in _ENTITY.finditer(self.source, at, end):
            self.builder.copy(at, entity.start())
            self.builder.put(unescape(entity[0]), *entity.span())
            at = entity.end()
        self.builder.copy(at, end)

    def handle_comment(self, data: str) -> None:
        span = self.here, self.source.find(">", self.here + len(data)) + 1
        if not self.hidden and data.lstrip().startswith("tell-"):
            self.builder.comment(data, *span)
        else:
            self.builder.content.skip(left_out.COMMENT, _TAG.sub(" ", data), span)

    def end_hidden(self, end: int, *, closed: bool = False) -> None:
        tag, self.hidden, span = self.hidden, "", (self.hidden_start, end)
        text, self.hidden_text = unescape("".join(self.hidden_text)), []
        if closed and tag in _CODE:
            self.builder.code(text, *span)
            return
        self.builder.content.skip(_REASONS.get(tag, left_out.MARKUP), text, span)
        if closed and (tag in _OBJECTS or tag == "span"):
            self.builder.put(OBJECT, *span)

    def _still_hidden(self, tag: str) -> bool:
        """An inline element that was left open, such as `<code>`, hides nothing beyond its paragraph."""
        if self.hidden in _WITHIN_A_LINE and self.hidden != "del" and tag in ("p", "li", "td"):
            self.end_hidden(self.here)
        return bool(self.hidden)
