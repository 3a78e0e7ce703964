"""Calibrates DetectGPT for one pair and mask filler, on a passage from each of a few texts."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tell_engine.errors import TellError
from tell_engine.instruments.detectgpt import FILE, FORMAT, Calibration, Rewritten, curvature, subjects
from tell_engine.providers import Reader
from tell_engine.text import parse
from tell_fit.corpus import Row, stable_hash
from tell_fit.curves import curve, monotone_curves, rounded
from tell_fit.samples import Progress, balanced

_MIN_TEXTS = 5
_FLOOR = -0.25
"""As for the other readings of the models: a text that is on no peak is next to no evidence of a person."""
_DOUBT = 1.0
"""The penalty on the curve, over the number of texts, so that a small sample gives a flat one."""


class Curvature(NamedTuple):
    row: Row
    text: str
    setup: str
    curvature: float


def read_passages(
    rows: Sequence[Row], size: int, read: Reader[str, Rewritten], progress: Progress
) -> list[Curvature]:
    """Half of them people's, and as many from one file as from another."""
    chosen = [pair for label in ("human", "machine") for pair in islice(_in_turn(rows, label), size // 2)]
    passages = []
    for done, (row, text) in enumerate(chosen, 1):
        if (value := curvature(reading := read(text))) is not None:
            passages.append(Curvature(row, text, reading.setup, value))
        progress("Rewriting passages", done, len(chosen))
    if any(sum(p.row.label == label for p in passages) < _MIN_TEXTS for label in ("human", "machine")):
        raise TellError(
            f"DetectGPT needs {_MIN_TEXTS} human and {_MIN_TEXTS} machine texts with a long paragraph"
        )
    return passages


def fit_detectgpt(passages: Sequence[Curvature], folder: Path) -> None:
    values = np.array([passage.curvature for passage in passages])
    machine = np.array([passage.row.label == "machine" for passage in passages])
    weights = balanced(np.ones(len(values)), machine)
    (llr,) = monotone_curves(values[:, None], [True], machine, weights, shrink=_DOUBT / len(values))
    low, high = rounded(np.quantile(values[~machine], [0.025, 0.975]))
    fit = Calibration(curve(llr.x, np.maximum(llr.y, _FLOOR)), low, high, len(passages))
    path = folder / FILE
    others = json.loads(path.read_bytes())["setups"] if path.exists() else {}
    data = {"format": FORMAT, "setups": others | {passages[0].setup: fit._asdict()}}
    path.write_text(json.dumps(data, default=vars, indent=1) + "\n", encoding="utf-8")


def _in_turn(rows: Sequence[Row], label: str) -> Iterator[tuple[Row, str]]:
    by_file = defaultdict(list)
    for row in sorted(rows, key=lambda row: stable_hash(row.id + "detectgpt")):
        if row.label == label:
            by_file[row.file].append(row)
    files = sorted(by_file, key=stable_hash)
    for turn in zip_longest(*(_with_passages(by_file[file]) for file in files)):
        yield from filter(None, turn)


def _with_passages(rows: Sequence[Row]) -> Iterator[tuple[Row, str]]:
    return ((row, passages[0]) for row in rows if (passages := subjects(parse(row.text))))
