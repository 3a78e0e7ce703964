"""Times whole commands, start-up included."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

TELL = (sys.executable, "-m", "tell_server")

Command = Sequence[str | Path]


class Seconds(NamedTuple):
    wall: float
    cpu: float


def timed(commands: Sequence[Command], folder: Path, runs: int) -> list[Seconds]:
    """Each command's median. They take turns, so that a busy spell slows them all.

    A first round is not counted. It compiles the bytecode, which an installed package comes with.
    """
    with tempfile.TemporaryDirectory() as bytecode:
        environment = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
        rounds = [[_once(command, folder, environment) for command in commands] for _ in range(runs + 1)]
    return [Seconds(*map(median, zip(*times, strict=True))) for times in zip(*rounds[1:], strict=True)]


def _once(command: Command, folder: Path, environment: dict[str, str]) -> Seconds:
    wall, cpu = time.perf_counter(), _cpu()
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    # 1 is a gate, which is a result like any other.
    if result.returncode not in (0, 1) or "Traceback" in result.stderr:
        sys.exit(result.stderr)
    return Seconds(time.perf_counter() - wall, _cpu() - cpu)


def _cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
