"""`tell report`."""

import sys
from pathlib import Path

import click

from tell_engine.errors import Problem, TellError
from tell_server.cli import FILE, NO_MODELS, PROFILE, finish
from tell_server.output.progress import progress_bar
from tell_server.output.terminal import counted, echo, safe

DEFAULT_FILE = Path("tell-report.html")

_FORMATS = {".html": "html", ".htm": "html", ".md": "markdown", ".markdown": "markdown", ".json": "json"}
_LONGEST_EXTENSION = len(".numbers")
"""A longer ending, such as that of a file made by mktemp, names no kind of file."""


@click.command()
@click.argument("paths", nargs=-1, type=FILE)
@click.option(
    "--format",
    "form",
    type=click.Choice(["html", "markdown", "json"]),
    help="The report's format. By default it follows the output file's extension, or is html.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False, dir_okay=False, allow_dash=True),
    help=f"Where to write the report. The default is standard output, or {DEFAULT_FILE} for HTML "
    "when that is a terminal.",
)
@click.option(
    "--pages",
    type=click.Path(path_type=Path, readable=False, file_okay=False),
    metavar="FOLDER",
    help="Instead of one report, write a page for each file in FOLDER, to print or to share with its writer.",
)
@NO_MODELS
@click.option(
    "--full", "token_budget", flag_value=0, default=None, help="Have the models read every paragraph."
)
@PROFILE
@click.option(
    "--against",
    multiple=True,
    type=FILE,
    help="Compare how often words are used with your own writing in this file or folder.",
)
def report(
    paths: tuple[Path, ...],
    form: str | None,
    output: Path | None,
    pages: Path | None,
    against: tuple[Path, ...],
    **given: object,
) -> None:
    """Write a report on many documents: what to fix first, each file's findings, and overused words.

    PATHS are files or folders; by default, this folder.

    The exit status is 2 if something could not be read. The report names that file, and covers the others.
    """
    from tell_server.check.selection import select_files
    from tell_server.check.vocabulary_audit import read_own_rates
    from tell_server.report import report_file
    from tell_server.report.contents import gather
    from tell_server.workspace.safe_write import is_stream, restrict_standard_output

    roots = paths or (Path(),)
    if pages and (form or output or against):
        raise click.UsageError("--pages does not go with --format, --output or --against.")
    selection, problems = select_files(roots, given)
    if pages:
        with progress_bar() as progress:
            written, more = report_file.write_pages(pages, roots, selection, progress)
        echo([f"Wrote {counted(len(written), 'page')} in {safe(pages)}"])
        finish(problems + more)
    form = form or _format_by_name(output)
    if file := _destination(output, form):
        report_file.REPORT.require_writable(file)
        selection = report_file.apart_from(file, selection)
    own_rates, unread = read_own_rates(against) if against else (None, [])
    with progress_bar() as progress:
        gathered = gather(roots, selection, [*unread, *problems], progress, own_rates)
    data = report_file.render(gathered, form)
    if file:
        report_file.REPORT.write(file, data, selection.files)
        if not is_stream(file):
            echo([f"Wrote {safe(file)}"])
    else:
        restrict_standard_output(selection.files)
        click.echo(data, nl=False)
    nothing = [] if gathered.documents else [Problem("no documents to report on", fails=False)]
    finish(gathered.problems + nothing)


def _format_by_name(output: Path | None) -> str:
    suffix = output.suffix.lower() if output else ""
    if suffix not in _FORMATS and 0 < len(suffix) <= _LONGEST_EXTENSION:
        raise TellError(
            f"{output}: a report cannot be written as {suffix}; end the name in .html, .md or .json, "
            "or choose one of those with --format. A browser can print the HTML report as a PDF"
        )
    return _FORMATS.get(suffix, "html")


def _destination(output: Path | None, form: str) -> Path | None:
    """None for standard output."""
    if output is None and form == "html" and sys.stdout.isatty():
        return DEFAULT_FILE
    return None if output == Path("-") else output
