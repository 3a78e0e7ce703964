"""Wording that comes back in file after file."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from tell_engine.vocabulary.concordance import Concordance, Use
from tell_engine.vocabulary.lemmas import forms

RUN = 8
"""Words in a row."""
MIN_FILES = 3

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class _Text:
    """The workspace's words end to end. Each block ends in a number of its own, so no run crosses one."""

    def __init__(self, concordance: Concordance) -> None:
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        words, uses = array("i"), array("i")
        for file, document in enumerate(concordance.documents):
            for index, block in enumerate(document.blocks):
                for token, form in enumerate(forms(block.prose)):
                    if form[0].isalnum():
                        words.append(numbers[form])
                        uses.extend((file, index, token))
                words.append(-1 - len(words))
                uses.extend((file, index, 0))
        self.words = np.asarray(words)
        self.uses = np.asarray(uses).reshape(-1, 3)
        """For each word, the fields of its `Use`."""

    def agree(self, positions: NDArray[np.intp]) -> bool:
        return bool((self.words[positions] == self.words[positions[0]]).all())

    def files(self, positions: NDArray[np.intp]) -> int:
        return len(set(self.uses[positions, 0].tolist()))


class Repeat:
    def __init__(self, starts: NDArray[np.intp], length: int, text: _Text, concordance: Concordance) -> None:
        ends = zip(text.uses[starts].tolist(), text.uses[starts + length - 1, 2].tolist(), strict=True)
        self.places = [concordance.occurrence(Use(*first), last).place for first, last in ends]
        self.text, self.files = self.places[0].text, text.files(starts)


def find_repeats(concordance: Concordance, most: int) -> tuple[list[Repeat], float]:
    """The runs that take up most room, and the share of all words that lie in any shared run."""
    text = _Text(concordance)
    if len(text.words) < RUN:
        return [], 0.0
    starts_of = _shared_runs(text)
    covered = np.zeros(len(text.words), dtype=bool)
    for starts in starts_of:
        covered[np.add.outer(starts, range(RUN))] = True
    share = covered.sum() / (text.words >= 0).sum()
    widest = sorted(_widened(starts_of, text), key=lambda run: -len(run[0]) * run[1])
    repeats = (Repeat(starts, length, text, concordance) for starts, length in widest)
    worded = (repeat for repeat in repeats if 2 * sum(map(str.isalpha, repeat.text)) > len(repeat.text))
    return list(islice(worded, most)), float(share)


def _shared_runs(text: _Text) -> list[NDArray[np.intp]]:
    """Where each run of RUN words starts, for the runs that enough files share, most widely shared first."""
    hashes = np.zeros(len(text.words) - RUN + 1, dtype=np.uint64)
    for column in sliding_window_view(text.words.astype(np.uint64), RUN).T:
        hashes = (hashes ^ (hashes >> np.uint64(29)) ^ column) * _MULTIPLIER
    order = np.argsort(hashes, kind="stable")
    hashes = hashes[order]
    bounds = np.flatnonzero(np.r_[True, hashes[1:] != hashes[:-1], True])
    runs = [order[bounds[at] : bounds[at + 1]] for at in np.flatnonzero(np.diff(bounds) >= MIN_FILES)]
    files = np.array(list(map(text.files, runs)), np.int64)
    return [runs[at] for at in np.lexsort(([run[0] for run in runs], -files)) if files[at] >= MIN_FILES]


def _widened(runs: list[NDArray[np.intp]], text: _Text) -> Iterator[tuple[NDArray[np.intp], int]]:
    """Each run grown for as long as all its places agree, leaving out what an earlier run has shown."""
    taken = np.zeros(len(text.words), dtype=bool)
    for starts in runs:
        if taken[np.add.outer(starts, range(RUN))].any(axis=1).mean() > 0.5:
            continue
        length = RUN
        while text.agree(starts + length):
            length += 1
        while text.agree(starts - 1):
            starts, length = starts - 1, length + 1
        taken[np.add.outer(starts, range(length))] = True
        yield starts, length
