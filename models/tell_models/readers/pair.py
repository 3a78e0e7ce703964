"""The reference models as a reader: a paragraph's text in, its token scores or what the probe reads out."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tell_engine.providers import Reader
from tell_engine.reference import StatesOf
from tell_models import Backend, Progress, open_pair
from tell_models.pair_files import downloads_for

Subject = str | StatesOf


def downloads(
    name: str, download: bool, threads: int | None, backend: Backend, adapter: Path | None
) -> list[str]:
    return downloads_for(name, backend, adapter) if download else []


def open_reader(
    progress: Progress, name: str, download: bool, threads: int | None, backend: Backend, adapter: Path | None
) -> Reader[Subject, Any]:
    pair = open_pair(
        name, backend=backend, download=download, threads=threads, progress=progress, adapter=adapter
    )

    def read(subjects: Sequence[Subject]) -> list[Any]:
        whole, partial = _by_kind(subjects)
        scores = iter(pair.score(whole))
        states = iter(pair.states(partial))
        return [next(states if isinstance(subject, StatesOf) else scores) for subject in subjects]

    def cached(subjects: Sequence[Subject]) -> Mapping[Subject, Any]:
        whole, partial = _by_kind(subjects)
        states = {StatesOf(text): found for text, found in pair.cached_states(partial).items()}
        return dict([*pair.cached(whole).items(), *states.items()])

    return Reader(read, cached, lambda: pair.notices)


def _by_kind(subjects: Sequence[Subject]) -> tuple[list[str], list[str]]:
    """The texts to score, and those for the probe."""
    return (
        [subject for subject in subjects if isinstance(subject, str)],
        [subject.text for subject in subjects if isinstance(subject, StatesOf)],
    )
