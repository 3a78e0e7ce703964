"""Every sentence of a source is either read or accounted for, in each construct of each markup format."""

import random
import re
from textwrap import dedent

import pytest

from tell_engine.text import left_out, parse
from tell_engine.text.formats import BY_NAME
from text.annotated import places

# In each construct, § stands for a sentence. The heading above it says what must become of the sentence:
# it is read, it is read on a guess and so never edited, or it is counted in `left_out` with that reason.
CONSTRUCTS = {
    "markdown": r"""
        @READ
        § ¶ # § ¶ §\n=== ¶ - § ¶ 1. One\n   - § ¶ - [ ] § ¶ **§** ¶ [§](a.html) ¶ | A |\n|---|\n| § |
        Seen.[^n]\n\n[^n]: § ¶ Term\n: § ¶ > [!NOTE]\n> § ¶ > [!idea] Title\n> § ¶ !!! note\n\n    §
        :::tip\n§\n::: ¶ ```{note}\n§\n``` ¶ <div>\n§\n</div> ¶ <Tab title="a">\n\n    §\n\n</Tab>
        \begin{abstract}\n§\n\end{abstract} ¶ {% if a %}§{% endif %}
        @GUESS
        ```{spoiler}\n§\n``` ¶ :::{spoiler}\n:open:\n§\n::: ¶ \begin{claim}\n§\n\end{claim}
        @QUOTATION
        > § ¶ > - § ¶ <blockquote>\n\n§\n\n</blockquote> ¶ So <q>§</q> ¶ ```{epigraph}\n§\n```
        :::{epigraph}\n§\n::: ¶ > [!quote]\n> § ¶ \begin{quote}\n§\n\end{quote} ¶ !!! quote\n\n    §
        @CODE
        ```\n§\n``` ¶ Then:\n\n    § ¶ Run `§` ¶ Run <code>§</code> ¶ <pre>\n§\n</pre> ¶ ```{code}\n§\n```
        @COMMENT
        <!-- § --> ¶ So <!-- § --> ¶ {/* § */} ¶ %%\n§\n%% ¶ {# § #} ¶ % §
        @DELETED
        ~~§~~
        @MARKUP
        ![§](a.png) ¶ ![](a.png "§") ¶ [Here](a.html "§") ¶ [//]: # (§) ¶ <img alt="§"> ¶ So <abbr title="§">
        <Card href="/a" description="§" /> ¶ {{< figure src="a.png" caption="§" >}} ¶ So {{ t("§") }}
        !!! note "§" ¶ > [!idea] § ¶ :::tip §\n::: ¶ ```{admonition} §\n``` ¶ ```{figure} a\n:alt: §\n```
        export const about = "§" ¶ $$\n\text{§}\n$$ ¶ {% comment %}\n§\n{% endcomment %}
        @SWITCHED_OFF
        <!-- tell-off -->\n\n§\n\n<!-- tell-on -->
        """,
    "html": r"""
        @READ
        <p>§</p> ¶ <h2>§</h2> ¶ <ul><li>§</ul> ¶ <table><tr><td>§</table> ¶ <dl><dt>A<dd>§</dl>
        <p><a href="a">§</a></p> ¶ <div class="highlight">§</div> ¶ <sea-card>§</sea-card>
        <details><summary>§</summary></details> ¶ <header><nav>Home</header><p>§</p> ¶ <p><ins>§</ins></p>
        @QUOTATION
        <blockquote><p>§</blockquote> ¶ <div><blockquote>§</div>
        @CODE
        <pre>§</pre> ¶ <p><code>§</code></p> ¶ <p><kbd>§<p></p> ¶ <div class="mermaid">§</div>
        @COMMENT
        <!-- <p>§</p> --> ¶ {# § #} ¶ {% comment %}<p>§</p>{% endcomment %} ¶ {{!-- § --}} ¶ <%-- § --%>
        @DELETED
        <p><del>§</del></p> ¶ <del><p>§</p></del> ¶ <p><s>§</s></p>
        @MARKUP
        <p><img alt="§"></p> ¶ <meta content="§"> ¶ <title>§</title> ¶ <nav>§</nav> ¶ <noscript>§</noscript>
        <template><p>§</p></template> ¶ <textarea>§</textarea> ¶ <p><button>§</button></p>
        <p><svg><text>§</text></svg></p> ¶ <p><sup>§</sup></p> ¶ <p>{{ t("§") }}</p>
        """,
    "text": r"""
        @READ
        § ¶ - § ¶ Then:\n\n    § ¶ ~~~\n§ ¶ %% § %%
        @QUOTATION
        > §
        @CODE
        ```\n§\n```
        """,
    "rst": r"""
        @READ
        § ¶ §\n===== ¶ - § ¶ #. § ¶ Some:\n\n  * § ¶ Term\n   § ¶ :Field: § ¶ Some:\n\n  :Field: § ¶ -a  §
        | § ¶ **§** ¶ `§ <a.html>`_ ¶ .. [1] § ¶ .. note:: § ¶ .. versionadded:: 2.0\n   § ¶ .. rubric:: §
        .. py:function:: f()\n\n   § ¶ .. rst:directive:: a\n\n   § ¶ .. figure:: a.png\n\n   §
        .. list-table::\n\n   * - § ¶ .. admonition:: § ¶ Some:\n\n  .. note:: §
        @GUESS
        .. ifconfig:: a == 'b'\n\n   § ¶ .. http:get:: /a\n\n   § ¶ .. detail:: § ¶ Some:\n\n  ``a``\n     §
        .. csv-table::\n\n   "a, b", "§" ¶ +---+\n| § |\n+---+ ¶ == ==\nA  §\n== == ¶ §\n   Its meaning.
        Times:\n\n  +---+\n  | § |\n  +---+
        @QUOTATION
        Said:\n\n   § ¶ .. epigraph::\n\n   §
        @CODE
        Run::\n\n   § ¶ Run::\n\n> § ¶ Run\n\n::\n\n   § ¶ >>> a\n§ ¶ Run ``§`` ¶ :title:`§`
        .. code-block:: text\n\n   § ¶ .. parsed-literal::\n\n   §
        @COMMENT
        .. § ¶ ..\n   §
        @REFERENCES
        .. [ASH1999] §
        @MARKUP
        .. |a| replace:: § ¶ .. image:: a.png\n   :alt: § ¶ :meta description: § ¶ .. tab:: §
        .. raw:: html\n\n   <p>§</p>
        @SWITCHED_OFF
        .. tell-off\n\n§\n\n.. tell-on
        """,
    "asciidoc": r"""
        @READ
        § ¶ == § ¶ .§ ¶ * § ¶ * One\n+\n§ ¶ Term:: § ¶ Term::\n\n  § ¶ `a`::\n\n  `b`::\n\n  § ¶ NOTE: § ¶ *§*
        ====\n§\n==== ¶ ****\n§\n**** ¶ --\n§\n-- ¶ |===\n|A |§\n|=== ¶ Seen.footnote:[§] ¶ ifdef::web[§]
        In C++ too. § Then C++ ¶ https://example.org[§] ¶ <<a,§>>
        * One\n\n  code\n+\n§ ¶ Term::\n  One\nifdef::web[]\n  §\nendif::[]
        @GUESS
        ,===\nA,§\n,=== ¶ :===\nA:§\n:=== ¶ [format=csv]\n|===\nA,"§"\n|=== ¶ [cols="1,m"]\n|===\n|A |§\n|===
        @QUOTATION
        ____\n§\n____ ¶ [quote, Ash]\n§ ¶ [verse]\n--\n§\n-- ¶ > § ¶ "§"\n-- Ash
        @CODE
        ----\n§\n---- ¶ ....\n§\n.... ¶ Then:\n\n § ¶ [source]\n.Title\n§ ¶ [role=a,style=source]\n§ ¶ Run `§`
        Run +§+ ¶ |===\nl|§\n|=== ¶ |===\n|A m|§\n|=== ¶ |===\na|\n----\n§\n----\n|===
        @COMMENT
        // § ¶ ////\n§\n//// ¶ [comment]\n§
        @DELETED
        [.line-through]#§#
        @REFERENCES
        * [[[ash]]] § ¶ [bibliography]\n* §
        @MARKUP
        :about: § ¶ :about: First \\n§ ¶ image::a.png[§] ¶ So image:a.png[§] ¶ ++++\n§\n++++ ¶ So pass:[§]
        [caption="§"]\nSeen. ¶ So <<§>>
        @SWITCHED_OFF
        // tell-off\n\n§\n\n// tell-on
        """,
    "latex": r"""
        @READ
        § ¶ \section{§} ¶ \emph{§} ¶ {\bf §} ¶ Seen.\footnote{§} ¶ \caption[Short]{§} ¶ \captionof{figure}{§}
        \begin{itemize}\item §\end{itemize} ¶ \begin{center}{§}\end{center} ¶ \begin{shaded}§\end{shaded}
        \added[id=a]{§} ¶ \replaced{§}{old} ¶ \color{blue}{§} ¶ \noindent{§} ¶ \frame{\frametitle{A} §}
        \only<2>{§} ¶ \iffalse A\else §\fi ¶ So $a$$b$ too. § Then $c$ ¶ \textbf{\lstinline{a % b}} §
        \begin{align}a\\ \intertext{§} b\end{align} ¶ \begin{algorithm}\caption{§} a\end{algorithm}
        \label{a} {\em §} ¶ \textbf {§} ¶ \begin{frame}[t]{§}\end{frame}
        @GUESS
        \rev{§} ¶ \entry{2020}{}\n  {§} ¶ \aside[a]{\inner{§}} ¶ \begin{claim}§\end{claim}
        \resizebox{1cm}{!}{\begin{tabular}{ll} A & § \end{tabular}}
        @QUOTATION
        \begin{quote}§\end{quote} ¶ \begin{displayquote}§\end{displayquote} ¶ \blockquote{§} ¶ \epigraph{§}{A}
        @CODE
        \begin{verbatim}\n§\n\end{verbatim} ¶ \begin{Shaded}\n§\n\end{Shaded} ¶ \texttt{§} ¶ {\tt §}
        \verb|§| ¶ \mintinline{text}|§| ¶ \mintinline{text}{§} ¶ \begin{minted}{text}\n§\n\end{minted}
        @COMMENT
        % § ¶ Seen. % § ¶ \iffalse §\fi ¶ \if0 §\else\fi ¶ \begin{comment}§\end{comment} ¶ \todo{§}
        \entry{2020} % §\n  {}
        @DELETED
        \deleted{§} ¶ \replaced{new}{§} ¶ \sout{§}
        @REFERENCES
        \begin{thebibliography}{9}\bibitem{a} §\end{thebibliography}
        @MARKUP
        \label {§} ¶ \ref\n{§} ¶ \newcommand{\a}[1]{§} ¶ \def\a#1{§} ¶ \cite[§]{a} ¶ \section[§]{A}
        \[ \text{§} \] ¶ \begin{tikzpicture}\draw {§};\end{tikzpicture}
        @SWITCHED_OFF
        % tell-off\n\n§\n\n% tell-on
        """,
    "org": r"""
        @READ
        § ¶ * § ¶ #+title: § ¶ - § ¶ - Term :: § ¶ | A | § | ¶ /§/ ¶ [[a.html][§]] ¶ #+CAPTION: §
        Seen.[fn:: §] ¶ Seen.[fn:a: [[b][c]] §] ¶ [fn:1] § ¶ #+begin_theorem\n§\n#+end_theorem
        * COMMENT Old\n** Older\n* New\n§
        @GUESS
        #+begin_claim\n§\n#+end_claim ¶ :ASIDE:\n§\n:END: ¶ \begin{claim}\n§\n\end{claim}
        @QUOTATION
        #+begin_quote\n§\n#+end_quote ¶ #+BEGIN_VERSE\n§\n#+END_VERSE
        @CODE
        #+begin_src text\n§\n#+end_src ¶ #+begin_example\n§\n#+end_example ¶ : § ¶ Run =§=
        @COMMENT
        # § ¶ #+begin_comment\n§\n#+end_comment ¶ :LOGBOOK:\n§\n:END: ¶ * Old :a:noexport:\n§\n* New
        * TODO COMMENT Old\n** Older\n§\n* New
        @DELETED
        So +§+
        @MARKUP
        #+description: § ¶ So {{{m(§)}}} ¶ So [[*§]] ¶ So <<<§>>> ¶ So \aside{§}
        @SWITCHED_OFF
        # tell-off\n\n§\n\n# tell-on
        """,
}
LINE_END = re.compile(r"\\n(?!ewcommand|oindent)")
SUBJECTS = ("The ferry", "Our old boat", "A line of gulls", "Her younger brother")
DEEDS = ("left the pier", "waited for the tide", "came round the point", "was seen from the hill")

