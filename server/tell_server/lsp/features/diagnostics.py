"""Findings as underlines."""

from typing import Any

from lsprotocol import types

from tell_engine.evidence import Finding
from tell_engine.passages import PASSAGE
from tell_server.lsp.snapshot import Snapshot

SOURCE = "tell"

Diagnostic = Any
"""A diagnostic as JSON. For the thousand in a book, lsprotocol's classes would take longer than the check."""

_SEVERITIES = {severity.name.lower(): severity.value for severity in types.DiagnosticSeverity}


def diagnostics(snapshot: Snapshot, passages_drawn: bool = False) -> list[Diagnostic]:
    """If the editor draws passages itself, underlining the whole of one would hide the findings in it."""
    return [
        diagnostic(
            snapshot, snapshot.at_first_word(each) if passages_drawn and each.rule == PASSAGE.id else each
        )
        for each in snapshot.findings
    ]


def diagnostic(snapshot: Snapshot, finding: Finding) -> Diagnostic:
    (line, column), (end_line, end_column) = map(snapshot.text.locate, (finding.start, finding.end))
    return {
        "range": {
            "start": {"line": line, "character": column},
            "end": {"line": end_line, "character": end_column},
        },
        "message": snapshot.view.message(finding),
        "severity": _SEVERITIES[snapshot.checker.severity(finding)],
        "code": finding.rule,
        "source": SOURCE,
    }


def references(snapshot: Snapshot, uri: str, offset: int) -> list[types.Location]:
    """A habit is underlined once. Find References on any use of it lists them all."""
    habits = [finding for finding in snapshot.findings_at(offset) if finding.occurrences] or [
        finding
        for finding in snapshot.findings
        if any(start <= offset < end for start, end in finding.occurrences)
    ]
    return [
        types.Location(uri, snapshot.text.range(*span)) for each in habits[:1] for span in each.occurrences
    ]
