"""An open pair: texts in, scores out, through the cache."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tell_engine.reference import PER_TOKEN, HiddenStates, TokenScores
from tell_engine.text.prose import sentences_of
from tell_models.adapter import Adapter
from tell_models.checkpoint import Checkpoint
from tell_models.errors import failing_as
from tell_models.score_cache import Arrays, ScoreCache
from tell_models.scoring import STATISTICS, Rows, Scorer, Scorers, windows

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Spans = NDArray[np.int32]
"""Each token's start and end in its text."""

_SURROGATE = re.compile("[\ud800-\udfff]")
_TEXTS_AT_ONCE = 512
"""Enough to find batches of like length, and few enough that memory does not grow with a workspace."""


@dataclass(frozen=True)
class Pair:
    """Fulfils `tell_engine.reference.ModelPair`."""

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
            spans[text], parts[text] = (
                np.array(encoding.offsets, np.int32).reshape(-1, 2),
                [None] * len(cover),
            )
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