NEVER_FIXED = {
    "python": r"""
        @READ
        # § ¶ a = 1  # § ¶ def f():\n    '''§''' ¶ def f():\n    "§" ¶ '''Args:\n    a: §\n'''
        '''Returns:\n\n    §\n''' ¶ ''':param a: §''' ¶ '''Copyright 2020\n\n§'''
        @CODE
        # ```\n# §\n# ``` ¶ '''\nSo::\n\n    §\n''' ¶ # >>> a\n# §
        @QUOTATION
        # > §
        """,
    "java": r"""
        @READ
        // § ¶ /* § */ ¶ /**\n * <p>§\n */ ¶ /**\n * <pre>a</pre>\n * §\n */ ¶ /** \param a § */
        @CODE
        /**\n * <pre>\n * §\n * </pre>\n */ ¶ /**\n * \code\n * §\n * \endcode\n */
        """,
    "commit": r"""
        @READ
        § ¶ - § ¶ Note: §
        @QUOTATION
        > §
        @COMMENT
        # §
        @MARKUP
        Reported-by: §
        """,
}


def constructs(name):
    for part in dedent((CONSTRUCTS | NEVER_FIXED)[name]).split("@")[1:]:
        outcome, *lines = part.strip().split("\n")
        yield from ((outcome, LINE_END.sub("\n", each)) for line in lines for each in line.split(" ¶ "))


