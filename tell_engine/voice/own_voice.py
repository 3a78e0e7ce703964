"""A writer's voice: how it is learnt, kept in a file, and compared with a draft.

The file holds rates and averages, and no passage.
"""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from tell_engine.errors import TellError
from tell_engine.evidence import Abstention, Evidence, Finding
from tell_engine.instruments.contract import Context
from tell_engine.instruments.stylometry.features import FEATURES
from tell_engine.instruments.voice import DRIFT, NAME
from tell_engine.profile import Curve
from tell_engine.stored import require_format, stored
from tell_engine.text import Block, Document, Prose, per_block
from tell_engine.vocabulary.lemmas import count_lemmas
from tell_engine.vocabulary.reference import Reference
from tell_engine.voice import distance, habits
from tell_engine.voice.distance import Distance, Gauge, Space, Stretch, stretch_of, unit, words_in
from tell_engine.voice.habits import Norm

FORMAT = 1
MIN_WORDS = 600
"""To learn from."""
MIN_COMPARED = distance.LENGTHS[0]
"""Words in a draft or a paragraph."""

Quality = Literal["rough", "fair", "good"]
NEEDS: dict[Quality, tuple[int, int]] = {"good": (5000, 6), "fair": (2000, 3)}
"""The words and texts needed. Several texts are needed because passages of one text are too alike."""

_STEPS = 999
"""A voice's average vector is scaled to whole numbers of at most this size when it is saved."""
_SAMPLES = 4
"""The fewest samples that still give a useful average when one of them is held out."""
_SAMPLE_WORDS = 100
_OWN_TERM = 3
"""A word outside the dictionary is stored only if used this often, since it may be a name or a secret."""
_MOST_DIFFERENCES = 3
_DIFFUSE = "The wording differs in many small ways, and no single habit explains it."
_FEATURES = {feature.id: feature for feature in FEATURES}


@dataclass(frozen=True, eq=False)
class Voice:
    """Fulfils `tell_engine.instruments.contract.OwnVoice`."""

    words: int
    texts: int
    space: Space
    gauges: Mapping[str, Gauge]
    """By the name of each space that the voice was learnt in."""
    norms: Mapping[str, Norm]
    rules: Mapping[str, float]
    """The writer's uses in 1,000 words."""
    features: Mapping[str, float]
    """For each feature, the most machine-like value that is still normal for the writer."""
    vocabulary: Mapping[str, float]
    """Uses of each lemma in 1,000 words."""

    @property
    def gauge(self) -> Gauge:
        return self.gauges[self.space.name]

    def rates(self, people: Reference) -> dict[str, float]:
        """For the vocabulary audit. A word that is missing from a few pages may only be rare."""
        unseen = np.minimum(people.rates.mean(axis=1), 1000 / self.words)
        return {**dict(zip(people.words, unseen.tolist(), strict=True)), **self.vocabulary}

    @property
    def quality(self) -> Quality:
        reached = (q for q, (words, texts) in NEEDS.items() if self.words >= words and self.texts >= texts)
        return next(reached, "rough")

    @property
    def summary(self) -> str:
        """What it was learnt from, how far to trust it, and what would make it better."""
        amount = f"{self.words:,} words in {self.texts} {'texts' if self.texts > 1 else 'text'}"
        source = f"TELL has a {self.quality} idea of your voice, learnt from {amount}."
        if self.quality == "good":
            return source
        better: Quality = "good"
        if self.quality == "rough":
            source += " It will miss many differences, and may mistake a new subject for a change of style."
            better = "fair"
        words, texts = NEEDS[better]
        return f"{source} To make it {better}, give it {words:,} words in {texts} texts."

    def excuses_rule(self, rule: str, count: int, words: int) -> bool:
        """A count far above the writer's own is reported as it is for anyone."""
        expected = self.rules.get(rule, 0) * words / 1000
        return rule in self.rules and count <= 1 + 1.5 * expected + 2 * math.sqrt(expected)

    def excuses_feature(self, feature: str, value: float) -> bool:
        edge = self.features.get(feature)
        return edge is not None and habits.machine_side(_FEATURES[feature]) * (value - edge) <= 0

    def measure(self, document: Document) -> Evidence | Abstention:
        if isinstance(comparison := compare(document, self), str):
            return Abstention(NAME, comparison)
        findings = [
            Finding(DRIFT, *block.span, llr=0.0, scored=False, detail=" ".join(likeness.how))
            for block, likeness in comparison.drifting
        ]
        whole = comparison.whole.distance
        rationale = (
            f"The difference from your usual style scores {whole.value:.2f}; "
            f"your own texts average {whole.usual:.2f} and seldom score over {whole.limit:.2f}."
        )
        return Evidence(NAME, NAME, 0.0, rationale, findings=findings, value=whole.value)


class Likeness:
    def __init__(self, stretch: Stretch, voice: Voice, *, is_paragraph: bool) -> None:
        self.distance = Distance(stretch, voice.gauge, voice.space)
        found = habits.differences(stretch, voice.norms)
        glaring = [difference for difference in found if difference.glaring and is_paragraph]
        self.drifts = self.distance.value > self.distance.limit or bool(glaring)
        how = [difference.sentence for difference in dict.fromkeys(glaring + found)][:_MOST_DIFFERENCES]
        self.how = [_DIFFUSE] if self.drifts and not how else how
        """Sentences to the writer, the most striking first."""


@dataclass(frozen=True)
class Comparison:
    whole: Likeness
    paragraphs: list[tuple[Block, Likeness]]
    """Those that are long enough to compare."""

    @property
    def drifting(self) -> list[tuple[Block, Likeness]]:
        return [(block, likeness) for block, likeness in self.paragraphs if likeness.drifts]


