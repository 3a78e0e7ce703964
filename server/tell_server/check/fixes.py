"""Applies the replacements that are safe, and leaves every other byte as it was."""

from collections.abc import Iterable
from pathlib import Path

from tell_engine.errors import TellError
from tell_engine.evidence import Finding
from tell_engine.stored import read_bytes
from tell_engine.text import Document
from tell_engine.text.formats import PLAIN, UNKNOWN, format_of
from tell_server.check.batch import Checked
from tell_server.workspace.files import absolute, decode, encode_alike
from tell_server.workspace.safe_write import require_inside, write_atomically

ONLY_PROSE = "TELL edits only Markdown and plain text files, and markup such as LaTeX"


def may_edit(path: Path, document: Document) -> bool:
    """Source code, Word files and the like, and unknown types are never edited, whatever the settings say."""
    by_name, read_as = format_of(path.name), document.format
    if by_name.is_code or read_as.is_code or by_name.needs_extraction:
        return False
    if path.is_symlink():
        return by_name is not UNKNOWN and format_of(path.resolve().name) in (read_as, PLAIN)
    # Editors call any file plain text if they do not know it.
    return by_name is not UNKNOWN or read_as not in (UNKNOWN, PLAIN)


def safe_replacement(finding: Finding, checked: Checked) -> str | None:
    if finding.replacement is not None and may_edit(checked.path, checked.assessment.document):
        return finding.replacement
    return None


def fixable(checked: Checked) -> list[Finding]:
    """The findings with a replacement, in source order. Of two that overlap, the first."""
    chosen: list[Finding] = []
    for finding in checked.assessment.findings:
        if finding.replacement is not None and (not chosen or chosen[-1].end <= finding.start):
            chosen.append(finding)
    if chosen and not may_edit(checked.path, checked.assessment.document):
        raise TellError(f"{checked.path}: not fixed, since {ONLY_PROSE}")
    return chosen


def spliced(source: str, splices: Iterable[tuple[int, int, str]]) -> str:
    """Each splice is a span of the source and its new text. They must be in order."""
    pieces, at = [], 0
    for start, end, new in splices:
        pieces += [source[at:start], new]
        at = end
    return "".join(pieces) + source[at:]


def apply_fixes(checked: Checked) -> int:
    """Rewrites the file, and says how many replacements that took."""
    if fixes := fixable(checked):
        splices = ((fix.start, fix.end, fix.replacement or "") for fix in fixes)
        write_in_place(checked, spliced(checked.assessment.document.source, splices))
    return len(fixes)


def write_in_place(checked: Checked, text: str) -> None:
    """Replaces the text that was checked, in the file's own encoding, unless the file has changed since."""
    path, project = checked.path, checked.checker.settings.project_of(checked.path)
    require_inside(path, project if absolute(path).is_relative_to(project) else absolute(path).parent)
    if decode(data := read_bytes(path), path) != checked.assessment.document.source:
        raise TellError(f"{path}: not changed, since the file differs from the text that was checked")
    write_atomically(path, encode_alike(text, data, path))
