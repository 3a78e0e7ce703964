"""`tell attribute`: the nearest family of models, or why none is named."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from tell_engine.attribution.answer import Attribution, attribution_json, family_name
from tell_engine.attribution.answer import attribute as attribution_of
from tell_server.check.batch import Checked
from tell_server.check.parallel import run
from tell_server.check.selection import select_files
from tell_server.cli import FILE, TEXT_OR_JSON, finish
from tell_server.output import as_json
from tell_server.output.progress import progress_bar
from tell_server.output.terminal import echo, safe, warn, wrapped
from tell_server.workspace.problem import Problem

NOTE = (
    "This shows a resemblance, not a verdict, and adds nothing to a document's total. "
    "Text by a model that TELL does not know can be mistaken for the nearest one that it does know."
)


@dataclass(frozen=True)
class _Result:
    path: Path
    words: int
    attribution: Attribution


@click.command()
@click.argument("paths", nargs=-1, required=True, type=FILE)
@TEXT_OR_JSON
@click.option("--no-models", is_flag=True, help="Do not run the language models. This is much faster.")
@click.option("--profile", type=FILE, metavar="FOLDER", help="Use weights made by `tell fit`.")
def attribute(paths: tuple[Path, ...], form: str, no_models: bool, profile: Path | None) -> None:
    """Say which family of models, such as Claude or GPT, each document most resembles.

    PATHS are files, folders, or - for standard input. No family is named if the text reads as a person's,
    is too short, or is unlike the texts that TELL learnt the families from.
    """
    given = {"models": "off" if no_models else None, "profile": profile and str(profile)}
    selection, problems = select_files(paths, given)
    if not selection.files and not problems:
        problems.append(Problem("no documents to attribute", fails=False))
    with progress_bar() as progress:
        results, more = run(selection, _result, progress)
    if form == "json":
        click.echo(as_json.dumps({"note": NOTE, "documents": list(map(_json, results))}))
    else:
        echo(_lines(results))
    problems += more
    for problem in problems:
        warn(problem.message)
    finish(problems)


def _result(checked: Checked) -> _Result:
    return _Result(checked.path, checked.assessment.document.words, attribution_of(checked.assessment))


def _json(result: _Result) -> as_json.Json:
    attribution = attribution_json(result.attribution)
    return {"path": result.path.as_posix(), "words": result.words, "attribution": attribution}


def _lines(results: Sequence[_Result]) -> Iterator[str]:
    versions = {}
    for result in results:
        attribution, family = result.attribution, result.attribution.family
        answer = f"nearest to {family_name(family)}" if family else "no family named"
        yield f"{click.style(safe(result.path.as_posix()), bold=True)}: {safe(answer)}"
        yield from wrapped(attribution.reason, 2)
        if family:
            yield from _grounds(attribution, family)
        yield ""
        if family and attribution.versions.get(family):
            versions[family_name(family)] = attribution.versions[family]
    for name, known in versions.items():
        yield from wrapped(f"Versions of {name} that TELL knows: {', '.join(known)}.")
        yield ""
    if any(result.attribution.family for result in results):
        yield from wrapped(NOTE)


def _grounds(attribution: Attribution, family: str) -> Iterator[str]:
    if attribution.features:
        yield ""
        yield f"    {'':<20}{'here':>7}{safe(family_name(family)):>9}{'others':>8}"
    for clue in attribution.features:
        figures = f"{clue.value:>7.2f}{clue.family:>9.2f}{clue.others:>8.2f}"
        yield f"    {clue.name:<20}{figures}  {clue.explanation}"
    if attribution.words:
        words = ", ".join(f"{clue.word} ({clue.ratio:.1f}x)" for clue in attribution.words)
        yield ""
        yield from wrapped(f"Words in this text that this family uses more than the others do: {words}.", 4)
