"""The time and memory of `tell report` on 100,000 words of prose, and on ten times as many.

    python benchmarks/report.py WORKSPACE [--models]

The workspace's files are repeated up to each size. Every block of every copy ends in a word of its own,
so that neither the cache of measurements nor the cache of model scores has met it before.
"""

import random
import string
import sys
import tempfile
from itertools import count
from pathlib import Path

import click
from timing import TELL, Command, Cost, once, timed

from tell_engine.text import parse

WORDS = 100_000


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


def command(folder: Path, *options: str) -> Command:
    return [*TELL, "report", folder, "-o", folder.with_suffix(".html"), *options]


def show(name: str, cost: Cost) -> None:
    print(f"  {name:<30} {cost.wall:6.1f} s  {cost.cpu:6.1f} s of CPU  {cost.megabytes:6,.0f} MB")


@click.command(help=__doc__)
@click.argument("workspace", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--runs", default=3, show_default=True, help="The median of so many, without models.")
@click.option(
    "--models", is_flag=True, help="Also run once with the models, which should be fetched already."
)
def main(workspace: Path, runs: int, models: bool) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        usual, tenfold = (
            grown(workspace, scratch / "usual", WORDS),
            grown(workspace, scratch / "tenfold", 10 * WORDS),
        )
        small, large = timed([command(folder, "--no-models") for folder in (usual, tenfold)], scratch, runs)
        show("usual, without models", small)
        show("tenfold, without models", large)
        if models:
            show("usual, with models", once(command(usual), scratch))
    wall, cpu = large.wall / small.wall, large.cpu / small.cpu
    print(f"Ten times the words: {wall:.1f} times the time, {cpu:.1f} times the CPU.")


if __name__ == "__main__":
    main()
