"""How close two texts are in meaning, by the sentence encoder that the judge of metaphors uses."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise

from tell_engine.instruments.judge import Embedding
from tell_engine.instruments.rules.rulebook import Use
from tell_engine.text import OBJECT, Prose, Span


class Meaning:
    def __init__(self, encoder: Callable[[Use], Embedding]) -> None:
        @cache
        def vector(text: str) -> Embedding:
            # The second half of a reading stands for the whole text, and has a length of 1.
            reading = encoder(Use("", text.replace(OBJECT, "X"), ""))
            return reading[len(reading) // 2 :]

        self._vector = vector

    def similarity(self, one: str, other: str) -> float:
        """The cosine: 1 for the same text, and near 0 for texts on different subjects."""
        return float(self._vector(one) @ self._vector(other))

    def least_matched(self, prose: Prose, sentences: Sequence[Span], other: Prose) -> tuple[float, str]:
        """The sentence that is least like anything in the other prose, after its similarity.

        A rewrite may split a sentence, so each is also compared with every two neighbours.
        """
        pairs = [(first[0], second[1]) for first, second in pairwise(other.sentences)]
        parts = [other.text[start:end] for start, end in (*other.sentences, *pairs)]
        texts = (prose.text[start:end] for start, end in sentences)
        return min(((max(self.similarity(t, part) for part in parts), t) for t in texts), default=(1.0, ""))
