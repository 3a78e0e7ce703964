"""Recognises the codes of conduct and licences that a project adopts, which are not its own writing.

TELL ships hashes of these texts and none of their words. A hash is made from words alone, so line wrapping
and Markdown styling do not change it. `tools/fingerprint_standard_texts.py` writes the file of hashes.
"""

import json
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress
from pathlib import Path

from tell_engine.text.parts import Parts
from tell_engine.text.prose import Prose, per_block

FINGERPRINTS = Path(__file__).with_name("standard_texts.json")

_RUN_WORDS = 5
_RUN_STARTS = frozenset("the of and or to a in".split())
"""Only runs that start with one of these are hashed, which saves three quarters of the time and space."""
_MIN_RUNS = 2
_BLOCK_SHARE = 0.6
"""The share of a block's runs that must be in the text. The rest allows for a filled-in name or address."""
_ENOUGH_HASHES = 40
"""A document has adopted a text when it has this many of the text's hashes, or half of them."""
_FEWEST_HASHES = 10
"""Fewer than this come by chance, from headings such as "Scope"."""


def find_standard_texts(parts: Parts) -> dict[str, set[Prose]]:
    """The name of each standard text in a document, with the blocks that belong to it."""
    found: dict[str, set[Prose]] = {}
    remaining = {parts.blocks[index] for index, _ in parts.found(_known_hashes)}
    while name := _best_match(remaining):
        text = frozenset(_texts()[name])
        copied = {prose for prose in remaining if _is_copied_from(prose, text)}
        if not copied:
            break
        found[name] = copied
        # What is left of this text must not be taken for another version of it.
        remaining = {prose for prose in remaining - copied if not _known_hashes(prose) <= text}
    return found


def _best_match(blocks: Iterable[Prose]) -> str | None:
    """Versions of a text overlap, so the best one explains much of the document and has little left over."""
    hashes = {value for prose in blocks for value in _known_hashes(prose)}
    if len(hashes) < _FEWEST_HASHES:
        return None
    scores = {
        name: shared**2 / len(text)
        for name, text in _texts().items()
        if (shared := len(hashes.intersection(text))) >= min(_ENOUGH_HASHES, len(text) / 2)
    }
    return max(scores, key=scores.__getitem__, default=None)


def _is_copied_from(prose: Prose, text: frozenset[int]) -> bool:
    runs = _run_hashes(prose)
    mostly = len(runs) >= _MIN_RUNS and sum(run in text for run in runs) >= _BLOCK_SHARE * len(runs)
    return mostly or _hash(prose.words) in text


@per_block
def _known_hashes(prose: Prose) -> frozenset[int]:
    return _all_hashes().intersection(fingerprint(prose))


def fingerprint(prose: Prose) -> list[int]:
    """The hashes of the whole block, and of the runs of words in it."""
    return [_hash(prose.words), *_run_hashes(prose)]


def _run_hashes(prose: Prose) -> list[int]:
    words = prose.words
    starts = compress(range(len(words) - _RUN_WORDS + 1), map(_RUN_STARTS.__contains__, words))
    return [_hash(words[start : start + _RUN_WORDS]) for start in starts]


def _hash(words: Sequence[str]) -> int:
    return zlib.crc32(" ".join(words).encode())


@cache
def _texts() -> dict[str, list[int]]:
    texts: dict[str, list[int]] = json.loads(FINGERPRINTS.read_bytes())
    return texts


@cache
def _all_hashes() -> frozenset[int]:
    return frozenset().union(*_texts().values())
