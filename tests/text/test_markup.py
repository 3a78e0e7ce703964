"""What counts as prose in reStructuredText, AsciiDoc, LaTeX, Org and HTML."""

from textwrap import dedent

import pytest

from tell_engine.errors import TellError
from tell_engine.text import parse
from tell_engine.text.formats import BY_NAME, MARKUP
from text.other_formats import prose

SAME_PROSE = {
    "markdown": """
        # 1. The ferry

        It is **late** and *well-known*, says [the town](https://example.org/a_b). Run `ferry --now`.

        > A quotation.

        - One boat.

          Its second paragraph.
          1. A dinghy.
        - Two boats.

        ```
        code
        ```

        | Pier | Time |
        | --- | --- |
        """,
    "rst": """
        1. The ferry
        ============

        It is **late** and *well-
        known*, says `the town <https://example.org/a_b>`_. Run ``ferry --now``.

           A quotation.

        - One boat.

          Its second paragraph.

          1. A dinghy.

        - Two boats.

        .. code-block:: python

           code

        +------+------+
        | Pier | Time |
        +------+------+
        """,
    "asciidoc": """
        == 1. The ferry

        It is *late* and _well-
        known_, says https://example.org/a_b[the town]. Run `ferry --now`.

        ____
        A quotation.
        ____

        * One boat.
        +
        Its second paragraph.
        . A dinghy.
        * Two boats.

        [source,python]
        ----
        code
        ----

        |===
        |Pier |Time
        |===
        """,
    "latex": r"""
        \documentclass{article}
        \newcommand{\x}{Not prose.}
        \begin{document}
        \section*{1. The ferry}\label{ferry}
        It is \textbf{late} and {\em well-
        known}, says \href{https://example.org/a%20b}{the town}. % A remark.
        Run \verb|ferry --now|.
        \begin{quote}A quotation.\end{quote}
        \begin{itemize}
        \item One boat.

        Its second paragraph.
        \begin{enumerate}\item A dinghy.\end{enumerate}
        \item Two boats.
        \end{itemize}
        \begin{verbatim}
        code
        \end{verbatim}
        \begin{tabular}{ll} \hline Pier & Time \\ \end{tabular}
        \end{document}
        Not prose.
        """,
    "org": """
        * TODO 1. The ferry :travel:
        :PROPERTIES:
        :ID: ferry
        :END:
        It is *late* and /well-
        known/, says [[https://example.org/a_b][the town]]. Run ~ferry --now~.
        #+begin_quote
        A quotation.
        #+end_quote
        - [ ] One boat.

          Its second paragraph.
          1. A dinghy.
        - Two boats.
        #+BEGIN_SRC python
        code
        #+END_SRC
        | Pier | Time |
        |------+------|
        """,
    "html": """
        <!doctype html><title>A site</title><style>p { color: red }</style>
        <h1>1. The ferry</h1>
        <p>It is <b>late</b> and <em>well-
        known</em>, says <a href="https://example.org/a_b">the&#32;town</a>. Run <code>ferry --now</code>.
        <blockquote><p>A quotation.</p></blockquote>
        <ul><li><p>One boat.<p>Its second paragraph.<ol><li>A dinghy.</ol><li>Two boats.</ul>
        <pre>code</pre>
        <table><tr><td>Pier<td>Time</table>
        """,
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", [each.name for each in MARKUP])
def test_the_same_prose_gives_the_same_blocks_marks_and_lists_as_in_markdown(name, line_end):
    def reading(name):
        source = "\ufeff" + dedent(SAME_PROSE[name]).lstrip().replace("\n", line_end)
        document = parse(source, format=BY_NAME[name])
        return [(b.prose.kind, b.prose.text, b.prose.marks) for b in document.blocks], document.lists

    assert reading(name) == reading("markdown")


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        (
            "rst",
            "See :func:`os.stat`, :ref:`the guide <g>` and :math:`x^2` [1]_.",
            ["See §, the guide and § ."],
        ),
        ("rst", "Run this::\n\n   - code\n\nThen stop.", ["Run this:", "Then stop."]),
        ("rst", ".. note:: Mind the\n   gap.\n   :class: x\n\n   And this.", ["Mind the gap.", "And this."]),
        ("rst", ".. py:function:: f(x)\n   :async:\n\n   Adds.\n\n   :rtype: int", ["Adds."]),
        ("rst", ".. versionadded:: 3.1 It is new.", ["It is new."]),
        ("rst", ".. mystery:: a\n\n   Perhaps code.\n\n.. A remark.\n\n.. _target: here", []),
        ("rst", ".. include:: /etc/passwd\n\n>>> 1 + 1\n2", []),
        ("rst", "======\n Top\n======\n\nterm\n   Its meaning.", ["Top", "term", "Its meaning."]),
        ("rst", "===  =====\nOne  Two a\n===  =====", ["One", "Two a"]),
        ("rst", "+---+-----+\n| A | One |\n|   | two |\n+---+-----+\n|   | Six |", ["A", "One two", "Six"]),
        ("rst", "Some:\n\n * One.\n * Two.", ["Some:", "One.", "Two."]),
        ("rst", "A **half and ``typed\n\nNext *one*.", ["A **half and ``typed", "Next one."]),
        ("asciidoc", "= Top\n:toc: left\n\nNOTE: Mind {product} and stem:[x^2].", ["Top", "Mind § and §."]),
        ("asciidoc", "Top\n---\nWords.\n\n literal\n\n[source]\ncode", ["Top", "Words."]),
        ("asciidoc", "[NOTE]\n====\nInside.\n====\n\n////\nA remark.\n////\ninclude::a.adoc[]", ["Inside."]),
        ("asciidoc", "--force::\n  Do it.\nCPU:: The brain.", ["Do it.", "CPU", "The brain."]),
        (
            "asciidoc",
            "See <<a,this>> and snake_case_name in C{plus}.",
            ["See this and snake_case_name in C+."],
        ),
        ("asciidoc", "----\nhalf typed\n\nNext one.", ["Next one."]),
        ("latex", r"``Caf\'e''---50\% of $x^2$ \cite[p.~2]{a}\ldots{} no.", ['"Café"—50% of § §... no.']),
        (
            "latex",
            "Before\n\\begin{align*}\nx &= y\n\\end{align*}\nand \\[ z \\] after.",
            ["Before", "and § after."],
        ),
        ("latex", r"Word.\footnote{A note.} Next \mine{key} {other} one.", ["Word. A note. Next § one."]),
        (
            "latex",
            "\\iffalse\nOld text.\n\\fi\n\\def\\a#1{Not prose.}\\input{other}\nNew text.",
            ["New text."],
        ),
        ("latex", "A $half and \\emph{typed\n\nNext $x$ one.", ["A half and typed", "Next § one."]),
        ("latex", "\\begin{equation}\nx\n\nNext one.", ["Next one."]),
        ("org", "#+title: Top\n#+options: toc:nil\n# A remark.\n: fixed\nA---b \\(x\\).", ["Top", "A—b §."]),
        ("org", "Both and/or in /usr/bin stay, =a= goes.[fn:1]", ["Both and/or in /usr/bin stay, § goes."]),
        ("org", "#+begin_src sh\nNext one.", ["Next one."]),
        ("html", "<p>A &amp; B & C<br>D <img src=a> <span class='math'>x</span></p>", ["A & B & C D § §"]),
        ("html", "<script>let a = '<p>b</p>'</script><nav><nav>a</nav>b</nav>Words.", ["Words."]),
        ("html", "<p>A <code>half typed<p>Next one.<![ x ]>", ["A", "Next one."]),
        ("html", '<!DOCTYPE a [<!ENTITY e SYSTEM "/etc/passwd">]><p>&e;</p>', ["]>", "&e;"]),
        ("html", "<!doctype html>\n<!-- TELL report -->\n<p>It quotes other files.</p>", []),
    ],
)
def test_only_prose_is_read(name, source, expected):
    assert prose(name, source) == expected


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("rst", "`A page <{}>`_"),
        ("asciidoc", "{}[A page]"),
        ("latex", r"\href{{{}}}{{A page}}"),
        ("org", "[[{}][A page]]"),
        ("html", '<a href="{}">A page</a>'),
    ],
)
def test_a_links_address_is_kept_for_the_rule_on_tracking_parameters(name, source):
    address = "https://example.org/?utm_source=chatgpt.com"
    [block] = parse(source.format(address), format=BY_NAME[name]).blocks
    assert [address in mark.code for mark in block.prose.marks if mark.kind == "address"] == [True]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("rst", "- " * 200 + "a"),
        ("latex", r"\begin{center}" * 200),
        ("org", "".join(" " * depth + "- a\n" for depth in range(200))),
        ("html", "<ul>" * 200),
    ],
    ids=lambda value: value[:5],
)
def test_nesting_past_the_limit_is_refused(name, source):
    with pytest.raises(TellError, match="limit of 100 levels"):
        prose(name, source)


def test_a_simple_table_goes_on_after_a_blank_line() -> None:
    rows = ["=====  =====", "Pier   Time", "=====  =====", "North  Early", "", "South  Late", "=====  ====="]
    source = "\n".join([*rows, "", "The end."])
    assert prose("rst", source) == ["Pier", "Time", "North", "Early", "South", "Late", "The end."]
