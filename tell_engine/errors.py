"""Errors that the user can correct."""


class TellError(Exception):
    """Bad input. The message is one line that names the file and the cause."""


class NoTextError(TellError):
    """A document that holds only pictures, such as a scan or a figure."""


def how_to_install(extra: str) -> str:
    """The end of a message about a missing extra. TELL is not on PyPI, so the extra comes from a clone."""
    return f'in a clone of TELL, run pipx install --force ".[{extra}]" (or install that with pip or uv)'
