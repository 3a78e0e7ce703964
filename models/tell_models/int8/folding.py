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
from dataclasses import dataclass
from functools import cache

import numpy as np

from tell_models.int8.llama import Floats, Layer, Llama
from tell_models.int8.rehearsal import Trace

_BLOCK = 64


@dataclass(frozen=True, eq=False)
class Entrance:
    """The way from the residual stream into a product: rotate(normalised * scale - centre)."""

    scale: Floats
    centre: Floats


@dataclass(frozen=True, eq=False)
class Affine:
    weights: Floats
    bias: Floats


@dataclass(frozen=True, eq=False)
class Folded:
    """A layer in the new coordinates."""

    into_attention: Entrance
    qkv: Affine
    start_qkv: Floats
    out: Floats
    into_mlp: Entrance
    gate: Affine
    up: Affine
    down: Floats
    """Takes its input rotated."""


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


def fold(model: Llama, layer: Layer, trace: Trace) -> Folded:
    size, group = model.head_size, model.heads // model.kv_heads

    # Attention only mixes values, so what is done to a value's channels is done to its output's.
    def by_value(x: Floats) -> Floats:
        return x.reshape(-1, model.kv_heads, group, size).swapaxes(1, 2).reshape(-1, model.kv_heads * size)

    value_scale = _balance(by_value(trace.attended), by_value(layer.out))
    attended_scale = value_scale.reshape(-1, size).repeat(group, axis=0).ravel()

    def fold_values(qkv: Floats) -> Floats:
        qk, v = np.split(qkv, [-len(value_scale)], axis=-1)
        return np.concatenate([qk, rotate(v * value_scale, size)], axis=-1)

    gated_scale = _balance(trace.gated, layer.down)
    into_attention = _entrance(trace.into_attention, layer.qkv)
    into_mlp = _entrance(trace.into_mlp, np.vstack([layer.gate, layer.up]))
    return Folded(
        into_attention=into_attention,
        qkv=_after(into_attention, fold_values(layer.qkv.T).T, fold_values(layer.qkv_bias)),
        start_qkv=fold_values(trace.start_qkv),
        out=rotate(layer.out / attended_scale, size),
        into_mlp=into_mlp,
        gate=_after(into_mlp, layer.gate),
        up=_after(into_mlp, layer.up * gated_scale[:, None]),
        down=rotate(layer.down / gated_scale),
    )


def _entrance(activations: Floats, weights: Floats) -> Entrance:
    mean = activations.mean(axis=0)
    scale = _balance(activations - mean, weights)
    return Entrance(scale, mean * scale)


def _after(entrance: Entrance, weights: Floats, bias: Floats | float = 0.0) -> Affine:
    weights = weights / entrance.scale
    return Affine(rotate(weights), weights @ entrance.centre + bias)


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
