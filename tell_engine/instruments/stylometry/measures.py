"""How each stylometric feature is measured, and how the places that cause an extreme value are found."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from tell_engine.instruments.rules.surroundings import bold_opening, emphatic_bold, is_label
from tell_engine.remembered import remembered
from tell_engine.small_words import FUNCTION_WORDS, REASONS
from tell_engine.text import Document, Prose, Span, per_block
from tell_engine.text.prose import WORD

# Counts, which are made for each part of a document and summed.

_FUNCTION_WORDS_IN_ORDER = sorted(FUNCTION_WORDS)
DASHES = ("—", " – ", " - ", "--")
"""All of these count, because the one that a person types depends on their keyboard."""
TRANSITION = re.compile(
    r"(?:However|Moreover|Furthermore|Additionally|Consequently|Ultimately|Overall|Notably|Importantly"
    r"|Similarly|Conversely|Nevertheless|Nonetheless|Therefore|Thus|Hence|Meanwhile|Finally|Lastly"
    r"|In (?:addition|conclusion|summary|contrast|essence)|As a result|On the other hand),"
)


@per_block
def counts_of(prose: Prose) -> dict[str, int]:
    return _counts_in([prose])


def _counts_in(blocks: Sequence[Prose]) -> dict[str, int]:
    text, words = "\n".join([prose.text for prose in blocks]), _words_in(blocks)
    running = [prose for prose in blocks if prose.kind in ("paragraph", "item")]
    openings = [TRANSITION.match(prose.text, start) for prose in running for start, _ in prose.sentences]
    return {
        "words": len(words),
        "letters": len("".join(words)),
        "function_words": sum(map(FUNCTION_WORDS.__contains__, words)),
        "reasons": sum(map(REASONS.__contains__, words)),
        "semicolons": text.count("; "),
        "dashes": sum(map(text.count, DASHES)),
        "colons": text.count(": "),
        "commas": text.count(", "),
        "sentences": len(openings),
        "transitions": len(openings) - openings.count(None),
        "bold": sum(len(emphatic_bold(prose)) for prose in blocks if prose.marks),
        "headings": sum(prose.kind == "heading" for prose in blocks),
        "words_in_lists": sum(len(prose.words) for prose in blocks if prose.kind == "item"),
        "words_in_tables": sum(len(prose.words) for prose in blocks if prose.kind == "cell"),
    }


Reference = Mapping[str, float]
"""Each function word's share of all the function words in people's text."""


@dataclass(frozen=True)
class Tally:
    """A document as the features see it."""

    document: Document
    reference: Reference = field(default_factory=dict)

    @remembered
    def total(self) -> dict[str, int]:
        parts = self.document.parts.by_part(_counts_in)
        return {name: sum(part[name] for part in parts) for name in parts[0]}

    @property
    def has_markup(self) -> bool:
        return bool(self.total["headings"] or self.total["bold"] or self.total["words_in_tables"])

    @remembered
    def function_words(self) -> Counter[str]:
        counts = np.sum(self.document.parts.by_part(_function_word_counts), axis=0).tolist()
        return +Counter(dict(zip(_FUNCTION_WORDS_IN_ORDER, counts, strict=True)))

    @remembered
    def sentence_lengths(self) -> NDArray[np.int64]:
        """Of paragraphs only: bullets and cells are not written as sentences."""
        return np.concatenate(self.document.parts.by_part(_sentence_lengths))


def _words_in(blocks: Sequence[Prose]) -> list[str]:
    return list(chain.from_iterable([prose.words for prose in blocks]))


def _word_hashes(blocks: Sequence[Prose]) -> NDArray[np.int64]:
    return np.fromiter(map(hash, _words_in(blocks)), np.int64)


def _function_word_counts(blocks: Sequence[Prose]) -> NDArray[np.int64]:
    counts = Counter(filter(FUNCTION_WORDS.__contains__, _words_in(blocks)))
    return np.array([counts.get(word, 0) for word in _FUNCTION_WORDS_IN_ORDER])


def _sentence_lengths(blocks: Sequence[Prose]) -> NDArray[np.int64]:
    return np.fromiter(chain.from_iterable(p.sentence_lengths for p in blocks if _is_paragraph(p)), np.int64)


def _is_paragraph(prose: Prose) -> bool:
    return prose.kind == "paragraph"


# The value of a feature in a whole text.

RUN_OF_WORDS = 50
_MIN_SENTENCES = 6
_MIN_PARAGRAPHS = 4


def per_1k(count: str, tally: Tally) -> float:
    return 1000 * tally.total[count] / tally.total["words"]


def markup_per_1k(count: str, tally: Tally) -> float | None:
    """A text with no markup is not measured, because pasting may have removed the markup."""
    return per_1k(count, tally) if tally.has_markup else None


def sentence_variation(tally: Tally) -> float | None:
    return _variation(tally.sentence_lengths, _MIN_SENTENCES)


def paragraph_variation(tally: Tally) -> float | None:
    document = tally.document
    return _variation(document.lengths[document.parts.numbers(_is_paragraph) > 0], _MIN_PARAGRAPHS)


def sentence_kurtosis(tally: Tally) -> float | None:
    lengths = tally.sentence_lengths
    if len(lengths) < 2 * _MIN_SENTENCES or not (spread := lengths.std()):
        return None
    return float(np.mean(((lengths - lengths.mean()) / spread) ** 4))


def type_token_ratio(tally: Tally) -> float | None:
    """Measured in runs of equal length, because over a whole text the ratio mostly reflects its length."""
    words = np.concatenate(tally.document.parts.by_part(_word_hashes))
    runs = np.sort(words[: len(words) - len(words) % RUN_OF_WORDS].reshape(-1, RUN_OF_WORDS))
    distinct = len(runs) + int(np.count_nonzero(runs[:, 1:] != runs[:, :-1]))
    return distinct / runs.size if runs.size else None


def function_word_distance(tally: Tally) -> float | None:
    return distance_from(tally.function_words, tally.reference)


def distance_from(counts: Mapping[str, int], reference: Reference) -> float | None:
    """The Hellinger distance between a text's mix of function words and people's."""
    if not (total := sum(counts.values())) or not reference:
        return None
    overlap = sum(math.sqrt(count / total * reference.get(word, 0)) for word, count in counts.items())
    return math.sqrt(max(0.0, 1 - overlap))


def transition_share(tally: Tally) -> float | None:
    total = tally.total
    return 100 * total["transitions"] / total["sentences"] if total["sentences"] >= _MIN_SENTENCES else None


def word_length(tally: Tally) -> float:
    return tally.total["letters"] / tally.total["words"]


def _variation(lengths: NDArray[np.int64], at_least: int) -> float | None:
    return float(lengths.std() / lengths.mean()) if len(lengths) >= at_least and lengths.any() else None


# Places. Each function rates spans of a block, and the highest are marked.

Rated = Iterable[tuple[float, Span]]
Place = Callable[[Prose], Rated]

_COLON = re.compile(": ")
_LONG_ENOUGH = 10
"""In a sentence with fewer words, one word changes a proportion too much."""


def most(mark: re.Pattern[str], prose: Prose) -> Rated:
    """Sentences by how often a mark occurs in them."""
    spans = prose.sentences if mark.search(prose.text) else ()
    return [(len(mark.findall(prose.text, *span)), span) for span in spans]


def colons(prose: Prose) -> Rated:
    """Not those of list items and bold labels."""
    return most(_COLON, prose) if prose.kind == "paragraph" and not bold_opening(prose) else ()


def transitions(prose: Prose) -> Rated:
    return (
        (1, match.span()) for start, _ in prose.sentences if (match := TRANSITION.match(prose.text, start))
    )


def even_sentences(prose: Prose) -> Rated:
    """Runs of three sentences, by how alike their lengths are."""
    lengths, spans = prose.sentence_lengths, prose.sentences
    for index in range(len(lengths) - 2 if prose.kind == "paragraph" else 0):
        steps = sum(abs(a - b) for a, b in pairwise(lengths[index : index + 3]))
        yield lengths[index] / (1 + steps), (spans[index][0], spans[index + 2][1])


def first_sentence(kind: str, prose: Prose, words: int = 0) -> Rated:
    """The opening of the longest block of a kind, if it has more than so many words."""
    return [(len(prose.words) - words, prose.sentences[0])] if prose.kind == kind else []


def bold(prose: Prose) -> Rated:
    """Not the labels that a reader scans for, unless one stands alone as a heading would."""
    if (opening := bold_opening(prose)) == len(prose.text) and prose.kind != "item":
        return [(1, (0, opening))]
    marks = [m for m in emphatic_bold(prose) if not (is_label(prose, m) or (opening and m.start == 0))]
    return [(len(marks), (mark.start, mark.end)) for mark in marks]


def few_function_words(prose: Prose) -> Rated:
    for words, span in _long_sentences(prose):
        yield 1 - sum(map(FUNCTION_WORDS.__contains__, words)) / len(words), span


def no_reasons(prose: Prose) -> Rated:
    return ((len(words), span) for words, span in _long_sentences(prose) if REASONS.isdisjoint(words))


def long_words(prose: Prose) -> Rated:
    return ((sum(map(len, words)) / len(words), span) for words, span in _long_sentences(prose))


def varied_words(prose: Prose) -> Rated:
    return ((len(set(words)) ** 3 / len(words) ** 2, span) for words, span in _long_sentences(prose))


def _long_sentences(prose: Prose) -> Iterator[tuple[list[str], Span]]:
    if len(prose.words) < _LONG_ENOUGH:
        return
    if len(prose.sentences) == 1:
        yield prose.words, prose.sentences[0]
        return
    for span in prose.sentences:
        if len(words := WORD.findall(prose.lower, *span)) >= _LONG_ENOUGH:
            yield words, span
