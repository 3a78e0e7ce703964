"""The words that each family favours: one-against-rest log-odds with a Dirichlet prior (Monroe et al.)."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from tell_engine.attribution.tiers import Lexicon
from tell_engine.attribution.weights import Numbers
from tell_fit.attribution.descent import Matrix
from tell_fit.attribution.texts import Texts
from tell_fit.samples import Mask

LEAST_RATIO = 2.0
LEAST_Z = 3.0
MOST_WORDS = 200

_PRIOR = 0.05
"""How much the prior weighs, as a share of the family's own text."""
_FEWEST_GROUPS = 20
"""A word that few prompts bring out is their topic."""


@dataclass(frozen=True)
class Usage:
    """Which texts use which words. A word counts once a text, so that one text's theme is not a habit."""

    words: list[str]
    used: Matrix
    distinct: Numbers


def usage_of(texts: Texts) -> Usage:
    groups: dict[str, set[str]] = defaultdict(set)
    for row, traits in zip(texts.rows, texts.traits, strict=True):
        for word in traits.words:
            if len(groups[word]) < _FEWEST_GROUPS:
                groups[word].add(row.group)
    enough = min(_FEWEST_GROUPS, len({row.group for row in texts.rows}) / 4)
    words = sorted(word for word, seen in groups.items() if len(seen) >= enough and "0" not in word)
    column = {word: index for index, word in enumerate(words)}
    found = [[column[word] for word in traits.words if word in column] for traits in texts.traits]
    ends = np.cumsum([0, *map(len, found)])
    entries = np.ones(ends[-1], np.float32), np.concatenate(found).astype(np.int32), ends
    used = sparse.csr_array(entries, shape=(len(found), len(words)))
    return Usage(words, used, np.array([len(traits.words) for traits in texts.traits], float))


def fit_lexicons(texts: Texts, usage: Usage, chosen: Mask) -> list[Lexicon]:
    """One for each family, from the chosen texts of one register."""
    rates = np.zeros((2, len(texts.families), len(usage.words)))
    sizes, settings = np.zeros((2, len(texts.families), 1)), np.zeros((len(texts.families), 1))
    # A family is compared only with those that answered the same prompts, and each counts equally.
    for families, counts, totals in _cells(texts, usage, chosen):
        own = counts / totals
        rates[:, families] += own, (own.sum(axis=0) - own) / (len(families) - 1)
        sizes[:, families] += totals, totals.sum() - totals
        settings[families] += 1
    rates /= np.maximum(settings, 1)
    return [
        _lexicon(usage.words, rates[:, family], sizes[:, family]) if settings[family] else {}
        for family in range(len(texts.families))
    ]


def _cells(texts: Texts, usage: Usage, chosen: Mask) -> Iterator[tuple[list[int], Numbers, Numbers]]:
    """For each setting: the families that it has enough of, their counts of each word, and their sizes."""
    for setting in np.unique(texts.setting[chosen]):
        rows = np.flatnonzero(chosen & (texts.setting == setting))
        sizes = np.bincount(texts.family[rows])
        families = np.flatnonzero(sizes >= sizes.max() / 10)
        if len(families) > 1:
            members = (texts.family[rows] == families[:, None]).astype(np.float32)
            yield families.tolist(), members @ usage.used[rows], members @ usage.distinct[rows, None]


def _lexicon(words: list[str], rates: Numbers, sizes: Numbers) -> Lexicon:
    """The first row of `rates` and `sizes` is the family's, and the second the others'."""
    prior = _PRIOR * sizes[0]
    counts = rates * sizes + prior * rates.mean(axis=0) + 0.01
    odds = np.log(counts / (sizes + prior - counts))
    log_odds = odds[0] - odds[1]
    z = log_odds / np.sqrt((1 / counts).sum(axis=0)) * (log_odds >= np.log(LEAST_RATIO))
    best = [index for index in np.argsort(-z, kind="stable")[:MOST_WORDS] if z[index] >= LEAST_Z]
    return {words[index]: round(float(log_odds[index]), 3) for index in best}
