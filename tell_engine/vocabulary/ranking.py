"""How much a word needs a look: to be renamed or defined, or because the workspace overuses it.

Each score multiplies several signs, so a word needs them all.
"""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from tell_engine.vocabulary.concordance import Concordance
from tell_engine.vocabulary.lemmas import forms, is_content, lemma, lemmas
from tell_engine.vocabulary.phrases import Phrase, is_noun, spread
from tell_engine.vocabulary.reference import Reference
from tell_engine.vocabulary.subject import Subject

MIN_NEED = 0.8
"""A word that scores less is not listed."""
MIN_SPREAD = 1.5
"""Below this, one phrase dominates, and the reader has nothing to guess."""

_FEWEST_TIMES, _MOST_TIMES = 2, 40
"""The range in which a higher multiple of people's rate counts for more."""
_ENOUGH_USES = 100
_SHORT_WORD = 6
"""Letters. Short words gather the most meanings, while a long one such as "validation" says what it means."""
_MOST_HABIT_WEIGHT = 1.5
"""The words that agents favour most include the standard terms of their field, which need no definition."""
_ENOUGH_KINDS = 4
_OWN_SECTION = 0.3
"""What a word counts for if it has a section to itself. The section probably explains it."""
_ENOUGH_IN_PROSE = 0.4
"""A word that is mostly in code, such as "token", is a name that the writer did not choose."""
_NOT_A_NOUN = 0.2
"""What a verb or an adjective counts for. It is the names of things that a reader must keep apart."""
_USUAL_COMPANY, _UNUSUAL_COMPANY = 0.6, 0.2
"""Cosines between a word's vector and the average vector of its neighbours."""
_NEIGHBOURS = 3
_SAMPLE = 200

MIN_COUNT = 15
MIN_TIMES = 3
"""How many times people's rate a word must reach, however little they differ."""
MIN_EVENNESS = 0.5
MIN_EXCESS = 2.0
"""A word is listed when its `excess`, times the weight of the habit, is more than this."""
AGAINST_OWN = 3.0
"""The weight of every word when the rates are the writer's own. It is that of a strong habit of agents."""
RAREST = 0.02
"""The rate, in 1,000 words, that stands in for a word that the reference has hardly or never seen."""

_DEVIATIONS = 3
_UNKNOWN_DISPERSION = 3.0


class Ranker:
    def __init__(self, concordance: Concordance, reference: Reference, subject: Subject) -> None:
        self._concordance, self._reference, self._subject = concordance, reference, subject

    def prominence(self, word: str, times: float) -> float:
        """The signs that take only counting. `times` is the word's rate over the rate it is compared with."""
        frequent = math.log(min(max(times, _FEWEST_TIMES), _MOST_TIMES) / _FEWEST_TIMES)
        established = math.sqrt(min(1, self._concordance.counts[word] / _ENOUGH_USES))
        short = min(1, _SHORT_WORD / len(word)) ** 2
        favoured = min(self._reference.habit_weight(word), _MOST_HABIT_WEIGHT)
        chosen = min(1, self._subject.prose_share(word) / _ENOUGH_IN_PROSE)
        off_subject = 1 - self._subject.nearness(word) ** 2
        unexplained = _OWN_SECTION if self._subject.has_own_section(word) else 1
        return frequent * established * short * favoured * chosen * off_subject * unexplained

    def need(self, word: str, times: float, phrases: Sequence[Phrase]) -> float:
        if spread([len(phrase.uses) for phrase in phrases]) < MIN_SPREAD:
            return 0.0
        kinds = sum(self._names_a_kind(word, phrase) for phrase in phrases)
        # A word with no kinds keeps a little of its score, because a definition may still be needed.
        ambiguous = (1 + min(kinds, _ENOUGH_KINDS)) / (1 + _ENOUGH_KINDS)
        usage = (1 - self._subject.bare_share(word)) * self._as_noun(word) * self._in_new_company(word)
        return self.prominence(word, times) * ambiguous * usage

    def _names_a_kind(self, word: str, phrase: Phrase) -> bool:
        """Whether the phrase is the writer's own name for one kind of thing, such as "index row".

        An adjective, as in "empty row", only describes the thing. A term that many people use, such as
        "error message", is known to the reader already.
        """
        if phrase.role != "head" or f"{phrase.partner} {word}" in self._reference.terms:
            return False
        partner = next(form for form in phrase.text.split() if lemma(form) == phrase.partner)
        return is_noun(0, [partner], self._reference)

    def _as_noun(self, word: str) -> float:
        uses = self._concordance.sample(word, _SAMPLE)
        nouns = sum(is_noun(token, forms(prose), self._reference) for prose, token in uses)
        return _NOT_A_NOUN + (1 - _NOT_A_NOUN) * nouns / len(uses)

    def _in_new_company(self, word: str) -> float:
        """0 for "field" among "value" and "type", where people put it too, and 1 for "round" among "tool"."""
        index, vectors = self._reference.index, self._reference.vectors
        neighbours: Counter[str] = Counter()
        for prose, token in self._concordance.sample(word, _SAMPLE):
            neighbours.update([*filter(is_content, lemmas(prose)[:token])][-_NEIGHBOURS:])
            neighbours.update([*filter(is_content, lemmas(prose)[token + 1 :])][:_NEIGHBOURS])
        known = [other for other in neighbours if other in index and other != word]
        if word not in index or not known:
            return 1.0
        company = np.array([neighbours[other] for other in known]) @ vectors[[index[o] for o in known]]
        likeness = float(company @ vectors[index[word]] / (np.linalg.norm(company) or 1))
        return float(np.interp(likeness, (_UNUSUAL_COMPANY, _USUAL_COMPANY), (1, 0)))


def excess(word: str, rate: float, dispersion: float | None, concordance: Concordance) -> float:
    """Above zero for a word that is far above the usual `rate`, in file after file.

    People differ little in their use of "never" and a lot in their use of "cache", which follows their
    subject. So the less they differ, the more a high rate says about the writer.
    """
    rate, topical = max(rate, RAREST), _UNKNOWN_DISPERSION if dispersion is None else dispersion
    chance = math.sqrt(1000 * rate / concordance.words)
    seldom_passed = max(rate + _DEVIATIONS * math.hypot(rate * topical, chance), MIN_TIMES * rate)
    count = len(concordance.afresh(word))
    over = math.log(1000 * max(count, 1) / concordance.words / seldom_passed)
    if count < MIN_COUNT or over <= 0 or (even := _evenness(word, concordance)) < MIN_EVENNESS:
        return 0.0
    return math.sqrt(over) * math.log(count) * even / (0.5 + topical)


def _evenness(word: str, concordance: Concordance) -> float:
    """1 where each file has its share of the word, and near 0 where it belongs to one file's topic."""
    in_file = Counter(use.file for use in concordance.uses[word])
    return sum(
        min(count / concordance.counts[word], concordance.documents[file].words / concordance.words)
        for file, count in in_file.items()
    )
