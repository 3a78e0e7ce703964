"""Finds and reads a settings file, and says exactly where it is wrong, which tomllib does not keep."""

import json
import os
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import regex

from tell_engine.errors import TellError, nearest_name, unknown
from tell_engine.instruments.rules.pattern_limits import compiled_size
from tell_engine.stored import read_bytes
from tell_engine.text.formats import BY_NAME
from tell_server.workspace.files import decode, in_or_above, read_text, with_plain_line_ends

if TYPE_CHECKING:
    from tree_sitter import Node

FORMAT = 1
SETTINGS_FILES = ("tell.toml", "pyproject.toml")
SCHEMA = Path(__file__).with_name("settings.schema.json")
MAX_BYTES = 1_000_000
GIVEN = "the given settings"
"""Stands for the file in errors about an editor's settings or a flag."""

_MAX_PATTERN_SIZE = 500_000
"""The steps that the patterns in `skip` may compile to, as for a pack."""

Table = Mapping[str, Any]

_TOOL_TELL = re.compile(
    r"""^[ \t]*(?:\[+[ \t]*tool[ \t]*\.|tool\.)?[ \t"']*tell[ \t"']*[]=.]""", re.MULTILINE
)


Keys = Sequence[str | int]
"""The way to a value: the names of tables and keys, and the indexes of arrays."""


class TextRange(NamedTuple):
    """Lines and columns count from 1, in characters. The end is just after the last character."""

    line: int
    column: int
    end_line: int
    end_column: int


class SettingsError(TellError):
    """A mistake in the settings, with the file and the span to underline where those are known."""

    def __init__(self, message: str, file: Path | None = None, span: TextRange | None = None) -> None:
        super().__init__(message)
        self.file, self.span = file, span


def nearest(folder: Path) -> tuple[Path | None, Table]:
    """The settings file in or above an absolute folder, and what it holds."""
    for file in in_or_above(folder, SETTINGS_FILES):
        if os.path.isfile(file) and (table := _table(file, read_bytes(file, MAX_BYTES))) is not None:  # noqa: PTH113
            return file, table
    return None, {}


def checked(table: Table, file: Path | None) -> Table:
    """The table as the schema describes it. Without a file, it came from an editor or from flags."""
    # Through JSON, so that a TOML date is the string that the schema expects.
    data = json.loads(json.dumps(table, default=str))
    if not isinstance(data, dict):
        raise _error(file, [], "the settings must be a table")
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        newer = f"format {data['format']} needs a newer TELL; this one reads {FORMAT}"
        raise _error(file, ["format"], newer)
    overrides = data.get("overrides")
    for part in [data, *(overrides if isinstance(overrides, list) else ())]:
        if isinstance(part, dict) and isinstance(part.get("rules"), dict):
            part["rules"] = dict(_dotted(part["rules"]))
    for keys, complaint in chain(map(_explained, _validator().iter_errors(data)), _beyond_the_schema(data)):
        if file and file.is_symlink():
            # A link can lead to any file of the user's, so not even the name of a key is repeated.
            complaint = "not a valid setting; TELL says no more, since this file is a link"
        raise _error(file, keys, complaint)
    return data


def _error(file: Path | None, keys: Keys, complaint: str) -> SettingsError:
    span = _span_of_key(read_text(file, MAX_BYTES), [*root_keys(file), *keys]) if file else None
    where = f"{file}:{span.line}" if span else file or GIVEN
    return SettingsError(f"{where}: {complaint}", file, span)


def root_keys(file: Path) -> list[str]:
    """The way to TELL's table in a settings file."""
    return ["tool", "tell"] if file.name == "pyproject.toml" else []


def about_rule(file: Path | None, name: str, complaint: str) -> str:
    """The complaint, and where the rule is switched: at the top, in an override, or not in the file."""
    table = nearest(file.parent)[1] if file else {}
    keys = next(([*way, "rules", name] for way, part in _parts(table) if name in part.get("rules", ())), [])
    return str(_error(file if keys else None, keys, complaint))


@lru_cache(maxsize=64)
def _table(file: Path, data: bytes) -> Table | None:
    """Cached by content, so that an edit always shows. None for a pyproject.toml that is not about TELL."""
    text, shared = decode(data, file), file.name == "pyproject.toml"
    if shared and not _TOOL_TELL.search(text):
        return None
    try:
        table: Any = tomllib.loads(with_plain_line_ends(text))
        if shared and not (isinstance(table.get("tool"), dict) and "tell" in table["tool"]):
            return None
        return checked(table["tool"]["tell"] if shared else table, file)
    except tomllib.TOMLDecodeError as error:
        message = f"{file}: not valid TOML: {_without_quotation(error)}"
        raise SettingsError(message, file, _span_of_error(text, error)) from error
    except (RecursionError, ValueError) as error:
        raise SettingsError(
            f"{file}: not valid settings: a value is too large or nested too deeply", file
        ) from error


def _without_quotation(error: tomllib.TOMLDecodeError) -> str:
    """tomllib puts in quotes both what it expected and what it found in the file."""
    cause, _, position = str(error).rpartition(" (at ")
    if not cause.startswith("Expected") and re.search("['\"]", cause):
        cause = "A repeated key or a character that is not allowed"
    return f"{cause} (at {position}"


def _parts(table: Table) -> Iterator[tuple[Keys, Table]]:
    """The top of the settings and each override, with the way to it."""
    yield [], table
    for index, part in enumerate(table.get("overrides", ())):
        yield ["overrides", index], part


