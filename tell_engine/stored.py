"""Reading what TELL has stored. Every such file says which version of its format it is in."""

import io
import json
import math
import stat
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from tokenize import TokenError
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from tell_engine.errors import TellError

MAX_BYTES = 10_000_000
_MAX_ARRAY_BYTES = 64_000_000
"""Of one .npz file, both packed and unpacked."""
_MAX_ARRAY_ITEMS = 8_000_000

READ_GUARD: ContextVar[Callable[[Path], None]] = ContextVar("READ_GUARD", default=lambda path: None)
"""Called before each file is read. A caller that may not read everywhere sets one that raises TellError."""

_DAMAGE = (
    ArithmeticError,
    AttributeError,
    BadZipFile,
    EOFError,
    LookupError,
    RuntimeError,
    TokenError,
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


@contextmanager
def stored_data(path: Path, what: str, newest: int) -> Iterator[Any]:
    """As `stored`, with the contents of a .json or .npz file whose format is not later than the `newest`."""
    with stored(path, what):
        data = read_arrays(path) if path.suffix == ".npz" else read_json(path)
        require_format(data["format"], newest, path)
        yield data


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    READ_GUARD.get()(path)
    try:
        # Opening a named pipe or a device could wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise TellError(f"{path}: not a regular file")
        with path.open("rb") as file:
            return within_limit(file.read(limit + 1), path, limit)
    except OSError as error:
        raise TellError(f"{path}: {error.strerror}") from error


def within_limit(data: bytes, path: Path, limit: int = MAX_BYTES) -> bytes:
    if len(data) > limit:
        raise TellError(f"{path}: larger than the limit of {limit / 1e6:g} MB")
    return data


def read_json(path: Path) -> Any:
    return json.loads(read_bytes(path))


def read_arrays(path: Path) -> dict[str, Any]:
    """An .npz file. A few bytes of one can claim gigabytes, so each size is checked before it is believed."""
    from numpy.lib import format as npy

    arrays, room = {}, _MAX_ARRAY_BYTES
    with ZipFile(io.BytesIO(read_bytes(path, _MAX_ARRAY_BYTES))) as archive:
        for member in archive.infolist():
            # zipfile unpacks the other methods without a limit.
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("numpy does not pack arrays this way")
            with archive.open(member) as file:
                if npy.read_magic(file) != (1, 0):
                    raise ValueError("numpy does not write plain arrays this way")
                shape, _, kind = npy.read_array_header_1_0(file)
                items = math.prod(max(abs(length), 1) for length in shape)
                room -= items * kind.itemsize
                if room < 0 or items > _MAX_ARRAY_ITEMS:
                    raise TellError(f"{path}: its arrays are larger than any that `tell fit` makes")
                file.seek(0)
                arrays[member.filename.removesuffix(".npy")] = npy.read_array(file, allow_pickle=False)
    return arrays


def require_format(found: int, newest: int, origin: object) -> None:
    """A release reads every earlier format, so only a later one is refused."""
    if found > newest:
        raise TellError(f"{origin}: format {found} needs a newer TELL; this one reads {newest}")
