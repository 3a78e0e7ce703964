"""SARIF 2.1.0, for code scanning."""

import os
import re
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import click

from tell_engine.evidence import Tell
from tell_engine.fusion import PRIOR
from tell_server.output.as_json import Json, inert_json
from tell_server.output.view import Alert, Run, View
from tell_server.workspace.baseline import fingerprints
from tell_server.workspace.files import name_in_repository

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"hint": "note", "information": "note", "warning": "warning", "error": "error"}


class Part(NamedTuple):
    artifact: Json
    results: list[Json]
    rules: dict[str, Json]


def file_part(view: View) -> Part:
    location = _location(view.path)
    properties = {
        "band": view.band,
        "facts": view.assessment.facts,
        "leftOut": view.document.left_out,
        "total": round(view.fusion.total, 6),
        "prior": PRIOR,
    }
    named = zip(view.alerts, fingerprints(view.assessment), strict=True)
    results = [_result(alert, view.message(alert.finding), name, location) for alert, name in named]
    # A rule may cover several habits, so it is described by its own tell and not by that of a finding.
    tells = {a.rule: view.checked.checker.tells.get(a.rule, a.finding.tell) for a in view.alerts}
    rules = {name: _rule(tell, view) for name, tell in tells.items()}
    return Part({"location": location, "properties": properties}, results, rules)


def print_run(run: Run[Part]) -> None:
    rules = {name: rule for part in run.parts for name, rule in part.rules.items()}
    driver = {"name": "TELL", "version": version("tell-ls"), "rules": [rules[name] for name in sorted(rules)]}
    notes = [{"level": "error" if p.fails else "note", "message": _message(p.message)} for p in run.problems]
    successful = not any(problem.fails for problem in run.problems)
    body = {
        "tool": {"driver": driver},
        "properties": {"falsePositiveRate": run.rate[0], "note": run.rate[1]},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "invocations": [{"executionSuccessful": successful, "toolExecutionNotifications": notes}],
        "artifacts": [part.artifact for part in run.parts],
        "results": [result for part in run.parts for result in part.results],
    }
    click.echo(inert_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [body]}))


def _location(path: Path) -> Json:
    name = name_in_repository(path)
    if name.is_absolute():
        return {"uri": name.as_uri()}
    return {"uri": quote(os.fsencode(name.as_posix())), "uriBaseId": "%SRCROOT%"}


def _rule(tell: Tell, view: View) -> Json:
    return {
        "id": tell.id,
        "shortDescription": _message(view.fault(tell)),
        "fullDescription": _message(tell.rationale),
        "help": _message(tell.advice),
    }


def _result(alert: Alert, message: str, fingerprint: str, location: Json) -> Json:
    place = alert.place
    region = {
        "startLine": place.line,
        "startColumn": place.column,
        "endLine": place.end_line,
        "endColumn": place.end_column,
    }
    where: Json = {"physicalLocation": {"artifactLocation": location}}
    if place.part:
        where["logicalLocations"] = [{"name": place.name, "kind": place.unit}]
    else:
        where["physicalLocation"]["region"] = {**region, "snippet": {"text": place.text}}
    result = {
        "ruleId": alert.rule,
        "level": _LEVELS[alert.severity],
        "message": _message(alert.pointer + message),
        "locations": [where],
        "partialFingerprints": {"tell/v1": fingerprint},
        "properties": {"llr": round(alert.finding.llr, 6), "scored": alert.finding.scored},
    }
    if alert.replacement is not None:
        edit = {"deletedRegion": region, "insertedContent": {"text": alert.replacement}}
        result["fixes"] = [{"artifactChanges": [{"artifactLocation": location, "replacements": [edit]}]}]
    return result


def _message(text: str) -> Json:
    """In a SARIF message, braces make a placeholder and brackets before a parenthesis a link."""
    return {"text": re.sub(r"\[([^][]*)\](?=\()", r"\\[\1\\]", text).replace("{", "{{").replace("}", "}}")}
