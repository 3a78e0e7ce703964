"""Labels such as "C0" and terms such as "the packet" that are explained too late, or never."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from tell_engine.choices import Choices
from tell_engine.evidence import Finding, LazySpans, Tell
from tell_engine.instruments.rules.surroundings import identifier_cut_by, is_mentioned, is_running_text
from tell_engine.text import Document, Prose, Span, per_block

UNEXPLAINED = Tell(
    "clarity.unexplained-term",
    "The reader has not been told what this term means.",
    "A writer who coins a label or borrows a word while working soon forgets that nobody else knows it.",
    "Say what it is where it first appears, or use a name that describes it. If your readers already know "
    "it, add it to `glossary` in tell.toml.",
    shown="with-evidence",
)

_LABEL = re.compile(r"[A-Z](?<![\w.-].)\d\d?(?![\w+]|[.-]\d)")
_WELL_KNOWN = re.compile(
    r"[VHQPFXY]\d+|[SI]3|[AM][1-5]|L[1-47]|[BR]2|D[13]|G(?:7|8|20)|C(?:11|17|23|89|99)|T5|B12|E\d\d"
)
"""Versions, headings, quarters, priorities, keys, axes, products, paper sizes, caches and standards."""

_BORROWED = {
    "packet": "network tcp udp ip socket router wire http dns bluetooth",
    "lane": "road traffic car cars street bus bike simd vector",
    "wave": "sea water ocean sound light signal frequency pandemic audio",
    "ledger": "accounting bank money transaction transactions payment blockchain",
    "envelope": "letter mail paper stamp email encryption audio",
    "receipt": "payment purchase shop tax expense invoice",
    "ladder": "climb climbed rung wall roof career",
    "capsule": "space drug medicine",
    "tranche": "loan debt bond funding",
    "dossier": "police intelligence",
}
"""Nouns that agents borrow to name parts of their work, each with words that show it is meant literally."""
_TERM = re.compile(rf"(?<![\w-])({'|'.join(_BORROWED)})s?(?![\w-])")

_DEFINED_AFTER = re.compile(
    r"\"? ?(?:\(|=|:|—|(?:is|are|means?) (?:an?|the|our|one)\b|means?\b|refers? to|stands for)"
)
_DEFINED_BEFORE = re.compile(
    r"(?:\(|\b(?:called|named|call (?:it|this|them|these)|known as) (?:an? |the )?\"?)$"
)
_NAMED_BEFORE = re.compile(r"(?:\b(?:an?|one) (?:[\w-]+ ){0,3}[\w-]+,|\bas (?:[\w-]+ ){0,2}[\w-]+) $")
_KNOWN_BEFORE = re.compile(r"\b(?:the|both|this|these|each|every|that|those) (?:[\w-]+ )?$")

_MIN_USES = 3
_NEARBY_BLOCKS = 1
"""An explanation this soon after the first use is in time."""


class _Use(NamedTuple):
    term: str
    span: Span
    explains: bool
    assumes: bool
    """Whether it takes for granted that the reader knows the term, as "the packet" does."""


_Uses = list[tuple[int, _Use]]
"""Each with the index of its block."""


def find(document: Document, choices: Choices, blocks: Collection[int]) -> Iterator[Finding]:
    """A series of labels, such as C0, C1 and C2, gets one finding, where its first label is first used."""
    terms = (*(entry.term for entry in choices.glossary), *choices.allowed)
    known = {word.removesuffix("s") for term in terms for word in term.lower().split()}
    families: dict[str, dict[str, _Uses]] = defaultdict(lambda: defaultdict(list))
    for index, in_block in document.parts.found(_uses) if document.genre != "story" else ():
        for use in in_block:
            families[use.term if use.term in _BORROWED else use.term[0]][use.term].append((index, use))
    for family, members in families.items():
        first, *others = members.values()
        # A label that comes alone is more often the name of a product.
        coined = _is_borrowed(family, first, document) if family in _BORROWED else others and len(first) > 1
        index, use = first[0]
        if coined and index in blocks and use.term.lower() not in known and not _is_explained_in_time(first):
            also = [uses[0][1].term for uses in others if not _is_explained_in_time(uses)]
            yield _finding(first, [term for term in also if term.lower() not in known], document)


def _is_explained_in_time(uses: _Uses) -> bool:
    return any(use.explains and index <= uses[0][0] + _NEARBY_BLOCKS for index, use in uses)


def _is_borrowed(term: str, uses: _Uses, document: Document) -> bool:
    literal = set(_BORROWED[term].split())
    is_literal = any(
        not literal.isdisjoint(document.blocks[index].prose.words) for index, _ in uses[:_MIN_USES]
    )
    return len(uses) >= _MIN_USES and uses[0][1].assumes and not is_literal


def _finding(uses: _Uses, also: list[str], document: Document) -> Finding:
    def span(index: int, use: _Use) -> Span:
        return document.blocks[index].back(*use.span)

    explained = next((span(index, use) for index, use in uses if use.explains), None)
    until = f" before line {document.lines.locate(explained[0])[0] + 1}" if explained else ""
    name = document.blocks[uses[0][0]].prose.text[slice(*uses[0][1].span)]
    detail = f"It is used {len(uses)} times, and TELL found no definition{until}."
    detail += f" Check {', '.join(also[:4])} too." if also else ""
    headline = f'The reader has not been told what "{name}" means.'
    spans = LazySpans(lambda: (span(*each) for each in uses))
    return Finding(UNEXPLAINED, *span(*uses[0]), 0.0, False, detail, occurrences=spans, headline=headline)


@per_block
def _uses(prose: Prose) -> list[_Use]:
    found = [(m[0], m.span()) for m in _LABEL.finditer(prose.text) if not _WELL_KNOWN.fullmatch(m[0])]
    if any(map(prose.lower.__contains__, _BORROWED)):
        found += [(match[1], match.span()) for match in _TERM.finditer(prose.lower)]
    if not found or not is_running_text(prose):
        return []
    return [
        _Use(term, span, _explains(prose, term, *span), _follows(_KNOWN_BEFORE, prose, span[0]))
        for term, span in found
        if not identifier_cut_by(prose, *span) and not is_mentioned(prose, *span)
    ]


def _explains(prose: Prose, term: str, start: int, end: int) -> bool:
    """A link or emphasis counts, and so does a label that opens a heading, an item or a row of a table."""
    if any(
        mark.start <= start
        and end <= mark.end
        and (mark.kind == "link" or mark.end - mark.start <= end - start + 1)
        for mark in prose.marks
    ):
        return True
    if term not in _BORROWED:
        words_allowed_before = 1 if prose.kind == "heading" else 0
        opens = prose.kind != "paragraph" and prose.text.count(" ", 0, start) <= words_allowed_before
        if opens or _follows(_NAMED_BEFORE, prose, start):
            return True
    return _DEFINED_AFTER.match(prose.lower, end) is not None or _follows(_DEFINED_BEFORE, prose, start)


def _follows(pattern: re.Pattern[str], prose: Prose, start: int) -> bool:
    return pattern.search(prose.lower, max(0, start - 60), start) is not None
