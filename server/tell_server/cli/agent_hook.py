"""`tell agent-hook`."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import partial
from os.path import isfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tell_engine.errors import TellError
from tell_server.output.terminal import safe
from tell_server.workspace.git_changes import LINE_END
from tell_server.workspace.problem import Problem

if TYPE_CHECKING:
    from tell_server.check.batch import Checked
    from tell_server.output.brief import Brief

_MOST_BYTES = 9000
"""Clients cut a hook's text at about 10,000 characters."""
_PATCHED_FILE = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: (.+)\n(?:\*\*\* Move to: (.+)\n)?", re.M)


@dataclass(frozen=True)
class Edit:
    old: str
    new: str | None
    """None where `old` is all that the file held, so that all of the file now stands in its place."""
    everywhere: bool = False
    """Whether it was made at every match, and not at just one."""


@click.command("agent-hook")
@click.option(
    "--models", is_flag=True, help="Run the language models too, which takes seconds for each edit."
)
def agent_hook(models: bool) -> None:
    """Check the lines that a coding agent has just written, and tell it what to change.

    Claude Code, Codex or Gemini CLI runs this after an edit, and gives the event as JSON on standard input.
    It prints nothing if there is nothing to change, and it never blocks or undoes the edit.
    """
    event = _event()
    lines, problems = _advice(edits_in(event), {"models": None if models else "off"})
    reply: dict[str, Any] = {}
    if lines:
        context = "\n".join(lines)
        reply["hookSpecificOutput"] = {
            "hookEventName": event["hook_event_name"],
            "additionalContext": context,
        }
    # To these clients, status 2 means that the edit was refused. So the user is told in this way instead.
    if errors := [problem.message for problem in problems if problem.fails]:
        reply["systemMessage"] = f"TELL: {safe(errors[0])}"
    if reply:
        click.echo(json.dumps(reply))


def _event() -> dict[str, Any]:
    try:
        event = json.loads(sys.stdin.buffer.read())
    except (ValueError, RecursionError) as error:
        raise TellError("standard input is not JSON; this command is for an agent's client to run") from error
    if not isinstance(event, dict) or "hook_event_name" not in event:
        raise TellError("standard input is not a hook's event, since it has no hook_event_name")
    return event


def _advice(edits: Mapping[Path, Sequence[Edit]], given: dict[str, Any]) -> tuple[list[str], list[Problem]]:
    from tell_server.config.settings import folder_filter

    # Most edits are to code, and those must not wait for the instruments to load.
    if not (paths := [path for path in edits if isfile(path) and folder_filter(given)(path)]):  # noqa: PTH113
        return [], []
    from tell_server.check.parallel import run
    from tell_server.check.selection import select_files
    from tell_server.output.brief import run_lines

    selection, problems = select_files(paths, given)
    briefs, more = run(selection, partial(_brief, edits), lambda stage, done, total: None)
    return run_lines(briefs, _MOST_BYTES) if any(b.importance for b in briefs) else [], problems + more


def _brief(edits: Mapping[Path, Sequence[Edit]], checked: "Checked") -> "Brief":
    from tell_server.output.brief import document_brief

    return document_brief(checked, lines_written(edits[checked.path], checked.assessment.document.source))


def edits_in(event: Mapping[str, Any]) -> dict[Path, list[Edit]]:
    """From Claude Code's Write and Edit, Gemini CLI's write_file and replace, or Codex's apply_patch."""
    folder, edits = Path(str(event.get("cwd", ""))), defaultdict(list)
    for name, edit in _edits(event):
        edits[folder / name].append(edit)
    return edits


def lines_written(edits: Sequence[Edit], source: str) -> set[int]:
    """Counted from 0. A line that an edit only repeats, to show where it goes, is not among them."""
    text, written = _plain(source), set[int]()
    for edit in edits:
        old, new = _plain(edit.old), text if edit.new is None else _plain(edit.new)
        # A formatter may have changed how the file ends.
        new = new.rstrip("\n")
        starts = list(_matches(new, text))
        # Of several matches, any one could be someone else's writing.
        if len(starts) > 1 and not edit.everywhere:
            continue
        changes = SequenceMatcher(None, old.split("\n"), new.split("\n")).get_opcodes()
        changed = [
            line for kind, _, _, start, end in changes if kind != "equal" for line in range(start, end)
        ]
        for first in (text.count("\n", 0, start) for start in starts):
            written.update(first + line for line in changed)
    return written


def _edits(event: Mapping[str, Any]) -> Iterator[tuple[str, Edit]]:
    match event.get("tool_input"), event.get("tool_response"):
        case _, {"error": error} if error:
            return
        case {"file_path": str(name)}, {"originalFile": str(old)}:
            yield name, Edit(old, None)
        case {"file_path": str(name)}, {"returnDisplay": {"originalContent": str(old)}}:
            yield name, Edit(old, None)
        case {"file_path": str(name), "content": str(content)}, _:
            yield name, Edit("", content)
        case {"file_path": str(name), "old_string": str(old), "new_string": str(new), **rest}, _:
            yield name, Edit(old, new, bool(rest.get("replace_all") or rest.get("allow_multiple")))
        case {"command": str(patch)}, _ if event.get("tool_name") == "apply_patch":
            yield from _patch_edits(_plain(patch))


def _patch_edits(patch: str) -> Iterator[tuple[str, Edit]]:
    _, *parts = _PATCHED_FILE.split(patch)
    for name, moved_to, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        for hunk in re.split(r"^(?:@@|\*\*\* ).*\n?", body, flags=re.MULTILINE):
            lines = hunk.removesuffix("\n").split("\n")
            old, new = ("\n".join(line[1:] for line in lines if line[:1] != sign) for sign in "+-")
            if new:
                yield (moved_to or name).strip(), Edit(old, new)


def _matches(part: str, text: str) -> Iterator[int]:
    start = text.find(part) if part.strip() else -1
    while start >= 0:
        yield start
        start = text.find(part, start + len(part))


def _plain(text: str) -> str:
    return LINE_END.sub("\n", text.removeprefix("\ufeff"))
