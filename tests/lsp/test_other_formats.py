"""Markup, commit messages and source code, through a real server."""

from pathlib import Path

import pytest

from lsp.harness import Editor, applied, furnish, running, until
from tell_engine.text import parse
from tell_engine.text.formats import format_of

pytestmark = pytest.mark.asyncio(loop_scope="module")

GITS_NOTE = "# Lines starting\n# with '#' will be ignored, and an empty message aborts the commit.\n"
PARAGRAPHS = "A yak ran.\n\nIt saw a\nzebra there.\n\nThe end.\n"
WITH_BLANK_LINES = "\n\n{0} tell-off house.zebra\n\nIt saw a\nzebra there.\n\n{0} tell-on house.zebra\n\n"


def prose(text: str, name: str) -> list[str]:
    return [block.prose.text for block in parse(text, format=format_of(name)).blocks]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.rst", f"Title\n=====\n\n{PARAGRAPHS}", WITH_BLANK_LINES.format("..")),
        ("a.adoc", f"= Title\n\n{PARAGRAPHS}", WITH_BLANK_LINES.format("//")),
        ("a.org", f"* Title\n\n{PARAGRAPHS}", WITH_BLANK_LINES.format("#")),
        ("COMMIT_EDITMSG", PARAGRAPHS + GITS_NOTE, WITH_BLANK_LINES.format("#")),
        (
            "a.tex",
            f"\\documentclass{{article}}\n\\begin{{document}}\n{PARAGRAPHS}\\end{{document}}\n",
            "\n\n% tell-off house.zebra\nIt saw a\nzebra there.\n% tell-on house.zebra\n\n",
        ),
        (
            "a.html",
            "<!doctype html>\n<p>A yak ran.</p>\n<p>It saw a zebra there.</p>\n",
            "<p><!-- tell-off house.zebra -->It saw a zebra there.<!-- tell-on house.zebra --></p>",
        ),
    ],
)
async def test_an_ignore_comment_is_in_the_formats_syntax_and_silences_only_its_rule(
    editor: Editor, name: str, source: str, expected: str, line_end: str
) -> None:
    source = source.replace("\n", line_end)
    buffer = editor.open(source, name, "plaintext")
    assert buffer.underlined(await buffer.diagnostics()) == ["yak", "zebra"]
    actions = await buffer.actions("zebra")
    for title, left in {
        "Ignore house.zebra in this paragraph": ["yak"],
        "Ignore house.zebra in this file": ["yak"],
        "Stop checking this file": [],
    }.items():
        text = applied(source, actions[title].edit.changes[buffer.uri])
        buffer.splice((0, len(buffer.text), text))
        assert buffer.underlined(await buffer.diagnostics()) == left, text
        assert not left or prose(text, name) == prose(source, name)
        assert "paragraph" not in title or expected.replace("\n", line_end) in text
    buffer.close()


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.rst", "A zebra ran::\n\n    code\n"),
        ("a.rst", "A zebra ran.\n\n    A quotation.\n"),
        ("a.rst", "A zebra\n=======\n"),
        ("a.rst", "- A zebra ran.\n- More.\n"),
        ("a.rst", ".. note::\n\n   A zebra ran.\n"),
        ("a.rst", "=======  ===\nOne      Two\n\nzebra\n\nThree    Six\n=======  ===\n"),
        ("a.adoc", "* One\n+\nA zebra ran.\n* Two\n"),
        ("a.adoc", "= A zebra\n"),
        ("a.org", "| A zebra | ran |\n"),
        ("a.org", "- One\n\n  A zebra ran.\n"),
        ("a.tex", "\\section{A zebra} More.\n"),
        ("COMMIT_EDITMSG", "Add a zebra\n"),
        ("COMMIT_EDITMSG", "Add a zebra\n\n" + GITS_NOTE.replace("#", ";")),
    ],
)
async def test_the_settings_are_used_where_a_comment_could_do_damage(
    editor: Editor, name: str, source: str
) -> None:
    buffer = editor.open(source, name, "plaintext")
    actions = await buffer.actions("zebra")
    assert actions["Ignore house.zebra in this file"].command
    assert all(title.startswith("Replace") for title, action in actions.items() if action.edit)
    buffer.close()


async def test_source_code_is_checked_only_when_included_and_is_never_edited(tmp_path: Path) -> None:
    source = 'name = "zebra"  # A yak ran by.\n'
    async with running(furnish(tmp_path, 'include = ["src/"]')) as editor:
        included, other = (editor.open(source, name, "python") for name in ("src/a.py", "b.py"))
        assert included.underlined(await included.diagnostics()) == ["yak"]
        assert {bool(action.edit) for action in (await included.actions("yak")).values()} == {False}

        assert await other.diagnostics() == []
        assert not await other.lenses() and not await other.hover("yak")
        [news] = await until(lambda: [n for n in editor.heard["tell/status"] if n.uri == other.uri][-1:])
        assert news.status is None


async def test_an_open_file_of_an_unknown_type_is_read_as_plain_text(tmp_path: Path) -> None:
    async with running(furnish(tmp_path, "")) as editor:
        page = editor.open("We shave the yak every morning.\n", "page.wiki", "mediawiki")
        assert page.underlined(await page.diagnostics()) == ["yak"]


async def test_a_file_without_a_suffix_is_checked_if_it_holds_prose(editor: Editor) -> None:
    prose = editor.open("We shave the yak every morning.\n", "NOTES", "plaintext")
    names = editor.open("yak=1\nzebra=2\n", "hosts", "plaintext")
    assert prose.underlined(await prose.diagnostics()) == ["yak"]
    assert await names.diagnostics() == []
