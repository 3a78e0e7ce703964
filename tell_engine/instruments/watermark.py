"""Finds a generator's watermark: more of the tokens that a secret key favours than chance would give."""

import math
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tell_engine.evidence import Evidence, Finding, Tell
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.providers import Providers, Request
from tell_engine.text import Document

NAME = "watermark"
FOUND_BELOW = 1e-5
"""The p-value, after allowing for every key and every stretch that was tried."""

_SHORTEST_STRETCH = 32
_MOST_LLR = 20.0

MARKED = Tell(
    "watermark.marked",
    "This passage has the hidden watermark of a text generator.",
    "A generator marks its text by preferring words that a secret key picks. This passage has far more "
    "of them than a person would use by chance. The start and end of the passage are estimates.",
    "If a model wrote this passage, tell your readers so.",
)


class Draws(NamedTuple):
    """One key's test of one text. Each array has an entry for each token with enough tokens before it."""

    scheme: str
    trials: int
    """Draws for each token: one for a green list, and one a layer for SynthID-Text."""
    chance: float
    """The probability that a draw is a hit, in text that was written without the key."""
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    hits: NDArray[np.int64]
    seeds: NDArray[np.int64]
    """Equal for tokens whose draws must come out the same."""


def subjects(document: Document) -> list[str]:
    """Reads the prose, so that line wrapping and invisible characters cannot hide a mark.

    Block quotes are not prose, so quoting watermarked text is not reported.
    """
    return [block.prose.text for block in document.blocks]


def request(document: Document, context: Context, providers: Providers) -> Request | str | None:
    if provider := providers.watermarks():
        return Request(provider, subjects(document)) if document.blocks else "there is no prose"
    no_keys = "it needs the generator's keys, from --watermarks or TELL_WATERMARKS"
    return no_keys if context.choices.asks_for(NAME) else None


def log_tail(hits: int, trials: int, chance: float) -> float:
    """The log of the exact chance of so many hits or more. The normal curve overstates short texts."""
    counts = np.arange(hits, trials)
    steps = np.log((trials - counts) / (counts + 1) * chance / (1 - chance))
    ways = math.lgamma(trials + 1) - math.lgamma(hits + 1) - math.lgamma(trials - hits + 1)
    first = ways + hits * math.log(chance) + (trials - hits) * math.log1p(-chance)
    return min(0.0, first + float(np.logaddexp.reduce(np.cumsum(steps), initial=0.0)))


def measure(document: Document, context: Context) -> Iterator[Evidence]:
    read: Mapping[str, Mapping[str, Draws]] = context.read(NAME)
    blocks = {index: read[text] for index, text in enumerate(subjects(document)) if text in read}
    keys = next(iter(blocks.values()), {})
    for key in keys:
        yield _weigh(key, {index: draws[key] for index, draws in blocks.items()}, len(keys), document)


def _weigh(key: str, blocks: Mapping[int, Draws], keys: int, document: Document) -> Evidence:
    evidence = partial(Evidence, f"{NAME}.{key}", NAME, asked_for=True)
    scheme, trials, chance, *_ = next(iter(blocks.values()))
    tokens = _tokens(blocks)
    hits = tokens[:, 3]
    if not len(hits):
        return evidence(0.0, "The text has too few tokens to test.")
    tails = {
        (a, b): log_tail(int(hits[a:b].sum()), (b - a) * trials, chance) for a, b in _stretches(len(hits))
    }
    start, end = min(tails, key=tails.__getitem__)
    log_p = min(0.0, tails[start, end] + math.log(len(tails) * keys))
    rate, p = float(hits[start:end].mean()) / trials, _p_value(log_p)
    where = f"its {len(hits):,}" if end - start == len(hits) else f"the most suspect {end - start} of its"
    rationale = (
        f"In {where} distinct tokens (words or parts of words), {rate:.0%} of the {scheme} tests match "
        f"the key; people's text averages {chance:.0%} by chance ({p})."
    )
    if log_p >= math.log(FOUND_BELOW):
        return evidence(0.0, f"Not found. {rationale}", value=log_p / math.log(10))

    # 1/sqrt(p) - 1 averages one over unmarked text, as a likelihood ratio must.
    llr = min(_MOST_LLR, -log_p / 2 + math.log1p(-math.exp(log_p / 2)))
    rate = min(rate, 0.99)
    gains = hits * math.log(rate / chance) + (trials - hits) * math.log((1 - rate) / (1 - chance))
    places = [place for a, b in _marked(gains) for place in _places(tokens[a:b], document)]
    detail = f'It matches the key "{key}". A match this good is very unlikely by chance ({p}).'
    return evidence(
        llr,
        rationale,
        findings=[Finding(MARKED, *span, llr, detail=detail) for _, span in places],
        by_block={block: llr for block, _ in places},
        value=log_p / math.log(10),
        fact=f'{scheme} watermark "{key}" found ({p})',
    )


def _tokens(blocks: Mapping[int, Draws]) -> NDArray[np.int64]:
    """Block, start, end and hits. Repeats are left out, or one lucky phrase could look like a mark."""
    rows = [np.column_stack([np.full(len(d.hits), i), d.starts, d.ends, d.hits]) for i, d in blocks.items()]
    firsts = np.unique(np.concatenate([draws.seeds for draws in blocks.values()]), return_index=True)[1]
    return np.concatenate(rows)[np.sort(firsts)]


def _stretches(tokens: int) -> Iterator[tuple[int, int]]:
    """The whole text and overlapping parts of it, so that one marked paragraph is found in a long text."""
    yield 0, tokens
    size = _SHORTEST_STRETCH
    while size < tokens:
        yield from ((start, start + size) for start in (*range(0, tokens - size, size // 2), tokens - size))
        size *= 2


def _marked(gains: NDArray[np.float64]) -> list[tuple[int, int]]:
    """The run of tokens with the most evidence, and every other run that is significant by itself."""
    runs: list[tuple[int, int]] = []
    left, enough = [(0, len(gains))], math.log(len(gains) / FOUND_BELOW)
    while left:
        low, high = left.pop()
        sums = np.concatenate([[0], np.cumsum(gains[low:high])])
        end = int(np.argmax(sums - np.minimum.accumulate(sums)))
        start = int(np.argmin(sums[: end + 1]))
        if not runs or sums[end] - sums[start] > enough:
            runs.append((low + start, low + end))
            left += [(low, low + start), (low + end, high)]
    return runs


def _places(tokens: NDArray[np.int64], document: Document) -> Iterator[tuple[int, tuple[int, int]]]:
    """A span of whole words in each block. A block is skipped if the run only just reaches into it."""
    indices, counts = np.unique(tokens[:, 0], return_counts=True)
    for index, count in zip(indices.tolist(), counts.tolist(), strict=True):
        block, own = document.blocks[index], tokens[tokens[:, 0] == index]
        text = block.prose.text
        start, end = text.rfind(" ", 0, own[0, 1] + 1) + 1, f"{text} ".find(" ", own[-1, 2])
        if start < end and (
            count == counts.max() or count >= _SHORTEST_STRETCH or 2 * (end - start) > len(text)
        ):
            yield index, block.back(start, end)


def _p_value(log_p: float) -> str:
    return f"p = {math.exp(log_p):.2g}" if log_p > math.log(1e-99) else "p < 1e-99"


INSTRUMENT = Instrument(NAME, measure, [MARKED], reads_style=False, needs_readings=True, request=request)
