"""SARIF 2.1.0, for code scanning."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from tell_engine.evidence import Finding, Tell
from tell_engine.fusion import PRIOR
from tell_engine.text.document import place_at
from tell_server.check.batch import Checked
from tell_server.check.fixes import safe_replacement
from tell_server.check.gates import Outcome, rate_of
from tell_server.config.settings import Severity
from tell_server.output.as_json import Json
from tell_server.output.located import located_message
from tell_server.workspace.baseline import fingerprints
from tell_server.workspace.files import name_in_repository
from tell_server.workspace.problem import Problem

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS: dict[Severity, str] = {"hint": "note", "information": "note", "warning": "warning", "error": "error"}


@dataclass(frozen=True)
class Part:
    location: Json
    results: list[Json]
    tells: set[Tell]


def file_part(checked: Checked) -> Part:
    findings, location = checked.assessment.marks, _location(checked.path)
    named = zip(findings, fingerprints(checked.assessment), strict=True)
    results = [_result(finding, name, location, checked) for finding, name in named]
    return Part(location, results, {finding.tell for finding in findings})


def log(outcomes: Sequence[Outcome[Part]], problems: Sequence[Problem]) -> Json:
    tells = {tell.id: tell for outcome in outcomes for tell in outcome.shown.tells}
    rate, sentence = rate_of(outcomes)
    notifications = [
        {"level": "error" if p.fails else "note", "message": _message(p.message)} for p in problems
    ]
    run = {
        "tool": {
            "driver": {
                "name": "TELL",
                "version": version("tell-ls"),
                "rules": [_rule(tells[name]) for name in sorted(tells)],
            }
        },
        "properties": {"falsePositiveRate": rate, "note": sentence},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "invocations": [
            {
                "executionSuccessful": not any(problem.fails for problem in problems),
                "toolExecutionNotifications": notifications,
            }
        ],
        "artifacts": [
            {
                "location": o.shown.location,
                "properties": {"band": o.band, "facts": o.facts, "total": round(o.total, 6), "prior": PRIOR},
            }
            for o in outcomes
        ],
        "results": [result for outcome in outcomes for result in outcome.shown.results],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _location(path: Path) -> Json:
    name = name_in_repository(path)
    if name.is_absolute():
        return {"uri": name.as_uri()}
    return {"uri": quote(os.fsencode(name.as_posix())), "uriBaseId": "%SRCROOT%"}


def _rule(tell: Tell) -> Json:
    return {
        "id": tell.id,
        "shortDescription": _message(tell.message),
        "fullDescription": _message(tell.rationale),
        "help": _message(tell.advice),
    }


def _result(finding: Finding, fingerprint: str, location: Json, checked: Checked) -> Json:
    document = checked.assessment.document
    (line, column), (end_line, end_column) = map(document.lines.locate, (finding.start, finding.end))
    region = {
        "startLine": line + 1,
        "startColumn": column + 1,
        "endLine": end_line + 1,
        "endColumn": end_column + 1,
    }
    snippet = {"text": document.source[finding.start : finding.end]}
    where: Json = {
        "physicalLocation": {"artifactLocation": location, "region": {**region, "snippet": snippet}}
    }
    if place := place_at(document, finding.start):
        where = {
            "physicalLocation": {"artifactLocation": location},
            "logicalLocations": [{"name": str(place), "kind": place.unit}],
        }
    result = {
        "ruleId": finding.rule,
        "level": _LEVELS[checked.checker.severity(finding)],
        "message": _message(located_message(finding, document)),
        "locations": [where],
        "partialFingerprints": {"tell/v1": fingerprint},
        "properties": {"llr": round(finding.llr, 6), "scored": finding.scored},
    }
    if (text := safe_replacement(finding, checked)) is not None:
        replacement = {"deletedRegion": region, "insertedContent": {"text": text}}
        result["fixes"] = [
            {"artifactChanges": [{"artifactLocation": location, "replacements": [replacement]}]}
        ]
    return result


def _message(text: str) -> Json:
    """In a SARIF message, braces make a placeholder and brackets before a parenthesis a link."""
    return {"text": re.sub(r"\[([^][]*)\](?=\()", r"\\[\1\\]", text).replace("{", "{{").replace("}", "}}")}
