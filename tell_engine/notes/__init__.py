"""An editor's notes on single sentences. They come from the probe's own pass, and add nothing to a total.

The adapter reads one paragraph at a time. A small regression for each kind then adds what it cannot see:
whether the sentence closes its paragraph, and how much of it the document has already said.
"""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tell_engine.evidence import Finding
from tell_engine.instruments.contract import PROBE, Context
from tell_engine.instruments.probe import sentence_at, states_of
from tell_engine.instruments.sampling import text_for_probe
from tell_engine.notes.by_words import WordWeights
from tell_engine.notes.wording import TELLS
from tell_engine.reference import NOTES, HiddenStates
from tell_engine.small_words import SMALL_WORDS
from tell_engine.stored import read_json, require_format, stored
from tell_engine.text import OBJECT, Block, Document, Prose, Span, per_block
from tell_engine.text.prose import WORD

__all__ = ["TELLS"]

FILE, WORDS_FILE, FORMAT = "notes.json", "notes-by-words.json", 1

_TELL_OF = dict(zip(NOTES, TELLS, strict=True))
_ON_WORDS = ("figurative", "padding")
"""These are marked on the words that carry them, and the others on the whole sentence."""
_LEAST_ODDS = -3.0
"""Of any note, and of a kind. Below this, nothing more is worked out."""
_BLOCKS_BACK, _STEM = 60, 5
_REPEATS_FROM = 0.4
"""The share of a sentence's words that an earlier one must have, to be named as the one that it repeats."""


class Kind(NamedTuple):
    weights: list[float]
    """For a candidate's `inputs`."""
    threshold: float


class Candidate(NamedTuple):
    kind: str
    sentence: Span
    words: Span
    """Those that carry the note. Both spans are in the block's prose."""
    inputs: tuple[float, ...]
    repeats: str
    """For `restates`: the earlier sentence that it is most like, if any is."""


def findings_in(document: Document, context: Context, blocks: Iterable[int]) -> Iterator[Finding]:
    """At most one note for each sentence of these blocks, or of all if the writer has asked for notes."""
    usual, choices, folder = set(blocks), context.choices, context.profile.folder
    if not document.english or not (usual or any(name.startswith("note") for name in choices.switches)):
        return
    kinds, weights = load(folder / FILE) if context.pair and context.read(PROBE) else ({}, None)
    if not kinds:
        kinds, weights = load(folder / WORDS_FILE)
    anywhere = {kind: fit for kind, fit in kinds.items() if choices.insists_on(_TELL_OF[kind].id)}
    wanted = {kind: fit for kind, fit in kinds.items() if choices.wants(_TELL_OF[kind].id)}
    for index in range(len(document.blocks)) if anywhere else usual:
        block = document.blocks[index]
        if weights:
            found: Iterable[Candidate] = candidates_by_words(block.prose, weights)
        else:
            found = candidates(document, index, states) if (states := states_of(block.prose, context)) else ()
        yield from (
            _finding(note, block) for note in best(found, wanted) if index in usual or note.kind in anywhere
        )


def candidates(document: Document, index: int, states: HiddenStates) -> Iterator[Candidate]:
    prose = document.blocks[index].prose
    for candidate in _likely(prose, states):
        if candidate.kind == "restates":
            share, earlier = _most_like(document, index, candidate.sentence)
            repeats = earlier if share >= _REPEATS_FROM else ""
            yield candidate._replace(inputs=(*candidate.inputs, share), repeats=repeats)
        else:
            yield candidate


@per_block
def candidates_by_words(prose: Prose, weights: WordWeights) -> list[Candidate]:
    return [
        Candidate(kind, sentence, sentence, (1, odds), "")
        for sentence in (prose.sentences if text_for_probe(prose) else ())
        for kind, odds in weights.odds(prose, sentence).items()
        if odds > 1
    ]


def best(found: Iterable[Candidate], kinds: Mapping[str, Kind]) -> list[Candidate]:
    """Each sentence's likeliest note, where that reaches the threshold of its kind."""
    odds = [(odds_of(each, kinds[each.kind]), each) for each in found if each.kind in kinds]
    likeliest = {each.sentence: (own, each) for own, each in sorted(odds)}
    return [each for own, each in likeliest.values() if own >= kinds[each.kind].threshold]


def odds_of(candidate: Candidate, kind: Kind) -> float:
    return sum(weight * value for weight, value in zip(kind.weights, candidate.inputs, strict=True))


@lru_cache(maxsize=4)
def load(path: Path) -> tuple[dict[str, Kind], WordWeights | None]:
    """The kinds that are right often enough to show. An older profile has none."""
    if not path.exists():
        return {}, None
    with stored(path, "notes made by `tell fit`"):
        data = read_json(path)
        require_format(data["format"], FORMAT, path)
        kinds = {kind: Kind(**data["kinds"][kind]) for kind in NOTES if kind in data["kinds"]}
        return kinds, WordWeights(data["terms"]) if "terms" in data else None


@per_block
def _likely(prose: Prose, states: HiddenStates) -> list[Candidate]:
    if not states.peaks.size:
        return []
    found, any_note, each_kind = [], states.means[:, 1:2], states.means[:, 2:]
    for row, column in np.argwhere(np.minimum(any_note, each_kind + 1) > _LEAST_ODDS).tolist():
        sentence = sentence_at(prose, int(states.starts[row]))
        first, last = (sentence[0] + states.peaks[row, column]).tolist()
        closes = sentence[0] > 0 and sentence[1] == len(prose.text)
        inputs = 1, float(each_kind[row, column]), float(any_note[row, 0]), closes
        words = [span for span in prose.word_spans if first < span[1] and span[0] < last] or [sentence]
        found.append(Candidate(NOTES[column], sentence, (words[0][0], words[-1][1]), inputs, ""))
    return found


def _most_like(document: Document, index: int, sentence: Span) -> tuple[float, str]:
    """The largest share of the sentence's words that an earlier sentence has, and that sentence."""
    own = _stems(document.blocks[index].prose)[sentence]
    shares = (
        (len(own & stems) / (len(own) + 1), at, span)
        for at in range(max(0, index - _BLOCKS_BACK), index + 1)
        for span, stems in _stems(document.blocks[at].prose).items()
        if (at, span) < (index, sentence)
    )
    share, at, (start, end) = max(shares, default=(0.0, index, sentence))
    return share, document.blocks[at].prose.text[start:end].replace(OBJECT, "…")


@per_block
def _stems(prose: Prose) -> dict[Span, set[str]]:
    return {
        span: {word[:_STEM] for word in WORD.findall(prose.lower, *span) if word not in SMALL_WORDS}
        for span in prose.sentences
    }


def _finding(note: Candidate, block: Block) -> Finding:
    span = note.words if note.kind in _ON_WORDS else note.sentence
    earlier = textwrap.shorten(note.repeats, 70, placeholder="…")
    headline = f"This sentence repeats an earlier one: “{earlier}”" if earlier else ""
    return Finding(_TELL_OF[note.kind], *block.back(*span), 0.0, scored=False, headline=headline)
