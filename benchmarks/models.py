"""The int8 pair against the usual Binoculars code: speed, error and memory, in one run.

    python benchmarks/models.py CORPUS

The paragraphs come from CORPUS/fit. It needs the torch extra.
"""

import json
import lzma
import os
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import Any

import click

import tell_models
from tell_models import hub
from tell_models.pair import Pair
from tell_models.sources import resolve

WARM_UP = "One sentence to load the weights before the clock starts."


@dataclass(frozen=True)
class Job:
    observer: Path
    performer: Path
    paragraphs: list[str]
    threads: int

    def open(self) -> Pair:
        return tell_models.open_pair(
            f"{self.observer},{self.performer}", backend="onnx", threads=self.threads
        )


@dataclass(frozen=True)
class Result:
    seconds: float
    tokens: int
    ratios: list[float]
    peak_bytes: int


def sample(corpus: Path, count: int) -> list[str]:
    """Paragraphs of 40 to 100 words, taken from each source in turn, the same on every run."""
    chance, by_source = random.Random(0), []
    for path in sorted(corpus.glob("fit/*.jsonl.xz")):
        with lzma.open(path, "rt", encoding="utf-8") as rows:
            parts = {part for row in islice(rows, 60) for part in json.loads(row)["text"].split("\n\n")}
        fitting = sorted(part for part in parts if 40 <= len(part.split()) <= 100)
        by_source.append(chance.sample(fitting, len(fitting)))
    return list(dict.fromkeys(filter(None, chain(*zip_longest(*by_source)))))[:count]


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def build(job: Job) -> Result:
    start = time.perf_counter()
    job.open()
    return Result(time.perf_counter() - start, 0, [], peak_bytes())


def tell(job: Job) -> Result:
    """All five statistics, with tokenising and the writes to an empty cache."""
    pair = job.open()
    pair.score([WARM_UP])
    start = time.perf_counter()
    scores = pair.score(job.paragraphs)
    seconds = time.perf_counter() - start
    ratios = [float(one.performer.mean() / one.expected.mean()) for one in scores]
    return Result(seconds, sum(len(one.rank) for one in scores), ratios, peak_bytes())


def products(job: Job) -> Result:
    """The time of the integer products alone, by ONNX Runtime's profile, spread over every thread."""
    import onnxruntime

    sessions, plain = [], onnxruntime.InferenceSession

    def profiled(model: Path, options: Any, *more: Any, **named: Any) -> Any:
        options.enable_profiling = True
        options.profile_file_prefix = str(tell_models.cache_dir() / f"profile-{len(sessions)}")
        sessions.append(plain(model, options, *more, **named))
        return sessions[-1]

    onnxruntime.InferenceSession = profiled
    pair = job.open()
    # The scores of the paragraphs themselves are in the cache by now.
    scores = pair.score([f"{paragraph} ." for paragraph in job.paragraphs[:30]])
    events = (
        event for session in sessions for event in json.loads(Path(session.end_profiling()).read_bytes())
    )
    micro = sum(event["dur"] for event in events if event["args"].get("op_name") == "MatMulIntegerToFloat")
    return Result(micro / 1e6 / job.threads, sum(len(one.rank) for one in scores), [], 0)


def usual(job: Job) -> Result:
    """The ratio alone, in transformers and float32. A paragraph at a time, so it pays for no padding."""
    import torch
    from torch.nn.functional import cross_entropy
    from transformers import AutoModelForCausalLM, AutoTokenizer, logging

    logging.disable_progress_bar()
    torch.set_num_threads(job.threads)
    tokenizer = AutoTokenizer.from_pretrained(job.observer)
    models = [
        AutoModelForCausalLM.from_pretrained(path, dtype="float32") for path in (job.observer, job.performer)
    ]

    def binoculars(text: str) -> tuple[float, int]:
        ids = torch.tensor([models[0].config.bos_token_id, *tokenizer.encode(text, add_special_tokens=False)])
        with torch.inference_mode():
            observer, performer = (model(ids[None, :-1], use_cache=False).logits[0] for model in models)
            ratio = cross_entropy(performer, ids[1:]) / cross_entropy(performer, observer.softmax(1))
        return ratio.item(), len(ids) - 1

    binoculars(WARM_UP)
    start = time.perf_counter()
    ratios, lengths = zip(*map(binoculars, job.paragraphs), strict=True)
    return Result(time.perf_counter() - start, sum(lengths), list(ratios), peak_bytes())


def alone(work: Callable[[Job], Result], job: Job) -> Result:
    """Run in a new process, so that its peak memory is its own."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
        return process.submit(work, job).result()


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--pair", default=tell_models.DEFAULT_PAIR, show_default=True)
@click.option("--paragraphs", "count", type=click.IntRange(1), default=100, show_default=True)
@click.option("--threads", type=click.IntRange(1), default=min(os.cpu_count() or 1, 8), show_default=True)
def main(corpus: Path, pair: str, count: int, threads: int) -> None:
    if not (paragraphs := sample(corpus, count)):
        raise click.UsageError(f"{corpus} has no paragraphs in fit/*.jsonl.xz")
    observer, performer = (hub.locate(source, True, lambda *_: None) for source in resolve(pair).models)
    job = Job(observer, performer, paragraphs, threads)
    with tempfile.TemporaryDirectory() as empty_cache:
        os.environ["TELL_CACHE_DIR"] = empty_cache
        works = build, tell, products, usual
        built, ours, bare, theirs = (alone(work, job) for work in works)

    shifts = [a - b for a, b in zip(ours.ratios, theirs.ratios, strict=True)]
    print(f"{pair}: {len(paragraphs)} paragraphs, {ours.tokens} tokens, {threads} threads")
    for name, result in (("TELL", ours), ("transformers float32", theirs)):
        print(
            f"{name:22}{result.tokens / result.seconds:6.0f} tokens/s   peak {result.peak_bytes / 1e9:.2f} GB"
        )
    print(f"{'integer products alone':22}{bare.tokens / bare.seconds:6.0f} tokens/s")
    print(f"{'building, once':22}{built.seconds:6.0f} s          peak {built.peak_bytes / 1e9:.2f} GB")
    print(f"speed: {theirs.seconds / ours.seconds:.1f} times")
    sizes = [abs(shift) for shift in shifts]
    print(f"Binoculars error: worst {max(sizes):.4f}, mean {fmean(sizes):.4f}, bias {fmean(shifts):+.4f}")


if __name__ == "__main__":
    main()
