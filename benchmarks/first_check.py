"""A default check with the models and no scores in the cache, against an earlier TELL in one run.

    python benchmarks/first_check.py WORKSPACE --earlier ../old/.venv/bin/python

Downloads and builds are not timed. Each side has a cache of its own, which starts with links to your models.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click
from timing import once, with_bytecode

from tell_models import cache_dir

CHECK = ("-m", "tell_server", "check", "--format", "json")
WARM_UP = (
    "This paragraph is long enough for the models to read, so that they are built before the clock starts. "
    * 4
)


def measure(python: Path, files: list[Path], folder: Path, environment: dict[str, str]) -> float:
    for part in ("downloads", "pairs"):
        left_out = shutil.ignore_patterns("scores.sqlite*", "*.lock")
        shutil.copytree(cache_dir() / part, folder / "cache" / part, ignore=left_out, copy_function=os.link)
    environment = environment | {"TELL_CACHE_DIR": str(folder / "cache")}
    (folder / "first.md").write_text(WARM_UP, encoding="utf-8")
    once([python, *CHECK, "first.md"], folder, environment)
    cost = once(command := [python, *CHECK, *files], folder, environment)
    output = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=True).stdout
    sampled = [document["sampled"] for document in json.loads(output)["documents"] if document["sampled"]]
    read, readable = (sum(each[key] for each in sampled) for key in ("paragraphs", "of"))
    print(f"{folder.name:8}{cost.wall:7.1f} s {cost.cpu:7.1f} s of CPU {cost.megabytes:6.0f} MB", end="")
    print(f"   read {read:,} of {readable:,} paragraphs in {len(sampled)} files", flush=True)
    return cost.cpu


@click.command(help=__doc__)
@click.argument("workspace", type=click.Path(path_type=Path, exists=True))
@click.option("--earlier", type=click.Path(path_type=Path, exists=True), required=True, help="Its Python.")
@click.option("--every", default=1, help="Take only every so many of the files, in the order of their names.")
def main(workspace: Path, earlier: Path, every: int) -> None:
    files = sorted(workspace.absolute().rglob("*.md"))[::every]
    # A hard link cannot leave its file system.
    with tempfile.TemporaryDirectory(dir=cache_dir().parent) as scratch, with_bytecode() as environment:
        before = measure(earlier.absolute(), files, Path(scratch, "earlier"), environment)
        now = measure(Path(sys.executable), files, Path(scratch, "now"), environment)
    print(f"{len(files)} files: {before / now:.2f} times as fast, by CPU time")


if __name__ == "__main__":
    main()
