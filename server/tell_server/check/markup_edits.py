"""The rules judge an edit by Markdown's syntax. This removes edits that another syntax makes unsafe."""

import re
from dataclasses import replace

from tell_engine.evidence import Finding
from tell_engine.text import Document
from tell_engine.text.formats import MARKUP

_ONLY_WORDS = re.compile(r"[^\W_]+(?:(?:,? |['’-])[^\W_]+)*")
"""On one line, and without a character that any markup gives a meaning."""


def without_unsafe_edits(finding: Finding, document: Document) -> Finding:
    if finding.replacement is None and finding.suggestion is None:
        return finding
    block = document.blocks[document.block_from(finding.start)]
    is_risky = document.format in MARKUP and not _swaps_plain_words(finding, document)
    if document.format.is_code or not block.editable or is_risky:
        return replace(finding, replacement=None, suggestion=None)
    return finding


def _swaps_plain_words(finding: Finding, document: Document) -> bool:
    edit = finding.suggestion
    start, end, new = (
        (edit.start, edit.end, edit.text) if edit else (finding.start, finding.end, finding.replacement)
    )
    return all(_ONLY_WORDS.fullmatch(text or "") for text in (document.source[start:end], new))
