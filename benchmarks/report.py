"""The time and memory of `tell report` on 100,000 words of prose, and on ten times as many.

    python benchmarks/report.py WORKSPACE [--models]

The workspace's files are repeated up to each size. Every block of every copy ends in a word of its own,
so that neither the cache of measurements nor the cache of model scores has met it before.
"""

import os
import random
import string
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click
from timing import TELL

from tell_engine.text import parse

WORDS = 100_000


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def grown(workspace: Path, folder: Path, size: int) -> Path:
    documents = [parse(file.read_text("utf-8")) for file in sorted(workspace.rglob("*.md"))]
    if not any(document.words for document in documents):
        sys.exit(f"{workspace}: no Markdown prose here")
    folder.mkdir()
    words = 0
    for number in count():
        if number % len(documents) == 0:
            mark = " " + "".join(random.choices(string.ascii_lowercase, k=6))
        document = documents[number % len(documents)]
        ends = sorted(block.span[1] for block in document.blocks)
        pieces = (document.source[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True))
        (folder / f"{number}.md").write_text(mark.join(pieces), "utf-8")
        if (words := words + document.words + len(ends)) >= size:
            print(f"{folder.name}: {number + 1} files, {words:,} words of prose")
            return folder


def cost(folder: Path, *options: str) -> Cost:
    started = time.perf_counter()
    command = [*TELL, "report", folder, "-o", folder.with_suffix(".html"), *options]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("tell report failed")
    in_a_megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return Cost(
        time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / in_a_megabyte
    )


def show(name: str, costs: list[Cost]) -> Cost:
    middle = Cost(*map(median, zip(*costs, strict=True)))
    print(f"  {name:<15} {middle.wall:6.1f} s  {middle.cpu:6.1f} s of CPU  {middle.megabytes:6,.0f} MB")
    return middle


@click.command(help=__doc__)
@click.argument("workspace", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--runs", default=3, show_default=True, help="The median of so many, without models.")
@click.option(
    "--models", is_flag=True, help="Also run once with the models, which should be fetched already."
)
def main(workspace: Path, runs: int, models: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        usual = grown(workspace, Path(scratch, "usual"), WORDS)
        small = show("without models", [cost(usual, "--no-models") for _ in range(runs)])
        if models:
            show("with models", [cost(usual)])
        tenfold = grown(workspace, Path(scratch, "tenfold"), 10 * WORDS)
        large = show("without models", [cost(tenfold, "--no-models") for _ in range(runs)])
    wall, cpu = large.wall / small.wall, large.cpu / small.cpu
    print(f"Ten times the words: {wall:.1f} times the time, {cpu:.1f} times the CPU.")


if __name__ == "__main__":
    main()
