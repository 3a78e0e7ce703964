"""From the name of a pair to an open one: find the models, pick a back end, build what it needs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tell_engine.tuning import model_threads
from tell_models import int8, pair_files, store, torch_backend
from tell_models.adapter import read_adapter
from tell_models.backends import Backend, choose
from tell_models.checkpoint import Checkpoint, require_shared_vocabulary
from tell_models.errors import ModelError, require_extra
from tell_models.pair import Pair
from tell_models.score_cache import ScoreCache
from tell_models.scoring import WINDOW, Scorers
from tell_models.sources import resolve


def prepare(
    pair: str,
    backend: Backend,
    download: bool,
    threads: int | None,
    progress: store.Progress,
    file: Path | None,
) -> Pair:
    sources, choice = resolve(pair), choose(backend)
    adapter = read_adapter(file) if file else None
    models = pair_files.obtain(sources, choice.backend == "onnx", download, progress, adapter)
    (observer, performer), name, without_states = models, sources.name, None
    if adapter and adapter.observer != observer.fingerprint:
        # The profile's calibration goes by the name, and would be wrong for these weights.
        name, adapter = f"{name} with other weights" if name == adapter.pair else name, None
    weights = (observer.fingerprint, performer.fingerprint)
    window = min(WINDOW, *(_positions(model) for model in (observer, performer)))

    load: Callable[..., Scorers]
    if choice.backend == "torch" or not (int8.supports(observer) and int8.supports(performer)):
        require_extra(
            f"{observer.label} is an unsupported architecture for int8, and", "torch", "torch", "transformers"
        )
        require_shared_vocabulary(observer, performer)
        precision, version = torch_backend.precision(choice.device), torch_backend.VERSION
        load = partial(torch_backend.load, observer, performer, choice.device, threads, adapter)
    else:
        precision, version = int8.PRECISION, int8.VERSION
        load = partial(int8.load, pair_files.graphs_of(sources, models), threads or model_threads())
        if adapter:
            try:
                load = partial(load, adapted=pair_files.obtain_adapted(sources, adapter, download, progress))
            except ModelError as error:
                without_states = f"checking without the probe, which must fetch the observer again: {error}"

    cache = ScoreCache(
        store.scores_file(sources.name), salt=store.digest(weights, precision, version, window)
    )
    return Pair(f"{name}/{precision}", observer, window, cache, load, adapter, without_states)


def _positions(model: Checkpoint) -> int:
    return int(model.config.get("max_position_embeddings") or model.config.get("n_positions") or WINDOW)
