"""The paragraphs study: single paragraphs weighed alone, and passages on pages that agents added to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tell_engine.assessment import Assessment, assess
from tell_engine.errors import TellError
from tell_engine.passages import Passage
from tell_engine.text import Document, parse
from tell_fit.corpus import Page, Row, read_pages
from tell_fit.evaluation.accuracy import Calibration, calibration_of
from tell_fit.evaluation.metrics import Separation, Share, cut_off, file_weights, separation, share_of
from tell_fit.evaluation.outcomes import Bench
from tell_fit.evaluation.singles import EVERY_KIND, HISTORY, LONGEST, SHORTEST, Single, choose_singles
from tell_fit.evaluation.tables import calibration_table, separation_table, table
from tell_fit.samples import Numbers

WITHOUT, WITH = "without models", "with models"

_AT_ONCE = 128


@dataclass(frozen=True)
class ParagraphFigures:
    separation: dict[str, Separation]
    flagged: dict[str, Share]
    """Of each group and source of people: the paragraphs over the 1% cut-off for every kind."""
    calibration: dict[str, list[Calibration]]
    marked: dict[str, Share]
    """Of the pages' spans, by their label: those that a passage overlaps."""


def paragraphs_study(bench: Bench) -> tuple[dict[str, ParagraphFigures], str]:
    trials, groups = choose_singles(bench)
    if EVERY_KIND not in trials:
        raise TellError(
            f"measuring needs paragraphs of {SHORTEST} to {LONGEST} words by people and by machines"
        )
    # The models take less time over paragraphs of like length.
    singles = sorted(
        dict.fromkeys(single for own in (*trials.values(), *groups.values()) for single in own),
        key=lambda single: len(single.text),
    )
    totals = [
        [result.paragraphs[0].total for result in results]
        for results in _each_way(bench, [single.document for single in singles], "Weighing paragraphs")
    ]
    pages = read_pages(bench.corpus, "eval")[: bench.most_of_history]
    passages = [
        [result.passages for result in results]
        for results in _each_way(bench, [parse(page.text) for page in pages], "Looking for passages")
    ]
    figures = {}
    for column, setup in enumerate((WITHOUT, WITH) if bench.pair else (WITHOUT,)):
        total_of = {single: each[column] for single, each in zip(singles, totals, strict=True)}
        scored = {name: _scored(own, total_of) for name, own in trials.items()}
        figures[setup] = ParagraphFigures(
            {name: separation(*own) for name, own in scored.items()},
            _flagged(trials[EVERY_KIND], groups, total_of),
            {name: calibration_of(*scored[name]) for name in (HISTORY, EVERY_KIND) if name in scored},
            _marked(pages, [each[column] for each in passages]),
        )
    return figures, "\n\n".join(_tables(setup, each) for setup, each in figures.items())


def _each_way(bench: Bench, documents: Sequence[Document], stage: str) -> Iterator[list[Assessment]]:
    """Each document without the models, and then with them if they are in use."""
    for start in range(0, len(documents), _AT_ONCE):
        for done, result in enumerate(bench.weigh_paragraphs(documents[start : start + _AT_ONCE]), start + 1):
            without = [assess(result.document, replace(result.context, readings={}))] if bench.pair else []
            yield [*without, result]
            bench.progress(stage, done, len(documents))


def _scored(singles: Sequence[Single], total_of: Mapping[Single, float]) -> tuple[Numbers, list[Row]]:
    return np.array([total_of[single] for single in singles]), [single.row for single in singles]


def _flagged(
    every_kind: Sequence[Single], groups: Mapping[str, Sequence[Single]], total_of: Mapping[Single, float]
) -> dict[str, Share]:
    totals, rows = _scored([single for single in every_kind if single.row.label == "human"], total_of)
    cut = cut_off(totals, file_weights(rows), 0.01)
    return {name: share_of(total_of[single] > cut for single in own) for name, own in groups.items()}


def _marked(pages: Sequence[Page], passages: Sequence[Sequence[Passage]]) -> dict[str, Share]:
    def marked(wanted: str) -> Iterator[bool]:
        for page, own in zip(pages, passages, strict=True):
            for start, end, label in page.spans:
                if label == wanted and len(page.text[start:end].split()) >= SHORTEST:
                    yield any(passage.start < end and start < passage.end for passage in own)

    return {label: share_of(marked(label)) for label in ("machine", "human")} if pages else {}


def _tables(setup: str, figures: ParagraphFigures) -> str:
    parts = [
        f"### Single paragraphs of {SHORTEST} to {LONGEST} words, {setup}",
        separation_table("", figures.separation),
        table(["people", "over the 1% cut-off for every kind"], figures.flagged.items()),
    ]
    for name, steps in figures.calibration.items():
        parts += [f"### Claimed against observed LLR: {name}, {setup}", calibration_table(steps)]
    if figures.marked:
        parts += [
            f"### Passages on pages that agents added to, {setup}",
            table([f"spans of {SHORTEST} words or more", "marked"], figures.marked.items()),
        ]
    return "\n\n".join(parts)
