"""Takes regions of the source out of the prose. It is done after parsing, so markup keeps its meaning."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

from tell_engine.text.blocks import Block, Content
from tell_engine.text.left_out import BY_SETTINGS
from tell_engine.text.offsets import OffsetMap, Piece, Span
from tell_engine.text.prose import prose_of
from tell_engine.text.tidy import OBJECT


def without_regions(content: Content, regions: Sequence[Span]) -> Content:
    """The regions are sorted and do not overlap. Within a block, each one counts as inline code does."""
    rest = replace(content, blocks=[], skipped=list(content.skipped))
    taken: dict[Span, list[str]] = defaultdict(list)
    for block in content.blocks:
        start, end = block.span
        first = bisect_right(regions, start, key=itemgetter(1))
        touching = regions[first : bisect_left(regions, end, key=itemgetter(0))]
        if not touching:
            rest.blocks.append(block)
        elif (shorter := _without(block, touching, taken)).prose.words:
            rest.blocks.append(shorter)
    for region, texts in taken.items():
        rest.skip(BY_SETTINGS, "\n\n".join(texts), region)
    return rest


def _without(block: Block, regions: Sequence[Span], taken: dict[Span, list[str]]) -> Block:
    """The prose that each region held is added to `taken`."""
    old = block.prose
    letters = range(len(old.text))
    parts: list[str] = []
    pieces: list[Piece] = []

    def add(text: str, start: int, end: int) -> None:
        if start < end:
            length = pieces[-1][1] if pieces else 0
            parts.append(text)
            pieces.append((length, length + len(text), start, end))

    at = 0
    for region in regions:
        start, end = (
            bisect_left(letters, edge, at, key=lambda i: block.back(i, i + 1)[0]) for edge in region
        )
        add(old.text[at:start], at, start)
        add(OBJECT, start, end)
        taken[region].append(old.text[start:end])
        at = end
    add(old.text[at:], at, len(old.text))
    offsets = OffsetMap(pieces, OffsetMap(old.untidy.pieces, block.offsets))
    marks = tuple(m._replace(start=offsets.forward(m.start), end=offsets.forward(m.end)) for m in old.marks)
    return block._replace(prose=prose_of(old.kind, "".join(parts), marks), offsets=offsets)
