"""The probe reads the observer's inner state, which knows more about style than its predictions show.

With the profile's adapter, the observer has been tuned for the task. Without one, the probe is linear. Either
way, a text's score is the average of its sentences' scores, so it can say which sentences drove it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tell_engine.evidence import Abstention, Evidence
from tell_engine.instruments.contract import PROBE, Context, Instrument
from tell_engine.instruments.phrasing import paragraph_llrs
from tell_engine.instruments.predictability import GROUP
from tell_engine.instruments.sampling import has_probe, readable_blocks, text_for_models, text_for_probe
from tell_engine.providers import Providers, Request
from tell_engine.reference import HiddenStates, StatesOf, states_after_edit
from tell_engine.stored import read_arrays, require_format, stored
from tell_engine.text import Document, Prose, Span, per_block

NAME = PROBE
PARAGRAPH = "probe.paragraph"
FILE, FORMAT = "probe.npz", 1
ADAPTER_FILE = "adapter.npz"

_TITLE = "a language model's reading"
_SHORT_SENTENCE = 8
"""Tokens. A shorter sentence's score is mostly noise, so it is shrunk before sentences are compared."""


@dataclass(frozen=True, eq=False)
class Probe:
    weights: NDArray[np.float32]
    bias: float

    def scores(self, states: HiddenStates) -> NDArray[np.float32]:
        """Of each sentence."""
        return states.means.astype(np.float32) @ self.weights + self.bias


class _Scored:
    def __init__(self, prose: Prose, states: HiddenStates, probe: Probe) -> None:
        scores, tokens = probe.scores(states), states.tokens
        shrunk = scores * tokens / (tokens + _SHORT_SENTENCE)
        self.score = float(scores @ tokens / tokens.sum())
        self.heaviest = int(states.starts[shrunk.argmax()])
        """Where the sentence starts that scores highest."""
        self.heaviest_score = float(shrunk.max())


_score = per_block(_Scored)


def adapter_in(profile: Path) -> Path | None:
    return path if (path := profile / ADAPTER_FILE).exists() else None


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
    """Every paragraph, and first those that the phrasing model points at."""
    if not has_probe(context) or isinstance(pair := providers.pair(), str):
        return None
    if not document.english or not (subjects := document.parts.found(_subject)):
        return None
    llrs = paragraph_llrs(document, context.profile)
    likeliest_first = sorted(subjects, key=lambda each: -llrs.get(each[0], -np.inf))
    places = {subject: document.blocks[index] for index, subject in likeliest_first}
    return Request(pair, list(places), places, states_after_edit, pause=0)


@per_block
def _subject(prose: Prose) -> StatesOf | None:
    return StatesOf(text) if (text := text_for_probe(prose)) else None


def states_of(prose: Prose, context: Context) -> HiddenStates | None:
    return context.read(NAME).get(_subject(prose))


def measure(document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    """When the models have not read the text, their own instrument says why."""
    profile, read = context.profile, context.read(NAME)
    if not context.pair:
        return
    pair = profile.calibration_for(context.pair)
    if f"{pair} {NAME}" not in profile.scales:
        yield Abstention(NAME, f"it has not been fitted for {context.pair}; `tell fit --pair` does that")
        return
    known = {
        index: states for index, text in readable_blocks(document) if (states := read.get(StatesOf(text)))
    }
    if not known:
        yield Abstention(NAME, "it has read no paragraph")
        return
    if not (probe := _probe_for(next(iter(known.values())), context)):
        yield Abstention(NAME, f"the weights in {profile.folder / FILE} are not for {context.pair}")
        return

    scored = {index: _score(document.blocks[index].prose, states, probe) for index, states in known.items()}
    scores, lengths = np.array([each.score for each in scored.values()]), document.lengths[list(scored)]
    score, words = float(np.average(scores, weights=lengths)), int(lengths.sum())
    llrs = profile.scales[f"{pair} {PARAGRAPH}"].each(scores, lengths)
    top = max(scored, key=lambda index: scored[index].heaviest_score)
    start = document.blocks[top].prose.sentence_at(scored[top].heaviest)
    line = document.lines.locate(document.blocks[top].back(*start)[0])[0] + 1
    fit = profile.features[f"{pair} {NAME}"]
    rationale = (
        f"The probe scores {score:+.2f}; people's text runs from {fit.low(words):+.2f} to "
        f"{fit.high(words):+.2f}. The sentence that scores highest is on line {line}."
    )
    llr = profile.scales[f"{pair} {NAME}"](score, words)
    by_block = dict(zip(scored, llrs.tolist(), strict=True))
    yield Evidence(NAME, GROUP, llr, rationale, by_block=by_block, value=score, title=_TITLE)


def sentence_llrs(prose: Prose, context: Context) -> dict[Span, float]:
    """The evidence of each sentence of a paragraph that is long enough to weigh, by its span in the prose."""
    states = states_of(prose, context) if text_for_models(prose) else None
    if not states or not (probe := _probe_for(states, context)):
        return {}
    scale = context.profile.scales[f"{context.profile.calibration_for(states.pair)} {PARAGRAPH}"]
    spans = [prose.sentence_at(start) for start in states.starts.tolist()]
    words = np.array([prose.text.count(" ", *span) + 1 for span in spans])
    return dict(zip(spans, scale.each(probe.scores(states), words).tolist(), strict=True))


def _probe_for(states: HiddenStates, context: Context) -> Probe | None:
    probe = load_probes(context.profile.folder).get(context.profile.calibration_for(states.pair) or "")
    return probe if probe and len(probe.weights) == states.means.shape[1] else None


INSTRUMENT = Instrument(NAME, measure, request=request)
