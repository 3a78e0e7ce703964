"""The phrases that a word stands in, such as "hard gate" and "gate the release", and their senses.

Phrases are grouped into senses by the company that their other words keep, or by a sentence encoder.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tell_engine.instruments.rules.rulebook import Use as WordInContext
from tell_engine.small_words import DETERMINERS, GRAMMAR, PREPOSITIONS
from tell_engine.vocabulary.concordance import Concordance, Use
from tell_engine.vocabulary.lemmas import forms, is_content, lemma, lemmas
from tell_engine.vocabulary.reference import Reference

Role = Literal["head", "modifier", "loose"]
"""What "gate" is in "date gate", in "gate registry", and in "open the gate"."""

MIN_USES = 3
MIN_LIFT = 4
"""How many times likelier than chance two words must be to stand together."""

LIGHT = frozenset(
    """new old first second third last next previous final whole entire single multiple different various
    certain particular specific good bad big small little great simple real actual current exist follow
    only just never always often still already now again even well instead rather really must yet else
    once ever like need want use thing way lot able plus""".split()
)
"""Words that go with anything, so that standing beside one tells nothing of a sense."""

_LINKS = DETERMINERS | PREPOSITIONS
_ARTICLES = ("a", "an", "the")
_REACH = 3

MIN_SENSES = 3
MIN_SPREAD = 1.5
"""Below this, one phrase dominates, and the reader has nothing to guess."""
MOST_GROUPED = 24
ALIKE_TO_PEOPLE = 0.6
ALIKE_HERE = 0.3

_WINDOW = 3
_SAMPLE = 200

Encode = Callable[[Sequence[WordInContext]], Sequence[NDArray[np.float32]] | None]
"""Gives the judge's embedding of each use, or None if the encoder cannot be had."""

ALIKE = 0.87
"""Two groups of phrases are one sense if the average cosine between their embeddings is at least this."""


class _Link(NamedTuple):
    """A neighbour that may make a phrase with the word."""

    looseness: int
    partner: str
    offset: int
    """In tokens, from the word to the partner."""
    role: Role


@dataclass(frozen=True)
class Phrase:
    text: str
    """As it is most often written."""
    partner: str
    """The lemma that the word stands with."""
    uses: list[Use]
    example: tuple[Use, int]
    """The first token and the last of a use that is written as `text`."""
    role: Role


Group = list[Phrase]
"""Phrases that seem to use a word in one sense."""


def phrases_of(word: str, concordance: Concordance, reference: Reference) -> list[Phrase]:
    """The word's recurring phrases, commonest first. Each use counts for its tightest phrase only."""
    uses = concordance.afresh(word)
    links = [sorted(_links(use, concordance, reference)) for use in uses]
    met = Counter(partner for found in links for partner in {link.partner for link in found})
    chance = len(uses) / concordance.words
    partners = {
        partner
        for partner, count in met.items()
        if count >= max(MIN_USES, MIN_LIFT * chance * concordance.counts[partner]) and partner != word
    }
    members: dict[str, list[tuple[Use, _Link]]] = defaultdict(list)
    for use, found in zip(uses, links, strict=True):
        if link := next((link for link in found if link.partner in partners), None):
            members[link.partner].append((use, link))
    phrases = [_phrase(found, concordance) for found in members.values() if len(found) >= MIN_USES]
    return sorted(phrases, key=lambda phrase: (-len(phrase.uses), phrase.text))


def _links(use: Use, concordance: Concordance, reference: Reference) -> Iterator[_Link]:
    """A word before it binds tightest, then a noun after it, then "of", and a verb least."""
    prose = concordance.prose(use)
    words, spelt = lemmas(prose), forms(prose)
    noun = is_noun(use.token, spelt, reference)
    describing: Role = "modifier" if noun else "loose"
    naming: Role = "head" if noun and _ends_compound(use.token, words, spelt, reference) else describing
    for side, step in enumerate((-1, 1)):
        at = use.token + step
        while 0 <= at < len(words) and words[at] in _LINKS and abs(at - use.token) < _REACH:
            at += step
        if not 0 <= at < len(words) or not _can_partner(words[at]):
            continue
        offset = at - use.token
        if abs(offset) == 1 and spelt[at] not in reference.verbs:
            yield _Link(side, words[at], offset, (naming, describing)[side])
        elif abs(offset) > 1 and words[min(at, use.token) + 1] == "of":
            yield _Link(3 - side, words[at], offset, (describing, naming)[side])
        else:
            yield _Link(4 + abs(offset), words[at], offset, "loose")


def is_noun(token: int, spelt: Sequence[str], reference: Reference) -> bool:
    """What is usually a verb is a noun in "a run" and "the dry run", but not in "the tests run"."""
    if spelt[token].endswith(("ing", "ed")) and lemma(spelt[token]) != spelt[token]:
        return False
    if spelt[token] not in reference.verbs:
        return spelt[token] not in reference.adjectives
    before = spelt[max(token - 2, 0) : token]
    if spelt[token].endswith("s") or not before or before[-1].endswith("s"):
        return False
    return before[-1] in _ARTICLES or (before[0] in _ARTICLES and _can_partner(before[-1]))


