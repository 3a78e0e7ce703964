"""The int8 probe against the same network in transformers at float32: speed and agreement, in one run.

    python benchmarks/probe.py CORPUS

Each has one thread, and is timed in CPU time with its tokenising and its writes to an empty cache. They take
turns, so that a busy spell slows both. The paragraphs come from CORPUS/fit. It needs the torch extra.
"""

import json
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import numpy as np
import onnxruntime

from models import WARM_UP, sample
from tell_engine.instruments.probe import adapter_in
from tell_fit.probe import mean_state
from tell_models import Backend, open_pair
from tell_models.pair import Pair
from tell_server.config.profiles import SHIPPED_PROFILE

TURNS = 2


def opened(backend: Backend, scores: Path) -> Pair:
    pair = open_pair(backend=backend, threads=1, adapter=adapter_in(SHIPPED_PROFILE))
    return replace(pair, cache=replace(pair.cache, path=scores))


def share_of_products(paragraphs: list[str], scratch: Path) -> float:
    """Of the graph's time, by ONNX Runtime's profile."""
    sessions, plain = [], onnxruntime.InferenceSession

    def profiled(model: Path, options: Any, *more: Any, **named: Any) -> Any:
        options.enable_profiling, options.profile_file_prefix = True, str(scratch / model.stem)
        sessions.append(plain(model, options, *more, **named))
        return sessions[-1]

    onnxruntime.InferenceSession = profiled
    opened("onnx", scratch / "profiled").states(paragraphs)
    events = [event for each in sessions for event in json.loads(Path(each.end_profiling()).read_bytes())]
    nodes = [(event["args"]["op_name"], event["dur"]) for event in events if event["cat"] == "Node"]
    return sum(spent for kind, spent in nodes if kind == "MatMulIntegerToFloat") / sum(n[1] for n in nodes)


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--paragraphs", "count", type=click.IntRange(2 * TURNS), default=100, show_default=True)
def main(corpus: Path, count: int) -> None:
    paragraphs = sample(corpus, count)
    with tempfile.TemporaryDirectory() as scratch:
        pairs = [opened(backend, Path(scratch, backend)) for backend in ("onnx", "torch")]
        seconds = [0.0, 0.0]
        for pair in pairs:
            pair.states([WARM_UP])
        for turn in range(TURNS):
            for side, pair in enumerate(pairs):
                start = time.process_time()
                pair.states(paragraphs[turn::TURNS])
                seconds[side] += time.process_time() - start
        ours, theirs = (list(filter(None, pair.states(paragraphs))) for pair in pairs)
        products = share_of_products(paragraphs[:20], Path(scratch))

    tokens = sum(int(states.tokens.sum()) for states in ours)
    print(f"{len(paragraphs)} paragraphs, {tokens} tokens")
    for pair, spent in zip(pairs, seconds, strict=True):
        print(f"{pair.name:24}{tokens / spent:6.0f} tokens/s")
    print(f"speed: {seconds[1] / seconds[0]:.1f} times; integer products: {products:.0%} of the graph's time")
    scores = [[mean_state(states)[0] for states in side] for side in (ours, theirs)]
    print(f"correlation of the paragraphs' scores: {np.corrcoef(scores)[0, 1]:.5f}")


if __name__ == "__main__":
    main()
