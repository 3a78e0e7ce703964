"""Writing to a terminal, which must never take a user's text for a command."""

import os
import re
import shutil
import sys
from collections.abc import Iterable

import click

_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_RUNNER_COMMAND = re.compile(r"#(?=#(?:vso)?\[)|^(\s*):(?=:)")


def safe(text: object) -> str:
    """One line, with each control character spelt out.

    CI runners obey `::` at the start of a line and `##[` anywhere in it, so those are spelt out too.
    """
    line = _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], str(text))
    return _RUNNER_COMMAND.sub(lambda match: f"{match[1] or ''}\\x{ord(match[0][-1]):x}", line)


def echo(lines: Iterable[str]) -> None:
    """To standard output. Styles are dropped in a pipe, and NO_COLOR and FORCE_COLOR are obeyed."""
    click.echo("".join(f"{line}\n" for line in lines), nl=False, color=_colour())


def warn(message: str) -> None:
    """One line on standard error."""
    click.echo(f"{click.style('tell:', bold=True)} {safe(message)}", err=True, color=_colour())


def width() -> int:
    """A pipe always gets the same layout, wherever it is run."""
    return max(60, min(shutil.get_terminal_size().columns, 120)) if sys.stdout.isatty() else 100


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _colour() -> bool | None:
    return False if os.environ.get("NO_COLOR") else True if os.environ.get("FORCE_COLOR") else None
