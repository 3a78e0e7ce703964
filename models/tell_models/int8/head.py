"""The pair's graph, from both models' hidden states to sums over the vocabulary.

A token's logits take 200 kB a model and are read a dozen times. They are made and reduced a slice of the
vocabulary at a time, while the slice is still in the processor's cache, and never exist whole.
"""

from pathlib import Path

import numpy as np

from tell_models.int8.graph import Graph, ints
from tell_models.int8.llama import Floats, Llama
from tell_models.int8.quantise import Rounded, as_float, product, rotate, round_tokens, round_weights

SLICE = 1024


def write_head(observer: Llama, performer: Llama, path: Path, bits: int) -> None:
    g = Graph(path)
    targets = g.input("targets", np.int64, "tokens")
    xs = [
        round_tokens(g, g.input(r, np.float32, "tokens", m.width), bits)
        for r, m in (("observer", observer), ("performer", performer))
    ]
    ws = [_embedding(m) for m in (observer, performer)]
    chosen = [_target(g, x, w, targets) for x, w in zip(xs, ws, strict=True)]
    bar = g.op("Add", chosen[0], np.float32(1e-4))

    def total(x: str) -> str:
        return g.op("ReduceSum", x, ints(1))

    sums = []
    for start in range(0, observer.vocabulary, SLICE):
        o, p = (product(g, x, w[start : start + SLICE]) for x, w in zip(xs, ws, strict=True))
        ahead = total(as_float(g, g.op("Greater", o, bar)))
        o_top, p_top = (g.op("ReduceMax", x, axes=[1]) for x in (o, p))
        weight = g.op("Exp", g.op("Sub", o, o_top))
        p = g.op("Sub", p, p_top)
        first = g.op("Mul", weight, p)
        sums.append(
            g.op(
                "Concat",
                o_top,
                total(weight),
                p_top,
                total(g.op("Exp", p)),
                total(first),
                total(g.op("Mul", first, p)),
                ahead,
                axis=1,
            )
        )
    g.save(*chosen, g.op("Concat", *sums, axis=1))


def _embedding(model: Llama) -> Floats:
    w = model.read(model.output_embedding)
    w -= w.mean(axis=0)
    w *= model.read("model.norm.weight")
    return rotate(w, model.width)


def _target(g: Graph, x: Rounded, w: Floats, targets: str) -> str:
    codes, scales = round_weights(w)
    centred = g.op("Sub", as_float(g, x.codes), np.float32(x.zero))
    dot = g.op("ReduceSum", g.op("Mul", centred, as_float(g, g.op("Gather", codes, targets))), ints(1))
    return g.op("Mul", g.op("Mul", dot, g.op("Gather", scales[:, None], targets)), x.scales)
