"""Reference models: fetch a pair, build it, and score text with it.

Importing this package is instant. Numpy, the runtimes and the hub load when `open_pair` is asked for.
"""

import os
from typing import TYPE_CHECKING

from tell_models.backends import Backend
from tell_models.errors import ModelError
from tell_models.sources import DEFAULT_PAIR, PRESETS
from tell_models.store import Progress, cache_dir

if TYPE_CHECKING:
    from tell_models.pair import open_pair

__all__ = ["DEFAULT_PAIR", "PRESETS", "Backend", "ModelError", "Progress", "cache_dir", "open_pair"]

# Both libraries report their use to their makers unless told otherwise, before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> object:
    if name != "open_pair":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from tell_models.pair import open_pair

    return open_pair
