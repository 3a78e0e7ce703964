"""The outputs of `tell check` that are for programs. A check for a person starts sooner without them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from tell_server.check.batch import Checked
from tell_server.check.gates import Outcome, rate_of
from tell_server.check.selection import Selection
from tell_server.output import as_json, brief, github, sarif
from tell_server.output.terminal import echo, warn
from tell_server.workspace.git_changes import new_lines, old_texts
from tell_server.workspace.problem import Problem


def renderer(form: str, selection: Selection) -> Callable[[Checked], Any]:
    """What makes one file's part of the output."""
    renderers: dict[str, Callable[[Checked], Any]] = {
        "json": as_json.document_json,
        "sarif": sarif.file_part,
        "github": github.file_annotations,
        "brief": partial(_brief, selection),
    }
    return renderers[form]


def print_run(form: str, outcomes: Sequence[Outcome[Any]], stops: list[str], problems: list[Problem]) -> None:
    match form:
        case "json":
            click.echo(as_json.dumps(_run_json(outcomes, stops, problems)))
        case "sarif":
            click.echo(as_json.inert_json(sarif.log(outcomes, problems)))
        case "github":
            click.echo("".join(f"{line}\n" for line in github.run_annotations(outcomes)), nl=False)
        case "brief":
            echo(brief.run_lines([outcome.shown for outcome in outcomes]))
    for stop in stops:
        warn(f"a gate was reached: {stop}")


def _brief(selection: Selection, checked: Checked) -> brief.Brief:
    """A habit's other uses are listed only where they are in changed lines too."""
    change, source = selection.changes.get(checked.path), checked.assessment.document.source
    return brief.document_brief(
        checked, new_lines(source, old_texts(change, checked.path)) if change else None
    )


def _run_json(outcomes: Sequence[Outcome[Any]], stops: list[str], problems: list[Problem]) -> as_json.Json:
    rate, sentence = rate_of(outcomes)
    return {
        "false_positive_rate": rate,
        "note": sentence,
        "documents": [outcome.shown for outcome in outcomes],
        "gates_reached": stops,
        "problems": [problem.message for problem in dict.fromkeys(problems)],
    }
