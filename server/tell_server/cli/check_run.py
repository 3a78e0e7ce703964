"""What `tell check` does with its options."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from tell_engine.added import Added
from tell_engine.errors import Problem, TellError
from tell_server.check.batch import Batch, Checked
from tell_server.check.change import all_added
from tell_server.check.checker import Checker
from tell_server.check.fixes import apply_fixes
from tell_server.check.gates import Outcome, gates_reached
from tell_server.check.parallel import run
from tell_server.check.result_cache import ResultCache
from tell_server.check.selection import Selection
from tell_server.cli.check_options import Options, Result, detail_of
from tell_server.config.settings import settings_for
from tell_server.output import FORMATS
from tell_server.output.excerpt import preview_lines
from tell_server.output.progress import progress_bar
from tell_server.output.terminal import captured, counted, echo, safe, warn
from tell_server.output.view import Run, View
from tell_server.workspace.baseline import Baseline, fingerprints
from tell_server.workspace.git_changes import new_lines, old_texts
from tell_server.workspace.safe_write import require_inside

T = TypeVar("T")


def run_check(
    options: Options, selection: Selection, problems: list[Problem], cache: ResultCache | None
) -> Result:
    """What goes wrong is added to `problems`."""
    _require_known([*options.rule, *options.fail_on_rule], selection)
    if options.preview:
        _preview(_without_models(selection), problems)
        return Result()
    if options.fix:
        _fix(_without_models(selection), problems)
    if options.write_baseline:
        _accept(selection, options, problems)
        return Result()
    return _show(selection, options, problems, cache)


def _require_known(rules: Sequence[str], selection: Selection) -> None:
    if rules and selection.files:
        checkers = list(map(Checker, {settings_for(file, selection.given) for file in selection.files}))
        names = set[str]().union(*(checker.finding_names for checker in checkers))
        for name in rules:
            if name not in names:
                raise TellError(checkers[0].no_rule(name, names))


def _without_models(selection: Selection) -> Selection:
    return replace(selection, given={**selection.given, "models": "off"})


def _each(selection: Selection, digest: Callable[[Checked], T], problems: list[Problem]) -> list[T]:
    with progress_bar() as progress:
        results, more = run(selection, digest, progress)
    problems += more
    return results


def _digest(selection: Selection, options: Options, checked: Checked) -> Outcome[Any]:
    # Only the brief asks for changes by line, and the old text takes time to read.
    change = selection.changes.get(checked.path) if options.form == "brief" else None
    source = checked.assessment.document.source
    changed_lines = new_lines(source, old_texts(change, checked.path)) if change else None
    view = View(checked, detail_of(options, selection), changed_lines)
    outcome = Outcome(checked, selection, _format(options).file_part(view))
    if options.word_comments:
        from tell_server.output.word_copy import write_commented_copy

        outcome.copy = write_commented_copy(view)
    return outcome


def _show(
    selection: Selection, options: Options, problems: list[Problem], cache: ResultCache | None
) -> Result:
    detail, digest = detail_of(options, selection), partial(_digest, selection, options)
    earlier: list[str] = []

    def show_early() -> None:
        """Only for a person, and not in a hook, since pre-commit shows nothing until it has ended."""
        if options.form == "text" and not options.hook and not earlier:
            without_copies = partial(_digest, selection, options._replace(word_comments=False))
            early = _each(_without_models(selection), without_copies, [])
            earlier.extend(_format(options).print_early(Run(early, [], [], detail)))

    by_file = {path: cache.read(path) if cache else None for path in selection.files}
    changed = replace(selection, files=[path for path, outcome in by_file.items() if not outcome])
    with progress_bar(show_early) as progress:
        fresh, more = run(changed, digest, progress, batch := Batch())
        by_file |= {each.path: each for each in fresh}
        outcomes = list(filter(None, by_file.values()))
        batch.readers.progress = progress
        added = all_added({outcome.path: outcome.added for outcome in outcomes}, batch, selection.given)
    problems += (more := [*more, *batch.readers.problems])
    if options.word_comments:
        copies = [each.copy for each in fresh if each.copy]
        problems += copies or [Problem("--word-comments wrote nothing, since no Word file was checked")]
    reached = gates_reached(outcomes, added)
    stops, advice = [stop.reason for stop in reached], list(dict.fromkeys(stop.advice for stop in reached))
    if not stops and _is_routine_commit(options, outcomes, added):
        return Result()
    distinct = list(dict.fromkeys(problems))
    whole = Run(outcomes, stops, distinct, detail, advice, added, selection.files, earlier)
    output = captured(partial(_format(options).print_run, whole))
    result = Result(output, _warnings(whole, options), bool(stops))
    if cache:
        repeatable = {each.path: each for each in fresh if each.is_repeatable}
        is_whole = output and not more and not earlier and len(repeatable) == len(fresh)
        cache.write(repeatable, result if is_whole else None)
    return result


def _warnings(run: Run[Any], options: Options) -> list[str]:
    """The text format names the gates itself. An agent is not told how to get round them."""
    if options.form == "text":
        return []
    return [
        *(f"a gate was reached: {stop}" for stop in run.stops),
        *(run.advice if options.form != "brief" else ()),
    ]


def _is_routine_commit(options: Options, outcomes: Sequence[Outcome[Any]], added: Added | None) -> bool:
    """pre-commit shows all that the fast hook prints, so it speaks only of new text that stands out."""
    stands_out = any(each and each.stands_out for each in (added, *(outcome.added for outcome in outcomes)))
    return options.hook and options.given["models"] == "off" and "PRE_COMMIT" in os.environ and not stands_out


def _format(options: Options) -> ModuleType:
    return import_module(f"tell_server.output.{FORMATS[options.form]}")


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
        Baseline(baseline).write(files)
        count = counted(sum(map(len, files.values())), "finding")
        echo([f"Accepted {count} of {counted(len(files), 'file')} in {safe(baseline)}."])
