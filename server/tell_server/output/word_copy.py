"""A copy of a Word file with each finding as a margin comment, for `--word-comments`."""

import os
from collections.abc import Iterator

from tell_engine.errors import Problem, TellError
from tell_engine.stored import read_bytes
from tell_engine.text.extracted import MAX_FILE_BYTES
from tell_engine.text.formats import COMMENTED_COPY, WORD
from tell_engine.text.formats.word_comments import SIGNATURE, Comment, with_comments
from tell_server.output.caseload import limits_of
from tell_server.output.view import NOT_PROOF, View
from tell_server.workspace.safe_write import Output

_COPY = Output("an unedited copy", SIGNATURE)


def write_commented_copy(view: View) -> Problem | None:
    """Says what was written, or why nothing was. None for a file that is not a Word file."""
    path, document = view.path, view.document
    if document.format != WORD:
        return None
    copy = path.with_stem(path.stem + COMMENTED_COPY)
    try:
        data = read_bytes(path, MAX_FILE_BYTES)
        commented = with_comments(data, document.source, list(_comments(view)))
        if os.path.exists(copy) and copy.samefile(path):  # noqa: PTH110
            raise TellError(f"{copy} is a link to the original")
        _COPY.write(copy, commented, [path])
    except TellError as error:
        return Problem(f"{path} got no commented copy: {error}")
    return Problem(f"wrote {copy}, with each finding as a comment", fails=False)


def _comments(view: View) -> Iterator[Comment]:
    """The first gives the caution, the result and the error rate, since the copy is read alone."""
    for first in view.document.blocks[:1]:
        result = f"The whole document: {view.result}. {view.how_it_reads}".rstrip()
        lines = [NOT_PROOF, result, *view.remarks, *(limit.of_one for limit in limits_of(view)), view.rate[1]]
        yield Comment(*first.back(0, len(first.prose.text.partition(" ")[0])), "\n".join(lines))
    for alert in view.alerts:
        # A comment on a note stands on the note's number, so it has to quote the words.
        pointer = "" if alert.place.unit == "paragraph" else alert.pointer
        lines = [pointer + alert.problem, alert.remedy, *alert.also, f"{alert.rule}, {alert.score}"]
        yield Comment(alert.place.start, alert.place.end, "\n".join(lines))
