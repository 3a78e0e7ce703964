"""Weighs single paragraphs with their sources held out, and sets the bar that a passage must reach."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, islice

import numpy as np
from sklearn.linear_model import QuantileRegressor

from tell_engine.fusion import BANDS
from tell_engine.instruments import packs as rules
from tell_engine.instruments.contract import Context
from tell_engine.instruments.phrasing import BLOCK_SCALE, MIN_BLOCK_WORDS
from tell_engine.instruments.phrasing import NAME as PHRASING
from tell_engine.instruments.phrasing.model import PhrasingModel, ids_of
from tell_engine.passages import FURTHER, run_scores
from tell_engine.profile import Curve
from tell_engine.text import Prose
from tell_engine.voice.distance import as_document
from tell_fit.confidences import at_lengths, totals
from tell_fit.corpus import HISTORY, Row
from tell_fit.curves import curve
from tell_fit.examples import Example, paragraphs_of
from tell_fit.part import Part
from tell_fit.samples import Numbers, Samples

PARAGRAPH_LENGTHS = (15, 30, 60, 120, 250)
FALSE_ALARMS = 0.015
"""The share of people's documents that may have a passage. Other sources will have somewhat more."""
_FURTHER_ALARMS = 0.005
"""The share of people's paragraphs that may be marked, in a document that has a passage."""

_DOCUMENT_PARAGRAPHS = 8
"""The fewest that a row needs to serve as a document."""
_BAR_LENGTHS = [4 * 2**doubling for doubling in range(12)]
_ENOUGH_DOCUMENTS = 200
_TAIL = 0.04


@dataclass(frozen=True)
class HeldOut:
    """Scores a paragraph with the phrasing model that never saw its source."""

    fold_of: Mapping[str, int]
    """By a row's id."""
    phrasing: Mapping[int, PhrasingModel]

    def samples(self, examples: Sequence[Example]) -> Samples:
        rows = [example.row for example in examples]
        words = np.array([len(example.prose.words) for example in examples])
        return Samples(rows, words, np.array([self.fold_of[row.id] for row in rows]))

    def phrasing_scores(self, examples: Sequence[Example]) -> Numbers:
        scores, folds = np.zeros(len(examples)), self.samples(examples).fold
        for fold, model in self.phrasing.items():
            held = np.flatnonzero(folds == fold).tolist()
            scores[held] = model.scores_alone([ids_of(examples[i].prose, model.lexicon) for i in held])
        return scores

    def text_part(self, examples: Sequence[Example], context: Context) -> Part:
        """The LLRs of the instruments that can weigh one paragraph without models."""
        words, scale = self.samples(examples).words, context.profile.scales[BLOCK_SCALE]
        llrs: dict[str, Numbers] = defaultdict(lambda: np.zeros(len(examples)))
        llrs[PHRASING] = scale.each(self.phrasing_scores(examples), words) * (words >= MIN_BLOCK_WORDS)
        groups = {PHRASING: PHRASING}
        for index, example in enumerate(examples):
            if context.rulebook.search(example.prose):
                for item in rules.measure(as_document([example.prose]), context):
                    llrs[item.instrument][index], groups[item.instrument] = (
                        item.by_block.get(0, 0),
                        item.group,
                    )
        return Part(dict(llrs), groups)


def documents(examples: Iterable[Example], label: str, count: int, paragraphs: int) -> list[Example]:
    """The first paragraphs, in order, of so many of the rows that the examples came from."""
    rows = {example.row.id: example.row for example in examples if example.row.label == label}
    return [
        Example(row, prose) for row, own in islice(_long(rows.values()), count) for prose in own[:paragraphs]
    ]


def fit_passage_bar(
    examples: Sequence[Example], part: Part, confidences: Mapping[str, Curve], shape: Curve | None = None
) -> Curve | None:
    """From people's documents, whose paragraphs are the examples. None if there are too few of them.

    The bar is a straight line in the logarithm of the number of paragraphs. Given the `shape` of another
    setup's bar, only its height is fitted, which needs no long documents.
    """
    words = np.array([len(example.prose.words) for example in examples])
    each = totals(part, at_lengths(confidences, words))
    own = [list(indices) for _, indices in groupby(range(len(examples)), lambda i: examples[i].row.id)]
    if len(own) < _ENOUGH_DOCUMENTS:
        return None

    def best(indices: list[int]) -> float:
        return float(run_scores(each[indices], words[indices]).max(initial=0))

    if not shape:
        # Each document also stands for shorter ones, so that every length has the same writers behind it.
        parts = [indices[:size] for indices in own for size in _BAR_LENGTHS if size <= len(indices)]
        line = QuantileRegressor(quantile=1 - FALSE_ALARMS, alpha=0)
        line.fit(np.log([[len(indices)] for indices in parts]), list(map(best, parts)))
        rising = np.maximum.accumulate(line.predict(np.log(_BAR_LENGTHS)[:, None]).clip(min=1))
        shape = curve(_BAR_LENGTHS, rising)
    # Few documents lie beyond the bar, so an exponential tail gives a steadier height than a quantile would.
    heights = np.sort([best(indices) / shape(len(indices)) for indices in own])[
        -round(_TAIL * len(own)) - 1 :
    ]
    height = heights[0] + (heights[1:] - heights[0]).mean() * np.log(_TAIL / FALSE_ALARMS)
    return curve(shape.x, np.maximum(np.multiply(shape.y, height), 1))


def fit_further_bar(
    examples: Sequence[Example], part: Part, confidences: Mapping[str, Curve]
) -> Curve | None:
    """From people's paragraphs in the manuals that agents added to. None if there are too few of them."""
    words = np.array([len(example.prose.words) for example in examples])
    people = [example.row.file == HISTORY and example.row.label == "human" for example in examples]
    if sum(people) < _ENOUGH_DOCUMENTS:
        return None
    height = np.quantile(totals(part, at_lengths(confidences, words))[people], 1 - _FURTHER_ALARMS)
    return curve([0], [max(height, BANDS["mild"])])


def passage_bars(setup: str, first: Curve | None, further: Curve | None) -> dict[str, Curve]:
    """As a profile keeps them."""
    return {key: bar for key, bar in ((setup, first), (f"{setup} {FURTHER}", further)) if first and bar}


def _long(rows: Iterable[Row]) -> Iterator[tuple[Row, list[Prose]]]:
    return ((row, own) for row in rows if len(own := paragraphs_of(row)) >= _DOCUMENT_PARAGRAPHS)
