"""TELL and its peers on the same documents: how well each separates, and how much it says to people.

    python -m venv ../peers && ../peers/bin/pip install slop-guard slopscore-lint
    python benchmarks/peers.py CORPUS --peers ../peers/bin

Each tool reads the same files with its default settings, and is ranked by its own overall score.
"""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
from timing import TELL, Command

from tell_engine.text import parse
from tell_fit.corpus import Row, capped, part_of, read_corpus
from tell_fit.evaluation.metrics import separation
from tell_fit.evaluation.tables import table

Results = dict[str, tuple[float, int]]
"""By file name: the score, higher for machine, and the number of findings."""


def output(command: Command, folder: Path) -> Any:
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout)


def tell(folder: Path, names: Sequence[str], _: Path) -> Results:
    documents = output([*TELL, "check", "--no-models", "--format", "json", *names], folder)["documents"]
    return {item["path"]: (item["total"], len(item["findings"])) for item in documents}


def slop_guard(folder: Path, names: Sequence[str], peers: Path) -> Results:
    # Its density is its score before rounding and clipping, which would tie most documents.
    documents = output([peers / "sg", "--json", *names], folder)
    return {item["source"]: (item["density"], len(item["violations"])) for item in documents}


def slopscore_lint(folder: Path, names: Sequence[str], peers: Path) -> Results:
    documents = output([peers / "slopscore-lint", "scan", "--format", "json", *names], folder)["files"]
    return {item["path"]: (item["slop_score"], item["findings"]) for item in documents}


TOOLS = {"TELL, without models": tell, "slop-guard": slop_guard, "slopscore-lint": slopscore_lint}


def figures(rows: dict[str, Row], results: Results) -> list[str]:
    found = separation(np.array([results[name][0] for name in rows]), list(rows.values()))
    people = [name for name, row in rows.items() if row.label == "human"]
    noise = (
        1000 * sum(results[name][1] for name in people) / sum(parse(rows[name].text).words for name in people)
    )
    return [f"{found.auroc.value:.3f}", f"{found.caught_at_1.value:.0%}", f"{noise:.2f}"]


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.option("--peers", type=click.Path(exists=True, resolve_path=True, path_type=Path), required=True)
@click.option("--most", default=100, show_default=True, help="Rows of each label from each file.")
def main(corpus: Path, peers: Path, most: int) -> None:
    chosen = capped((row for row in read_corpus(part_of(corpus, "eval")) if row.label != "mixed"), most)
    rows = {f"{number}.md": row for number, row in enumerate(chosen)}
    markdown = {name: row for name, row in rows.items() if row.file.startswith("markdown")}
    with tempfile.TemporaryDirectory() as scratch:
        for name, row in rows.items():
            Path(scratch, name).write_bytes(row.text.encode())
        results = {tool: run(Path(scratch), list(rows), peers) for tool, run in TOOLS.items()}
    for title, part in (("everything", rows), ("Markdown", markdown)):
        head = [f"{title}, {len(part):,} texts", "AUROC", "caught at 1%", "findings in 1,000 human words"]
        print(table(head, ([tool, *figures(part, results[tool])] for tool in TOOLS)), end="\n\n")


if __name__ == "__main__":
    main()
