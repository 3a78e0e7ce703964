"""The default back end: Llama and Qwen2 models as rotated int8 graphs on ONNX Runtime.

Each model has a `body` graph from tokens to hidden states. The pair has one `head` graph from both
models' hidden states to the statistics. The onnx package is imported only to build them.
"""

from collections.abc import Callable
from pathlib import Path

from tell_models.adapter import Adapter
from tell_models.checkpoint import Checkpoint
from tell_models.scoring import Scorers

PRECISION = "int8"
VERSION = "int8 5"
"""Raise this with any change to the arithmetic or to sample.md. It retires built graphs and cached scores."""


def supports(model: Checkpoint) -> bool:
    config = model.config
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    return (
        config.get("model_type") in ("llama", "qwen2")
        and config.get("hidden_act", "silu") == "silu"
        and rope.get("rope_type", rope.get("type", "default")) == "default"
        and not any(config.get(key) for key in ("attention_bias", "mlp_bias", "use_sliding_window"))
    )


def build(
    observer: Checkpoint, performer: Checkpoint, folder: Path, progress: Callable[[int, int], None]
) -> None:
    from tell_models.int8.graph_files import write_graphs

    write_graphs(observer, performer, folder, progress)


def build_adapted(
    observer: Checkpoint, adapter: Adapter, folder: Path, progress: Callable[[int, int], None]
) -> None:
    from tell_models.int8.graph_files import write_adapted_graph

    write_adapted_graph(observer, adapter, folder, progress)


def load(folder: Path, threads: int, adapted: Path | None = None) -> Scorers:
    """`adapted` is the folder of the observer with an adapter merged in."""
    from tell_models.int8.runner import Runner

    runner = Runner(folder, adapted or folder, threads)
    return Scorers(runner.score, runner.states)
