"""Which pairs are in the cache, and taking them out of it."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from tell_models import store
from tell_models.errors import failing_as
from tell_models.sources import PRESETS, is_hub_id, resolve


@dataclass(frozen=True)
class Entry:
    name: str
    downloaded: bool
    """Every model that comes from the hub is here."""
    built: bool
    size: int
    """In bytes: downloads, graphs and scores."""


def entries() -> list[Entry]:
    """The presets, then every other pair that has been opened."""
    return [
        Entry(
            name,
            downloaded=all(map(store.is_whole, _downloads(name))),
            built=any(map(store.is_whole, store.graph_folders(name))),
            size=sum(map(store.size_of, [store.pair_folder(name), *_downloads(name)])),
        )
        for name in dict.fromkeys([*PRESETS, *_opened()])
    ]


def remove(pair: str) -> int:
    """Delete a pair's graphs, scores and unshared downloads, and return the bytes freed."""
    # A listed name is taken as it is, since the folder that it names may be gone.
    name = pair if pair in _opened() else resolve(pair).name
    shared = {folder for other in _opened() if other != name for folder in _downloads(other)}
    freed = 0
    for folder in {store.pair_folder(name), *_downloads(name)} - shared:
        if folder.exists():
            freed += store.size_of(folder)
            with failing_as(f"cannot remove {folder}"):
                shutil.rmtree(folder)
    return freed


def _opened() -> list[str]:
    return sorted(path.read_text(encoding="utf-8") for path in store.cache_dir().glob("pairs/*/name"))


def _downloads(name: str) -> list[Path]:
    models = PRESETS.get(name) or name.split(",")
    return [store.download_folder(model) for model in models if is_hub_id(model)]
