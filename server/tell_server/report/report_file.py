"""From a gathered report to a file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from tell_engine.text.formats import COMMENTED_COPY
from tell_models import Progress
from tell_server.check.batch import Checked
from tell_server.check.selection import Selection, select_files
from tell_server.output import as_json
from tell_server.output.view import View
from tell_server.report import pages
from tell_server.report.contents import Report, common_folder, gather
from tell_server.report.data import report_json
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
            text = as_json.dumps(report_json(report)) + "\n"
    # An editor's buffer can hold half of a surrogate pair.
    return text.encode(errors="replace")


def apart_from(output: Path, selection: Selection) -> Selection:
    """An earlier report is not part of the workspace."""
    return replace(selection, files=[file for file in selection.files if absolute(file) != absolute(output)])
