"""Run every instrument on a document, and fuse what they say."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from tell_engine.evidence import Abstention, Evidence, Finding, Tell
from tell_engine.fusion import Fusion, fuse
from tell_engine.instruments import predictability
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.instruments.registry import instruments
from tell_engine.text import Document

MIN_WORDS = 50
WITHOUT_MODELS = "text"
"""The name under which a profile keeps what was fitted and measured without models."""


@dataclass(frozen=True)
class Paragraph:
    block: int
    start: int
    end: int
    total: float
    perplexity: float | None
    binoculars: float | None


@dataclass(frozen=True, eq=False)
class Assessment:
    document: Document
    context: Context
    fusion: Fusion
    abstentions: list[Abstention]
    findings: list[Finding]
    """In source order."""

    @property
    def facts(self) -> list[str]:
        """To be stated wherever the band is."""
        return [row.evidence.fact for row in self.fusion.rows if row.evidence.fact]

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """Each paragraph and list item, weighed alone under the same policy."""
        models = self.context.models
        sums = {} if isinstance(models, str) else predictability.paragraph_sums(self.document, models)
        local: dict[int, list[Evidence]] = defaultdict(list)
        for item in (row.evidence for row in self.fusion.rows):
            for index, llr in item.by_block.items():
                local[index].append(Evidence(item.instrument, item.group, llr, "", item.confidence))
        return [
            Paragraph(
                index,
                *block.span,
                total=fuse(local[index]).total,
                perplexity=predictability.perplexity(sums[index]) if index in sums else None,
                binoculars=predictability.binoculars(sums[index]) if index in sums else None,
            )
            for index, block in enumerate(self.document.blocks)
            if block.prose.kind in ("paragraph", "item")
        ]

    @cached_property
    def sampled(self) -> tuple[int, int] | None:
        """How many paragraphs the models' evidence rests on, and how many they could have read."""
        if isinstance(self.context.models, str):
            return None
        scored = predictability.sampled_sums(self.document, self.context.models)
        return len(scored), len(predictability.sample(self.document, None))


def assess(document: Document, context: Context) -> Assessment:
    results = [
        result
        for instrument in instruments()
        for result in _run(instrument, document, context)
        if context.choices.wants(result.instrument)
    ]
    evidence = [result for result in results if isinstance(result, Evidence)]
    with_models = any(item.group == "models" for item in evidence)
    confidences = context.profile.confidences.get(setup_of(context) if with_models else WITHOUT_MODELS, {})
    findings = [
        finding
        for result in results
        for finding in result.findings
        if context.choices.wants(finding.rule)
        and not document.ignores.silence(finding.rule, (finding.start, finding.end))
    ]
    return Assessment(
        document,
        context,
        fuse(
            replace(item, confidence=item.confidence * confidences.get(item.instrument, 1))
            for item in evidence
        ),
        [result for result in results if isinstance(result, Abstention)],
        sorted(findings, key=lambda finding: (finding.start, finding.end, finding.rule)),
    )


def setup_of(context: Context) -> str:
    """Which of the profile's confidences and error rates apply. An uncalibrated pair adds no evidence."""
    if isinstance(context.models, str):
        return WITHOUT_MODELS
    return context.profile.calibration_for(context.models.pair) or WITHOUT_MODELS


def all_tells(context: Context) -> dict[str, Tell]:
    """Every kind of finding that could be made, hidden ones too."""
    from_packs = [rule.tell for pack in context.rulebook.packs for rule in pack.rules]
    return {tell.id: tell for tell in [*from_packs, *(t for i in instruments() for t in i.tells)]}


def _run(instrument: Instrument, document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    if not context.choices.wants(instrument.name):
        return
    if instrument.needs_readings and not context.read(instrument.name):
        if isinstance(reason := context.readings.get(instrument.name), str):
            yield Abstention(instrument.name, reason)
    elif instrument.reads_style and not document.english:
        yield Abstention(instrument.name, "the text is not in English")
    elif instrument.reads_style and document.words < MIN_WORDS:
        findings = [
            finding for result in instrument.measure(document, context) for finding in result.findings
        ]
        reason = f"too short to weigh: {document.words} words of prose, and it takes {MIN_WORDS}"
        if not document.blocks and document.ignores.regions:
            reason = "its comments ask TELL to ignore it"
        yield Abstention(instrument.name, reason, findings)
    else:
        yield from instrument.measure(document, context)
