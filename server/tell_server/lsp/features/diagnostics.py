"""Findings as underlines."""

from lsprotocol import types

from tell_engine.evidence import Finding
from tell_server.lsp.snapshot import Snapshot

SOURCE = "tell"


def diagnostics(snapshot: Snapshot) -> list[types.Diagnostic]:
    return [diagnostic(snapshot, finding) for finding in snapshot.findings]


def diagnostic(snapshot: Snapshot, finding: Finding) -> types.Diagnostic:
    return types.Diagnostic(
        snapshot.text.range(finding.start, finding.end),
        finding.message,
        types.DiagnosticSeverity[snapshot.checker.severity(finding).capitalize()],
        code=finding.rule,
        source=SOURCE,
    )