def _ends_compound(token: int, words: Sequence[str], spelt: Sequence[str], reference: Reference) -> bool:
    after = token + 1
    return after == len(words) or not _can_partner(words[after]) or spelt[after] in reference.verbs


@lru_cache(maxsize=50_000)
def _can_partner(word: str) -> bool:
    adverb = word.endswith(("ally", "ely", "tly", "sly", "lly", "dly", "ily"))
    return len(word) > 1 and word not in GRAMMAR and word not in LIGHT and not adverb


def _phrase(members: Sequence[tuple[Use, _Link]], concordance: Concordance) -> Phrase:
    written: dict[str, list[tuple[Use, int]]] = defaultdict(list)
    for use, link in members:
        first, last = sorted((use.token, use.token + link.offset))
        text = " ".join(forms(concordance.prose(use))[first : last + 1])
        written[text].append((use._replace(token=first), last))
    text = max(written, key=lambda text: len(written[text]))
    # A sentence shows a sense better than a heading or a table cell does.
    example = max(written[text], key=lambda run: min(len(concordance.prose(run[0]).words), 12))
    role = Counter(link.role for _, link in members).most_common(1)[0][0]
    partner = members[0][1].partner
    return Phrase(text, partner, [use for use, _ in members], example, role)


class Grouper:
    """Puts "unit test" with "integration test", because "unit" and "integration" keep the same company."""

    def __init__(self, concordance: Concordance, reference: Reference) -> None:
        self._concordance, self._reference = concordance, reference

    def senses(self, word: str, phrases: Sequence[Phrase]) -> list[Group]:
        """The largest first. A phrase joins the sense whose commonest phrase it is most like."""
        company = {p.partner: self._company(p.partner, apart_from=word) for p in phrases[:MOST_GROUPED]}

        def likeness(first: str, second: str) -> float:
            here = sum(
                company[first][w] * company[second][w] for w in company[first].keys() & company[second]
            )
            return max(here / ALIKE_HERE, self._reference.likeness(first, second) / ALIKE_TO_PEOPLE)

        senses: list[Group] = []
        for phrase in phrases[:MOST_GROUPED]:
            alike = [likeness(phrase.partner, sense[0].partner) for sense in senses]
            if max(alike, default=0) >= 1:
                senses[alike.index(max(alike))].append(phrase)
            else:
                senses.append([phrase])
        return largest_first(senses)

    def _company(self, partner: str, apart_from: str) -> dict[str, float]:
        """The words near a partner, as a vector of length 1, wherever the word itself is not."""
        concordance = self._concordance
        near: Counter[str] = Counter()
        for use in concordance.sample(partner, _SAMPLE):
            window = lemmas(concordance.prose(use))[max(use.token - _WINDOW, 0) : use.token + _WINDOW + 1]
            if apart_from not in window:
                near.update(window)
        lift = concordance.words / max(near.total(), 1)
        weights = {
            word: max(0.0, math.log(count * lift / concordance.counts[word])) * math.sqrt(count)
            for word, count in near.items()
            if count > 1 and word != partner and is_content(word)
        }
        length = math.hypot(*weights.values()) or 1
        return {word: weight / length for word, weight in weights.items()}


def size(sense: Group) -> int:
    return sum(len(phrase.uses) for phrase in sense)


def largest_first(senses: Iterable[Group]) -> list[Group]:
    return sorted(senses, key=lambda sense: -size(sense))


def spread(senses: Sequence[Group]) -> float:
    """The number of equally common senses that would be as hard to guess. One dominant sense gives 1."""
    total = sum(map(size, senses))
    return math.exp(-sum(size(sense) / total * math.log(size(sense) / total) for sense in senses))


def senses_by_meaning(word: str, phrases: Sequence[Phrase], encode: Encode) -> list[Group] | None:
    """The largest first. The encoder reads the word once in each of its commonest phrases."""
    phrases = phrases[:MOST_GROUPED]
    if (embeddings := encode([_in_phrase(word, phrase) for phrase in phrases])) is None:
        return None
    # An embedding's first half is the word's own, and its second half is the whole phrase's.
    of_word = np.hsplit(np.array(embeddings), 2)[0]
    return largest_first([phrases[row] for row in sorted(rows)] for rows in _merged(of_word @ of_word.T))


def _in_phrase(word: str, phrase: Phrase) -> WordInContext:
    """The rest of the sentence is left out: it takes longer to read, and it pulls the word towards the topic.

    The word is put in its dictionary form, or else "calls" would seem to differ from "call".
    """
    parts = phrase.text.split()
    if lemma(parts[0]) == word:
        return WordInContext("the ", word, " " + " ".join(parts[1:]))
    return WordInContext(f"the {' '.join(parts[:-1])} ", word, "")


def _merged(likeness: NDArray[np.float32]) -> list[list[int]]:
    """Clustering by average linkage. SciPy has it, but only fitting depends on SciPy."""
    groups = [[row] for row in range(len(likeness))]
    while len(groups) > 1:
        alike, first, second = max((likeness[a][:, b].mean(), a, b) for a, b in combinations(groups, 2))
        if alike < ALIKE:
            break
        groups.remove(second)
        first.extend(second)
    return groups
