"""Write a pair's graphs."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

import numpy as np

from tell_models.adapter import Adapter
from tell_models.checkpoint import Checkpoint
from tell_models.errors import failing_as
from tell_models.int8.body import Body, Unembedding
from tell_models.int8.head import write_head
from tell_models.int8.llama import Llama
from tell_models.int8.quantise import write_range_test
from tell_models.int8.rehearsal import normalise, sample_tokens
from tell_models.scoring import probed_layers


def write_graphs(
    observer: Checkpoint, performer: Checkpoint, folder: Path, progress: Callable[[int, int], None]
) -> None:
    """The observer is cut in two after the last layer that the probe reads, so that it can stop there.

    The lower part is saved as `states`. Its first output is the upper part's input.
    """
    models = {"observer": Llama(observer), "performer": Llama(performer)}
    sample = sample_tokens(observer)
    done, total = count(1), sum(model.layers for model in models.values()) + 1
    progress(0, total)

    def write(role: str) -> Unembedding:
        model, path = models[role], folder / f"{role}.onnx"
        with failing_as(f"cannot build {model.label}"):
            kept, states = probed_layers(model.layers) if role == "observer" else [], []
            body = Body(path.with_stem("states") if kept else path, model)
            x, rehearsed = body.embed(sample)
            for index in range(model.layers):
                x, rehearsed = body.add_layer(index, x, rehearsed)
                if index + 1 in kept:
                    states.append(body.normalised(x))
                if index + 1 in kept[-1:]:
                    body.graph.save(x, *states)
                    body = Body(path, model)
                    x = body.graph.input("lower", np.float32, "rows", model.width)
                progress(next(done), total)
            return body.finish(x, normalise(model, rehearsed))

    write_head(write("observer"), write("performer"), folder / "head.onnx")
    write_range_test(folder / "range-test.onnx")
    progress(total, total)


def write_adapted_graph(
    observer: Checkpoint, adapter: Adapter, folder: Path, progress: Callable[[int, int], None]
) -> None:
    """The layers that an adapter has changed. The outputs are the last states, and `into_attention`.

    The first rows of `into_attention` can be fed back in place of their tokens, so that a text which
    begins as the last one did is run only from where they differ.
    """
    model, into_attention = Llama(observer, adapter), list[str]()
    progress(0, model.layers)
    with failing_as(f"cannot build {model.label} with its adapter"):
        body = Body(folder / "states.onnx", model, into_attention)
        x, rehearsed = body.embed(sample_tokens(observer))
        for index in range(model.layers):
            x, rehearsed = body.add_layer(index, x, rehearsed)
            progress(index + 1, model.layers)
        body.graph.save(body.normalised(x), *into_attention)
