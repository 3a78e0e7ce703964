"""The part of a document that attribution reads, with the names of models and vendors masked."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from tell_engine.text import OBJECT, Block, Document, Mark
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


class Piece:
    """One block of an excerpt."""

    def __init__(self, document: Document, index: int) -> None:
        block = document.blocks[index]
        before = document.source[document.blocks[index - 1].span[1] if index else 0 : block.span[0]][-80:]
        text = block.prose.text[:LETTERS]
        plain = masked(text)
        self.prose = block.prose if plain == block.prose.text else prose_of(block.prose.kind, plain, ())
        self.marker = masked(marker[1]) if (marker := _MARKER.search(before)) else ""
        """What opens it in the source: `##`, `-`, `*`, `0.`, or nothing."""
        self.after_rule = bool(_RULE.search(before))
        self.marks = [mark for mark in block.prose.marks if mark.kind in _SIGNS and mark.end <= len(text)]
        self.marked = masked(_with_signs(text, self.marks)) if self.marks else plain
        """The masked prose with its bold and italics spelt as Markdown."""


class Excerpt:
    def __init__(self, document: Document) -> None:
        self.pieces = pieces = [Piece(document, index) for index in _chosen(document.blocks)]
        self.markdown = "".join(
            f"\n{'---' if p.after_rule else ''}{'|' if p.prose.kind == 'cell' else p.marker}{p.marked}\n"
            for p in pieces
        )
        """The prose and its layout in a standard form, whatever the file's wrapping and spacing."""
        self.lower = "\n".join(piece.prose.text for piece in pieces).lower()
        self.words = [word for piece in pieces for word in piece.prose.words]
        self.counts = Counter(self.words)
        # A heading or a cell is not a sentence.
        running = (piece.prose for piece in pieces if piece.prose.kind in ("paragraph", "item"))
        sentences = [prose.text[start:end] for prose in running for start, end in prose.sentences]
        self.sentence_lengths = [sentence.count(" ") + 1 for sentence in sentences]
        self.openers = [sentence.partition(" ")[0].strip("\"',:(").lower() for sentence in sentences]

    def of_kind(self, kind: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.prose.kind == kind]


def masked(text: str) -> str:
    """Vendors and models become a placeholder. Every number becomes 0, since a year dates a text."""
    return _DIGITS.sub("0", _NAME.sub(OBJECT, text))


def _chosen(blocks: list[Block]) -> Iterator[int]:
    *starts, total = accumulate((len(block.prose.text) for block in blocks), initial=0)
    third = LETTERS / 3
    skipped = max(total - LETTERS, 0) / 2
    return (index for index, start in enumerate(starts) if start % (third + skipped) < third)


def _with_signs(text: str, marks: list[Mark]) -> str:
    places = ((place, _SIGNS[mark.kind]) for mark in marks for place in (mark.start, mark.end))
    for place, sign in sorted(places, reverse=True):
        text = text[:place] + sign + text[place:]
    return text
