"""Findings about what makes a text hard to read. They are advice only, and add nothing to any total.

People write all of these things too, so they are looked for only where the evidence already points.

To add a kind of finding, copy the long sentences in `sentences.py`: a `Tell` that holds its wording, and a
function that finds it. Then add a row to `_FINDERS`, which is all that the settings and the outputs need.
"""

from collections.abc import Collection

from tell_engine.clarity import repeats, sentences, terms
from tell_engine.evidence import Finding
from tell_engine.instruments.contract import Context
from tell_engine.text import Document

_FINDERS = {
    terms.UNEXPLAINED: terms.find,
    sentences.LONG_SENTENCE: sentences.find_long_sentences,
    repeats.REPEATED: repeats.find,
    sentences.CONTRAST_RUN: sentences.find_contrast_run,
}
"""Each gives the findings in the blocks whose indices it is given."""

TELLS = tuple(_FINDERS)


def findings_in(document: Document, context: Context, blocks: Collection[int]) -> list[Finding]:
    finders = [find for tell, find in _FINDERS.items() if blocks and context.choices.wants(tell.id)]
    return [finding for find in finders for finding in find(document, context.choices, blocks)]
