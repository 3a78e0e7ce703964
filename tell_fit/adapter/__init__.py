"""Trains the adapter, which tunes the observer to be the probe and to give an editor's notes."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tell_engine.instruments.probe import ADAPTER_FILE
from tell_fit.adapter.lessons import lessons
from tell_fit.corpus import Row
from tell_fit.noted import Noted
from tell_fit.samples import Progress
from tell_models import adapter, hub, store
from tell_models.checkpoint import read_checkpoint
from tell_models.errors import require_extra
from tell_models.sources import resolve


def fit_adapter(
    rows: Sequence[Row], noted: Sequence[Noted], pair: str, size: int, folder: Path, progress: Progress
) -> None:
    require_extra("training an adapter", "train", "torch", "transformers", "peft")
    from tell_fit.adapter import training

    sources = resolve(pair)
    observer = read_checkpoint(str(sources.models[0]), hub.locate(sources.models[0], True, progress))
    chosen = lessons(rows, noted, size, random.Random(0))
    method = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    run = store.digest(observer.fingerprint, method, [(each.text, each.row.label) for each in chosen])
    arrays = training.train(observer, chosen, store.cache_dir() / "fit" / f"adapter-{run[:16]}.pt", progress)
    about = {"format": adapter.FORMAT, "pair": sources.name, "observer": observer.fingerprint}
    np.savez(folder / ADAPTER_FILE, **about, **arrays)  # type: ignore[arg-type]