def outcome_of(document, sentence):
    start = document.source.index(sentence)
    if places(document, sentence) == [(start, start + len(sentence))]:
        return "READ" if document.blocks[document.block_from(start)].editable else "GUESS"
    reasons = {why for (a, b), why, words in document.skipped if a <= start < b and words >= 7}
    return " and ".join(key for key, value in vars(left_out).items() if key.isupper() and value in [*reasons])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", CONSTRUCTS | NEVER_FIXED)
def test_a_planted_sentence_is_found_at_its_place_or_counted_once(name, seed):
    chance, parts, expected = random.Random(seed), [], {}
    all_of_them = list(constructs(name))
    between = {"python": "# {}", "java": "// {}", "html": "<p>{}</p>"}.get(name, "{}").format(
        "Then it rained."
    )
    for number, (outcome, construct) in enumerate(chance.sample(all_of_them, len(all_of_them))):
        sentence = f"{chance.choice(SUBJECTS)} {chance.choice(DEEDS)} on day {number}."
        parts += [construct.replace("§", sentence), between]
        expected[sentence] = construct, outcome
    source = "\n\n".join(parts).replace("\n", chance.choice(["\n", "\r\n"]))
    document = parse(source, format=BY_NAME[name])
    found = [(construct, outcome_of(document, sentence)) for sentence, (construct, _) in expected.items()]
    assert set(found) == set(expected.values())
    read = [sentence for sentence, (_, outcome) in expected.items() if outcome in ("READ", "GUESS")]
    assert len(document.skipped) == len(expected) - len(read)
    assert len(places(document, "Then it rained.")) == len(expected)


