"""Opens a pair by its name. Then texts go in and scores come out, through the cache."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tell_engine.reference import PER_TOKEN, HiddenStates, TokenScores
from tell_engine.text.prose import sentences_of
from tell_engine.tuning import model_threads
from tell_models import int8, store, torch_backend
from tell_models.adapter import Adapter, read_adapter
from tell_models.backends import Backend, choose
from tell_models.checkpoint import Checkpoint, require_shared_vocabulary
from tell_models.errors import ModelError, failing_as, require_extra
from tell_models.pair_files import PairFiles, complete
from tell_models.score_cache import Arrays, ScoreCache
from tell_models.scoring import STATISTICS, WINDOW, Rows, Scorer, Scorers, windows
from tell_models.sources import DEFAULT_PAIR, resolve
from tell_models.store import Progress, unheard

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Spans = NDArray[np.int32]
"""Each token's start and end in its text."""

_SURROGATE = re.compile("[\ud800-\udfff]")
_TEXTS_AT_ONCE = 512
"""Enough to find batches of like length, and few enough that memory does not grow with a workspace."""


@dataclass(frozen=True)
class Pair:
    """A base model and its instruct sibling, which share a vocabulary."""

    name: str
    """The pair and its precision, such as "smollm2-135m/int8"."""
    observer: Checkpoint
    window: int
    cache: ScoreCache
    load: Callable[[], Scorers]
    adapter: Adapter | None = None
    without_states: str | None = None
    """Why the probe cannot read anything, if the adapter could not be merged."""

    @property
    def notices(self) -> frozenset[str]:
        """What the user should hear of, once."""
        return frozenset([*self.cache.notices, *filter(None, [self.without_states])])

    def cached(self, texts: Sequence[str]) -> dict[str, TokenScores]:
        """The scores that are already on disk. This never loads a model."""
        return {
            text: TokenScores(**arrays, pair=self.name) for text, arrays in self.cache.read(texts).items()
        }

    def cached_states(self, texts: Sequence[str]) -> dict[str, HiddenStates | None]:
        return {text: self._as_states(arrays) for text, arrays in self._states_cache.read(texts).items()}

    def score(self, texts: Sequence[str]) -> list[TokenScores]:
        """Score every token of each text. A run that is interrupted keeps the scores that it has."""
        found = self._completed(texts, self.cache, self._scores)
        return [TokenScores(**arrays, pair=self.name) for arrays in found]

    def states(self, texts: Sequence[str]) -> list[HiddenStates | None]:
        if self.without_states:
            return [None] * len(texts)
        return list(map(self._as_states, self._completed(texts, self._states_cache, self._states)))

    def _as_states(self, arrays: Arrays) -> HiddenStates | None:
        return HiddenStates(**arrays, pair=self.name) if arrays else None

    def _completed(
        self,
        texts: Sequence[str],
        cache: ScoreCache,
        run: Callable[[Sequence[str]], Iterator[tuple[str, Arrays]]],
    ) -> list[Arrays]:
        """Runs the texts that are not yet known. The models are loaded only if there are any."""
        known = cache.read(texts)
        new = [text for text in dict.fromkeys(texts) if text not in known]
        for start in range(0, len(new), _TEXTS_AT_ONCE):
            made = {}
            try:
                with failing_as(f"{self.name} could not score a paragraph"):
                    for text, arrays in run(new[start : start + _TEXTS_AT_ONCE]):
                        known[text] = made[text] = arrays
            finally:
                cache.write(made)
        return [known[text] for text in texts]

    def _scores(self, texts: Sequence[str]) -> Iterator[tuple[str, Arrays]]:
        for text, spans, rows in self._run(texts, self._scorers.full, []):
            *logs, rank = rows.T.copy()
            yield text, dict(zip(PER_TOKEN, (*spans.T.copy(), *logs, rank.astype(np.int32)), strict=True))

    def _states(self, texts: Sequence[str]) -> Iterator[tuple[str, Arrays]]:
        # A row holds the state before its token. The adapter needs the last token's too, so one is added.
        ending = [self.observer.start_token] if self.adapter else []
        for text, spans, rows in self._run(texts, self._scorers.states, ending):
            yield text, _by_sentence(text, spans, rows[1:], self.adapter) if len(rows) > 1 else {}

    @cached_property
    def _states_cache(self) -> ScoreCache:
        adapter = self.adapter and self.adapter.fingerprint
        return replace(self.cache, salt=f"states {adapter} {self.cache.salt}")

    @cached_property
    def _tokenizer(self) -> "Tokenizer":
        return self.observer.tokenizer()

    @cached_property
    def _scorers(self) -> Scorers:
        return self.load()

    def _run(
        self, texts: Sequence[str], scorer: Scorer, ending: list[int]
    ) -> Iterator[tuple[str, Spans, Rows]]:
        spans, jobs = {}, []
        parts: dict[str, list[Rows | None]] = {}
        for text in texts:
            encoding = self._tokenizer.encode(_encodable(text), add_special_tokens=False)
            cover = windows(encoding.ids + ending, self.observer.start_token, self.window)
            spans[text] = np.array(encoding.offsets, np.int32).reshape(-1, 2)
            parts[text] = [None] * len(cover)
            jobs += [(text, place, window) for place, window in enumerate(cover)]
            if not cover:
                yield text, spans[text], np.empty((0, STATISTICS), np.float32)
        if not jobs:
            return
        for index, rows in scorer([window.tokens for _, _, window in jobs]):
            text, place, window = jobs[index]
            parts[text][place] = rows[window.context :]
            ready = [part for part in parts[text] if part is not None]
            if len(ready) == len(parts[text]):
                del parts[text]
                yield text, spans[text], np.concatenate(ready)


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

    salt = store.digest(weights, precision, version, window)
    cache = ScoreCache(store.scores_file(sources.name), salt)
    return Pair(f"{name}/{precision}", observer, window, cache, load, files.adapter, without_states)


def _load_int8(files: PairFiles, threads: int) -> Scorers:
    from tell_models.int8.runner import Runner

    runner = Runner(files.graphs, files.adapted, threads)
    return Scorers(runner.score, runner.states)


def _positions(model: Checkpoint) -> int:
    return int(model.config.get("max_position_embeddings") or model.config.get("n_positions") or WINDOW)


def _encodable(text: str) -> str:
    """The tokenizer refuses a lone surrogate. One code point in its place keeps the offsets true."""
    return _SURROGATE.sub("\ufffd", text)


def _by_sentence(text: str, spans: Spans, states: Rows, adapter: Adapter | None) -> Arrays:
    """The fields of `HiddenStates`."""
    starts = np.array([start for start, _ in sentences_of(_encodable(text))], np.int32)
    sentence = np.searchsorted(starts[1:], spans[: len(states), 1])
    present, first, tokens = np.unique(sentence, return_index=True, return_counts=True)
    starts, parts = starts[present], np.split(states, first[1:])
    if adapter:
        means, carriers = map(np.stack, zip(*map(adapter.outputs, parts), strict=True))
        peaks = spans[carriers + first[:, None, None], [0, 1]] - starts[:, None, None]
    else:
        means, peaks = np.stack([part.mean(axis=0) for part in parts]), np.empty(0, np.int32)
    return {
        "starts": starts,
        "tokens": tokens.astype(np.int32),
        "means": means.astype(np.float16),
        "peaks": peaks,
    }
