"""The texts that attribution learns from, how much each counts, and which are held out together."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tell_engine.attribution.answer import unreadable
from tell_engine.attribution.excerpt import Excerpt
from tell_engine.attribution.tiers import Floats, Traits
from tell_engine.text import parse
from tell_fit.attribution.descent import Indices
from tell_fit.corpus import Row, stable_hash
from tell_fit.samples import Mask, Progress

MOST = 300
"""Texts of one family from one file. More sources help, and more texts from one hardly do."""
FEWEST = 20
"""Texts that it takes to learn a family."""
GROUPED_FOLDS = 5
REWRITTEN = ("humanized", "paraphrased")

_MOST_FOLDS = 24
_FULL_CELL = 100
"""A family with fewer texts than this in a source counts for less there, in proportion."""
_ABSENT = 0.1
"""The odds of a family in a source that lacks it. Near zero, since lacking it is no matter of style."""


@dataclass(frozen=True)
class Folds:
    of_text: Indices
    """The fold that holds each text out."""
    learns: Mask
    """Texts by folds."""

    def and_everything(self) -> "Folds":
        """With a last fold that holds nothing out, which is the one to ship."""
        return Folds(self.of_text, np.column_stack([self.learns, np.ones(len(self.learns), bool)]))


class TraitsAndWords(Traits):
    def __init__(self, excerpt: Excerpt) -> None:
        super().__init__(excerpt)
        self.words = tuple(map(sys.intern, excerpt.counts))
        """Each once. A fit holds tens of thousands of texts, which share most of their words."""


@dataclass(frozen=True)
class Texts:
    rows: Sequence[Row]
    traits: Sequence[TraitsAndWords]
    families: list[str]

    @cached_property
    def registers(self) -> list[str]:
        return sorted({row.register for row in self.rows})

    @cached_property
    def register(self) -> Indices:
        return np.array([self.registers.index(row.register) for row in self.rows])

    @cached_property
    def family(self) -> Indices:
        """-1 for people, and for a family that is not learnt."""
        number = {family: index for index, family in enumerate(self.families)}
        return np.array([number.get(row.family, -1) if row.label == "machine" else -1 for row in self.rows])

    @cached_property
    def known(self) -> Mask:
        """What the families are learnt from: their own texts, as they wrote them."""
        return np.asarray((self.family >= 0) & [row.condition not in REWRITTEN for row in self.rows])

    @cached_property
    def human(self) -> Mask:
        return np.array([row.label == "human" for row in self.rows])

    @cached_property
    def features(self) -> Floats:
        return np.array([traits.features for traits in self.traits])

    @cached_property
    def setting(self) -> Indices:
        """A number for each register of each source. Within one, the families answer the same prompts."""
        return np.unique([f"{row.source} {row.register}" for row in self.rows], return_inverse=True)[1]

    @cached_property
    def weights(self) -> Floats:
        """Each family counts equally within a setting. The mean over the known texts is one."""
        weights = self.known / np.maximum(self._cells[self.setting, self.family], _FULL_CELL)
        return np.asarray(weights / weights[self.known].mean(), np.float32)

    @cached_property
    def offsets(self) -> Floats:
        """Which families each text's setting has, so that a fit gains little by recognising the source."""
        presence = np.minimum(self._cells / _FULL_CELL, 1)
        return np.log(_ABSENT + (1 - _ABSENT) * presence, dtype=np.float32)[self.setting]

    @cached_property
    def _cells(self) -> Indices:
        cells = np.zeros((self.setting.max() + 1, len(self.families)), np.intp)
        np.add.at(cells, (self.setting[self.known], self.family[self.known]), 1)
        return cells

    def only(self, rows: Sequence[Row]) -> "Texts":
        """Those of the rows that were measured, in their order."""
        traits = dict(zip(self.rows, self.traits, strict=True))
        kept = [row for row in rows if row in traits]
        return Texts(kept, [traits[row] for row in kept], families_of(kept))

    def by_group(self) -> Folds:
        groups = sorted({row.group for row in self.rows}, key=lambda group: (stable_hash(group), group))
        fold = {group: index % GROUPED_FOLDS for index, group in enumerate(groups)}
        return self._folds([fold[row.group] for row in self.rows])

    def by_source(self) -> Folds:
        """A fold for each source of machine text. A corpus with fewer than three is split by group."""
        teaching = sorted({row.source for row, known in zip(self.rows, self.known, strict=True) if known})
        if len(teaching) < 3:
            return self.by_group()
        sources = [*teaching, *sorted({row.source for row in self.rows}.difference(teaching))]
        fold = {source: index % min(len(teaching), _MOST_FOLDS) for index, source in enumerate(sources)}
        return self._folds([fold[row.source] for row in self.rows])

    def _folds(self, of_text: list[int]) -> Folds:
        """Two sources may share a prompt, and then it leaves with either."""
        group = np.unique([row.group for row in self.rows], return_inverse=True)[1]
        held = np.zeros((group.max() + 1, max(of_text) + 1), bool)
        held[group, of_text] = True
        return Folds(np.array(of_text), ~held[group])


def chosen(rows: Iterable[Row], most: int = MOST) -> list[Row]:
    """At most so many of each family from each file, picked by a hash so that every run agrees."""
    cells = defaultdict(list)
    for row in rows:
        if row.label != "mixed":
            cells[row.file, row.label, row.family, row.condition in REWRITTEN].append(row)
    picked: list[Row] = []
    for (_, label, family, rewritten), cell in sorted(cells.items()):
        # Other vendors' texts and rewritten ones teach nothing, and are there only to be measured.
        room = most // 3 if rewritten or (label, family) == ("machine", "other") else most
        picked += sorted(cell, key=lambda row: (stable_hash(row.id), row.id))[:room]
    return picked


def families_of(rows: Iterable[Row]) -> list[str]:
    own = (row.family for row in rows if row.label == "machine" and row.condition not in REWRITTEN)
    return sorted(name for name, count in Counter(own).items() if count >= FEWEST and name != "other")


def measured(rows: Sequence[Row], progress: Progress) -> Texts:
    """Without the texts that attribution would not read."""
    kept, traits = [], []
    for done, row in enumerate(rows, 1):
        document = parse(row.text)
        if not unreadable(document):
            kept.append(row)
            traits.append(TraitsAndWords(Excerpt(document)))
        progress("measuring texts for attribution", done, len(rows))
    return Texts(kept, traits, families_of(kept))
