"""The comments and the settings by which a writer tells TELL to look away."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from tell_engine.text.blocks import Block, Content
from tell_engine.text.left_out import BY_SETTINGS
from tell_engine.text.offsets import Lines, OffsetMap, Span, last_before, pieced
from tell_engine.text.prose import prose_of
from tell_engine.text.tidy import OBJECT

EVERYTHING = "*"
COMMANDS = ("tell-ignore-line", "tell-ignore-next-line", "tell-ignore-file", "tell-off", "tell-on")

_ONLY_A_COMMENT = re.compile(r"(?:<!--|\{/\*).*(?:-->|\*/\})|[^\w\s]+\s*tell-(?:ignore|off|on)\b.*")


class Ignores(NamedTuple):
    """Sorted regions of the source that do not overlap, by the rule or pack that they silence."""

    regions: Mapping[str, list[Span]]
    comments: Sequence[tuple[int, str, list[str]]] = ()
    """Where each starts, its command and the rules that it names."""

    def silence(self, rule: str, span: Span) -> bool:
        """Whether a finding of this rule, touching this span, is to be left out."""
        if not self.regions:
            return False
        names = (EVERYTHING, rule, rule.partition(".")[0])
        return any(last_before(self.regions.get(name, ()), span[1])[1] > span[0] for name in names)

    def cover(self, span: Span, rule: str = EVERYTHING) -> bool:
        """Whether the whole span is hidden from a rule or, by default, from every instrument."""
        names = (rule, rule.partition(".")[0])
        return any(last_before(self.regions.get(name, ()), span[0] + 1)[1] >= span[1] for name in names)


def read_ignores(source: str, comments: Iterable[tuple[str, Span]]) -> Ignores:
    regions: dict[str, list[Span]] = defaultdict(list)
    switched_off: dict[str, int] = {}
    said, lines, next_line = [], None, (0, 0)
    for comment, (start, end) in comments:
        command, *rules = comment.partition(" -- ")[0].replace(",", " ").split()
        said.append((start, command, rules))
        if command == "tell-on":
            for name in switched_off.keys() & (rules or switched_off):
                regions[name].append((switched_off.pop(name), start))
        for name in rules or [EVERYTHING]:
            if command == "tell-off":
                switched_off.setdefault(name, end)
            elif command == "tell-ignore-file":
                regions[name].append((0, len(source)))
            elif command == "tell-ignore-line":
                lines = lines or Lines(source)
                regions[name].append(lines.span(lines.locate(start)[0]))
            elif command == "tell-ignore-next-line":
                lines = lines or Lines(source)
                # The comments of a stack all point at one line.
                next_line = next_line if end < next_line[0] else _next_line(lines, end)
                regions[name].append(next_line)
    for name, start in switched_off.items():
        regions[name].append((start, len(source)))
    return Ignores({name: merged(spans) for name, spans in regions.items()}, said)


def _next_line(lines: Lines, offset: int) -> Span:
    """Formatters put a blank line after a comment, and comments stack, so both are passed over."""
    for line in range(lines.locate(offset)[0] + 1, len(lines)):
        start, end = lines.span(line)
        text = lines.text[start:end].lstrip(" \t>").rstrip()
        if text and not _ONLY_A_COMMENT.fullmatch(text):
            return start, end
    return len(lines.text), len(lines.text)


def merged(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def without_regions(content: Content, regions: Sequence[Span]) -> Content:
    """Takes out what the settings skip. It is done after parsing, so markup keeps its meaning.

    The regions are sorted and do not overlap. Within a block, each one counts as inline code does.
    """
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
    old, parts, at = block.prose, [], 0
    for region in regions:
        start, end = map(block.forward, region)
        parts += [(old.text[at:start], at, start), (OBJECT if start < end else "", start, end)]
        taken[region].append(old.text[start:end])
        at = end
    parts.append((old.text[at:], at, len(old.text)))
    text, offsets = pieced(parts, OffsetMap(old.untidy.pieces, block.offsets))
    marks = tuple(m._replace(start=offsets.forward(m.start), end=offsets.forward(m.end)) for m in old.marks)
    return block._replace(prose=prose_of(old.kind, text, marks), offsets=offsets)
