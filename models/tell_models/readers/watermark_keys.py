"""Read a list of watermark keys. No error quotes any of it, since a key may stand in the wrong place."""

import json
from pathlib import Path
from typing import Any

import jsonschema_rs

from tell_engine.errors import TellError

_SCHEMA = Path(__file__).with_name("watermark_keys.schema.json")


def parse_keys(text: str) -> list[dict[str, Any]]:
    """One entry, or a list of them, as `watermark_keys.schema.json` describes."""
    schema = json.loads(_SCHEMA.read_bytes())
    try:
        data = json.loads(text)
        entries = data if isinstance(data, list) else [data]
        complaints = [_complaint(error, schema) for error in jsonschema_rs.iter_errors(schema, entries)]
    except json.JSONDecodeError as error:
        complaints = [f"not valid JSON at line {error.lineno}, column {error.colno}"]
    except (ValueError, RecursionError):
        complaints = ["a value is too large or nested too deeply"]
    if not complaints and len({entry["name"] for entry in entries}) < len(entries):
        complaints = ["two entries have the same name"]
    if complaints:
        raise TellError(f"the watermark keys: {complaints[0]}")
    return entries


def _complaint(error: Any, schema: Any) -> str:
    fields = schema["items"]["properties"]
    match error.instance_path, error.kind.name:
        case [index, field, *_], _:
            return f"in entry {index + 1}, {field} must be {fields[field]['description']}"
        case [index], "required":
            return f"entry {index + 1} has no {error.kind.property}"
        case [index], _:
            return f"entry {index + 1} must be an object with only these fields: {', '.join(fields)}"
    return f"there must be from 1 to {schema['maxItems']} entries"
