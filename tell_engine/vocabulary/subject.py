"""What a workspace is about. Its subject is frequent for good reason, and is never a finding.

No count can say this: a book on testing has "test" in more phrases than any other word. The writer says
it, by putting the word in titles and headings, by giving it a capital, or by leaving it unqualified.
"""

from collections import Counter

from tell_engine.vocabulary.concordance import Concordance, Use
from tell_engine.vocabulary.lemmas import DETERMINERS, forms, is_content, lemmas, lemmas_of, span_of
from tell_engine.vocabulary.reference import Reference

HEADING_SHARE = 0.04
MIN_HEADINGS = 5
OFTEN = 5
"""Uses in 1,000 words. A word that is rarer needs more headings, and a commoner one fewer."""
TITLE_WORTH = 2
"""A file's name and its first heading each count for this many headings."""

_SAMPLE = 40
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
        self._enough = max(MIN_HEADINGS, HEADING_SHARE * sum(headings.values()))

    def includes(self, word: str) -> bool:
        return self.nearness(word) == 1 or self._is_name(word)

    def nearness(self, word: str) -> float:
        """From 0 for a word in no heading, to 1 for the subject itself."""
        return min(1.0, self._headed[word] / self._enough * (1 + self._concordance.per_1k(word) / OFTEN) / 2)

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

    def _is_name(self, word: str) -> bool:
        """Whether it mostly has a capital, where a sentence or a heading does not call for one."""
        uses = self._concordance.uses[word]
        capitals = []
        for use in uses[:: max(1, len(uses) // _SAMPLE)]:
            prose = self._concordance.prose(use)
            if prose.kind != "heading" and use.token and forms(prose)[use.token - 1] not in '.:?!"':
                start, end = span_of(prose, use.token)
                capitals.append(not prose.text[start:end].islower())
        return 2 * sum(capitals) > len(capitals)
