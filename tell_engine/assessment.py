"""Run every instrument on a document, and fuse what they say."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tell_engine import clarity, notes
from tell_engine.evidence import Abstention, Evidence, Finding, Tell
from tell_engine.fusion import BANDS, Fusion, fuse
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.instruments.registry import instruments
from tell_engine.instruments.sampling import share_read
from tell_engine.paragraphs import (
    Paragraph,
    Totals,
    is_paragraph,
    needs_models,
    paragraph_at,
    setup_of,
    weigh_paragraphs,
)
from tell_engine.passages import PASSAGE, Passage, find_passages, unfitted
from tell_engine.profile import WITHOUT_MODELS
from tell_engine.remembered import remembered
from tell_engine.shown import HIGHEST, choose, highest_paragraphs
from tell_engine.text import Document
from tell_engine.vocabulary import glossary

MIN_WORDS = 50


@dataclass(frozen=True, eq=False)
class Assessment:
    document: Document
    context: Context
    fusion: Fusion
    abstentions: list[Abstention]
    findings: list[Finding]
    """In source order."""
    paragraph_totals: Totals
    passages: Sequence[Passage] = ()
    find_steps: Callable[[], Iterable[Finding]] = tuple
    """Gives the `steps` one by one, so that a reader of the first does not wait for the others."""

    @remembered
    def steps(self) -> list[Finding]:
        """Advice for the whole document, the heaviest first. Each has its places in `occurrences`."""
        return list(self.find_steps())

    def compact(self) -> None:
        """As `Document.compact`. The steps are found first, since that takes what it frees."""
        vars(self)["steps"] = [
            replace(step, occurrences=tuple(step.occurrences)) for step in self.find_steps()
        ]
        self.document.compact()

    @remembered
    def paragraphs(self) -> list[Paragraph]:
        return self.paragraphs_among(range(len(self.document.blocks)))

    def paragraphs_among(self, blocks: Iterable[int]) -> list[Paragraph]:
        """An editor shows only a few at a time, so it need not wait for all."""
        return [
            paragraph_at(index, self.document, self.context, float(self.paragraph_totals[index]))
            for index in blocks
            if is_paragraph(self.document.blocks[index].prose)
        ]

    @property
    def facts(self) -> list[str]:
        """To be stated wherever the band is."""
        return [row.evidence.fact for row in self.fusion.rows if row.evidence.fact] + self.document.facts

    @property
    def marks(self) -> list[Finding]:
        """The findings and then the passages, for outputs that have only one way to mark a place."""
        return [*self.findings, *(passage.finding for passage in self.passages)]

    @remembered
    def sampled(self) -> tuple[int, int] | None:
        return share_read(self.document, self.context)


def assess(document: Document, context: Context) -> Assessment:
    results: list[Evidence | Abstention] = []
    for_paragraphs: list[Evidence] = []
    for instrument in instruments():
        own = [
            result
            for result in _run(instrument, document, context)
            if context.choices.wants(result.instrument)
        ]
        # A text that is too short to weigh as a whole can still hold a paragraph that is long enough.
        for_paragraphs += [result for result in own if isinstance(result, Evidence)]
        too_short = own and instrument.reads_style and document.english and document.words < MIN_WORDS
        results += [_too_short(instrument, own, document)] if too_short else own
    evidence = [result for result in results if isinstance(result, Evidence)]
    without = [item for item in evidence if not needs_models(item.instrument, context)]
    confidences = context.profile.confidences
    fusion = fuse(without, confidences.get(WITHOUT_MODELS))
    if len(without) < len(evidence):
        is_backed = fusion.total >= BANDS["elevated"]
        fusion = replace(fuse(evidence, confidences[setup_of(context)]), is_backed=is_backed)
    totals = weigh_paragraphs(document, context, for_paragraphs)
    passages = find_passages(document, context, totals, fusion.sum)
    in_passages = {
        index
        for run in passages
        for index in range(document.block_from(run.start), document.block_from(run.end - 1) + 1)
    }

    quiet = fusion.band == "quiet"
    candidates = [finding for result in results for finding in result.findings]
    every_block = range(len(document.blocks))
    candidates += clarity.findings_in(document, context, in_passages if quiet else every_block)
    high = np.flatnonzero(totals >= BANDS["elevated"]).tolist()
    candidates += notes.findings_in(document, context, {*in_passages, *high} if quiet else every_block)
    candidates += glossary.findings_in(document, context.choices)
    if passages or (not quiet and document.blocks):
        candidates += highest_paragraphs(document, totals)
    searches = [search for item in for_paragraphs for search in item.searches]
    # A text that nothing has weighed is not known to be quiet.
    suspect = in_passages if quiet and evidence else None
    findings, steps = choose(candidates, searches, document, context.choices, suspect)
    abstentions = [result for result in results if isinstance(result, Abstention)]
    abstentions += unfitted(document, context)
    steps = steps if passages or not quiet else tuple
    return Assessment(document, context, fusion, abstentions, findings, totals, passages, steps)


def all_tells(context: Context) -> dict[str, Tell]:
    """Every kind of finding that could be made, hidden ones too."""
    from_packs = [rule.tell for pack in context.rulebook.packs for rule in pack.rules]
    measured = [tell for instrument in instruments() for tell in instrument.tells]
    tells = [*clarity.TELLS, *notes.TELLS, glossary.REPLACED, *from_packs, *measured, PASSAGE, HIGHEST]
    return {tell.id: tell for tell in tells}


def _run(instrument: Instrument, document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    if not context.choices.wants(instrument.name):
        return
    if instrument.needs_readings and not context.read(instrument.name):
        if isinstance(reason := context.readings.get(instrument.name), str):
            yield Abstention(instrument.name, reason)
    elif instrument.reads_style and not document.english:
        yield Abstention(instrument.name, "the text is not in English")
    else:
        yield from instrument.measure(document, context)


def _too_short(
    instrument: Instrument, results: list[Evidence | Abstention], document: Document
) -> Abstention:
    if instrument.needs_readings and isinstance(results[0], Abstention):
        return results[0]
    reason = f"too short to weigh: {document.words} words of prose, and it takes {MIN_WORDS}"
    if not document.blocks and document.ignores.regions:
        reason = "its comments ask TELL to ignore it"
    return Abstention(instrument.name, reason, [finding for result in results for finding in result.findings])
