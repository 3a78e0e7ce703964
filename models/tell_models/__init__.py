"""Reference models: fetch a pair, build it, and score text with it.

Importing this package is instant. Numpy, the runtimes and the hub load when a pair is opened.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from tell_models.backends import Backend
from tell_models.errors import ModelError
from tell_models.sources import DEFAULT_PAIR, PRESETS
from tell_models.store import Progress, cache_dir

if TYPE_CHECKING:
    from tell_models.pair import Pair

__all__ = ["DEFAULT_PAIR", "PRESETS", "Backend", "ModelError", "Progress", "cache_dir", "open_pair"]

# Both libraries report their use to their makers unless told otherwise, before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def open_pair(
    pair: str = DEFAULT_PAIR,
    *,
    backend: Backend = "auto",
    download: bool = True,
    threads: int | None = None,
    progress: Progress | None = None,
    adapter: Path | None = None,
) -> "Pair":
    """Open a pair of models, downloading and building it on first use.

    `pair` is a preset, "OBSERVER,PERFORMER" (hub ids or folders), or a folder that holds observer/ and
    performer/. `progress(stage, done, total)` hears of downloads and builds. The weights load at the
    first text that is not in the cache, so `score` can raise ModelError too. An `adapter` file tunes what
    the probe reads, if it was trained on this observer.
    """
    from tell_models.pair_setup import prepare

    return prepare(pair, backend, download, threads, progress or (lambda stage, done, total: None), adapter)
