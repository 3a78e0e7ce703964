"""What `tell check` does with its options."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

import click

from tell_engine.errors import TellError
from tell_server.check.batch import Checked
from tell_server.check.checker import Checker
from tell_server.check.fixes import apply_fixes
from tell_server.check.gates import Outcome, gates_reached, outcome_of
from tell_server.check.parallel import run
from tell_server.check.selection import Selection, select_changes, select_files, with_baseline_bases
from tell_server.cli import BAD_INPUT, GATE_REACHED
from tell_server.config.settings import settings_for
from tell_server.output import text
from tell_server.output.preview import preview_lines
from tell_server.output.progress import progress_bar
from tell_server.output.terminal import bold, counted, echo, safe, warn
from tell_server.workspace.baseline import fingerprints, write_baseline
from tell_server.workspace.files import STDIN
from tell_server.workspace.git_changes import Scope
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
    "write_baseline": ("diff", "staged", "hook", "rules", "preview"),
}


@dataclass(frozen=True)
class Options:
    paths: tuple[Path, ...]
    form: Literal["text", "json", "sarif", "github", "brief"]
    verbose: bool
    summary: bool
    rules: tuple[str, ...]
    no_models: bool
    full: bool
    pair: str | None
    detectgpt: bool
    watermarks: Path | None
    trust_anchors: Path | None
    profile: Path | None
    stdin_name: Path | None
    diff: str | None
    staged: bool
    baseline: Path | None
    no_baseline: bool
    write_baseline: bool
    preview: bool
    fix: bool
    word_comments: bool
    fail_on: str | None
    fail_on_rule: tuple[str, ...]
    fail_on_certain: bool
    fail_on_worse: bool
    max_findings: int | None
    hook: bool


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
        return "--" + name.replace("_", "-").replace("rules", "rule")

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
    paths, given = options.paths or (Path(),), _given(options)
    scope = _scope(options)
    if scope is None:
        selection, problems = select_files(paths, given, options.stdin_name)
    else:
        # `pre-commit run --all-files` names files that have nothing staged.
        unchanged_too = options.hook and not options.staged and scope.since is None
        selection, problems = select_changes(paths, given, scope, unchanged_too=unchanged_too)
    if not selection.files and not problems:
        changed = "changed " * (options.staged or options.hook or options.diff is not None)
        problems.append(Problem(f"no {changed}documents to check", fails=False))
    use_baseline = not (options.no_baseline or options.write_baseline)
    selection = replace(selection, rules=frozenset(options.rules), use_baseline=use_baseline)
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


def _given(options: Options) -> dict[str, Any]:
    return {
        "models": "off" if options.no_models else None,
        "token_budget": 0 if options.full else None,
        "pair": options.pair,
        "detectgpt": options.detectgpt or None,
        "watermarks": options.watermarks and str(options.watermarks),
        "trust_anchors": options.trust_anchors and str(options.trust_anchors),
        "profile": options.profile and str(options.profile),
        "baseline": options.baseline and str(options.baseline),
        "fail_on": options.fail_on,
        "fail_on_certain": options.fail_on_certain or options.hook or None,
        "fail_on_worse": options.fail_on_worse or None,
        "max_findings": options.max_findings,
    }


def _with_switches(selection: Selection, options: Options) -> Selection:
    """A rule that is asked for is switched on, and keeps any severity that the settings give it."""
    if not selection.files or not (options.rules or options.fail_on_rule):
        return selection
    in_force = {settings_for(file, selection.given) for file in selection.files}
    checkers = list(map(Checker, in_force))
    names = set[str]().union(*(checker.finding_names for checker in checkers))
    for name in (*options.rules, *options.fail_on_rule):
        if name not in names:
            raise TellError(checkers[0].no_rule(name, names))
    switches = dict.fromkeys(options.rules, "on") | dict.fromkeys(options.fail_on_rule, "error")
    return replace(selection, given={**selection.given, "rules": switches})


def _without_models(selection: Selection) -> Selection:
    return replace(selection, given={**selection.given, "models": "off"})


def _each(
    selection: Selection,
    digest: Callable[[Checked], T],
    problems: list[Problem],
    before_download: Callable[[], object] = lambda: None,
) -> list[T]:
    with progress_bar(before_download) as progress:
        results, more = run(selection, digest, progress)
    problems += more
    return results


def _outcome(render: Callable[[Checked], T], selection: Selection, checked: Checked) -> Outcome[T]:
    return outcome_of(checked, selection, render(checked))


def _with_commented_copy(digest: Callable[[Checked], T], checked: Checked) -> tuple[T, Problem | None]:
    from tell_server.output.word_copy import write_commented_copy

    return digest(checked), write_commented_copy(checked)


def _show(selection: Selection, options: Options, problems: list[Problem]) -> list[str]:
    if options.form == "text":
        return _show_text(selection, options, problems)
    from tell_server.cli.check_formats import print_run, renderer

    digest = partial(_outcome, renderer(options.form, selection), selection)
    outcomes = _outcomes(selection, options, digest, problems)
    stops = gates_reached(outcomes)
    print_run(options.form, outcomes, stops, problems)
    return stops


def _show_text(selection: Selection, options: Options, problems: list[Problem]) -> list[str]:
    detail = _detail(options, len(selection.files))
    digest = partial(_outcome, partial(text.file_lines, detail=detail), selection)
    early: list[Outcome[Any]] = []

    def show_early() -> None:
        """Not in a hook, since pre-commit shows nothing until it has ended."""
        if not options.hook and not early:
            early.extend(_each(_without_models(selection), digest, []))
            echo([*text.run_lines(early, [], detail), "", bold(_EARLY)])

    outcomes = _outcomes(selection, options, digest, problems, show_early)
    stops = gates_reached(outcomes)
    if not early or stops or _gist(early) != _gist(outcomes):
        heading = ["", bold("The full result:"), ""] if early else []
        echo([*heading, *text.run_lines(outcomes, stops, detail)])
    return stops


def _outcomes(
    selection: Selection,
    options: Options,
    digest: Callable[[Checked], T],
    problems: list[Problem],
    before_download: Callable[[], object] = lambda: None,
) -> list[T]:
    """With `--word-comments`, the commented copies are written too."""
    if not options.word_comments:
        return _each(selection, digest, problems, before_download)
    pairs = _each(selection, partial(_with_commented_copy, digest), problems, before_download)
    copies = [copy for _, copy in pairs if copy]
    problems += copies or [Problem("--word-comments wrote nothing, since no Word file was checked")]
    return [outcome for outcome, _ in pairs]


def _gist(outcomes: Sequence[Outcome[Any]]) -> list[object]:
    """If a download fails this stays the same, and the findings need not be shown twice."""
    return [(outcome.total, outcome.findings, outcome.passages) for outcome in outcomes]


def _detail(options: Options, files: int) -> text.Detail:
    if options.verbose or options.summary:
        return "everything" if options.verbose else "summary"
    return "brief" if (files >= _MANY_FILES and not options.rules) or options.hook else "usual"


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
