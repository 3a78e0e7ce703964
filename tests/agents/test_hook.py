"""`tell agent-hook`, set up as the manual says and given the events that each client sends."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cli.project import OTTER
from tell_server.workspace.git_changes import new_lines

MANUAL = (Path(__file__).parents[2] / "docs" / "agents.md").read_text(encoding="utf-8")
BEFORE = f"# Log\n\n{OTTER}\nThe boat leaves at six.\n"
OLD, NEW = f"{OTTER}\nThe boat", f"{OTTER}\nOne walrus.\n\nThe boat"
AFTER = BEFORE.replace(OLD, NEW)
HUNK = f"@@\n {OTTER} \n+One walrus.\n+\n The boat leaves at six.\n"
PATCH = f"*** Begin Patch\n*** Update File: a.md\n{HUNK}*** End Patch\n"
REPLACEMENT = {"old_string": OLD, "new_string": NEW}
GEMINI = {"llmContent": "Done.", "returnDisplay": {"originalContent": BEFORE, "newContent": AFTER}}


def event(tool, given, response=None):
    """Claude Code gives an absolute path, and the others give one that starts at `cwd`."""
    folder = Path.cwd()
    name = "AfterTool" if tool in ("write_file", "replace") else "PostToolUse"
    file = {"file_path": str(folder / "a.md") if tool[0].isupper() else "a.md"}
    return {
        "session_id": "1",
        "cwd": str(folder),
        "hook_event_name": name,
        "tool_name": tool,
        "tool_input": given if tool == "apply_patch" else file | given,
        "tool_response": response,
    }


def asked(output):
    """Each line that the agent is asked to change."""
    context = json.loads(output)["hookSpecificOutput"]["additionalContext"] if output else ""
    places = [line for line in context.splitlines() if line.startswith("   ")]
    return sorted(map(int, re.findall(r"\d+", " ".join(places))))


@pytest.fixture
def hook(project):
    def run(*arguments):
        result = project.tell("agent-hook", input=json.dumps(event(*arguments)))
        assert (result.exit_code, result.stderr) == (0, "")
        return result.stdout

    return run


@pytest.mark.parametrize(
    ("client", "tool", "given", "response"),
    [
        ("Claude Code", "Edit", REPLACEMENT | {"replace_all": False}, {"originalFile": BEFORE}),
        ("Claude Code", "Write", {"content": AFTER}, {"type": "update", "originalFile": BEFORE}),
        ("Gemini CLI", "replace", REPLACEMENT | {"instruction": "Add it."}, GEMINI),
        ("Gemini CLI", "write_file", {"content": AFTER}, GEMINI),
        ("Codex", "apply_patch", {"command": PATCH}, "Success. Updated the following files:\nM a.md\n"),
    ],
)
def test_the_manuals_hook_names_only_the_line_that_was_just_written(project, client, tool, given, response):
    project.write("a.md", AFTER)
    sent = event(tool, given, response)
    recipes = MANUAL.partition("\n## A hook")[2]
    settings = json.loads(re.search(rf"\*\*{client}\*\*.*?```json\n(.*?)```", recipes, re.DOTALL)[1])
    [recipe] = settings["hooks"][sent["hook_event_name"]]
    assert re.fullmatch(recipe["matcher"], tool)
    output = subprocess.run(
        recipe["hooks"][0]["command"],
        shell=True,
        input=json.dumps(sent),
        env=os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"},
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    assert json.loads(output)["hookSpecificOutput"]["hookEventName"] == sent["hook_event_name"]
    assert "[zoo.walrus]" in output
    assert asked(output) == [5]


@pytest.mark.parametrize("saved", [AFTER, "\ufeff" + AFTER.replace("\n", "\r\n").rstrip()])
def test_without_the_old_file_an_edit_is_found_by_its_text(project, hook, saved):
    project.write("a.md", saved)
    assert asked(hook("Edit", REPLACEMENT)) == [5]
    assert asked(hook("Edit", REPLACEMENT, {"originalFile": BEFORE})) == [5]
    assert asked(hook("apply_patch", {"command": PATCH})) == [5]
    assert asked(hook("Write", {"content": AFTER}, {"type": "create", "originalFile": None})) == [3, 5]


def test_text_that_could_be_someone_elses_is_left_alone(project, hook):
    project.write("a.md", f"{OTTER}\n{OTTER}")
    edit = {"old_string": "seal", "new_string": "sea otter"}
    assert hook("Edit", edit) == ""
    assert asked(hook("Edit", edit | {"replace_all": True})) == [1, 3]
    assert asked(hook("Edit", edit, {"originalFile": f"{OTTER}\nA seal swam by.\n"})) == [3]


@pytest.mark.parametrize(
    ("headers", "lines"),
    [(["@@ # South"], [7]), (["@@ # North"], [3]), (["@@ # North", "@@ # South"], [3, 7]), (["@@"], [3, 7])],
)
def test_a_patch_whose_text_occurs_twice_is_checked(project, hook, headers, lines):
    project.write("a.md", "# North\n\nOne walrus.\n\n# South\n\nOne walrus.\n\nOne walrus. Or two.\n")
    hunks = "".join(f"{header}\n-One cod.\n+One walrus.\n" for header in headers)
    assert asked(hook("apply_patch", {"command": PATCH.replace(HUNK, hunks)})) == lines


def test_a_patch_can_add_move_and_delete_files(project, hook):
    project.write("new.md", f"+1\n\n{OTTER}")
    project.write("docs/moved.md", AFTER)
    added = f"*** Add File: new.md\n++1\n+\n+{OTTER}*** Delete File: gone.md\n*** Update File: a.md\n"
    patch = PATCH.replace("*** Update File: a.md\n", f"{added}*** Move to: docs/moved.md\n")
    assert asked(hook("apply_patch", {"command": patch})) == [3, 5]


def test_a_new_use_of_a_habit_is_named_although_an_old_one_is_marked(project, hook):
    project.configure(rules='"compressed.slash-chain" = "on"')
    old = "Users can create/rename/archive/delete and copy/rename/archive their notes.\n\n" * 5
    project.write("a.md", old + "Owners can read/edit/move them.\n")
    assert asked(hook("Edit", {}, {"originalFile": old})) == [11]


def test_it_is_silent_where_there_is_nothing_to_ask(project, hook):
    project.configure('exclude = ["b.md"]')
    for name in ("a.md", "b.md", "c.py"):
        project.write(name, f"# {OTTER}\nThe boat leaves at six.\n")
    whole = {"content": f"# {OTTER}"}
    assert asked(hook("Write", whole)) == [1]
    assert hook("Edit", {"old_string": "five", "new_string": "six"}) == ""
    assert hook("Edit", {"old_string": "Hello.", "new_string": ""}) == ""
    assert hook("write_file", whole, {"error": {"message": "Permission denied"}}) == ""
    assert hook("Bash", {"command": "ls"}) == ""
    for name in ("b.md", "c.py", "gone.md", "a\0.md"):
        assert hook("Write", whole | {"file_path": name}) == ""


def test_bad_settings_go_to_the_user_and_do_not_refuse_the_edit(project, hook):
    project.write("a.md", OTTER)
    project.write("tell.toml", "modles = 1")
    reply = json.loads(hook("Write", {"content": OTTER}))
    assert list(reply) == ["systemMessage"]
    assert 'unknown key "modles"' in reply["systemMessage"]


@pytest.mark.parametrize(
    ("flags", "text", "cause"),
    [
        ((), "", "is not JSON"),
        ((), "[1]", "no hook_event_name"),
        (("--no-models",), '{"hook_event_name": "AfterTool"}', "does not take --no-models"),
    ],
)
def test_bad_input_is_told_to_the_user_with_status_0(tell, flags, text, cause):
    result = tell("agent-hook", *flags, input=text)
    assert result.exit_code == 0 and cause in json.loads(result.stdout)["systemMessage"]


def test_a_fault_in_tell_does_not_refuse_the_edit(project, monkeypatch):
    monkeypatch.setattr("tell_server.check.checker.Checker.check", lambda *_: 1 / 0)
    project.write("a.md", OTTER)
    result = project.tell("agent-hook", input=json.dumps(event("Write", {"content": OTTER})))
    assert result.exit_code == 0 and "ZeroDivisionError" in json.loads(result.stdout)["systemMessage"]


def test_in_a_notebook_only_the_prose_that_changed_is_named(project, hook):
    def notebook(prose, code):
        cells = [("markdown", OTTER), ("code", code), ("markdown", prose)]
        return json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]}, indent=1)

    project.write("a.ipynb", now := notebook("One walrus.", "x = 2"))
    file, cell = {"file_path": "a.ipynb"}, {"notebook_path": "a.ipynb", "new_source": "One walrus."}
    assert asked(hook("Write", file | {"content": now}, {"originalFile": None})) == [1, 3]
    for old, new, cells in (("x = 1", "x = 2", []), ("One cod.", "One walrus.", [3])):
        edit = file | {"old_string": old, "new_string": new}
        assert asked(hook("Edit", edit)) == cells
        assert asked(hook("Edit", edit, {"originalFile": now.replace(new, old)})) == cells
        assert asked(hook("NotebookEdit", cell, {"original_file": now.replace(new, old)})) == cells
    assert asked(hook("NotebookEdit", cell)) == [3]


def test_a_replacement_in_many_equal_lines_is_traced_to_each():
    old = [f"Line {number % 150} of the log." if number % 2 else f"Cod {number}." for number in range(20_000)]
    text = "\n".join(old)
    assert new_lines(text.replace("Cod", "Eel"), [text]) == set(range(0, 20_000, 2))
