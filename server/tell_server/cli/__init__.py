"""The `tell` command. A subcommand's module is imported only when it is run, so start-up stays short."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import click

from tell_engine.errors import Problem, TellError, unknown
from tell_engine.tuning import tune_for_a_command
from tell_server.output.terminal import set_up_streams, warn

GATE_REACHED = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

FILE = click.Path(path_type=Path, readable=False)
"""A file that cannot be read is reported with the other problems, and does not stop the run."""
TEXT_OR_JSON = click.option(
    "--format", "form", type=click.Choice(["text", "json"]), default="text", help="The output format."
)
NO_MODELS = click.option(
    "--no-models", "models", flag_value="off", default=None, help="Skip the language models, which are slow."
)
PROFILE = click.option("--profile", metavar="FOLDER", help="Use weights made by `tell fit`.")

COMMANDS = {
    "check": "Show where documents read as if a machine wrote them.",
    "report": "Write a report on all the documents in a folder.",
    "revise": "Have your own model suggest rewrites, as a diff to accept or refuse.",
    "explain": "Explain a rule, or how the total is worked out.",
    "rules": "List the rules, or test a pack's examples.",
    "init": "Create a settings file, tell.toml.",
    "attribute": "Say which family of models a text most resembles.",
    "vocab": "Find words to rename or define, overused words and repeated wording.",
    "voice": "Learn your writing style, and compare a draft with it.",
    "models": "Download, list or remove the language models that TELL uses.",
    "fit": "Train TELL's weights on texts whose authors are known.",
    "eval": "Measure how often TELL is wrong on texts whose authors are known.",
    "mcp": "Run an MCP server. Coding agents start this for you.",
    "agent-hook": "Check the lines that a coding agent has just written.",
    "lsp": "Run the language server. Editors start this for you.",
}
"""Each is defined under its own name, in this package's module of that name unless it is `_ELSEWHERE`."""
_ELSEWHERE = {
    "fit": "tell_fit.commands.fit",
    "eval": "tell_fit.commands.eval",
    "lsp": "tell_server.cli.servers",
    "mcp": "tell_server.cli.servers",
}


@contextmanager
def _exit_status() -> Iterator[None]:
    """Keeps errors from exiting with status 1, which TELL uses to mean that a gate was reached."""
    try:
        yield
    except (SystemExit, click.ClickException, click.exceptions.Exit):
        raise
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        _drop_unwritable_output()
        sys.exit(PIPE_CLOSED)
    # A panic in a library that is written in Rust is not an Exception.
    except BaseException as error:
        with suppress(OSError):
            if os.environ.get("TELL_TRACEBACK"):
                sys.excepthook(type(error), error, error.__traceback__)
            warn(described(error))
        _drop_unwritable_output()
        sys.exit(BAD_INPUT)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            ctx.fail(unknown("command", cmd_name, COMMANDS))
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(_ELSEWHERE.get(name, f"{__name__}.{name}")), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    # Click gives a closed pipe or Ctrl-C the status 1, so each step is guarded before Click sees the error.
    main = _exit_status()(click.Group.main)
    make_context = _exit_status()(click.Group.make_context)
    invoke = _exit_status()(click.Group.invoke)


def finish(problems: Sequence[Problem], otherwise: int = 0) -> NoReturn:
    """Ends a command, and says each problem once."""
    for message in dict.fromkeys(problem.message for problem in problems):
        warn(message)
    sys.exit(status_of(problems) or otherwise)


def status_of(problems: Sequence[Problem]) -> int:
    return BAD_INPUT if any(problem.fails for problem in problems) else 0


def described(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'could not finish'}: {error.strerror}"
    if isinstance(error, MemoryError):
        return "could not finish: out of memory"
    from traceback import extract_tb

    from tell_models import ModelError

    if isinstance(error, TellError | ModelError):
        return str(error)
    # The error's own message is left out, since it may quote a file.
    frame = extract_tb(error.__traceback__)[-1]
    return (
        f"unexpected {type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}; "
        "set TELL_TRACEBACK=1 to see the details"
    )


def _drop_unwritable_output() -> None:
    """Python flushes both streams again on its way out, and a failure then would change the status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="tell-ls", message="tell %(version)s")
def main() -> None:
    """TELL shows where a document reads as if a machine wrote it, and what you could change.

    It gives evidence, never a verdict on who wrote the text. To start, run `tell check FILE`.
    """
    tune_for_a_command()
    set_up_streams()
