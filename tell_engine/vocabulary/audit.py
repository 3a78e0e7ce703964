"""The three lists of the vocabulary audit, and the look at a single word."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import PurePath

from tell_engine.text import Document
from tell_engine.vocabulary.concordance import Concordance, Place
from tell_engine.vocabulary.lemmas import lemmas_of
from tell_engine.vocabulary.phrases import (
    MIN_SENSES,
    MIN_USES,
    Encode,
    Group,
    Grouper,
    Phrase,
    phrases_of,
    senses_by_meaning,
    spread,
)
from tell_engine.vocabulary.ranking import AGAINST_OWN, MIN_EXCESS, MIN_NEED, RAREST, Ranker, excess
from tell_engine.vocabulary.reference import Reference
from tell_engine.vocabulary.repeats import Repeat, find_repeats
from tell_engine.vocabulary.subject import Subject

MOST = 30
"""Entries in each list."""
_SHORTLIST = 5 * MOST
"""Finding phrases is slow, so it is done only for this many of the most prominent words."""


@dataclass(frozen=True)
class Sense:
    """Phrases that seem to use a word in one way, with their counts, the commonest first."""

    phrases: list[tuple[str, int]]
    example: Place

    @property
    def count(self) -> int:
        return sum(count for _, count in self.phrases)


@dataclass(frozen=True)
class Word:
    word: str
    count: int
    files: int
    per_1k: float
    reference_per_1k: float
    spread: float
    """How many senses it has in effect. Near 1, one of them dominates."""
    senses: list[Sense]
    example: Place
    agents_times: float
    """A typical agent's rate of the word over a typical person's, in the corpus that TELL was fitted on."""


@dataclass(frozen=True)
class Audit:
    """Each list starts with what is most in need of a look."""

    words: int
    own_reference: bool
    """Whether the rates are compared with the writer's own, and not with people's at large."""
    subject: list[str]
    spread: list[Word]
    """Words to rename or define."""
    overused: list[Word]
    repeats: list[Repeat]
    repeated_share: float
    by_meaning: bool
    """Whether the encoder grouped the senses in `spread`. Otherwise the phrases' other words did."""


@dataclass(frozen=True)
class Entry:
    word: Word
    uses: dict[str | None, list[Place]]
    """Every one, by its phrase. Those in no recurring phrase are under None."""
    own_reference: bool


class Auditor:
    """`own_rates` maps a lemma to its rate in 1,000 words, and takes the place of people's rates.

    `encode` only changes how phrases are grouped into senses, so the same words are listed without it.
    """

    def __init__(
        self,
        documents: Mapping[PurePath, Document],
        reference: Reference,
        *,
        glossary: Iterable[str] = (),
        own_rates: Mapping[str, float] | None = None,
        encode: Encode | None = None,
    ) -> None:
        self._concordance, self._reference = Concordance(documents), reference
        self._subject = Subject(self._concordance, reference)
        self._grouper = Grouper(self._concordance, reference)
        self._defined = {tuple(lemmas_of(entry)) for entry in glossary}
        self._ranker = Ranker(self._concordance, reference, self._subject)
        self._people = reference.rates_near(self._concordance.counts)
        self._own, self._encode = own_rates, encode
        self._phrases, self._senses = cache(self._find_phrases), cache(self._find_senses)

    def audit(self) -> Audit:
        candidates = [
            word
            for word, count in self._concordance.counts.items()
            if count >= MIN_SENSES * MIN_USES and (word,) not in self._defined
        ]
        to_define = self._first(self._needs(candidates), MIN_NEED)
        excesses = {word: self._excess(word) for word in candidates if word not in to_define}
        unclear = [self._word(word, self._meanings(word)) for word in to_define]
        return Audit(
            self._concordance.words,
            self._own is not None,
            self._subject.words(),
            unclear,
            [self._word(word, self._senses(word)) for word in self._first(excesses, MIN_EXCESS)],
            *find_repeats(self._concordance, MOST),
            by_meaning=bool(unclear and self._encode),
        )

    def look_up(self, text: str) -> Entry | None:
        """A word, given in any of its forms. The subject and the glossary can be looked up too."""
        word = " ".join(lemmas_of(text))
        if word not in self._concordance.uses:
            return None
        phrases = phrases_of(word, self._concordance, self._reference)
        uses = {phrase.text: phrase.uses for phrase in phrases}
        in_phrases = {use for phrase in phrases for use in phrase.uses}
        others = [use for use in self._concordance.uses[word] if use not in in_phrases]
        groups = [*uses.items(), (None, others)]
        places = {text: list(map(self._concordance.place, uses)) for text, uses in groups if uses}
        return Entry(self._word(word, self._meanings(word)), places, self._own is not None)

    def _first(self, scores: Mapping[str, float], least: float) -> list[str]:
        ranked = sorted((word for word in scores if scores[word] > least), key=lambda w: (-scores[w], w))
        return list(islice((word for word in ranked if not self._subject.includes(word)), MOST))

    def _needs(self, words: Iterable[str]) -> dict[str, float]:
        times = {w: self._concordance.per_1k(w) / max(self._usual_rate(w), RAREST) for w in words}
        prominence = {word: self._ranker.prominence(word, times[word]) for word in times}
        shortlist = sorted(filter(prominence.get, times), key=lambda w: (-prominence[w], w))[:_SHORTLIST]
        return {word: self._ranker.need(word, times[word], self._senses(word)) for word in shortlist}

    def _excess(self, word: str) -> float:
        over = excess(word, self._usual_rate(word), self._reference.dispersion_of(word), self._concordance)
        over *= 1 - self._subject.nearness(word)
        # Against the writer's own rates, every change is of interest, whatever agents do.
        return over * (self._reference.habit_weight(word) if self._own is None else AGAINST_OWN)

    def _usual_rate(self, word: str) -> float:
        """A small sample of one's own writing lacks most words by chance. People's rate is used for those."""
        return self._rate(word) or self._people.get(word, 0.0)

    def _rate(self, word: str) -> float:
        return (self._people if self._own is None else self._own).get(word, 0.0)

    def _find_phrases(self, word: str) -> list[Phrase]:
        phrases = phrases_of(word, self._concordance, self._reference)
        return [phrase for phrase in phrases if tuple(lemmas_of(phrase.text)) not in self._defined]

    def _find_senses(self, word: str) -> list[Group]:
        return self._grouper.senses(word, self._phrases(word))

    def _meanings(self, word: str) -> list[Group]:
        if self._encode and len(phrases := self._phrases(word)) > 1:
            if found := senses_by_meaning(word, phrases, self._encode):
                return found
            self._encode = None
        return self._senses(word)

    def _word(self, word: str, found: Sequence[Group]) -> Word:
        concordance = self._concordance
        uses = concordance.uses[word]
        return Word(
            word,
            len(uses),
            len({use.file for use in uses}),
            concordance.per_1k(word),
            self._rate(word),
            spread(found),
            [
                Sense([(p.text, len(p.uses)) for p in sense], concordance.place(*sense[0].example))
                for sense in found
            ],
            concordance.place(
                next((use for use in uses if concordance.prose(use).kind != "heading"), uses[0])
            ),
            math.exp(self._reference.habits.get(word, 0.0)),
        )
