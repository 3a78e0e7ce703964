"""Errors that the user can correct, and the wording that helps with them."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


class TellError(Exception):
    """Bad input. The message is one line that names the file and the cause."""


class NoTextError(TellError):
    """A document that holds only pictures, such as a scan or a figure."""


@dataclass(frozen=True)
class Problem:
    """One line on what went wrong with a file or a setting, while the rest of the run went on."""

    message: str
    fails: bool = True
    """False for what is only worth knowing, such as models that could not be fetched."""


def how_to_install(extra: str) -> str:
    """The end of a message about a missing extra. TELL is not on PyPI, so the extra comes from a clone."""
    return f'in a clone of TELL, run pipx install --force ".[{extra}]" (or install that with pip or uv)'


def unknown(kind: str, name: str, valid: Iterable[str]) -> str:
    """Says that there is no such name, and which one is nearest."""
    return f'unknown {kind} "{name[:100]}"; the nearest is "{nearest_name(name, valid)}"'


def nearest_name(name: str, valid: Iterable[str]) -> str:
    names = sorted(valid)
    # People leave out the pack: `delve` for `gpt.delve`.
    same_ending = [other for other in names if other.partition(".")[2] == name]
    return (same_ending or get_close_matches(name.lower()[:100], names, n=1, cutoff=0))[0]
