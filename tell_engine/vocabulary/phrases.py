"""The phrases that a word stands in, such as "hard gate" and "gate the release"."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from tell_engine.small_words import DETERMINERS, GRAMMAR, PREPOSITIONS
from tell_engine.text import Prose
from tell_engine.vocabulary.concordance import Concordance, Use
from tell_engine.vocabulary.lemmas import forms, lemma, lemmas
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


class _Link(NamedTuple):
    """A neighbour that may make a phrase with the word."""

    looseness: int
    partner: str
    offset: int
    """In tokens, from the word to the partner."""
    role: Role


class Phrase:
    def __init__(self, members: Sequence[tuple[Use, _Link]], concordance: Concordance) -> None:
        written = Counter(
            phrase_text(concordance.prose(use), use.token, link.offset) for use, link in members
        )
        self.text = written.most_common(1)[0][0]
        """As it is most often written."""
        self.partner = members[0][1].partner
        """The lemma that the word stands with."""
        self.uses = [use for use, _ in members]
        self.role = Counter(link.role for _, link in members).most_common(1)[0][0]


def phrases_of(word: str, concordance: Concordance, reference: Reference) -> list[Phrase]:
    """The word's recurring phrases, commonest first. Each use counts for its tightest phrase only."""
    uses = concordance.afresh(word)
    links = [sorted(_links(concordance.prose(use), use.token, reference)) for use in uses]
    met = Counter(partner for found in links for partner in {link.partner for link in found})
    chance = len(uses) / max(concordance.words, 1)
    partners = {
        partner
        for partner, count in met.items()
        if count >= max(MIN_USES, MIN_LIFT * chance * concordance.counts[partner]) and partner != word
    }
    members: dict[str, list[tuple[Use, _Link]]] = defaultdict(list)
    for use, found in zip(uses, links, strict=True):
        if link := next((link for link in found if link.partner in partners), None):
            members[link.partner].append((use, link))
    phrases = [Phrase(found, concordance) for found in members.values() if len(found) >= MIN_USES]
    return sorted(phrases, key=lambda phrase: (-len(phrase.uses), phrase.text))


def partner_offset(prose: Prose, token: int, reference: Reference) -> int:
    """How many tokens from one use its tightest partner stands, or 0 if it has none."""
    return min(links).offset if (links := list(_links(prose, token, reference))) else 0


def phrase_text(prose: Prose, token: int, offset: int) -> str:
    """The words from a token to its partner, which is `offset` tokens from it."""
    first, last = sorted((token, token + offset))
    return " ".join(forms(prose)[first : last + 1])


def _links(prose: Prose, token: int, reference: Reference) -> Iterator[_Link]:
    """A word before it binds tightest, then a noun after it, then "of", and a verb least."""
    words, spelt = lemmas(prose), forms(prose)
    noun = is_noun(token, spelt, reference)
    describing: Role = "modifier" if noun else "loose"
    naming: Role = "head" if noun and _ends_compound(token, words, spelt, reference) else describing
    for side, step in enumerate((-1, 1)):
        at = token + step
        while 0 <= at < len(words) and words[at] in _LINKS and abs(at - token) < _REACH:
            at += step
        if not 0 <= at < len(words) or not _can_partner(words[at]):
            continue
        offset = at - token
        if abs(offset) == 1 and spelt[at] not in reference.verbs:
            yield _Link(side, words[at], offset, (naming, describing)[side])
        elif abs(offset) > 1 and words[min(at, token) + 1] == "of":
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


def spread(sizes: Collection[int]) -> float:
    """The number of equally common senses that would be as hard to guess. One dominant sense gives 1."""
    total = sum(sizes)
    return math.exp(-sum(size / total * math.log(size / total) for size in sizes))
