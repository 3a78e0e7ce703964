"""What `tell revise` prints, and how it changes a file."""

import json
import subprocess
from pathlib import Path

import pytest

from rewriting.mock_model import (
    DRAFT,
    FLAGGED,
    MENDED,
    SECOND,
    paragraph_of,
)
from tell_server.cli import revise as command

pytestmark = pytest.mark.usefixtures("draft")

REVISED = DRAFT.replace("zebra", "zeebra")


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(command, "_in_a_terminal", lambda: True)


SAVED_AS = {
    "plain": lambda text: text.encode(),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "no final newline": lambda text: text.rstrip().encode(),
    "wrapped": lambda text: (
        text.replace("end of the pier", "end\nof the pier").replace("\n", "\r\n").encode()
    ),
    "UTF-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("saved_as", ["plain", "BOM and CRLF", "no final newline"])
def test_a_pipe_gets_a_diff_that_git_applies_and_no_file_changes(revise, draft, saved_as):
    encode, title = SAVED_AS[saved_as], "# The trip\n\n"
    draft.write_bytes(before := encode(DRAFT.removeprefix(title)))
    result = revise("a.md")
    assert (result.exit_code, draft.read_bytes()) == (0, before)
    assert "found a rewrite for 2 of 2 paragraphs, and changed no file" in result.stderr
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=result.stdout_bytes, check=True)
    assert draft.read_bytes() == encode(REVISED.removeprefix(title))


@pytest.mark.parametrize("saved_as", ["plain", "BOM and CRLF", "no final newline", "UTF-16"])
def test_write_keeps_the_way_the_file_was_saved(revise, draft, saved_as):
    draft.write_bytes(SAVED_AS[saved_as](DRAFT))
    assert revise("a.md", "--write").exit_code == 0
    assert draft.read_bytes() == SAVED_AS[saved_as](REVISED)


def test_a_wrapped_paragraph_is_wrapped_again_with_its_own_line_ends(revise, draft):
    draft.write_bytes(SAVED_AS["wrapped"](DRAFT))
    revise("a.md", "--write", "--line", 4)
    assert b"a zeebra watched us from the\r\nend of the pier.\r\n" in draft.read_bytes()
    assert SECOND.encode() in draft.read_bytes()


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("y\nn\n", DRAFT.replace(FLAGGED, MENDED)),
        ("\ny\n", REVISED.replace(MENDED, FLAGGED)),
        ("q\n", DRAFT),
        ("y\n", DRAFT.replace(FLAGGED, MENDED)),
    ],
    ids=["the first", "no is the default", "quit", "input ends"],
)
def test_in_a_terminal_only_what_is_accepted_is_written(revise, draft, terminal, keys, expected):
    assert f"+{MENDED}" in revise("a.md", input=keys).stdout
    assert draft.read_text() == expected


def test_a_file_that_changed_while_the_model_worked_is_not_written(revise, draft, model):
    model.answer = lambda _: draft.write_text(DRAFT + "A new line.\n") and MENDED
    result = revise("a.md", "--write")
    assert (result.exit_code, draft.read_text()) == (2, DRAFT + "A new line.\n")
    assert "differs from the text that was checked" in result.stderr


@pytest.mark.parametrize("name", ["a.py", "a.unknown", "a.ipynb"])
def test_a_format_that_cannot_be_edited_is_not_even_sent(revise, model, name):
    notebook = json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": FLAGGED}]})
    Path(name).write_text(notebook if name.endswith(".ipynb") else f"# {FLAGGED}\n")
    result = revise(name, "--write")
    assert (result.exit_code, model.requests) == (2, [])
    assert "not revised, since TELL edits only" in result.stderr


def test_standard_input_gets_a_diff(revise):
    assert f"+{MENDED}" in revise("-", input=DRAFT).stdout


def test_a_suspended_hyphen_at_the_end_of_a_line_keeps_its_space(revise, draft, model):
    draft.write_text(
        "We saw the pre-\nand post-war piers from a well-\nknown boat, and a zebra watched us go by.\n"
    )
    revise("a.md")
    assert paragraph_of(model.requests[0]).startswith(
        "We saw the pre- and post-war piers from a well-known boat"
    )
