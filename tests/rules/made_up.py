"""Small packs, so that tests of the machinery do not depend on the rules that ship."""

import json
from pathlib import Path

from tell_engine.instruments.rules.pack_files import read_pack
from tell_engine.instruments.rules.rulebook import Rulebook
from tell_engine.text import parse

_WORDING = {"message": "Found.", "rationale": "Because.", "advice": "Cut it.", "examples": {"fires": ["x"]}}


def pack_of(**rules):
    """A pack called `house`, with a rule for each keyword."""
    data = {
        "format": 1,
        "name": "house",
        "version": "1",
        "measured": "2026-01-15",
        "half_life_months": 12,
        "rules": [{"id": name, **_WORDING, **fields} for name, fields in rules.items()],
    }
    return read_pack(json.dumps(data), Path("house.yaml"))


def alerts(source, *packs, allowed=()):
    """Each hit as its rule's id and the stretch of the source that it marks."""
    document = parse(source)
    hits = Rulebook(packs, lambda rule: True, allowed).hits(document)
    return [
        (hit.rule.id, source[slice(*document.blocks[hit.block].back(hit.start, hit.end))]) for hit in hits
    ]


def marked(source, **fields):
    """What a single rule marks."""
    return [text for _, text in alerts(source, pack_of(rule=fields))]
