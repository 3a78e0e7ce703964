"""A linear probe on the observer's hidden states, which know more about style than its predictions show.

The probe's score for a text is the average of its sentences' scores, so it can say which sentences drove it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tell_engine.errors import TellError
from tell_engine.evidence import Abstention, Evidence
from tell_engine.instruments.contract import MODELS, Context, Instrument
from tell_engine.instruments.predictability import GROUP
from tell_engine.instruments.sampling import (
    PROBE,
    fair_sample,
    has_probe,
    readable_blocks,
    sample,
    statistics_sample,
)
from tell_engine.providers import Providers, Request
from tell_engine.reference import HiddenStates, StatesOf, states_after_edit
from tell_engine.stored import read_arrays, require_format, stored
from tell_engine.text import Document, Prose, Span, per_block

NAME = PROBE
PARAGRAPH = "probe.paragraph"
FILE, FORMAT = "probe.npz", 1

_TITLE = "a language model's reading"
_SHORT_SENTENCE = 8
"""Tokens. A shorter sentence's score is mostly noise, so it is shrunk before sentences are compared."""


@dataclass(frozen=True, eq=False)
class Probe:
    weights: NDArray[np.float32]
    bias: float


class _Scored(NamedTuple):
    words: int
    score: float
    heaviest: Span
    """The sentence that scores highest."""
    heaviest_score: float


def save_probes(probes: Mapping[str, Probe], folder: Path) -> None:
    """By the name of the pair that each was fitted for."""
    rows = {f"probe{n}": np.append(probe.weights, probe.bias) for n, probe in enumerate(probes.values())}
    np.savez(folder / FILE, format=FORMAT, pairs=np.array(list(probes)), **rows)  # type: ignore[arg-type]


def load_probes(folder: Path) -> Mapping[str, Probe]:
    path = folder / FILE
    with stored(path, "a probe made by `tell fit`"):
        return _load(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _load(path: Path, _modified: int) -> dict[str, Probe]:
    data = read_arrays(path)
    require_format(int(data["format"]), FORMAT, path)
    rows = {pair: data[f"probe{n}"].astype(np.float32) for n, pair in enumerate(data["pairs"].tolist())}
    return {pair: Probe(row[:-1], float(row[-1])) for pair, row in rows.items()}


def request(document: Document, context: Context, providers: Providers) -> Request | None:
    """The paragraphs of a long document that are not scored in full. Full scores bring their own states."""
    if not has_probe(context) or isinstance(pair := providers.pair(), str):
        return None
    in_full = set(statistics_sample(document, context))
    if not (wanted := [StatesOf(text) for text in sample(document, context) if text not in in_full]):
        return None
    places = {StatesOf(text): document.blocks[index] for index, text in readable_blocks(document)}
    return Request(pair, wanted, places, states_after_edit)


def states_by_text(context: Context) -> dict[str, HiddenStates | None]:
    """For every paragraph that the models have read, in full or for the probe alone."""
    alone = {subject.text: states for subject, states in context.read(NAME).items()}
    return alone | {text: scores.states for text, scores in context.read(MODELS).items()}


def measure(document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    """When the models have not read the text, their own instrument says why."""
    models, profile = context.models, context.profile
    if isinstance(models, str):
        return
    pair = profile.calibration_for(models.pair)
    if f"{pair} {NAME}" not in profile.scales:
        yield Abstention(NAME, f"it has not been fitted for {models.pair}; `tell fit --pair` does that")
        return
    probe, fair = load_probes(profile.folder).get(pair or ""), set(fair_sample(document, models.budget))
    known, scored, counted = states_by_text(context), {}, {}
    for index, text in readable_blocks(document):
        if states := known.get(text):
            if probe is None or len(probe.weights) != states.means.shape[1]:
                raise TellError(f"{profile.folder / FILE}: its weights are not for {models.pair}")
            scored[index] = _score(document.blocks[index].prose, states, probe)
            if text in fair:
                counted[index] = scored[index]
    if not counted:
        yield Abstention(NAME, "it has no hidden states to read")
        return

    words = sum(each.words for each in counted.values())
    score = sum(each.score * each.words for each in counted.values()) / words
    of_paragraph, fit = profile.scales[f"{pair} {PARAGRAPH}"], profile.features[f"{pair} {NAME}"]
    llrs = of_paragraph.each(
        np.array([each.score for each in scored.values()]), document.lengths[list(scored)]
    )
    by_block = dict(zip(scored, llrs.tolist(), strict=True))
    top = max(counted, key=lambda index: counted[index].heaviest_score)
    line = document.lines.locate(document.blocks[top].back(*counted[top].heaviest)[0])[0] + 1
    rationale = (
        f"The probe scores {score:+.2f}; people's text runs from {fit.low(words):+.2f} to "
        f"{fit.high(words):+.2f}. The sentence that scores highest is on line {line}."
    )
    llr = profile.scales[f"{pair} {NAME}"](score, words)
    yield Evidence(NAME, GROUP, llr, rationale, by_block=by_block, value=score, title=_TITLE)


@per_block
def _score(prose: Prose, states: HiddenStates, probe: Probe) -> _Scored:
    scores, tokens = states.means.astype(np.float32) @ probe.weights + probe.bias, states.tokens
    shrunk = scores * tokens / (tokens + _SHORT_SENTENCE)
    start = states.starts[shrunk.argmax()]
    heaviest = next((span for span in prose.sentences if span[1] > start), prose.sentences[-1])
    return _Scored(len(prose.words), float(np.average(scores, weights=tokens)), heaviest, float(shrunk.max()))


INSTRUMENT = Instrument(NAME, measure, request=request)
