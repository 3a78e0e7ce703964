"""`tell check`: its options. `tell_server.cli.check_run` does the work, so that `--help` is instant."""

from functools import partial
from typing import Any

import click

from tell_engine.tuning import tune_for_a_short_run
from tell_server.cli import FILE, GATE_REACHED, finish
from tell_server.output import FORMATS
from tell_server.output.terminal import warn

_NAME = click.Path(readable=False)


_setting = partial(click.option, default=None)
"""An option that overrides the setting of the same name."""


def _clear_cache(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from tell_server.check.result_cache import clear_results

        warn(f"deleted the results in {clear_results()}")
        context.exit()


@click.command()
@click.argument("paths", nargs=-1, type=FILE)
@click.option(
    "--format",
    "form",
    type=click.Choice(list(FORMATS)),
    default="text",
    help="The output format. The brief is for a coding agent, and markdown for a pull request.",
)
@click.option("--all", "show_all", is_flag=True, help="Show every finding, not only those that matter most.")
@click.option("-v", "--verbose", is_flag=True, help="Show every finding and the arithmetic of every file.")
@click.option("--summary", is_flag=True, help="Print one line for each file.")
@click.option("--rule", multiple=True, metavar="ID", help="Show only this rule or pack, even a hidden one.")
@_setting("--no-models", "models", flag_value="off", help="Skip the language models. This is much faster.")
@_setting("--full", "token_budget", flag_value=0, help="Have the models read every paragraph, not a sample.")
@_setting("--pair", help="Use another pair of language models. See `tell models`.")
@_setting("--detectgpt", is_flag=True, help="Also run DetectGPT. It is slow, and needs the torch extra.")
@_setting("--watermarks", type=_NAME, metavar="FILE", help="Look for watermarks, with the keys in FILE.")
@_setting(
    "--trust-anchors",
    type=_NAME,
    metavar="FILE",
    help="Trust Content Credentials that are signed by the certificates in FILE.",
)
@_setting("--profile", type=_NAME, metavar="FOLDER", help="Use weights made by `tell fit`.")
@click.option("--stdin-name", type=FILE, metavar="FILE", help="Check standard input as if it were FILE.")
@click.option("--diff", metavar="REF", help="Show findings only in lines changed since this branch left REF.")
@click.option("--staged", is_flag=True, help="Check what is staged in git, and show only its changed lines.")
@_setting("--baseline", type=_NAME, metavar="FILE", help="Hide the findings that were accepted in this file.")
@click.option("--no-baseline", is_flag=True, help="Show accepted findings too.")
@click.option("--write-baseline", is_flag=True, help="Accept today's findings, and show only new ones later.")
@click.option("--preview", is_flag=True, help="Show what --fix would do, and change nothing.")
@click.option("--fix", is_flag=True, help="Make the replacements that are always safe, then check.")
@click.option(
    "--word-comments",
    is_flag=True,
    help="Beside each Word file, write NAME.tell.docx with each finding as a margin comment.",
)
@_setting(
    "--fail-on",
    type=click.Choice(["mild", "elevated", "strong", "never"]),
    help="Fail if a document is rated at this band or higher.",
)
@click.option("--fail-on-rule", multiple=True, metavar="ID", help="Fail on a finding of this rule or pack.")
@_setting("--fail-on-certain", is_flag=True, help="Fail on text that a chatbot almost certainly left behind.")
@_setting("--fail-on-worse", is_flag=True, help="Fail if the text that a change adds is elevated.")
@_setting("--max-findings", type=click.IntRange(min=0), metavar="N", help="Fail on more than N findings.")
@click.option(
    "--hook", is_flag=True, help="For pre-commit: --fail-on-certain on what is staged or being pushed."
)
@click.option("--no-cache", is_flag=True, help="Neither use earlier results nor keep these.")
@click.option(
    "--clear-cache",
    is_flag=True,
    expose_value=False,
    callback=_clear_cache,
    help="Delete all kept results, and stop.",
)
def check(**flags: Any) -> None:
    """Show where documents read as if a machine wrote them, and how much each thing counts.

    PATHS are files, folders, or - for standard input; by default, this folder.

    The exit status is 1 if a limit that you set (such as --fail-on) was reached,
    and 2 if something could not be read.
    """
    tune_for_a_short_run()
    from tell_server.cli.check_options import Options, cache_for, select

    given = {name: flags.pop(name) for name in list(flags) if name not in Options._fields}
    selection, problems = select(options := Options(given, **flags))
    cache = cache_for(options, selection, problems)
    if not (result := cache and cache.read()):
        from tell_server.cli.check_run import run_check

        result = run_check(options, selection, problems, cache)
    click.echo(result.output, nl=False)
    for line in result.warnings:
        warn(line)
    finish(problems, GATE_REACHED if result.reached_a_gate else 0)
