"""What counts as prose in source code, HTML, commit messages and pull requests."""

import pytest

from documents.made import PLAIN, READ, TOLD, checked, counted
from tell_engine.text.formats import CODE, COMMIT, PULL_REQUEST
from text.other_formats import prose

PYTHON = '''#!/usr/bin/env python
# Copyright (c) 2020 The authors.
#
# It comes with no warranty.

def sail(port):
    """Sails to the :class:`Port`.

    >>> sail("home")
    It is not prose.

    :param port: Where to go.
    :type port: str
    """
    # The tide comes first,
    # and then the wind.
    # wind = measure(port)
    # if wind > 3:
    #     reef(sails)
    name = "A string # is not prose"  # noqa: E501
    text = """Nor is this."""
    return name  # A last remark.
'''
JAVASCRIPT = """/**
 * Sails to a {@link Port}.
 *
 * - One thing.
 *
 * @param {string} port - Where to go.
 * @returns {number} The miles.
 * @example
 * sail home now
 */
// eslint-disable-next-line no-console
const a = "/* A string. */", b = `// Another.`; /* A remark. */
// console.log(a);
"""
RUST = "/// Sails home.\n///\n/// ```\n/// sail home\n/// ```\n#[derive(Debug)]\nstruct A; //! Inner words.\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("language", "source", "expected"),
    [
        (
            "python",
            PYTHON,
            ["Sails to the §.", "Where to go.", "The tide comes first, and then the wind.", "A last remark."],
        ),
        (
            "javascript",
            JAVASCRIPT,
            ["Sails to a §.", "One thing.", "Where to go.", "The miles.", "A remark."],
        ),
        ("rust", RUST, ["Sails home.", "Inner words."]),
        (
            "c",
            "#include <a.h>\n#if 0\nold code here\n#endif\n// One\n// line.\n/* Half typed",
            ["One line.", "Half typed"],
        ),
        ("go", "//go:build linux\n\n// Sail goes home.\nfunc Sail() {}", ["Sail goes home."]),
    ],
    ids=lambda value: value[:10] if isinstance(value, str) else "",
)
def test_only_remarks_are_prose(language, source, expected, line_end):
    assert prose(language, source.replace("\n", line_end)) == expected


@pytest.mark.parametrize("language", CODE, ids=lambda each: each.name)
def test_each_languages_comment_is_read(language):
    start = "<?php\n" * (language.name == "php")
    assert prose(language.name, start + "The tide comes first.".join(language.comment) + "\n") == [
        "The tide comes first."
    ]


MESSAGE = """Mend the mast

Follow-up: the sail comes next.

🤖 Generated with [Claude Code](https://example.org)

Fixes: #12
Signed-off-by: A Writer <writer@example.org>
Co-Authored-By: Claude <noreply@example.org>
# Please enter the commit message for your changes.
# ------------------------ >8 ------------------------
diff --git a/a.md b/a.md
+Words in the diff.
"""


@pytest.mark.parametrize("sign", ["#", ";", "//", "REM"])
def test_a_commits_comments_trailers_and_diff_are_not_prose(sign):
    assert prose("commit", MESSAGE.replace("\n#", f"\n{sign}")) == [
        "Mend the mast",
        "Follow-up: the sail comes next.",
    ]


def test_a_pull_request_keeps_its_headings():
    assert prose("pull-request", "## Summary\n\nMends the mast.\n\nCloses #12\n") == [
        "Summary",
        "Mends the mast.",
    ]


@pytest.mark.parametrize(
    ("line", "agent"),
    [
        ("Co-authored-by: Copilot <copilot@example.org>", "Copilot"),
        ("Assisted-by: Claude Opus 4", "Claude Opus"),
        ("🤖 Generated with [Claude Code](https://example.org)", "Claude Code"),
        ("Co-authored-by: Claude Monet <monet@example.org>", None),
        ("Generated with a script that Gemini users know.", None),
        ("Made with Gemini in mind, since its users asked.", None),
    ],
)
def test_a_declared_agent_is_a_fact(line, agent):
    for format in (COMMIT, PULL_REQUEST):
        facts = format.read(f"Mend the mast\n\n{line}\n").facts
        assert [f"names {agent} as" in fact for fact in facts] == [True] * bool(agent)


