"""How people and agents use words, as `tell fit` measured it. It holds counts and vectors, and no text."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tell_engine.stored import stored_data

FILE = "vocabulary.npz"
FORMAT = 1

_ROUNDS = 30
_NO_HABIT, _LEAST_WEIGHT = 0.5, 0.3


@dataclass(frozen=True, eq=False)
class Reference:
    words: list[str]
    """Content lemmas. Each array has a row for each."""
    registers: list[str]
    rates: NDArray[np.float32]
    """In 1,000 words, with a column for each register."""
    dispersion: NDArray[np.float32]
    """How far writers of one register differ, as a share of the rate. It is large for a word of a subject."""
    vectors: NDArray[np.float32]
    """Of length 1, and close together for words that keep the same company."""
    verbs: frozenset[str]
    """Spellings that are a verb far more often than not."""
    adjectives: frozenset[str]
    """Spellings that lead up to a noun and are seldom one."""
    terms: frozenset[str]
    """Pairs of lemmas that many unrelated writers use, such as "source code"."""
    habits: Mapping[str, float]
    """The log of a typical agent's rate over a typical person's. It is about 0 for a word that is missing.

    It is empty if the corpus had too few agents, or if the file is from a release that did not measure it.
    """

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def rates_near(self, counts: Counter[str]) -> dict[str, float]:
        """People's rates in the blend of registers that is nearest to a text."""
        known = [word for word in counts if word in self.index]
        # The root keeps the few words of the text's subject from choosing the blend.
        seen = np.sqrt([counts[word] for word in known])
        likely = (self.rates / self.rates.sum(axis=0))[[self.index[word] for word in known]]
        blend = np.full(len(self.registers), 1 / len(self.registers))
        for _ in range(_ROUNDS if known else 0):
            blend *= (seen / (likely @ blend)) @ likely / seen.sum()
        return dict(zip(self.words, (self.rates @ blend).tolist(), strict=True))

    def dispersion_of(self, word: str) -> float | None:
        return float(self.dispersion[self.index[word]]) if word in self.index else None

    def habit_weight(self, word: str) -> float:
        """How much a high rate counts. It is most for a word that agents favour whatever their subject."""
        return max(_NO_HABIT + self.habits.get(word, 0.0), _LEAST_WEIGHT)


@lru_cache(maxsize=4)
def load_reference(folder: Path) -> Reference:
    """From a profile's folder."""
    with stored_data(folder / FILE, "a vocabulary reference made by `tell fit`", FORMAT) as data:
        habits = zip(data.get("habit_words", ()), data.get("habits", ()), strict=True)
        return Reference(
            words=data["words"].tolist(),
            registers=data["registers"].tolist(),
            rates=data["rates"].astype(np.float32),
            dispersion=data["dispersion"].astype(np.float32),
            vectors=data["vectors"].astype(np.float32) / np.float32(127),
            verbs=frozenset(data["verbs"].tolist()),
            adjectives=frozenset(data["adjectives"].tolist()),
            terms=frozenset(data["terms"].tolist()),
            habits={str(word): float(habit) for word, habit in habits},
        )
