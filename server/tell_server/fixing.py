"""Applies the replacements that are safe, and leaves every other byte as it was."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tell_engine.errors import TellError
from tell_engine.evidence import Finding
from tell_server.batch import Checked
from tell_server.reading import decode, read_bytes
from tell_server.settings import absolute
from tell_server.writing import project_of, require_inside, write_atomically


def fixable(findings: Iterable[Finding]) -> list[Finding]:
    """Those with a replacement, in source order. Of two that overlap, the first."""
    chosen: list[Finding] = []
    for finding in findings:
        if finding.replacement is not None and (not chosen or chosen[-1].end <= finding.start):
            chosen.append(finding)
    return chosen


def fixed(source: str, fixes: Sequence[Finding]) -> str:
    pieces, at = [], 0
    for fix in fixes:
        pieces += [source[at : fix.start], fix.replacement or ""]
        at = fix.end
    return "".join(pieces) + source[at:]


def apply_fixes(checked: Checked) -> int:
    """Rewrites the file, and says how many replacements that took."""
    path, source = checked.path, checked.assessment.document.source
    if fixes := fixable(checked.assessment.findings):
        project = project_of(path, checked.checker.settings)
        require_inside(path, project if absolute(path).is_relative_to(project) else absolute(path).parent)
        write_atomically(path, _encoded_alike(read_bytes(path), source, fixed(source, fixes), path))
    return len(fixes)


def _encoded_alike(data: bytes, old: str, new: str, path: Path) -> bytes:
    source = decode(data, path)
    if source.text != old:
        raise TellError(f"{path}: not fixed, since the file differs from the text that was checked")
    try:
        before, after = old.encode(source.encoding), new.encode(source.encoding)
    except UnicodeEncodeError as error:
        letter = error.object[error.start]
        raise TellError(f"{path}: not fixed, since {source.encoding} has no {letter!r}") from error
    if not data.endswith(before):
        raise TellError(f"{path}: not fixed, since not all of it is valid {source.encoding}")
    byte_order_mark = data[: len(data) - len(before)]
    return byte_order_mark + after
