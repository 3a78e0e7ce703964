"""What the engine needs of a pair of reference models. `tell_models` fulfils it."""

from dataclasses import dataclass, replace
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NOTES = (
    "signpost",
    "flourish",
    "contrast",
    "puffery",
    "restates",
    "compressed",
    "figurative",
    "overloaded",
    "padding",
)
"""What an editor may say of a sentence, in the order of the adapter's outputs."""


@dataclass(frozen=True, eq=False)
class HiddenStates:
    """What the probe sees of a text, sentence by sentence."""

    starts: NDArray[np.int32]
    """Where each sentence starts in the text, in code points."""
    tokens: NDArray[np.int32]
    """How many tokens each has."""
    means: NDArray[np.float16]
    """A row for each sentence.

    With an adapter, it holds the score, the odds of any note, and the odds of each of the `NOTES`.
    Without one, it holds the mean state of some middle layers, side by side, each scaled to unit size.
    """
    peaks: NDArray[np.int32]
    """With an adapter: for each sentence and kind of note, the span that carries it, within the sentence."""
    pair: str = ""
    """The pair that read the text, and its precision."""


class StatesOf(NamedTuple):
    """Asks the pair for only the `HiddenStates` of a text, which takes about a quarter of the work."""

    text: str


@dataclass(frozen=True, eq=False)
class TokenScores:
    """One pass of the observer O and the performer P over a text, one entry a token.

    The first token is scored too, after the pair's start-of-text token.
    """

    starts: NDArray[np.int32]
    """Where each token starts in the text, in code points."""
    ends: NDArray[np.int32]
    observer: NDArray[np.float32]
    """log O(token)."""
    performer: NDArray[np.float32]
    """log P(token)."""
    expected: NDArray[np.float32]
    """The mean of log P under O. Its negative is Binoculars' cross-entropy."""
    variance: NDArray[np.float32]
    """The variance of log P under O."""
    rank: NDArray[np.int32]
    """The token's place among the observer's guesses, from 1."""
    pair: str = ""
    """The pair that made these scores, and its precision."""


PER_TOKEN = ("starts", "ends", "observer", "performer", "expected", "variance", "rank")


def after_edit(old: str, scores: TokenScores, new: str) -> TokenScores | None:
    """The scores of the tokens that an edit left alone, at their new places. None if most of it changed."""
    head, tail = _unchanged_ends(old, new)
    in_tail = scores.starts >= len(old) - tail
    kept = (scores.ends <= head) | in_tail
    if 2 * (head + tail) <= max(len(old), len(new)) or 2 * kept.sum() <= len(kept):
        return None
    shift = (in_tail * (len(new) - len(old))).astype(np.int32)
    moved = replace(scores, starts=scores.starts + shift, ends=scores.ends + shift)
    return replace(moved, **{column: getattr(moved, column)[kept] for column in PER_TOKEN})


def states_after_edit(old: StatesOf, states: HiddenStates | None, new: StatesOf) -> HiddenStates | None:
    """The old states, with their sentences at their new places. None if most of the text changed."""
    head, tail = _unchanged_ends(old.text, new.text)
    if not states or 2 * (head + tail) <= max(len(old.text), len(new.text)):
        return None
    starts = states.starts + (states.starts >= len(old.text) - tail) * (len(new.text) - len(old.text))
    return replace(states, starts=starts.astype(np.int32))


def _unchanged_ends(old: str, new: str) -> tuple[int, int]:
    head = len(commonprefix([old, new]))  # noqa: RUF071
    return head, len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
