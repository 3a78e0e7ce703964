"""Findings about what makes a text hard to read. They are advice only, and add nothing to any total.

People write all of these things too, so they are looked for only where the evidence already points.

To add a kind of finding, copy the long sentences in `sentences.py`: a `Tell` that holds its wording, and a
function that gives the `Case`s in one block. Then add a row to `_FINDERS`, which is all that the settings,
`tell rules` and the outputs need. One that compares blocks, as `terms.py` does, has a `Finder` of its own.
"""

from collections.abc import Collection
from itertools import islice

from tell_engine.clarity import repeats, sentences, terms
from tell_engine.clarity.sentences import Finder, block_by_block
from tell_engine.evidence import Finding, Tell
from tell_engine.instruments.contract import Context
from tell_engine.text import Document

_FINDERS: dict[Tell, Finder] = {
    terms.UNEXPLAINED: terms.find,
    sentences.LONG_SENTENCE: block_by_block(sentences.LONG_SENTENCE, sentences.long_sentences),
    sentences.DENSE_SENTENCE: block_by_block(sentences.DENSE_SENTENCE, sentences.dense_sentences),
    repeats.REPEATED: repeats.find,
    sentences.CONTRAST_RUN: sentences.find_contrast_run,
}

TELLS = tuple(_FINDERS)

_PLACES, _WORDS_A_PLACE = 3, 1000
"""Each kind is shown this often, and once more for each 1,000 words."""


def findings_in(document: Document, context: Context, blocks: Collection[int]) -> list[Finding]:
    """The worst cases of each kind in these blocks."""
    if not blocks:
        return []
    most = _PLACES + document.words // _WORDS_A_PLACE
    findings: list[Finding] = []
    for tell, find in _FINDERS.items():
        if context.choices.wants(tell.id):
            findings += islice(find(document, context.choices, blocks), most)
    return findings
