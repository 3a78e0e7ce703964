"""Findings about what makes a text hard to read. They are advice only, and add nothing to any total.

People write all of these things too, so they are looked for only where the evidence already points.
"""

from collections.abc import Callable, Collection, Iterable
from itertools import islice

from tell_engine.choices import Choices
from tell_engine.clarity import repeats, sentences, terms
from tell_engine.evidence import Finding, Tell
from tell_engine.instruments.contract import Context
from tell_engine.text import Document

_FINDERS: dict[Tell, Callable[[Document, Choices, Collection[int]], Iterable[Finding]]] = {
    terms.UNEXPLAINED: terms.find,
    sentences.LONG_SENTENCE: sentences.find_long,
    sentences.DENSE_SENTENCE: sentences.find_dense,
    repeats.REPEATED: repeats.find,
    sentences.CONTRAST_RUN: sentences.find_contrast_run,
}

TELLS = tuple(_FINDERS)

_PLACES, _WORDS_A_PLACE = 3, 1000
"""Each kind is shown this often, and once more for each 1,000 words."""


def findings_in(document: Document, context: Context, blocks: Collection[int]) -> list[Finding]:
    """The worst cases of each kind in these blocks. Each finder gives its worst first."""
    if not blocks:
        return []
    most = _PLACES + document.words // _WORDS_A_PLACE
    findings: list[Finding] = []
    for tell, find in _FINDERS.items():
        if context.choices.wants(tell.id):
            findings += islice(find(document, context.choices, blocks), most)
    return findings
