"""Runs a selection, on every core where that pays.

An assessment is too heavy to send between processes, so each is boiled down where it was made.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from tell_engine.errors import Problem, TellError
from tell_engine.tuning import tuned_for_forking, usable_cores
from tell_models import Progress
from tell_models.store import size_of, unheard
from tell_server.check.batch import CHECKING, Batch, Checked
from tell_server.check.change import as_selected
from tell_server.check.selection import Selection
from tell_server.config.settings import settings_for

T = TypeVar("T")

_FORKS = sys.platform == "linux"
_BYTES_A_PROCESS = 100_000 if _FORKS else 1_000_000
"""Less than this is checked sooner than a process is started for it."""
_SHARES_A_PROCESS = 16

_job: tuple[Batch, Selection, Callable[[Checked], Any]]
"""In a worker, what it was started for."""


def run(
    selection: Selection, digest: Callable[[Checked], T], progress: Progress, batch: Batch | None = None
) -> tuple[list[T], list[Problem]]:
    """`digest` of each file in order, and each problem once. `digest` and its results must pickle."""
    batch, processes = batch or Batch(), _processes(selection)
    if processes > 1:
        results = list(_in_parallel(batch, selection, digest, processes, progress))
    else:
        results = list(digests(batch, selection, digest, progress))
    problems = [result for result in results if isinstance(result, Problem)]
    return [result for result in results if not isinstance(result, Problem)], list(dict.fromkeys(problems))


def digests(
    batch: Batch, selection: Selection, digest: Callable[[Checked], T], progress: Progress = unheard
) -> Iterator[T | Problem]:
    """The results of `run`, one at a time and in this process. A problem may come more than once."""
    for result in batch.check(selection, progress):
        try:
            yield result if isinstance(result, Problem) else digest(as_selected(result, selection, batch))
        except TellError as error:
            yield Problem(str(error))


def _processes(selection: Selection) -> int:
    # The models use every core by themselves, and each process would load its own.
    if _uses_models(selection):
        return 1
    return min(usable_cores(), len(selection.files), size_of(selection.files) // _BYTES_A_PROCESS, 32)


def _uses_models(selection: Selection) -> bool:
    if selection.given.get("models") == "off":
        return False
    for file in selection.files:
        with suppress(OSError, TellError):
            if settings_for(file, selection.given).models == "on":
                return True
    return False


def _in_parallel(
    batch: Batch, selection: Selection, digest: Callable[[Checked], T], processes: int, progress: Progress
) -> Iterator[T | Problem]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
    from multiprocessing import get_context

    files = selection.files
    if _FORKS:
        # Forked workers inherit the imports, packs and weights that checking one sentence loads.
        list(batch.check(Selection(files[:1], selection.given, {files[0]: "This is checked, never shown."})))
    step = max(1, min(len(files) // (processes * _SHARES_A_PROCESS), 20))
    shares = [tuple(files[start : start + step]) for start in range(0, len(files), step)]
    pool = ProcessPoolExecutor(
        processes, get_context("fork" if _FORKS else None), _start, (batch, selection, digest)
    )
    try:
        with tuned_for_forking():
            # The largest go first, so that no core is left waiting for a long one at the end.
            futures = {
                share: pool.submit(_work, share) for share in sorted(shares, key=size_of, reverse=True)
            }
            for number, _ in enumerate(as_completed(futures.values()), 1):
                progress(CHECKING, number, len(shares))
            for share in shares:
                yield from futures[share].result()
    except BrokenExecutor as error:
        raise TellError("a process that was checking files was killed, perhaps for want of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _start(batch: Batch, selection: Selection, digest: Callable[[Checked], Any]) -> None:
    global _job
    _job = batch, selection, digest
    # Ctrl-C reaches every process, and only the first should answer it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so each watches for that itself."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        # A signal, and not an exit, so that a file which is being fixed is finished first.
        os.kill(os.getpid(), signal.SIGTERM)


def _work(files: Sequence[Path]) -> list[Any]:
    batch, selection, digest = _job
    return list(digests(batch, replace(selection, files=list(files)), digest))
