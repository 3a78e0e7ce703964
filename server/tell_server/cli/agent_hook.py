"""`tell agent-hook`. It always exits with status 0, since a client takes status 2 for a refused edit."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from os.path import isfile
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from tell_engine.errors import Problem, TellError
from tell_engine.text.extracted import Source
from tell_engine.tuning import tune_for_a_short_run
from tell_models.store import unheard
from tell_server.cli import described
from tell_server.config.settings import folder_filter
from tell_server.output.terminal import safe, warn
from tell_server.workspace.files import read_text, source_of, with_plain_line_ends
from tell_server.workspace.git_changes import new_lines

if TYPE_CHECKING:
    from tell_server.check.batch import Checked
    from tell_server.output.brief import Brief

_MOST_BYTES = 9000
"""Clients cut a hook's text at about 10,000 characters."""
_PATCHED_FILE = re.compile(r"^\*\*\* (?:Add|Update|Delete) File: (.+)\n(?:\*\*\* Move to: (.+)\n)?", re.M)


class Edit(NamedTuple):
    old: str
    new: str | None
    """None where `old` is all that the file held, so that all of the file now stands in its place."""
    everywhere: bool = False
    """Whether it was made at every match, and not at just one."""
    in_cell: bool = False
    """Whether `new` is the text of a notebook's cell, and not a piece of the file's JSON."""
    under: str | None = None
    """For a hunk of a patch: the line after its `@@`, which says where it applies and may be empty."""


@click.command("agent-hook", context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
@click.option(
    "--models", is_flag=True, help="Run the language models too, which takes seconds for each edit."
)
@click.pass_context
def agent_hook(context: click.Context, models: bool) -> None:
    """Check the lines that a coding agent has just written, and tell it what to change.

    Claude Code, Codex or Gemini CLI runs this after an edit, and gives the event as JSON on standard input.
    It prints nothing if there is nothing to change, and it never blocks or undoes the edit.
    """
    tune_for_a_short_run()
    reply: dict[str, Any] = {}
    errors = [f"agent-hook does not take {argument}" for argument in context.args]
    try:
        event = _event()
        lines, problems = _advice(_edits_by_file(event), {"models": None if models else "off"})
        errors += [problem.message for problem in problems if problem.fails]
        if lines:
            name, advice = event["hook_event_name"], "\n".join(lines)
            reply["hookSpecificOutput"] = {"hookEventName": name, "additionalContext": advice}
    except Exception as error:
        errors.append(described(error))
        warn(errors[-1])
    if errors:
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
    # Most edits are to code, and those must not wait for the instruments to load.
    if not (paths := [path for path in edits if isfile(path) and folder_filter(given)(path)]):  # noqa: PTH113
        return [], []
    from tell_server.check.parallel import run
    from tell_server.check.selection import select_files
    from tell_server.output.brief import run_lines

    selection, problems = select_files(paths, given)
    briefs, more = run(selection, partial(_brief, edits), unheard)
    return run_lines(briefs, _MOST_BYTES) if any(b.importance for b in briefs) else [], problems + more


def _brief(edits: Mapping[Path, Sequence[Edit]], checked: "Checked") -> "Brief":
    from tell_server.output.brief import file_part
    from tell_server.output.view import View

    path, source = checked.path, checked.assessment.document.source
    return file_part(View(checked, only_lines=new_lines(source, [_text_before(edits[path], path, source)])))


def _text_before(edits: Sequence[Edit], path: Path, source: str) -> Source:
    """What would have been checked before the edits. For a notebook, that is the text of its cells."""
    if edits[0].in_cell:
        return _undone(edits, source)
    old = _undone(edits, read_text(path))
    with suppress(TellError):
        return source_of(old.encode(errors="replace"), path)
    return ""


def _undone(edits: Sequence[Edit], text: str) -> str:
    text = _plain(text)
    for edit in reversed(edits):
        if edit.new is None:
            text = edit.old
            continue
        # A formatter may have changed how the file ends.
        old, new = (_plain(each).rstrip("\n") for each in (edit.old, edit.new))
        if not new.strip():
            continue
        # Of several matches of a few words, any could be someone else's.
        if edit.everywhere or text.count(new) == 1:
            text = text.replace(new, old)
        elif edit.under is not None:
            text = _without_hunk(text, old, new, edit.under)
    return text


def _without_hunk(text: str, old: str, new: str, under: str) -> str:
    """Undoes the first copy of its lines under the named line. Where none is named, every copy counts."""
    named = re.search(rf"(?m)^[ \t]*{re.escape(under)}[ \t]*$", text) if under else None
    start, most = (named.end(), 1) if named else (0, 0)
    return text[:start] + re.sub(rf"(?m)^{re.escape(new)}$", lambda _: old, text[start:], count=most)


def _edits_by_file(event: Mapping[str, Any]) -> dict[Path, list[Edit]]:
    folder, edits = Path(str(event.get("cwd", ""))), defaultdict(list)
    for name, edit in _edits(event):
        edits[folder / name].append(edit)
    return edits


def _edits(event: Mapping[str, Any]) -> Iterator[tuple[str, Edit]]:
    """From the editing tools of Claude Code and Gemini CLI, or from Codex's apply_patch."""
    match event.get("tool_input"), event.get("tool_response"):
        case _, {"error": error} if error:
            return
        case {"file_path": str(name)}, {"originalFile": str(old)}:
            yield name, Edit(old, None)
        case {"file_path": str(name)}, {"returnDisplay": {"originalContent": str(old)}}:
            yield name, Edit(old, None)
        case {"file_path": str(name), "content": str()}, _:
            yield name, Edit("", None)
        case {"notebook_path": str(name)}, {"original_file": str(old)}:
            yield name, Edit(old, None)
        case {"notebook_path": str(name), "new_source": str(new)}, _:
            yield name, Edit("", new, in_cell=True)
        case {"file_path": str(name), "old_string": str(old), "new_string": str(new), **rest}, _:
            yield name, Edit(old, new, bool(rest.get("replace_all") or rest.get("allow_multiple")))
        case {"command": str(patch)}, _ if event.get("tool_name") == "apply_patch":
            yield from _patch_edits(_plain(patch))


def _patch_edits(patch: str) -> Iterator[tuple[str, Edit]]:
    _, *parts = _PATCHED_FILE.split(patch)
    for name, moved_to, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        pieces = ["", *re.split(r"^(?:@@(.*)|\*\*\* .*)\n?", body, flags=re.MULTILINE)]
        for under, hunk in zip(pieces[::2], pieces[1::2], strict=True):
            lines = hunk.removesuffix("\n").split("\n")
            old, new = ("\n".join(line[1:] for line in lines if line[:1] != sign) for sign in "+-")
            if new:
                yield (moved_to or name).strip(), Edit(old, new, under=(under or "").strip())


def _plain(text: str) -> str:
    return with_plain_line_ends(text.removeprefix("\ufeff"))
