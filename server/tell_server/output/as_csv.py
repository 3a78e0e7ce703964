"""`--format csv`: one row for each file, for a reviewer's spreadsheet."""

import csv
import io
import re

from tell_server.output.caseload import by_chance, second_look
from tell_server.output.terminal import echo, safe
from tell_server.output.view import NOT_WEIGHED, Run, View

_COLUMNS = (
    "file",
    "words",
    "band",
    "total",
    "how_it_reads",
    "passages",
    "findings",
    "models_ran",
    "left_out",
    "second_look",
    "false_positive_rate",
    "flags_by_chance",
)
# A spreadsheet that is set up for a decimal comma starts a new cell at a semicolon.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-+=@＋－＝＠])')
_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel does not read the file as UTF-8."""

Row = dict[str, str | float]


def file_part(view: View) -> Row:
    return {
        "file": view.path.as_posix(),
        "words": view.document.words,
        "band": view.band or NOT_WEIGHED,
        "total": round(view.fusion.total, 2) if view.band else "",
        "how_it_reads": view.how_it_reads,
        "passages": len(view.passages),
        "findings": len(view.assessment.findings),
        "models_ran": "yes" if view.assessment.sampled else "no",
        "left_out": " ".join(view.document.left_out),
        "second_look": " ".join(second_look(view)),
        "false_positive_rate": view.rate[1],
    }


def print_run(run: Run[Row]) -> None:
    """A file that could not be read has a row too, so that nobody takes the list for complete."""
    chance = by_chance(run.rate, sum(bool(outcome.band) for outcome in run.outcomes))
    rows = [{**row, "flags_by_chance": chance} for row in run.parts]
    for path, cause in run.unread.items():
        why = f"Not read: {cause}."
        rows.append({"file": path.as_posix(), "band": "not read", "models_ran": "no", "second_look": why})
    writer = csv.writer(table := io.StringIO(), lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows([_inert(row.get(name, "")) for name in _COLUMNS] for row in rows)
    echo([_BYTE_ORDER_MARK + table.getvalue().removesuffix("\n")])


def _inert(cell: str | float) -> str | float:
    return _FORMULA.sub("'", safe(cell)) if isinstance(cell, str) else cell
