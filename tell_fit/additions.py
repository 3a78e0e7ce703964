"""Additions to manuals: the bar that a change's new text must reach, and how often each kind reaches it.

A row of `history/PART-pages.jsonl` is a page with `spans` of `[start, end, label]`. An addition is the page
with and without some spans. The study also tries people's other documents with and without their ends.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mode
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import QuantileRegressor

from tell_engine.added import Added, joins_old_text, new_text, wording_of
from tell_engine.assessment import MIN_WORDS
from tell_engine.errors import TellError
from tell_engine.paragraphs import setup_of
from tell_engine.profile import Curve, ErrorRate
from tell_engine.text import Document, Span, parse
from tell_fit.corpus import capped, read_pages, stable_hash
from tell_fit.curves import LENGTHS, curve
from tell_fit.evaluation.outcomes import Assess, Bench
from tell_fit.evaluation.tables import table
from tell_fit.samples import Progress, opening

AGENTS, PEOPLE, OTHERS = "agents' additions", "people's additions", "people's, to other documents"
FALSE_ALARMS = 0.01
_TAIL = 0.1
_ENOUGH = 50
_LOWEST_BAR, _HIGHEST_BAR = 1.5, 5.0
"""Chosen, not fitted. The weights may have been trained on these pages, which then score too low."""
_OTHERS_A_FILE, _OLD_WORDS = 60, 100
_RANGES = {
    "100 or more": (100, math.inf),
    "50 to 99": (MIN_WORDS, 100),
    "100 to 299": (100, 300),
    "300 or more": (300, math.inf),
}


class Sample(NamedTuple):
    kind: str
    setup: str
    words: int
    total: float
    """Before it is stretched to the bar."""
    stopped: bool


@dataclass(frozen=True)
class Figures:
    stopped: dict[str, tuple[int, int]]
    """How many of each kind and length were stopped, and how many there are."""
    error_rate: ErrorRate


def pages_file(corpus: Path, part: str) -> Path | None:
    return min(corpus.glob(f"history/{part}-pages.jsonl*"), default=None)


def fit_added_bar(corpus: Path, assess: Assess, progress: Progress) -> dict[str, Curve]:
    """For the setup that `assess` uses. A text that its models pass over is left out."""
    texts = (addition for addition in _read_additions(corpus, "fit") if addition[0] == PEOPLE)
    samples = _weighed(list(texts), assess, progress)
    if len(samples) < _ENOUGH:
        raise TellError(f"the bar for additions needs {_ENOUGH} of them by people, and has {len(samples)}")
    setup = mode(sample.setup for sample in samples)
    words, totals = np.array([(each.words, each.total) for each in samples if each.setup == setup]).T
    # Few texts lie beyond the bar, so a lower quantile and an exponential tail give a steadier height.
    line = QuantileRegressor(quantile=1 - _TAIL, alpha=0).fit(lengths := np.log(words)[:, None], totals)
    excess = np.sort(totals - line.predict(lengths))[-round(_TAIL * len(totals)) :].mean()
    bars = line.predict(np.log(LENGTHS)[:, None]) + excess * math.log(_TAIL / FALSE_ALARMS)
    return {setup: curve(LENGTHS, bars.clip(_LOWEST_BAR, _HIGHEST_BAR))}


def additions_study(bench: Bench) -> tuple[Figures, str]:
    texts = _read_additions(bench.corpus, "eval", bench.most)
    for row in capped((r for r in bench.rows if r.label == "human" and r.register == "docs"), _OTHERS_A_FILE):
        document, length = parse(row.text), LENGTHS[stable_hash(row.text) % len(LENGTHS)]
        before, after = (opening(document, _OLD_WORDS + more) for more in (0, length))
        texts.append((OTHERS, new_text(after, wording_of(before))))
    samples = _weighed(texts, bench.assess, bench.progress)
    counts, lines = {}, []
    for kind in (AGENTS, PEOPLE, OTHERS):
        lines.append([kind])
        for name, (low, high) in _RANGES.items():
            own = [sample.stopped for sample in samples if sample.kind == kind and low <= sample.words < high]
            counts[f"{kind}, {name} words"] = sum(own), len(own)
            lines[-1].append(f"{sum(own) / len(own):.1%} ({sum(own)} of {len(own)})" if own else "")
    if not (people := [sample for sample in samples if sample.kind != AGENTS]):
        raise TellError("measuring needs additions by people")
    share = sum(sample.stopped for sample in people) / len(people)
    rate = ErrorRate(round(share, 5), len(people), max(sample.words for sample in people))
    return Figures(counts, rate), table(["stopped by `--fail-on-worse`, by words", *_RANGES], lines)


def _read_additions(corpus: Path, part: str, most_pages: int | None = None) -> list[tuple[str, Document]]:
    if not (pages := read_pages(corpus, part)):
        raise TellError(f"{corpus}: additions need the file history/{part}-pages.jsonl")
    return [each for page in pages[:most_pages] for each in _additions(page.text, page.spans)]


def _additions(text: str, spans: Sequence[tuple[int, int, str]]) -> Iterator[tuple[str, Document]]:
    """All that agents added to the page, and people's paragraphs in a row for each length that they reach."""
    agents, people = ([span[:2] for span in spans if span[2] == label] for label in ("machine", "human"))
    yield AGENTS, _added_by(agents, text)
    for length in LENGTHS if people else ():
        first = stable_hash(f"{length}{text}") % len(people)
        turned = people[first:] + people[:first]
        reached = np.cumsum([len(text[start:end].split()) for start, end in turned]) >= length
        if reached.any():
            yield PEOPLE, _added_by(turned[: reached.argmax() + 1], text)


def _added_by(spans: Sequence[Span], text: str) -> Document:
    before = text
    for start, end in sorted(spans, reverse=True):
        before = before[:start] + before[end:]
    return new_text(parse(text), wording_of(parse(before)))


def _weighed(texts: Sequence[tuple[str, Document]], assess: Assess, progress: Progress) -> list[Sample]:
    samples = []
    for done, (kind, text) in enumerate(texts, 1):
        if text.words >= MIN_WORDS and (result := assess(text)).fusion.rows:
            stopped = Added(result, to_old_text=joins_old_text(text)).stands_out
            samples.append(Sample(kind, setup_of(result.context), text.words, result.fusion.total, stopped))
        progress("Weighing additions", done, len(texts))
    return samples
