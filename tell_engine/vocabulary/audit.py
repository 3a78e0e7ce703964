"""The three lists of the vocabulary audit, and the look at a single word."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import PurePath

from tell_engine.text import Document
from tell_engine.vocabulary.company import Company
from tell_engine.vocabulary.concordance import Concordance
from tell_engine.vocabulary.lemmas import lemmas_of
from tell_engine.vocabulary.meanings import MOST_GROUPS, Encode, Group, in_context, sort_by_meaning
from tell_engine.vocabulary.occurrences import Occurrence, Place, occurrences_of
from tell_engine.vocabulary.phrases import MIN_USES, Phrase, partner_offset, phrase_text, phrases_of, spread
from tell_engine.vocabulary.ranking import AGAINST_OWN, MIN_EXCESS, MIN_NEED, RAREST, Ranker, excess
from tell_engine.vocabulary.reference import Reference
from tell_engine.vocabulary.repeats import Repeat, find_repeats
from tell_engine.vocabulary.subject import Subject

MOST = 30
"""Entries in each list."""
_SHORTLIST = 5 * MOST
"""Finding phrases is slow, so it is done only for this many of the most prominent words."""
_FEWEST_USES = 3 * MIN_USES
_MOST_SORTED = 500
"""Uses of each listed word that the encoder reads. `look_up` reads them all."""
_ONE_MEANING = 0.02
"""How far apart the uses of a word with one meaning are taken to be, since it may still need a definition."""


@dataclass(frozen=True)
class Sense:
    """A group of a word's uses."""

    phrases: list[tuple[str, int]]
    """The commonest first. They need not cover every use."""
    count: int
    examples: list[Place]
    is_rest: bool = False
    """Whether it only holds the uses that were not sorted."""


@dataclass(frozen=True)
class Word:
    word: str
    count: int
    files: int
    per_1k: float
    reference_per_1k: float
    spread: float
    """How many senses it has in effect. Near 1, one of them dominates."""
    phrases: list[tuple[str, int]]
    """Those that recur, the commonest first."""
    senses: list[Sense]
    """Their counts add up to `count`."""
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
    """Whether the encoder grouped the senses in `spread`. Otherwise each is one phrase."""


@dataclass(frozen=True)
class Entry:
    word: Word
    groups: list[Group]
    """One for each of the word's senses."""
    phrase_of: Mapping[Occurrence, str]
    """For the uses in a phrase that recurs."""
    apart: float | None
    """How far apart its meanings lie, or None if they were not sorted by the encoder."""


