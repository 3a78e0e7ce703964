"""The adapter: small changes to the observer's first layers, and the outputs that were trained with them."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tell_engine.reference import NOTES
from tell_engine.stored import read_arrays, require_format, stored
from tell_models import store
from tell_models.scoring import Rows

FORMAT = 1
_NEAR_PEAK = 1.0
"""The tokens beside the highest one carry a note with it, if they are within this of it."""


class Adapter:
    def __init__(self, path: Path) -> None:
        self.arrays = read_arrays(path)
        require_format(int(self.arrays["format"]), FORMAT, path)
        self.pair = str(self.arrays["pair"])
        """The name of the pair that it was trained for."""
        self.observer = str(self.arrays["observer"])
        """The fingerprint of the weights that it changes."""
        self.depth = int(self.arrays["depth"])
        """How many of the observer's layers the outputs stand on."""
        self.fingerprint = store.file_digest(path)

    def change(self, name: str) -> Rows | None:
        """What is added to the observer's tensor of this name."""
        key = name.removeprefix("model.").removesuffix(".weight")
        if f"{key}.in" not in self.arrays:
            return None
        return np.asarray(self.arrays[f"{key}.out"].astype(np.float32) @ self.arrays[f"{key}.in"])

    def outputs(self, states: Rows) -> tuple[Rows, NDArray[np.intp]]:
        """From one sentence's states: its score and its notes' odds, and the tokens that carry each kind."""
        # A product this small is slower on the threads that numpy's `@` would start.
        by_token = np.einsum("tc,oc->to", states, self.arrays["head"]) + self.arrays["bias"]
        throughout, at_end, at_peak = np.split(by_token[:, 1:], 3, axis=1)
        odds = throughout.mean(axis=0) + at_end[-1] + np.logaddexp.reduce(at_peak, axis=0)
        peaks = np.array([_around_peak(column) for column in at_peak.T[-len(NOTES) :].tolist()])
        return np.append(by_token[:, 0].mean(), odds), peaks


def read_adapter(path: Path) -> Adapter:
    with stored(path, "an adapter made by `tell fit`"):
        return _read(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _read(path: Path, _modified: int) -> Adapter:
    return Adapter(path)


def _around_peak(values: list[float]) -> tuple[int, int]:
    """The first and the last index."""
    first = last = values.index(highest := max(values))
    while first > 0 and values[first - 1] > highest - _NEAR_PEAK:
        first -= 1
    while last + 1 < len(values) and values[last + 1] > highest - _NEAR_PEAK:
        last += 1
    return first, last
