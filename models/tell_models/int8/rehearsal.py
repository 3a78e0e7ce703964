"""Run a model over a page of prose in float32, to learn what each product's input is like.

The page is sample.md. Only means and spreads are taken from it, so it needs variety and little length.
"""

from importlib.resources import files

import numpy as np

from tell_models.checkpoint import Checkpoint
from tell_models.int8.llama import Floats, Layer, Llama
from tell_models.scoring import Tokens

_ROWS, _LENGTH = 13, 64


class Trace:
    """A layer's activations, a row for each token of prose. The start token, unlike any, is kept apart."""

    def __init__(self, model: Llama, layer: Layer, x: Floats) -> None:
        """Takes the residual stream, shaped (row, position, channel), through one layer to `output`."""
        into_attention = normalise(model, x)
        qkv = _times(into_attention, layer.qkv) + layer.qkv_bias
        attended = _attend(model, qkv)
        x = x + _times(attended, layer.out)
        into_mlp = normalise(model, x)
        half_gate = _times(into_mlp, layer.gate) / 2
        gated = half_gate * (1 + np.tanh(half_gate)) * _times(into_mlp, layer.up)  # SiLU, with no overflow
        self.output: Floats = x + _times(gated, layer.down)
        self.into_attention, self.attended = prose(into_attention), prose(attended)
        self.into_mlp, self.gated = prose(into_mlp), prose(gated)
        self.start_qkv: Floats = qkv[0, 0]


def sample_tokens(model: Checkpoint) -> Tokens:
    """Rows of the sample, each after a start token."""
    text = files("tell_models.int8").joinpath("sample.md").read_text(encoding="utf-8")
    tokens = model.tokenizer().encode(" ".join(text.split()), add_special_tokens=False).ids
    rows = np.resize(np.array(tokens, np.int64), (_ROWS, _LENGTH - 1))
    return np.insert(rows, 0, model.start_token, axis=1)


def normalise(model: Llama, x: Floats) -> Floats:
    return np.asarray(x / np.sqrt(np.square(x).mean(axis=-1, keepdims=True) + model.epsilon))


def prose(x: Floats) -> Floats:
    return x[:, 1:].reshape(-1, x.shape[-1])


def _times(x: Floats, weights: Floats) -> Floats:
    # One tall product is several times faster in numpy than a stack of short ones.
    return (x.reshape(-1, x.shape[-1]) @ weights.T).reshape(*x.shape[:-1], -1)


def _attend(model: Llama, qkv: Floats) -> Floats:
    rows, length, _ = qkv.shape
    by_head = qkv.reshape(rows, length, -1, model.head_size).swapaxes(1, 2)
    q, k, v = np.split(by_head, [model.heads, model.heads + model.kv_heads], axis=1)
    k, v = (part.repeat(model.heads // model.kv_heads, axis=1) for part in (k, v))
    cos, sin = model.rope(length)

    def placed(x: Floats) -> Floats:
        first, second = np.split(x, 2, axis=-1)
        return np.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-1)

    scores = np.where(np.tri(length, dtype=bool), placed(q) @ placed(k).mT * model.head_size**-0.5, -np.inf)
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    mixed = weights / weights.sum(axis=-1, keepdims=True) @ v
    return np.asarray(mixed.swapaxes(1, 2).reshape(rows, length, -1))
