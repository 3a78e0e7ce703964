"""A source text becomes blocks, sentences and words, each mapped to the source.

The settings import this package, so it imports numpy only when it parses. A cached check never does.
"""

from tell_engine.text.blocks import Block
from tell_engine.text.document import Document, parse
from tell_engine.text.offsets import Span
from tell_engine.text.prose import Mark, Prose, per_block
from tell_engine.text.tidy import OBJECT

__all__ = ["OBJECT", "Block", "Document", "Mark", "Prose", "Span", "parse", "per_block"]
