"""Five statistics of how predictable a text is, all from one pass of the reference models."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tell_engine.evidence import Abstention, Evidence, Figure
from tell_engine.instruments.contract import MODELS, Context, Instrument
from tell_engine.instruments.sampling import readable_blocks, statistics_sample, text_for_models
from tell_engine.profile import Profile
from tell_engine.providers import MODELS_OFF, Providers, Request
from tell_engine.reference import TokenScores, after_edit
from tell_engine.text import OBJECT, Document, Prose, per_block

GROUP = "models"
MIN_TOKENS = 50
_MIN_SENTENCES = 4
_PAUSE = 2.0
"""Seconds. A writer who had only stopped to think would find the probe waiting behind this slower work."""
_TOO_LITTLE = "the text has too little running prose"


def request(document: Document, context: Context, providers: Providers) -> Request | str:
    if isinstance(pair := providers.pair(), str):
        return pair
    places = {text: document.blocks[index] for index, text in readable_blocks(document)}
    if picked := statistics_sample(document, context):
        return Request(pair, picked, places, after_edit, _PAUSE)
    return "every paragraph is longer than the token budget" if places else _TOO_LITTLE


class Sums(NamedTuple):
    """All that the statistics need. The sums of paragraphs add up to those of a document."""

    tokens: float
    observer: float
    performer: float
    expected: float
    variance: float
    sentences: float
    surprise: float
    """Each sentence's mean surprise, summed."""
    surprise_squared: float

    def perplexity(self) -> float:
        return math.exp(-self.observer / self.tokens)

    def burstiness(self) -> float | None:
        if self.sentences < _MIN_SENTENCES:
            return None
        squares = self.surprise_squared - self.surprise**2 / self.sentences
        return math.sqrt(max(0.0, squares) / (self.sentences - 1))

    def binoculars(self) -> float:
        return self.performer / self.expected

    def fast_detectgpt(self) -> float:
        """The curvature grows with the square root of the length, so it is scaled to 100 tokens."""
        return (self.performer - self.expected) / math.sqrt(self.variance * self.tokens / 100)

    def instruct_preference(self) -> float:
        return (self.performer - self.observer) / self.tokens


@per_block
def sums_of(prose: Prose, scores: TokenScores) -> Sums:
    """The stand-ins for code and addresses are not the writer's words, and are left out."""
    objects_before = np.cumsum([0, *(letter == OBJECT for letter in prose.text)])
    own = objects_before[scores.ends] == objects_before[scores.starts]
    sentence = np.searchsorted([end for _, end in prose.sentences], scores.ends[own])
    tokens = np.bincount(sentence)
    surprise = -np.bincount(sentence, scores.observer[own])[tokens > 0] / tokens[tokens > 0]
    columns = (scores.observer, scores.performer, scores.expected, scores.variance)
    totals = (own.sum(), *(column[own].sum() for column in columns), len(surprise), surprise.sum())
    return Sums(*map(float, (*totals, surprise @ surprise)))


def added(parts: Sequence[Sums]) -> Sums:
    return Sums(*np.reshape(parts, (-1, len(Sums._fields))).sum(axis=0).tolist())


@dataclass(frozen=True)
class Statistic:
    name: str
    label: str
    """Names the statistic and says what it measures, as the subject of a sentence."""
    value: Callable[[Sums], float | None]
    machine_is_high: bool


STATISTICS = (
    Statistic(
        "perplexity", "Perplexity (how hard the words are for a model to guess)", Sums.perplexity, False
    ),
    Statistic(
        "burstiness",
        "Burstiness (how much the sentences differ in how hard they are to guess)",
        Sums.burstiness,
        False,
    ),
    Statistic(
        "binoculars",
        "The Binoculars ratio (how surprising the words are, compared with a model's own choices)",
        Sums.binoculars,
        False,
    ),
    Statistic(
        "fast-detectgpt",
        "The Fast-DetectGPT score (how closely the words follow a model's first choices, for 100 tokens)",
        Sums.fast_detectgpt,
        True,
    ),
    Statistic(
        "instruct-preference",
        "The chat model's lead (how much better it guesses each token than a model with no chat training)",
        Sums.instruct_preference,
        True,
    ),
)


