"""How often does `--fail-on-worse` stop a person's change, and how often a machine's?

python benchmarks/worse_gate.py CORPUS/eval [--texts 200]
"""

import argparse
import random
from pathlib import Path

from tell_engine.text import parse
from tell_fit.corpus import read_rows
from tell_server.check.checker import Checker
from tell_server.check.gates import how_worse
from tell_server.config.settings import Settings

Change = tuple[list[str], str]
"""The file's old text, or none for a new file, and its new text."""


def appended(olds: list[str], additions: list[str]) -> list[Change]:
    return [([old], f"{old}\n\n{added}") for old, added in zip(olds, reversed(additions), strict=False)]


def without_last_third(text: str) -> str:
    return text[: text.rfind("\n", 0, len(text) * 2 // 3) + 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--texts", type=int, default=200)
    options = parser.parse_args()

    rows = [row for file in sorted(options.corpus.glob("markdown-*.jsonl.xz")) for row in read_rows(file)]
    rows = [row for row in rows if 2_000 <= len(row.text) <= 20_000]
    human, machine = (
        random.Random(0).sample([row.text for row in rows if row.label == label], options.texts)
        for label in ("human", "machine")
    )
    checker = Checker(Settings())
    strong = [text for text in machine if checker.check(parse(text)).fusion.band == "strong"]
    changes: dict[str, list[Change]] = {
        "a new human file": [([], text) for text in human],
        "a human file gains its own last third": [([without_last_third(text)], text) for text in human],
        "a new machine file": [([], text) for text in machine],
        "a machine file is appended to a human one": appended(human, machine),
        "a machine file is appended to a strong one": appended(strong, machine),
        "a human file is appended to a strong one": appended(strong, human),
    }
    print("| change | stopped by the check |\n| --- | --- |")
    for name, each in changes.items():
        failed = sum(how_worse(parse(new), before, checker) is not None for before, new in each)
        print(f"| {name} | {failed} of {len(each)} |")


if __name__ == "__main__":
    main()
