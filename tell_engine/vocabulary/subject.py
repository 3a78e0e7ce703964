"""What a workspace is about. Its subject is frequent for good reason, and is never a finding.

No count can say this: a book on testing has "test" in more phrases than any other word. The writer says
it, by putting the word in titles and headings, by giving it a capital, or by leaving it unqualified.
"""

from collections import Counter

from tell_engine.small_words import DETERMINERS
from tell_engine.vocabulary.concordance import Concordance, Use
from tell_engine.vocabulary.lemmas import forms, is_content, lemmas, lemmas_of, source_words, span_of
from tell_engine.vocabulary.reference import Reference

HEADING_SHARE = 0.04
MIN_HEADINGS = 5
OFTEN = 4
"""Mentions in 1,000 words, counting those in code. A rarer word needs more headings to be the subject."""
TITLE_WORTH = 2
"""A file's name and its first heading each count for this many headings."""

_SAMPLE = 80
"""Uses that are enough to judge how a word is written."""


class Subject:
    def __init__(self, concordance: Concordance, reference: Reference) -> None:
        self._concordance, self._reference = concordance, reference
        # A heading that every file repeats is a template's, so each wording counts once.
        headings: dict[tuple[str, ...], int] = {}
        for path, document in zip(concordance.paths, concordance.documents, strict=True):
            found = [tuple(lemmas(b.prose)) for b in document.blocks if b.prose.kind == "heading"]
            titles = [tuple(lemmas_of(path.stem.replace("_", " "))), *found[:1]]
            for heading in found:
                headings.setdefault(heading, 1)
            headings.update(dict.fromkeys(titles, TITLE_WORTH))
        self._headed: Counter[str] = Counter()
        for heading, worth in headings.items():
            self._headed.update(dict.fromkeys(heading, worth))
        topics = ([word for word in heading if word and word not in DETERMINERS] for heading in headings)
        self._alone_in_heading = {words[0] for words in topics if len(words) == 1}
        self._enough = max(MIN_HEADINGS, HEADING_SHARE * sum(headings.values()))
        self._mentions = Counter(w for each in concordance.documents for w in each.measure(source_words)[0])
        self._mentions |= concordance.counts

    def includes(self, word: str) -> bool:
        return self.nearness(word) == 1 or self._is_name(word) or self._is_ending(word)

    def nearness(self, word: str) -> float:
        """From 0 for a word in no heading, to 1 for the subject itself."""
        rate = 1000 * self._mentions[word] / max(self._concordance.words, 1)
        return min(1.0, self._headed[word] / self._enough * (1 + rate / OFTEN) / 2)

    def has_own_section(self, word: str) -> bool:
        """Whether a heading or a file's name consists of this word alone, as "2.6 Steering" does."""
        return word in self._alone_in_heading

    def prose_share(self, word: str) -> float:
        """The share of its mentions that are in prose. The rest are in code, paths and the like."""
        return self._concordance.counts[word] / self._mentions[word]

    def bare_share(self, word: str) -> float:
        """How often it is just "the server". A writer does that when only one thing can be meant."""
        uses = self._concordance.uses[word]
        return sum(map(self._is_bare, uses)) / len(uses)

    def words(self) -> list[str]:
        """The commonest first."""
        counts = self._concordance.counts
        named = [word for word in self._headed if word in counts and self.nearness(word) == 1]
        nouns = (word for word in named if word not in self._reference.verbs)
        return sorted(nouns, key=lambda word: (-counts[word], word))

    def _is_bare(self, use: Use) -> bool:
        prose = self._concordance.prose(use)
        words, after = lemmas(prose), use.token + 1
        if not use.token or words[use.token - 1] not in DETERMINERS:
            return False
        if after == len(words) or forms(prose)[after] in self._reference.verbs:
            return True
        return words[after] != "of" and not is_content(words[after])

    def _is_ending(self, word: str) -> bool:
        """Whether it mostly follows a hyphen. "Bench" in "terminal-bench" is part of a longer name."""
        uses = self._concordance.sample(word, _SAMPLE)
        joined = sum(prose.text.endswith("-", 0, span_of(prose, token)[0]) for prose, token in uses)
        return 2 * joined > len(uses)

    def _is_name(self, word: str) -> bool:
        """Whether a third of its uses have a capital, where a sentence or a heading does not call for one."""
        capitals = []
        for prose, token in self._concordance.sample(word, _SAMPLE):
            if prose.kind != "heading" and token and forms(prose)[token - 1] not in '.:?!"':
                start, end = span_of(prose, token)
                capitals.append(not prose.text[start:end].islower())
        return 3 * sum(capitals) > len(capitals)
