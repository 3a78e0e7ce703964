"""A Llama or Qwen2 checkpoint's weights, read a tensor at a time so that building stays small."""

from dataclasses import dataclass
from pathlib import Path

import ml_dtypes  # noqa: F401  (teaches numpy the bfloat16 that checkpoints use)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from tell_models.checkpoint import Checkpoint
from tell_models.errors import ModelError, failing_as

Floats = NDArray[np.float32]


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
    output_embedding: str

    def read(self, name: str, rows: slice = slice(None)) -> Floats:
        if name not in self.files:
            raise ModelError(f"{self.label}: the weights are damaged: {name} is missing")
        with (
            failing_as(f"{self.label}: the weights are damaged"),
            safe_open(self.files[name], "numpy") as file,
        ):
            return np.asarray(file.get_slice(name)[rows], np.float32)


def read_llama(model: Checkpoint) -> Llama:
    files: dict[str, Path] = {}
    for path in model.weights:
        with failing_as(f"{model.label}: {path.name} is damaged"), safe_open(path, "numpy") as file:
            files |= dict.fromkeys(file.keys(), path)
    config = model.config
    with failing_as(f"{model.label}: config.json lacks a setting"):
        width, heads = config["hidden_size"], config["num_attention_heads"]
        tied = config.get("tie_word_embeddings", False)
        return Llama(
            label=model.label,
            files=files,
            layers=config["num_hidden_layers"],
            width=width,
            heads=heads,
            kv_heads=config.get("num_key_value_heads") or heads,
            head_size=config.get("head_dim") or width // heads,
            vocabulary=config["vocab_size"],
            epsilon=float(config.get("rms_norm_eps", 1e-6)),
            rope_base=float((config.get("rope_parameters") or config).get("rope_theta", 10_000)),
            output_embedding="model.embed_tokens.weight" if tied else "lm_head.weight",
        )
