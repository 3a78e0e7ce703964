"""A Llama or Qwen2 checkpoint's weights, read a piece at a time so that building stays small."""

from collections.abc import Iterator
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


class Llama:
    def __init__(self, model: Checkpoint, adapter: Adapter | None = None) -> None:
        self.label, self.adapter, config = model.label, adapter, model.config
        self.files: dict[str, Path] = {}
        """Which file holds each tensor."""
        for path in model.weights:
            with loading(f"{model.label}: {path.name} is damaged"), safe_open(path, "numpy") as file:
                self.files |= dict.fromkeys(file.keys(), path)
        with loading(f"{model.label}: config.json lacks a setting"):
            self.layers: int = adapter.depth if adapter else config["num_hidden_layers"]
            self.width: int = config["hidden_size"]
            self.heads: int = config["num_attention_heads"]
            self.kv_heads: int = config.get("num_key_value_heads") or self.heads
            self.head_size: int = config.get("head_dim") or self.width // self.heads
            self.vocabulary: int = config["vocab_size"]
            self.epsilon = float(config.get("rms_norm_eps", 1e-6))
            self.rope_base = float((config.get("rope_parameters") or config).get("rope_theta", 10_000))
        self.unembedding = EMBEDDING if config.get("tie_word_embeddings") else "lm_head.weight"
        """The name of the tensor that turns hidden states into logits."""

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

    def rope(self, length: int) -> tuple[Floats, Floats]:
        """The cosines and sines that encode each position."""
        angles = np.outer(np.arange(length), self.rope_base ** -np.linspace(0, 1, self.head_size // 2, False))
        return np.cos(angles).astype(np.float32), np.sin(angles).astype(np.float32)


class Layer:
    """Each matrix has a row for each output. The gain of the norm before it is multiplied in."""

    def __init__(self, model: Llama, index: int) -> None:
        prefix = f"model.layers.{index}."

        def weight(name: str) -> Floats:
            weights = model.read(name := f"{prefix}{name}.weight")
            change = model.adapter.change(name) if model.adapter else None
            return weights if change is None else weights + change

        qkv = np.vstack([weight(f"self_attn.{part}_proj") for part in "qkv"])
        biases = [f"{prefix}self_attn.{part}_proj.bias" for part in "qkv"]
        gain = weight("post_attention_layernorm")
        self.qkv = qkv * weight("input_layernorm")
        self.qkv_bias = np.hstack([*map(model.read, biases)]) if biases[0] in model.files else 0 * qkv[:, 0]
        self.out = weight("self_attn.o_proj")
        self.gate = weight("mlp.gate_proj") * gain
        self.up = weight("mlp.up_proj") * gain
        self.down = weight("mlp.down_proj")
