"""What the options of `tell check` ask for. A cached run needs no more, so this imports no instrument."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from tell_engine.errors import Problem, TellError
from tell_server.check.result_cache import ResultCache
from tell_server.check.selection import Selection, select_changes, select_files, with_baseline_bases
from tell_server.output.terminal import layout
from tell_server.workspace.files import STDIN
from tell_server.workspace.git_changes import Scope

if TYPE_CHECKING:
    from tell_server.output.view import Detail

_MANY_FILES = 4
"""From here on, a file gets its heaviest findings and its arithmetic in one line."""

_CLASHES = {
    "diff": ("staged",),
    "verbose": ("summary",),
    "no_baseline": ("baseline",),
    "word_comments": ("preview", "write_baseline"),
    "write_baseline": ("diff", "staged", "hook", "rule", "preview"),
}


class Options(NamedTuple):
    given: dict[str, Any]
    """The settings that options override, with None for the others."""
    paths: tuple[Path, ...]
    form: str
    show_all: bool
    verbose: bool
    summary: bool
    rule: tuple[str, ...]
    stdin_name: Path | None
    diff: str | None
    staged: bool
    no_baseline: bool
    write_baseline: bool
    preview: bool
    fix: bool
    word_comments: bool
    fail_on_rule: tuple[str, ...]
    hook: bool
    no_cache: bool

    @property
    def baseline(self) -> Path | None:
        return Path(name) if (name := self.given["baseline"]) else None


class Result(NamedTuple):
    """What is left to print of a run."""

    output: bytes = b""
    warnings: Sequence[str] = ()
    reached_a_gate: bool = False


def _refuse_clashes(options: Options) -> None:
    def flag(name: str) -> str:
        return "--" + name.replace("_", "-")

    for name, others in _CLASHES.items():
        for other in others:
            if getattr(options, name) and getattr(options, other):
                raise click.UsageError(f"{flag(name)} and {flag(other)} do not go together.")
    for name in ("fix", "diff", "staged", "hook", "word_comments"):
        if getattr(options, name) and STDIN in options.paths:
            raise click.UsageError(f"{flag(name)} needs files, and not standard input.")
    if options.baseline and not options.write_baseline and not options.baseline.is_file():
        raise TellError(f"{options.baseline}: no such baseline; --write-baseline makes one")


def select(options: Options) -> tuple[Selection, list[Problem]]:
    _refuse_clashes(options)
    paths, scope = options.paths or (Path(),), _scope(options)
    given = {**options.given, "fail_on_certain": True} if options.hook else options.given
    # A rule that is asked for is switched on, and keeps any severity that the settings give it.
    if switches := dict.fromkeys(options.rule, "on") | dict.fromkeys(options.fail_on_rule, "error"):
        given = {**given, "rules": switches}
    if scope is None:
        selection, problems = select_files(paths, given, options.stdin_name)
    else:
        # `pre-commit run --all-files` names files that have nothing staged.
        unchanged_too = options.hook and not options.staged and scope.since is None
        selection, problems = select_changes(paths, given, scope, unchanged_too=unchanged_too)
    if not selection.files and not problems:
        changed = "changed " if scope or options.hook else ""
        problems.append(Problem(f"no {changed}documents to check", fails=False))
    use_baseline = not (options.no_baseline or options.write_baseline)
    selection = replace(selection, rules=frozenset(options.rule), use_baseline=use_baseline)
    if scope is None and not (options.hook or options.write_baseline or options.preview):
        selection, more = with_baseline_bases(selection)
        problems += more
    return selection, problems


def _scope(options: Options) -> Scope | None:
    """None where whole files are checked."""
    if options.staged or options.diff is not None:
        return Scope(options.diff)
    # pre-commit names a range before a push, and for `run --from-ref`. A first push has none: all is new.
    since, until, remote = (os.environ.get(f"PRE_COMMIT_{n}") for n in ("FROM_REF", "TO_REF", "REMOTE_NAME"))
    return Scope(since, until, remote) if options.hook and (since or remote is None) else None


def detail_of(options: Options, selection: Selection) -> "Detail":
    if options.verbose or options.summary:
        return "everything" if options.verbose else "summary"
    if options.show_all or (options.rule and not options.hook):
        return "all"
    if options.hook or len(selection.files) >= _MANY_FILES:
        return "brief"
    return "all" if selection.changes else "usual"


def cache_for(options: Options, selection: Selection, problems: Sequence[Problem]) -> ResultCache | None:
    if options.no_cache or options.fix or options.preview or options.write_baseline or options.word_comments:
        return None
    purpose = options.form, detail_of(options, selection), layout()
    return ResultCache(selection, purpose, (list(problems), options.hook, "PRE_COMMIT" in os.environ))
