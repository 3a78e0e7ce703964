"""The vocabulary audit: which words a workspace leans on. It adds nothing to any total."""

from tell_engine.vocabulary.audit import Audit, Auditor, Entry, Sense, Word
from tell_engine.vocabulary.concordance import Place
from tell_engine.vocabulary.lemmas import rates_of
from tell_engine.vocabulary.reference import Reference, load_reference
from tell_engine.vocabulary.repeats import Repeat

__all__ = [
    "Audit",
    "Auditor",
    "Entry",
    "Place",
    "Reference",
    "Repeat",
    "Sense",
    "Word",
    "load_reference",
    "rates_of",
]
