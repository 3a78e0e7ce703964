"""The one error that this package raises."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from tell_engine.errors import TellError, how_to_install


class ModelError(Exception):
    """A pair cannot be used. The message is one line that names the cause."""


def missing_extra(purpose: str, extra: str) -> ModelError:
    return ModelError(f"{purpose} needs the {extra} extra: {how_to_install(extra)}")


def require_extra(purpose: str, extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise missing_extra(purpose, extra)


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


@contextmanager
def loading(complaint: str) -> Iterator[None]:
    """Like `failing_as`, but names only the kind of failure, since a library's message may quote the file."""
    try:
        yield
    except (ModelError, TellError) as error:
        raise ModelError(str(error)) from error
    except Exception as error:
        raise ModelError(f"{complaint} ({type(error).__name__})") from error


@contextmanager
def failing_as(what: str, cause_of: Callable[[Exception], str] = first_line) -> Iterator[None]:
    """Report any failure in the block as `what: cause`.

    The runtimes and file readers share no base class narrower than Exception.
    """
    try:
        yield
    except ModelError:
        raise
    except Exception as error:
        raise ModelError(f"{what}: {cause_of(error)}") from error
