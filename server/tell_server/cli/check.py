"""`tell check`: its options. `tell_server.cli.check_run` does the work, so that `--help` is instant."""

from pathlib import Path
from typing import Any

import click

from tell_engine.tuning import tune_for_a_short_run

_FILE = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("paths", nargs=-1, type=_FILE)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "sarif", "github", "brief"]),
    default="text",
    help="The output format. The brief tells a coding agent what to change.",
)
@click.option(
    "-v", "--verbose", is_flag=True, help="Show every finding and the full arithmetic, for every file."
)
@click.option("--summary", is_flag=True, help="Print one line for each file.")
@click.option(
    "--rule",
    "rules",
    multiple=True,
    metavar="ID",
    help="Show only this rule or pack, even if it is normally hidden.",
)
@click.option("--no-models", is_flag=True, help="Do not run the language models. This is much faster.")
@click.option("--full", is_flag=True, help="Have the models read every paragraph instead of a sample.")
@click.option("--pair", help="Use another pair of language models. See `tell models`.")
@click.option(
    "--detectgpt", is_flag=True, help="Also run the DetectGPT test. It is slow, and needs the torch extra."
)
@click.option("--watermarks", type=_FILE, metavar="FILE", help="Look for watermarks, with the keys in FILE.")
@click.option(
    "--trust-anchors",
    type=_FILE,
    metavar="FILE",
    help="Trust Content Credentials that are signed by the certificates in FILE.",
)
@click.option("--profile", type=_FILE, metavar="FOLDER", help="Use weights made by `tell fit`.")
@click.option(
    "--stdin-name", type=_FILE, metavar="FILE", help="Check standard input as if it were this file."
)
@click.option(
    "--diff", metavar="REF", help="Show findings only in lines changed since this git branch left REF."
)
@click.option(
    "--staged", is_flag=True, help="Check the version staged in git, and show findings only in changed lines."
)
@click.option(
    "--baseline", type=_FILE, metavar="FILE", help="Hide the findings that were accepted in this file."
)
@click.option("--no-baseline", is_flag=True, help="Show accepted findings too.")
@click.option(
    "--write-baseline",
    is_flag=True,
    help="Accept the current findings, so that later runs show only new ones.",
)
@click.option("--preview", is_flag=True, help="Show what --fix would do, and change nothing.")
@click.option("--fix", is_flag=True, help="Make the replacements that are always safe, then check.")
@click.option(
    "--word-comments",
    is_flag=True,
    help="Beside each Word file, write NAME.tell.docx with each finding as a margin comment.",
)
@click.option(
    "--fail-on",
    type=click.Choice(["mild", "elevated", "strong", "never"]),
    help="Fail if a document is rated at this band or higher.",
)
@click.option("--fail-on-rule", multiple=True, metavar="ID", help="Fail on a finding of this rule or pack.")
@click.option(
    "--fail-on-certain", is_flag=True, help="Fail on text that a chatbot almost certainly left behind."
)
@click.option("--fail-on-worse", is_flag=True, help="Fail when a change makes a document worse than it was.")
@click.option("--max-findings", type=click.IntRange(min=0), metavar="N", help="Fail on more than N findings.")
@click.option(
    "--hook", is_flag=True, help="For pre-commit: --fail-on-certain on what is staged or being pushed."
)
@click.pass_context
def check(context: click.Context, /, **options: Any) -> None:
    """Show where documents read as if a machine wrote them, and how much each thing counts.

    PATHS are files, folders, or - for standard input; by default, this folder.

    The exit status is 1 if a limit that you set (such as --fail-on) was reached,
    and 2 if something could not be read.
    """
    tune_for_a_short_run()
    from tell_server.cli.check_run import Options, run_check

    context.exit(run_check(Options(**options)))
