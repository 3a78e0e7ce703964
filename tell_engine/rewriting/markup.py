"""Placeholders for what the model must neither see nor change: markup, comments, quotations and skipped text.

These are found from the parser's map, so this suits every format.
"""

import re
import unicodedata
from collections import Counter

from tell_engine.instruments.rules.surroundings import is_quoted
from tell_engine.rewriting.excerpt import Excerpt, on_one_line
from tell_engine.text import OBJECT, Document, Span
from tell_engine.text.ignores import EVERYTHING, merged
from tell_engine.text.prose import prose_of

PLACEHOLDER = re.compile(r"\{(\d{1,4})\}")

_NOTE_IN_BRACKETS = re.compile(r"[\[{]\d[\d, –-]*[\]}]|\[\^[^\]]+\]")
"""A citation or a footnote in plain text, or something that could be taken for a placeholder."""
_ONLY_LAYOUT = re.compile(r"[ \t]*(?:[\r\n][\s>]*)?\\?")
_SIGN = re.compile(r"(?<!\\)[*_`\[\]<>{}$#|~&@^=]|(?<![\d\\])%|\\(?!%)")
"""Characters that mean something in one markup or another."""


class Masked:
    def __init__(self, excerpt: Excerpt) -> None:
        block, source = excerpt.block, excerpt.document.source
        letters = [block.back(at, at + 1) for at in range(len(block.prose.text))]
        free = [block.back(m.start, m.end) for m in block.prose.marks if m.kind in ("code", "link")]
        free += [span for at, span in enumerate(letters) if is_quoted(block.prose, at + 1, at + 1)]
        spans = merged(free + _other_pieces(excerpt, letters))

        def prose_in(start: int, end: int) -> str:
            return "".join(block.prose.text[i] for i, (at, _) in enumerate(letters) if start <= at < end)

        text, prose, at = "", "", excerpt.start
        for number, (start, end) in enumerate(spans, 1):
            text += f"{source[at:start]}{{{number}}}"
            prose += prose_in(at, start)
            if prose_in(start, end).strip() and not prose[-1:].isalnum():
                prose += f"X{number}"
            at = end
        self.text = on_one_line(text + source[at : excerpt.end])
        """What the model sees: one line of the source, with {1}, {2} and so on."""
        self.pieces = [source[start:end] for start, end in spans]
        """The source that each placeholder stands for."""
        self.prose = prose_of("paragraph", prose + prose_in(at, excerpt.end), ())
        """What the guards read. X1, X2 and so on stand for the pieces that are part of a sentence."""
        self.pinned = [not any(start <= at < end for at, _ in free) for start, end in spans]
        """Whether each piece belongs to the words beside it, as a footnote, a comment or a tag does."""
        self.signs = Counter(_SIGN.findall(self.text))

    def restored(self, text: str) -> str:
        known = {str(number): piece for number, piece in enumerate(self.pieces, 1)}
        return PLACEHOLDER.sub(lambda found: known.get(found[1], found[0]), text)


def _other_pieces(excerpt: Excerpt, letters: list[Span]) -> list[Span]:
    block, document = excerpt.block, excerpt.document
    edges = [excerpt.start, *(edge for span in letters for edge in span), excerpt.end]
    gaps = list(zip(edges[::2], edges[1::2], strict=True))
    # The parser joins the spaces on both sides of a comment into one, which then spans the comment.
    gaps += [span for span, letter in zip(letters, block.prose.text, strict=True) if letter == " "]
    spans = [gap for gap in gaps if not _ONLY_LAYOUT.fullmatch(document.source[slice(*gap)])]
    spans += [span for span, letter in zip(letters, block.prose.text, strict=True) if letter == OBJECT]
    spans += [block.back(*found.span()) for found in _NOTE_IN_BRACKETS.finditer(block.prose.text)]
    spans += document.ignores.regions.get(EVERYTHING, [])
    spans += document.format.skip(document.source) if document.format.skip else []
    trimmed = []
    for start, end in spans:
        start = max(start, excerpt.start)
        if (piece := document.source[start : min(end, excerpt.end)]).strip():
            trimmed.append((start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())))
    return trimmed


def hidden_characters(text: str) -> set[str]:
    """Those that a terminal would obey, or that a reader of the diff would not see."""
    return {each for each in text if unicodedata.category(each) in ("Cc", "Cf", "Cs", "Co", "Zl", "Zp")}


def only_block_changed(old: Document, new: Document, index: int) -> bool:
    """Whether one block is still one block of its kind, and all else is read as it was."""

    def outline(document: Document) -> list[object]:
        return [
            (block.prose.kind, block.bullet_of, block.prose.text if at != index else None)
            for at, block in enumerate(document.blocks)
        ]

    return outline(old) == outline(new)
