"""The speed of `tell check --no-models`: against slop-guard on the same files, and at ten times the size.

    python -m venv ../peers && ../peers/bin/pip install slop-guard
    python benchmarks/check.py WORKSPACE... --slop-guard ../peers/bin/sg

Times are of whole commands, start-up included. Scaling is measured on the first workspace's text.
"""

import json
import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path

import click
from timing import TELL, Command, timed

CHECK = (*TELL, "check", "--no-models", "--no-cache")


def against_peer(workspace: Path, peer: Path, runs: int) -> None:
    files = sorted(workspace.resolve().rglob("*.md"))
    words = sum(len(file.read_bytes().split()) for file in files)
    ours, theirs = timed([[*CHECK, *files], [peer.absolute(), "--verbose", *files]], workspace, runs)
    print(f"{workspace.name}: {len(files)} files, {words:,} words with code, {os.cpu_count()} cores")
    for name, seconds in (("tell", ours), ("slop-guard", theirs)):
        rate = words / seconds.wall
        print(f"  {name:<11} {seconds.wall:5.2f} s  {seconds.cpu:5.2f} s of CPU  {rate:9,.0f} words/s")
    print(f"  {theirs.wall / ours.wall:.1f} times as fast; {theirs.cpu / ours.cpu:.1f} by CPU time")


def scaling(workspace: Path, folder: Path, runs: int) -> None:
    source = "\n\n".join(file.read_text("utf-8") for file in sorted(workspace.rglob("*.md")))
    paragraphs = distinct([part for part in source.split("\n\n") if "```" not in part and len(part) > 80])

    def text(count: int) -> str:
        return "\n\n".join(islice(paragraphs, count))

    def case(name: str, texts: list[str], rules: int = 0) -> Command:
        (folder / name).mkdir()
        for number, content in enumerate(texts):
            (folder / name / f"{number}.md").write_text(content, "utf-8")
        if rules:
            (folder / name / "pack.yaml").write_text(pack(source, rules))
            (folder / name / "tell.toml").write_text('packs = ["pack.yaml"]')
        return [*CHECK, name]

    same = [text(200)]
    cases = {
        "one file of 200 paragraphs": (case("short", same), case("long", [text(2000)])),
        "20 files": (
            case("few", [text(10) for _ in range(20)]),
            case("many", [text(10) for _ in range(200)]),
        ),
        "300 rules more": (case("small", same, 300), case("large", same, 3000)),
    }
    empty, *times = timed([case("empty", [""]), *(c for pair in cases.values() for c in pair)], folder, runs)
    print(f"Beyond start-up ({empty.cpu:.2f} s of CPU, {empty.megabytes:.0f} MB), and at ten times the size")
    for name, once, tenfold in zip(cases, times[::2], times[1::2], strict=True):
        small, large = once.cpu - empty.cpu, tenfold.cpu - empty.cpu
        little, much = once.megabytes - empty.megabytes, tenfold.megabytes - empty.megabytes
        print(f"  {name:<27} {small:5.2f} s {large:5.2f} s {large / small:4.1f} times", end="")
        print(f"  {little:4.0f} MB {much:4.0f} MB {much / little:4.1f} times")


def distinct(paragraphs: list[str]) -> Iterator[str]:
    """Without end, and never the same twice, since a repeated paragraph is measured only once."""
    return (f"{paragraph} ({number})" for number, paragraph in enumerate(cycle(paragraphs)))


def pack(source: str, size: int) -> str:
    """Rules of two words that the text does use, so that each has to be tried. JSON is YAML."""
    words = [word for word, _ in Counter(re.findall(r"\b[a-z]{5,}\b", source)).most_common(300)]
    prose = dict.fromkeys(("message", "rationale", "advice"), "Two words.")
    rules = [
        {"id": f"{first}-{second}", "phrases": [f"{first} {second}"], "examples": {"fires": ["-"]}, **prose}
        for first, second in islice(product(words, words), size)
    ]
    dates = {"measured": "2026-01-01", "half_life_months": 12}
    return json.dumps({"format": 1, "name": "many", "version": "1", **dates, "rules": rules})


@click.command(help=__doc__)
@click.argument("workspaces", nargs=-1, required=True, type=click.Path(path_type=Path, exists=True))
@click.option("--slop-guard", "peer", type=click.Path(path_type=Path, exists=True), help="Its `sg` command.")
@click.option("--runs", default=9)
def main(workspaces: tuple[Path, ...], peer: Path | None, runs: int) -> None:
    for workspace in workspaces if peer else ():
        against_peer(workspace, peer, runs)
    with tempfile.TemporaryDirectory() as folder:
        scaling(workspaces[0], Path(folder), runs)


if __name__ == "__main__":
    main()
