"""One version of a draft, checked."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from tell_engine.assessment import Assessment
from tell_engine.evidence import Finding
from tell_engine.instruments import predictability
from tell_engine.instruments.contract import ModelScores
from tell_engine.reference import TokenScores
from tell_engine.text import Block, Document, parse
from tell_server.checker import MODELS_OFF, Checker
from tell_server.lsp.positions import Text
from tell_server.settings import Settings


@dataclass(frozen=True)
class Scores:
    """What the models have said of a draft so far."""

    pair: str = ""
    """Empty until they have said something."""
    by_text: Mapping[str, TokenScores] = field(default_factory=dict)
    failure: str | None = None
    """Why no more will come for now."""


@dataclass(frozen=True, eq=False)
class Snapshot:
    text: Text
    checker: Checker
    assessment: Assessment
    findings: list[Finding]
    """The assessment's, and those of the models on paragraphs that they are reading again."""
    scores: Scores
    paragraphs: Mapping[str, Block]
    """What the models can read, by the text that they are given. Empty when they are off."""
    sample: frozenset[str]
    """Those of them that count toward the document's total."""

    @property
    def document(self) -> Document:
        return self.assessment.document

    @property
    def settings(self) -> Settings:
        return self.checker.settings

    @cached_property
    def provisional(self) -> bool:
        """Whether the total still waits for the models."""
        return not self.scores.failure and not self.sample <= self.scores.by_text.keys()

    def block_at(self, offset: int) -> int | None:
        """The index of the block that holds or ends at this offset."""
        blocks = self.document.blocks
        index = bisect_right(blocks, offset, key=lambda block: block.span[0]) - 1
        return index if index >= 0 and offset <= blocks[index].span[1] else None

    def paragraph_at(self, offset: int) -> str | None:
        """The key of `paragraphs` for the block at this offset, if the models can read it."""
        index = self.block_at(offset)
        text = None if index is None else predictability.text_for_models(self.document.blocks[index].prose)
        return text if text in self.paragraphs else None


def uses_models(checker: Checker) -> bool:
    return checker.settings.models == "on" and checker.context.choices.wants("models")


def check(text: Text, plain: bool, checker: Checker, scores: Scores, last: Snapshot | None) -> Snapshot:
    """`last` keeps the unchanged blocks alive, and with them all that was measured on them."""
    document = last.document if last and last.text is text else parse(text.source, plain=plain)
    if not uses_models(checker):
        assessment = checker.assess(document, MODELS_OFF)
        return Snapshot(text, checker, assessment, assessment.findings, Scores(), {}, frozenset())

    budget = checker.settings.token_budget
    readable = ((predictability.text_for_models(block.prose), block) for block in document.blocks)
    paragraphs = {prose: block for prose, block in readable if prose and document.english}
    sample = frozenset(predictability.sample(document, budget))
    models: ModelScores | str = ModelScores(scores.pair, scores.by_text, budget)
    if not paragraphs:
        models = "too little running prose"
    elif sample and not scores.pair:
        models = scores.failure or "the models have not read it yet"
    assessment = checker.assess(document, models)
    snapshot = Snapshot(text, checker, assessment, assessment.findings, scores, paragraphs, sample)
    if last and last.checker is checker and (held := list(_held(last, snapshot))):
        merged = sorted([*assessment.findings, *held], key=lambda f: (f.start, f.end, f.rule))
        return replace(snapshot, findings=merged)
    return snapshot


def _held(last: Snapshot, now: Snapshot) -> Iterator[Finding]:
    """A paragraph that is being edited keeps the models' finding until they have read it again.

    Otherwise its underline would go out at each keystroke and come back a second later.
    """
    if now.scores.failure or not (scores := now.scores.by_text):
        return
    vacated = {
        last.document.blocks[index].prose: finding
        for finding in last.findings
        if finding.tell is predictability.PREDICTABLE and (index := last.block_at(finding.start)) is not None
    }
    for prose, finding in vacated.items():
        old = predictability.text_for_models(prose) or ""
        if old in now.paragraphs and old in scores:
            continue
        words = set(prose.words)
        for new, block in now.paragraphs.items():
            if new in scores or (new != old and new in last.paragraphs):
                continue
            alike = 2 * len(words.intersection(block.prose.words)) > len(words.union(block.prose.words))
            if alike and not now.document.ignores.silence(finding.rule, block.span):
                yield replace(finding, start=block.span[0], end=block.span[1])
                break
