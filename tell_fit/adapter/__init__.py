"""Trains the adapter, which tunes the observer to be the probe and to give an editor's notes."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tell_engine.errors import TellError
from tell_engine.instruments.probe import ADAPTER_FILE
from tell_fit.adapter.lessons import lessons
from tell_fit.corpus import Row
from tell_fit.noted import Noted
from tell_fit.samples import Progress
from tell_models import adapter, hub, store
from tell_models.checkpoint import Checkpoint
from tell_models.errors import require_extra
from tell_models.sources import resolve


def fit_adapter(
    rows: Sequence[Row],
    noted: Sequence[Noted],
    pair: str,
    size: int,
    start: adapter.Adapter | None,
    folder: Path,
    progress: Progress,
) -> None:
    """Given an adapter to `start` from, this is a further pass."""
    require_extra("training an adapter", "train", "torch", "transformers", "peft")
    from tell_fit.adapter import training

    sources = resolve(pair)
    observer = Checkpoint(str(sources.models[0]), hub.locate(sources.models[0], True, progress))
    if start and start.observer != observer.fingerprint:
        raise TellError(f"the adapter to start from was trained for {start.pair}, and not for {sources.name}")
    earlier = start.arrays if start else {}
    done = int(earlier.get("size", 0))
    chosen = lessons(rows, noted, size, done)
    method = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
    taught = [(each.text, each.row.label, each.notes) for each in chosen]
    run = store.digest(observer.fingerprint, start and start.fingerprint, method, taught)
    saved = store.cache_dir() / "fit" / f"adapter-{run[:16]}.pt"
    arrays = training.train(observer, earlier, chosen, saved, progress)
    about = {"format": adapter.FORMAT, "pair": sources.name, "observer": observer.fingerprint}
    np.savez(folder / ADAPTER_FILE, **about, size=done + size, **arrays)  # type: ignore[arg-type]
