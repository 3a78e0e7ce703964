"""From the phrasing model's scores to evidence, with the phrases that drove it."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tell_engine.evidence import Abstention, Evidence, Finding, Tell
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.instruments.phrasing.model import Ids, Lexicon, load_model
from tell_engine.instruments.phrasing.tokens import TOKEN
from tell_engine.instruments.rules.mentions import is_mentioned
from tell_engine.text import OBJECT, Document, Prose, Span, per_block

NAME = "phrasing"
BLOCK_SCALE = "phrasing.paragraph"
MIN_BLOCK_WORDS = 15

PHRASE = Tell(
    "phrasing.passage",
    "This paragraph is phrased as models phrase things, most of all here.",
    "No one phrase is a tell. Its common words, their order and its punctuation are, taken together, "
    "much likelier from a model than from a person. Its subject plays no part.",
    "Say the paragraph to someone without looking at it, and keep the words that you used.",
)

_SHOWN_FROM = 3.0
"""The LLR at which a paragraph is pointed at, in a text that reads as human."""
_IN_COMPANY = 1.0
"""How much less it takes, at most, where the whole text reads as machine."""
_PHRASE_TOKENS = range(3, 9)


@per_block
def _ids(prose: Prose, lexicon: Lexicon) -> Ids:
    return lexicon.block_ids(TOKEN.findall(prose.text))


def block_means(scores: NDArray[np.float64], sizes: Sequence[int]) -> NDArray[np.float64]:
    means: NDArray[np.float64] = np.add.reduceat(scores, np.cumsum(sizes) - sizes) / sizes
    return means


def measure(document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    profile = context.profile
    if NAME not in profile.scales or not document.blocks:
        yield Abstention(NAME, "the profile has no fit for it")
        return
    model = load_model(profile.folder)
    ids = [_ids(block.prose, model.lexicon) for block in document.blocks]
    sizes = [len(block) for block in ids]
    scores = model.token_scores(np.concatenate(ids))
    score = float(scores.mean())
    llr = profile.scales[NAME](score, document.words)

    words = np.array([len(block.prose.words) for block in document.blocks])
    llrs = profile.scales[BLOCK_SCALE].each(block_means(scores, sizes), words)
    by_block = {index: float(llrs[index]) for index in np.flatnonzero(words >= MIN_BLOCK_WORDS).tolist()}
    ends, bar = np.cumsum(sizes), _SHOWN_FROM - min(max(llr, 0.0), _IN_COMPANY)
    findings = []
    for index in (index for index, block_llr in by_block.items() if block_llr >= bar):
        block, own_scores = document.blocks[index], scores[ends[index] - sizes[index] + 1 : ends[index]]
        if span := _driving_phrase(block.prose, own_scores):
            findings.append(Finding(PHRASE, *block.back(*span), by_block[index]))

    fit = profile.features[NAME]
    low, high = fit.low(document.words), fit.high(document.words)
    rationale = (
        f"The phrasing scores {score:+.2f}; people's text of this length runs from {low:+.2f} to {high:+.2f}."
    )
    yield Evidence(NAME, NAME, llr, rationale, findings=findings, by_block=by_block, value=score)


def _driving_phrase(prose: Prose, scores: NDArray[np.float64]) -> Span | None:
    """The few words of one sentence that rise highest above the rest of the block."""
    starts, ends, spans = _phrases(prose)
    if not len(starts):
        return None
    running = np.concatenate([[0], np.cumsum(scores - scores.mean())])
    best = int(np.argmax(running[ends] - running[starts]))
    span = int(spans[starts[best], 0]), int(spans[ends[best] - 1, 1])
    return None if is_mentioned(prose, *span) else span


@per_block
def _phrases(prose: Prose) -> tuple[Ids, Ids, Ids]:
    """Every run of tokens that would read as a phrase, by its first and past-the-last token, and their spans."""
    spans = np.array([match.span() for match in TOKEN.finditer(prose.text)], np.int32)
    padded = f" {prose.text} "
    opens = np.array([padded[a + 1].isalnum() and padded[a] in ' ("—' for a, _ in spans.tolist()])
    closes = np.array([padded[b].isalnum() and padded[b + 1] not in "-/" for _, b in spans.tolist()])
    breaks = np.cumsum([prose.text[a] in f".!?{OBJECT}" for a, _ in spans.tolist()])
    starts = np.repeat(np.flatnonzero(opens), len(_PHRASE_TOKENS))
    lasts = starts + np.tile(_PHRASE_TOKENS, opens.sum()) - 1
    starts, lasts = starts[lasts < len(spans)], lasts[lasts < len(spans)]
    whole = closes[lasts] & (breaks[lasts] == breaks[starts])
    return starts[whole].astype(np.int32), lasts[whole].astype(np.int32) + 1, spans


INSTRUMENT = Instrument(NAME, measure, [PHRASE])
