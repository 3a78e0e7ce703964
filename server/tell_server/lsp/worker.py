"""A process for work that is slow or may crash. It runs at low priority and dies with the server.

The server sends a function and its arguments. The worker sends back progress, then the outcome.
The standard library's process pools would not do: they cannot report progress or stop a running call.
Nothing here may import the protocol, which would slow each start.
"""

import asyncio
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from tell_engine.errors import TellError
from tell_engine.providers import Provider
from tell_engine.tuning import lower_priority
from tell_models import ModelError, Progress
from tell_server.check.pipeline import Answers, Readers
from tell_server.check.providers import DownloadNotice, notice_of, to_download
from tell_server.lsp.streams import claim_stdout, describe

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

ASK_FIRST = "TELL_ASK_FIRST"
"""While this environment variable is set, a worker refuses to download the models."""
NOT_DOWNLOADED = "they need a download"
_HEADER = 8


class WorkerError(Exception):
    """The work was not done. The message is one line, fit to show."""


class Worker:
    """Starts at a call, and gives its memory back after `idle` seconds without one."""

    def __init__(self, name: str, progress: Progress, idle: float = 0) -> None:
        self._name, self._progress, self._idle = name, progress, idle
        self._process: asyncio.subprocess.Process | None = None
        self._ending: asyncio.Task[None] | None = None

    async def call(self, function: Callable[[Readers, *Arguments], T], *args: *Arguments) -> T:
        """One call at a time. Cancelling it ends the process, the only way to stop native code."""
        if self._ending:
            self._ending.cancel()
        try:
            process = self._process = self._process or await self._start()
            assert process.stdin and process.stdout
            process.stdin.write(_frame((function, args)))
            await process.stdin.drain()
            while True:
                size = int.from_bytes(await process.stdout.readexactly(_HEADER))
                kind, value = pickle.loads(await process.stdout.readexactly(size))
                if kind == "failed":
                    raise WorkerError(value)
                if kind == "done":
                    result: T = value
                    return result
                self._progress(*value)
        except (OSError, asyncio.IncompleteReadError) as error:
            await self.stop()
            raise WorkerError(f"the process for {self._name} stopped unexpectedly") from error
        except asyncio.CancelledError:
            await self.stop()
            raise
        finally:
            if self._process:
                self._ending = asyncio.create_task(self.stop(after=self._idle))

    async def stop(self, after: float = 0) -> None:
        if after:
            await asyncio.sleep(after)
        process, self._process = self._process, None
        if process:
            if process.returncode is None:
                _kill(process.pid)
            await process.wait()

    async def _start(self) -> asyncio.subprocess.Process:
        # Without -P, a numpy.py in the writer's folder would be imported.
        command = sys.executable, "-P", "-m", __name__, self._name
        pipe, low_priority = subprocess.PIPE, getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
        return await asyncio.create_subprocess_exec(
            *command, stdin=pipe, stdout=pipe, start_new_session=True, creationflags=low_priority
        )


def _kill(worker: int) -> None:
    """With whatever it has started."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(worker, signal.SIGTERM)
        else:
            os.killpg(worker, signal.SIGKILL)


def _frame(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(_HEADER) + data


def _work() -> None:
    lower_priority()
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    source, channel, lock = os.fdopen(os.dup(0), "rb"), claim_stdout(), threading.Lock()
    # On Windows, importing numpy hangs while another thread waits on standard input.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def listen() -> None:
        while header := source.read(_HEADER):
            calls.put(source.read(int.from_bytes(header)))
        _kill(os.getpid())

    def send(kind: str, value: Any) -> None:
        with lock, suppress(OSError):
            channel.write(_frame((kind, value)))
            channel.flush()

    def progress(stage: str, done: int, total: int) -> None:
        if isinstance(stage, DownloadNotice) and ASK_FIRST in os.environ:
            raise ModelError(NOT_DOWNLOADED)
        send("progress", (stage, done, total))

    readers = Readers(progress)
    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            function, args = pickle.loads(calls.get())
            send("done", function(readers, *args))
        except (ModelError, TellError) as error:
            send("failed", str(error))
        except Exception as error:
            send("failed", describe(error))


# What the server has a worker do.


def recall(readers: Readers, provider: Provider, subjects: Sequence[Any]) -> Answers:
    """The readings that the provider has stored on disk."""
    reader = readers.open(provider)
    return Answers(reader.cached(subjects), notices=frozenset(reader.notices()))


def read(readers: Readers, provider: Provider, subjects: Sequence[Any]) -> Answers:
    reader = readers.open(provider)
    readings = dict(zip(subjects, reader.read(subjects), strict=True))
    return Answers(readings, notices=frozenset(reader.notices()))


def download_size(readers: Readers, providers: Sequence[Provider]) -> str:
    return notice_of(list({name for provider in providers for name in to_download(provider)})).size


def download(readers: Readers, providers: Sequence[Provider]) -> None:
    os.environ.pop(ASK_FIRST, None)
    for provider in filter(to_download, providers):
        readers.open(provider)


def make_report(
    readers: Readers, roots: Sequence[Path], output: Path, texts: Mapping[Path, str], given: Mapping[str, Any]
) -> Path:
    from tell_server.report.report_file import write_report

    return write_report(roots, output, texts=texts, given=given, progress=readers.progress)


if __name__ == "__main__":
    _work()
