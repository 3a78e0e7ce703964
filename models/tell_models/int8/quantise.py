"""Integer products, and the rotation that makes them accurate.

A few channels of a transformer's activations are hundreds of times larger than the rest, and would
take all 8 bits for themselves. An orthogonal matrix spreads them over every channel, and the weights
turn with it, so the product is unchanged.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from tell_models.int8.graph import Graph, ints
from tell_models.int8.llama import Floats


@cache
def rotation(size: int) -> Floats:
    """A Hartley matrix with random signs: as even as a Hadamard matrix, and there is one of every size."""
    angles = 2 * np.pi / size * np.outer(np.arange(size), np.arange(size))
    signs = np.random.RandomState(size).choice([-1, 1], (size, 1))  # RandomState's stream is frozen.
    return np.asarray(signs * (np.cos(angles) + np.sin(angles)) / np.sqrt(size), np.float32)


def rotate(matrix: Floats, block: int) -> Floats:
    """Turn each run of `block` entries along the last axis."""
    return (matrix.reshape(-1, block) @ rotation(block)).reshape(matrix.shape)


def round_weights(weights: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Weights, a row for each output, as integers and a scale for each row."""
    scales = np.maximum(np.abs(weights).max(axis=1), np.float32(1e-20)) / np.float32(127)
    return np.rint(weights / scales[:, None]).astype(np.int8), scales


@dataclass(frozen=True)
class Rounded:
    """Activations in a graph, a row for each token: (codes - zero) * scales."""

    codes: str
    scales: str
    zero: np.uint8


def round_tokens(graph: Graph, x: str, bits: int) -> Rounded:
    zero = np.uint8(2 ** (bits - 1))
    largest = graph.op("ReduceMax", graph.op("Abs", x), axes=[1])
    scales = graph.op("Max", graph.op("Div", largest, np.float32(zero - 1)), np.float32(1e-20))
    flat = graph.op("Reshape", scales, ints(-1))
    codes = graph.op("QuantizeLinear", x, flat, graph.op("Expand", zero, graph.op("Shape", flat)), axis=0)
    return Rounded(codes, scales, zero)


def product(graph: Graph, x: Rounded, weights: Floats) -> str:
    """x @ weights.T, in integers."""
    codes, scales = round_weights(weights)
    return graph.op("com.microsoft.MatMulIntegerToFloat", x.codes, codes.T, x.scales, scales, x.zero)


def as_float(graph: Graph, x: str) -> str:
    return graph.op("Cast", x, to=TensorProto.FLOAT)
