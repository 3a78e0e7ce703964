"""The YAML or TOML that opens a Markdown file. Readers see its title and description, so those are prose."""

import re

from tell_engine.text.blocks import Content
from tell_engine.text.formats.builder import Builder
from tell_engine.text.left_out import MARKUP
from tell_engine.text.offsets import OffsetMap, substitute
from tell_engine.text.prose import Kind
from tell_engine.text.tidy import OBJECT

# Invalid YAML is front matter too. Only a paragraph of prose shows that the dashes were thematic breaks.
_FRONT_MATTER = re.compile(
    r"""\A\s*+(?: ---[ \t]*\r?\n (?!\s*\n[#-])
                  (?: [ \t]*+\S.*\n | (?:[ \t]*\r?\n)++ (?=[ \t#-]|\.\.\.|["']?[\w.-]+["']?[ ]?:) )*?
                  (?:---|\.\.\.)
               | \+\+\+[ \t]*\r?\n (?s:.*?) ^\+\+\+ ) [ \t]*+(?=\r?$)""",
    re.VERBOSE | re.MULTILINE,
)
_KINDS: dict[str, Kind] = {"title": "heading", "description": "paragraph"}

# YAML and TOML libraries refuse half-typed input, and none says where each letter of a value came from.
_FIELD = re.compile(
    r"""^(?P<key>title|description) [ \t]*+ [:=] [ \t]*+ (?:\r?\n[ \t]++ (?![\w-]++:\s|-\s) )?
        (?: "{3} (?P<long_double> (?:[^"\\]|\\[\s\S]|"(?!""))*+ ) "{3}
          | '{3} (?P<long_single> (?:[^']|'(?!''))*+ ) '{3}
          | " (?P<double> (?:[^"\\\n]|\\.|\\?\r?\n(?=\s))*+ ) "
          | ' (?P<single> (?:[^'\n]|''|\n(?=\s))*+ ) '
          | [|>] [-+\d]*+ .*+ (?P<block> (?:\n\s*+(?<=[ \t]).++)++ )
          | (?P<plain> [^\s"'\[{&*!|>\#] (?:\S|[ \t]++(?!\#)|\r?\n\s*+(?<=[ \t])(?!\#))*+ ) )""",
    re.VERBOSE | re.MULTILINE,
)
_CODE = r"`[^`]++`"
_BACKSLASH_ESCAPES = re.compile(rf"{_CODE}|\\u[0-9A-Fa-f]{{4}}|\\[\s\S]")
_ESCAPES = {
    "double": _BACKSLASH_ESCAPES,
    "long_double": _BACKSLASH_ESCAPES,
    "single": re.compile(f"{_CODE}|''"),
}
_NO_ESCAPES = re.compile(_CODE)
_TOML_TABLE = re.compile(r"^\[[\[\w]", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*+#[ \t]*+(tell-[^\r\n]*)", re.MULTILINE)


def length(text: str) -> int:
    """Where the last line of the front matter ends, or 0 if there is none."""
    match = _FRONT_MATTER.match(text)
    return match.end() if match else 0


def read(head: str) -> Content:
    """The page's own title and description. Those of a menu entry or an image inside it are passed over."""
    content = Content(comments=[(m[1], m.span()) for m in _COMMENT.finditer(head)], body_start=len(head))
    end = table.start() if (table := _TOML_TABLE.search(head)) else len(head)
    for field in _FIELD.finditer(head, 0, end):
        style = field.lastgroup or ""
        text, escapes = substitute(field[style], _ESCAPES.get(style, _NO_ESCAPES), _unescaped)
        builder = Builder(text, content, OffsetMap(escapes.pieces, shift=field.start(style)))
        builder.put(text, 0, len(text))
        builder.close(_KINDS[field["key"]])
    content.skip(MARKUP, _COMMENT.sub("", _FIELD.sub("", head[:end]) + head[end:]), (0, len(head)))
    return content


def _unescaped(match: re.Match[str]) -> str:
    escape = match[0]
    if escape.startswith("`"):
        return OBJECT
    if len(escape) > 2:
        return chr(int(escape[2:], 16)).encode(errors="replace").decode()
    return " " if escape[1] in "nrt" else escape[1]
