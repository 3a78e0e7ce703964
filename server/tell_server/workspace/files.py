"""From a file to its text, within stated limits, and where a file is on the disk and in its repository."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tell_engine.errors import TellError
from tell_engine.stored import MAX_BYTES, read_bytes, within_limit
from tell_engine.text.extracted import COMPOUND_FILE, MAX_FILE_BYTES, OLD_WORD, Source
from tell_engine.text.formats import STANDARD_INPUT, format_of
from tell_engine.text.left_out import reads_as_sentences

STDIN = Path(STANDARD_INPUT)
LINE_END = re.compile(r"\r\n?|\n")
_UTF8_LETTER = re.compile(rb"\xe2\x80[\x90-\xa6]|\xc3[\xa0-\xbf]")
"""A quote, dash or accented letter in UTF-8. Nobody types these bytes in Windows-1252."""


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    return decode(read_bytes(path, limit), path)


def with_plain_line_ends(text: str) -> str:
    return LINE_END.sub("\n", text)


def starts_as_asciidoc(path: Path) -> bool:
    """An `.asc` file may also be a key, a signed message or a table of numbers."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):  # noqa: PTH113
        return False
    with path.open("rb") as file:
        start = file.read(10_000).replace(b"\0", b"").decode("ascii", "ignore")
    has_heading = re.search(r"(?m)^=+ \w", start) is not None
    return not start.lstrip().startswith("-----BEGIN ") and (has_heading or reads_as_sentences(start))


def limit_of(path: Path) -> int:
    return MAX_FILE_BYTES if format_of(path.name).needs_extraction else MAX_BYTES


def read_source(path: Path) -> Source:
    """For a file that is to be checked, whatever its format."""
    return source_of(read_bytes(path, limit_of(path)), path)


def source_of(data: bytes, path: Path) -> Source:
    within_limit(data, path, limit_of(path))
    if path.suffix.lower() == ".doc" and data.startswith(COMPOUND_FILE):
        raise TellError(f"{path}: {OLD_WORD}")
    if not (format := format_of(path.name)).needs_extraction:
        return decode(data, path)
    try:
        return format.extract(data)
    except TellError as error:
        raise type(error)(f"{path}: {error}") from error


def decode(data: bytes, path: Path) -> str:
    """With its line ends as they are, and without a byte-order mark."""
    return _text_and_encoding(data, path)[0]


def _text_and_encoding(data: bytes, path: Path) -> tuple[str, str]:
    """UTF-8, UTF-16 or UTF-32 by its byte-order mark; without one, UTF-8 or else Windows-1252."""
    with suppress(UnicodeDecodeError):
        if b"\0" not in data:
            return data.decode("utf-8-sig"), "utf-8"
    # Importing this takes a fifth of a short check's time.
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise TellError(f"{path}: a binary file, or UTF-16 that is damaged or has no byte-order mark")
    encoding = decoded.original_encoding or "utf-8"
    is_guess = encoding not in ("utf-8", "cp1252", decoded.detector.sniffed_encoding)
    is_mixed = encoding == "cp1252" and _UTF8_LETTER.search(data)
    if is_guess or is_mixed or (text and decoded.contains_replacement_characters):
        raise TellError(f"{path}: its encoding is mixed, damaged or unknown; save it again as UTF-8")
    return text, encoding


def encode_alike(text: str, data: bytes, path: Path) -> bytes:
    """In the encoding of `data`, with its byte-order mark if it has one."""
    old, encoding = _text_and_encoding(data, path)
    try:
        before, after = old.encode(encoding), text.encode(encoding)
    except UnicodeEncodeError as error:
        raise TellError(
            f"{path}: not changed, since {encoding} has no {error.object[error.start]!r}"
        ) from error
    return data[: len(data) - len(before)] + after


def stamp_of(file: Path | str) -> tuple[int, int, int] | None:
    """It changes whenever the file does. None if there is no such file."""
    with suppress(OSError):
        status = os.stat(file)  # noqa: PTH116
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return None


def absolute(path: Path) -> Path:
    """Without `..`, and with symbolic links left as the user sees them."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def common_folder(roots: Sequence[Path]) -> Path:
    folders = [root if os.path.isdir(root) else root.parent for root in map(absolute, roots)]  # noqa: PTH112
    try:
        return Path(os.path.commonpath(folders))
    except ValueError:
        # No roots, or roots on different drives.
        return Path.cwd()


def in_or_above(folder: Path, names: Sequence[str]) -> Iterator[Path]:
    """All that exists under one of these names in an absolute folder or above it, nearest first."""
    # This runs several times for each file, and os.path takes a third of the time that pathlib does.
    above, below = str(folder), ""
    while above != below:
        for name in names:
            if os.path.exists(path := os.path.join(above, name)):  # noqa: PTH110, PTH118
                yield Path(path)
        above, below = os.path.dirname(above), above  # noqa: PTH120


def repository_of(path: Path) -> Path | None:
    """The top of the git repository that holds a path."""
    return next((git.parent for git in in_or_above(absolute(path), [".git"])), None)


def name_in_repository(path: Path) -> Path:
    """What a code host calls this file. Outside a repository, it is named from here if it can be."""
    path, here = absolute(path), repository_of(Path.cwd())
    # A submodule's files are named from the repository that the run is about.
    top = here if here and path.is_relative_to(here) else repository_of(path) or Path.cwd()
    return path.relative_to(top) if path.is_relative_to(top) else path
