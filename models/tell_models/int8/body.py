"""One model's graph, from a batch of tokens to its last hidden states.

A batch has one row for the start token, which all its sequences share, and then one for each other token.
Only attention sees the sequences side by side with padding, so the products do no work that is thrown away.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from tell_models.int8.folding import Entrance, Folded, balance_directions, block_size, rotation
from tell_models.int8.graph import Graph, ints
from tell_models.int8.llama import EMBEDDING, Floats, Layer, Llama
from tell_models.int8.quantise import Rounded, product, round_tokens
from tell_models.int8.rehearsal import Trace, prose
from tell_models.scoring import WINDOW, Tokens


class Unembedding:
    """The weights that turn a body's output into logits, in the coordinates that suit their product."""

    def __init__(self, model: Llama, rehearsed: Floats) -> None:
        self.model, gain = model, model.read("model.norm.weight")
        sums = [rows.sum(axis=0) for rows in model.slices(model.unembedding)]
        self._mean = np.sum(sums, axis=0) / model.vocabulary
        gram = np.zeros((model.width, model.width), np.float32)
        for rows in model.slices(model.unembedding):
            centred = (rows - self._mean) * gain
            gram += centred.T @ centred
        self.for_hidden, for_weights = balance_directions(prose(rehearsed), gram)
        self._transform = gain[:, None] * for_weights

    def slices(self, size: int) -> Iterator[Floats]:
        for rows in self.model.slices(self.model.unembedding, size):
            # Softmax ignores what all logits share, and it would only use up bits.
            yield (rows - self._mean) @ self._transform


class Body:
    """A graph that is being written. The runner's `_feed` says what each input holds."""

    def __init__(self, path: Path, model: Llama, into_attention: list[str] | None = None) -> None:
        self.graph = graph = Graph(path)
        self.model = model
        graph.input("zero", np.uint8)
        graph.input("padded", np.int64, "batch", "length")
        for name in ("tokens", "in_prose", "unpadded"):
            graph.input(name, np.int64, "rows")
        lengths = graph.input("last", np.int32, "batch"), graph.input("length", np.int32)
        self.attention_inputs = (*lengths, *map(graph.constant, model.rope(WINDOW)))
        self.prose_scale = graph.op("Reshape", graph.to_float("in_prose"), ints(-1, 1))
        """A column that has 0 for the start token and 1 for the other rows."""
        self.into_attention = into_attention
        """Each layer's queries, keys and values, in a graph that can take up those of an earlier run."""

    def embed(self, sample: Tokens) -> tuple[str, Floats]:
        """The residual stream in the graph, and its values for the sample."""
        table = np.vstack([rows.astype(np.float16) for rows in self.model.slices(EMBEDDING)])
        return self.graph.to_float(self.graph.op("Gather", table, "tokens")), table[sample].astype(np.float32)

    def add_layer(self, index: int, x: str, rehearsed: Floats) -> tuple[str, Floats]:
        layer = Layer(self.model, index)
        trace = Trace(self.model, layer, rehearsed)
        folded = Folded(self.model, layer, trace)
        x = self.graph.op("Add", x, self._attention(x, folded))
        return self.graph.op("Add", x, self._mlp(x, folded)), trace.output

    def finish(self, x: str, rehearsed: Floats) -> Unembedding:
        """Save the graph, with its output in the coordinates of the unembedding."""
        graph, unembedding, start = self.graph, Unembedding(self.model, rehearsed), rehearsed[0, 0]
        hidden = graph.op("Mul", self.normalised(x), self.prose_scale)
        hidden = graph.op("Add", hidden, graph.op("Gather", np.stack([start, 0 * start]), "in_prose"))
        graph.save(graph.op("MatMul", hidden, unembedding.for_hidden))
        return unembedding

    def normalised(self, x: str, gain: Floats | None = None) -> str:
        gain = np.ones(self.model.width, np.float32) if gain is None else gain
        return self.graph.op("SimplifiedLayerNormalization", x, gain, axis=-1, epsilon=self.model.epsilon)

    def _rotate(self, x: str, channels: int) -> str:
        graph, block = self.graph, block_size(channels)
        turned = graph.op("MatMul", graph.op("Reshape", x, ints(-1, block)), rotation(block))
        return graph.op("Reshape", turned, ints(-1, channels))

    def _enter(self, x: str, entrance: Entrance) -> Rounded:
        centred = self.graph.op("Sub", self.normalised(x, entrance.scale), entrance.centre)
        return round_tokens(self.graph, self._rotate(centred, self.model.width))

    def _attention(self, x: str, layer: Folded) -> str:
        graph, model = self.graph, self.model
        rounded = self._enter(x, layer.into_attention)
        # Every token leans on the start token, whose activations are huge: rounding them was most of the
        # error. They never vary, so its product is scaled to nothing and its bias is the float32 result.
        rounded = replace(rounded, scales=graph.op("Mul", rounded.scales, self.prose_scale))
        biases = np.stack([layer.start_qkv, layer.qkv.bias])
        qkv = graph.op(
            "Add", product(graph, rounded, layer.qkv.weights), graph.op("Gather", biases, "in_prose")
        )
        if (kept := self.into_attention) is not None:
            earlier = graph.input(f"earlier_{len(kept)}", np.float32, "earlier", len(layer.start_qkv))
            kept.append(qkv := graph.op("Concat", earlier, qkv, axis=0))
        attended, _, _ = graph.ops(
            "com.microsoft.GroupQueryAttention",
            graph.op("Gather", qkv, "padded"),
            *[""] * 4,  # Keys and values are packed with the queries, and there are no past ones.
            *self.attention_inputs,
            outputs=3,
            num_heads=model.heads,
            kv_num_heads=model.kv_heads,
            do_rotary=1,
        )
        attended = graph.op("Reshape", attended, ints(-1, model.heads * model.head_size))
        return product(graph, round_tokens(graph, graph.op("Gather", attended, "unpadded")), layer.out)

    def _mlp(self, x: str, layer: Folded) -> str:
        graph = self.graph
        rounded = self._enter(x, layer.into_mlp)
        gate = graph.op("Add", product(graph, rounded, layer.gate.weights), layer.gate.bias)
        up = graph.op("Add", product(graph, rounded, layer.up.weights), layer.up.bias)
        gated = graph.op(
            "Mul", graph.op("com.microsoft.QuickGelu", gate, alpha=1.0), up
        )  # SiLU, at this alpha
        return product(graph, round_tokens(graph, self._rotate(gated, len(layer.up.bias))), layer.down)
