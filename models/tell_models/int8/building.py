"""Write a pair's three graphs."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from tell_models.checkpoint import Checkpoint
from tell_models.int8.body import write_body
from tell_models.int8.head import write_head
from tell_models.int8.llama import read_llama


def write_graphs(
    observer: Checkpoint, performer: Checkpoint, folder: Path, bits: int, step: Callable[[int, int], None]
) -> None:
    first, second = read_llama(observer), read_llama(performer)
    done, total = count(1), first.layers + second.layers + 1
    write_body(first, folder / "observer.onnx", bits, lambda: step(next(done), total))
    write_body(second, folder / "performer.onnx", bits, lambda: step(next(done), total))
    write_head(first, second, folder / "head.onnx", bits)
    step(total, total)
