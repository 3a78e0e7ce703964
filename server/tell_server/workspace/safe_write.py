"""Where TELL may write, which files it may replace, and how it writes so that a failure loses nothing."""

import errno
import os
import re
import signal
import stat
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tell_engine.errors import TellError
from tell_server.workspace.files import repository_of

_SIGNATURE_BYTES = 100_000
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def require_inside(path: Path, project: Path) -> None:
    """A repository must not steer a write elsewhere, by its settings or by a symbolic link."""
    _require_within(path, repository_of(project) or project)
    _require_links_stay_inside(path, project)


@dataclass(frozen=True)
class Output:
    """A kind of file that a command writes where the user says, such as a report."""

    name: str
    signature: bytes
    """A pattern that matches the start of every such file, whichever release wrote it."""

    def require_writable(self, path: Path) -> None:
        """Call this before the slow work too, so that a wrong name costs no time."""
        _require_links_stay_inside(path, Path.cwd())
        if is_stream(path) or not os.path.exists(path):  # noqa: PTH110
            return
        try:
            if not path.is_file():
                raise TellError(f"{path}: not written, since it is not a regular file")
            with path.open("rb") as file:
                start = file.read(_SIGNATURE_BYTES)
        except OSError as error:
            raise TellError(f"{path}: {error.strerror}") from error
        if start and not re.match(self.signature, start.removeprefix(b"\xef\xbb\xbf"), re.DOTALL):
            raise TellError(
                f"{path}: not replaced, since it is not {self.name} that TELL wrote; "
                "choose another name, or delete the file first"
            )

    def write(self, path: Path, data: bytes, sources: Iterable[Path] = ()) -> None:
        """Unless everyone may read all the `sources` that it quotes, only its owner may read the file."""
        self.require_writable(path)
        try:
            if is_stream(path):
                _send(path, data)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(path, data, private=not all(_is_public(file, path) for file in sources))
        except BrokenPipeError:
            raise
        except OSError as error:
            unread = error.errno == errno.ENXIO and path.is_fifo()
            raise TellError(
                f"{path}: {'nothing is reading this pipe' if unread else error.strerror}"
            ) from error


def restrict_standard_output(sources: Iterable[Path]) -> None:
    """A file that the shell has just made for `>` must be as private as one that `Output.write` makes."""
    with suppress(OSError):
        status = os.fstat(descriptor := sys.stdout.fileno())
        is_new_file = stat.S_ISREG(status.st_mode) and not status.st_size and sys.platform != "win32"
        if is_new_file and not all(_is_public(file, Path("output")) for file in sources):
            os.fchmod(descriptor, status.st_mode & stat.S_IRWXU)


def is_stream(path: Path) -> bool:
    """Whether this is standard output or error, a pipe, or a device such as /dev/null."""
    with suppress(OSError):
        mode = path.stat().st_mode
        return stat.S_ISFIFO(mode) or stat.S_ISCHR(mode) or _standard_descriptor(path) is not None
    return False


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """The file keeps its owner, extended attributes and hard links, and unless `private` its permissions.

    A reader sees the old bytes or the new ones, unless keeping those means writing the file in place.
    """
    target = Path(os.path.realpath(path))
    try:
        if private and target.is_file():
            target.chmod(target.stat().st_mode & stat.S_IRWXU)
        old = target.stat() if os.path.lexists(target) else None
        if old and not stat.S_ISREG(old.st_mode):
            raise TellError(f"{path}: not written, since it is not a regular file")
        if old and not os.access(target, os.W_OK):
            raise TellError(f"{path}: the file is read-only")
        with stopping_afterwards():
            if old is None:
                _replace(target, data, None, private)
            # Python can copy extended attributes only on Linux.
            elif old.st_nlink > 1 or not hasattr(os, "listxattr"):
                _overwrite(target, data)
            else:
                try:
                    _replace(target, data, old, private)
                except PermissionError:
                    # The folder is read-only, or this user may not give a new file the same owner.
                    _overwrite(target, data)
    except OSError as error:
        raise TellError(f"{path}: {error.strerror}") from error


