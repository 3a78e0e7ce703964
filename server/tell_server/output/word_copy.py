"""A copy of a Word file with each finding as a margin comment, for `--word-comments`."""

import os
from collections.abc import Iterator
from pathlib import Path

from tell_engine.error_rate import false_positive_rate
from tell_engine.errors import TellError
from tell_engine.evidence import Finding
from tell_engine.stored import read_bytes
from tell_engine.text import Document
from tell_engine.text.document import place_at
from tell_engine.text.extracted import MAX_FILE_BYTES
from tell_engine.text.formats import COMMENTED_COPY, WORD
from tell_engine.text.formats.word_comments import SIGNATURE, Comment, with_comments
from tell_server.check.batch import Checked
from tell_server.output.arithmetic import signed
from tell_server.output.located import message_of
from tell_server.output.text import how_it_reads
from tell_server.workspace.problem import Problem
from tell_server.workspace.safe_write import Output

_COPY = Output("an unedited copy", SIGNATURE)


def write_commented_copy(checked: Checked) -> Problem | None:
    """Says what was written, or why nothing was. None for a file that is not a Word file."""
    path, document = checked.path, checked.assessment.document
    if document.format != WORD:
        return None
    copy = path.with_stem(path.stem + COMMENTED_COPY)
    try:
        data = read_bytes(path, MAX_FILE_BYTES)
        commented = with_comments(data, document.source, list(_comments(checked)))
        _COPY.write(_other_than(copy, path), commented, [path])
    except TellError as error:
        return Problem(f"{path} got no commented copy: {error}")
    return Problem(f"wrote {copy}, with each finding as a comment", fails=False)


def _other_than(copy: Path, original: Path) -> Path:
    if os.path.exists(copy) and copy.samefile(original):  # noqa: PTH110
        raise TellError(f"{copy} is a link to the original")
    return copy


def _comments(checked: Checked) -> Iterator[Comment]:
    """The first gives the result and the error rate, because the copy is read without the terminal."""
    assessment, document = checked.assessment, checked.assessment.document
    if document.blocks:
        fusion, first = assessment.fusion, document.blocks[0]
        result = f"{fusion.band} ({signed(fusion.total)})" if fusion.rows else "not weighed"
        lines = [
            f"The whole document: {result}. {how_it_reads(assessment)}".rstrip(),
            *assessment.facts,
            *document.left_out,
            f"This is evidence, never a verdict. {false_positive_rate(assessment)[1]}",
        ]
        yield Comment(*first.back(0, len(first.prose.text.partition(" ")[0])), "\n".join(lines))
    for finding in assessment.marks:
        yield Comment(finding.start, finding.end, "\n".join(_finding_lines(finding, document)))


def _finding_lines(finding: Finding, document: Document) -> Iterator[str]:
    # A comment on a note stands on the note's number, so it has to quote the words.
    if (place := place_at(document, finding.start)) and place.unit != "paragraph":
        yield f"In {place}: “{document.source[finding.start : finding.end]}”"
    yield message_of(finding, document)
    yield finding.tell.advice + (f" Try “{finding.replacement}”." if finding.replacement else "")
    yield f"{finding.rule}, " + (f"{finding.llr:+.1f}" if finding.scored else "not scored")
