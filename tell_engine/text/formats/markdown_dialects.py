"""What people put in Markdown files that a CommonMark parser would misread."""

import re
from collections.abc import Callable

from tell_engine.text import left_out
from tell_engine.text.formats import front_matter
from tell_engine.text.offsets import OffsetMap, Span, substitute
from tell_engine.text.tidy import OBJECT, SURROGATE

Skip = Callable[[str, str, int, int], None]
"""Is told the reason, the text and the span of what is taken out."""

ADMONITION = "*\t**"
"""What an admonition's first line comes to start with: a thematic break that nobody types."""
QUOTING_ADMONITION = "**\t*"
_CALLOUT_BREAK = "_\t__"
CALLOUT = re.compile(rf"[ \t]*>[ \t]*(?:{_CALLOUT_BREAK}|\*\*(?:Note|Tip|Important|Warning|Caution):?\*\*)")
"""A callout starts with a bold label, or with the break that stands for Obsidian's type and title."""

_LONE_CR = re.compile(r"\r(?!\n)")
# In an indent they stay, since four plain spaces would make the line code.
_FIXED_SPACES = re.compile(
    r"[\xa0\u202f](?:(?<=\S.)[\xa0\u202f]*|(?<=^.)[\xa0\u202f]*+(?=[ \t]*+\r?$))", re.MULTILINE
)
# Bounded, and never across a fence, so that one stray opener cannot swallow the document.
_NEXT_LINE = r"\n(?![ \t>]*+(?:```|~~~))"
_LINES = rf"(?:{_NEXT_LINE}.*+){{0,200}}?"
_NOT_PROSE = re.compile(
    rf"""\n(?: import\ (?:[\w*{{][\w*{{}},\s]{{0,500}}\ from\ )?["'][^"'\n]+["'];?(?=[ \t]*\r?$)
            | export\ (?: (?:const|let)\ \w+\ *[=:] | (?:default\ )?function\ \w*\( | \{{
                        | default\ (?:[({{\[]|[\w.]+;?\r?$) ) .* (?:{_NEXT_LINE}[ \t]*+\S.*)*
            | \$\$ (?: [ \t]*\r? {_LINES} | [^$\n]++ (?:\n[^$\r\n`]++\r?){{0,200}}+ ) \n\$\$
            | \\\[[ \t]*\r? {_LINES} \n\\\]
            | \{{%-?\ *(?P<liquid>highlight|comment)\b[^{{\n]*+ {_LINES} \n\{{%-?\ *end(?P=liquid)\ *-?%\}}
            | \{{\{{[<%]\ *(?P<hugo>highlight|mermaid|katex|code)\b[^{{\n]*+ {_LINES}
              \n\{{\{{[<%]\ */\ *(?P=hugo)\ *[>%]\}}\}}
            | [ \t]*+ :::.* )""",
    re.VERBOSE | re.MULTILINE,
)
_BRACES = r"\{(?:[^{}`]|\{[^{}`]*+\})*+\}"
_RESPELT = re.compile(
    rf"""  \n (?: (?P<admonition> [ \t]*+ (?: (?:!!!|\?\?\?\+?) (?:\ +\w[\w -]{{0,40}}+|[a-z]++) (?:\ ?".*")?
                                             | (?:!!!|\?\?\?\+?|===)\ +".*" ) ) (?=[ \t]*\r?$)
                | (?P<callout> [ \t]*+ (?:[-*+][ ])? (?:>[ \t]*+)++
                               \[!(?!(?i:quote|cite)[\]|])[\w|-]++\] (?![(\[]) [^\r\n]*+ ) )
         | < (?P<tag> (?<![`\w]<) [A-Z][\w.]*+ )
             (?: \s++ (?: [\w:-]++ (?:=(?:"[^"`]*+"|'[^'`]*+'|{_BRACES}))? | {_BRACES} ) ){{1,50}}+ \s*+ /?>
         | \{{ (?P<shortcode> \{{< [^{{}}`]{{0,2000}} >\}}\}} )
         | \{{ (?P<comment> /\*\s (?:[^*{{`]|\*(?!/)|`(?!``))*+ \*/\}} )
         | \\ (?P<math> \( (?: \s?\w\s? | (?=[^\n)]{{0,200}}[\^_={{]|\s?\\\w) [^$\n]{{1,200}}? ) \\\) )""",
    re.VERBOSE | re.MULTILINE,
)
# What the two patterns above match starts in one of these ways, even in a text that is cut at a blank line.
_MAYBE_EXTENDED = re.compile(
    r"""\n (?: import\ [\w*{},\s]{0,510}+ (?:["']|\Z) | export\ (?:const|let|default|function|\{)
             | \$\$ | \\\[ | \{[%{] | [ \t]*+ (?: ::: | !!! | \?\?\? | ===\ +" ) )
      | \[! | < [A-Z][\w.]*+ \s | \{\{< | \{/\* | \\\(""",
    re.VERBOSE,
)
_QUOTES = re.compile(r"\s*\S+ +(?:quote|cite)\b")
_HTML = re.compile(
    r"""<!--.*?(?:-->|\Z) | <(script|style|pre|code|svg|math|textarea|blockquote)\b.*?(?:</\1\s*>|\Z)
      | <[/!?]?[A-Za-z\[](?:[^<>"{]|"[^"]*"|\{(?:[^{}]|\{[^{}]*\})*\})*+(?:>|\Z) | ^[ \t]+""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE | re.MULTILINE,
)
_UNREAD_ELEMENT = re.compile(r"<(?:(blockquote|q)|script|style|pre|code)\b", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*+>")
_BLOCK_TAG = re.compile(r"</?(?:p|div|li|t[dhr]|h[1-6]|d[dt]|summary|figcaption|pre)\b", re.IGNORECASE)


def split(source: str) -> tuple[str, str]:
    """The front matter and the rest, at their own lengths, without characters that the parser cannot take."""
    text = _LONE_CR.sub("\n", source).replace("\0", "\ufffd")
    try:
        text.encode()
    except UnicodeEncodeError:
        text = SURROGATE.sub("\ufffd", text)
    if text.startswith("\ufeff"):
        text = "\n" + text[1:]
    if "\xa0" in text or "\u202f" in text:
        text = _FIXED_SPACES.sub(lambda match: blanked(match[0]), text)
    length = front_matter.length(text)
    return text[:length], text[length:]


def may_have_dialect(text: str) -> bool:
    return any(pattern.search("\n" + text) for pattern in (_MAYBE_EXTENDED, _MAYBE_REMOVABLE))


def without_extensions(text: str, skip: Skip) -> str:
    """The text, at the same length, with the syntax of MDX, Hugo, Liquid, MkDocs and Obsidian respelt."""

    def replacement(match: re.Match[str]) -> str:
        new = _respelt(match) if match.re is _RESPELT else blanked(match[0])
        if new != match[0] and match.lastgroup != "comment":
            start = match.start() if match[0][0] == "\n" else match.start() - 1
            skip(left_out.MARKUP, match[0], start, match.end() - 1)
        return new

    # Each kind starts with a fixed character, which is several times as fast to find as a line's start.
    return _RESPELT.sub(replacement, _NOT_PROSE.sub(replacement, "\n" + text))[1:]


def without_tags(html: str, skip: Skip) -> tuple[str, OffsetMap]:
    """What is left to read as Markdown inside a block of HTML or JSX."""

    def replacement(match: re.Match[str]) -> str:
        skip_html(match[0], *match.span(), skip)
        return "\n\n" if _BLOCK_TAG.match(match[0]) else ""

    return substitute(html, _HTML, replacement)


def skip_html(html: str, start: int, end: int, skip: Skip) -> None:
    """Accounts for a tag, a comment, or a whole element that is not read."""
    if html.startswith("<!--"):
        if not html[4:].lstrip().startswith("tell-"):
            skip(left_out.COMMENT, html[4:].removesuffix("-->"), start, end)
    elif element := _UNREAD_ELEMENT.match(html):
        skip(left_out.QUOTATION if element[1] else left_out.CODE, _TAG.sub(" ", html), start, end)
    else:
        skip(left_out.MARKUP, html, start, end)


def _respelt(match: re.Match[str]) -> str:
    """The nearest thing that CommonMark has, at the same length."""
    text = match[0]
    match match.lastgroup:
        case "admonition":
            start = QUOTING_ADMONITION if _QUOTES.match(text) else ADMONITION
            return (text[: -len(text.lstrip())] + start).ljust(len(text), "*")
        case "callout":
            return (text.partition("[")[0] + _CALLOUT_BREAK).ljust(len(text), "_")
        case "tag" if "=" in text:
            end = "/>" if text.endswith("/>") else ">"
            return f"<{match['tag'].replace('.', '-')}".ljust(len(text) - len(end)) + end
        case "shortcode":
            return "{{" + "x" * (len(text) - 4) + "}}"
        case "comment":
            return f"<!--{text[4:-3]}-->"
        case "math":
            return f"$${text[2:-2]}$$"
        case _:
            return text


def blanked(text: str) -> str:
    """Spaces of the same length, with the same line ends."""
    return re.sub(r"[^\r\n]", " ", text)


_PROSE_BLOCK = f"(?:{'|'.join(sorted(left_out.PROSE_BLOCKS))})"
_PROSE_ENVIRONMENT = (
    rf"(?:{_PROSE_BLOCK}(?<!table)(?<!figure)|itemize|enumerate|description|minipage|multicols|block)"
)

DIRECTIVE = re.compile(r"\{(?:\w++:)?([\w-]++)\}")
"""As MyST has it, after the opening of a fence."""
DIRECTIVE_OPTIONS = re.compile(r"\A(?:---\r?\n(?:.*\n){0,50}?---\r?\n|(?:[ \t]*+:[\w-]++:(?!\S).*+\n?)++)")

JINJA_COMMENT = r"\{\# (?: [\s-] (?:(?!\{\#|\#\})[\s\S])*+ | [^{}\#\n]*+ ) \#\}"
_FENCE = r"""^[ \t>]*+ (?:(?:[-*+]|\d++[.)])[ \t]++)? (?P<fence> `{3,}+(?=[^`\n]*+$) | ~{3,}+ )
             [\s\S]*? (?: \n[ \t>]*+ (?P=fence) [`~]*+ [ \t]*+ (?=\r?$) | \Z )"""
_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t>]*+(?:\r?$|```|~~~)))"
_CODE_SPAN = rf"(?<![`\\]) (?P<ticks>`++) {_IN_PARAGRAPH}{{1,1000}}? (?<!`) (?P=ticks) (?!`)"
# These two have no groups, because `re` can raise SystemError for a group inside a possessive repeat.
_INNER_FENCE = r"^```[\s\S]*?(?:\n```|\Z) | ^~~~[\s\S]*?(?:\n~~~|\Z)"
_INNER_CODE = r"`[^`\n]++`"


