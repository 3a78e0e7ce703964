"""A block's prose, apart from where it stands, and the cache that makes TELL incremental."""

import re
import sys
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import wraps
from operator import attrgetter, itemgetter
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

import sentencex

from tell_engine.remembered import remembered, shared
from tell_engine.text.offsets import OffsetMap, Span
from tell_engine.text.tidy import ADDRESS, tidy

Kind = Literal["paragraph", "heading", "item", "cell"]

WORD = re.compile(r"\w++(?:['-]\w++)*+")

# sentencex takes quadratic time over a long run of these, and no sentence ends inside one.
_BRACKETS = re.compile(r"[`!\[\](){}<>*_~\"']{20,}")
_HUGE, _STRETCH = 50_000, 8000
"""In characters."""


class Mark(NamedTuple):
    """Inline markup over a span of the prose. For code, `code` is what the backticks held.

    A link or a bare address that has a query string gets an `address` mark too, whose `code` is the address.
    """

    kind: Literal["strong", "emphasis", "code", "link", "address"]
    start: int
    end: int
    code: str = ""


@dataclass(frozen=True, eq=False)
class Prose:
    """Tidy text without markup. All offsets here count into `text`."""

    kind: Kind
    text: str
    marks: tuple[Mark, ...]
    untidy: OffsetMap
    lower: str = field(repr=False)
    words: list[str] = field(repr=False)
    """In lower case. A contraction or a hyphenated compound is one word."""
    checksum: int = field(repr=False)
    """Of the text. Unlike `hash`, it is the same in every run."""
    measured: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    @remembered
    def word_spans(self) -> list[Span]:
        return [match.span() for match in WORD.finditer(self.lower)]

    @remembered
    def sentences(self) -> list[Span]:
        return sentences_of(self.text)

    @remembered
    def sentence_lengths(self) -> list[int]:
        """Words in each sentence, as a reader counts them: by the spaces between."""
        return [self.text.count(" ", start, end) + 1 for start, end in self.sentences]

    def sentence_at(self, offset: int) -> Span:
        last = len(self.sentences) - 1
        return self.sentences[bisect_right(self.sentences, offset, hi=last, key=itemgetter(1))]

    def compact(self) -> None:
        """Forgets what was measured, and shares its words with all other prose."""
        self.measured.clear()
        for name in ("word_spans", "sentences", "sentence_lengths"):
            vars(self).pop(name, None)
        self.words[:] = map(sys.intern, self.words)


def sentences_of(text: str) -> list[Span]:
    spans: list[Span] = []
    start = 0
    searched = text if len(text) < 2000 else _BRACKETS.sub(lambda run: "x" * len(run[0]), text)
    for end in _sentence_ends(searched):
        # sentencex also cuts at the dot of `fmt.Println`; a real end has a space after it.
        if start < end < len(text) and text[end - 1] == " ":
            spans.append((start, end - 1))
            start = end
    return [*spans, (start, len(text))]


def _sentence_ends(text: str) -> list[int]:
    """sentencex takes quadratic time over quotation marks, so a huge block is given to it in stretches."""
    ends: list[int] = []
    start, size = 0, _STRETCH if len(text) > _HUGE else _HUGE
    while True:
        stop = start + size
        # One quotation mark too many would make sentencex pair the others differently.
        if stop < len(text) and text.count('"', start, stop) % 2:
            stop = text.find('"', stop, stop + size) + 1 or stop
        found = [
            start + each["end_index"] for each in sentencex.get_sentence_boundaries("en", text[start:stop])
        ]
        if stop >= len(text):
            return ends + found
        # The last ones may lie inside brackets that the stretch has cut short.
        limit = start + size * 3 // 4
        ends += (sure := [end for end in found if start < end <= limit])
        start = sure[-1] if sure else limit


@shared
def prose_of(kind: Kind, raw: str, marks: tuple[Mark, ...]) -> Prose:
    text, untidy = tidy(raw)
    if "?" in raw and "=" in raw:
        marks += tuple(Mark("address", *m.span(), m[0]) for m in ADDRESS.finditer(raw) if "?" in m[0])
    # İ is the one letter whose lower case is longer, which would shift every offset after it.
    lower = text.replace("İ", "I").lower()
    checksum = zlib.crc32(text.encode(errors="surrogatepass"))
    return Prose(
        kind, text, marks and _moved(marks, untidy, len(text)), untidy, lower, WORD.findall(lower), checksum
    )


def _moved(marks: tuple[Mark, ...], untidy: OffsetMap, length: int) -> tuple[Mark, ...]:
    """The marks where they stand in the tidy text. Those with no text left are dropped."""
    kept = []
    for mark in marks:
        if untidy.pieces or mark.end > length:
            start, end = untidy.forward(mark.start), min(untidy.forward(mark.end), length)
            mark = Mark(mark.kind, start, end, mark.code)
        if mark.start < mark.end:
            kept.append(mark)
    return tuple(kept)


P = ParamSpec("P")
T = TypeVar("T")

_UNKNOWN: Any = object()


def per_block(measure: Callable[Concatenate[Prose, P], T]) -> Callable[Concatenate[Prose, P], T]:
    """Remember a measurement on the prose that it was made of. Its arguments must be hashable."""

    @wraps(measure)
    def remembered(prose: Prose, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (measure, args, *kwargs.items()) if kwargs else (measure, args) if args else measure
        result: T = prose.measured.get(key, _UNKNOWN)
        if result is _UNKNOWN:
            result = prose.measured[key] = measure(prose, *args, **kwargs)
        return result

    return remembered


def marks_touching(prose: Prose, kind: Literal["code", "link"], start: int, end: int) -> list[Mark]:
    """The marks of one kind that overlap a span. Marks of these kinds never overlap each other."""
    marks = _marks_of(prose, kind) if prose.marks else []
    return marks[
        bisect_right(marks, start, key=attrgetter("end")) : bisect_left(marks, end, key=attrgetter("start"))
    ]


@per_block
def _marks_of(prose: Prose, kind: str) -> list[Mark]:
    return [mark for mark in prose.marks if mark.kind == kind]
