"""The JSON that scripts are written against."""

import json
import sys
from typing import Any

import click

from tell_engine.added import Added
from tell_engine.fusion import PRIOR, Row
from tell_engine.paragraphs import Paragraph
from tell_server.output.place import Place, place_of
from tell_server.output.view import Alert, Run, View

SCHEMA = 1

Json = dict[str, Any]


def dumps(body: Json) -> str:
    """With the version of the schema."""
    return inert_json({"schema": SCHEMA, **body})


def inert_json(body: Json) -> str:
    """In ASCII and without `##`, so that no text can drive a terminal or a CI runner."""
    # Indenting is for people, and takes several times as long.
    return json.dumps(body, indent=1 if sys.stdout.isatty() else None).replace("##", "#\\u0023")


def print_run(run: Run[Json]) -> None:
    body = {
        "false_positive_rate": run.rate[0],
        "note": run.rate[1],
        "documents": run.parts,
        **_added(run.added),
        "gates_reached": run.stops,
        "problems": [problem.message for problem in run.problems],
    }
    click.echo(dumps(body))


def file_part(view: View) -> Json:
    assessment, document, fusion = view.assessment, view.document, view.fusion
    sampled = assessment.sampled
    return {
        "path": view.path.as_posix(),
        "words": document.words,
        "prior": PRIOR,
        "total": _figure(fusion.total),
        "band": fusion.band,
        "weighed": view.band is not None,
        **_added(view.added),
        "facts": assessment.facts,
        "sum": _figure(fusion.sum),
        "held": fusion.held,
        "false_positive_rate": view.rate[0],
        "sampled": sampled and {"paragraphs": sampled[0], "of": sampled[1]},
        "evidence": list(map(_evidence, fusion.rows)),
        "abstentions": [{"instrument": a.instrument, "reason": a.reason} for a in assessment.abstentions],
        "left_out": document.left_out,
        "findings": [_finding(alert, view) for alert in view.findings],
        "steps": [_finding(step, view) for step in view.next_steps],
        "paragraphs": [_paragraph(paragraph, view) for paragraph in assessment.paragraphs],
        "passages": list(map(_passage, view.passages)),
        **({"source": document.source} if document.format.extracted else {}),
    }


def _added(added: Added | None) -> Json:
    """As for a document, new text that could not be weighed has a total of 0."""
    if not added:
        return {}
    figures = {"words": added.words, "total": _figure(added.total), "band": added.band or "quiet"}
    return {"added": {**figures, "weighed": added.band is not None, "false_positive_rate": added.rate[0]}}


def _evidence(row: Row) -> Json:
    return {
        "instrument": row.evidence.instrument,
        "group": row.evidence.group,
        "llr": _figure(row.evidence.llr),
        "confidence": _figure(row.evidence.confidence),
        "weight": _figure(row.weight),
        "discount": _figure(row.discount),
        "contribution": _figure(row.contribution),
        "value": _figure(row.evidence.value),
        "rationale": row.evidence.rationale,
        "fact": row.evidence.fact,
    }


def _finding(alert: Alert, view: View) -> Json:
    return {
        "rule": alert.rule,
        **_place(alert.place),
        "llr": _figure(alert.finding.llr),
        "scored": alert.finding.scored,
        "severity": alert.severity,
        "message": view.message(alert.finding),
        "advice": alert.advice,
        # Only where one rule covers several habits does a tell have a name besides its id.
        "habit": getattr(alert.finding.tell, "name", None),
        "replacement": alert.replacement,
        "occurrences": list(map(_place, alert.uses)),
        "also": [
            {"rule": other.rule, "start": other.start, "end": other.end, "advice": other.tell.advice}
            for other in alert.finding.also
        ],
    }


def _passage(alert: Alert) -> Json:
    return {**span_json(alert.place), "end_line": alert.place.last.line, "total": _figure(alert.finding.llr)}


def _paragraph(paragraph: Paragraph, view: View) -> Json:
    return {
        **span_json(place_of(view.document, paragraph.start, paragraph.end)),
        "weighed": paragraph.weighed,
        "total": _figure(paragraph.total),
        **dict.fromkeys(("perplexity", "binoculars")),
        **{name: _figure(figure.value) for name, figure in paragraph.figures.items()},
    }


def span_json(place: Place) -> Json:
    """A text file has no `location`, since the line says it."""
    location = {"location": {"unit": place.unit, "number": place.number}} if place.part else {}
    return {"start": place.start, "end": place.end, "line": place.line, **location}


def _place(place: Place) -> Json:
    ends = {"end_line": place.end_line, "end_column": place.end_column}
    return {**span_json(place), "column": place.column, **ends, "text": place.text}


def _figure(value: float | None) -> float | None:
    return None if value is None else round(float(value), 6)