@contextmanager
def stopping_afterwards(on_signal: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Ctrl-C or `kill` takes effect once the block has ended. `on_signal` may raise to end it early."""
    received: list[int] = []

    def note(number: int, _frame: object) -> None:
        received.append(number)
        on_signal()

    allowed = threading.current_thread() is threading.main_thread()
    numbers = [number for number in _STOP_SIGNALS if allowed and signal.getsignal(number) != signal.SIG_IGN]
    handlers = {number: signal.signal(number, note) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])


def _is_public(source: Path, output: Path) -> bool:
    """A closed folder keeps a file private too, unless the output lies in that folder as well."""
    source, output = source.resolve(), output.resolve()
    try:
        modes = [folder.stat().st_mode for folder in source.parents if folder not in output.parents]
        readable = source.stat().st_mode & 0o044 == 0o044
    except OSError:  # It came from standard input, or has never been saved.
        return False
    return readable and all(mode & 0o011 == 0o011 for mode in modes)


def _standard_descriptor(path: Path) -> int | None:
    """The shell may have sent /dev/stdout to an ordinary file, which must be added to and not replaced."""
    return {"/dev/stdout": 1, "/dev/fd/1": 1, "/dev/stderr": 2, "/dev/fd/2": 2}.get(path.as_posix())


def _send(path: Path, data: bytes) -> None:
    if standard := _standard_descriptor(path):
        descriptor = os.dup(standard)
    elif path.is_fifo():
        # Otherwise a pipe that has no reader would be waited on for ever.
        descriptor = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
        os.set_blocking(descriptor, True)
    else:
        descriptor = os.open(path, os.O_WRONLY)
    with os.fdopen(descriptor, "wb") as stream:
        stream.write(data)


def _require_links_stay_inside(path: Path, project: Path) -> None:
    """Each link on the way must stay in the repository that holds it, or else in `project` if that does."""
    for step in (path.absolute(), *path.absolute().parents):
        if os.path.islink(step):  # noqa: PTH114
            folder, top = Path(os.path.realpath(step.parent)), project.resolve()
            if home := repository_of(folder) or (top if folder.is_relative_to(top) else None):
                _require_within(path, home)


def _require_within(path: Path, folder: Path) -> None:
    target, top = Path(os.path.realpath(path)), folder.resolve()
    if not target.is_relative_to(top) or ".git" in map(str.lower, target.relative_to(top).parts):
        raise TellError(f"{path}: not written, since it leads outside the project in {top}")


def _replace(target: Path, data: bytes, old: os.stat_result | None, private: bool) -> None:
    temporary = target.with_name(f".tell-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb", opener=partial(os.open, mode=0o600 if old or private else 0o666)) as file:
            if old:
                _copy_attributes(target, old, file.fileno())
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def _copy_attributes(source: Path, old: os.stat_result, new: int) -> None:
    os.chown(new, old.st_uid, old.st_gid)
    wanted, inherited = _extended_attributes(source), _extended_attributes(new)
    for name in inherited.keys() - wanted.keys():
        os.removexattr(new, name)
    for name, value in wanted.items() - inherited.items():
        os.setxattr(new, name, value)
    os.chmod(new, stat.S_IMODE(old.st_mode))


def _extended_attributes(file: Path | int) -> dict[str, bytes]:
    try:
        names = os.listxattr(file)
    except OSError:  # The file system has none.
        return {}
    return {name: os.getxattr(file, name) for name in names}


def _overwrite(target: Path, data: bytes) -> None:
    with target.open("r+b", buffering=0) as file:

        def put(content: bytes, start: int) -> None:
            file.seek(start)
            while start < len(content):
                start += file.write(content[start:])

        before = file.readall()
        try:
            # The file grows first, so a full disk stops the write before any old byte has changed.
            put(data, len(before))
            put(data, 0)
            os.fsync(file.fileno())
        except OSError:
            file.truncate(len(before))
            put(before, 0)
            raise
        file.truncate(len(data))
