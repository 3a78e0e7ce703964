"""`tell vocab`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from tell_engine.choices import Term
from tell_engine.errors import Problem, TellError
from tell_engine.vocabulary.lemmas import is_content, lemmas_of
from tell_server.check.pipeline import Readers
from tell_server.check.selection import documents_in, select_files
from tell_server.check.vocabulary_audit import AUDITING, auditor_for, read_own_rates, require_one_word
from tell_server.cli import FILE, NO_MODELS, PROFILE, TEXT_OR_JSON, finish, rename
from tell_server.config.settings_edit import define, edited, glossary_file, save
from tell_server.output import vocabulary as shown
from tell_server.output.as_json import dumps
from tell_server.output.progress import progress_bar
from tell_server.output.rename_plan import plan_lines
from tell_server.output.terminal import echo, safe
from tell_server.workspace.files import name_in_repository, read_text


@click.command()
@click.argument("paths", nargs=-1, type=FILE)
@click.option(
    "--word", metavar="W", help="Sort a word's uses by meaning, and print them as a plan for renaming it."
)
@click.option(
    "--apply",
    "plan",
    type=FILE,
    metavar="PLAN",
    help="Show the changes in a plan that you have edited, and make them.",
)
@click.option("--undo", is_flag=True, help="Take back the last --apply.")
@click.option("--yes", is_flag=True, help="With --apply or --undo, change the files without asking.")
@click.option(
    "--define",
    "to_define",
    multiple=True,
    metavar="W",
    help="Add a word or phrase to the glossary in the settings file, so that it is no longer listed.",
)
@click.option("--as", "definition", default="", metavar="TEXT", help="With --define, the definition.")
@click.option("--replaces", multiple=True, metavar="W", help="With --define, a wording to flag from now on.")
@TEXT_OR_JSON
@click.option(
    "--top",
    type=click.IntRange(1, 30),
    default=20,
    show_default=True,
    help="How many entries of each list to print.",
)
@click.option(
    "--against", multiple=True, type=FILE, help="Compare with your own writing in this file or folder."
)
@NO_MODELS
@PROFILE
def vocab(
    paths: tuple[Path, ...],
    word: str | None,
    plan: Path | None,
    undo: bool,
    yes: bool,
    to_define: tuple[str, ...],
    definition: str,
    replaces: tuple[str, ...],
    form: str,
    top: int,
    against: tuple[Path, ...],
    **given: Any,
) -> None:
    """Find words to rename or define, overused words, and wording that files repeat.

    PATHS are files, folders, or - for standard input; by default, this folder.
    """
    changing = sum(map(bool, (to_define, plan, undo)))
    if changing and (changing > 1 or word is not None or form != "text"):
        raise TellError("--define, --apply and --undo cannot go with each other, or with --word or --format")
    if (definition or replaces) and len(to_define) != 1:
        raise TellError("--as and --replaces go with one --define")
    if to_define:
        return _define([Term(term, definition, replaces) for term in to_define], paths)
    if changing and paths:
        raise TellError("--apply and --undo take no paths, since they know their files")
    if plan:
        return rename.apply_plan(plan, yes=yes)
    if undo:
        return rename.undo(yes=yes)
    if word is not None:
        require_one_word(word, "--word")
    own_rates, problems = read_own_rates(against) if against else (None, [])
    with progress_bar() as progress:
        documents, unread = documents_in(paths or (Path(),), given, progress)
        progress(AUDITING, 0, 0)
        auditor = auditor_for(documents, given, Readers(progress), problems.append, own_rates)
        if word is None:
            audit = auditor.audit()
            body, lines = shown.audit_json(audit), [*shown.audit_lines(audit, top)]
            if listed := audit.spread or audit.overused:
                lines += shown.next_step_lines(listed[0].word, paths)
        else:
            entry = auditor.look_up(word)
            body, lines = shown.entry_json(entry), [*plan_lines(word, entry)]
    problems += unread
    if form == "json":
        click.echo(dumps({**body, "problems": [problem.message for problem in problems]}))
    elif documents:
        echo(lines)
    if not documents:
        problems.append(Problem("no documents to audit", fails=False))
    finish(problems)


def _define(terms: Sequence[Term], paths: Sequence[Path]) -> None:
    for word, _, _ in terms:
        if not word.isprintable() or not any(map(is_content, lemmas_of(word))):
            raise TellError(
                f'--define takes a word or phrase that the audit could list, and "{word}" is not one'
            )
    if missing := [path for path in paths if not os.path.exists(path)]:  # noqa: PTH110
        raise TellError(f"{missing[0]}: no such file or folder")
    file = glossary_file(select_files(paths or (Path(),), {})[0].files)
    before, where = read_text(file) if file.exists() else "", safe(name_in_repository(file))
    names = " and ".join(dict.fromkeys(f'"{safe(term.term)}"' for term in terms))
    if (after := edited(before, file, define(terms))) == before:
        echo([f"{names} is already in the glossary in {where}."])
    else:
        save(file, after)
        echo([f"Added {names} to the glossary in {where}."])
