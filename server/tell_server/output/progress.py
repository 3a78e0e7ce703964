"""Progress on standard error: a bar in a terminal, and one line for each slow stage in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from tell_server.output.terminal import safe, warn

if TYPE_CHECKING:
    from rich.progress import Progress as Bars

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

    started, in_terminal, logged = time.monotonic(), sys.stderr.isatty(), set[str]()
    bars: Bars | None = None

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal bars
        seconds = time.monotonic() - started
        if isinstance(stage, DownloadNotice):
            drawn.close()
            bars = None
            before_download()
            warn(f"{stage} {PRIVATE}")
            warn(_TO_DECLINE)
        elif in_terminal and seconds > _QUIET_SECONDS:
            bars = bars or drawn.enter_context(_new_bars())
            _draw(bars, stage, done, total)
        elif seconds > _QUIET_SECONDS_IN_A_LOG and done != total and stage not in logged:
            logged.add(stage)
            warn(f"{stage}...")

    with ExitStack() as drawn:
        yield progress


def _new_bars() -> "Bars":
    from rich.console import Console
    from rich.progress import Progress

    return Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)


def _draw(bars: "Bars", stage: str, done: int, total: int) -> None:
    from rich.markup import escape

    name, tasks = escape(safe(stage)), {task.description: task.id for task in bars.tasks}
    task = tasks[name] if name in tasks else bars.add_task(name)
    bars.update(task, completed=done, total=total or None, visible=done != total)
