"""The phrasing instrument: a linear model over common words, punctuation and word classes, in short runs.

It weighs the whole text, and each paragraph alone, and finds the habits in the heaviest paragraphs.
"""

import heapq
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from tell_engine.evidence import Abstention, Evidence, Finding, Search
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.instruments.phrasing.habits import PHRASE, RULE, uses_in
from tell_engine.instruments.phrasing.model import Ids, Lexicon, PhrasingModel, ids_of, load_model
from tell_engine.profile import Profile
from tell_engine.text import Document, Prose

NAME = "phrasing"
BLOCK_SCALE = "phrasing.paragraph"
MIN_BLOCK_WORDS = 15

_HIGH = 1.0
"""The LLR from which a paragraph is searched for habits, unless the whole text leans toward a machine."""
_MOST_PARAGRAPHS = 60
"""An editor searches them at every keystroke, and a book can have thousands."""


def measure(document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    profile = context.profile
    if NAME not in profile.scales or not document.blocks:
        yield Abstention(NAME, "the profile has no fit for it")
        return
    model = load_model(profile.folder)
    score = model.score(np.concatenate(document.parts.by_part(_ids, model.lexicon)))
    llr = profile.scales[NAME](score, document.words)

    by_block = paragraph_llrs(document, profile)
    searches = [
        Search(RULE, weight, partial(_habits, document, index, weight))
        for index in heapq.nlargest(_MOST_PARAGRAPHS, by_block, by_block.__getitem__)
        if (weight := max(by_block[index], llr)) >= _HIGH or llr > 0
    ]
    findings: list[Finding] = []
    if context.choices.insists_on(RULE):
        findings, searches = [finding for search in searches for finding in search.find()], []

    fit = profile.features[NAME]
    low, high = fit.low(document.words), fit.high(document.words)
    rationale = (
        f"The common words, their order and the punctuation score {score:+.2f}. "
        f"People's texts of this length usually score from {low:+.2f} to {high:+.2f}."
    )
    yield Evidence(
        NAME, NAME, llr, rationale, findings=findings, by_block=by_block, value=score, searches=searches
    )


def _habits(document: Document, index: int, llr: float) -> Iterator[Finding]:
    block = document.blocks[index]
    for habit, sentence in uses_in(block.prose, document.genre == "story"):
        yield Finding(habit, *block.back(*sentence), llr)


def _ids(blocks: Sequence[Prose], lexicon: Lexicon) -> Ids:
    return np.concatenate([ids_of(prose, lexicon) for prose in blocks])


def paragraph_llrs(document: Document, profile: Profile) -> dict[int, float]:
    """By the index of each block that is long enough to weigh."""
    return document.measure(_paragraph_llrs, profile) if BLOCK_SCALE in profile.scales else {}


def _paragraph_llrs(document: Document, profile: Profile) -> dict[int, float]:
    long = np.flatnonzero(document.lengths >= MIN_BLOCK_WORDS)
    scores = np.concatenate(document.parts.by_part(_scores_of_long, load_model(profile.folder)))
    llrs = profile.scales[BLOCK_SCALE].each(scores, document.lengths[long])
    return dict(zip(long.tolist(), llrs.tolist(), strict=True))


def _scores_of_long(blocks: Sequence[Prose], model: PhrasingModel) -> NDArray[np.float64]:
    long = (prose for prose in blocks if len(prose.words) >= MIN_BLOCK_WORDS)
    return model.scores_alone([ids_of(prose, model.lexicon) for prose in long])


INSTRUMENT = Instrument(NAME, measure, [PHRASE])
