"""The table of formats, and everything else that has to list file types."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tell_engine.text.formats import BY_NAME, COMMIT, DOCUMENTS, FORMATS, MARKDOWN, PLAIN, UNKNOWN, format_of

ROOT = Path(__file__).parents[2]
SUFFIXES = {suffix for each in (*FORMATS, *DOCUMENTS) if not each.is_code for suffix in each.suffixes}
IN_EDITORS = [each for each in FORMATS if each.languages]
# The extension leaves out VS Code's Source Control box, which would start the server in every repository.
LANGUAGES = {language for each in IN_EDITORS for language in each.languages} - {"scminput"}


@pytest.mark.parametrize(
    ("name", "language", "expected"),
    [
        ("a.MD", "", MARKDOWN),
        ("a.txt", "markdown", PLAIN),
        ("notes", "markdown", MARKDOWN),
        ("", "plaintext", PLAIN),
        ("-", "", MARKDOWN),
        ("COMMIT_EDITMSG", "", COMMIT),
        ("paper.tex", "", BY_NAME["latex"]),
        ("deploy", "shellscript", BY_NAME["bash"]),
        ("a.xyz", "", UNKNOWN),
        ("requirements-dev.txt", "", UNKNOWN),
    ],
)
def test_the_name_decides_and_then_the_language(name, language, expected):
    assert format_of(name, language) is expected


@pytest.mark.parametrize("hook", ["tell", "tell-models"])
def test_the_hooks_take_the_documents_in_the_table_and_no_source_code(hook):
    [entry] = [h for h in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text()) if h["id"] == hook]
    # A PDF is made from another file, and a figure without text must not stop a commit.
    listed = {f".{ending}" for ending in re.findall(r"(?<=[(|])\w+(?=[|)])", entry["files"])}
    assert listed == (SUFFIXES | {".asc"}) - {".pdf"}
    for name in ("a.md", "A.TXT", "a.rst", *(f"{start}.txt" for start in PLAIN.except_names)):
        taken = re.search(entry["files"], name) and not re.search(entry["exclude"], name)
        assert bool(taken) == (format_of(name) is not UNKNOWN)


def test_the_clients_between_them_ask_for_every_language_in_the_table():
    listed = re.findall(r"filetypes = \{(.*?)\}", (ROOT / "clients/nvim/lsp/tell.lua").read_text(), re.DOTALL)
    neovim = set(re.findall(r"'(.+?)'", "".join(listed)))
    events = json.loads((ROOT / "clients/vscode/package.json").read_text())["activationEvents"]
    vscode = {event.removeprefix("onLanguage:") for event in events if event.startswith("onLanguage:")}
    assert neovim | vscode == LANGUAGES
    selector = (ROOT / "clients/vscode/src/client.ts").read_text()
    assert all(f'"{language}"' in selector for language in vscode)
    assert '"asc"' in selector
    for each in IN_EDITORS:
        assert neovim & {*each.languages} and vscode & {*each.languages}


def test_no_suffix_name_or_language_belongs_to_two_formats():
    for field in ("suffixes", "names", "languages"):
        listed = [value for each in FORMATS for value in getattr(each, field)]
        assert len(listed) == len(set(listed))


def test_reading_markdown_imports_nothing_for_another_format():
    script = "import sys, tell_engine.text as text; text.parse('Hello.'); print(*sys.modules)"
    imported = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    others = {
        f"tell_engine.text.formats.{each.module}" for each in (*FORMATS, *DOCUMENTS) if each is not MARKDOWN
    }
    assert "tell_engine.text.formats.markdown" in imported
    assert not imported & {*others, "pygments", "lxml", "pypdfium2", "html.parser"}
