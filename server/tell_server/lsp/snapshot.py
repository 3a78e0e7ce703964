"""One version of a draft, checked."""

from bisect import bisect_right
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property

from tell_engine.assessment import Assessment
from tell_engine.evidence import Finding
from tell_engine.instruments.predictability import text_for_models
from tell_engine.reference import TokenScores
from tell_engine.text import Block, Document
from tell_server.checker import Checker
from tell_server.lsp.positions import Text
from tell_server.lsp.sources import NOTHING, Heard, PairSource, Source
from tell_server.settings import Settings


@dataclass(frozen=True, eq=False)
class Snapshot:
    text: Text
    checker: Checker
    assessment: Assessment
    findings: list[Finding]
    """The assessment's, and those of the models on paragraphs that they are reading again."""
    paragraphs: Mapping[str, Block]
    """What the models can read, by the text that they are given. Empty when they are off."""
    needs: Mapping[Source, Collection[Hashable]]
    """The subjects on which the document's total rests."""
    heard: Heard
    problems: list[str]

    @property
    def document(self) -> Document:
        return self.assessment.document

    @property
    def settings(self) -> Settings:
        return self.checker.settings

    @property
    def pair(self) -> PairSource:
        return pair_of(self.settings)

    @property
    def scores(self) -> Mapping[str, TokenScores]:
        return self.heard.get(self.pair, NOTHING).by_subject if self.paragraphs else {}

    @property
    def model_failure(self) -> str | None:
        return self.heard.get(self.pair, NOTHING).failure if self.paragraphs else None

    @cached_property
    def provisional(self) -> bool:
        """Whether the total still waits for a slow source."""
        waiting = ((self.heard.get(source, NOTHING), subjects) for source, subjects in self.needs.items())
        return any(not said.failure and not said.by_subject.keys() >= {*needed} for said, needed in waiting)

    def block_at(self, offset: int) -> int | None:
        """The index of the block that holds or ends at this offset."""
        blocks = self.document.blocks
        index = bisect_right(blocks, offset, key=lambda block: block.span[0]) - 1
        return index if index >= 0 and offset <= blocks[index].span[1] else None

    def paragraph_at(self, offset: int) -> str | None:
        """The key of `paragraphs` for the block at this offset, if the models can read it."""
        index = self.block_at(offset)
        text = None if index is None else text_for_models(self.document.blocks[index].prose)
        return text if text in self.paragraphs else None


def pair_of(settings: Settings) -> PairSource:
    return PairSource(settings.pair, settings.may_download)
