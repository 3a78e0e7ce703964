"""The pair's graph, from both models' hidden states to sums over the vocabulary.

A token's logits take 200 kB a model and are read a dozen times. They are made and reduced a slice of the
vocabulary at a time, while the slice is still in the processor's cache, and never exist whole.
"""

from pathlib import Path

import numpy as np

from tell_models.int8.body import Unembedding
from tell_models.int8.graph import Graph, ints
from tell_models.int8.quantise import Rounded, product, round_tokens, round_weights

_SLICE = 1024


def write_head(observer: Unembedding, performer: Unembedding, path: Path) -> None:
    """The outputs are each model's logit for the target token, and `_sums` for each slice, side by side."""
    graph = Graph(path)
    graph.input("zero", np.uint8)
    graph.input("targets", np.int64, "tokens")
    o = round_tokens(graph, graph.input("observer", np.float32, "tokens", observer.model.width))
    p = round_tokens(graph, graph.input("performer", np.float32, "tokens", performer.model.width))
    o_target, p_target = _target_logit(graph, o, observer), _target_logit(graph, p, performer)
    # The margin keeps the target from outranking itself by a last digit.
    bar = graph.op("Add", o_target, np.float32(1e-4))
    sums = [
        _sums(graph, product(graph, o, o_rows), product(graph, p, p_rows), bar)
        for o_rows, p_rows in zip(observer.slices(_SLICE), performer.slices(_SLICE), strict=True)
    ]
    graph.save(o_target, p_target, graph.op("Concat", *sums, axis=1))


def _target_logit(graph: Graph, x: Rounded, unembedding: Unembedding) -> str:
    """The same number that the target's slice will hold. The rank needs it before any slice is made."""
    codes, scales = zip(*map(round_weights, unembedding.slices(_SLICE)), strict=True)
    weights = graph.to_float(graph.op("Gather", np.vstack(codes), "targets"))
    centred = graph.op("Sub", graph.to_float(x.codes), graph.to_float("zero"))
    dot = _total(graph, graph.op("Mul", centred, weights))
    scale = graph.op("Gather", np.hstack(scales)[:, None], "targets")
    return graph.op("Mul", graph.op("Mul", dot, scale), x.scales)


def _sums(graph: Graph, observer: str, performer: str, bar: str) -> str:
    """Seven columns. With o and p the logits less their tops in this slice, they are:

    the observer's top, Σeᵒ, the performer's top, Σeᵖ, Σeᵒp, Σeᵒp², and how many logits clear the bar.
    """
    ahead = _total(graph, graph.to_float(graph.op("Greater", observer, bar)))
    o_top, p_top = (graph.op("ReduceMax", logits, axes=[1]) for logits in (observer, performer))
    weight = graph.op("Exp", graph.op("Sub", observer, o_top))
    p = graph.op("Sub", performer, p_top)
    weighted = graph.op("Mul", weight, p)
    terms = (weight, graph.op("Exp", p), weighted, graph.op("Mul", weighted, p))
    o_mass, p_mass, first, second = (_total(graph, term) for term in terms)
    return graph.op("Concat", o_top, o_mass, p_top, p_mass, first, second, ahead, axis=1)


def _total(graph: Graph, x: str) -> str:
    return graph.op("ReduceSum", x, ints(1))
