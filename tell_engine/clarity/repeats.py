"""A point that is made again, in nearly the same words, in a later section."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, filterfalse, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tell_engine.choices import Choices
from tell_engine.clarity.sentences import running_sentences
from tell_engine.evidence import Finding, Tell
from tell_engine.instruments.rules.surroundings import is_checkbox
from tell_engine.small_words import SMALL_WORDS
from tell_engine.text import Document, Prose, Span, per_block
from tell_engine.text.prose import WORD

REPEATED = Tell(
    "clarity.repeated-point",
    "This sentence repeats a point from an earlier section. Make the point only once.",
    "A reader who meets the same point twice has to compare the two to see whether anything has changed.",
    "Make the point once, where the reader needs it. In the other place, cut it or refer back to it.",
)

_MIN_TERMS = 8
_SHARED = 0.7
"""The share of the longer sentence's terms that the other must have too."""
_STEM = 5
"""Letters. Words that start alike are taken as forms of one word."""
_MOST_COPIES = 3
"""A sentence that comes more often is part of a form that each section fills in."""
_MOST_COMPARED = 20
"""Of the earlier points that share one pair of terms with a point."""
_NEGATIONS = frozenset({"not", "no", "never"})
_REMEMBERED_WORDS = 20_000
_NUMBER_BITS = 24
"""A point's number is kept in the low bits of its keys, so that one sort brings like points together."""


class _Point(NamedTuple):
    span: Span
    terms: frozenset[str]
    specifics: frozenset[str]
    """Its code, figures, names and negations. Sentences that differ in these make different points."""
    keys: tuple[int, ...]
    """A hash of each pair of neighbouring terms, with the specifics."""
    mask: int
    """One of 63 bits for each term."""


class _Table(NamedTuple):
    """Points, in arrays that let all of them be compared at once."""

    rows: NDArray[np.int64]
    """For each point: its block, its place among that block's points, its number of terms and its mask."""
    keys: NDArray[np.int64]


def find(document: Document, choices: Choices, blocks: Collection[int]) -> Iterator[Finding]:
    table = _joined(document.parts.by_part(_table), document.parts.firsts)
    sections = document.parts.numbers(_is_heading).cumsum()[table.rows[:, 0]]
    block_of, place_of, size_of = table.rows[:, :3].T.tolist()

    @cache
    def point(number: int) -> _Point:
        in_block: list[_Point] = _points(document.parts.blocks[block_of[number]])
        return in_block[int(place_of[number])]

    repeats: dict[int, list[int]] = defaultdict(list)
    is_repeat: set[int] = set()
    for later, earlier in _likely_repeats(table, sections):
        if later not in is_repeat and earlier not in is_repeat and _is_same(point(later), point(earlier)):
            repeats[earlier].append(later)
            is_repeat.add(later)
    for first, copies in sorted(repeats.items(), key=lambda each: -size_of[each[0]]):
        index = block_of[copies[0]]
        # A checklist is meant to repeat what the text has asked for.
        if (
            len(copies) < _MOST_COPIES
            and index in blocks
            and not is_checkbox(document.blocks[index], document)
        ):
            places = [document.blocks[block_of[n]].back(*point(n).span) for n in (first, *copies)]
            detail = f"Line {document.lines.locate(places[0][0])[0] + 1} says it in nearly the same words."
            uses = tuple(places) if len(copies) > 1 else ()
            start, end = places[1]
            yield Finding(REPEATED, start, end, 0.0, False, detail, occurrences=uses)


def _likely_repeats(table: _Table, sections: NDArray[np.int64]) -> list[tuple[int, int]]:
    """The numbers of a later and an earlier point that share a key and may share most terms, in order."""
    sizes, masks = table.rows[:, 2:].T.copy()
    ordered = np.sort(table.keys)
    keys, numbers = ordered >> _NUMBER_BITS, ordered & (1 << _NUMBER_BITS) - 1
    is_first = np.diff(keys, prepend=keys[:1] - 1) != 0
    # Two places in each run of equal keys: any but the first, and one that steps from the first up to it.
    at = np.flatnonzero(~is_first)
    before = np.flatnonzero(is_first)[is_first.cumsum()[at] - 1]
    likely: set[int] = set()
    for _ in range(_MOST_COMPARED):
        later, earlier = numbers[at], numbers[before]
        at_most_shared = sizes[later] - np.bitwise_count(masks[later] & ~masks[earlier])
        alike = at_most_shared >= _SHARED * np.maximum(sizes[later], sizes[earlier])
        alike &= sections[later] != sections[earlier]
        likely.update((later[alike] * len(sizes) + earlier[alike]).tolist())
        if not (goes_on := before + 1 < at).any():
            break
        at, before = at[goes_on], before[goes_on] + 1
    return [divmod(pair, len(sizes)) for pair in sorted(likely)]


def _table(blocks: Sequence[Prose]) -> _Table:
    found = [
        (i, place, point) for i, prose in enumerate(blocks) for place, point in enumerate(_points(prose))
    ]
    rows = np.array([(i, place, len(point.terms), point.mask) for i, place, point in found], np.int64)
    keys = np.fromiter(chain.from_iterable(point.keys for *_, point in found), np.int64)
    numbers = np.repeat(np.arange(len(found)), [len(point.keys) for *_, point in found])
    return _Table(rows.reshape(-1, 4), keys << _NUMBER_BITS | numbers)


def _joined(tables: list[_Table], first_blocks: list[int]) -> _Table:
    rows, keys = zip(*tables, strict=True)
    whole, counts = _Table(np.concatenate(rows), np.concatenate(keys)), np.array(list(map(len, rows)))
    whole.rows[:, 0] += np.repeat(first_blocks, counts)
    whole.keys[:] += np.repeat(counts.cumsum() - counts, list(map(len, keys)))
    return whole


def _is_heading(prose: Prose) -> bool:
    return prose.kind == "heading"


def _is_same(one: _Point, other: _Point) -> bool:
    longer = max(len(one.terms), len(other.terms))
    return one.specifics == other.specifics and len(one.terms & other.terms) >= _SHARED * longer


@per_block
def _points(prose: Prose) -> list[_Point]:
    if prose.kind not in ("paragraph", "item") or len(prose.words) < _MIN_TERMS:
        return []
    points = []
    for start, end in running_sentences(prose):
        words = WORD.findall(prose.text, start, end)
        terms = list(filter(None, map(_term, words)))
        if len(distinct := frozenset(terms)) >= _MIN_TERMS and '"' not in prose.text[start:end]:
            code = [mark.code for mark in prose.marks if mark.code and start <= mark.start < end]
            specifics = _NEGATIONS.intersection(words[1:]).union(filterfalse(str.islower, words[1:]), code)
            keys = tuple(set(map(hash, zip(terms, terms[1:], repeat(specifics)))))
            points.append(_Point((start, end), distinct, specifics, keys, sum(set(map(_bit, distinct)))))
    return points


@lru_cache(maxsize=_REMEMBERED_WORDS)
def _term(word: str) -> str:
    """Empty for a small word or a figure."""
    lower = word.lower()
    return lower[:_STEM] if lower not in SMALL_WORDS and lower[0].isalpha() else ""


@lru_cache(maxsize=_REMEMBERED_WORDS)
def _bit(term: str) -> int:
    return 1 << hash(term) % 63
