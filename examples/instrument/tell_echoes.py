"""An instrument for TELL: sections that open by repeating their heading."""

from collections.abc import Iterator
from itertools import pairwise

from tell_engine.evidence import Abstention, Evidence, Finding, Tell
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.text import Document

LLR = 0.3
"""A guess, for the example's sake. Measure yours on text whose writers you know."""

ECHO = Tell(
    id="echoes.heading",
    message="The section opens by repeating its heading.",
    rationale="A model that fills in an outline tends to start each part from the words above it.",
    advice="Start with the first thing that the heading does not say.",
)


def measure(document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    sections = [
        (heading.prose, body)
        for heading, body in pairwise(document.blocks)
        if heading.prose.kind == "heading" and body.prose.kind == "paragraph"
    ]
    if not sections:
        yield Abstention("echoes", "no section opens with a paragraph")
        return
    findings = [
        Finding(ECHO, *body.back(*body.prose.sentences[0]), LLR)
        for heading, body in sections
        if len(heading.words) > 1 and body.prose.words[: len(heading.words)] == heading.words
    ]
    yield Evidence(
        instrument="echoes",
        group="structure",
        llr=LLR * min(len(findings), 2),
        rationale=f"{len(findings)} of {len(sections)} sections open with the words of their heading.",
        findings=findings,
    )


INSTRUMENT = Instrument("echoes", measure, tells=[ECHO])
