"""How long the fast pre-commit hook takes on three ordinary files, start-up included.

    python benchmarks/hook.py WORKSPACE

It stages a change to the three Markdown files of middling size in WORKSPACE, in a scratch repository.
"""

import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import click
import yaml
from timing import TELL, timed

HOOKS = Path(__file__).parents[1] / ".pre-commit-hooks.yaml"


@click.command(help=__doc__)
@click.argument("workspace", type=click.Path(path_type=Path, exists=True))
@click.option("--runs", default=9)
def main(workspace: Path, runs: int) -> None:
    by_size = sorted(workspace.rglob("*.md"), key=lambda file: file.stat().st_size)
    files = by_size[max(0, len(by_size) // 2 - 1) :][:3]
    names = [f"{number}.md" for number in range(len(files))]
    _, *arguments = shlex.split(yaml.safe_load(HOOKS.read_bytes())[0]["entry"])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def git(command: str) -> None:
            identity = "-c user.name=Test -c user.email=test@example.org"
            subprocess.run(f"git {identity} {command}".split(), cwd=folder, check=True, capture_output=True)

        for file, name in zip(files, names, strict=True):
            shutil.copyfile(file, folder / name)
        for command in ("init", "add .", "commit -m Old"):
            git(command)
        for name in names:
            with (folder / name).open("a") as text:
                text.write("\nLet us delve into one more thing.\n")
        git("add .")
        [seconds] = timed([[*TELL, *arguments, *names]], folder, runs)
    words = sum(len(file.read_bytes().split()) for file in files)
    print(f"{len(files)} files, {words:,} words, median of {runs} runs")
    print(f"  {seconds.wall:.2f} s, and {seconds.cpu:.2f} s of CPU")


if __name__ == "__main__":
    main()