class Auditor:
    """`own_rates` maps a lemma to its rate in 1,000 words, and takes the place of people's rates.

    `encode` changes the senses and the order of the words, and the same words are listed without it.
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
        self._documents = dict(zip(self._concordance.paths, self._concordance.documents, strict=True))
        self._defined = {tuple(lemmas_of(entry)) for entry in glossary}
        self._ranker = Ranker(self._concordance, reference, self._subject)
        self._people = reference.rates_near(self._concordance.counts)
        self._own, self._encode = own_rates, encode
        self._phrases = cache(self._find_phrases)
        self._company = cache(lambda: Company(self._concordance.documents))

    def audit(self) -> Audit:
        candidates = [
            word
            for word, count in self._concordance.counts.items()
            if count >= _FEWEST_USES and (word,) not in self._defined
        ]
        needs = self._needs(candidates)
        to_define = self._first(needs, MIN_NEED)
        excesses = {word: self._excess(word) for word in candidates if word not in to_define}
        unclear = [self._entry(w, occurrences_of((w,), self._documents), _MOST_SORTED) for w in to_define]
        unclear.sort(key=lambda entry: -needs[entry.word.word] * (_ONE_MEANING + (entry.apart or 0)))
        overused = [
            self._entry(word, list(map(self._concordance.occurrence, self._concordance.uses[word])), 0)
            for word in self._first(excesses, MIN_EXCESS)
        ]
        return Audit(
            self._concordance.words,
            self._own is not None,
            self._subject.words(),
            [entry.word for entry in unclear],
            [entry.word for entry in overused],
            *find_repeats(self._concordance, MOST),
            by_meaning=bool(unclear and self._encode),
        )

    def look_up(self, text: str) -> Entry | None:
        """A word, given in any of its forms. The subject and the glossary can be looked up too."""
        word = " ".join(lemmas_of(text))
        uses = occurrences_of((word,), self._documents)
        return self._entry(word, uses, len(uses)) if uses else None

    def _first(self, scores: Mapping[str, float], least: float) -> list[str]:
        ranked = sorted((word for word in scores if scores[word] > least), key=lambda w: (-scores[w], w))
        return list(islice((word for word in ranked if not self._subject.includes(word)), MOST))

    def _needs(self, words: Iterable[str]) -> dict[str, float]:
        counts, total = self._concordance.counts, self._concordance.words
        times = {w: 1000 * counts[w] / total / max(self._usual_rate(w), RAREST) for w in words}
        prominence = {word: self._ranker.prominence(word, times[word]) for word in times}
        shortlist = sorted(filter(prominence.get, times), key=lambda w: (-prominence[w], w))[:_SHORTLIST]
        return {word: self._ranker.need(word, times[word], self._phrases(word)) for word in shortlist}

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

    def _entry(self, word: str, uses: Sequence[Occurrence], most_sorted: int) -> Entry:
        phrases, meanings = self._phrases(word), None
        by_phrase = [Group(list(map(self._concordance.occurrence, phrase.uses))) for phrase in phrases]
        if self._encode and most_sorted:
            sample = uses[:: math.ceil(len(uses) / most_sorted)]
            meanings = sort_by_meaning(word, sample, self._encode, self._company())
            self._encode = self._encode if meanings else None
        groups = meanings.groups if meanings else by_phrase[: MOST_GROUPS - 1]
        phrase_of = {use: p.text for p, group in zip(phrases, by_phrase, strict=True) for use in group.uses}
        senses = [self._sense(word, group.uses, phrase_of) for group in groups]
        grouped = {use for group in groups for use in group.uses}
        if rest := [use for use in uses if use not in grouped]:
            groups = [*groups, Group(rest)]
            senses.append(Sense([], len(rest), _examples(word, rest), is_rest=True))
        found = Word(
            word,
            len(uses),
            len({use.path for use in uses}),
            1000 * len(uses) / max(self._concordance.words, 1),
            self._rate(word),
            spread([len(each.uses) for each in (meanings.groups if meanings else by_phrase)]),
            [(phrase.text, len(phrase.uses)) for phrase in phrases],
            senses,
            _examples(word, uses)[0],
            math.exp(self._reference.habits.get(word, 0.0)),
        )
        return Entry(found, groups, phrase_of, meanings.apart if meanings else None)

    def _sense(self, word: str, uses: Sequence[Occurrence], phrase_of: Mapping[Occurrence, str]) -> Sense:
        phrases = Counter(phrase_of.get(use) or _phrase_at(use, self._reference) for use in uses)
        typical = [(text, count) for text, count in phrases.most_common() if " " in text]
        return Sense(typical, len(uses), _examples(word, uses))


def _phrase_at(use: Occurrence, reference: Reference) -> str:
    return phrase_text(use.prose, use.first, partner_offset(use.prose, use.first, reference))


def _examples(word: str, uses: Sequence[Occurrence]) -> list[Place]:
    """The first two that differ. A sentence shows a sense better than a heading or a table cell does."""
    different: dict[object, Occurrence] = {}
    for use in sorted(uses, key=lambda use: len(use.prose.words) < 8):
        before, _, after = in_context(word, use)
        different.setdefault((*before.split()[-2:], *after.split()[:2]), use)
        if len(different) == 2:
            break
    return [use.place for use in different.values()]
