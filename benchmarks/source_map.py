"""Checks the source map on the Markdown specs' examples, and every finding on a corpus's Markdown.

    python benchmarks/source_map.py CORPUS [--most N]

CORPUS holds markdown-spec/*.json, and fit/markdown-*.jsonl.xz. Workspaces can be added with --also FOLDER.
"""

import html
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from tell_engine.text import parse
from tell_engine.text.tidy import tidy
from tell_fit.corpus import capped, read_rows
from tell_server.check.batch import Checked
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings
from tell_server.output.as_json import file_part
from tell_server.output.view import View
from tell_server.workspace.discovery import discover
from tell_server.workspace.files import read_text

LINE_ENDS = ("\n", "\r\n", "\r")


def misplaced_letters(source: str) -> Iterator[str]:
    """Each letter of the prose must lead back to a stretch of the source that spells it, in order."""
    reached = 0
    for block in parse(source).blocks:
        for letter in re.finditer(r"\w", block.prose.text):
            start, end = block.back(*letter.span())
            spelt = html.unescape(source[start:end])
            if start < reached or letter[0] not in spelt + tidy(spelt)[0]:
                yield f"{letter[0]!r} maps to {source[start:end]!r} at {start}"
            reached = start


def findings_of(source: str) -> list[dict]:
    checker = Checker(Settings())
    return file_part(View(Checked(Path("text.md"), checker, checker.check(parse(source)))))["findings"]


def misplaced_findings(source: str) -> tuple[int, list[str]]:
    """Offsets, lines and columns must each give a finding's text, and CRLF must change only the offsets."""
    faults, seen = [], []
    for line_end in LINE_ENDS[:2]:
        text = source.replace("\n", line_end)
        lines, findings = text.split(line_end), findings_of(text)
        for f in findings:
            at_its_column = lines[f["line"] - 1][f["column"] - 1 :].startswith(f["text"].split(line_end)[0])
            if not f["text"] or text[f["start"] : f["end"]] != f["text"] or not at_its_column:
                faults.append(f"{f['rule']} is misplaced at line {f['line']}")
        seen.append(
            [(f["rule"], f["line"], f["column"], f["text"].replace(line_end, "\n")) for f in findings]
        )
    return len(seen[0]), faults + ["CRLF changes the findings"] * (seen[0] != seen[1])


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(path_type=Path, exists=True))
@click.option("--most", default=150, help="Texts from each of the corpus's files.")
@click.option("--also", multiple=True, type=click.Path(path_type=Path, exists=True))
def main(corpus: Path, most: int, also: tuple[Path, ...]) -> None:
    examples = [e for file in corpus.glob("markdown-spec/*.json") for e in json.loads(file.read_bytes())]
    faults = [
        f"example {example['example']}, {line_end!r}: {fault}"
        for example in examples
        for line_end in LINE_ENDS
        for fault in misplaced_letters(example["markdown"].replace("\n", line_end))
    ]
    print(f"{len(examples)} spec examples in LF, CRLF and CR: {len(faults)} letters misplaced")

    rows = capped((row for file in corpus.glob("fit/markdown-*") for row in read_rows(file)), most)
    texts = {row.id: row.text for row in rows} | {str(path): read_text(path) for path in discover(also)[0]}
    findings, before = 0, len(faults)
    for name, text in texts.items():
        count, found = misplaced_findings(re.sub(r"\r\n?", "\n", text))
        findings += count
        faults += [f"{name}: {fault}" for fault in found]
    print(f"{findings:,} findings in {len(texts):,} texts, in LF and CRLF: {len(faults) - before} faults")
    sys.exit("\n".join(faults[:20]) or 0)


if __name__ == "__main__":
    main()
