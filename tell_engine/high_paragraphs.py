"""Sees that each paragraph that scores high has a finding that says what to change in it."""

from bisect import bisect_left
from collections.abc import Collection
from operator import attrgetter

import numpy as np

from tell_engine.evidence import Finding
from tell_engine.fusion import BANDS
from tell_engine.instruments.contract import Context
from tell_engine.instruments.phrasing import explain
from tell_engine.instruments.phrasing.habits import Habit, is_faint
from tell_engine.instruments.predictability import PREDICTABLE
from tell_engine.instruments.probe import SENTENCE
from tell_engine.paragraphs import Totals, is_paragraph
from tell_engine.text import Document

_HIGH = 2.0
"""The total from which a paragraph needs a reason. In a quiet document it must be elevated."""
SCORE_ONLY = {SENTENCE.id, PREDICTABLE.id}
"""These findings say that a paragraph scores high, and cannot say why."""
_START = attrgetter("start")


def with_reasons(
    findings: list[Finding],
    totals: Totals,
    in_passages: Collection[int],
    document: Document,
    context: Context,
    *,
    quiet: bool,
) -> list[Finding]:
    """Adds a phrasing finding where a reason is missing, and drops one where a rule has a better one."""
    bar = BANDS["elevated"] if quiet else _HIGH
    counted = sorted((f for f in findings if f.scored and context.choices.wants(f.rule)), key=_START)

    def findings_in(index: int) -> list[Finding]:
        start, end = document.blocks[index].span
        return counted[bisect_left(counted, start, key=_START) : bisect_left(counted, end, key=_START)]

    high = {*np.flatnonzero(totals >= bar).tolist(), *(i for i in in_passages if not np.isnan(totals[i]))}
    marked = {
        document.block_from(f.start) for f in counted if f.rule in SCORE_ONLY or isinstance(f.tell, Habit)
    }
    inside = {i: findings_in(i) for i in sorted(high | marked) if is_paragraph(document.blocks[i].prose)}
    unexplained = [index for index, own in inside.items() if all(f.rule in SCORE_ONLY for f in own)]
    added = explain(document, context, unexplained)
    for index, finding in added.items():
        inside[index].append(finding)
    needless = {id(finding) for own in inside.values() for finding in own if _is_needless(finding, own)}
    return [finding for finding in (*findings, *added.values()) if id(finding) not in needless]


def _is_needless(finding: Finding, in_paragraph: list[Finding]) -> bool:
    """A habit gives way to a rule about the same words, and a faint one to any rule in its paragraph."""
    return isinstance(habit := finding.tell, Habit) and any(
        is_faint(finding)
        or (other.start == finding.start and not other.expected)
        or (other.rule in habit.same_as and other.start < finding.end and finding.start < other.end)
        for other in in_paragraph
        if other is not finding and other.rule not in SCORE_ONLY
    )
