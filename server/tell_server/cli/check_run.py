"""What `tell check` does with its options."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import click

from tell_engine.added import Added
from tell_engine.errors import TellError
from tell_server.check.batch import Batch, Checked
from tell_server.check.change import all_added
from tell_server.check.checker import Checker
from tell_server.check.fixes import apply_fixes
from tell_server.check.gates import Outcome, gates_reached, outcome_of
from tell_server.check.parallel import run
from tell_server.check.selection import Selection, select_changes, select_files, with_baseline_bases
from tell_server.cli import BAD_INPUT, GATE_REACHED
from tell_server.config.settings import settings_for
from tell_server.output import FORMATS
from tell_server.output.excerpt import preview_lines
from tell_server.output.progress import progress_bar
from tell_server.output.terminal import bold, counted, echo, safe, warn
from tell_server.output.view import Detail, Run, View
from tell_server.workspace.baseline import fingerprints, write_baseline
from tell_server.workspace.files import STDIN
from tell_server.workspace.git_changes import Scope, new_lines, old_texts
from tell_server.workspace.problem import Problem
from tell_server.workspace.safe_write import require_inside

T = TypeVar("T")

_MANY_FILES = 4
"""From here on, a file gets its heaviest findings and its arithmetic in one line."""

_EARLY = "That is the result so far. If the models change it, the full result follows."

_CLASHES = {
    "diff": ("staged",),
    "verbose": ("summary",),
    "no_baseline": ("baseline",),
    "word_comments": ("preview", "write_baseline"),
    "write_baseline": ("diff", "staged", "hook", "rule", "preview"),
}


@dataclass(frozen=True)
class Options:
    given: dict[str, Any]
    """The settings that options override, with None for the others."""
    paths: tuple[Path, ...]
    form: str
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

    @property
    def baseline(self) -> Path | None:
        return Path(name) if (name := self.given["baseline"]) else None


def run_check(options: Options) -> int:
    """Returns the exit status."""
    _refuse_clashes(options)
    selection, problems = _select(options)
    stops: list[str] = []
    if options.preview:
        _preview(_without_models(selection), problems)
    else:
        if options.fix:
            _fix(_without_models(selection), problems)
        if options.write_baseline:
            _accept(selection, options, problems)
        else:
            stops = _show(selection, options, problems)
    for problem in dict.fromkeys(problems):
        warn(problem.message)
    return BAD_INPUT if any(problem.fails for problem in problems) else GATE_REACHED if stops else 0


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


def _select(options: Options) -> tuple[Selection, list[Problem]]:
    paths, scope = options.paths or (Path(),), _scope(options)
    given = {**options.given, "fail_on_certain": True} if options.hook else options.given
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
    return _with_switches(selection, options), problems


def _scope(options: Options) -> Scope | None:
    """None where whole files are checked."""
    if options.staged or options.diff is not None:
        return Scope(options.diff)
    # pre-commit names a range before a push, and for `run --from-ref`. A first push has none: all is new.
    since, until, remote = (os.environ.get(f"PRE_COMMIT_{n}") for n in ("FROM_REF", "TO_REF", "REMOTE_NAME"))
    return Scope(since, until, remote) if options.hook and (since or remote is None) else None


def _with_switches(selection: Selection, options: Options) -> Selection:
    """A rule that is asked for is switched on, and keeps any severity that the settings give it."""
    if not selection.files or not (options.rule or options.fail_on_rule):
        return selection
    in_force = {settings_for(file, selection.given) for file in selection.files}
    checkers = list(map(Checker, in_force))
    names = set[str]().union(*(checker.finding_names for checker in checkers))
    for name in (*options.rule, *options.fail_on_rule):
        if name not in names:
            raise TellError(checkers[0].no_rule(name, names))
    switches = dict.fromkeys(options.rule, "on") | dict.fromkeys(options.fail_on_rule, "error")
    return replace(selection, given={**selection.given, "rules": switches})


def _without_models(selection: Selection) -> Selection:
    return replace(selection, given={**selection.given, "models": "off"})


def _each(selection: Selection, digest: Callable[[Checked], T], problems: list[Problem]) -> list[T]:
    with progress_bar() as progress:
        results, more = run(selection, digest, progress)
    problems += more
    return results


def _outcome(selection: Selection, options: Options, checked: Checked) -> tuple[Outcome[Any], Problem | None]:
    """With `--word-comments` it writes the commented copy too, and says how that went."""
    # Only the brief asks for changes by line, and the old text takes time to read.
    change = selection.changes.get(checked.path) if options.form == "brief" else None
    source = checked.assessment.document.source
    changed_lines = new_lines(source, old_texts(change, checked.path)) if change else None
    view = View(checked, _detail(options, selection), changed_lines)
    outcome = outcome_of(checked, selection, _format(options).file_part(view))
    if not options.word_comments:
        return outcome, None
    from tell_server.output.word_copy import write_commented_copy

    return outcome, write_commented_copy(view)


def _show(selection: Selection, options: Options, problems: list[Problem]) -> list[str]:
    """Gives the gates that were reached."""
    print_run, detail = _format(options).print_run, _detail(options, selection)
    early: list[Outcome[Any]] = []

    def show_early() -> None:
        """Only for a person, and not in a hook, since pre-commit shows nothing until it has ended."""
        if options.form == "text" and not options.hook and not early:
            digest = partial(_outcome, selection, replace(options, word_comments=False))
            early.extend(outcome for outcome, _ in _each(_without_models(selection), digest, []))
            print_run(Run(early, [], [], detail))
            echo(["", bold(_EARLY)])

    with progress_bar(show_early) as progress:
        results, more = run(selection, partial(_outcome, selection, options), progress, batch := Batch())
        added = all_added({outcome.path: outcome.added for outcome, _ in results}, batch, selection.given)
    problems += more
    if options.word_comments:
        copies = [copy for _, copy in results if copy]
        problems += copies or [Problem("--word-comments wrote nothing, since no Word file was checked")]
    outcomes = [outcome for outcome, _ in results]
    reached = gates_reached(outcomes, added)
    stops, advice = [stop.reason for stop in reached], list(dict.fromkeys(stop.advice for stop in reached))
    if early and not stops and _gist(early) == _gist(outcomes):
        return []
    if not stops and _is_routine_commit(options, outcomes, added):
        return []
    if early:
        echo(["", bold("The full result:"), ""])
    print_run(Run(outcomes, stops, list(dict.fromkeys(problems)), detail, advice, added, selection.files))
    for stop in stops if options.form != "text" else ():
        warn(f"a gate was reached: {stop}")
    for line in advice if options.form not in ("text", "brief") else ():
        warn(line)
    return stops


def _is_routine_commit(options: Options, outcomes: Sequence[Outcome[Any]], added: Added | None) -> bool:
    """pre-commit shows all that the fast hook prints, so it speaks only of new text that stands out."""
    stands_out = any(each and each.stands_out for each in (added, *(outcome.added for outcome in outcomes)))
    return options.hook and options.given["models"] == "off" and "PRE_COMMIT" in os.environ and not stands_out


def _format(options: Options) -> ModuleType:
    return import_module(f"tell_server.output.{FORMATS[options.form]}")


def _gist(outcomes: Sequence[Outcome[Any]]) -> list[object]:
    """If a download fails this stays the same, and the findings need not be shown twice."""
    return [(outcome.total, outcome.findings, outcome.passages) for outcome in outcomes]


def _detail(options: Options, selection: Selection) -> Detail:
    if options.verbose or options.summary:
        return "everything" if options.verbose else "summary"
    return "brief" if (len(selection.files) >= _MANY_FILES and not options.rule) or options.hook else "usual"


def _preview(selection: Selection, problems: list[Problem]) -> None:
    lines = [line for lines in _each(selection, preview_lines, problems) for line in lines]
    echo(lines)
    warn("nothing was changed; --fix does this" if lines else "there is nothing to replace")


def _fix(selection: Selection, problems: list[Problem]) -> None:
    counts = [count for count in _each(selection, apply_fixes, problems) if count]
    warn(f"made {counted(sum(counts), 'replacement')} in {counted(len(counts), 'file')}")


def _to_accept(chosen_by_user: bool, checked: Checked) -> tuple[Path, Path, list[str]]:
    baseline = checked.checker.settings.baseline_of(checked.path)
    if not chosen_by_user:
        require_inside(baseline, checked.checker.settings.project_of(checked.path))
    return baseline, checked.path, fingerprints(checked.assessment)


def _accept(selection: Selection, options: Options, problems: list[Problem]) -> None:
    found: dict[Path, dict[Path, list[str]]] = defaultdict(dict)
    for baseline, path, names in _each(selection, partial(_to_accept, bool(options.baseline)), problems):
        found[baseline][path] = names
    for baseline, files in found.items():
        write_baseline(baseline, files)
        count = counted(sum(map(len, files.values())), "finding")
        echo([f"Accepted {count} of {counted(len(files), 'file')} in {safe(baseline)}."])
