"""Progress on standard error: a bar in a terminal, and one line for each slow stage in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tell_server.output.terminal import safe, warn

if TYPE_CHECKING:
    from rich.progress import Progress as Bars
    from rich.progress import TaskID

    from tell_models import Progress

_QUIET_SECONDS = 1.0
"""A run that is over sooner shows nothing, and does not pay for importing rich."""
_QUIET_SECONDS_IN_A_LOG = 20.0
_TO_DECLINE = (
    'To do without the models, press Ctrl-C and add --no-models, or put models = "off" in tell.toml.'
)


@contextmanager
def progress_bar(before_download: Callable[[], object] = lambda: None) -> Iterator["Progress"]:
    """Gives a `progress(stage, done, total)`. Only a notice of a download is left on the screen afterwards.

    `before_download` is called before each such notice, and may print.
    """
    from tell_server.check.providers import PRIVATE, DownloadNotice

    display = _Display()
    show = display.draw if sys.stderr.isatty() else display.log

    def progress(stage: str, done: int, total: int) -> None:
        if isinstance(stage, DownloadNotice):
            display.clear()
            before_download()
            warn(f"{stage} {PRIVATE}")
            warn(_TO_DECLINE)
        else:
            show(stage, done, total)

    try:
        yield progress
    finally:
        display.clear()


class _Display:
    def __init__(self) -> None:
        self.started = time.monotonic()
        self.bars: Bars | None = None
        self.tasks: dict[str, TaskID] = {}
        self.logged: set[str] = set()

    def log(self, stage: str, done: int, total: int) -> None:
        if stage not in self.logged and done != total and self._older_than(_QUIET_SECONDS_IN_A_LOG):
            self.logged.add(stage)
            warn(f"{stage}...")

    def draw(self, stage: str, done: int, total: int) -> None:
        if not self._older_than(_QUIET_SECONDS):
            return
        self.bars = self.bars or _start_bars()
        if stage not in self.tasks:
            self.tasks[stage] = self.bars.add_task(safe(stage))
        self.bars.update(self.tasks[stage], completed=done, total=total or None, visible=done != total)

    def clear(self) -> None:
        if self.bars:
            self.bars.stop()
        self.bars, self.tasks = None, {}

    def _older_than(self, seconds: float) -> bool:
        return time.monotonic() - self.started > seconds


def _start_bars() -> "Bars":
    from rich import progress
    from rich.console import Console

    bars = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bars.start()
    return bars