UNREAD = [], []
SCISSORS = "-" * 24 + " >8 " + "-" * 24


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.c", f"/*\n * Copyright 2020 Ash\n *\n * {TOLD}\n */", READ),
        ("a.c", f"// Copyright 2020\n//\n// {TOLD} No warranty.", counted("A", "line 3", 17)),
        ("a.java", f"/**\n * <pre>{{@code x = 1;}}</pre>\n * {TOLD}\n */", READ),
        ("a.java", f"/**\n * <pre>\n * {TOLD}\n * </pre>\n */", counted("Some", "line 2", 16)),
        ("a.py", f'def f():\n    """Sails.\n\n    Returns:\n\n        {TOLD}\n    """', READ),
        ("a.py", f'def f():\n    "{TOLD}"', READ),
        ("a.py", f'sail(\ndef f():\n    """{TOLD}"""', READ),
        ("a.py", f'A = [\n    # One.\n    """{TOLD}""",\n]', UNREAD),
        ("a.py", f'A = \\\r\n"""{TOLD}"""', UNREAD),
        ("a.tsx", f"const A = <p>Don't go</p>; // {TOLD} It's so.\nconst b = 'x';", READ),
        ("a.jsx", f'const A = <p>A 5" pipe</p>;\n// {TOLD}\nconst b = "x";', READ),
        ("a.js", f"const a = 'one \\\n// {TOLD}';", UNREAD),
        ("a.html", f'<div class="highlight"><p>{TOLD}</p></div>', READ),
        ("a.html", f"<header><nav><a href=/>Home</a></header><p>{TOLD}", READ),
        ("a.html", f"<div><blockquote>Ash</div><p>{TOLD}", READ),
        ("a.html", f"<div><blockquote><div>-</div>{TOLD}</div>", counted("Quotations", "line 1")),
        ("a.html", f"<p>{PLAIN}\n<blockquote>{TOLD}", counted("Quotations", "line 2")),
        ("a.html", f"<p>{PLAIN}\n{{# {TOLD} #}}", counted("Comments", "line 2")),
        ("a.html", f"<p>{PLAIN}\n<%-- {TOLD} --%>", counted("Comments", "line 2")),
        ("COMMIT_EDITMSG", f"Mend it\n\n// {SCISSORS}\n+{TOLD}\n", UNREAD),
        ("COMMIT_EDITMSG", f"Mend it\r\r// {SCISSORS}\r+{TOLD}\r", UNREAD),
        ("COMMIT_EDITMSG", f"Mend it\n\n;; Zeilen mit ';;' werden ignoriert.\n;;\n;; {TOLD}\n", UNREAD),
        ("COMMIT_EDITMSG", f"Mend it\n\n- Take '-' for standard input.\n- {TOLD}\n", READ),
        ("COMMIT_EDITMSG", f"Mend it\n\n# {TOLD}\n", counted("Comments", "line 3")),
    ],
)
def test_the_command_reads_only_the_writers_own_text(tell, tmp_path, name, source, expected):
    assert checked(tell, tmp_path / name, source) == expected


@pytest.mark.parametrize("blank", "\u2800\u3164\uffa0\u115f\u2003")
def test_a_blank_in_place_of_each_space_hides_nothing(tell, tmp_path, blank):
    found, notes = checked(tell, tmp_path / "a.md", f"{TOLD}\n\n>{TOLD}".replace(" ", blank))
    assert ([each.replace(blank, " ") for each in found], notes) == (
        READ[0],
        counted("Quotations", "line 3")[1],
    )
