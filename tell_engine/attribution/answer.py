"""Name the nearest family of models, with the features and words behind the answer, or say why not."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import exp
from typing import Any, NamedTuple

import numpy as np

from tell_engine.assessment import Assessment
from tell_engine.attribution.excerpt import Excerpt
from tell_engine.attribution.features import FEATURES
from tell_engine.attribution.tiers import FeatureTier, Floats, Tiers, Traits, count_ngrams
from tell_engine.attribution.weights import Weights, load_weights
from tell_engine.text import Document
from tell_engine.text.formats import MARKDOWN, PLAIN, UNKNOWN

MIN_WORDS = 100
MOST_FEATURES = 5
MOST_WORDS = 10

_LEAST_LEAN = 0.15
"""How far the family's mean must lie from the others', as a share of theirs, to be worth showing."""
_ABSENCE = 0.25
"""Ranks a feature lower when the text has none of it, because a reader cannot see an absence."""
_NAMES = {"gpt": "GPT", "deepseek": "DeepSeek"}
_UNLIKE = "The text is unlike those that TELL learnt the model families from"
_REASONS = {
    "person": "There is too little evidence of a machine: the wording is more like a person's.",
    "style": f"{_UNLIKE}: hardly any of them has such sentences and layout.",
    "wording": f"{_UNLIKE}: hardly any of them has so many rare words.",
}
_KINDS = {
    "chat": "chat answers",
    "docs": "documentation",
    "essay": "essays",
    "fiction": "fiction",
    "news": "news",
}
_UNMEASURED = (
    "This profile does not record how often its answers are right, so no family is named. "
    "`tell fit --only attribution` measures that."
)
_UNSURE = "No family is close enough to name: in tests on {kind}, answers like this were wrong too often."
_NAMED = (
    "In tests on {kind} from sources that TELL had not learnt from, answers like this were right "
    "{right:.0%} of the time. The tests gave equal weight to each family that TELL knows."
)


@dataclass(frozen=True)
class FeatureClue:
    name: str
    explanation: str
    value: float
    family: float
    """The family's mean in this register."""
    others: float
    """The other families' mean."""


@dataclass(frozen=True)
class WordClue:
    word: str
    count: int
    """In the excerpt."""
    ratio: float
    """How many times as often the family uses it as the others do."""


def feature_clues(tier: FeatureTier, values: Floats, register: int, family: int) -> list[FeatureClue]:
    """The features that count most for the family, found by setting each to the other families' mean."""
    own = tier.typical[register, family]
    others = np.delete(tier.typical[register], family, axis=0).mean(axis=0)
    variants = np.vstack([values, np.where(np.eye(len(values), dtype=bool), others, values)])
    scores = tier.scores(tier.places(variants))
    lead = scores[:, family] - scores.mean(axis=1)
    # Show only features in which the text resembles the family. Others help only by ruling out a rival.
    leans = (own - others) * np.sign(values - others) > _LEAST_LEAN * others
    losses = (lead[0] - lead[1:]) * leans
    losses[values == 0] *= _ABSENCE
    return [
        FeatureClue(FEATURES[i].name, FEATURES[i].explanation, *map(float, (values[i], own[i], others[i])))
        for i in np.argsort(-losses)[:MOST_FEATURES]
        if losses[i] > 0
    ]


def word_clues(tiers: Tiers, counts: Mapping[str, int], register: int, family: int) -> list[WordClue]:
    """Words of the family's lexicon whose n-grams also counted for it, since those decide the most."""

    def counted_for_it(word: str) -> bool:
        buckets, _ = count_ngrams(f" {word} ")
        pull = tiers.ngrams.idf[buckets] @ tiers.ngrams.slopes[buckets, : len(tiers.families)]
        return bool(pull[family] > pull.mean())

    lexicon = tiers.lexicons[register][family]
    found = sorted(filter(counted_for_it, filter(counts.__contains__, lexicon)), key=lambda w: -lexicon[w])
    return [WordClue(word, counts[word], exp(lexicon[word])) for word in found[:MOST_WORDS]]


