"""The three lists of the vocabulary audit, and the look at a single word."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import PurePath

from tell_engine.text import Document
from tell_engine.vocabulary import overuse, senses
from tell_engine.vocabulary.concordance import Concordance, Place
from tell_engine.vocabulary.lemmas import lemmas_of
from tell_engine.vocabulary.phrases import MIN_USES, Phrase, phrases_of
from tell_engine.vocabulary.reference import Reference
from tell_engine.vocabulary.repeats import Repeat, find_repeats
from tell_engine.vocabulary.subject import Subject

MOST = 30
"""Entries in each list."""
MIN_STRAIN = 1.25

_LEANED_ON = 2
"""Times people's rate. People spread their words over senses too, so below this a word counts for less."""
_PLAIN_LETTERS = 8
_JARGON = 0.55
"""How plain a word is that nobody uses outside the workspace's own field."""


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

    @property
    def times(self) -> float | None:
        """Its rate over the reference's, where the reference has enough of the word to say."""
        return self.per_1k / self.reference_per_1k if self.reference_per_1k >= overuse.RAREST else None


@dataclass(frozen=True)
class Audit:
    """Each list starts with what is most in need of a look."""

    words: int
    own_reference: bool
    """Whether the rates are compared with the writer's own, and not with people's at large."""
    subject: list[str]
    spread: list[Word]
    overused: list[Word]
    repeats: list[Repeat]
    repeated_share: float


@dataclass(frozen=True)
class Entry:
    word: Word
    uses: dict[str | None, list[Place]]
    """Every one, by its phrase. Those in no recurring phrase are under None."""


class Auditor:
    """`own_rates` maps a lemma to its rate in 1,000 words, and takes the place of people's rates."""

    def __init__(
        self,
        documents: Mapping[PurePath, Document],
        reference: Reference,
        *,
        glossary: Iterable[str] = (),
        own_rates: Mapping[str, float] | None = None,
    ) -> None:
        self._concordance, self._reference = Concordance(documents), reference
        self._subject = Subject(self._concordance, reference)
        self._grouper = senses.Grouper(self._concordance, reference)
        self._defined = {tuple(lemmas_of(entry)) for entry in glossary}
        self._people, self._far = reference.near_and_far(self._concordance.counts)
        self._own = own_rates
        self._phrases, self._senses = cache(self._find_phrases), cache(self._find_senses)

    def audit(self) -> Audit:
        candidates = [
            word
            for word, count in self._concordance.counts.items()
            if count >= senses.MIN_SENSES * MIN_USES and (word,) not in self._defined
        ]
        strain = {word: self._strain(word, self._senses(word)) for word in self._shortlist(candidates)}
        return Audit(
            self._concordance.words,
            self._own is not None,
            self._subject.words(),
            self._first(strain, MIN_STRAIN),
            self._first({word: self._excess(word) for word in candidates}, 0),
            *find_repeats(self._concordance, MOST),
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
        return Entry(self._word(word), places)

    def _first(self, scores: Mapping[str, float], least: float) -> list[Word]:
        ranked = sorted((word for word in scores if scores[word] > least), key=lambda w: (-scores[w], w))
        findings = (word for word in ranked if not self._subject.includes(word))
        return [self._word(word) for word in islice(findings, MOST)]

    def _shortlist(self, words: Iterable[str]) -> list[str]:
        """Grouping is the slow step, so words are first ranked as if each phrase were a sense."""
        rough = {word: self._strain(word, [[phrase] for phrase in self._phrases(word)]) for word in words}
        return sorted(filter(rough.get, rough), key=lambda word: (-rough[word], word))[: 4 * MOST]

    def _strain(self, word: str, found: Sequence[senses.Sense]) -> float:
        if len(found) < senses.MIN_SENSES:
            return 0.0
        # A word that is mostly in these phrases, and seldom bare, is the likeliest to mislead.
        in_phrases = sum(map(senses.size, found[: senses.COUNTED_SENSES])) / self._concordance.counts[word]
        doubt = math.sqrt(in_phrases) * (1 - self._subject.bare_share(word))
        off_subject = 1 - self._subject.nearness(word) / 2
        times = self._concordance.per_1k(word) / max(self._rate(word), overuse.RAREST)
        strain = senses.strain(word, found, doubt, self._reference)
        return strain * off_subject * self._plainness(word) * min(1, math.sqrt(times / _LEANED_ON))

    def _plainness(self, word: str) -> float:
        """Words that gather senses are short, and have a life outside the field, as "table" has."""
        elsewhere = self._far.get(word, 0.0) / self._people.get(word, 1.0)
        return min(1, _PLAIN_LETTERS / len(word)) * min(1, _JARGON + math.sqrt(elsewhere) / 2)

    def _excess(self, word: str) -> float:
        dispersion = self._reference.dispersion_of(word)
        # A small sample of one's own lacks most words by chance, and people's rate stands in for those.
        rate = self._rate(word) or self._people.get(word, 0.0)
        top = overuse.top_of_range(rate, dispersion, self._concordance.words)
        return overuse.excess(word, top, dispersion, self._concordance) * (1 - self._subject.nearness(word))

    def _rate(self, word: str) -> float:
        return (self._people if self._own is None else self._own).get(word, 0.0)

    def _find_phrases(self, word: str) -> list[Phrase]:
        phrases = phrases_of(word, self._concordance, self._reference)
        return [phrase for phrase in phrases if tuple(lemmas_of(phrase.text)) not in self._defined]

    def _find_senses(self, word: str) -> list[senses.Sense]:
        return self._grouper.senses(word, self._phrases(word))

    def _word(self, word: str) -> Word:
        concordance, found = self._concordance, self._senses(word)
        uses = concordance.uses[word]
        return Word(
            word,
            len(uses),
            len({use.file for use in uses}),
            concordance.per_1k(word),
            self._rate(word),
            senses.spread(found),
            [
                Sense([(p.text, len(p.uses)) for p in sense], concordance.place(*sense[0].example))
                for sense in found
            ],
            concordance.place(
                next((use for use in uses if concordance.prose(use).kind != "heading"), uses[0])
            ),
        )