def compare(document: Document, voice: Voice) -> Comparison | str:
    """Returns the reason as a string if the document cannot be compared."""
    if not document.english:
        return "the text is not in English"
    if (words := document.words) < MIN_COMPARED:
        return f"too short to compare: {words} words of prose, and at least {MIN_COMPARED} are needed"
    paragraphs = [
        (block, _paragraph_likeness(block.prose, voice))
        for block in document.blocks
        if block.prose.kind in ("paragraph", "item")
        and len(block.prose.words) >= MIN_COMPARED
        and not document.ignores.silence(DRIFT.id, block.span)
    ]
    return Comparison(Likeness(stretch_of(document), voice, is_paragraph=False), paragraphs)


@per_block
def _paragraph_likeness(prose: Prose, voice: Voice) -> Likeness:
    return Likeness([prose], voice, is_paragraph=True)


def learn(documents: Iterable[Document], context: Context, space: Space, *others: Space) -> Voice:
    """The voice measures drafts in `space`, and can be read again to do so in any of the `others`."""
    # Drop duplicates, or a held-out text would be measured against its own copy.
    distinct = {tuple(prose.text for prose in stretch_of(d)): d for d in documents if d.words and d.english}
    texts = list(distinct.values())
    words = sum(text.words for text in texts)
    if words < MIN_WORDS:
        raise TellError(
            f"learning a voice needs {MIN_WORDS} words of English prose, and there are {words}: "
            f"add {MIN_WORDS - words} more, not counting code, quotations or copies"
        )
    samples = _samples([stretch_of(text) for text in texts])
    return Voice(
        words,
        len(texts),
        space,
        {each.name: distance.learn_gauge(samples, each) for each in (space, *others)},
        habits.learn_norms(samples),
        habits.rule_rates(texts, context),
        dict(habits.feature_edges(samples, context.profile)),
        _vocabulary(texts, words),
    )


def _samples(texts: Sequence[Stretch]) -> list[Stretch]:
    """The samples to hold out in turn. Short texts are joined, and long ones halved if there are too few."""
    joined: list[list[Prose]] = []
    for text in texts:
        if not joined or words_in(joined[-1]) >= _SAMPLE_WORDS:
            joined.append([])
        joined[-1] += text
    samples: list[Stretch] = list(joined)
    for _ in range(_SAMPLES - len(samples)):
        samples.sort(key=words_in)
        samples[-1:] = distance.cut(samples[-1], words_in(samples[-1]) / 2)
    return samples


def _vocabulary(texts: Sequence[Document], words: int) -> dict[str, float]:
    import simplemma

    return {
        lemma: 1000 * count / words
        for lemma, count in sorted(count_lemmas(texts).items())
        if count >= _OWN_TERM or simplemma.is_known(lemma, lang="en")
    }


def voice_json(voice: Voice) -> str:
    """Each top-level key is written on its own line."""
    parts = {
        "format": FORMAT,
        "words": voice.words,
        "texts": voice.texts,
        "rules": _rounded(voice.rules),
        "features": _rounded(voice.features),
        "norms": {name: [_short(figure) for figure in norm] for name, norm in voice.norms.items()},
        "vocabulary": _rounded(voice.vocabulary),
        "gauges": {name: _gauge_json(gauge) for name, gauge in voice.gauges.items()},
    }
    lines = (f' "{name}": {json.dumps(part, separators=(",", ":"))}' for name, part in parts.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read_voice(text: str, origin: object, space: Space) -> Voice:
    """`space` is the one that drafts will be measured in, and `origin` names the file in errors."""
    with stored(origin, "a voice made by `tell voice learn`"):
        data = json.loads(text)
        require_format(data["format"], FORMAT, origin)
        voice = Voice(
            int(_positive(data["words"])),
            int(_positive(data["texts"])),
            space,
            {name: _gauge(gauge) for name, gauge in data["gauges"].items()},
            {name: Norm(*map(_positive, norm)) for name, norm in data["norms"].items()},
            {name: _positive(rate) for name, rate in data["rules"].items()},
            {name: _number(edge) for name, edge in data["features"].items()},
            {word: _positive(rate) for word, rate in data["vocabulary"].items()},
        )
    if space.name not in voice.gauges or len(voice.gauge.centre) != space.size:
        raise TellError(
            f"{origin}: learnt with {' and '.join(voice.gauges)}, and not with {space.name}; "
            "run `tell voice learn` again"
        )
    return voice


def _gauge_json(gauge: Gauge) -> dict[str, Any]:
    centre = np.rint(_STEPS * gauge.centre / max(float(abs(gauge.centre).max()), 1e-12)).astype(int)
    return {"words": gauge.usual.x, "usual": gauge.usual.y, "limit": gauge.limit.y, "centre": centre.tolist()}


def _gauge(data: Mapping[str, Any]) -> Gauge:
    words = [_positive(length) for length in data["words"]]
    usual, limit, centre = ([_number(figure) for figure in data[key]] for key in ("usual", "limit", "centre"))
    if not len(words) == len(usual) == len(limit) or min(words) < 1:
        raise ValueError("the ranges do not match their lengths")
    return Gauge(unit(np.array(centre)), Curve(words, usual), Curve(words, limit))


def _number(value: Any) -> float:
    if not abs(value) < 1e12:
        raise ValueError(f"{value} is out of range")
    return float(value)


def _positive(value: Any) -> float:
    if _number(value) < 1e-12:
        raise ValueError(f"{value} is not above zero")
    return float(value)


def _rounded(table: Mapping[str, float]) -> dict[str, float]:
    return {name: _short(figure) for name, figure in table.items()}


def _short(figure: float) -> float:
    return float(f"{figure:.5g}")