class Rank(NamedTuple):
    family: str
    probability: float
    """The classifier's own estimate. It is too confident on new kinds of text, so people are not shown it."""


@dataclass(frozen=True)
class Attribution:
    """A resemblance, and no evidence that a machine wrote the text."""

    reason: str
    family: str | None = None
    ranking: list[Rank] = field(default_factory=list)
    """Nearest first. Empty unless the text reads as a machine's, so a person's is never linked to one."""
    register: str | None = None
    features: list[FeatureClue] = field(default_factory=list)
    words: list[WordClue] = field(default_factory=list)
    versions: Mapping[str, list[str]] = field(default_factory=dict)
    """The models that each family was learnt from."""
    right: float | None = None
    """How often such an answer was right in tests. None unless a family is named."""


def attribute(assessment: Assessment) -> Attribution:
    """Raises TellError if the profile's weights are damaged."""
    weights = load_weights(assessment.context.profile.folder)
    if weights is None:
        return Attribution("The profile has no attribution weights; `tell fit` makes them.")
    if reason := unreadable(assessment.document) or reads_human(assessment):
        return Attribution(reason)
    return nearest(assessment.document, weights)


def unreadable(document: Document) -> str | None:
    # The weights were fitted on text with Markdown's own marks in it, which other formats lack.
    if document.format not in (MARKDOWN, PLAIN, UNKNOWN):
        return "Attribution works only on Markdown and plain text."
    if not document.english:
        return "The text is not in English."
    if document.words < MIN_WORDS:
        return f"The text is too short: it has {document.words} words of prose, and {MIN_WORDS} are needed."
    return None


def reads_human(assessment: Assessment) -> str | None:
    if assessment.fusion.band == "quiet":
        return f"There is too little evidence of a machine: the total is {assessment.fusion.total:+.2f}."
    return None


def nearest(document: Document, weights: Weights) -> Attribution:
    """The answer for a text that is long enough and has been found to read as a machine's."""
    tiers, calibration, excerpt = weights.tiers, weights.calibration, Excerpt(document)
    if len(excerpt.words) < MIN_WORDS / 2:
        return Attribution(f"{_UNLIKE}: the passages that were read hold hardly any words.")
    traits = Traits(excerpt)
    scores = tiers.scores(traits)
    if doubt := calibration.doubts(scores)[0]:
        return Attribution(_REASONS[doubt])
    probabilities = calibration.blend.probabilities(scores)[0]
    ranking = sorted(map(Rank, tiers.families, probabilities.tolist()), key=lambda rank: -rank.probability)
    register, family = int(scores.register.argmax()), int(probabilities.argmax())
    name = tiers.registers[register]
    if weights.records is None:
        return Attribution(_UNMEASURED, None, ranking, name)
    kind = _KINDS.get(name, f"{name} writing")
    record = weights.records.get(f"{name} {ranking[0].family}")
    if not record or ranking[0].probability < record.least_probability:
        return Attribution(_UNSURE.format(kind=kind), None, ranking, name)
    return Attribution(
        _NAMED.format(kind=kind, right=record.right),
        ranking[0].family,
        ranking,
        name,
        feature_clues(tiers.features, traits.features, register, family),
        word_clues(tiers, excerpt.counts, register, family),
        weights.versions,
        record.right,
    )


def family_name(family: str) -> str:
    """As its vendor writes it."""
    return _NAMES.get(family, family.capitalize())


def attribution_json(attribution: Attribution) -> dict[str, Any]:
    return {
        "family": attribution.family,
        "ranking": [_rounded(rank._asdict()) for rank in attribution.ranking],
        "reason": attribution.reason,
        "right": attribution.right,
        "register": attribution.register,
        "features": [_rounded(vars(clue)) for clue in attribution.features],
        "words": [_rounded(vars(clue)) for clue in attribution.words],
        "versions": attribution.versions.get(attribution.family or "", []),
    }


def _rounded(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: round(value, 6) if isinstance(value, float) else value for name, value in fields.items()}
