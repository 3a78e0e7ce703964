"""Whether one text follows from another, and which words say nothing, by a DeBERTa entailment model.

It runs in numpy, so that the plain install needs no torch and no converted copy of the weights.
"""

from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tell_engine.stored import read_json, require_format
from tell_engine.text import Span
from tell_models import hub
from tell_models.checkpoint import read_tokenizer
from tell_models.errors import loading
from tell_models.store import Progress

MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
PADDING_WEIGHTS = Path(__file__).parents[1] / "weights" / "padding.json"
"""A logistic regression on the states of words. `python -m tell_fit.padding` fits it."""
PADDING_FORMAT = 1

_LAYERS, _PADDING_LAYERS, _HEADS, _HEAD_SIZE = 12, 9, 12, 64

Floats = NDArray[np.float32]


def downloads() -> list[str]:
    return [] if hub.has(MODEL) else [MODEL]


def open_meaning(progress: Progress) -> "Deberta":
    return _opened(hub.locate(MODEL, True, progress))


class Deberta:
    """Fulfils `tell_engine.rewriting.guards.Meaning`."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._tokenizer = folder, read_tokenizer(MODEL, folder)
        self._distances: dict[str, list[Floats]] = {}

    def follows(self, text: str, claim: str) -> float:
        first = self._states(self._tokenizer.encode(text, claim).ids, _LAYERS)[0]
        entailed, _, _ = _softmax(self._linear(_gelu(self._linear(first, "pooler.dense")), "classifier"))
        return float(entailed)

    def padding(self, sentence: str, words: list[Span]) -> list[float]:
        fit = read_json(PADDING_WEIGHTS)
        require_format(fit["format"], PADDING_FORMAT, PADDING_WEIGHTS)
        return list(1 / (1 + np.exp(-(self.word_states(sentence, words) @ fit["weights"] + fit["bias"]))))

    def word_states(self, sentence: str, words: list[Span]) -> Floats:
        encoding = self._tokenizer.encode(sentence)
        states, (starts, ends) = self._states(encoding.ids, _PADDING_LAYERS), np.array(encoding.offsets).T
        return np.array([states[(ends > start) & (starts < end)].mean(axis=0) for start, end in words])

    @cached_property
    def _weights(self) -> dict[str, Floats]:
        from safetensors.numpy import load_file

        with loading(f"{MODEL}: the weights are damaged"):
            stored = load_file(self._folder / "model.safetensors")
        return {name.removeprefix("deberta."): each.astype(np.float32) for name, each in stored.items()}

    def _states(self, ids: list[int], layers: int) -> Floats:
        x = self._norm(self._weights["embeddings.word_embeddings.weight"][ids], "embeddings")
        for number in range(layers):
            layer = f"encoder.layer.{number}"
            attended = self._linear(self._attend(x, layer), f"{layer}.attention.output.dense")
            x = self._norm(x + attended, f"{layer}.attention.output")
            inner = _gelu(self._linear(x, f"{layer}.intermediate.dense"))
            x = self._norm(x + self._linear(inner, f"{layer}.output.dense"), f"{layer}.output")
        return x

    def _attend(self, x: Floats, layer: str) -> Floats:
        """A token attends to the others' content and to their distance from it."""

        def heads(states: Floats, role: str) -> Floats:
            projected = self._linear(states, f"{layer}.attention.self.{role}_proj")
            return projected.reshape(-1, _HEADS, _HEAD_SIZE).swapaxes(0, 1)

        if layer not in self._distances:
            embedded = self._norm(self._weights["encoder.rel_embeddings.weight"], "encoder")
            self._distances[layer] = [heads(embedded, "query"), heads(embedded, "key")]
        query, key = heads(x, "query"), heads(x, "key")
        distance_query, distance_key = self._distances[layer]
        tokens = np.arange(len(x))
        rows = _distance_rows(tokens[:, None] - tokens)
        scores = query @ key.mT + (query @ distance_key.mT)[:, tokens[:, None], rows]
        scores += (key @ distance_query.mT)[:, tokens, rows]
        mixed = _softmax(scores / (3 * _HEAD_SIZE) ** 0.5) @ heads(x, "value")
        return mixed.swapaxes(0, 1).reshape(x.shape)

    def _linear(self, x: Floats, name: str) -> Floats:
        return x @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _norm(self, x: Floats, name: str) -> Floats:
        x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-7)
        gain, bias = self._weights[f"{name}.LayerNorm.weight"], self._weights[f"{name}.LayerNorm.bias"]
        return np.asarray(x * gain + bias)


_opened = cache(Deberta)


def _distance_rows(distances: NDArray[np.int64]) -> NDArray[np.int64]:
    """Of the table's 512. A distance of up to 128 tokens has its own row, and longer ones share rows."""
    size = np.abs(distances)
    beyond = np.ceil(np.log(np.maximum(size, 128) / 128) / np.log(511 / 128) * 127)
    return np.asarray(256 + np.sign(distances) * (np.minimum(size, 128) + beyond), np.int64).clip(0, 511)


def _gelu(x: Floats) -> Floats:
    return np.asarray(0.5 * x * (1 + np.tanh(0.7978845608 * (x + 0.044715 * x * x * x))))


def _softmax(x: Floats) -> Floats:
    x = np.exp(x - x.max(-1, keepdims=True))
    return np.asarray(x / x.sum(-1, keepdims=True))
