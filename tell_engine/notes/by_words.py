"""A cheap reading for when the models are off: each kind's odds from a sentence's words and pairs of words.

It is fitted for every kind, and the profile keeps only those that it gets right often enough.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from tell_engine.text import Prose, Span

_TOKEN = re.compile(r"\w+(?:'\w+)?|[^\w\s]")


@dataclass(frozen=True, eq=False)
class WordWeights:
    by_term: Mapping[str, Mapping[str, float]]
    """What each term adds to the odds of some kinds."""

    def odds(self, prose: Prose, sentence: Span) -> Mapping[str, float]:
        odds: dict[str, float] = defaultdict(float)
        for term in sorted(self.by_term.keys() & terms(prose, sentence)):
            for kind, weight in self.by_term[term].items():
                odds[kind] += weight
        return odds


def terms(prose: Prose, sentence: Span) -> set[str]:
    tokens = _TOKEN.findall(prose.lower, *sentence)
    return {*tokens, *map(" ".join, pairwise(["^", *tokens, "$"])), f"length {min(len(tokens) // 6, 12)}"}
