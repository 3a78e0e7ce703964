"""An editor's notes on single sentences. They add nothing to a total.

The probe reads one paragraph at a time. One regression then joins its reading to what it cannot see: where
the sentence stands, and how much of it has been said already. Another does without the probe.
"""

import textwrap
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tell_engine.evidence import Finding
from tell_engine.instruments.contract import Context
from tell_engine.instruments.probe import states_of
from tell_engine.instruments.sampling import text_for_probe
from tell_engine.notes.inputs import ODDS, PLACE, WordOdds, inputs_of, most_like, row_of
from tell_engine.notes.wording import TELLS
from tell_engine.reference import NOTES, HiddenStates
from tell_engine.stored import read_arrays, require_format, stored
from tell_engine.text import OBJECT, Document, Span

__all__ = ["TELLS"]

FILE, FORMAT = "notes.npz", 1

_ON_WORDS = ("figurative", "padding")
"""The probe marks these on the words that carry them. The others are marked on the whole sentence."""
_REPEATS_FROM = 0.4
"""The share of a sentence's words that an earlier one must have, to be named as the one that it repeats."""


class Chooser(NamedTuple):
    """A regression from a sentence's inputs to no note, or to one of the kinds."""

    weights: NDArray[np.float64]
    """A column for each outcome. The last row is the bias."""
    thresholds: NDArray[np.float64]
    """For each kind, the chance of any note from which it is shown. At 1 it never is."""

    def likeliest(self, inputs: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """Each sentence's likeliest kind, and the chance that an editor would mark it at all."""
        odds = np.einsum("si,io->so", inputs, self.weights[:-1]) + self.weights[-1]
        return odds[:, 1:].argmax(axis=1), 1 - np.exp(odds[:, 0] - np.logaddexp.reduce(odds, axis=1))


class Notes(NamedTuple):
    words: WordOdds
    without_probe: Chooser
    with_probe: Chooser | None


def findings_in(document: Document, context: Context, blocks: Iterable[int]) -> Iterator[Finding]:
    """At most one note for each sentence of these blocks, or of all if the writer has asked for notes."""
    usual, anywhere = set(blocks), {tell.id for tell in TELLS if context.choices.insists_on(tell.id)}
    if not (document.english and (usual or anywhere) and (notes := load(context.profile.folder / FILE))):
        return
    wanted = [index for index, _ in document.parts.found(text_for_probe) if anywhere or index in usual]
    chooser, states = notes.without_probe, {}
    if notes.with_probe and context.pair and (states := _states(document, context, wanted)):
        chooser, wanted = notes.with_probe, list(states)
    if not wanted:
        return
    owners, inputs = inputs_of(document, wanted, notes.words, states)
    kinds, chances = chooser.likeliest(inputs)
    for row in np.flatnonzero(chances > chooser.thresholds[kinds]).tolist():
        index = int(owners[row])
        span = document.blocks[index].prose.sentences[row - owners.searchsorted(index)]
        if index in usual or TELLS[kinds[row]].id in anywhere:
            yield _finding(kinds[row], document, index, span, states.get(index))


@lru_cache(maxsize=4)
def load(path: Path) -> Notes | None:
    """An older profile has no notes."""
    if not path.exists():
        return None
    with stored(path, "notes made by `tell fit`"):
        data = read_arrays(path)
        require_format(int(data["format"]), FORMAT, path)
        terms = data["terms"].tobytes().decode().split("\n")
        weights = data["odds"].astype(np.float32).reshape(len(terms), ODDS)

        def chooser(name: str, readings: int) -> Chooser:
            shape = readings * ODDS + len(PLACE) + 1, ODDS
            return Chooser(
                data[f"{name}.weights"].reshape(shape), data[f"{name}.thresholds"].reshape(len(NOTES))
            )

        words = WordOdds(dict(zip(terms, range(len(terms)), strict=True)), weights)
        return Notes(words, chooser("words", 1), chooser("probe", 2) if "probe.weights" in data else None)


def _states(document: Document, context: Context, blocks: list[int]) -> dict[int, HiddenStates]:
    """Of the blocks that the probe has read with an adapter."""
    read = ((index, states_of(document.blocks[index].prose, context)) for index in blocks)
    return {index: states for index, states in read if states and states.peaks.size}


def _finding(kind: int, document: Document, index: int, span: Span, states: HiddenStates | None) -> Finding:
    block, headline = document.blocks[index], ""
    if NOTES[kind] == "restates":
        share, earlier = most_like(document, index, span)
        if share >= _REPEATS_FROM:
            quoted = textwrap.shorten(earlier.replace(OBJECT, "…"), 70, placeholder="…")
            headline = f"This sentence repeats an earlier one: “{quoted}”"
    elif NOTES[kind] in _ON_WORDS and states:
        first, last = (span[0] + states.peaks[row_of(span, states), kind]).tolist()
        words = [word for word in block.prose.word_spans if first < word[1] and word[0] < min(last, span[1])]
        span = (words[0][0], words[-1][1]) if words else span
    return Finding(TELLS[kind], *block.back(*span), 0.0, scored=False, headline=headline)
