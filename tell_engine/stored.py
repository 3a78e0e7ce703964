"""Reading what TELL has stored. Every such file says which version of its format it is in."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile

from tell_engine.errors import TellError

_DAMAGE = (
    ArithmeticError,
    AttributeError,
    BadZipFile,
    EOFError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
    zlib.error,
)


@contextmanager
def stored(origin: object, what: str) -> Iterator[None]:
    """Whatever goes wrong in the block becomes one line: that `origin` is unreadable, or is not `what`."""
    try:
        yield
    except OSError as error:
        raise TellError(f"{error.filename or origin}: {error.strerror or error}") from error
    except _DAMAGE as error:
        raise TellError(f"{origin}: not {what}") from error


def require_format(found: int, newest: int, origin: object) -> None:
    """A release reads every earlier format, so only a later one is refused."""
    if found > newest:
        raise TellError(f"{origin}: format {found} needs a newer TELL; this one reads {newest}")
