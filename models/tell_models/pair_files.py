"""What a pair needs on disk: its two models, and for int8 the graphs that are built from them."""

import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

from tell_models import hub, int8, spent_weights, store
from tell_models.adapter import Adapter, read_adapter
from tell_models.backends import Backend, choose, require_onnx
from tell_models.checkpoint import Checkpoint, require_shared_vocabulary
from tell_models.errors import ModelError
from tell_models.sources import ModelName, PairName, resolve


@dataclass(frozen=True)
class PairFiles:
    """What is on disk when it is first asked."""

    pair: PairName
    onnx: bool
    """Whether graphs are wanted, where the models allow them."""
    offered: Adapter | None = None

    @cached_property
    def models(self) -> list[Checkpoint]:
        """The observer and the performer, or nothing if either is absent."""
        found = list(filter(None, map(spent_weights.on_disk, self.pair.models)))
        return found if len(found) == len(self.pair.models) else []

    @property
    def in_int8(self) -> bool:
        return self.onnx and all(map(int8.supports, self.models))

    @property
    def adapter(self) -> Adapter | None:
        """The one on offer, if it was trained on this observer."""
        return self.offered if self.offered and self.offered.observer == self.models[0].fingerprint else None

    @property
    def graphs(self) -> Path:
        return self._folder(".graphs", tuple(model.fingerprint for model in self.models), int8.VERSION)

    @property
    def adapted(self) -> Path | None:
        """The folder of the observer's graph with the adapter merged in."""
        if self.in_int8 and self.adapter:
            return self._folder(".adapted", self.adapter.fingerprint, int8.VERSION, int8.ADAPTED_LAYOUT)
        return None

    @property
    def can_score(self) -> bool:
        if not self.models:
            return False
        return store.is_whole(self.graphs) if self.in_int8 else all(model.weights for model in self.models)

    @property
    def needed(self) -> Sequence[ModelName]:
        """The models whose weights it takes to finish the pair. Any that were deleted are fetched again."""
        if not self.can_score:
            return self.pair.models
        return self.pair.models[:1] if self.adapted and not store.is_whole(self.adapted) else ()

    def _folder(self, suffix: str, *made_from: object) -> Path:
        return store.pair_folder(self.pair.name) / f"{store.digest(*made_from)[:16]}{suffix}"


def downloads_for(name: str, backend: Backend, adapter: Path | None = None) -> list[str]:
    """The hub ids that opening a pair would download."""
    files = PairFiles(
        resolve(name), choose(backend).backend == "onnx", read_adapter(adapter) if adapter else None
    )
    absent = [source for source in files.needed if isinstance(source, str) and not hub.has(source)]
    if absent and files.onnx:
        require_onnx()
    return absent


def is_built(name: str) -> bool:
    with suppress(ModelError):
        files = PairFiles(resolve(name), onnx=True)
        return files.can_score and files.in_int8
    return False


def complete(files: PairFiles, download: bool, progress: store.Progress) -> None:
    """Download and build whatever is lacking."""
    if files.onnx:
        require_onnx()
    # Without this lock, one process could delete weights that another is about to read.
    with store.locked(store.pair_folder(files.pair.name), progress):
        sources = replace(files).needed
        models = [_fetch(source, files.onnx, download, progress) for source in sources]
        store.register(files.pair.name)
        if (files := replace(files)).in_int8:
            _build(files, models, progress)
        for source in sources:
            (spent_weights.delete if files.in_int8 else spent_weights.unmark)(source)


def _fetch(source: ModelName, onnx: bool, download: bool, progress: store.Progress) -> Checkpoint:
    is_new = isinstance(source, str) and not hub.has(source)
    model = Checkpoint(str(source), hub.locate(source, download, progress))
    if is_new and onnx:
        spent_weights.mark(model)
    return model


def _build(files: PairFiles, models: Sequence[Checkpoint], progress: store.Progress) -> None:
    from tell_models.int8.graph_files import write_adapted_graph, write_graphs

    def make(folder: Path, name: str, write: Callable[..., None]) -> None:
        store.make_once(folder, partial(write, progress=partial(progress, f"building {name}")), progress)
        # The last one stays too: a pinned hook and an editor may run two releases of TELL.
        others = set(folder.parent.glob(f"*{folder.suffix}")) - {folder}
        for outdated in sorted(others, key=os.path.getmtime)[:-1]:
            shutil.rmtree(outdated, ignore_errors=True)

    if not files.can_score:
        observer, performer = models
        require_shared_vocabulary(observer, performer)
        make(files.graphs, files.pair.name, partial(write_graphs, observer, performer))
    if models and files.adapted and files.adapter:
        make(files.adapted, "the probe", partial(write_adapted_graph, models[0], files.adapter))
