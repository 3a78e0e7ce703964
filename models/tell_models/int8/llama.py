"""A Llama or Qwen2 checkpoint's weights, read a piece at a time so that building stays small."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import ml_dtypes  # noqa: F401  (teaches numpy the bfloat16 that checkpoints use)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from tell_models.adapter import Adapter
from tell_models.checkpoint import Checkpoint
from tell_models.errors import ModelError, loading

Floats = NDArray[np.float32]

EMBEDDING = "model.embed_tokens.weight"


@dataclass(frozen=True, eq=False)
class Layer:
    """Each matrix has a row for each output. The gain of the norm before it is multiplied in."""

    qkv: Floats
    qkv_bias: Floats
    out: Floats
    gate: Floats
    up: Floats
    down: Floats


@dataclass(frozen=True)
class Llama:
    label: str
    files: dict[str, Path]
    """Which file holds each tensor."""
    layers: int
    width: int
    heads: int
    kv_heads: int
    head_size: int
    vocabulary: int
    epsilon: float
    rope_base: float
    unembedding: str
    """The name of the tensor that turns hidden states into logits."""
    adapter: Adapter | None

    def read(self, name: str, rows: slice = slice(None)) -> Floats:
        damaged = f"{self.label}: the weights are damaged"
        if name not in self.files:
            raise ModelError(f"{damaged}: {name} is missing")
        with loading(damaged), safe_open(self.files[name], "numpy") as file:
            return np.asarray(file.get_slice(name)[rows], np.float32)

    def slices(self, name: str, size: int = 4096) -> Iterator[Floats]:
        """A tensor with a row for each token of the vocabulary, `size` rows at a time."""
        for start in range(0, self.vocabulary, size):
            yield self.read(name, slice(start, min(start + size, self.vocabulary)))

    def layer(self, index: int) -> Layer:
        prefix = f"model.layers.{index}."

        def weight(name: str) -> Floats:
            weights = self.read(name := f"{prefix}{name}.weight")
            change = self.adapter.change(name) if self.adapter else None
            return weights if change is None else weights + change

        qkv = np.vstack([weight(f"self_attn.{part}_proj") for part in "qkv"])
        biases = [f"{prefix}self_attn.{part}_proj.bias" for part in "qkv"]
        gain = weight("post_attention_layernorm")
        return Layer(
            qkv=qkv * weight("input_layernorm"),
            qkv_bias=np.hstack([*map(self.read, biases)]) if biases[0] in self.files else 0 * qkv[:, 0],
            out=weight("self_attn.o_proj"),
            gate=weight("mlp.gate_proj") * gain,
            up=weight("mlp.up_proj") * gain,
            down=weight("mlp.down_proj"),
        )

    def rope(self, length: int) -> tuple[Floats, Floats]:
        """The cosines and sines that encode each position."""
        angles = np.outer(np.arange(length), self.rope_base ** -np.linspace(0, 1, self.head_size // 2, False))
        return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)


def read_llama(model: Checkpoint, adapter: Adapter | None = None) -> Llama:
    files: dict[str, Path] = {}
    for path in model.weights:
        with loading(f"{model.label}: {path.name} is damaged"), safe_open(path, "numpy") as file:
            files |= dict.fromkeys(file.keys(), path)
    config = model.config
    with loading(f"{model.label}: config.json lacks a setting"):
        width, heads = config["hidden_size"], config["num_attention_heads"]
        return Llama(
            label=model.label,
            files=files,
            layers=adapter.depth if adapter else config["num_hidden_layers"],
            width=width,
            heads=heads,
            kv_heads=config.get("num_key_value_heads") or heads,
            head_size=config.get("head_dim") or width // heads,
            vocabulary=config["vocab_size"],
            epsilon=float(config.get("rms_norm_eps", 1e-6)),
            rope_base=float((config.get("rope_parameters") or config).get("rope_theta", 10_000)),
            unembedding=EMBEDDING if config.get("tie_word_embeddings") else "lm_head.weight",
            adapter=adapter,
        )
