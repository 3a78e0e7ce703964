"""The phrasing instrument: a linear model over common words, punctuation and word classes, in short runs.

It weighs the whole text, and each paragraph alone, and names the habit behind the heaviest paragraphs.
"""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tell_engine.evidence import Abstention, Evidence, Finding
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.instruments.phrasing.habits import PHRASE, is_faint
from tell_engine.instruments.phrasing.model import Ids, Lexicon, PhrasingModel, ids_of, load_model, text_score
from tell_engine.instruments.phrasing.reasons import reason_for
from tell_engine.profile import Profile
from tell_engine.text import Document, Prose

NAME = "phrasing"

_SHOWN_FROM = 3.0
"""The LLR at which a paragraph is pointed at, in a text that reads as human."""
_IN_COMPANY = 1.0
"""How much less it takes, at most, where the whole text reads as machine."""
_PLACES, _WORDS_A_PLACE = 3, 1000
"""Where every paragraph reads as machine, a mark on each would tell the writer nothing."""


def measure(document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    profile = context.profile
    if NAME not in profile.scales or not document.blocks:
        yield Abstention(NAME, "the profile has no fit for it")
        return
    model = load_model(profile.folder)
    score = text_score(np.concatenate(document.parts.by_part(_ids, model.lexicon)), model)
    llr = profile.scales[NAME](score, document.words)

    by_block = paragraph_llrs(document, profile)
    bar = _SHOWN_FROM - min(max(llr, 0.0), _IN_COMPANY)
    heaviest = heapq.nlargest(_PLACES + document.words // _WORDS_A_PLACE, by_block, by_block.__getitem__)
    reasons = _reasons(document, context, {i: by_block[i] for i in heaviest if by_block[i] >= bar})
    # The lower bar is only for paragraphs where there is a clear habit to name.
    findings = [
        finding for finding in reasons.values() if finding.llr >= _SHOWN_FROM or not is_faint(finding)
    ]

    fit = profile.features[NAME]
    low, high = fit.low(document.words), fit.high(document.words)
    rationale = (
        f"The common words, their order and the punctuation score {score:+.2f}. "
        f"People's texts of this length usually score from {low:+.2f} to {high:+.2f}."
    )
    yield Evidence(NAME, NAME, llr, rationale, findings=findings, by_block=by_block, value=score)


def _ids(blocks: Sequence[Prose], lexicon: Lexicon) -> Ids:
    return np.concatenate([ids_of(prose, lexicon) for prose in blocks])


def explain(document: Document, context: Context, blocks: Sequence[int]) -> dict[int, Finding]:
    """A finding for each of these blocks, whichever instrument scored it high."""
    if NAME not in context.profile.scales or not blocks:
        return {}
    llrs = paragraph_llrs(document, context.profile)
    return _reasons(document, context, {index: llrs.get(index, 0.0) for index in blocks})


def _reasons(document: Document, context: Context, llrs: dict[int, float]) -> dict[int, Finding]:
    model = load_model(context.profile.folder)
    return {i: finding for i, llr in llrs.items() if (finding := reason_for(document, i, llr, model))}


INSTRUMENT = Instrument(NAME, measure, [PHRASE])


BLOCK_SCALE = "phrasing.paragraph"
MIN_BLOCK_WORDS = 15


def paragraph_scores(paragraphs: Sequence[Prose], model: PhrasingModel) -> list[float]:
    """Remembered as `per_block` would, but worked out for all the new ones at once, which is far quicker."""
    if new := [prose for prose in paragraphs if model not in prose.measured]:
        scores = model.scores_alone([ids_of(prose, model.lexicon) for prose in new])
        for prose, score in zip(new, scores.tolist(), strict=True):
            prose.measured[model] = score
    return [prose.measured[model] for prose in paragraphs]


def paragraph_llrs(document: Document, profile: Profile) -> dict[int, float]:
    """By the index of each block that is long enough to weigh."""
    return document.measure(_paragraph_llrs, profile) if BLOCK_SCALE in profile.scales else {}


def _paragraph_llrs(document: Document, profile: Profile) -> dict[int, float]:
    long = np.flatnonzero(document.lengths >= MIN_BLOCK_WORDS)
    scores = np.concatenate(document.parts.by_part(_scores_of_long, load_model(profile.folder)))
    llrs = profile.scales[BLOCK_SCALE].each(scores, document.lengths[long])
    return dict(zip(long.tolist(), llrs.tolist(), strict=True))


def _scores_of_long(blocks: Sequence[Prose], model: PhrasingModel) -> NDArray[np.float64]:
    return np.array(
        paragraph_scores([prose for prose in blocks if len(prose.words) >= MIN_BLOCK_WORDS], model)
    )
