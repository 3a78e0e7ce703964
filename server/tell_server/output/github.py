"""Workflow commands, which GitHub Actions turns into annotations on a pull request."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tell_server.check.batch import Checked
from tell_server.check.gates import Outcome, rate_of
from tell_server.config.settings import Severity
from tell_server.output.located import located_message
from tell_server.output.terminal import counted, safe
from tell_server.workspace.files import name_in_repository

_LEVELS: dict[Severity, str] = {
    "hint": "notice",
    "information": "notice",
    "warning": "warning",
    "error": "error",
}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_KEPT = 10
"""GitHub shows the first ten annotations of each level from a step. The others are only in its log."""


class Annotation(NamedTuple):
    level: str
    weight: float
    command: str


def file_annotations(checked: Checked) -> list[Annotation]:
    file, document, annotations = name_in_repository(checked.path).as_posix(), checked.assessment.document, []
    for finding in checked.assessment.marks:
        (line, column), (last_line, last_column) = map(
            document.lines.locate, (finding.start, finding.end - 1)
        )
        place = {"file": file, "line": line + 1, "endLine": last_line + 1}
        # GitHub takes columns only within one line.
        if line == last_line:
            place |= {"col": column + 1, "endColumn": last_column + 1}
        if document.format.extracted:
            place = {"file": file}
        worth = f"LLR {finding.llr:+.1f}" if finding.scored else "not scored"
        message = f"{located_message(finding, document)} {finding.tell.advice} ({worth})"
        level = _LEVELS[checked.checker.severity(finding)]
        weight = finding.llr if finding.scored else -math.inf
        annotations.append(_annotation(level, weight, message, **place, title=finding.rule))
    title, facts = f"TELL: {checked.assessment.fusion.band}", checked.assessment.facts
    stated = (_annotation("notice", math.inf, fact, file=file, title=title) for fact in facts)
    return [*stated, *annotations]


def run_annotations(outcomes: Sequence[Outcome[list[Annotation]]]) -> Iterator[str]:
    """Heaviest first. The header is a line of the log, since an annotation would mark every pull request."""
    if outcomes:
        yield f"This is evidence, never a verdict. {safe(rate_of(outcomes)[1])}"
    annotations = [annotation for outcome in outcomes for annotation in outcome.shown]
    yield from (annotation.command for annotation in sorted(annotations, key=lambda each: -each.weight))
    for level, count in Counter(annotation.level for annotation in annotations).items():
        if count > _KEPT:
            yield (
                f"GitHub annotates only the {_KEPT} heaviest of these {counted(count, level)}, "
                f"which leaves {count - _KEPT:,} in this log alone."
            )


def _annotation(level: str, weight: float, message: str, **properties: object) -> Annotation:
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return Annotation(level, weight, safe(f"::{level} {listed}::{message.translate(_IN_MESSAGE)}"))
