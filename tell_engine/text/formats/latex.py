"""LaTeX. No macro is expanded, and no other file is opened.

pylatexenc is too slow for a keystroke, and reads everything after a half-typed `$` as math.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import partial

from tell_engine.text import left_out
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
OWN_PARAGRAPH = frozenset({"abstract", "caption", "captionof", "intertext", "shortintertext"})
NOTES = frozenset({"footnote", "footnotetext", "marginpar", "thanks"})

PROSE_ARGUMENT = {
    **dict.fromkeys((*HEADINGS, *STYLES, *OWN_PARAGRAPH, *NOTES), 0),
    **dict.fromkeys(
        """added alert centerline enquote fbox frame framebox hl makebox mbox only replaced text
        texorpdfstring textmd textnormal textrm textsc textsf textup ul uline uncover underline""".split(),
        0,
    ),
    **dict.fromkeys("captionof colorbox href hyperlink hypertarget parbox scalebox textcolor".split(), 1),
    **dict.fromkeys(("multicolumn", "multirow", "resizebox"), 2),
}
"""The commands that have an argument of prose, and how many arguments in braces come before it."""

SILENT = {
    **dict.fromkeys(
        """FloatBarrier Huge LARGE Large addlinespace appendix arraybackslash bf bfseries bigskip bottomrule
        centering cleardoublepage clearpage else em endfirsthead endfoot endhead endlastfoot fi footnotesize
        hfill hline huge indent it itshape large let linebreak maketitle medskip midrule newpage noindent
        normalsize pagebreak phantomsection protect raggedleft raggedright relax scriptsize small smallskip
        strut tableofcontents tightlist tiny toprule vfill xspace""".split(),
        0,
    ),
    **dict.fromkeys(
        """bibliography bibliographystyle cline cmidrule color def hspace include index input label noalign
        pagestyle vspace""".split(),
        1,
    ),
    **dict.fromkeys("newcommand providecommand renewcommand rule setcounter setlength".split(), 2),
    **dict.fromkeys(("addcontentsline", "newenvironment", "renewenvironment"), 3),
}
"""These print no word, so nothing stands in for them. Each has its number of arguments in braces."""

UNREAD_COMMANDS = {
    left_out.QUOTATION: re.compile(r"\w*(?:block|text)c?quote|epigraph|dictum"),
    left_out.DELETED: re.compile("deleted|sout|st|xout"),
    left_out.COMMENT: re.compile("comment|todo"),
    left_out.MARKUP: re.compile(r"(?i)\w*(?:cite\w*|command|environment|graphics|ref|setup)|[egx]def|url"),
}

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
    **dict(zip(r"\ss \o \O \ae \oe \aa \l \i \S".split(), "ßøØæœåłı§", strict=True)),
}
_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0307\u0308\u030b\u030c\u0327"
ACCENTS = dict(zip("`'^~=.\"Hvc", _COMBINING, strict=True))

LISTS = frozenset("compactenum compactitem description enumerate itemize".split())
TABLES = frozenset("longtable tabular tabularx tabulary tblr".split())
PROSE_ENVIRONMENTS = left_out.PROSE_BLOCKS | LISTS | {"block", "column", "columns", "minipage", "shaded"}

_NEWLINE = r"(?:\r\n?+|\n)"
_SAME_PARAGRAPH = rf"{_NEWLINE}(?![ \t]*+[\r\n])"
_VERBATIM = r"""\\(?:verb\*? | (?:lstinline|mintinline) (?:\[[^\[\]\n]*+\])? (?:\{[\w+-]++\}(?=[{|!+]))?)
    (?:(?P<sign>[^\w\s{*\[])|\{) (?P<code>(?(sign)[^\r\n]|(?:[^{}\r\n]|\{[^{}\r\n]*+\})){0,500}?)
    (?(sign)(?P=sign)|\})"""
_TOKEN = re.compile(
    rf"""(?=[%\\$\r\n{{}}&~`'-]) (?:
      (?P<comment> % (?P<remark>[^\r\n]*+) (?:{_SAME_PARAGRAPH}[ \t]*+)? )
    | (?P<blank> {_NEWLINE} (?:[ \t]*+{_NEWLINE})++ | \\par\b )
    | (?P<verbatim> {_VERBATIM} )
    | (?P<math> \$(?P<display>\$)?+ (?:[^$\\\r\n]|\\.|{_SAME_PARAGRAPH})++ \$(?(display)\$?)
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
       | \\(?:(?P<if>if)(?!f\b|thenelse)[a-z]*+ | (?P<switch>else|fi|makeatletter|makeatother))(?![a-zA-Z])
       | \\. | %[^\r\n]*+ | (?P<brace>[{{}}])""",
    re.VERBOSE,
)
_CLOSES = {"}": "{", "end": "begin", "else": "if", "fi": "if", "makeatother": "makeatletter"}
_OPTION = re.compile(r"\*|\[(?:[^\[\]{}]|\{[^{}]*+\}){0,500}+\]|\([lr]{1,2}\)|<[\d+,-]++>")
_ARGUMENT = re.compile(
    rf"[ \t]*+(?:(?:%([^\r\n]*+))?{_SAME_PARAGRAPH}[ \t]*+)?"
    rf"(?=\{{(?!\\(?:{'|'.join(SILENT)}|tt|sc)\b))|(?=\{{)"
)
"""What may stand before an argument. A group that starts as `{\\em` does is one only if nothing does."""
_PROSE_IN_MATH = re.compile(r"\\(?:(?:short)?intertext|caption)(?=\{)")
_MARKUP = re.compile(r"\$[^$]*+\$|\\(?:begin|end)\{[^{}]*+\}|\\[A-Za-z]++|\\.|[{}~]|%.*")
_ADDRESS = re.compile(r"\{[^{}\n]*+\}")
_DEFINED_NAME = re.compile(r"\s*+\\[A-Za-z@]++[#\d=]*+")
_DECLARATION = re.compile(r"\s*+\\([a-z]++)\s*+")
_AFTER_A_NAME = re.compile(r"\{\}|[ \t]*+")
_REST_OF_PARAGRAPH = re.compile(rf"(?:[^\r\n]++|{_SAME_PARAGRAPH})*+")


def read(source: str, to_read: Collection[str] = (), to_skip: Collection[str] = ()) -> Content:
    """The settings may name commands and environments to read, and to skip."""
    content = _Reader(source, to_read, to_skip).read()
    content.blocks = [block for block in content.blocks if not _is_layout(block.prose)]
    return content


def _is_layout(prose: Prose) -> bool:
    """Whether this is a paragraph of commands alone."""
    return prose.kind == "paragraph" and not prose.words and not prose.marks


def _ends(source: str) -> dict[int, int]:
    """Where each group, environment and conditional ends, by where it starts. One left open is missing."""
    ends: dict[int, int] = {}
    starts: dict[tuple[str, str], list[int]] = defaultdict(list)
    for match in _DELIMITER.finditer(source):
        sign = match["brace"] or match["side"] or match["if"] or match["switch"]
        still_open = starts[_CLOSES.get(sign, sign), match["name"]]
        if sign in _CLOSES and still_open:
            ends[still_open.pop()] = match.end()
        # What `\iffalse` hides ends at `\else`, and the other branch starts there.
        if sign not in _CLOSES or sign == "else":
            still_open.append(match.start())
    return ends


class _Reader:
    def __init__(self, source: str, to_read: Collection[str], to_skip: Collection[str]) -> None:
        self.source, self.builder, self.ends = source, Builder(source), _ends(source)
        self.to_read, self.to_skip = ({name.strip("\\*") for name in names} for names in (to_read, to_skip))
        self.with_prose = PROSE_ENVIRONMENTS | self.to_read
        self.at = 0
        self.on_closing: dict[int, Callable[[], None]] = {}
        """What to do at the end of a group, by where it ends."""
        self.environments: list[str] = []
        self.first_blocks: list[int] = []
        """The index of the first block in each open environment."""
        self.guesses: list[int] = []
        """The ends of the open arguments that are read on a guess."""

    def read(self) -> Content:
        while token := _TOKEN.search(self.source, self.at):
            self.builder.copy(self.at, token.start())
            self.builder.guessed |= bool(self.guesses) and self.at < self.guesses[0]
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
                builder.skip_text(left_out.MARKUP, token[0], *token.span())
                builder.put(OBJECT, *token.span())
            case "environment" if token["side"] == "begin":
                self._begin(token["name"], token.start())
            case "environment":
                self._end(token["name"])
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
        if name in self.to_skip:
            self._skip_arguments(reason=left_out.BY_SETTINGS)
            builder.stand_in(start, self.at)
        elif name in self.to_read:
            self._take(_OPTION)
        elif (spelling := SPELLINGS.get(f"\\{name}")) is not None:
            builder.put(spelling, start, self.at)
            self._take(_AFTER_A_NAME)
        elif name in ("iffalse", "makeatletter") or self.source.startswith("\\if0", start):
            reason = left_out.MARKUP if name == "makeatletter" else left_out.COMMENT
            self._skip_to(self.ends.get(start, self.at), reason)
        elif name == "item":
            builder.close()
            builder.start_item()
            self._skip_arguments(0)
        elif name in ("def", "let", "newcommand", "renewcommand") and self._take(_DEFINED_NAME):
            self._skip_arguments(min(SILENT[name], 1))
        elif name in SILENT:
            self._skip_arguments(SILENT[name])
        elif name in PROSE_ARGUMENT:
            self._skip_arguments(PROSE_ARGUMENT[name], name)
            if end := self._next_argument():
                self._prose_argument(name, start, end)
        elif name in CODE:
            arguments, end = self.at, self._next_argument()
            self.at = end or self.at
            builder.code(self.source[arguments : self.at].strip("{} "), start, self.at)
        elif reasons := [why for why, names in UNREAD_COMMANDS.items() if names.fullmatch(name)]:
            self._skip_arguments(name=name, reason=reasons[0])
            builder.stand_in(start, self.at)
        else:
            self._guess_arguments(start)

    def _guess_arguments(self, start: int | None = None) -> None:
        """Reads those that have sentences. If none has, a stand-in is put for the command at `start`."""
        self._skip_arguments(0)
        while end := self._next_argument():
            if left_out.words_in_sentences(self._plain(end), left_out.COMMENT):
                self.guesses = [outer for outer in self.guesses if outer > end] + [end]
                limit_nesting(len(self.guesses))
                self.builder.put(" ", self.at, self.at + 1)
                self.on_closing[end] = self._guess_arguments
                self.at += 1
                return
            self._skip_to(end, left_out.MARKUP)
            self._skip_arguments(0)
        if start is not None:
            self.builder.stand_in(start, self.at)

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
        elif name == "replaced":
            self.on_closing[end] = partial(self._skip_arguments, 1, reason=left_out.DELETED)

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
        self.builder.close()
        content = self.builder.content
        reason = left_out.BY_SETTINGS if name in self.to_skip else left_out.reason_to_skip(name)
        if reason and name not in self.to_read:
            # One that has not been closed yet hides only its first paragraph.
            rest = None if start in self.ends else _REST_OF_PARAGRAPH.match(self.source, self.at)
            self._skip_environment(rest.end() if rest else self.ends[start], reason)
            return
        if name == "document" and name not in self.environments:
            # Some classes want the title and the abstract in the preamble.
            content.keep_if_prose(0, share=1)
        elif name in LISTS:
            self.builder.open_list()
        self.environments.append(name)
        self.first_blocks.append(len(content.blocks))
        limit_nesting(len(self.environments))
        self._next_block()
        self._skip_arguments(0)
        if name in ("block", "frame") and (end := self._next_argument()):
            self._prose_argument("frametitle", start, end)
        elif name not in ("abstract", "center", "document", "flushleft", "flushright"):
            self._guess_arguments()

    def _skip_environment(self, end: int, reason: str) -> None:
        """A caption, or text between the lines of a formula, is read all the same."""
        inner = _PROSE_IN_MATH.search(self.source, self.at, end) if reason == left_out.MARKUP else None
        if inner and (closing := self.ends.get(inner.end(), end)) < end:
            self._skip_to(inner.start(), reason)
            self.at = inner.end() + 1
            self.on_closing[closing] = partial(self._skip_environment, end, reason)
        else:
            self._skip_to(max(end, self.at), reason)
        self.builder.close()

    def _end(self, name: str) -> None:
        self.builder.close()
        if name == "document" and self.environments.count(name) == 1:
            self._skip_to(len(self.source), left_out.COMMENT)
        while name in self.environments:
            closed, first = self.environments.pop(), self.first_blocks.pop()
            if closed in LISTS:
                self.builder.lists.pop()
            elif closed not in self.with_prose:
                self.builder.content.keep_if_prose(first)
            if closed == name:
                break
        self._next_block()

    def _next_block(self, kind: Kind | None = None) -> None:
        self.builder.close()
        self.builder.kind = kind or (None if TABLES.isdisjoint(self.environments) else "cell")
        self.builder.editable = self.with_prose.issuperset(self.environments)

    def _skip_arguments(self, limit: int = 9, name: str = "", reason: str = left_out.MARKUP) -> None:
        """Passes over options, and over as many arguments in braces as follow, up to the limit."""
        while True:
            if option := _OPTION.match(self.source, self.at):
                self._skip_to(option.end(), reason)
            # A percent sign in an address starts no comment.
            elif limit and name in ("url", "href") and self._take(_ADDRESS):
                limit -= 1
            elif limit and (end := self._next_argument()):
                self._skip_to(end, reason)
                limit -= 1
            else:
                return

    def _next_argument(self) -> int | None:
        """If an argument in braces follows, moves to its start and returns its end."""
        gap = _ARGUMENT.match(self.source, self.at)
        if gap and gap.end() in self.ends:
            if gap[1]:
                self.builder.comment(gap[1], gap.start(1) - 1, gap.end(1))
            self.at = gap.end()
            return self.ends[self.at]
        return None

    def _skip_to(self, end: int, reason: str) -> None:
        text = self.source[self.at : end] if reason in (left_out.CODE, left_out.MARKUP) else self._plain(end)
        self.builder.skip_text(reason, text, self.at, end)
        self.at = end

    def _plain(self, end: int) -> str:
        """The source from here to `end`, roughly without its markup."""
        return _MARKUP.sub(" ", self.source[self.at : end])

    def _take(self, pattern: re.Pattern[str]) -> bool:
        if match := pattern.match(self.source, self.at):
            self.at = match.end()
        return match is not None
