"""From a gathered report to a file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from tell_engine.attribution.answer import attribution_json
from tell_engine.errors import Problem, TellError
from tell_engine.fusion import BANDS, POLICY
from tell_engine.text.formats import COMMENTED_COPY
from tell_models import Progress
from tell_server.check.batch import Checked
from tell_server.check.parallel import run
from tell_server.check.selection import Selection, select_files
from tell_server.output.as_json import Json, dumps, file_part
from tell_server.output.view import View
from tell_server.output.vocabulary import audit_json
from tell_server.report import pages
from tell_server.report.contents import Report, gather
from tell_server.report.fired import Fired, what_fired
from tell_server.workspace.files import absolute, common_folder
from tell_server.workspace.safe_write import Output

REPORT = Output(
    "a report",
    rb"<!-- tell-ignore-file -->\s+# TELL report"
    rb"|<!doctype html>\s+<!-- TELL report"
    rb'|\{\s*"schema": \d+,\s*"false_positive_rate"',
)


def write_report(
    roots: Sequence[Path],
    output: Path,
    texts: Mapping[Path, str],
    given: Mapping[str, Any],
    progress: Progress,
) -> Path:
    """The HTML report for an editor, whose `texts` stand in for the files that they name."""
    selection, problems = select_files(roots, given)
    # With broken settings every file is left out, and the report would say that there are none.
    if problems and not selection.files:
        raise TellError(f"no report was made: {problems[0].message}")
    selection = apart_from(output, replace(selection, texts=texts))
    REPORT.write(output, pages.html(gather(roots, selection, problems, progress)), selection.files)
    return output


def write_pages(
    folder: Path, roots: Sequence[Path], selection: Selection, progress: Progress
) -> tuple[list[Path], list[Problem]]:
    """A page for each file, at the same place in `folder` as the file has among the `roots`."""
    write = partial(_write_page, folder, common_folder(roots))
    return run(replace(selection, use_baseline=False), write, progress)


def _write_page(folder: Path, root: Path, checked: Checked) -> Path:
    page = folder / f"{absolute(checked.path).relative_to(root)}{COMMENTED_COPY}.html"
    REPORT.write(page, pages.single(View(checked)), [checked.path])
    return page


def render(report: Report, form: str) -> bytes:
    if form == "html":
        return pages.html(report)
    text = pages.markdown(report) if form == "markdown" else dumps(_report_json(report)) + "\n"
    # An editor's buffer can hold half of a surrogate pair.
    return text.encode(errors="replace")


def apart_from(output: Path, selection: Selection) -> Selection:
    """An earlier report is not part of the workspace."""
    return replace(selection, files=[file for file in selection.files if absolute(file) != absolute(output)])


def _report_json(report: Report) -> Json:
    """What `tell check`, `attribute`, `vocab` and `voice check` give, together."""
    rate, sentence = report.false_positive_rate
    return {
        "false_positive_rate": rate,
        "note": sentence,
        "policy": POLICY,
        "words": report.words,
        "bands": {band: report.bands[band] for band in BANDS},
        "fired": list(map(_fired, what_fired(report.documents, lambda tell: tell.id))),
        "habits": [
            {
                "rule": habit.rule,
                "median": round(habit.median, 4),
                "human_range": [round(habit.low, 4), round(habit.high, 4)],
                "files": habit.files,
                "files_beyond": habit.beyond,
            }
            for habit in report.habits
        ],
        "packs": [
            {"name": pack.name, "version": pack.version, "age_months": age, "weight": round(kept, 4)}
            for pack, age, kept in report.packs
        ],
        "documents": [
            {
                **file_part(view),
                "attribution": attribution_json(report.attributions[view.path]),
                "voice": _voice(view),
            }
            for view in report.documents
        ],
        **audit_json(report.audit),
        "problems": [problem.message for problem in report.problems],
    }


def _voice(view: View) -> Json | None:
    if not (voice := view.checked.checker.voice):
        return None
    from tell_engine.voice.own_voice import compare
    from tell_server.output.voice import comparison_json

    return comparison_json(compare(view.document, voice), view.document)


def _fired(fired: Fired) -> Json:
    # A rule may cover several habits, so it is described by its own tell and not by that of a finding.
    tell = fired.sightings[0].view.checked.checker.tells.get(fired.tell.id, fired.tell)
    return {
        "rule": tell.id,
        "count": fired.count,
        "findings": fired.findings,
        "files": len(fired.sightings),
        "by_file": [
            {"path": each.view.path.as_posix(), "count": each.count, "findings": len(each.alerts)}
            for each in [*fired.sightings, *fired.unmarked]
        ],
        "scored": fired.scored,
        "per_1k": fired.per_1k and round(fired.per_1k, 4),
        "human_per_1k": fired.people_per_1k,
        "human_limit_per_1k": fired.top_per_1k and round(fired.top_per_1k, 4),
        "message": tell.message,
        "advice": tell.advice,
    }
