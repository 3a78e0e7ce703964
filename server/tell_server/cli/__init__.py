"""The `tell` command. A subcommand's module is imported only when it is run, so start-up stays short."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from tell_engine.errors import TellError
from tell_server.naming import unknown
from tell_server.output.terminal import warn

GATE_REACHED = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

COMMANDS = {
    "check": "Show where documents read as if a machine wrote them.",
    "report": "Write a report on a whole workspace.",
    "explain": "Show one rule in full, or how evidence adds up.",
    "rules": "List the rules, or test a pack's examples.",
    "init": "Write a settings file to start from.",
    "attribute": "Name the nearest family of models.",
    "vocab": "Find words that are made to mean too many things.",
    "voice": "Compare a draft with a writer's own texts.",
    "models": "Fetch, list and remove reference models.",
    "fit": "Fit a profile on a corpus.",
    "eval": "Measure a profile's error rates on a corpus.",
    "lsp": "Run the language server on standard input and output.",
}
"""Each is a module of this package, which defines a command of the same name."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            ctx.fail(unknown("command", cmd_name, COMMANDS))
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TellError as error:
            warn(str(error))
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            # Click's own status would be 1, which here means that a gate was reached.
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            # Python flushes standard output again on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(PIPE_CLOSED)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="tell-ls", message="tell %(version)s")
def main() -> None:
    """Where a document reads as if a machine wrote it: evidence, never a verdict."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows is not UTF-8, and one emoji must not end the run.
        sys.stdout.reconfigure(errors="backslashreplace")
