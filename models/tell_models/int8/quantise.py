"""Integer products: weights with a scale for each output, activations with a scale for each token."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tell_models.int8 import LARGEST_PAIR
from tell_models.int8.graph import Graph, ints
from tell_models.int8.llama import Floats

_TINY = np.float32(1e-20)


@dataclass(frozen=True)
class Rounded:
    """Activations in a graph, a row for each token: (codes - zero) * scales."""

    codes: str
    scales: str


def round_weights(weights: Floats) -> tuple[NDArray[np.int8], Floats]:
    largest = np.abs(weights).max(axis=1)
    largest_pair = np.abs(weights[:, :-1:2] + weights[:, 1::2]).max(axis=1)
    # Rounding can add a half to each of a pair.
    scales = np.maximum(largest / 127, largest_pair / (LARGEST_PAIR - 1)) + _TINY
    return np.rint(weights / scales[:, None]).astype(np.int8), scales


def round_tokens(graph: Graph, x: str) -> Rounded:
    """Round to the codes 1 to 2 * zero - 1. "zero" is an input of the graph: see `FULL_ZERO`."""
    steps = graph.op("Sub", graph.to_float("zero"), np.float32(1))
    largest = graph.op("ReduceMax", graph.op("Abs", x), axes=[1])
    scales = graph.op("Add", graph.op("Div", largest, steps), _TINY)
    flat = graph.op("Reshape", scales, ints(-1))
    codes = graph.op("QuantizeLinear", x, flat, graph.op("Expand", "zero", graph.op("Shape", flat)), axis=0)
    return Rounded(codes, scales)


def product(graph: Graph, x: Rounded, weights: Floats) -> str:
    """x @ weights.T"""
    codes, scales = round_weights(weights)
    return graph.op("com.microsoft.MatMulIntegerToFloat", x.codes, codes.T, x.scales, scales, "zero")


def write_range_test(path: Path) -> None:
    """A graph that averages each row of its input, by the largest products that integers can have."""
    graph = Graph(path)
    graph.input("zero", np.uint8)
    x = round_tokens(graph, graph.input("x", np.float32, "tokens", 64))
    graph.save(product(graph, x, np.full((64, 64), 1 / 64, np.float32)))
