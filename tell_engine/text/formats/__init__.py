"""The one table of file formats. Each is a module here with one function, `read(source) -> Content`.

A format whose files are not plain text has `extract(data) -> Extracted` instead.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import PurePath

from tell_engine.text.blocks import Content
from tell_engine.text.extracted import Extracted
from tell_engine.text.ignores import without_regions
from tell_engine.text.offsets import Span


@dataclass(frozen=True)
class Format:
    name: str
    module: str
    """It is imported only when a file of this format is met."""
    suffixes: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    """The ids that editors give such a document."""
    except_names: tuple[str, ...] = ()
    """How the names of files start that have one of the suffixes and yet hold no prose."""
    names: tuple[str, ...] = ()
    """Whole file names, in lower case."""
    comment: tuple[str, str] = ("<!-- ", " -->")
    """What stands before and after an ignore comment on a line of its own."""
    reader: str = "read"
    """The module's function for this format."""
    is_code: bool = False
    """Whether this is a programming language. Its `name` is then also the name of its Pygments lexer."""
    skip: Callable[[str], list[Span]] | None = field(default=None, compare=False)
    """Finds the regions of a source that the settings leave out."""
    commands: tuple[tuple[str, ...], ...] = field(default=(), compare=False)
    """For LaTeX, the names that the settings say to read, and then those to skip."""
    needs_extraction: bool = False
    """Whether the text has to be taken out of the file, as it has for Word."""
    extracted: Extracted | None = field(default=None, compare=False, repr=False)
    """What was taken out of the file that is being read."""

    def extract(self, data: bytes) -> Extracted:
        extracted: Extracted = import_module(f"{__name__}.{self.module}").extract(data)
        return extracted

    def read(self, source: str) -> Content:
        if self.extracted or self.needs_extraction:
            # An editor that shows such a file as text, such as a notebook's JSON, is showing no prose.
            content = self.extracted.content if self.extracted else Content()
        else:
            read = getattr(import_module(f"{__name__}.{self.module}"), self.reader)
            content = read(source, self.name) if self.is_code else read(source, *self.commands)
        if self.skip:
            return without_regions(content, self.skip(source))
        return content


MARKDOWN = Format(
    "markdown",
    "markdown",
    (".md", ".markdown", ".mdx", ".mdown", ".mkd", ".qmd", ".rmd"),
    (
        "markdown",
        "mdx",
        "markdown.mdx",
        "quarto",
        "rmd",
        "pandoc",
        "skill",
        "prompt",
        "instructions",
        "chatagent",
    ),
)
PLAIN = Format(
    "text",
    "plain",
    (".txt", ".text"),
    ("plaintext", "text"),
    except_names=("requirements", "constraints", "cmakelists", "robots"),
)
MARKUP = (
    Format("rst", "rst", (".rst", ".rest"), ("rst", "restructuredtext"), comment=(".. ", "")),
    Format("asciidoc", "asciidoc", (".adoc", ".asciidoc"), ("asciidoc",), comment=("// ", "")),
    Format("latex", "latex", (".tex", ".ltx"), ("latex", "tex", "plaintex"), comment=("% ", "")),
    Format("org", "org", (".org",), ("org",), comment=("# ", "")),
    Format("html", "html", (".html", ".htm", ".xhtml"), ("html", "xhtml")),
)
COMMIT = Format(
    "commit",
    "commit",
    languages=("gitcommit", "git-commit", "scminput"),
    names=("commit_editmsg", "merge_msg", "squash_msg", "tag_editmsg"),
    comment=("# ", ""),
)
PULL_REQUEST = Format(
    "pull-request", "commit", names=("pull_request", "pullreq_editmsg"), reader="read_description"
)


def _code(name: str, suffixes: str, languages: str, opener: str, closer: str = "") -> Format:
    comment = (f"{opener} ", f" {closer}".rstrip())
    return Format(
        name, "comments", (*suffixes.split(),), (*languages.split(),), comment=comment, is_code=True
    )


CODE = (
    _code("python", ".py .pyi", "python", "#"),
    _code("javascript", ".js .mjs .cjs", "javascript", "//"),
    _code("jsx", ".jsx", "javascriptreact", "//"),
    _code("typescript", ".ts .mts .cts", "typescript", "//"),
    _code("tsx", ".tsx", "typescriptreact", "//"),
    _code("c", ".c .h", "c", "//"),
    _code("cpp", ".cpp .cc .cxx .hpp .hh", "cpp", "//"),
    _code("csharp", ".cs", "csharp cs", "//"),
    _code("go", ".go", "go", "//"),
    _code("rust", ".rs", "rust", "//"),
    _code("java", ".java", "java", "//"),
    _code("kotlin", ".kt .kts", "kotlin", "//"),
    _code("scala", ".scala", "scala", "//"),
    _code("swift", ".swift", "swift", "//"),
    _code("dart", ".dart", "dart", "//"),
    _code("php", ".php", "php", "//"),
    _code("ruby", ".rb", "ruby", "#"),
    _code("bash", ".sh .bash .zsh", "shellscript sh bash zsh", "#"),
    _code("r", ".r", "r", "#"),
    _code("julia", ".jl", "julia", "#"),
    _code("lua", ".lua", "lua", "--"),
    _code("haskell", ".hs", "haskell", "--"),
    _code("sql", ".sql", "sql", "--"),
    _code("css", ".css", "css", "/*", "*/"),
)
FORMATS = (MARKDOWN, PLAIN, *MARKUP, COMMIT, PULL_REQUEST, *CODE)
BY_NAME = {each.name: each for each in FORMATS}

WORD = Format("word", "word", (".docx", ".docm", ".dotx"), except_names=("~$",), needs_extraction=True)
DOCUMENTS = (
    WORD,
    Format("opendocument", "opendocument", (".odt",), needs_extraction=True),
    Format("notebook", "notebook", (".ipynb",), needs_extraction=True),
    Format("pdf", "pdf", (".pdf",), needs_extraction=True),
)
"""These are known by their suffixes alone, so the settings cannot name them."""
COMMENTED_COPY = ".tell"
"""What the name of a Word file's commented copy has before its suffix."""

UNKNOWN = Format("unknown", "plain")
"""Any other file. It is read as plain text if the user names it, and is never changed."""

UNREAD_DOCUMENTS = frozenset(".doc .epub .mediawiki .pages .pod .pptx .rtf .texi .textile .typ .wiki".split())
"""Suffixes of documents that have no format here. A folder run says that it passed over these."""

STANDARD_INPUT = "-"

_BY_SUFFIX = {suffix: each for each in (*FORMATS, *DOCUMENTS) for suffix in each.suffixes}
_BY_FILE_NAME = {STANDARD_INPUT: MARKDOWN} | {name: each for each in FORMATS for name in each.names}


def format_of(file_name: str, language: str = "") -> Format:
    """The file's name decides. The editor's language id decides only where the name does not."""
    name = file_name.lower()
    if named := _BY_FILE_NAME.get(name) or _BY_SUFFIX.get(PurePath(name).suffix):
        return UNKNOWN if name.startswith(named.except_names) else named
    return next((each for each in FORMATS if language in each.languages), UNKNOWN)
