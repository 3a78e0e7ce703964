"""What people put in Markdown files that a CommonMark parser would misread."""

import re

from tell_engine.text.offsets import OffsetMap, rewrite

_UNPARSABLE = re.compile(r"\r(?!\n)|[\ud800-\udfff\0]")
_FRONT_MATTER = re.compile(
    r"""\A\s*(?: ---[ \t]*\r?\n (?=\S|\s*[\w-]+:) (?s:.*?) ^(?:---|\.\.\.)
              | \+\+\+[ \t]*\r?\n (?s:.*?) ^\+\+\+ ) [ \t]*\r?$""",
    re.VERBOSE | re.MULTILINE,
)
# Bounded, and never across a fence, so that one stray opener cannot swallow the document.
_LINES = r"(?:\n(?!\ {0,3}```).*){0,200}?"
_NOT_PROSE = re.compile(
    rf"""^(?: import\ (?:[\w*{{][\w*{{}},\s]{{0,500}}\ from\ )?["'][^"'\n]+["'];?(?=[ \t]*\r?$)
            | export\ (?:const|default|function|let)\ .*(?:\n[ \t]*\S.*)*
            | \$\$[ \t]*\r? {_LINES} \n\$\$
            | \{{%-?\ *(?P<liquid>highlight|comment|raw)\b.* {_LINES} \n\{{%-?\ *end(?P=liquid)\ *-?%\}}
            | \{{\{{[<%]\ *(?P<hugo>highlight|mermaid|katex|code)\b.* {_LINES}
              \n\{{\{{[<%]\ */\ *(?P=hugo)\ *[>%]\}}\}}
            | :::.* )""",
    re.VERBOSE | re.MULTILINE,
)
_ADMONITION = re.compile(r"""^(?:(?:!!!|\?\?\?\+?) +\w|=== +")[^\r\n]*""", re.MULTILINE)
_HTML = re.compile(
    r"""<!--.*?(?:-->|\Z) | <(script|style|pre|code|svg|math|textarea|blockquote)\b.*?(?:</\1\s*>|\Z)
      | <[/!?]?[A-Za-z\[](?:[^<>"{]|"[^"]*"|\{(?:[^{}]|\{[^{}]*\})*\})*+(?:>|\Z) | ^[ \t]+""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
_BLOCK_TAG = re.compile(r"</?(?:p|div|li|t[dhr]|h[1-6]|d[dt]|summary|figcaption|pre)\b", re.IGNORECASE)
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)


def parsable(source: str) -> str:
    """The source, at the same length, without front matter or characters that the parser cannot take."""
    text = _UNPARSABLE.sub(lambda match: "\n" if match[0] == "\r" else "\ufffd", source)
    if text.startswith("\ufeff"):
        text = "\n" + text[1:]
    return _FRONT_MATTER.sub(_blank, text, count=1)


def without_extensions(text: str) -> tuple[str, set[int]]:
    """The text, at the same length, without MDX statements, display math and code in template tags.

    An admonition's first line becomes a thematic break. The set holds where those start,
    since the indented lines after one are prose.
    """
    text = _NOT_PROSE.sub(_blank, text)
    admonitions = {match.start() for match in _ADMONITION.finditer(text)}
    return _ADMONITION.sub(lambda match: "*" * len(match[0]), text), admonitions


def without_tags(html: str) -> tuple[str, OffsetMap]:
    """What is left to read as Markdown inside a block of HTML or JSX."""
    return rewrite(html, _HTML, lambda match: "\n\n" if _BLOCK_TAG.match(match[0]) else "")


def without_indents(text: str) -> tuple[str, OffsetMap]:
    """Plain text has no code blocks: an indent is only layout."""
    return rewrite(text, _INDENT, lambda _: "")


def _blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\r\n]", " ", match[0])
