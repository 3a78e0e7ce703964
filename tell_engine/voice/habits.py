"""A writer's habits: how a draft differs from them, and which should not count against the writer."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tell_engine.instruments.contract import Context
from tell_engine.instruments.rules.rulebook import Rulebook
from tell_engine.instruments.stylometry.features import FEATURES, Feature, values_of
from tell_engine.instruments.stylometry.measures import counts_of
from tell_engine.profile import Profile
from tell_engine.small_words import FUNCTION_WORDS, REASONS
from tell_engine.text import Document, Prose, per_block
from tell_engine.voice.distance import Stretch, as_document, cut_all, spread, words_in

_CONTRACTION = re.compile(r"n't\b|\w'(?:re|ve|ll|d|m)\b|\b(?:it|that|there|here|what|let|he|she)'s\b")

MARKS: dict[str, Callable[[Prose], int]] = {
    "semicolons": lambda prose: counts_of(prose)["semicolons"],
    "dashes": lambda prose: counts_of(prose)["dashes"],
    "colons": lambda prose: counts_of(prose)["colons"],
    "commas": lambda prose: counts_of(prose)["commas"],
    "parentheses": lambda prose: prose.text.count(" ("),
    "question marks": lambda prose: prose.text.count("?"),
    "exclamation marks": lambda prose: prose.text.count("!"),
    "contractions": lambda prose: len(_CONTRACTION.findall(prose.lower)),
    'openers such as "However"': lambda prose: counts_of(prose)["transitions"],
}
_WORDS = {word: f'"{"I" if word == "i" else word}"' for word in sorted(FUNCTION_WORDS | REASONS)}
_COUNTED = (*MARKS, *_WORDS.values())


def _sentence_length(stretch: Stretch) -> float | None:
    lengths = [n for prose in stretch if prose.kind == "paragraph" for n in prose.sentence_lengths]
    return sum(lengths) / len(lengths) if lengths else None


def _word_length(stretch: Stretch) -> float:
    return sum(counts_of(prose)["letters"] for prose in stretch) / words_in(stretch)


_AVERAGES: dict[str, tuple[Callable[[Stretch], float | None], str]] = {
    "sentence length": (_sentence_length, "Your sentences average {:.0f} words; these average {:.0f}."),
    "word length": (_word_length, "Your words average {:.1f} letters; these average {:.1f}."),
}

_NOTICEABLE = 5.0
_GLARING = 20.0
"""Both are deviances, which are about the square of a number of standard deviations."""
_FEWEST = 3
"""A difference between counts smaller than this is not worth reporting."""
_RARE = 1.5 / 1000
_PARAGRAPH_WORDS = 80
_MOST_PARAGRAPHS = 2000
_MIN_USES = 2
_MIN_PER_1K = 0.1
"""A habit also needs a minimum rate, because any phrase turns up twice in enough text."""
_PIECE_WORDS = 200
_MOST_PIECES = 400


class Norm(NamedTuple):
    """For an average, these are its mean and standard deviation from paragraph to paragraph.

    For a count, they are its rate per word, and how many times more it varies than chance would explain.
    """

    usual: float
    scatter: float


@dataclass(frozen=True)
class Difference:
    sentence: str
    surprise: float
    glaring: bool = False
    """Enough by itself to point at a paragraph."""


def learn_norms(samples: Sequence[Stretch]) -> dict[str, Norm]:
    pieces = spread(cut_all(samples, _PARAGRAPH_WORDS), _MOST_PARAGRAPHS)
    words, counted = np.array([words_in(piece) for piece in pieces]), [_counts(piece) for piece in pieces]
    norms = {}
    for name in _COUNTED:
        counts = np.array([each[name] for each in counted])
        # Add half a use, because something that a few pages lack is rare but not impossible.
        rate = (counts.sum() + 0.5) / words.sum()
        scatter = np.mean((counts - rate * words) ** 2 / (rate * words))
        norms[name] = Norm(float(rate), max(1.0, float(scatter)))
    for name, (average, _) in _AVERAGES.items():
        if len(values := [value for piece in pieces if (value := average(piece))]) > _FEWEST:
            mean = float(np.mean(values))
            norms[name] = Norm(mean, max(float(np.std(values, ddof=1)), mean / 20))
    return norms


def differences(stretch: Stretch, norms: Mapping[str, Norm]) -> list[Difference]:
    """The most surprising first."""
    found = (*_in_counts(stretch, norms), *_in_averages(stretch, norms))
    return sorted((each for each in found if each.surprise >= _NOTICEABLE), key=lambda each: -each.surprise)


def _in_counts(stretch: Stretch, norms: Mapping[str, Norm]) -> Iterator[Difference]:
    counts, words = _counts(stretch), words_in(stretch)
    for name in _COUNTED:
        if name not in norms:
            continue
        (rate, scatter), count = norms[name], counts[name]
        expected = rate * words
        # In a long text even a slight difference is significant, so it must be at least twofold.
        if max(count, expected) < _FEWEST or expected / 2 < count < 2 * expected:
            continue
        surprise = 2 * (count * math.log(max(count, 1) / expected) - count + expected) / scatter
        sentence = f"This text uses {name} {_times(count)}." if count else f"This text never uses {name}."
        if count > expected and rate < _RARE:
            sentence += " You rarely do in your own writing."
        else:
            own = f"about {_times(round(expected))}" if round(expected) else "less than once"
            sentence += f" In your own writing of this length, it would be {own}."
        if name in MARKS:
            yield Difference(sentence, surprise, glaring=count > expected and surprise >= _GLARING)
        else:
            # There are so many words that some are always off by chance, and they follow the subject.
            yield Difference(sentence, surprise / 2)


def _in_averages(stretch: Stretch, norms: Mapping[str, Norm]) -> Iterator[Difference]:
    # A longer text gives a steadier average, up to a limit, because a writer's texts also differ.
    steadier = min(words_in(stretch) / _PARAGRAPH_WORDS, 4)
    for name, (average, sentence) in _AVERAGES.items():
        if name in norms and (value := average(stretch)):
            usual, deviation = norms[name]
            yield Difference(sentence.format(usual, value), steadier * ((value - usual) / deviation) ** 2)


def _counts(stretch: Stretch) -> Counter[str]:
    counts: Counter[str] = Counter()
    for prose in stretch:
        counts.update(_block_counts(prose))
    return counts


@per_block
def _block_counts(prose: Prose) -> dict[str, int]:
    words = Counter(_WORDS[word] for word in prose.words if word in _WORDS)
    return {name: found for name, count in MARKS.items() if (found := count(prose))} | words


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def rule_rates(documents: Sequence[Document], context: Context) -> dict[str, float]:
    """Covers only the shipped packs, because someone who writes their own rules wants them enforced."""
    rulebook = Rulebook(context.rulebook.packs, lambda rule: rule.shipped)
    uses = Counter(hit.rule.id for document in documents for hit in rulebook.hits(document))
    thousands = sum(document.words for document in documents) / 1000
    fewest = max(_MIN_USES, _MIN_PER_1K * thousands)
    return {rule: count / thousands for rule, count in sorted(uses.items()) if count >= fewest}


def feature_edges(samples: Sequence[Stretch], profile: Profile) -> Iterator[tuple[str, float]]:
    """The limit of the writer's range, for each feature that counts against their typical text."""
    whole, pieces = (
        [values_of(as_document(stretch), profile.function_words) for stretch in spread(group, _MOST_PIECES)]
        for group in (samples, cut_all(samples, _PIECE_WORDS))
    )
    for feature in FEATURES:
        name = feature.id
        usual = [values[name] for values in whole if name in values]
        if len(usual) >= _MIN_USES and name in profile.features:
            fit, side, typical = profile.features[name], machine_side(feature), float(np.median(usual))
            if fit.llr(typical) > 0 or side * (typical - fit.outlier(_PIECE_WORDS)) > 0:
                seen = usual + [values[name] for values in pieces if name in values]
                yield name, float(np.mean(seen) + 2 * side * np.std(seen, ddof=1) + side * 1e-3)


def machine_side(feature: Feature) -> int:
    return 1 if feature.machine_is_high else -1