CODE = """\
# The ferry leaves at six, so we wait for it.
for boat in fleet:
    if not boat.ready(tide=2):
        raise Late("The boat is not ready to leave.", boat.name, retries=3)
    boat.cast_off(ropes=[bow, stern], speed=boat.top_speed / 2)
"""
INDENTED = "".join(f"   {line}\n" for line in CODE.splitlines())


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("markdown", f"```python\n{CODE}```"),
        ("markdown", f"```{{python}}\n{CODE}```"),
        (
            "markdown",
            "```js\ntest('the boat is not ready to leave when it is late', () => {\n  go();\n});\n```",
        ),
        ("markdown", "```\n./boat.go:5:2: boat.Sail undefined (type Boat has no field or method Sail)\n```"),
        ("rst", f"::\n\n{INDENTED}"),
        ("rst", f".. notebook-input::\n\n{INDENTED}"),
        ("asciidoc", f"----\n{CODE}----"),
        ("latex", f"\\begin{{lstlisting}}\n{CODE}\\end{{lstlisting}}"),
        ("latex", f"\\begin{{python}}\n{CODE}\\end{{python}}"),
        ("org", f"#+begin_src python\n{CODE}#+end_src"),
        ("org", f"#+begin_python\n{INDENTED.replace('# ', '#')}#+end_python"),
    ],
)
def test_ordinary_code_is_neither_read_nor_mentioned(name, source):
    document = parse(source, format=BY_NAME[name])
    assert (document.blocks, document.left_out) == ([], [])


def test_the_account_gives_the_words_the_reason_and_the_first_place():
    source = "---\nsummary: The ferry left the pier at six.\n---\nSo.\n\n> It was late again\n> that day.\n"
    assert parse(source + "\nAnd:\n\n> We all went home.").left_out == [
        f"{left_out.MARKUP} (8 words, first at line 1).",
        f"{left_out.QUOTATION} (10 words, first at line 6).",
    ]
