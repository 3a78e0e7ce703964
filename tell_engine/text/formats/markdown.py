"""Turn the Markdown parser's events into blocks of prose."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import pyromark

from tell_engine.remembered import shared
from tell_engine.text import left_out
from tell_engine.text.blocks import Content
from tell_engine.text.formats import front_matter
from tell_engine.text.formats import markdown_dialects as dialects
from tell_engine.text.formats.builder import Builder, Style, limit_nesting
from tell_engine.text.formats.markdown_sections import OPTIONS, Sections
from tell_engine.text.offsets import OffsetMap, Span, pieced, substitute
from tell_engine.text.tidy import OBJECT

_MARKS: dict[str, Style] = {"Strong": "strong", "Emphasis": "emphasis", "Link": "link"}
_INLINE = frozenset(
    """Code SoftBreak HardBreak Strong /Strong Emphasis /Emphasis Link /Link Image Strikethrough InlineHtml
    FootnoteReference TaskListMarker""".split()
)
"""Every other event but text ends a block."""
_ADDRESSES = ("Autolink", "Email")
_CODE_TAG = re.compile(r"<(/?)(?:code|kbd|tt|samp|script|style)(?:\s[^>]*)?(?<!/)>", re.IGNORECASE)
_COMPONENT = re.compile(r"<(/?)[A-Z][a-z][^<>]*(?<!/)>")
_COMMENT = re.compile(r"<!--\s*(tell-[^<>]*)-->")
_ANCHOR = re.compile(r"""<a\s(?:[^<>]*?\s)?href=["']?([^\s"'<>]*)""", re.IGNORECASE)
_TITLED_DEFINITION = re.compile(r"""^\[[^\[\]^]++\]: *+\S++ ++["'(].*""", re.MULTILINE)
"""It is also a way to write a comment, as in `[//]: # (this)`."""
_CONTINUATION_BYTE = re.compile(rb"[\x80-\xbf]")

MAX_NESTING = 1000
"""Of lists, and of block quotes."""
MAX_EMBEDDING = 50
"""Of admonitions and HTML blocks, each of which is parsed anew."""

Event = tuple[str, Any, int, int]
"""A name, a value and a span. A tag's name is `Paragraph` at its start and `/Paragraph` at its end."""


def read(source: str) -> Content:
    """Raises TellError past a limit."""
    head, body = dialects.split(source)
    return read_mapped(body, OffsetMap(shift=len(head)) if head else None, front_matter.read(head))


def read_body(source: str, *, plain: bool = False) -> Content:
    """For a text that can have no front matter, such as a comment in code."""
    return read_mapped("".join(dialects.split(source)), None, plain=plain)


def read_mapped(
    text: str, offsets: OffsetMap | None, content: Content | None = None, *, plain: bool = False
) -> Content:
    """For a text that was derived from the source. `offsets` leads from the one to the other.

    In `plain` text, signs such as `%%` are not taken for the comments of a Markdown dialect.
    """
    content = content or Content()
    content.kept.append(sections := Sections(text))
    # The syntax of dialects can reach over any cut, so it has to be looked for in the whole text.
    if sections.have_dialects:
        commonmark, offsets = _as_commonmark(content, text, offsets, plain)
        if commonmark != text:
            content.kept.append(sections := Sections(commonmark))
    start = open_components = 0
    for section, definitions in sections:
        done = _read_section(section, definitions, open_components, plain)
        content.extend(done.content, OffsetMap(outer=offsets, shift=start))
        content.kept.append(done)
        start, open_components = start + len(section), done.open_components
    content.comments.sort(key=lambda comment: comment[1])
    return content


@shared
def _read_section(text: str, definitions: str, open_components: int, plain: bool) -> "_Reader":
    reader = _Reader(Content(), None, 0, plain, open_components)
    reader.read(text, definitions)
    return reader


def _as_commonmark(
    content: Content, text: str, offsets: OffsetMap | None, plain: bool
) -> tuple[str, OffsetMap | None]:
    """The text without the syntax of dialects, and the map back. Comments to TELL are added to `content`."""
    if not plain:
        text, removed, comments = dialects.remove(text, Builder(text, content, offsets).skip_text)
        content.comments += [(comment, OffsetMap(outer=offsets).back(*span)) for comment, span in comments]
        if removed.pieces:
            offsets = OffsetMap(removed.pieces, offsets)
    return dialects.without_extensions(text, Builder(text, content, offsets).skip_text), offsets


class _Reader:
    """One pass over one text. Markdown embedded in HTML or an admonition gets a reader of its own."""

    def __init__(
        self, content: Content, offsets: OffsetMap | None, depth: int, plain: bool, open_components: int = 0
    ) -> None:
        self.content, self.offsets, self.depth, self.plain = content, offsets, depth, plain
        self.builder = Builder("", content, offsets)
        self.anchor: tuple[int, str] | None = None
        """Where the text of an open `<a>` starts, and its address."""
        self.in_code_tag = False
        self.last_break = ""
        """How the thematic break just before starts. It may stand for an admonition's first line."""
        self.open_components = open_components
        """How many of MDX's components are open."""

    def read(self, text: str, definitions: str = "") -> None:
        builder, events = self.builder, _events(text, definitions)
        for name, value, start, end in events:
            if name == "Text" and self.in_code_tag:
                builder.skip_text(left_out.CODE, value, start, end)
                builder.put(OBJECT, start, end)
            elif name == "Text":
                builder.put(value, start, end)
            elif name in _INLINE:
                self._inline(name, value, (start, end), events)
            else:
                builder.close()
                self.in_code_tag, self.anchor = False, None
                is_callout = name == "BlockQuote" and dialects.CALLOUT.match(text, start)
                self._block(name, "Callout" if is_callout else value, (start, end), events)
                self.last_break = text[start : start + len(dialects.ADMONITION)] if name == "Rule" else ""
        builder.close()
        for definition in _TITLED_DEFINITION.finditer(text) if "]:" in text else ():
            builder.skip_text(left_out.MARKUP, definition[0], *definition.span())

    def _inline(self, name: str, value: Any, span: Span, events: Iterator[Event]) -> None:
        builder = self.builder
        match name:
            case "Code":
                builder.code(value, *span)
            # Tools that wrap lines break them after a compound's hyphen too.
            case "SoftBreak" if builder.ends_in_hyphen():
                pass
            case "SoftBreak" | "HardBreak":
                builder.put(" ", *span)
            case "Link" if value["link_type"] in _ADDRESSES:
                _text_inside(name, events)
                builder.put(OBJECT, *span)
                builder.mark_address(builder.length - 1, value["dest_url"])
            case "Image" | "Strikethrough":
                reason = left_out.MARKUP if name == "Image" else left_out.DELETED
                title = value["title"] if value else ""
                builder.skip_text(reason, f"{_text_inside(name, events)}\n\n{title}", *span)
                builder.put(OBJECT, *span)
            case "Strong" | "Emphasis" | "Link":
                builder.open_mark(_MARKS[name], value["dest_url"] if name == "Link" else "")
                if name == "Link" and value["link_type"] == "Inline":
                    builder.skip_text(left_out.MARKUP, value["title"], *span)
            case "/Strong" | "/Emphasis" | "/Link":
                builder.close_mark(_MARKS[name[1:]])
            case "InlineHtml":
                dialects.skip_html(value, *span, builder.skip_text)
                self._note_html(value, OffsetMap([(0, len(value), *span)], self.offsets))
                if value.lower().startswith("<br"):
                    builder.put(" ", *span)
                if tag := _CODE_TAG.match(value):
                    self.in_code_tag = not tag[1]
                if anchor := _ANCHOR.match(value):
                    self.anchor = builder.length, anchor[1]
                elif self.anchor and value.lower() == "</a>":
                    builder.mark_address(*self.anchor)
                    self.anchor = None

    def _block(self, name: str, value: Any, span: Span, events: Iterator[Event]) -> None:
        builder = self.builder
        holds_prose = self.last_break == dialects.ADMONITION or self.open_components
        match name:
            case "Heading":
                builder.kind = "heading"
            case "TableCell":
                builder.kind = "cell"
            case "/Heading" | "/TableCell":
                builder.kind = None
            case "List":
                builder.open_list(MAX_NESTING)
            case "/List":
                builder.lists.pop()
            case "Item":
                builder.start_item()
            case "/Item":
                builder.bullet_of = None
            # A block quote is somebody else's words, unless it is an alert or callout such as `> [!NOTE]`.
            case "BlockQuote" if value is None:
                builder.skip_text(left_out.QUOTATION, _text_inside(name, events), *span)
            case "CodeBlock" if self.last_break == dialects.QUOTING_ADMONITION:
                builder.skip_text(left_out.QUOTATION, _text_inside(name, events), *span)
            case "CodeBlock" if value == "Indented" and holds_prose:
                self._embed(*self._contents(name, events))
            case "CodeBlock" if value != "Indented" and (named := dialects.DIRECTIVE.match(value["Fenced"])):
                builder.skip_text(left_out.MARKUP, value["Fenced"], *span)
                self._directive(named[1], *self._contents(name, events), span)
            case "CodeBlock":
                builder.skip_text(left_out.CODE, _text_inside(name, events), *span)
            case "HtmlBlock":
                html, offsets = self._contents(name, events)
                self._note_html(html, offsets)
                text, untagged = dialects.without_tags(html, Builder(html, self.content, offsets).skip_text)
                # What is left of a stray opener such as `<?` would be read as HTML for ever.
                if text != html:
                    self._embed(text, OffsetMap(untagged.pieces, offsets))

    def _directive(self, name: str, text: str, offsets: OffsetMap, span: Span) -> None:
        """Quarto names a block of code in the same way, so an unknown one must be mostly sentences."""
        body, removed = substitute(text, dialects.DIRECTIVE_OPTIONS, lambda _: "")
        self.builder.skip_text(left_out.MARKUP, text.removesuffix(body), *span)
        offsets, before = OffsetMap(removed.pieces, offsets), len(self.content.blocks)
        if name in left_out.PROSE_BLOCKS:
            self._embed(body, offsets)
        elif reason := left_out.reason_to_skip(name):
            self.builder.skip_text(reason, body, *span)
        elif left_out.words_in_sentences(body, left_out.CODE):
            self._embed(body, offsets)
            self.content.keep_if_prose(before)

    def _contents(self, name: str, events: Iterator[Event]) -> tuple[str, OffsetMap]:
        """The raw lines of a code or HTML block, without the indent of its containers."""
        inside = takewhile(lambda event: event[0] != "/" + name, events)
        return pieced((event[1:] for event in inside), self.offsets)

    def _embed(self, text: str, offsets: OffsetMap) -> None:
        if text.strip():
            limit_nesting(self.depth + 1, MAX_EMBEDDING)
            text, back = _as_commonmark(self.content, text, offsets, self.plain)
            _Reader(self.content, back, self.depth + 1, self.plain).read(text)

    def _note_html(self, html: str, offsets: OffsetMap) -> None:
        self.content.comments += [(m[1], offsets.back(*m.span())) for m in _COMMENT.finditer(html)]
        for closing in _COMPONENT.findall(html):
            self.open_components = max(0, self.open_components + (-1 if closing else 1))


def _events(text: str, definitions: str) -> Iterator[Event]:
    """The parser's events, flattened, with its byte ranges turned into code points."""
    wide = [] if text.isascii() else [match.start() for match in _CONTINUATION_BYTE.finditer(text.encode())]
    parsed: Any = pyromark.events_with_range(definitions + text, options=OPTIONS)
    skipped = len(definitions.encode())
    for event, where in parsed:
        start, end = where["start"] - skipped, where["end"] - skipped
        if start < 0:
            continue
        if wide:
            start, end = start - bisect_left(wide, start), end - bisect_left(wide, end)
        value: Any
        name, value = (event, None) if isinstance(event, str) else event.popitem()
        if name in ("Start", "End"):
            tag, value = (value, None) if isinstance(value, str) else value.popitem()
            name = tag if name == "Start" else "/" + tag
        yield name, value, start, end


def _text_inside(name: str, events: Iterator[Event]) -> str:
    """Takes the events up to the end of the tag that has just started."""
    depth, closing, texts = 1, "/" + name, []
    for inner, value, *_ in events:
        if inner in (name, closing):
            depth += 1 if inner == name else -1
        if not depth:
            break
        limit_nesting(depth, MAX_NESTING)
        if inner in ("Text", "Html"):
            texts.append(value)
        elif inner.endswith("Break"):
            texts.append(" ")
        elif inner not in _INLINE:
            texts.append("\n\n")
    return "".join(texts)
