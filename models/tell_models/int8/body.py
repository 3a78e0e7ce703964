"""One model's graph, from a batch of tokens to its last hidden states."""

import math
from collections.abc import Callable
from pathlib import Path

import numpy as np

from tell_models.int8.graph import Graph, ints
from tell_models.int8.llama import Llama
from tell_models.int8.quantise import as_float, product, rotate, round_tokens
from tell_models.scoring import WINDOW


def write_body(model: Llama, path: Path, bits: int, step: Callable[[], None]) -> None:
    g = Graph(path)
    tokens = g.input("tokens", np.int64, "batch", "length")
    last = g.input("last", np.int32, "batch")
    length = g.input("length", np.int32)
    shape = g.op("Concat", g.op("Shape", tokens), ints(-1), axis=0)
    angles = np.outer(np.arange(WINDOW), model.rope_base ** -np.arange(0, 1, 2 / model.head_size))
    cos, sin = (g.constant(f(angles).astype(np.float32)) for f in (np.cos, np.sin))
    ones = g.constant(np.ones(model.width, np.float32))
    d, hs = model.width, model.head_size

    def norm(x: str) -> str:
        return g.op("SimplifiedLayerNormalization", x, ones, axis=-1, epsilon=model.epsilon)

    table = rotate(model.read("model.embed_tokens.weight"), d).astype(np.float16)
    x = as_float(g, g.op("Gather", table, g.op("Reshape", tokens, ints(-1))))
    for layer in range(model.layers):
        p = f"model.layers.{layer}."
        gain = model.read(p + "input_layernorm.weight")
        q, k, v = (model.read(f"{p}self_attn.{n}_proj.weight") for n in "qkv")
        qkv = product(
            g, round_tokens(g, norm(x), bits), rotate(np.vstack([q, k, rotate(v.T, hs).T]) * gain, d)
        )
        if p + "self_attn.q_proj.bias" in model.files:
            q, k, v = (model.read(f"{p}self_attn.{n}_proj.bias") for n in "qkv")
            qkv = g.op("Add", qkv, np.concatenate([q, k, rotate(v, hs)]))
        mixed = g.ops(
            "com.microsoft.GroupQueryAttention",
            *(g.op("Reshape", qkv, shape), "", "", "", "", last, length, cos, sin),
            outputs=3,
            num_heads=model.heads,
            kv_num_heads=model.kv_heads,
            do_rotary=1,
        )[0]
        mixed = g.op("Reshape", mixed, ints(-1, model.heads * hs))
        out = rotate(rotate(model.read(p + "self_attn.o_proj.weight"), hs).T, d).T
        x = g.op("Add", x, product(g, round_tokens(g, mixed, bits), out))
        gain = model.read(p + "post_attention_layernorm.weight")
        r = round_tokens(g, norm(x), bits)
        gate, up = (
            product(g, r, rotate(model.read(f"{p}mlp.{n}_proj.weight") * gain, d)) for n in ("gate", "up")
        )
        h = g.op("Mul", g.op("com.microsoft.QuickGelu", gate, alpha=1.0), up)
        down = model.read(p + "mlp.down_proj.weight")
        block = math.gcd(down.shape[1], 64)
        h = g.op(
            "MatMul", g.op("Reshape", h, ints(-1, block)), rotate(np.eye(block, dtype=np.float32), block)
        )
        h = g.op("Reshape", h, ints(-1, down.shape[1]))
        x = g.op("Add", x, product(g, round_tokens(g, h, bits), rotate(rotate(down, block).T, d).T))
        step()
    g.save(norm(x))
