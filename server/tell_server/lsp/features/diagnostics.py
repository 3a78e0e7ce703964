"""Findings as underlines."""

from collections.abc import Sequence
from typing import Any

from lsprotocol import types

from tell_engine.evidence import Finding
from tell_engine.passages import PASSAGE
from tell_engine.text import Span
from tell_server.lsp.snapshot import Snapshot

SOURCE = "tell"

Diagnostic = Any
"""A diagnostic as JSON. For the thousand in a book, lsprotocol's classes would take longer than the check."""

_SEVERITIES = {severity.name.lower(): severity.value for severity in types.DiagnosticSeverity}


def diagnostics(snapshot: Snapshot, passages_drawn: bool = False) -> list[Diagnostic]:
    """If the editor draws passages itself, underlining the whole of one would hide the findings in it."""
    cut = PASSAGE.id if passages_drawn else None
    marks = (snapshot.at_first_word(each) if each.rule == cut else each for each in snapshot.findings)
    return [diagnostic(snapshot, mark) for mark in marks]


def diagnostic(snapshot: Snapshot, finding: Finding) -> Diagnostic:
    return {
        "range": snapshot.text.range_json(finding.start, finding.end),
        "message": snapshot.view.message(finding),
        "severity": _SEVERITIES[snapshot.checker.severity(finding)],
        "code": finding.rule,
        "source": SOURCE,
    }


def habit_at(snapshot: Snapshot, offset: int, *, on_a_word: bool) -> Sequence[Span]:
    """A habit is underlined once, and this gives all its uses. Away from that, a word comes first."""
    habits = [f for f in snapshot.findings_at(offset) if f.occurrences and (f.scored or not on_a_word)]
    if not on_a_word:
        habits += [f for f in snapshot.findings if any(start <= offset < end for start, end in f.occurrences)]
    return habits[0].occurrences if habits else ()
