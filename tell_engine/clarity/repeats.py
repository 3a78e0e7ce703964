"""A point that is made again, in nearly the same words, in a later section.

A *point* is a sentence with enough *terms*, which are the stems of its words other than the small ones.
Comparing each point with every other would be too slow for a book, so there are three steps:

1. `_sharing_a_key` pairs the points that have the same two terms side by side.
2. `_likely_repeats` drops the pairs that cannot share enough terms. These two steps work on arrays.
3. `_is_same` compares the terms of the few pairs that are left.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain, filterfalse
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tell_engine.choices import Choices
from tell_engine.evidence import Finding, Tell
from tell_engine.instruments.rules.surroundings import is_checkbox, running_sentences
from tell_engine.small_words import SMALL_WORDS
from tell_engine.text import Document, Prose, Span, per_block
from tell_engine.text.prose import WORD

REPEATED = Tell(
    "clarity.repeated-point",
    "This sentence repeats a point from an earlier section. Make the point only once.",
    "A reader who meets the same point twice has to compare the two to see whether anything has changed.",
    "Make the point once, where the reader needs it. In the other place, cut it or refer back to it.",
    shown="with-evidence",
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
"""A point's number rides in the low bits of its keys, since a plain sort is far quicker than an argsort."""

_Numbers = NDArray[np.int64]


class _Point(NamedTuple):
    span: Span
    terms: list[int]
    """Their hashes, in order."""
    specifics: frozenset[str]
    """Its code, figures, names and negations. Sentences that differ in these make different points."""


class _Columns(NamedTuple):
    """The points of a text as arrays."""

    terms: _Numbers
    """Those of the first point, then those of the second, and so on."""
    lengths: _Numbers
    sizes: _Numbers
    """How many terms each point has, and how many different ones."""
    specifics: _Numbers
    """A hash for each point."""
    point_counts: _Numbers
    headings: _Numbers
    """These two have a number for each block."""


def find(document: Document, choices: Choices, blocks: Collection[int]) -> Iterator[Finding]:
    """A finding on the first repeat of each point."""
    parts = document.parts
    by_part = parts.by_part(_points_in)
    points = list(chain.from_iterable(points for points, _ in by_part))
    columns = _Columns(*map(np.concatenate, zip(*(columns for _, columns in by_part), strict=True)))
    block_of = np.repeat(np.arange(len(parts.blocks)), columns.point_counts)
    section_of = columns.headings.cumsum()[block_of]

    for first, copies in _repeats(points, _likely_repeats(columns, section_of)).items():
        index = int(block_of[copies[0]])
        # A checklist is meant to repeat what the text has asked for.
        if (
            len(copies) >= _MOST_COPIES
            or index not in blocks
            or is_checkbox(document.blocks[index], document)
        ):
            continue
        places = [document.blocks[int(block_of[at])].back(*points[at].span) for at in (first, *copies)]
        detail = f"Line {document.lines.locate(places[0][0])[0] + 1} says it in nearly the same words."
        uses = tuple(places) if len(copies) > 1 else ()
        yield Finding(REPEATED, *places[1], llr=0.0, scored=False, detail=detail, occurrences=uses)


def _repeats(points: list[_Point], pairs: list[tuple[int, int]]) -> dict[int, list[int]]:
    """For each point that is made again, the later points that repeat it. All are given by number."""
    repeats: dict[int, list[int]] = defaultdict(list)
    is_repeat: set[int] = set()
    for later, earlier in pairs:
        if later not in is_repeat and earlier not in is_repeat and _is_same(points[later], points[earlier]):
            repeats[earlier].append(later)
            is_repeat.add(later)
    return repeats


def _likely_repeats(columns: _Columns, section_of: _Numbers) -> list[tuple[int, int]]:
    """Pairs of a later and an earlier point, in order."""
    sizes, starts = columns.sizes, columns.lengths.cumsum() - columns.lengths
    # Each term sets one of 63 bits of its point's mask.
    masks = np.bitwise_or.reduceat(1 << columns.terms % 63, starts)
    pairs: set[tuple[int, int]] = set()
    for later, earlier in _sharing_a_key(columns):
        # A bit that only the later point has stands for at least one term that is not shared.
        at_most_shared = sizes[later] - np.bitwise_count(masks[later] & ~masks[earlier])
        alike = at_most_shared >= _SHARED * np.maximum(sizes[later], sizes[earlier])
        alike &= section_of[later] != section_of[earlier]
        pairs.update(zip(later[alike].tolist(), earlier[alike].tolist(), strict=True))
    return sorted(pairs)


def _sharing_a_key(columns: _Columns) -> Iterator[tuple[_Numbers, _Numbers]]:
    """Pairs each point with the first point that has the same key, then with the second, and so on.

    A key is a hash of two neighbouring terms and the specifics.
    """
    terms, owners = columns.terms, np.repeat(np.arange(len(columns.sizes)), columns.lengths)
    keys = terms[:-1] * 31 + terms[1:] + columns.specifics[owners[1:]]
    ordered = np.sort((keys << _NUMBER_BITS | owners[1:])[owners[:-1] == owners[1:]])
    ordered = ordered[np.diff(ordered, prepend=ordered[:1] - 1) != 0]
    keys, owners = ordered >> _NUMBER_BITS, ordered & (1 << _NUMBER_BITS) - 1
    starts_run = np.diff(keys, prepend=keys[:1] - 1) != 0
    # These two are indices into `ordered`, and each pair of them lies in one run of equal keys.
    later = np.flatnonzero(~starts_run)
    earlier = np.flatnonzero(starts_run)[starts_run.cumsum()[later] - 1]
    for _ in range(_MOST_COMPARED):
        yield owners[later], owners[earlier]
        if not (has_more := earlier + 1 < later).any():
            return
        later, earlier = later[has_more], earlier[has_more] + 1


def _points_in(blocks: Sequence[Prose]) -> tuple[list[_Point], _Columns]:
    by_block = list(map(_points, blocks))
    points = list(chain.from_iterable(by_block))
    columns = (
        chain.from_iterable(point.terms for point in points),
        [len(point.terms) for point in points],
        [len(set(point.terms)) for point in points],
        [hash(point.specifics) for point in points],
        map(len, by_block),
        [prose.kind == "heading" for prose in blocks],
    )
    return points, _Columns(*(np.fromiter(column, np.int64) for column in columns))


def _is_same(one: _Point, other: _Point) -> bool:
    ours, theirs = set(one.terms), set(other.terms)
    return one.specifics == other.specifics and len(ours & theirs) >= _SHARED * max(len(ours), len(theirs))


@per_block
def _points(prose: Prose) -> list[_Point]:
    if prose.kind not in ("paragraph", "item") or len(prose.words) < _MIN_TERMS:
        return []
    points = []
    for start, end in running_sentences(prose):
        words = WORD.findall(prose.text, start, end)
        terms = list(filter(None, map(_term, words)))
        if len(set(terms)) >= _MIN_TERMS and '"' not in prose.text[start:end]:
            code = [mark.code for mark in prose.marks if mark.code and start <= mark.start < end]
            specifics = _NEGATIONS.intersection(words[1:]).union(filterfalse(str.islower, words[1:]), code)
            points.append(_Point((start, end), terms, specifics))
    return points


@lru_cache(maxsize=_REMEMBERED_WORDS)
def _term(word: str) -> int:
    """0 for a small word or a figure."""
    lower = word.lower()
    return hash(lower[:_STEM]) if lower not in SMALL_WORDS and lower[0].isalpha() else 0
