"""How TELL tunes its processes: the garbage collector, threads and priorities. No result depends on it."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_MOST_THREADS = 8
"""Each of the models' threads holds a batch in memory, and a writer's machine has other work to do."""
_NICENESS = 10


def tune_for_a_command() -> None:
    # Imports and checks make many small objects and hardly a cycle. Collecting every 700 would add a third.
    gc.set_threshold(300_000)


def tune_for_a_short_run() -> None:
    """It has effect only before numpy is imported."""
    # Numpy multiplies nothing large here, and its threads take longer to start than a file takes to check.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def tune_for_typing() -> None:
    """For the language server, once it has imported what it needs."""
    # The loop waits this long for its turn while a check is running. The default is five times as long.
    sys.setswitchinterval(0.001)
    # A full collection would walk every imported class, in the middle of somebody's typing.
    gc.freeze()


@contextmanager
def tuned_for_forking() -> Iterator[None]:
    """Otherwise a forked process's first collection would touch, and so copy, all that it inherits."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def model_threads(*, background: bool = False) -> int:
    """In the background, half of them stay free for the writer's other work."""
    threads = min(usable_cores(), _MOST_THREADS)
    return max(1, threads // 2) if background else threads


def lower_priority() -> None:
    """On Windows, whoever starts the process sets its priority instead."""
    if sys.platform != "win32":
        os.nice(_NICENESS)
