"""Tiny models with random weights, saved as transformers would save them."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from tell_engine.reference import NOTES
from tell_models.checkpoint import Checkpoint

PROSE = (
    "My aunt kept bees behind the bus depot for thirty years and was stung, by her own count, twice. "
    "She put this down to moving slowly and never wearing wool.",
    "The importer reads each row once. When a date cannot be parsed it keeps the row, leaves the field "
    "empty, and adds the line number to a list that is printed at the end, so one typo does not cost you the "
    "whole file.",
    "Regular exercise offers a wide range of benefits for both physical and mental health. It can improve "
    "sleep, reduce stress, and lower the risk of chronic disease. By making movement a part of your daily "
    "routine, you can enjoy a happier and healthier life.",
)

VOCABULARY = 1100  # More than one slice of the head's graph, and not a whole number of them.


def save_model(folder: Path, seed: int, prose: tuple[str, ...] = PROSE, **settings: Any) -> Path:
    config = {
        "model_type": "llama",
        "hidden_size": 96,
        "intermediate_size": 160,
        "num_hidden_layers": 2,
        "num_attention_heads": 6,
        "num_key_value_heads": 2,
        "vocab_size": VOCABULARY,
        "max_position_embeddings": 64,
        "rope_theta": 500.0,
        "tie_word_embeddings": True,
        "bos_token_id": 0,
        "eos_token_id": 0,
    } | settings
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps(config))
    save_tokenizer(folder, prose)
    save_file(_weights(config, np.random.default_rng(seed)), folder / "model.safetensors", {"format": "pt"})
    return folder


def save_pair(folder: Path, **settings: Any) -> Path:
    save_model(folder / "observer", 1, **settings)
    save_model(folder / "performer", 2, **settings)
    return folder


def save_tokenizer(folder: Path, prose: tuple[str, ...] = PROSE) -> None:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(special_tokens=["<|end|>"], initial_alphabet=alphabet, show_progress=False)
    tokenizer.train_from_iterator(prose, trainer)
    tokenizer.save(str(folder / "tokenizer.json"))


def _weights(config: dict[str, Any], random: np.random.Generator) -> dict[str, np.ndarray]:
    width, inner, kv = 96, 160, 32
    shapes: dict[str, tuple[int, ...]] = {
        "model.embed_tokens.weight": (VOCABULARY, width),
        "model.norm.weight": (width,),
    }
    if not config["tie_word_embeddings"]:
        shapes["lm_head.weight"] = (VOCABULARY, width)
    layer: dict[str, tuple[int, ...]] = {
        "input_layernorm.weight": (width,),
        "post_attention_layernorm.weight": (width,),
        "self_attn.o_proj.weight": (width, width),
        "mlp.gate_proj.weight": (inner, width),
        "mlp.up_proj.weight": (inner, width),
        "mlp.down_proj.weight": (width, inner),
    }
    for part, outputs in {"q": width, "k": kv, "v": kv}.items():
        layer[f"self_attn.{part}_proj.weight"] = (outputs, width)
        if config["model_type"] == "qwen2":
            layer[f"self_attn.{part}_proj.bias"] = (outputs,)
    shapes |= {f"model.layers.{index}.{name}": shape for index in range(2) for name, shape in layer.items()}
    # Gains and biases are far from 1 and 0, so that a graph which dropped one would score differently.
    return {
        name: (random.uniform(0.5, 1.5, shape) if len(shape) == 1 else random.normal(0, 0.1, shape)).astype(
            np.float32
        )
        for name, shape in shapes.items()
    }


def save_adapter(path: Path, observer: Path, pair: str = "tiny") -> Path:
    """A random adapter on the first layer. Every note has high odds in every sentence."""
    model, chance = Checkpoint("observer", observer), np.random.default_rng(0)
    width, outputs = model.config["hidden_size"], 1 + 3 * (1 + len(NOTES))
    arrays = {
        "head": chance.normal(0, 0.05, (outputs, width)).astype(np.float32),
        "bias": np.ones(outputs, np.float32),
        "layers.0.self_attn.o_proj.in": chance.normal(0, 0.3, (2, width)).astype(np.float16),
        "layers.0.self_attn.o_proj.out": chance.normal(0, 0.3, (width, 2)).astype(np.float16),
    }
    np.savez(path, format=1, pair=pair, observer=model.fingerprint, depth=1, **arrays)
    return path
