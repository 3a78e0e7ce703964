"""Each paragraph weighed alone, under the same policy as a whole document."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tell_engine.evidence import Evidence, Figure
from tell_engine.fusion import fuse_each
from tell_engine.instruments.contract import Context
from tell_engine.instruments.registry import instruments
from tell_engine.profile import WITHOUT_MODELS, Profile
from tell_engine.text import Document, Prose

Totals = NDArray[np.float64]
"""The total of each block. It is NaN unless the block is a paragraph that some instrument has read."""


@dataclass(frozen=True)
class Paragraph:
    block: int
    start: int
    end: int
    total: float
    figures: Mapping[str, Figure]
    weighed: bool
    """False where a total of 0 only means that no instrument read the paragraph."""


def setup_of(context: Context) -> str:
    """Which of the profile's confidences and error rates apply. An uncalibrated pair adds no evidence."""
    return (context.pair and context.profile.calibration_for(context.pair)) or WITHOUT_MODELS


def needs_models(instrument: str, context: Context) -> bool:
    """Whether the instrument was fitted only with the models on. Where one speaks, their setup applies."""
    confidences = context.profile.confidences
    return instrument in confidences.get(setup_of(context), {}).keys() - confidences.get(WITHOUT_MODELS, {})


def is_paragraph(prose: Prose) -> bool:
    return prose.kind in ("paragraph", "item")


def weigh_paragraphs(document: Document, context: Context, evidence: Sequence[Evidence]) -> Totals:
    """`evidence` is as the instruments gave it."""
    evidence, size = [item for item in evidence if item.by_block], len(document.blocks)
    scores, (weighed, by_models) = np.zeros((len(evidence), size)), np.zeros((2, size), bool)
    setups = setup_of(context), WITHOUT_MODELS
    for item in evidence:
        if needs_models(item.instrument, context):
            by_models[list(item.by_block)] = True
    for row, item in zip(scores, evidence, strict=True):
        blocks, llrs = np.fromiter(item.by_block, int), np.fromiter(item.by_block.values(), float)
        words = document.lengths[blocks]
        either = [_confidences(context.profile, setup, item.instrument, words) for setup in setups]
        row[blocks] = llrs * (item.confidence * np.where(by_models[blocks], *either))
        weighed[blocks] = True
    weighed &= document.parts.numbers(is_paragraph) > 0
    totals = np.full(size, np.nan)
    totals[weighed] = fuse_each(scores[:, weighed], [item.group for item in evidence])
    return totals


def paragraph_at(index: int, document: Document, context: Context, total: float) -> Paragraph:
    block, weighed = document.blocks[index], not math.isnan(total)
    figures: dict[str, Figure] = {}
    for instrument in instruments():
        if instrument.figures:
            figures |= instrument.figures(block.prose, context)
    return Paragraph(index, *block.span, total if weighed else 0.0, figures, weighed)


def _confidences(
    profile: Profile, setup: str, instrument: str, words: NDArray[np.int64]
) -> NDArray[np.float64] | float:
    """A profile that has no fit for paragraphs trusts an instrument as it does for whole documents."""
    if by_length := profile.paragraph_confidences.get(setup, {}).get(instrument):
        return by_length.each(words)
    return profile.confidences.get(setup, {}).get(instrument, 1)
