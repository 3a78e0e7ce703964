"""Rewrite a model's weights so that it computes the same function, and rounds well to 8 bits.

A few channels of a transformer's activations are far larger than the rest, and would take all the bits.
Three changes of coordinates even them out, and each is undone inside the weights that follow:

- centring takes off what every token has in common;
- balancing shrinks a channel that is loud in the activations, and enlarges it in the weights;
- rotating spreads what is left over a block of channels.

Keeping the whole residual stream rotated would save two small rotations a layer. It is not done, because
it rules out balancing the inputs of attention and of the MLP.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from tell_models.int8.llama import Floats, Layer, Llama
from tell_models.int8.rehearsal import Trace

_BLOCK = 64


class Affine(NamedTuple):
    weights: Floats
    bias: Floats


@cache
def rotation(size: int) -> Floats:
    """A Hartley matrix with random signs: nearly as even as Hadamard's, and there is one of every size."""
    angles = 2 * np.pi / size * np.outer(np.arange(size), np.arange(size))
    signs = np.random.RandomState(size).choice([-1, 1], (size, 1))  # RandomState's stream never changes.
    return np.asarray(signs * (np.cos(angles) + np.sin(angles)) / np.sqrt(size), np.float32)


def block_size(channels: int) -> int:
    """How many channels are rotated together."""
    return math.gcd(channels, _BLOCK)


def rotate(x: Floats, block: int | None = None) -> Floats:
    """Turn the last axis, a block at a time."""
    block = block or block_size(x.shape[-1])
    return (x.reshape(-1, block) @ rotation(block)).reshape(x.shape)


class Entrance:
    """The way from the residual stream into a product: rotate(normalised * scale - centre)."""

    def __init__(self, activations: Floats, weights: Floats) -> None:
        mean = activations.mean(axis=0)
        self.scale = _balance(activations - mean, weights)
        self.centre: Floats = mean * self.scale

    def undone_in(self, weights: Floats, bias: Floats | float = 0.0) -> Affine:
        weights = weights / self.scale
        return Affine(rotate(weights), weights @ self.centre + bias)


class Folded:
    """A layer in the new coordinates."""

    def __init__(self, model: Llama, layer: Layer, trace: Trace) -> None:
        size, group = model.head_size, model.heads // model.kv_heads

        # Attention only mixes values, so what is done to a value's channels is done to its output's.
        def by_value(x: Floats) -> Floats:
            by_group = x.reshape(-1, model.kv_heads, group, size)
            return by_group.swapaxes(1, 2).reshape(-1, model.kv_heads * size)

        value_scale = _balance(by_value(trace.attended), by_value(layer.out))
        attended_scale = value_scale.reshape(-1, size).repeat(group, axis=0).ravel()

        def fold_values(qkv: Floats) -> Floats:
            qk, v = np.split(qkv, [-len(value_scale)], axis=-1)
            return np.concatenate([qk, rotate(v * value_scale, size)], axis=-1)

        self.into_attention = Entrance(trace.into_attention, layer.qkv)
        self.qkv = self.into_attention.undone_in(fold_values(layer.qkv.T).T, fold_values(layer.qkv_bias))
        self.start_qkv = fold_values(trace.start_qkv)
        self.out = rotate(layer.out / attended_scale, size)

        gated_scale = _balance(trace.gated, layer.down)
        self.into_mlp = Entrance(trace.into_mlp, np.vstack([layer.gate, layer.up]))
        self.gate = self.into_mlp.undone_in(layer.gate)
        self.up = self.into_mlp.undone_in(layer.up * gated_scale[:, None])
        self.down = rotate(layer.down / gated_scale)
        """Takes its input rotated."""


def _balance(activations: Floats, weights: Floats) -> Floats:
    """The scale for each channel that makes activations and weights share its size equally."""
    loud, heavy = (np.square(x).mean(axis=0) for x in (activations, weights))
    # A channel that the sample never woke may still be loud in other text.
    return np.asarray(
        ((heavy + 1e-3 * heavy.mean() + 1e-20) / (loud + 0.1 * np.median(loud) + 1e-20)) ** 0.25
    )


def balance_directions(activations: Floats, gram: Floats) -> tuple[Floats, Floats]:
    """`_balance` for every direction, then a rotation. `gram` is weights.T @ weights.

    Returns the matrices that activations and weights are multiplied by. This takes a float product at run
    time, which only the logits are large enough to repay.
    """

    def power(matrix: Floats, exponent: float) -> Floats:
        values, vectors = np.linalg.eigh(matrix.astype(float))
        return np.asarray(vectors * np.maximum(values, values[-1] * 1e-12) ** exponent @ vectors.T)

    # The sample has hardly more tokens than there are channels, so its covariance is trusted only in part.
    loud = activations.T @ activations / len(activations) + np.diag(0.3 * activations.var(axis=0) + 1e-6)
    root, inverse_root = power(loud, 0.5), power(loud, -0.5)
    metric = inverse_root @ power(root @ gram @ root, 0.5) @ inverse_root
    turn = rotation(len(gram))
    return power(metric, 0.5).astype(np.float32) @ turn, power(metric, -0.5).astype(np.float32) @ turn
