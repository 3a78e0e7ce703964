"""The text that a change adds, apart from what it only moves, wraps anew, converts or lightly corrects."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from tell_engine.assessment import MIN_WORDS, Assessment
from tell_engine.error_rate import false_positive_rate
from tell_engine.fusion import BANDS, band_of
from tell_engine.paragraphs import setup_of
from tell_engine.text import Block, Document, Mark
from tell_engine.text.ignores import Ignores
from tell_engine.text.offsets import OffsetMap
from tell_engine.text.prose import Kind, prose_of

_RUN = 4
"""Words in a run. Shorter runs recur by chance, and a small correction would leave few longer ones."""

Piece = tuple[Kind, str, tuple[Mark, ...]]
"""A block without its document, small enough to send between processes."""


class Added:
    """New text, weighed by itself.

    People's additions to a page score lower than texts in general, so the total of one is stretched. The
    fitted bar becomes the start of `elevated`. A total under zero stays as it is, and so do a `strong` one
    and that of a new page.
    """

    def __init__(self, assessment: Assessment, *, to_old_text: bool) -> None:
        document, context, total = assessment.document, assessment.context, assessment.fusion.total
        bar = context.profile.added_bars.get(setup_of(context)) if to_old_text else None
        if bar and 0 < total < (top := BANDS["strong"]):
            total = float(np.interp(total, [0, bar(document.words), top], [0, BANDS["elevated"], top]))
        self.words, self.total, self.to_old_text = document.words, total, to_old_text
        self.band = band_of(total) if assessment.fusion.rows else None
        """None where it could not be weighed."""
        self.rate = false_positive_rate(assessment, added=bar is not None)
        self.pieces = [(block.prose.kind, block.prose.text, block.prose.marks) for block in document.blocks]

    @property
    def stands_out(self) -> bool:
        return self.total >= BANDS["elevated"]


def wording_of(document: Document) -> set[int]:
    """What `new_text` needs to know of an old text: a hash of each run of words, and of each block."""
    return {*_runs(document), *(hash(tuple(block.prose.words)) for block in document.blocks)}


def new_text(document: Document, old: Container[int]) -> Document:
    """The blocks in which most words belong to no run that the `old` wording has."""
    is_old = np.zeros(document.words, bool)
    for start, run in enumerate(_runs(document)):
        if run in old:
            is_old[start : start + _RUN] = True
    by_block = zip(document.blocks, np.split(is_old, np.cumsum(document.lengths)), strict=False)
    new = [b for b, own in by_block if 2 * own.sum() < len(own) and hash(tuple(b.prose.words)) not in old]
    return replace(document, blocks=new, whole=document)


def joins_old_text(new: Document) -> bool:
    """A stub that was too short to weigh counts as a new page."""
    return new.whole is not None and new.whole.words - new.words >= MIN_WORDS


def pooled(pieces: Iterable[Piece]) -> Document:
    """The new text of several files as one document."""
    blocks, start = [], 0
    for piece in pieces:
        blocks.append(Block(prose := prose_of(*piece), OffsetMap(shift=start), None))
        start += len(prose.text) + 1
    return Document("\n".join(block.prose.text for block in blocks), blocks, Ignores({}))


def _runs(document: Document) -> Iterator[int]:
    """They cross from one block to the next, since each format cuts the same text in its own way."""
    words = list(chain.from_iterable(block.prose.words for block in document.blocks))
    return map(hash, zip(*(words[start:] for start in range(_RUN)), strict=False))
