"""Writing to a terminal, which must never take a user's text for a command."""

import codecs
import io
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout

import click

_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# CI runners obey `::` at the start of a line of their log, and `##[` anywhere in it.
_RUNNER_COMMAND = re.compile(r"#(?=#(?:vso)?\[)|^[^\S\n]*:(?=:)", re.MULTILINE)
_PLAIN = {"│": "|", "─": "-", "█": "#", "…": "...", "→": "->", "×": "x", "“": '"', "”": '"'}
"""The characters that TELL itself draws with."""


def set_up_streams() -> None:
    """A pipe or a file gets UTF-8, as CI runners and editors expect. A terminal keeps its own encoding."""
    codecs.register_error("tell", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="tell")


def safe(text: object) -> str:
    """One line, with each control character spelt out."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], str(text))


def inert_html(page: str) -> str:
    """A page that is safe to print. A browser shows the same text, with control characters spelt out."""

    def harmless(match: re.Match[str]) -> str:
        # Characters above the controls set the direction of a text, and a browser should still obey them.
        return match[0] if match[0] in "\t\n" else safe(match[0]) if match[0] < "\xa0" else _entity(match)

    text = re.sub(r"\r\n?", "\n", page).encode(errors="replace").decode()
    return _RUNNER_COMMAND.sub(_entity, _UNSAFE.sub(harmless, text))


def echo(lines: Iterable[str]) -> None:
    """To standard output. Styles are dropped in a pipe, and NO_COLOR and FORCE_COLOR are obeyed."""
    click.echo(_inert("".join(f"{line}\n" for line in lines)), nl=False, color=_colour())


def warn(message: str) -> None:
    """One line on standard error."""
    click.echo(f"{click.style('tell:', bold=True)} {_inert(safe(message))}", err=True, color=_colour())


def width() -> int:
    """A pipe always gets the same layout, wherever it is run."""
    return max(60, min(shutil.get_terminal_size().columns, 120)) if sys.stdout.isatty() else 100


def layout() -> tuple[object, ...]:
    """All that standard output's bytes depend on, besides what is printed."""
    return sys.stdout.isatty(), sys.stdout.encoding, width(), _colour()


def captured(printing: Callable[[], None]) -> bytes:
    """What it would send to standard output. A Windows console takes no plain bytes, and is printed to."""
    real = sys.stdout
    if sys.platform == "win32" and real.isatty():
        printing()
        return b""

    class Buffer(io.BytesIO):
        def isatty(self) -> bool:
            return real.isatty()

    stream = io.TextIOWrapper(buffer := Buffer(), real.encoding, real.errors, write_through=True)
    with redirect_stdout(stream):
        printing()
        return buffer.getvalue()


def wrapped(text: str, indent: int = 0, label: str = "") -> list[str]:
    """`label` stands in the margin of the first line. It may be styled, and must be safe already."""
    margin = " " * indent
    lines = textwrap.wrap(
        safe(text), width(), initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False
    )
    return [label + first[indent:] for first in lines[:1]] + lines[1:] if label else lines


def dim(text: str) -> str:
    return click.style(text, dim=True)


def bold(text: str) -> str:
    return click.style(text, bold=True)


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def first_of(items: Sequence[str], most: int) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


def _inert(text: str) -> str:
    return _RUNNER_COMMAND.sub(lambda match: f"{match[0][:-1]}\\x{ord(match[0][-1]):x}", text)


def _entity(match: re.Match[str]) -> str:
    return f"{match[0][:-1]}&#{ord(match[0][-1])};"


def _colour() -> bool | None:
    return False if os.environ.get("NO_COLOR") else True if os.environ.get("FORCE_COLOR") else None


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_PLAIN.get(each) or ascii(each)[1:-1] for each in lacking), error.end
