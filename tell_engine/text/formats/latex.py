"""LaTeX. No macro is expanded, and no other file is opened.

pylatexenc is too slow for a keystroke, and reads everything after a half-typed `$` as math.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from tell_engine.text.blocks import Content
from tell_engine.text.formats.builder import Builder, Style, limit_nesting
from tell_engine.text.prose import Kind, Prose
from tell_engine.text.tidy import OBJECT

HEADINGS = frozenset(
    "chapter frametitle paragraph part section subparagraph subsection subsubsection subtitle title".split()
)
STYLES: dict[str, Style] = {
    **dict.fromkeys(("textbf", "bf", "bfseries"), "strong"),
    **dict.fromkeys(("emph", "textit", "textsl", "em", "it", "itshape"), "emphasis"),
    **dict.fromkeys(("href", "hyperref", "hyperlink"), "link"),
}
CODE = frozenset("code lstinline passthrough path texttt tt ttfamily".split())
OWN_PARAGRAPH = frozenset({"caption", "abstract"})
NOTES = frozenset({"footnote", "footnotetext", "marginpar", "thanks"})

PROSE_ARGUMENT = {
    **dict.fromkeys((*HEADINGS, *STYLES, *OWN_PARAGRAPH, *NOTES), 0),
    **dict.fromkeys(
        """alert enquote hl mbox text texorpdfstring textmd textnormal textrm textsc textsf textup ul uline
        underline""".split(),
        0,
    ),
    **dict.fromkeys(("colorbox", "href", "hyperlink", "hypertarget", "parbox", "textcolor"), 1),
    **dict.fromkeys(("multicolumn", "multirow"), 2),
}
"""The commands that have an argument of prose, and how many arguments in braces come before it."""

SILENT = frozenset(
    """FloatBarrier Huge LARGE Large addcontentsline addlinespace appendix arraybackslash bf
    bfseries bibliography bibliographystyle bigskip bottomrule centering cleardoublepage
    clearpage cline cmidrule color def em endfirsthead endfoot endhead endlastfoot footnotesize
    hfill hline hspace huge include indent index input it itshape label large let linebreak
    maketitle medskip midrule newcommand newenvironment newpage noalign noindent normalsize
    pagebreak pagestyle phantomsection protect providecommand raggedleft raggedright relax
    renewcommand rule scriptsize setcounter setlength small smallskip strut tableofcontents
    tightlist tiny toprule vfill vspace xspace""".split()
)
"""These print no word, so nothing stands in for them."""

SPELLINGS = {
    "---": "—",
    "--": "–",
    "``": '"',
    "''": '"',
    "`": "'",
    "~": " ",
    **{f"\\{sign}": sign for sign in "&%$#_{}"},
    **{f"\\{sign}": " " for sign in (" ", "\n", "\r", "\t", ",", ";", ":", "quad", "qquad", "newline")},
    **{f"\\{sign}": "" for sign in "-/@!"},
    **dict.fromkeys((r"\dots", r"\ldots", r"\textellipsis"), "…"),
    r"\textasciitilde": "~",
    r"\textbackslash": "\\",
    r"\textbar": "|",
    r"\textemdash": "—",
    r"\textendash": "–",
    r"\textgreater": ">",
    r"\textless": "<",
    r"\textquotedbl": '"',
    r"\textquotesingle": "'",
    **{
        f"\\{name}": letter for name, letter in zip("ss o O ae oe aa l i S".split(), "ßøØæœåłı§", strict=True)
    },
}
ACCENTS = dict(
    zip("`'^~=.\"Hvc", "\u0300\u0301\u0302\u0303\u0304\u0307\u0308\u030b\u030c\u0327", strict=True)
)

LISTS = frozenset("compactenum compactitem description enumerate itemize".split())
TABLES = frozenset("longtable tabular tabularx tabulary tblr".split())
PROSE_ENVIRONMENTS = frozenset(
    """abstract block center column columns corollary definition document figure flushleft
    flushright frame lemma minipage proof proposition remark table theorem""".split()
)
"""An environment that is listed nowhere is read too, but never edited, since it may hold code."""
ENVIRONMENTS_WITHOUT_PROSE = (
    r"(?i).*(?:align|array|code|equation|listing|math|matrix|picture|quot|tikz|verb).*"
    r"|algorithm(?:ic|2e)?|alltt|asy(?:def)?|axis|cases|comment|dmath|epigraph|filecontents|forest|gather"
    r"|highlighting|minted|multline|shaded|split|thebibliography|verse"
)

_NEWLINE = r"(?:\r\n?+|\n)"
_SAME_PARAGRAPH = rf"{_NEWLINE}(?![ \t]*+[\r\n])"
_VERBATIM = (
    r"""\\(?:verb\*?|lstinline(?:\[[^\[\]\n]*+\])?)(?P<sign>[^\w\s{*\[])(?P<code>[^\r\n]{0,500}?)(?P=sign)"""
)
_TOKEN = re.compile(
    rf"""(?=[%\\$\r\n{{}}&~`'-]) (?:
      (?P<comment> % (?P<remark>[^\r\n]*+) (?:{_SAME_PARAGRAPH}[ \t]*+)? )
    | (?P<blank> {_NEWLINE} (?:[ \t]*+{_NEWLINE})++ | \\par\b )
    | (?P<verbatim> {_VERBATIM} )
    | (?P<math> \$\$?+ (?:[^$\\\r\n]|\\.|{_SAME_PARAGRAPH})++ \$\$?
              | \\[(\[] (?:[^\\\r\n]|\\[^()\[\]]|{_SAME_PARAGRAPH})*+ \\[)\]] )
    | (?P<environment> \\(?P<side>begin|end) [ ]*+ \{{ (?P<name>[\w@-]++) \*? \}} )
    | (?P<accent> \\(?P<mark>[`'^~=."]|[Hvc](?=\{{)) (?P<brace>\{{)? \\?(?P<letter>[A-Za-z]) (?(brace)\}}) )
    | (?P<row> & | \\\\\*?(?:\[[^\[\]\n]*+\])? | \\tabularnewline )
    | (?P<command> \\[A-Za-z@]++ )
    | (?P<brace_sign> [{{}}$] )
    | (?P<spelling> \\. | ---? | ``? | '' | ~ ) )""",
    re.VERBOSE | re.DOTALL,
)
_DELIMITER = re.compile(
    rf"""\\(?:url|href)\{{[^{{}}%\n]*+%[^{{}}\n]*+\}} | {_VERBATIM}
       | \\(?P<side>begin|end)[ ]*+\{{(?P<name>[\w@-]++)\*?\}}
       | \\(?P<switch>if(?!f\b|thenelse)[a-z]*+|fi|makeatletter|makeatother)\b | \\. | %[^\r\n]*+ | [{{}}]""",
    re.VERBOSE,
)
_OPTION = re.compile(r"\*|\[(?:[^\[\]{}]|\{[^{}]*+\}){0,500}+\]|\([lr]{1,2}\)|<[\d+,-]++>")
_ADDRESS = re.compile(r"\{[^{}\n]*+\}")
_DEFINED_NAME = re.compile(r"\s*+\\[A-Za-z@]++[#\d=]*+")
_DECLARATION = re.compile(r"\s*+\\([a-z]++)\s*+")
_AFTER_A_NAME = re.compile(r"\{\}|[ \t]*+")
_REST_OF_PARAGRAPH = re.compile(rf"(?:[^\r\n]++|{_SAME_PARAGRAPH})*+")
_WITHOUT_PROSE = re.compile(ENVIRONMENTS_WITHOUT_PROSE)


def read(source: str) -> Content:
    content = _Reader(source).read()
    content.blocks = [block for block in content.blocks if not _is_layout(block.prose)]
    return content


def _is_layout(prose: Prose) -> bool:
    """Whether this is a paragraph of commands alone."""
    return prose.kind == "paragraph" and not prose.words and not prose.marks


def _ends(source: str) -> dict[int, int]:
    """Where each group, environment and conditional ends, by where it starts. One left open is missing."""
    ends: dict[int, int] = {}
    starts: dict[str, list[int]] = defaultdict(list)
    for match in _DELIMITER.finditer(source):
        if match["side"]:
            name, opens = match["name"], match["side"] == "begin"
        elif switch := match["switch"]:
            name, opens = (
                "\\make" if switch.startswith("make") else "\\if",
                switch not in ("fi", "makeatother"),
            )
        elif match[0] in "{}":
            name, opens = "{", match[0] == "{"
        else:
            continue
        if opens:
            starts[name].append(match.start())
        elif starts[name]:
            ends[starts[name].pop()] = match.end()
    return ends


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.builder, self.ends = source, Builder(source), _ends(source)
        self.at = 0
        self.on_closing: dict[int, Callable[[], None]] = {}
        """What to do at the end of a group, by where it ends."""
        self.environments: list[str] = []

    def read(self) -> Content:
        while token := _TOKEN.search(self.source, self.at):
            self.builder.copy(self.at, token.start())
            self.at = token.end()
            self._token(token)
        self.builder.copy(self.at, len(self.source))
        self.builder.close()
        return self.builder.content

    def _token(self, token: re.Match[str]) -> None:
        builder = self.builder
        match token.lastgroup:
            case "comment":
                builder.comment(token["remark"], token.start(), token.end("remark"))
            case "blank":
                self._next_block()
            case "verbatim":
                builder.code(token["code"], *token.span())
            case "math":
                builder.put(OBJECT, *token.span())
            case "environment":
                builder.close()
                if token["side"] == "begin":
                    self._begin(token["name"], token.start())
                else:
                    self._end(token["name"])
                self._set_kind()
            case "accent":
                letter = unicodedata.normalize("NFC", token["letter"] + ACCENTS[token["mark"]])
                builder.put(letter, *token.span())
            case "row" if builder.kind == "cell":
                builder.close()
            case "row":
                builder.put(" ", *token.span())
            case "command":
                self._command(token[0][1:], token.start())
            case "spelling":
                builder.put(SPELLINGS.get(token[0], OBJECT), *token.span())
            case _ if token[0] == "{":
                self._declaration(token.start())
            case _ if action := self.on_closing.pop(self.at, None):
                action()

    def _command(self, name: str, start: int) -> None:
        builder = self.builder
        if (spelling := SPELLINGS.get(f"\\{name}")) is not None:
            builder.put(spelling, start, self.at)
            self._take(_AFTER_A_NAME)
        elif name in ("iffalse", "makeatletter"):
            self.at = self.ends.get(start, self.at)
        elif name == "item":
            builder.close()
            builder.start_item()
            self._take(_OPTION)
        elif name in PROSE_ARGUMENT and name not in SILENT:
            self._skip_arguments(PROSE_ARGUMENT[name], name)
            if self.source.startswith("{", self.at) and (end := self.ends.get(self.at)):
                self._prose_argument(name, start, end)
        else:
            if name in ("def", "let", "newcommand", "renewcommand"):
                self._take(_DEFINED_NAME)
            arguments = self.at
            self._skip_arguments(name=name)
            if name in CODE:
                builder.code(self.source[arguments : self.at].strip("{}"), start, self.at)
            elif name not in SILENT:
                builder.stand_in(start, self.at)

    def _prose_argument(self, name: str, start: int, end: int) -> None:
        builder = self.builder
        self.at += 1
        if style := STYLES.get(name):
            builder.open_mark(style, self.source[start : self.at].replace("\\", ""))
            self.on_closing[end] = partial(builder.close_mark, style)
        elif name in HEADINGS or name in OWN_PARAGRAPH:
            self._next_block("heading" if name in HEADINGS else "paragraph")
            self.on_closing[end] = self._next_block
        elif name in NOTES or name == "enquote":
            sign = '"' if name == "enquote" else " "
            builder.put(sign, start, self.at)
            self.on_closing[end] = partial(builder.put, sign, end - 1, end)
        elif name == "texorpdfstring":
            self.on_closing[end] = partial(self._skip_arguments, 1)

    def _declaration(self, start: int) -> None:
        r"""Reads the older way to set a style, as in `{\bf this}`."""
        if (end := self.ends.get(start)) and (declared := _DECLARATION.match(self.source, self.at)):
            if declared[1] in ("tt", "ttfamily"):
                self.builder.code(self.source[declared.end() : end - 1], start, end)
                self.at = end
            elif declared[1] in STYLES and declared[1] in SILENT:
                self.at = declared.end() - 1
                self._prose_argument(declared[1], start, end)

    def _begin(self, name: str, start: int) -> None:
        if _WITHOUT_PROSE.fullmatch(name):
            # One that has not been closed yet hides only its first paragraph.
            if end := self.ends.get(start):
                self.at = end
            else:
                self._take(_REST_OF_PARAGRAPH)
            return
        if name == "document":
            self.builder.content.blocks.clear()
        elif name in LISTS:
            self.builder.open_list()
        self.environments.append(name)
        limit_nesting(len(self.environments))
        self._skip_arguments()

    def _end(self, name: str) -> None:
        if name == "document":
            self.at = len(self.source)
        while name in self.environments:
            closed = self.environments.pop()
            if closed in LISTS:
                self.builder.lists.pop()
            if closed == name:
                break

    def _next_block(self, kind: Kind | None = None) -> None:
        self.builder.close()
        self._set_kind(kind)

    def _set_kind(self, kind: Kind | None = None) -> None:
        in_table = not TABLES.isdisjoint(self.environments)
        self.builder.kind = kind or ("cell" if in_table else None)
        self.builder.editable = not set(self.environments) - PROSE_ENVIRONMENTS - LISTS

    def _skip_arguments(self, limit: int = 9, name: str = "") -> None:
        """Passes over options, and over as many arguments in braces as follow at once, up to the limit."""
        while True:
            before = self.at
            self._take(_OPTION)
            if self.at == before and limit:
                limit -= 1
                if name in ("url", "href"):
                    # A percent sign in an address starts no comment.
                    self._take(_ADDRESS)
                if self.at == before and self.source.startswith("{", before):
                    self.at = self.ends.get(before, before)
            if self.at == before:
                return

    def _take(self, pattern: re.Pattern[str]) -> None:
        if match := pattern.match(self.source, self.at):
            self.at = match.end()