def _dotted(rules: Table) -> Iterator[tuple[str, Any]]:
    """TOML reads `gpt.delve = "off"`, without quotes, as a table within a table."""
    for name, value in rules.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{rule}", switch) for rule, switch in value.items())
        else:
            yield name, value


@cache
def _schema() -> Any:
    return json.loads(SCHEMA.read_bytes())


@cache
def _validator() -> Any:
    import jsonschema_rs

    return jsonschema_rs.validator_for(_schema(), validate_formats=True, mask="the value")


def _beyond_the_schema(data: Table) -> Iterator[tuple[Keys, str]]:
    """The mistakes that a table can have even though it fits the schema."""
    for pattern, name in data.get("formats", {}).items():
        if name not in BY_NAME:
            yield ["formats", pattern], f'unknown format; the nearest is "{nearest_name(name, BY_NAME)}"'
    size = 0
    for keys, part in _parts(data):
        for number, pattern in enumerate(part.get("skip", ()), 1):
            try:
                if (size := size + compiled_size(pattern)) > _MAX_PATTERN_SIZE:
                    yield [*keys, "skip"], f"pattern {number} of skip repeats too much; make it simpler"
                else:
                    regex.compile(pattern)
            except (regex.error, ValueError, OverflowError, RuntimeError, LookupError):
                complaint = f"pattern {number} of skip is not a regular expression that TELL can run"
                yield [*keys, "skip"], complaint


def _explained(error: Any) -> tuple[Keys, str]:
    """No value is repeated, since it may be a secret that was put in the wrong place."""
    keys = list(error.instance_path)
    name = next((key for key in reversed(keys) if isinstance(key, str)), "")
    match error.kind.name:
        case "additionalProperties":
            schema = _schema()
            for key in keys:
                schema = schema["properties"][key] if isinstance(key, str) else schema["items"]
            stray = error.kind.unexpected[0]
            return [*keys, stray], unknown("key", stray, schema["properties"])
        case _ if name == "watermarks":
            return keys, "watermarks must be the name of a file"
        case "enum" if "rules" in keys[:-1] and name in _schema()["properties"]:
            return keys, f"{name} is a setting and not a rule: move it above [rules]"
        case "enum":
            *others, last = map(json.dumps, error.kind.options)
            return keys, f"{name} must be {', '.join(others)} or {last}"
        case "const":
            return keys, f"{name} must be {json.dumps(error.kind.expected_value)}"
        case "format":
            return keys, f"{name} must be a date such as 2026-01-31"
        case "pattern" if name == "baseline":
            return keys, "baseline must be the name of a .json file"
        case "pattern":
            return keys, f"{name} cannot be blank or hold a null character"
        case _:
            return keys, f"{name}: {error.message[-200:]}"


def _span_of_key(text: str, keys: Keys) -> TextRange | None:
    """Where a key is first written. For an item of an array, that is the array's key."""
    import tree_sitter_toml
    from tree_sitter import Language, Parser

    source = with_plain_line_ends(text).encode()
    tree = Parser(Language(tree_sitter_toml.language())).parse(source)
    wanted = _split(keys)
    written = [(_split(path), node) for path, node in _written_keys(tree.root_node, [])]
    while wanted:
        for path, node in written:
            if path[: len(wanted)] == wanted:
                return TextRange(*_end_of(source[: node.start_byte]), *_end_of(source[: node.end_byte]))
        if isinstance(wanted.pop(), str):
            break
    return None


def _span_of_error(text: str, error: tomllib.TOMLDecodeError) -> TextRange:
    """The character at which tomllib gave up. Before Python 3.14, only its message says where."""
    source = with_plain_line_ends(text)
    if found := re.search(r"\(at line (\d+), column (\d+)\)$", str(error)):
        line, column = map(int, found.groups())
    else:
        line, column = _end_of(source.rstrip()[:-1].encode())
    # At the end of a line there is no character to mark, so take the one before.
    column = max(1, min(column, len(source.split("\n")[line - 1])))
    return TextRange(line, column, line, column + 1)


def _written_keys(parent: "Node", above: Keys) -> Iterator[tuple[Keys, "Node"]]:
    """Each key under a node, with the whole way to it."""
    elements: Counter[tuple[str | int, ...]] = Counter()
    children = [child for child in parent.named_children if child.type != "comment"]
    for index, child in enumerate(children):
        path = [*above, index] if parent.type == "array" else [*above]
        if child.type in ("pair", "table", "table_array_element"):
            key = child.named_children[0]
            for name in _names(key):
                # A header that goes through an array of tables means the latest element of it.
                if count := elements[tuple(path)]:
                    path.append(count - 1)
                path.append(name)
            if child.type == "table_array_element":
                elements[tuple(path)] += 1
                path.append(elements[tuple(path)] - 1)
            yield path, key
        elif child.type == "inline_table" and parent.type == "array":
            yield path, child
        yield from _written_keys(child, path)


def _names(key: "Node") -> list[str]:
    if key.type == "dotted_key":
        return [name for part in key.named_children for name in _names(part)]
    return list(tomllib.loads(f"{(key.text or b'').decode()} = 0"))


def _split(keys: Keys) -> list[str | int]:
    """A rule's id may be written as one quoted key or as two keys with a dot between them."""
    return [part for key in keys for part in (key.split(".") if isinstance(key, str) else [key])]


def _end_of(source: bytes) -> tuple[int, int]:
    lines = source.decode().split("\n")
    return len(lines), len(lines[-1]) + 1
