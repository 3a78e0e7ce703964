"""The paragraphs that the adapter is trained on. None comes from a group that is held out."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tell_engine.instruments.sampling import MIN_PARAGRAPH_WORDS, text_for_probe
from tell_fit.corpus import HISTORY, LABELS, Row, capped
from tell_fit.examples import Example, examples, paragraphs_of
from tell_fit.noted import Noted
from tell_fit.vandalism import with_filler, without_dashes, without_marks

_HISTORY_A_TEXT, _OTHERS_A_TEXT = 9, 12
"""How many paragraphs are taken for each unit of the fit's size. The first is for each label."""
_ALL_UNMARKED_AT = 2500
"""From this size, every paragraph that an editor passed is used. They teach less than the marked ones."""
_DASHES_REPLACED, _MARKS_STRIPPED, _FILLER_ADDED = 0.5, 0.08, 0.04


class Lesson(NamedTuple):
    row: Row
    text: str
    notes: list[list[str]] | None = None
    """The kinds of note on each sentence, if an editor read it."""

    @property
    def shows_its_writer(self) -> bool:
        return self.text.count(" ") + 1 >= MIN_PARAGRAPH_WORDS


def lessons(rows: Sequence[Row], noted: Sequence[Noted], size: int, earlier: int) -> list[Lesson]:
    """In random order. An `earlier` pass of that size had the first paragraphs, so these are the next."""
    usable, total = [row for row in rows if row.label != "mixed" and not row.held_out], earlier + size
    chance, chosen = random.Random(earlier), []
    for label in LABELS[:2]:
        own = capped((r for r in usable if (r.file, r.label) == (HISTORY, label)), total * _HISTORY_A_TEXT)
        chosen += [
            Example(row, prose) for row in own[-size * _HISTORY_A_TEXT :] for prose in paragraphs_of(row)
        ]
    others = list(islice(examples([row for row in usable if row.file != HISTORY]), total * _OTHERS_A_TEXT))
    chosen += others[-size * _OTHERS_A_TEXT :]
    found = [
        *(damaged(Lesson(example.row, example.text), chance) for example in chosen),
        *_with_notes(noted, total / _ALL_UNMARKED_AT, chance),
    ]
    chance.shuffle(found)
    return found


def damaged(lesson: Lesson, chance: random.Random) -> Lesson:
    """People's and machines' text is damaged alike, so that hiding a habit gains little."""
    text = lesson.text
    if chance.random() < _DASHES_REPLACED:
        text = without_dashes(text, chance.choice(",,;:"))
    if chance.random() < _MARKS_STRIPPED:
        text = without_marks(text)
    if chance.random() < _FILLER_ADDED:
        text = with_filler(text)
    return Lesson(lesson.row, text)


def _with_notes(noted: Sequence[Noted], unmarked_share: float, chance: random.Random) -> Iterator[Lesson]:
    for row, document, notes in noted:
        for index, kinds in notes.items():
            text = text_for_probe(document.blocks[index].prose)
            if text and not row.held_out and (any(kinds) or chance.random() < unmarked_share):
                yield Lesson(row, text, kinds)
