"""The document's band and total, above its first line and in the status bar."""

from lsprotocol import types

from tell_server.lsp.features.markup import one_line, signed
from tell_server.lsp.snapshot import Snapshot
from tell_server.output.terminal import counted

ARITHMETIC = "tell.arithmetic"


def lenses(snapshot: Snapshot, uri: str) -> list[types.CodeLens]:
    if not snapshot.document.blocks:
        return []
    facts = map(one_line, snapshot.assessment.facts)
    title = " · ".join([f"TELL: {summary(snapshot)}", counted(len(snapshot.findings), "finding"), *facts])
    return [types.CodeLens(snapshot.text.range(0, 0), types.Command(title, ARITHMETIC, arguments=[uri]))]


def summary(snapshot: Snapshot) -> str:
    """A text that nothing could weigh is not called quiet."""
    fusion = snapshot.assessment.fusion
    if fusion.rows:
        return f"{fusion.band} {signed(fusion.total)}"
    return "not weighed" if snapshot.document.english else "not English"


def status(snapshot: Snapshot) -> dict[str, object]:
    fusion = snapshot.assessment.fusion
    return {
        "summary": summary(snapshot),
        "band": fusion.band if fusion.rows else None,
        "total": fusion.total if fusion.rows else None,
        "findings": len(snapshot.findings),
        "provisional": snapshot.provisional,
        "modelFailure": snapshot.model_failure,
    }
