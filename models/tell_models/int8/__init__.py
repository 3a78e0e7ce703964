"""The default back end: Llama and Qwen2 models as rotated int8 graphs on ONNX Runtime.

Each model has a `body` graph from tokens to hidden states. The pair has one `head` graph from both
models' hidden states to the statistics. The onnx package is imported only to build them.
"""

from tell_models.checkpoint import Checkpoint

PRECISION = "int8"
VERSION = "int8 5"
"""Raise this with any change to the arithmetic or to sample.md. It retires built graphs and cached scores."""
ADAPTED_LAYOUT = 2
"""Raise this when only the inputs or outputs of the adapted graph change."""

FULL_ZERO, SAFE_ZERO = 128, 90
"""The activations' code for zero. Codes run from 1 to twice this, less one.

An x86 processor without VNNI adds each two neighbouring products in 16 bits, and silently clips the sum.
The usual cure is to give up a whole bit. Here each two neighbouring weights are kept from both being large,
which they seldom are anyway, so that such a processor gives up only half a bit.
"""
LARGEST_PAIR = (2**15 - 1) // (2 * SAFE_ZERO - 1)
"""The most that two neighbouring weights may add up to."""


def supports(model: Checkpoint) -> bool:
    config = model.config
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    return (
        config.get("model_type") in ("llama", "qwen2")
        and config.get("hidden_act", "silu") == "silu"
        and rope.get("rope_type", rope.get("type", "default")) == "default"
        and not any(config.get(key) for key in ("attention_bias", "mlp_bias", "use_sliding_window"))
    )
