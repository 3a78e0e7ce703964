"""A first check, later checks and the pre-commit hook, against slop-guard and an earlier TELL in one run.

    python benchmarks/reruns.py WORKSPACE --slop-guard ../peers/bin/sg --earlier ../old/.venv/bin/python

All run without models, on a copy of WORKSPACE. The hook gets changes to three files of middling size.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median

import click
from timing import Command, Cost, once, with_bytecode

CHECK = ("-m", "tell_server", "check", "--no-models")
_PROGRAM = click.Path(path_type=Path, exists=True)


def git(command: str, folder: Path) -> None:
    identity = "-c user.name=Test -c user.email=test@example.org"
    subprocess.run(f"git {identity} {command}".split(), cwd=folder, check=True, capture_output=True)


def measure(folder: Path, cache: Path, peer: Path, earlier: Path, runs: int) -> dict[str, Cost]:
    files, edits = sorted(folder.rglob("*.md"), key=lambda file: file.stat().st_size), count()
    middling = files[max(0, len(files) // 2 - 1) :][:3]

    def edit(*chosen: Path) -> None:
        for file in chosen:
            with file.open("a") as text:
                text.write(f"\nLet us delve into step {next(edits)}.\n")
        git("add .", folder)

    def forget() -> None:
        git("commit --allow-empty -m Old", folder)
        shutil.rmtree(cache / "results", ignore_errors=True)

    check, hook = [sys.executable, *CHECK, *files], [*CHECK, "--hook", *middling]
    steps: dict[str, tuple[Callable[[], None] | None, Command]] = {
        "slop-guard": (None, [peer, "--verbose", *files]),
        "earlier check": (None, [earlier, *CHECK, *files]),
        "first check": (forget, check),
        "check with nothing changed": (None, check),
        "check with one file changed": (lambda: edit(middling[0]), check),
        "earlier hook": (lambda: edit(*middling), [earlier, *hook]),
        "hook": (None, [sys.executable, *hook]),
        "hook tried again": (None, [sys.executable, *hook]),
    }
    for command in ("init", "add .", "commit -m Old"):
        git(command, folder)
    costs: dict[str, list[Cost]] = {name: [] for name in steps}
    with with_bytecode() as environment:
        for _ in range(runs + 1):
            for name, (prepare, command) in steps.items():
                if prepare:
                    prepare()
                own = cache / "earlier" if name.startswith("earlier") else cache
                costs[name].append(once(command, folder, environment | {"TELL_CACHE_DIR": str(own)}))
    return {name: Cost(*map(median, zip(*each[1:], strict=True))) for name, each in costs.items()}


@click.command(help=__doc__)
@click.argument("workspace", type=click.Path(path_type=Path, exists=True))
@click.option("--slop-guard", "peer", type=_PROGRAM, required=True, help="Its `sg` command.")
@click.option("--earlier", type=_PROGRAM, required=True, help="A Python that has the earlier TELL.")
@click.option("--runs", default=5)
def main(workspace: Path, peer: Path, earlier: Path, runs: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(workspace, Path(scratch, "workspace"))
        costs = measure(folder, Path(scratch, "cache"), peer.absolute(), earlier.absolute(), runs)
    print(f"Median of {runs} runs, and how many times as fast by the clock and by CPU time")
    for name, cost in costs.items():
        other = "earlier hook" if "hook" in name else "slop-guard"
        ratios = f"{costs[other].wall / cost.wall:5.1f} {costs[other].cpu / cost.cpu:5.1f}"
        print(f"  {name:<28} {cost.wall:5.2f} s {cost.cpu:5.2f} s of CPU  {ratios}  against {other}")


if __name__ == "__main__":
    main()
