"""From a gathered report to a file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from tell_engine.attribution.answer import attribution_json
from tell_engine.fusion import BANDS, POLICY
from tell_engine.text.formats import COMMENTED_COPY
from tell_models import Progress
from tell_server.check.batch import Checked
from tell_server.check.selection import Selection, select_files
from tell_server.output.as_json import Json, dumps, file_part
from tell_server.output.view import View
from tell_server.output.vocabulary import audit_json
from tell_server.report import pages
from tell_server.report.contents import Report, common_folder, gather
from tell_server.report.fired import Fired, what_fired
from tell_server.workspace.files import absolute
from tell_server.workspace.safe_write import Output

Format = Literal["html", "markdown", "json"]

REPORT = Output(
    "a report",
    rb"<!-- tell-ignore-file -->\s+# TELL report"
    rb"|<!doctype html>\s+<!-- TELL report"
    rb'|\{\s*"schema": \d+,\s*"false_positive_rate"',
)


def write_report(
    roots: Sequence[Path],
    output: Path,
    *,
    texts: Mapping[Path, str] | None = None,
    given: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
) -> Path:
    """The HTML report on the files in or under `roots`. `texts` stands in for the files that it names."""
    selection, problems = select_files(roots, given or {})
    selection = apart_from(output, replace(selection, texts=texts or {}))
    REPORT.write(output, render(gather(roots, selection, problems, progress), "html"), selection.files)
    return output


def write_single_page(folder: Path, roots: Sequence[Path], checked: Checked) -> Path:
    """The page for one file, at the same place in `folder` as the file has among the `roots`."""
    name = absolute(checked.path).relative_to(common_folder(roots))
    page = folder / name.with_name(f"{name.name}{COMMENTED_COPY}.html")
    REPORT.write(page, pages.single(View(checked)), [checked.path])
    return page


def render(report: Report, form: Format) -> bytes:
    match form:
        case "html":
            return pages.html(report)
        case "markdown":
            text = pages.markdown(report)
        case "json":
            text = dumps(_report_json(report)) + "\n"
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
