"""Workflow commands, which GitHub Actions turns into annotations on a pull request."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import click

from tell_server.output.terminal import counted, safe
from tell_server.output.view import CAUTION, Alert, Run, View, added_in_words
from tell_server.workspace.files import name_in_repository

_LEVELS = {"hint": "notice", "information": "notice", "warning": "warning", "error": "error"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_KEPT = 10
"""GitHub shows the first ten annotations of each level from a step. The others are only in its log."""


class Annotation(NamedTuple):
    level: str
    weight: float
    command: str


def file_part(view: View) -> list[Annotation]:
    file, title = name_in_repository(view.path).as_posix(), f"TELL: {view.result}"
    annotations = [_annotation("notice", math.inf, f, file=file, title=title) for f in view.assessment.facts]
    if view.added and view.added.stands_out:
        message = f"This change {added_in_words(view.added)}. {CAUTION} {view.added.rate[1]}"
        annotations.append(_annotation("warning", math.inf, message, file=file, title="TELL: new text"))
    # Most manuals quote something, and saying so must not use up the few annotations that GitHub shows.
    if left_out := " ".join(view.document.left_out):
        annotations.append(_annotation("notice", 0, left_out, file=file, title=title))
    return annotations + [_of_alert(alert, file) for alert in view.alerts]


def print_run(run: Run[list[Annotation]]) -> None:
    click.echo("".join(f"{line}\n" for line in _lines(run)), nl=False)


def _lines(run: Run[list[Annotation]]) -> Iterator[str]:
    """Heaviest first. The header is a line of the log, since an annotation would mark every pull request."""
    if run.outcomes:
        yield f"{CAUTION} {safe(run.rates_in_words)}"
    annotations = [annotation for part in run.parts for annotation in part]
    yield from (annotation.command for annotation in sorted(annotations, key=lambda each: -each.weight))
    for level, count in Counter(annotation.level for annotation in annotations).items():
        if count > _KEPT:
            yield (
                f"GitHub annotates only the {_KEPT} heaviest of these {counted(count, level)}, "
                f"which leaves {count - _KEPT:,} in this log alone."
            )


def _of_alert(alert: Alert, file: str) -> Annotation:
    place, last, finding = alert.place, alert.place.last, alert.finding
    where = {} if place.part else {"line": place.line, "endLine": last.line}
    # GitHub takes columns only within one line.
    if where and place.line == last.line:
        where |= {"col": place.column, "endColumn": last.column}
    weight, score = (finding.llr, f"LLR {alert.score}") if finding.scored else (-math.inf, alert.score)
    message = " ".join([alert.pointer + alert.problem, alert.advice, f"({score})", *alert.also])
    return _annotation(_LEVELS[alert.severity], weight, message, file=file, **where, title=alert.rule)


def _annotation(level: str, weight: float, message: str, **properties: object) -> Annotation:
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items())
    return Annotation(level, weight, safe(f"::{level} {listed}::{message.translate(_IN_MESSAGE)}"))
