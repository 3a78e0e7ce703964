"""Write a pair's graphs."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from tell_models.adapter import Adapter
from tell_models.checkpoint import Checkpoint
from tell_models.errors import failing_as
from tell_models.int8.body import Unembedding, write_adapted, write_body
from tell_models.int8.head import write_head
from tell_models.int8.llama import Llama
from tell_models.int8.quantise import write_range_test
from tell_models.int8.rehearsal import sample_tokens


def write_graphs(
    observer: Checkpoint, performer: Checkpoint, folder: Path, progress: Callable[[int, int], None]
) -> None:
    models = {"observer": Llama(observer), "performer": Llama(performer)}
    sample = sample_tokens(observer)
    done, total = count(1), sum(model.layers for model in models.values()) + 1
    progress(0, total)

    def write(role: str) -> Unembedding:
        with failing_as(f"cannot build {models[role].label}"):
            path, probed = folder / f"{role}.onnx", role == "observer"
            return write_body(models[role], sample, path, lambda: progress(next(done), total), probed=probed)

    write_head(write("observer"), write("performer"), folder / "head.onnx")
    write_range_test(folder / "range-test.onnx")
    progress(total, total)


def write_adapted_graph(
    observer: Checkpoint, adapter: Adapter, folder: Path, progress: Callable[[int, int], None]
) -> None:
    model, done = Llama(observer, adapter), count(1)
    progress(0, model.layers)
    with failing_as(f"cannot build {model.label} with its adapter"):
        path = folder / "states.onnx"
        write_adapted(model, sample_tokens(observer), path, lambda: progress(next(done), model.layers))
