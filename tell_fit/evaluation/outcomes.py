"""Runs the product itself over a corpus, and keeps what the tables need."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tell_engine.assessment import Assessment
from tell_engine.evidence import Evidence
from tell_engine.providers import Reader
from tell_engine.rewriting.prompt import Messages
from tell_engine.text import Document, parse
from tell_engine.voice.distance import Space
from tell_fit.corpus import Row
from tell_fit.samples import Progress
from tell_models.pair import Pair

Assess = Callable[[Document], Assessment]

EXCERPT_WORDS = 400


@dataclass(frozen=True)
class Rewriter:
    """The model of the rewriting study, and how much it is asked to do."""

    ask: Callable[[Messages], str]
    texts: int
    rounds: int
    candidates: int


@dataclass(frozen=True)
class Bench:
    """What a study is given."""

    corpus: Path
    rows: Sequence[Row]
    """Texts that nothing was fitted on."""
    assess: Assess
    pair: Pair | None
    """The reference models, if `assess` uses them."""
    progress: Progress
    reader: Callable[[str], Reader[Any, Any]]
    """Opens the reader of the instrument that is named."""
    every_row: Sequence[Row]
    """All that `rows` were chosen from."""
    weigh_paragraphs: Callable[[Sequence[Document]], Iterator[Assessment]]
    """Quicker than `assess`, but good only for the paragraphs' totals and the passages."""
    space: Space | None = None
    """An embedding model, to measure voices with in place of TELL's own measure."""
    rewriter: Rewriter | None = None
    most: int | None = None
    """The limit that `rows` were chosen under, for a study that reads texts of its own."""
    people: int = 0
    labels: Sequence[Path] = ()
    """A file from each reader who has labelled sentences."""

    @property
    def most_of_history(self) -> int | None:
        """The history is one file, which must fill a cut-off alone."""
        return max(self.most, self.people) if self.most else None


@dataclass(frozen=True)
class Outcome:
    row: Row
    words: int
    total: float
    findings: int
    passages: int
    evidence: list[Evidence]
    excerpts: list[float]
    """The total of each excerpt, for a person's text that is long enough to cut."""


def outcomes_of(
    rows: Sequence[Row], assess: Assess, progress: Progress, *, cut: bool = True
) -> list[Outcome]:
    outcomes = []
    for done, row in enumerate(rows, 1):
        document = parse(row.text)
        result = assess(document)
        parts = excerpts(document) if cut and row.label == "human" else ()
        evidence = [
            replace(line.evidence, findings=(), by_block={}, counts={}) for line in result.fusion.rows
        ]
        totals = [assess(part).fusion.total for part in parts]
        outcomes.append(
            Outcome(
                row,
                document.words,
                result.fusion.total,
                len(result.findings),
                len(result.passages),
                evidence,
                totals,
            )
        )
        progress("Checking texts", done, len(rows))
    return outcomes


def excerpts(document: Document) -> Iterator[Document]:
    """Consecutive runs of whole blocks, each of about 400 words."""
    start = words = 0
    for end, block in enumerate(document.blocks, 1):
        words += len(block.prose.words)
        if words >= EXCERPT_WORDS:
            if words < document.words:
                yield Document(document.source, document.blocks[start:end], document.ignores)
            start, words = end, 0
