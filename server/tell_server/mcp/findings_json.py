"""The findings of `tell check --format json`, without the arithmetic and within a limit on size."""

import json
from collections.abc import Iterable

from tell_server.check.batch import Checked
from tell_server.output.as_json import SCHEMA, Json, file_part
from tell_server.output.view import View

MOST_BYTES = 32_000

_FIELDS = ("path", "words", "total", "band", "weighed", "facts", "left_out")
_LISTS = ("passages", "findings", "steps")


def dumps(files: Iterable[Checked]) -> str:
    """Once one thing does not fit, all that follows it is only counted."""
    documents: list[Json] = []
    left_out = dict.fromkeys(("documents", *_LISTS), 0)
    room = MOST_BYTES - 200

    def add(item: Json, to: list[Json], kind: str) -> None:
        nonlocal room
        room -= len(json.dumps(item)) + 2
        if room >= 0:
            to.append(item)
        else:
            left_out[kind] += 1

    for whole in (file_part(View(checked)) for checked in files):
        document: Json = {field: whole[field] for field in _FIELDS} | {name: [] for name in _LISTS}
        add(document, documents, "documents")
        for passage in whole["passages"]:
            add(passage, document["passages"], "passages")
        for kind in ("steps", "findings"):
            for finding in whole[kind]:
                lines = sorted({use["line"] for use in finding.pop("occurrences")})
                add(finding | {"occurrence_lines": lines}, document[kind], kind)
    return json.dumps({"schema": SCHEMA, "documents": documents, "left_out_for_size": left_out})
