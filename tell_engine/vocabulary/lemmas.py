"""Prose as the audit reads it: a row of lemmas, with a gap wherever a phrase cannot go on."""

import re
import sys
from array import array
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain

from tell_engine.small_words import GRAMMAR
from tell_engine.text import Document, Prose, Span, per_block
from tell_engine.text.tidy import tidy

GAP = ""
"""Stands for punctuation, a number, code or an identifier."""

# A hyphen inside a compound is no token, so "date-gated" reads as "date gated".
_TOKEN = re.compile(r"[^\W_]+(?:['_.][^\W_]+)*|(?<!\w)-|-(?!\w)|[^\s-]")
_PLURAL = re.compile(r".{3,}[^cisu]s")
_PART_OF_A_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_LONGEST_WORD = 30

# Where simplemma's answer would hide a word, or show the writer one that does not exist.
_OWN_LEMMA = frozenset("span bare media lay rung slew stove dove bore pending underlying gemini aws".split())
_MENDED = {
    **{f"{stem}e": stem for stem in ("think", "grow", "play", "mix", "fix", "develop")},
    **{"preferr": "prefer", "determin": "determine", "panick": "panic", "gan": "go", "remains": "remain"},
}


@lru_cache(maxsize=100_000)
def lemma(form: str) -> str:
    """The dictionary form of a word in lower case, or GAP for what is no word."""
    import simplemma

    word, _, ending = form.partition("'")
    if ending == "t":
        return "not"
    if not word.isalpha() or len(word) > _LONGEST_WORD or (len(word) == 1 and word not in "ai"):
        return GAP
    if word in GRAMMAR or word in _OWN_LEMMA:
        return word
    found = simplemma.lemmatize(word, lang="en").lower()
    if found == word and _PLURAL.fullmatch(word) and not simplemma.is_known(word, lang="en"):
        return word[:-1]
    return _MENDED.get(found, found) if found.isalpha() else word


def is_content(word: str) -> bool:
    return len(word) > 2 and word not in GRAMMAR


@per_block
def forms(prose: Prose) -> list[str]:
    """Each token as it is spelt, in lower case."""
    return [sys.intern(form) for form in _TOKEN.findall(prose.lower)]


@per_block
def lemmas(prose: Prose) -> list[str]:
    """One for each of `forms`."""
    return list(map(lemma, forms(prose)))


def span_of(prose: Prose, first: int, last: int | None = None) -> Span:
    """Of a token, or of a run of them. A closing "'s" is no part of it."""
    last = last or first
    return token_starts(prose)[first], token_starts(prose)[last] + len(forms(prose)[last].removesuffix("'s"))


@per_block
def token_starts(prose: Prose) -> Sequence[int]:
    return array("L", (match.start() for match in _TOKEN.finditer(prose.lower)))


def source_words(document: Document) -> tuple[list[str], Sequence[int]]:
    """Its content lemmas and their offsets, with code. `SessionLog` and `session_log` both give "session"."""
    parts = ((lemma(part[0].lower()), part.start()) for part in _PART_OF_A_NAME.finditer(document.source))
    kept = [part for part in parts if is_content(part[0])]
    return [word for word, _ in kept], array("L", (start for _, start in kept))


def lemmas_of(text: str) -> list[str]:
    """The words of a bare text, such as a glossary entry."""
    return [word for word in map(lemma, _TOKEN.findall(text.lower())) if word]


@lru_cache(maxsize=4096)
def wording_of(text: str) -> tuple[str, ...]:
    """What `runs_of` looks for: each token's lemma, or the token itself if it is no word, such as "c0"."""
    return tuple(lemma(form) or form for form in _TOKEN.findall(tidy(text)[0].lower()))


def runs_of(wording: tuple[str, ...], prose: Prose) -> list[int]:
    """The first token of each use of a wording, in any of its forms."""
    words = _wording_in(prose)
    if not wording or wording[0] not in words:
        return []
    return [
        at for at, word in enumerate(words) if word == wording[0] and words[at : at + len(wording)] == wording
    ]


@per_block
def _wording_in(prose: Prose) -> tuple[str, ...]:
    return tuple(word or form for word, form in zip(lemmas(prose), forms(prose), strict=True))


def count_lemmas(documents: Iterable[Document]) -> Counter[str]:
    counts = Counter(chain.from_iterable(lemmas(block.prose) for each in documents for block in each.blocks))
    return Counter({word: count for word, count in counts.items() if is_content(word)})


def rates_of(documents: Collection[Document]) -> dict[str, float]:
    """How often each content lemma occurs in 1,000 words."""
    words = sum(document.words for document in documents)
    return {word: 1000 * count / words for word, count in count_lemmas(documents).items()}