def _block_quote(levels: int) -> str:
    inner = f"| {_block_quote(levels - 1)}" if levels > 1 else ""
    return rf"<blockquote\b (?: [^<]++ | <(?!/?blockquote\b) {inner} )*+ </blockquote\s*+>"


# The comments, code and quotations of dialects. Each needs its closer, so a half-typed opener hides nothing.
# Code spans and fenced code are matched too, and kept, so that a `%%` in an example opens no comment.
_REMOVABLE = rf"""(?xm) (?: ^ | (?=[`<%{{\\]) )  # One quick test spares most characters the branches below.
      (?:  (?P<kept> {_FENCE} | {_CODE_SPAN} | <!-- [\s\S]*? (?:-->|\Z) )
         | (?P<comment>
               ^[ ]{{0,3}} %% (?: {_INNER_FENCE} | {_INNER_CODE} | (?!%%)[\s\S] )*+ %%  # Obsidian
             | (?<![\d%]) %% (?: {_INNER_CODE} | (?!%%){_IN_PARAGRAPH} )*+ %%
             | {JINJA_COMMENT} )
         | (?P<line_comments> (?:\A(?:\r?\n)?|(?<=\n\n)|(?<=\n\r\n))  # MyST
                              (?:%(?:[ \t].*+|\r)?(?:\n|\Z))++ )
         | (?P<directive> ^[ \t]*+ (?P<colons>:{{3,}}+) [ ]?
               (?: \{{(?!{_PROSE_BLOCK}\}})[\w:-]++\}} .*+ (?:\n.*+){{0,300}}?
                   \n[ \t]*+ (?P<closer>(?P=colons):*+) (?=[ \t]*+\r?$)
                 | \{{[\w:-]++\}} .*+ (?:\n[ \t]*+:[\w-]++:(?!\S).*+)++ ) )
         | (?P<label> ^\([\w:.-]++\)=(?=[ \t]*+\r?$) | \{{[a-z][a-z:-]*+\}}(?=`)        # MyST targets, roles
                    | ^[ \t]*+ \\(?:begin|end)\{{{_PROSE_ENVIRONMENT}\*?\}} )
         | (?P<object>
               (?<![^\n ]) \\begin\{{(?P<environment>[A-Za-z]++\*?)\}}
               (?: [^\\`]++ | `(?!``) | \\(?!(?:begin|end)\{{(?P=environment)\}}) ){{0,1000}}+
               \\end\{{(?P=environment)\}}
             | (?i: <q(?:\s[^<>]*+)?> (?:(?!</?q[\s>]){_IN_PARAGRAPH})*+
                    (?: <q> [^<]*+ </q> [^<]*+ )*+ </q> ) )
         | (?P<quotation> (?i:{_block_quote(4)}) )
         | (?P<definition> ^(?P<indent>[ \t]*+) (?: : | (?<=[ ])~(?=[ ]{{3}}) ) [ \t]++ (?=\S) ) )"""
