"""Texts whose sentences an editor has read, from the corpus's `notes.jsonl`."""

import json
import lzma
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tell_engine.text import Document, parse
from tell_fit.corpus import Row


class Noted(NamedTuple):
    row: Row
    document: Document
    notes: dict[int, list[list[str]]]
    """For each block that the editor read whole, the kinds of note on each of its sentences."""


def read_noted(corpus: Path, rows: Sequence[Row]) -> Iterator[Noted]:
    by_id = {row.id: row for row in rows}
    for path in sorted(corpus.glob("notes.jsonl*")):
        with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as lines:
            for labelled in map(json.loads, lines):
                if row := by_id.get(labelled["id"]):
                    yield _placed(row, labelled["sentences"])


def _placed(row: Row, sentences: list[tuple[int, int, list[str]]]) -> Noted:
    def notes_at(start: int, end: int) -> list[str] | None:
        return next((kinds for first, last, kinds in sentences if first <= (start + end) // 2 < last), None)

    document, notes = parse(row.text), {}
    for index, block in enumerate(document.blocks):
        found = [notes_at(*block.back(*span)) for span in block.prose.sentences]
        if None not in found:
            notes[index] = [kinds or [] for kinds in found]
    return Noted(row, document, notes)