def measure(document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    if not (scores := context.read(MODELS)):
        yield Abstention(MODELS, str(context.readings.get(MODELS, MODELS_OFF)))
        return
    scored = {index: text for index, text in readable_blocks(document) if text in scores}
    paragraphs = {index: sums_of(document.blocks[index].prose, scores[scored[index]]) for index in scored}
    # Only the sample counts for the document, though an editor may have scored more.
    by_text = {text: paragraphs[index] for index, text in scored.items()}
    sampled = [by_text[text] for text in statistics_sample(document, context) if text in by_text]
    whole = added(sampled)
    # A short text that is all running prose goes on, since its paragraphs can still be weighed.
    if whole.tokens < min(MIN_TOKENS, document.words):
        yield Abstention(MODELS, _TOO_LITTLE)
        return
    pair = next(iter(scores.values())).pair
    if (calibration := context.profile.calibration_for(pair)) is None:
        figures = f"perplexity is {whole.perplexity():.1f} and the Binoculars ratio {whole.binoculars():.2f}"
        yield Abstention(
            MODELS,
            f"{figures}, but {pair} is not calibrated, so they cannot be weighed; "
            "run `tell fit --pair` to calibrate it",
        )
        return
    for statistic in STATISTICS:
        yield _weigh(statistic, whole, paragraphs, calibration, context.profile)


def _weigh(
    statistic: Statistic, whole: Sums, paragraphs: dict[int, Sums], calibration: str, profile: Profile
) -> Evidence | Abstention:
    value, key = statistic.value(whole), f"{calibration} {statistic.name}"
    if value is None:
        return Abstention(statistic.name, "the text has too few sentences")
    if key not in profile.features:
        return Abstention(statistic.name, "the profile has no weights for it")
    fit, scale = profile.features[key], profile.scales[key]
    values = {
        index: part for index, sums in paragraphs.items() if (part := statistic.value(sums)) is not None
    }
    tokens = np.array([paragraphs[index].tokens for index in values])
    llrs = scale.each(fit.llr.each(np.array(list(values.values()))), tokens)
    by_block = dict(zip(values, llrs.tolist(), strict=True))
    low, high = fit.low(whole.tokens), fit.high(whole.tokens)
    return Evidence(
        statistic.name,
        GROUP,
        scale(fit.llr(value), whole.tokens),
        f"{statistic.label} is {value:.2f}; people's usual range is {low:.2f} to {high:.2f}, "
        f"and models tend to score {'higher' if statistic.machine_is_high else 'lower'}.",
        by_block=by_block,
        value=value,
        title="predictability",
    )


def figures(prose: Prose, context: Context) -> dict[str, Figure]:
    if not (scores := context.read(MODELS).get(text_for_models(prose))):
        return {}
    sums, profile, found = sums_of(prose, scores), context.profile, {}
    pair = profile.calibration_for(scores.pair) or ""
    for name, value, digits, meaning in (
        ("perplexity", sums.perplexity(), 1, "how hard a language model found the words to guess."),
        ("binoculars", sums.binoculars(), 2, "how surprising the words are, next to a model's own choices."),
    ):
        if fit := profile.features.get(f"{pair} {name}"):
            low, high = fit.low(sums.tokens), fit.high(sums.tokens)
            meaning += f" People's usual range is {low:.{digits}f} to {high:.{digits}f}."
        confidence = profile.paragraph_confidences.get(pair, {}).get(name)
        adds = fit and (not confidence or confidence(len(prose.words)))
        meaning += " A low value raises the score." if adds else " It adds nothing to the paragraph's score."
        found[name] = Figure(value, f"{name.title()} {value:.{digits}f}", meaning)
    return found


INSTRUMENT = Instrument(
    MODELS, measure, rows=[statistic.name for statistic in STATISTICS], request=request, figures=figures
)
