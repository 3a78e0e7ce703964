"""Reads and checks a pack that someone else wrote.

A repository's settings can name any file as a pack, such as one that holds passwords. So an error says
where and what is wrong, and repeats nothing from the file but the id of a rule that passed the schema.
"""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any

import jsonschema_rs
import regex
import yaml

from tell_engine.errors import TellError
from tell_engine.instruments.rules.packs import PLACEHOLDER, SHIPPED, Pack
from tell_engine.instruments.rules.pattern_limits import compiled_size
from tell_engine.instruments.rules.phrases import PhraseChecker
from tell_engine.instruments.rules.structures import IN_BLOCKS, IN_LISTS

_MAX_PATTERN_SIZE = 500_000
"""The steps that all of a pack's patterns may compile to. An ordinary pattern has under a hundred."""
_MAX_DEPTH = 20

_Place = Sequence[str | int]
"""The keys and indices that lead from the top of the file to a value."""


class _PackError(Exception):
    def __init__(self, place: _Place, problem: str) -> None:
        self.place, self.problem = place, problem


def read_pack(text: str, origin: Path) -> Pack:
    """`origin` names the file in errors."""
    schema = json.loads((SHIPPED / "pack.schema.json").read_bytes())
    # Each error is raised `from None`, since the libraries' own errors quote the file.
    try:
        data = _load(text, origin)
        _check_schema(data, schema)
        _check_rules(data)
    except _PackError as error:
        raise TellError(f"{origin}:{_line_of(error.place, text)}: {error.problem}") from None
    return Pack(data, shipped=False)


def _load(text: str, origin: Path) -> Any:
    try:
        depth = 0
        event: Any
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            line = event.start_mark.line + 1
            if isinstance(event, yaml.AliasEvent):
                raise TellError(f"{origin}:{line}: YAML aliases are not allowed in a pack")
            if isinstance(event, yaml.CollectionEndEvent):
                depth -= 1
            elif isinstance(event, yaml.CollectionStartEvent) and (depth := depth + 1) > _MAX_DEPTH:
                raise TellError(f"{origin}:{line}: nested too deeply")
        # Through JSON, so that a date is the string that the schema expects.
        return json.loads(json.dumps(yaml.safe_load(text), default=str, allow_nan=False))
    except yaml.MarkedYAMLError as error:
        place = f":{mark.line + 1}:{mark.column + 1}" if (mark := error.problem_mark) else ""
        raise TellError(f"{origin}{place}: not valid YAML: {_unquoted(error.problem or '')}") from None
    except yaml.YAMLError:
        raise TellError(f"{origin}: not valid YAML: it holds a control character") from None
    except (ValueError, TypeError, LookupError, AttributeError):
        raise TellError(f"{origin}: not valid YAML: a date, number or tagged value cannot be read") from None


def _unquoted(problem: str) -> str:
    """PyYAML puts what it expected first, and what it found in quotation marks."""
    problem = re.split(r", but|: ", problem)[0]
    return problem if "expected " in problem[:24] else re.sub(r""" ?['"].*['"]""", "", problem)


def _check_schema(data: Any, schema: Mapping[str, Any]) -> None:
    known = schema["properties"]["format"]["const"]
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > known:
        raise _PackError(["format"], f"this format needs a newer TELL; this one reads format {known}")
    if not isinstance(data, dict):
        raise _PackError([], "not a pack: it should be YAML with keys such as format, name and rules")
    for error in jsonschema_rs.iter_errors(dict(schema), data, mask="the value"):
        place, problem = list(error.instance_path), error.message
        # The keys under these two are the file's own words.
        shown = place[:3] if place[2:3] in (["replace"], ["suggest"]) else list(place)
        if error.kind.name == "oneOf":
            problem = "a rule has exactly one of phrases, pattern and structure"
        elif unexpected := getattr(error.kind, "unexpected", None):
            place, problem = [*place, unexpected[0]], "the key on this line is not one that a pack can have"
        raise _PackError(place, f"at {'/'.join(map(str, shown)) or 'the top level'}: {problem}")
    try:
        date.fromisoformat(data["measured"])
    except ValueError:
        raise _PackError(["measured"], "at measured: there is no such date") from None


def _check_rules(data: Any) -> None:
    seen, phrases, size = set(), PhraseChecker(), 0
    for index, rule in enumerate(data["rules"]):
        place: _Place = ["id"]
        try:
            if rule["id"] in seen:
                raise ValueError("two rules have this id")
            seen.add(rule["id"])
            place = ["such_as"]
            if "such_as" in rule and rule["message"].count(PLACEHOLDER) != 1:
                raise ValueError(f"a rule with such_as needs {PLACEHOLDER} once in its message")
            place = ["structure"]
            if "structure" in rule and rule["structure"] not in IN_BLOCKS | IN_LISTS:
                raise ValueError(f"the structures are {', '.join(IN_BLOCKS | IN_LISTS)}")
            for key in ("phrases", "unless", "safe_in"):
                for number, phrase in enumerate(rule.get(key, ())):
                    place = [key, number]
                    phrases.check(phrase)
            place = ["pattern"]
            if "pattern" in rule:
                size += _check_pattern(rule["pattern"], _MAX_PATTERN_SIZE - size)
        except ValueError as error:
            raise _PackError(["rules", index, *place], f"{data['name']}.{rule['id']}: {error}") from None


def _check_pattern(pattern: str, room: int) -> int:
    """Returns the pattern's compiled size."""
    try:
        if (size := compiled_size(pattern)) > room:
            raise ValueError("the pattern repeats too much: the pack's patterns would need too much memory")
        regex.compile(pattern)
    except regex.error as error:
        problem = re.split(r"""[\\'":]""", vars(error)["msg"])[0].strip()
        raise ValueError(f"bad pattern: {problem} at character {(vars(error)['pos'] or 0) + 1}") from None
    except (RecursionError, OverflowError, RuntimeError, LookupError):
        raise ValueError("bad pattern: it is nested too deeply, or cannot be compiled") from None
    return size


def _line_of(place: _Place, text: str) -> int:
    node: Any = yaml.compose(text, yaml.SafeLoader)
    line: int = node.start_mark.line if node else 0
    for step in place:
        if isinstance(node, yaml.SequenceNode):
            marked = node = node.value[int(step)]
        elif pair := next((pair for pair in node.value if pair[0].value == str(step)), None):
            marked, node = pair
        else:
            break
        line = marked.start_mark.line
    return line + 1
