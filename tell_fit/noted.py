"""Texts whose sentences an editor has read, from the corpus's `notes.jsonl` and from `labels/`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tell_engine.instruments.sampling import text_for_probe
from tell_engine.stored import stored
from tell_engine.text import Document, parse
from tell_fit.corpus import Row, json_lines

_MORE_LABELS = Path(__file__).with_name("labels") / "notes-fit.jsonl"
"""A model's labels for more texts of the shipped profile's corpus. They hold ids and offsets, and no text."""


class Noted(NamedTuple):
    row: Row
    document: Document
    notes: dict[int, list[list[str]]]
    """For each paragraph that the editor read whole, the kinds of note on each of its sentences."""


def read_noted(corpus: Path, rows: Sequence[Row]) -> Iterator[Noted]:
    by_id = {row.id: row for row in rows}
    for path in [*sorted(corpus.glob("notes.jsonl*")), _MORE_LABELS]:
        for name, sentences in read_labels(path).items():
            if row := by_id.get(name):
                yield _placed(row, sentences)


def read_labels(path: Path) -> dict[str, list[tuple[int, int, list[str]]]]:
    """By each text's id: where its sentences start and end, and the kinds of note on them."""
    with stored(path, "labelled sentences"):
        return {
            row["id"]: [(int(start), int(end), list(kinds)) for start, end, kinds in row["sentences"]]
            for row in json_lines(path)
        }


def _placed(row: Row, sentences: list[tuple[int, int, list[str]]]) -> Noted:
    def notes_at(start: int, end: int) -> list[str] | None:
        return next((kinds for first, last, kinds in sentences if first <= (start + end) // 2 < last), None)

    document, notes = parse(row.text), {}
    for index, block in enumerate(document.blocks):
        found = [notes_at(*block.back(*span)) for span in block.prose.sentences]
        if None not in found and text_for_probe(block.prose):
            notes[index] = [kinds or [] for kinds in found]
    return Noted(row, document, notes)
