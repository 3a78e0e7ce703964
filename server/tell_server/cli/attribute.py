"""`tell attribute`: the nearest family of models, or why none is named."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from tell_engine.attribution.answer import Attribution, attribution_json, family_name
from tell_engine.attribution.answer import attribute as attribution_of
from tell_engine.errors import Problem
from tell_server.check.batch import Checked
from tell_server.check.parallel import run
from tell_server.check.selection import select_files
from tell_server.cli import FILE, NO_MODELS, PROFILE, TEXT_OR_JSON, finish
from tell_server.output import as_json
from tell_server.output.progress import progress_bar
from tell_server.output.terminal import bold, echo, safe, wrapped

NOTE = (
    "This shows a resemblance, not a verdict, and adds nothing to a document's total. "
    "Text by a model that TELL does not know can be mistaken for the nearest one that it does know."
)


_Result = tuple[str, int, Attribution]
"""With the file's name, and its number of words."""


@click.command()
@click.argument("paths", nargs=-1, required=True, type=FILE)
@TEXT_OR_JSON
@NO_MODELS
@PROFILE
def attribute(paths: tuple[Path, ...], form: str, **given: object) -> None:
    """Say which family of models, such as Claude or GPT, each document most resembles.

    PATHS are files, folders, or - for standard input. No family is named if the text reads as a person's,
    is too short, or is unlike the texts that TELL learnt the families from.
    """
    selection, problems = select_files(paths, given)
    if not selection.files and not problems:
        problems.append(Problem("no documents to attribute", fails=False))
    with progress_bar() as progress:
        results, more = run(selection, _result, progress)
    if form == "json":
        documents = [{"path": name, "words": n, "attribution": attribution_json(a)} for name, n, a in results]
        click.echo(as_json.dumps({"note": NOTE, "documents": documents}))
    else:
        echo(_lines(results))
    finish(problems + more)


def _result(checked: Checked) -> _Result:
    return checked.path.as_posix(), checked.assessment.document.words, attribution_of(checked.assessment)


def _lines(results: Sequence[_Result]) -> Iterator[str]:
    versions = {}
    for name, _, attribution in results:
        family = attribution.family
        answer = f"nearest to {family_name(family)}" if family else "no family named"
        yield f"{bold(safe(name))}: {safe(answer)}"
        yield from wrapped(attribution.reason, 2)
        if family:
            yield from _grounds(attribution, family)
            versions[family_name(family)] = attribution.versions.get(family)
        yield ""
    for name, known in versions.items():
        if known:
            yield from (*wrapped(f"Versions of {name} that TELL knows: {', '.join(known)}."), "")
    if versions:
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
