"""What was said of a passage stands while the passage is being edited, until it has been read again.

Otherwise its underlines would change at each keystroke, and change back a second later.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from tell_engine.evidence import Finding
from tell_engine.instruments.predictability import PREDICTABLE, text_for_models
from tell_engine.instruments.rules.uses import JUDGE, Use
from tell_server.lsp.snapshot import Snapshot


def held_findings(last: Snapshot, now: Snapshot) -> Iterator[Finding]:
    """The models' finding passes to the unread paragraph that shares most of its paragraph's words."""
    if now.model_failure or not (scores := now.scores):
        return
    for finding in last.findings:
        if finding.tell is not PREDICTABLE or (index := last.block_at(finding.start)) is None:
            continue
        prose = last.document.blocks[index].prose
        old, words = text_for_models(prose), set(prose.words)
        if old in now.paragraphs and old in scores:
            continue
        for new, block in now.paragraphs.items():
            if new in scores or (new != old and new in last.paragraphs):
                continue
            alike = 2 * len(words.intersection(block.prose.words)) > len(words.union(block.prose.words))
            if alike and not now.document.ignores.silence(finding.rule, block.span):
                yield replace(finding, start=block.span[0], end=block.span[1])
                break


def lent_readings(last: Snapshot, uses: Collection[Any], known: Mapping[Use, Any]) -> dict[Use, Any]:
    """The judge's reading passes to the unread use of the same word that still has one side unchanged."""
    gone = defaultdict(list)
    for old, reading in last.assessment.context.read(JUDGE).items():
        if old not in known:
            gone[old.word].append((old, reading))
    return {
        new: reading
        for new in uses
        if new not in known
        for old, reading in gone[new.word]
        if old.before == new.before or old.after == new.after
    }
