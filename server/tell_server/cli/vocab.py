"""`tell vocab`."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from tell_engine.errors import TellError
from tell_engine.vocabulary.lemmas import is_content, lemmas_of
from tell_server.check import vocabulary_audit
from tell_server.check.selection import read_documents, select_files
from tell_server.cli import BAD_INPUT
from tell_server.config.settings_edit import glossary_for
from tell_server.output import vocabulary as shown
from tell_server.output.as_json import dumps
from tell_server.output.progress import progress_bar
from tell_server.output.terminal import echo, warn

_FILE = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("paths", nargs=-1, type=_FILE)
@click.option("--word", metavar="W", help="Show every use of one word, in all its forms.")
@click.option(
    "--define",
    "to_define",
    multiple=True,
    metavar="W",
    help="Add a word or phrase to the glossary in the settings file, so that it is no longer listed.",
)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@click.option(
    "--top",
    type=click.IntRange(1, 30),
    default=20,
    show_default=True,
    help="How many entries of each list to print.",
)
@click.option(
    "--against", multiple=True, type=_FILE, help="Compare with your own writing in this file or folder."
)
@click.option("--no-models", is_flag=True, help="Group senses without the encoder. Needs no download.")
@click.option("--profile", type=_FILE, metavar="FOLDER", help="Weights made by `tell fit`.")
@click.pass_context
def vocab(
    context: click.Context,
    paths: tuple[Path, ...],
    word: str | None,
    to_define: tuple[str, ...],
    form: str,
    top: int,
    against: tuple[Path, ...],
    no_models: bool,
    profile: Path | None,
) -> None:
    """Find words to rename or define, overused words, and wording that files repeat.

    PATHS are files, folders, or - for standard input; by default, this folder.
    """
    if to_define:
        if word is not None or form != "text":
            raise TellError("--define only changes the settings, so it cannot go with --word or --format")
        _define(to_define, paths)
        return
    if word is not None and list(map(is_content, lemmas_of(word))) != [True]:
        raise TellError(f'--word takes one content word of three letters or more, and "{word}" is not one')
    given = {"models": "off" if no_models else None, "profile": profile and str(profile)}
    own_rates, problems = vocabulary_audit.read_own_rates(against) if against else (None, [])
    selection, unfound = select_files(paths or (Path(),), given)
    with progress_bar() as progress:
        documents, unread = read_documents(selection, progress)
        progress(vocabulary_audit.AUDITING, 0, 0)
        auditor = vocabulary_audit.auditor_for(documents, given, own_rates, progress, problems.append)
        if word is None:
            audit = auditor.audit()
            body, lines = shown.audit_json(audit), [*shown.audit_lines(audit, top)]
            if listed := audit.spread or audit.overused:
                lines += shown.next_step_lines(listed[0].word, glossary_for(documents), paths)
        else:
            entry = auditor.look_up(word)
            body, lines = shown.entry_json(entry), [*shown.entry_lines(word, entry)]
    problems += [*unfound, *unread]
    if form == "json":
        click.echo(dumps({**body, "problems": [problem.message for problem in problems]}))
    elif documents:
        echo(lines)
    for problem in problems:
        warn(problem.message)
    if not documents:
        warn("no documents to audit")
    context.exit(BAD_INPUT if any(problem.fails for problem in problems) else 0)


def _define(words: Sequence[str], paths: Sequence[Path]) -> None:
    for word in words:
        if not word.isprintable() or not any(map(is_content, lemmas_of(word))):
            raise TellError(
                f'--define takes a word or phrase that the audit could list, and "{word}" is not one'
            )
    if missing := [path for path in paths if not os.path.exists(path)]:  # noqa: PTH110
        raise TellError(f"{missing[0]}: no such file or folder")
    glossary = glossary_for(select_files(paths or (Path(),), {})[0].files)
    if added := glossary.lacking(words):
        glossary.add(added)
    echo(shown.defined_lines(words, added, glossary))
