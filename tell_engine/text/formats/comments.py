"""The comments and docstrings of source code, less licences, directives, tags and commented-out code.

Pygments tells comments from strings and code. It does not look inside them, so the rest is done here.
"""

import re
import time
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

from pygments.lexer import inherit
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Punctuation, String, Text

from tell_engine.errors import TellError
from tell_engine.text import left_out
from tell_engine.text.blocks import Content
from tell_engine.text.formats import markdown, rst
from tell_engine.text.formats.builder import Builder, Line, joined, lines_of
from tell_engine.text.ignores import merged
from tell_engine.text.offsets import Span
from tell_engine.text.tidy import OBJECT

_SECONDS = 5.0
_SECONDS_A_CHARACTER = 50e-6
"""Some lexers take quadratic time over unclosed comments. Ordinary code needs a small part of this."""

_NOT_REMARKS = (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
_COMMENT = re.compile(
    r"""  [rRuU]? (?P<quotes>"{3}|'{3}|"|') (?P<docstring> (?:\\.|[^\\])*? ) (?P=quotes)
        | /\*(?:[*!]++(?!/)<?)? (?P<c>.*?) (?:\*?\*/|\Z)
        | --\[=*\[ (?P<lua>.*?) (?:\]=*\]|\Z)
        | \{-\|? (?P<haskell>.*?) (?:-\}|\Z)
        | \#=(?=\s) (?P<julia>.*?) =\#
        | =begin (?P<ruby>.*?) (?:\n=end|\Z)
        | (?: //[/!]*+<? | \#++[:'!]? | --++(?:\ [|^])? ) (?P<line>[^\r\n]*+)
        | \S[^\r\n]*+""",
    re.VERBOSE | re.DOTALL,
)
"""Takes the markers off what the lexer has called a comment."""
_STRAY_QUOTE = r"""(?<=\w)'|(['"])(?!(?:\\[\s\S]|[^\\\n])*?\1)"""
"""In the text of JSX, as in "Don't". The lexers would take it to open a string of many lines."""
_NEXT_LINE = re.compile(r"(?:\r\n?|\n)[ \t]*")

_LICENCE = re.compile(
    r"""\bcopyright\ (?:\(c\)|©|\d{4}) | ^copyright\b | spdx- | all\ rights\ reserved
      | licen[sc]ed\ (?:under|to)
      | permission\ is\ hereby\ granted | general\ public\ license | governed\ by\ an?\ \S+\ license
      | redistribution\ and\ use\ in | mozilla\ public | is\ free\ software""",
    re.VERBOSE | re.IGNORECASE,
)
_LEGAL = re.compile(
    r"licen[sc]|copyright|warrant|redistribut|disclaim|endorse|misrepresent|liable|\bgranted", re.I
)
"""After the start of a licence, a paragraph with one of these is more of it."""
_A_LICENCE = "A licence notice is a standard text, so it was left out of the check"
_SECTION = re.compile(
    r"(?:\w+ )?(?:Arg(?:ument)?|Parameter|Attribute|Note|Raise|Return|Todo|Warning|Yield)s?:"
)
"""A heading in Google's style of docstrings."""
_DIRECTIVE = re.compile(
    r"""tell- | noqa | nosec | nolint | NOLINT | -\*- | \+build | (?:end)?region\b | @ts- | sourceMappingURL
      | (?:type|pylint|pyright|mypy|ruff|flake8|fmt|isort|pragma|coding|go|lint|rubocop|swiftlint|vim?|cspell
          |luacheck|frozen_string_literal):
      | (?:eslint|tslint|jshint|stylelint|prettier|biome|istanbul|shellcheck|clang-format)[\ -]
      | [^\w`=~-]{4,}$""",
    re.VERBOSE,
)
_CODE = re.compile(
    r"""  .* (?: [{}] | [\w)\]]\); | \(\); ) $
        | [)\]}]+ [,;:]? $
        | (?:(?:const|let|var|auto|int|local|mut)\ )* [\w.$*>\[\]"'-]+
          (?:,\ \w+)* (?::\ \S+)? \ ?[-+*/|:]?=\ ?[^=]
        | (?:(?:await|return|raise|throw|new|yield|assert)\ )* [\w.:$>!-]+ \( (?: .*[(\[,] | .*\)[,;]? | ) $
        | (?:def|class|fn|func|function)\ \w+ \ ?[(:<]
        | (?:if|elif|for|while|with|except|switch)\b (?=.*[(\[=<>_]|.*\w\.\w|\ \w+\ in\ \w+:) .* :$
        | (?:if|for|while)\ ?\( | (?:else|try|finally|except(?:\ \w+)?):$
        | (?:import\ [\w.]+(?:\ as\ \w+)? | from\ [\w.]+\ import\ .* | import\ .*\ from\ ["'].*) ;?$
        | (?:return|assert|use|using|break|continue)\b (?:\ \S+)? ;?$ | assert\ .*[=(<>]
        | \#\ ?(?:include|define|if|endif)\b | \$\ | ["'][\w-]+["']:\ | (?:\S+\ ){0,3} \S*[\w)\]"']; $""",
    re.VERBOSE,
)
_LONGEST_CODE_LINE = 300
_EXAMPLE = re.compile(r"@example\b|[@\\](?:code|verbatim)\b|<pre>|<code>$|<example>|>>>")
_EXAMPLE_END = re.compile(r"[@\\](?:endcode|endverbatim)\b|</(?:pre|code|example)>|^@[a-z]+")
_TAG = re.compile(
    r"""^[ ]*+ (?: [@\\](?:t?param|arg|prop|property|throws|exception|template|field)(?:\[[\w, ]++\])?
                     (?:[ ]\{[^\n]{0,200}?\}(?=[ ]))? [ ]++\S++ (?:[ ]-(?=[ ]))?
                 | @(?:author|since|version|see|type|typedef|module|name)\b.*
                 | [@\\][a-zA-Z]{2,}+ (?:[ ]\{[^\n]{0,200}?\}(?=\s|$))? (?=\s|$) )
      | (?P<object> \{@\w++[^{}]*+\} | (?<!\S)[@\\][acp][ ]\w++ )""",
    re.VERBOSE | re.MULTILINE,
)


def read(source: str, language: str) -> Content:
    """Python's docstrings are read as reStructuredText, and every other comment as Markdown."""
    builder = Builder(source, content := Content())
    for lines, is_docstring in _remarks(source, language):
        for line in lines:
            if line.text.startswith("tell-"):
                builder.comment(line.text, line.start, line.start + len(line.text))
        if lines := _prose_lines(lines, builder):
            text, offsets = joined(_indented(lines))
            for tag in _TAG.finditer(text):
                content.skip(left_out.MARKUP, tag[0], offsets.back(*tag.span()))
            text = _TAG.sub(_in_place_of_tag, text)
            is_rst = is_docstring and language == "python"
            content.extend(rst.read(text) if is_rst else markdown.read_body(text, plain=True), offsets)
    return content


def _indented(lines: list[Line]) -> list[Line]:
    """Gives each line the indent that it has within its comment."""
    margin = min(line.indent for line in lines if line.text)
    widths = (line.indent - margin if line.text else 0 for line in lines)
    return [Line(line.start - n, 0, " " * n + line.text) for line, n in zip(lines, widths, strict=True)]


def _remarks(source: str, language: str) -> Iterator[tuple[list[Line], bool]]:
    """The lines of each docstring, block comment or run of line comments, and whether it is a docstring."""
    run: list[Line] = []
    run_end = 0
    for span in _comment_spans(source, language):
        for comment in _COMMENT.finditer(source, *span):
            kind = comment.lastgroup
            if kind != "line" or not _NEXT_LINE.fullmatch(source, run_end, comment.start()):
                yield run, False
                run = []
            if kind == "line":
                run.append(Line(comment.start(kind), 0, comment[kind]).part(0))
                run_end = comment.end()
            elif kind:
                yield _inner_lines(comment[kind], comment.start(kind)), kind == "docstring"
    yield run, False


def _inner_lines(text: str, offset: int) -> list[Line]:
    """Without the column of stars that many block comments have. The first line starts at the margin."""
    lines = [line._replace(start=offset + line.start) for line in lines_of(text)]
    first, rest = lines[:1], lines[1:]
    if all(line.text.startswith("*") for line in rest if line.text):
        rest = [line.part(1) for line in rest]
    margin = min((line.indent for line in rest if line.text), default=0)
    return [line._replace(indent=margin) for line in first] + rest


def _comment_spans(source: str, language: str) -> list[Span]:
    """A lexer may give one comment in several tokens. The lexers' own offsets are not all right."""
    deadline = time.thread_time() + _SECONDS + _SECONDS_A_CHARACTER * len(source)
    # The lexers know only LF, and need one at the end.
    text = source.replace("\r\n", " \n").replace("\r", "\n").replace("\ufeff", " ") + "\n"
    # The lexers for C call what `#if 0` switches off a comment of no particular kind.
    not_remarks = (*_NOT_REMARKS, Comment) if language in ("c", "cpp") else _NOT_REMARKS
    tokens = ((kind, value) for _, kind, value in _lexer(language).get_tokens_unprocessed(text))
    spans, end = [], 0
    for count, (kind, value) in enumerate(_with_docstrings(tokens) if language == "python" else tokens):
        end += len(value)
        if kind in String.Doc or (kind in Comment and kind not in not_remarks):
            spans.append((end - len(value), min(end, len(source))))
        if count % 64 == 0 and time.thread_time() > deadline:
            advice = "look for a comment that is never closed"
            raise TellError(f"it takes too long to read as {language}; {advice}")
    return merged(spans)


@cache
def _lexer(language: str) -> Any:
    lexer = get_lexer_by_name(language)
    if language not in ("javascript", "jsx", "tsx"):
        return lexer
    return type("WithText", (type(lexer),), {"tokens": {"root": [(_STRAY_QUOTE, Text), inherit]}})()


def _with_docstrings(tokens: Iterator[tuple[Any, str]]) -> Iterator[tuple[Any, str]]:
    """A docstring starts a statement. Python's lexer only asks whether three quotes start a line."""
    depth, last, new_line, is_doc = 0, "", True, False
    for kind, value in tokens:
        is_doc = kind in String and (is_doc or (new_line and depth <= 0 and last != "\\"))
        if kind in Punctuation and value in ("(", "[", "{", ")", "]", "}"):
            depth += 1 if value in "([{" else -1
        elif kind in Keyword and value in ("def", "class"):
            depth = 0
        new_line, last = value.isspace() and (new_line or "\n" in value), value.strip() or last
        yield String.Doc if is_doc and kind is not String.Affix else String if kind in String else kind, value


def _prose_lines(lines: list[Line], builder: Builder) -> list[Line]:
    """The lines of one comment, with those that are not prose made blank. Empty if none is left."""
    kept: list[Line] = []
    for reason, group in groupby(zip(lines, _reasons(lines), strict=True), key=lambda pair: pair[1]):
        stretch = [line for line, _ in group]
        if reason:
            builder.skip(reason, stretch)
            stretch = [line._replace(text="") for line in stretch]
        for line in stretch:
            # After a blank line, the indented text of a section would be taken for a quotation.
            if line.text or not (kept and _SECTION.fullmatch(kept[-1].text)):
                kept.append(line)
    return kept if any(line.text for line in kept) else []


def _reasons(lines: list[Line]) -> Iterator[str]:
    """Why each line is not prose, or "" if it is."""
    example, after_licence = "", False
    for _, group in groupby((line.text for line in lines), key=bool):
        paragraph = list(group)
        is_licence = after_licence and any(map(_LEGAL.search, paragraph))
        for text in paragraph:
            if opener := _EXAMPLE.match(text):
                example = opener[0]
            if example and (not text if example == ">>>" else _EXAMPLE_END.search(text, 1 if opener else 0)):
                example = ""
            is_licence = is_licence or _LICENCE.search(text) is not None
            is_code = opener or example or _DIRECTIVE.match(text) or _is_code(text)
            yield _A_LICENCE if is_licence else left_out.CODE if is_code else ""
        after_licence = after_licence or is_licence


def _is_code(text: str) -> bool:
    return len(text) <= _LONGEST_CODE_LINE and "{@" not in text and _CODE.match(text) is not None


def _in_place_of_tag(tag: re.Match[str]) -> str:
    """Text of the same length. A tag such as `@param name` starts a new paragraph."""
    # Word joiners are invisible, so they fill the rest of the place without adding to the prose.
    return OBJECT.ljust(len(tag[0]), "\u2060") if tag["object"] else "\n" * len(tag[0])