# Most texts have nothing to remove, and this says so before the pattern above could even be compiled.
_MAYBE_REMOVABLE = re.compile(
    r"""%% | \#\} | :::[ ]?\{ | \)=\s | \\begin\{ | </(?i:q>|blockquote) | \{(?<!\S\{)[a-z:-]++\}`[^\s.,]
      | \n (?: % | [ \t]*+ [:~][ \t] )""",
    re.VERBOSE,
)
_TO_TELL = re.compile(r"(?:^[ \t]*+%%?|\{#-?)\s*+(tell-.*?)[ \t]*(?:%%|-?#\}|\r?$)", re.MULTILINE)


def remove(text: str, skip: Skip) -> tuple[str, OffsetMap, list[tuple[str, Span]]]:
    """What is left, the map back, and those of the removed comments that are addressed to TELL."""
    comments: list[tuple[str, Span]] = []
    if not _MAYBE_REMOVABLE.search("\n" + text):
        return text, OffsetMap(), comments

    def replacement(match: re.Match[str]) -> str:
        match match.lastgroup:
            case "kept":
                return match[0]
            case "comment" | "line_comments":
                for said in _TO_TELL.finditer(match[0]):
                    comments.append((said[1], (match.start() + said.start(), match.start() + said.end())))
                skip(left_out.COMMENT, _TO_TELL.sub("", match[0]).strip("{#%}"), *match.span())
                return ""
            # A directive that may hold code becomes one in a fence, as MyST also allows.
            case "directive" if colons := match["closer"]:
                fence = "~" * len(match["colons"])
                return match[0].replace(match["colons"], fence, 1).removesuffix(colons) + "~" * len(colons)
            case "object" if name := match["environment"]:
                reason, closer = left_out.reason_to_skip(name.rstrip("*")), f"\n\\end{{{name}}}"
                starts_line = text[match.start() - 1 : match.start()] != " "
                if not reason and starts_line and match[0].endswith(closer) and "tabular" not in name:
                    return "~~~~~~" + match[0][6 : -len(closer)] + "\n".ljust(len(closer), "~")
                skip(reason or left_out.MARKUP, match[0], *match.span())
                return OBJECT
            case "object" | "quotation" as kind:
                skip_html(match[0], *match.span(), skip)
                return OBJECT if kind == "object" else "<blockquote></blockquote>"
            # A footnote is laid out as a definition is: a marker, and then indented paragraphs.
            case "definition":
                return match["indent"] + "[^:]: "
            case _:
                skip(left_out.MARKUP, match[0], *match.span())
                return ""

    return *substitute(text, re.compile(_REMOVABLE), replacement), comments
