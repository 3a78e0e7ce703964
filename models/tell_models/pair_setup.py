"""From the name of a pair to an open one: find the models, pick a back end, build what it needs."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from tell_engine.tuning import model_threads
from tell_models import int8, store, torch_backend
from tell_models.adapter import read_adapter
from tell_models.backends import Backend, choose
from tell_models.checkpoint import Checkpoint, require_shared_vocabulary
from tell_models.errors import ModelError, require_extra
from tell_models.pair import Pair
from tell_models.pair_files import PairFiles, complete
from tell_models.score_cache import ScoreCache
from tell_models.scoring import WINDOW, Scorers
from tell_models.sources import DEFAULT_PAIR, resolve
from tell_models.store import Progress, unheard


def open_pair(
    pair: str = DEFAULT_PAIR,
    *,
    backend: Backend = "auto",
    download: bool = True,
    threads: int | None = None,
    progress: Progress | None = None,
    adapter: Path | None = None,
) -> Pair:
    """Open a pair of models, downloading and building it on first use.

    `pair` is a preset, "OBSERVER,PERFORMER" (hub ids or folders), or a folder that holds observer/ and
    performer/. `progress(stage, done, total)` hears of downloads and builds. The weights load at the
    first text that is not in the cache, so `score` can raise ModelError too. An `adapter` file tunes what
    the probe reads, if it was trained on this observer.
    """
    sources, choice, without_states = resolve(pair), choose(backend), None
    files = PairFiles(sources, choice.backend == "onnx", read_adapter(adapter) if adapter else None)
    if files.needed:
        try:
            complete(files, download, progress or unheard)
        except ModelError as error:
            if not files.can_score:
                raise
            without_states = f"checking without the probe, which must fetch the observer again: {error}"
        files = replace(files)
    (observer, performer), name = files.models, sources.name
    if files.offered and not files.adapter and name == files.offered.pair:
        # The profile's calibration goes by the name, and would be wrong for these weights.
        name += " with other weights"
    weights = (observer.fingerprint, performer.fingerprint)
    window = min(WINDOW, *(_positions(model) for model in (observer, performer)))

    if files.in_int8:
        precision, version = int8.PRECISION, int8.VERSION
        load = partial(_load_int8, files, threads or model_threads())
    else:
        require_extra(
            f"{observer.label} is an unsupported architecture for int8, and", "torch", "torch", "transformers"
        )
        require_shared_vocabulary(observer, performer)
        precision, version = torch_backend.precision(choice.device), torch_backend.VERSION
        load = partial(torch_backend.load, observer, performer, choice.device, threads, files.adapter)

    cache = ScoreCache(
        store.scores_file(sources.name), salt=store.digest(weights, precision, version, window)
    )
    return Pair(f"{name}/{precision}", observer, window, cache, load, files.adapter, without_states)


def _load_int8(files: PairFiles, threads: int) -> Scorers:
    from tell_models.int8.runner import Runner

    runner = Runner(files.graphs, files.adapted, threads)
    return Scorers(runner.score, runner.states)


def _positions(model: Checkpoint) -> int:
    return int(model.config.get("max_position_embeddings") or model.config.get("n_positions") or WINDOW)
