"""Whether a change made a document worse, for `--fail-on-worse`.

Every version is weighed without the models. They read a sample, which an edit elsewhere can change.
"""

from collections.abc import Sequence
from dataclasses import replace

from tell_engine.fusion import BANDS, band_of
from tell_engine.text import Block, Document
from tell_engine.text.document import parse_source
from tell_engine.text.extracted import Source
from tell_server.check.checker import Checker

MIN_NEW_WORDS = 25
MIN_RISE = 1.0
"""Together, these two keep a small edit from failing a document that sits on the edge of a band."""

_Run = tuple[str, ...]


def how_worse(document: Document, before: Sequence[Source], checker: Checker) -> str | None:
    """The words that follow the file's name, or None if it is no worse.

    `before` holds the file's old text: none for a new file, and one for each side of a merge.
    """

    def total(version: Document) -> float:
        return checker.assess(version).fusion.total

    olds = [parse_source(text, document.format) for text in before]
    old_runs = {run for old in olds for block in old.blocks for run in _runs(block)}
    if sum(_new_words(block, old_runs) for block in document.blocks) < MIN_NEW_WORDS:
        return None
    now = total(document)
    # A stub that was too short to weigh has no band to compare with, so it counts as a new file.
    totals = [fusion.total for old in olds if (fusion := checker.assess(old).fusion).rows]
    if totals and BANDS[band_of(now)] > (was := max(totals)) and now - was >= MIN_RISE:
        return f"went from {band_of(was)} ({was:+.1f}) to {band_of(now)} ({now:+.1f})"
    if now >= BANDS["elevated"]:
        mostly_new = [b for b in document.blocks if 2 * _new_words(b, old_runs) > len(b.prose.words)]
        added = total(replace(document, blocks=mostly_new))
        if added >= BANDS["elevated"]:
            return f"has new text that is {band_of(added)} ({added:+.1f}) by itself"
    return None


def _runs(block: Block) -> list[_Run]:
    """Each word with the two before it. These stay the same when text is moved or wrapped anew."""
    words = block.prose.words
    return [tuple(words[max(0, index - 2) : index + 1]) for index in range(len(words))]


def _new_words(block: Block, old_runs: set[_Run]) -> int:
    return sum(run not in old_runs for run in _runs(block))
