"""What a pair needs on disk: its two models, and for int8 the graphs that are built from them."""

import os
import shutil
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from tell_models import hub, int8, spent_weights, store
from tell_models.adapter import Adapter, read_adapter
from tell_models.backends import Backend, choose, require_onnx
from tell_models.checkpoint import Checkpoint, read_checkpoint, require_shared_vocabulary
from tell_models.errors import ModelError
from tell_models.sources import ModelName, PairName, resolve


def obtain(
    pair: PairName, onnx: bool, download: bool, progress: store.Progress, adapter: Adapter | None = None
) -> list[Checkpoint]:
    """The observer and the performer, after any download and build. `onnx` asks for graphs where it can."""
    if models := _ready(pair, onnx):
        return models
    # Without this lock, one process could delete weights that another is about to read.
    with store.locked(store.pair_folder(pair.name), progress):
        return _ready(pair, onnx) or _prepare(pair, onnx, download, progress, adapter)


def obtain_adapted(pair: PairName, adapter: Adapter, download: bool, progress: store.Progress) -> Path:
    """The graph of the observer with the adapter merged in. Weights that were deleted are fetched again."""
    if not store.is_whole(folder := _adapted_folder(pair, adapter)):
        with store.locked(store.pair_folder(pair.name), progress):
            if not store.is_whole(folder):
                _build_adapted(pair, _fetch(pair.models[0], True, download, progress), adapter, progress)
                spent_weights.delete(pair.models[0])
    return folder


def graphs_of(pair: PairName, models: Sequence[Checkpoint]) -> Path:
    return store.graph_folder(pair.name, tuple(model.fingerprint for model in models), int8.VERSION)


def downloads_for(name: str, backend: Backend, adapter: Path | None = None) -> list[str]:
    """The hub ids that opening a pair would download."""
    pair, onnx = resolve(name), choose(backend).backend == "onnx"
    absent = [source for source in pair.models if isinstance(source, str) and not hub.has(source)]
    if not absent:
        return []
    if models := _ready(pair, onnx):
        tuned = read_adapter(adapter) if adapter else None
        if (
            not tuned
            or tuned.observer != models[0].fingerprint
            or store.is_whole(_adapted_folder(pair, tuned))
        ):
            return []
        return [source for source in absent if source == pair.models[0]]
    if onnx:
        require_onnx()
    return absent


def is_built(name: str) -> bool:
    with suppress(ModelError):
        models = _ready(resolve(name), onnx=True)
        return models is not None and all(map(int8.supports, models))
    return False


def _ready(pair: PairName, onnx: bool) -> list[Checkpoint] | None:
    """The models, if nothing has to be downloaded or built."""
    models = [model for model in map(spent_weights.on_disk, pair.models) if model]
    if len(models) < len(pair.models):
        return None
    if onnx and all(map(int8.supports, models)):
        return models if store.is_whole(graphs_of(pair, models)) else None
    return models if all(model.weights for model in models) else None


def _prepare(
    pair: PairName, onnx: bool, download: bool, progress: store.Progress, adapter: Adapter | None
) -> list[Checkpoint]:
    def build(staging: Path) -> None:
        require_shared_vocabulary(observer, performer)
        int8.build(observer, performer, staging, partial(progress, f"building {pair.name}"))
        _drop_outdated(pair, ".graphs")

    if onnx:
        require_onnx()
    observer, performer = models = [_fetch(source, onnx, download, progress) for source in pair.models]
    store.register(pair.name)
    if onnx and all(map(int8.supports, models)):
        store.make_once(graphs_of(pair, models), build, progress)
        if adapter and adapter.observer == observer.fingerprint:
            _build_adapted(pair, observer, adapter, progress)
        for source in pair.models:
            spent_weights.delete(source)
    else:
        for source in pair.models:
            spent_weights.unmark(source)
    return models


def _fetch(source: ModelName, onnx: bool, download: bool, progress: store.Progress) -> Checkpoint:
    is_new = isinstance(source, str) and not hub.has(source)
    model = read_checkpoint(str(source), hub.locate(source, download, progress))
    if is_new and onnx:
        spent_weights.mark(model)
    return model


def _adapted_folder(pair: PairName, adapter: Adapter) -> Path:
    return store.graph_folder(pair.name, adapter.fingerprint, int8.VERSION).with_suffix(".adapted")


def _build_adapted(pair: PairName, observer: Checkpoint, adapter: Adapter, progress: store.Progress) -> None:
    def build(staging: Path) -> None:
        int8.build_adapted(observer, adapter, staging, partial(progress, "building the probe"))
        _drop_outdated(pair, ".adapted")

    store.make_once(_adapted_folder(pair, adapter), build, progress)


def _drop_outdated(pair: PairName, suffix: str) -> None:
    """The last one stays too: a pinned hook and an editor may run two releases of TELL."""
    for outdated in sorted(store.pair_folder(pair.name).glob(f"*{suffix}"), key=os.path.getmtime)[:-1]:
        shutil.rmtree(outdated, ignore_errors=True)
