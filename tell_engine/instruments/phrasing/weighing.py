"""From the phrasing model's scores to evidence, with the phrases that drove it."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tell_engine.evidence import Abstention, Evidence, Finding, Tell
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.instruments.phrasing.model import Ids, Lexicon, load_model
from tell_engine.instruments.phrasing.tokens import TOKEN
from tell_engine.instruments.rules.mentions import is_mentioned
from tell_engine.instruments.rules.rulebook import Rulebook
from tell_engine.text import OBJECT, Document, Prose, Span, per_block

NAME = "phrasing"
BLOCK_SCALE = "phrasing.paragraph"
MIN_BLOCK_WORDS = 15

PHRASE = Tell(
    "phrasing.passage",
    "The paragraph is worded as models word things, above all here.",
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
        if span := _driving_phrase(block.prose, own_scores, context.rulebook):
            findings.append(Finding(PHRASE, *block.back(*span), by_block[index]))

    fit = profile.features[NAME]
    low, high = fit.low(document.words), fit.high(document.words)
    rationale = (
        f"The phrasing scores {score:+.2f}; people's text of this length runs from {low:+.2f} to {high:+.2f}."
    )
    yield Evidence(NAME, NAME, llr, rationale, findings=findings, by_block=by_block, value=score)


def _driving_phrase(prose: Prose, scores: NDArray[np.float64], rulebook: Rulebook) -> Span | None:
    """The few words that rise highest above the rest of the block, of those that no rule has marked."""
    first, past, spans = _phrases(prose, rulebook)
    if not len(first):
        return None
    # Each token must pay its way, or the longest phrase would always win.
    running = np.concatenate([[0], np.cumsum(scores - scores.mean() - scores.std() / 2)])
    start, end = spans[np.argmax(running[past] - running[first])].tolist()
    return None if is_mentioned(prose, start, end) else (start, end)


@per_block
def _phrases(prose: Prose, rulebook: Rulebook) -> tuple[Ids, Ids, Ids]:
    """Each run of tokens that reads as a phrase: its first token, the one past its last, and its span."""
    tokens = [match.span() for match in TOKEN.finditer(prose.text)]
    padded = f" {prose.text} "
    opens = np.flatnonzero([padded[start + 1].isalnum() and padded[start] in ' ("—' for start, _ in tokens])
    closes = np.array([padded[end].isalnum() and padded[end + 1] not in "-/" for _, end in tokens])
    barred = np.array([prose.text[start] in f".!?{OBJECT}" for start, _ in tokens])
    starts, ends = np.transpose(tokens)
    for _, start, end in rulebook.matches(prose):
        barred[np.searchsorted(ends, start, "right") : np.searchsorted(starts, end)] = True
    first = np.repeat(opens, len(_PHRASE_TOKENS))
    past = np.minimum(first + np.tile(_PHRASE_TOKENS, len(opens)), len(tokens))
    bars = np.concatenate([[0], np.cumsum(barred)])
    whole = closes[past - 1] & (bars[past] == bars[first]) & (past - first >= _PHRASE_TOKENS[0])
    return first[whole], past[whole], np.column_stack([starts[first[whole]], ends[past[whole] - 1]])


INSTRUMENT = Instrument(NAME, measure, [PHRASE])
