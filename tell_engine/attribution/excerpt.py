"""The part of a document that attribution reads, with the names of models and vendors masked."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from tell_engine.text import OBJECT, Block, Document, Mark, Prose
from tell_engine.text.prose import prose_of

LETTERS = 7500
"""About 1,250 words. A longer document gives a third of that from each of its start, middle and end."""

_MARKER = re.compile(r"(#{1,6}|[-*+]|\d+[.)])[ \t]+[*_\[]*$")
_RULE = re.compile(r"\n[ \t\r]*\n(?:---+|\*\*\*+|___+)[ \t]*\r?\n")
_SIGNS = {"strong": "**", "emphasis": "*"}

_NAMES = """
    chatgpt gpt openai codex claude anthropic gemini gemma bard google deepmind jules deepseek grok xai
    llama meta qwen qwq tongyi alibaba mistral mixtral glm zhipu kimi moonshot minimax copilot
""".split()
_EDITIONS = "opus sonnet haiku pro flash mini nano turbo max code cloud ai".split()

# The look-ahead lets the search pass over most words without trying every name.
_NAME = re.compile(
    rf"""\b(?=[{"".join(sorted({name[0] for name in _NAMES + _EDITIONS}))}])
         (?: (?:{"|".join(_NAMES)})(?![a-z]) (?: [ -]?\d[\w.]*(?<!\.) | [ -](?:{"|".join(_EDITIONS)})\b )*
           | (?:opus|sonnet|haiku)[ -]\d[\w.]*(?<!\.) | o[134](?:-mini|-preview)?\b )""",
    re.VERBOSE | re.IGNORECASE,
)
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class Piece:
    prose: Prose
    """Masked."""
    marker: str
    """What opens it in the source: `##`, `-`, `*`, `0.`, or nothing."""
    after_rule: bool
    marked: str
    """The masked prose with its bold and italics spelt as Markdown."""
    marks: tuple[Mark, ...]


class Excerpt:
    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces = pieces
        self.markdown = "".join(
            f"\n{'---' if p.after_rule else ''}{'|' if p.prose.kind == 'cell' else p.marker}{p.marked}\n"
            for p in pieces
        )
        """The prose and its layout in a standard form, whatever the file's wrapping and spacing."""
        self.text = "\n".join(piece.prose.text for piece in pieces)
        self.lower = self.text.lower()
        self.words = [word for piece in pieces for word in piece.prose.words]
        self.counts = Counter(self.words)
        # A heading or a cell is not a sentence.
        running = (piece.prose for piece in pieces if piece.prose.kind in ("paragraph", "item"))
        sentences = [prose.text[start:end] for prose in running for start, end in prose.sentences]
        self.sentence_lengths = [sentence.count(" ") + 1 for sentence in sentences]
        self.openers = [sentence.partition(" ")[0].strip("\"',:(").lower() for sentence in sentences]

    def of_kind(self, kind: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.prose.kind == kind]


def excerpt_of(document: Document) -> Excerpt:
    return Excerpt([_piece(document, index) for index in _chosen(document.blocks)])


def masked(text: str) -> str:
    """Vendors and models become a placeholder. Every number becomes 0, since a year dates a text."""
    return _DIGITS.sub("0", _NAME.sub(OBJECT, text))


def _chosen(blocks: list[Block]) -> Iterator[int]:
    *starts, total = accumulate((len(block.prose.text) for block in blocks), initial=0)
    third = LETTERS / 3
    skipped = max(total - LETTERS, 0) / 2
    return (index for index, start in enumerate(starts) if start % (third + skipped) < third)


def _piece(document: Document, index: int) -> Piece:
    block = document.blocks[index]
    start = block.span[0]
    before = document.source[document.blocks[index - 1].span[1] if index else 0 : start][-80:]
    marker = _MARKER.search(before)
    text = block.prose.text[:LETTERS]
    marks = tuple(mark for mark in block.prose.marks if mark.kind in _SIGNS and mark.end <= len(text))
    plain = masked(text)
    return Piece(
        block.prose if plain == block.prose.text else prose_of(block.prose.kind, plain, ()),
        masked(marker[1]) if marker else "",
        bool(_RULE.search(before)),
        masked(_with_signs(text, marks)) if marks else plain,
        marks,
    )


def _with_signs(text: str, marks: tuple[Mark, ...]) -> str:
    places = ((place, _SIGNS[mark.kind]) for mark in marks for place in (mark.start, mark.end))
    for place, sign in sorted(places, reverse=True):
        text = text[:place] + sign + text[place:]
    return text
