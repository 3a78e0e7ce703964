"""From a text, and what the slow sources have said so far, to a snapshot."""

from collections.abc import Collection, Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any

from tell_engine.instruments import predictability
from tell_engine.instruments.contract import ModelScores
from tell_engine.instruments.rules.uses import JUDGE
from tell_engine.text import Block, Document, parse
from tell_server import readers
from tell_server.checker import MODELS_OFF, Checker
from tell_server.discovery import Problem
from tell_server.lsp import steadying
from tell_server.lsp.positions import Text
from tell_server.lsp.snapshot import Snapshot, pair_of
from tell_server.lsp.sources import NOTHING, Heard, Source

_NOT_YET = "it has not been read yet"


def check(
    text: Text, path: Path | None, plain: bool, checker: Checker, heard: Heard, last: Snapshot | None
) -> Snapshot:
    """`last` keeps the unchanged blocks alive, and with them all that was measured on them."""
    document = last.document if last and last.text is text else parse(text.source, plain=plain)
    last = last if last and last.checker is checker else None
    needs: dict[Source, Collection[Hashable]] = {}

    models: ModelScores | str = MODELS_OFF
    paragraphs: dict[str, Block] = {}
    if checker.uses_models:
        pair, budget = pair_of(checker.settings), checker.settings.token_budget
        paragraphs, scores = _readable(document), heard.get(pair, NOTHING)
        needs[pair] = predictability.sample(document, budget)
        models = ModelScores(scores.signature, scores.by_subject, budget)
        if not paragraphs:
            models = "too little running prose"
        elif needs[pair] and not scores.signature:
            models = scores.failure or _NOT_YET

    requests, readings = readers.requests(document, path, checker), dict[str, Any]()
    for name, request in requests.items():
        if isinstance(request, readers.Request):
            needs[request.setup], answers = request.subjects, heard.get(request.setup, NOTHING)
            known = answers.about(request.subjects)
            if name == JUDGE and last and not answers.failure:
                known |= steadying.lent_readings(last, request.subjects, known)
            readings[name] = known or answers.failure or _NOT_YET
        else:
            readings[name] = request.message if isinstance(request, Problem) else request

    problems = [request.message for request in requests.values() if isinstance(request, Problem)]
    assessment = checker.assess(document, models, readings)
    snapshot = Snapshot(text, checker, assessment, assessment.findings, paragraphs, needs, heard, problems)
    if last and (held := list(steadying.held_findings(last, snapshot))):
        merged = sorted([*assessment.findings, *held], key=lambda f: (f.start, f.end, f.rule))
        return replace(snapshot, findings=merged)
    return snapshot


def _readable(document: Document) -> dict[str, Block]:
    blocks = document.blocks if document.english else []
    return {text: block for block in blocks if (text := predictability.text_for_models(block.prose))}
