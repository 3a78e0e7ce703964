"""The changes that TELL makes to a settings file. The rest of the file stays as it was."""

import os
import tomllib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, reduce
from operator import getitem
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from tell_engine.choices import Term
from tell_engine.errors import TellError
from tell_engine.stored import read_bytes
from tell_engine.vocabulary.lemmas import wording_of
from tell_server.config import settings_file
from tell_server.workspace.files import absolute, encode_alike, repository_of
from tell_server.workspace.globs import pattern_for
from tell_server.workspace.safe_write import require_inside, write_atomically


@dataclass(frozen=True)
class Edit:
    done: str
    """What it does, worded to follow "TELL": "turned off gpt.delve"."""
    apply: Callable[[Any, bool], None]
    """Takes TELL's table of settings, and whether any new table must be written inline."""


def turn_off(rule: str, only_in: str | None = None) -> Edit:
    """`only_in` is a document's path from the folder of the settings file."""

    def apply(settings: Any, inline: bool) -> None:
        part = _part_for(settings, only_in, inline)
        if "rules" not in part:
            part["rules"] = tomlkit.inline_table() if inline or only_in else tomlkit.table()
        rules, (pack, _, name) = part["rules"], rule.partition(".")
        # Written without quotes, gpt.delve is a table within the table.
        if rule not in rules and isinstance(rules.get(pack), dict):
            rules[pack][name] = "off"
        else:
            rules[rule] = "off"

    return Edit(f"turned off {rule}{f' for {only_in}' if only_in else ''}", apply)


def allow(term: str, only_in: str | None = None) -> Edit:
    return Edit(
        f"allowed “{term}”{f' for {only_in}' if only_in else ''}",
        lambda settings, inline: _add(_part_for(settings, only_in, inline), "allow", term),
    )


def exclude(document: str) -> Edit:
    return Edit(f"excluded {document}", lambda settings, _: _add(settings, "exclude", pattern_for(document)))


def reversals(table: settings_file.Table) -> dict[str, Edit]:
    """An edit that takes back each allowed term, rule that is off and exclusion, by its title in a menu."""
    edits = {}
    for part in (table, *table.get("overrides", ())):
        paths = part.get("paths")
        scope = f" for {', '.join(paths)}" if paths else ""
        for term in part.get("allow", ()):
            removal = partial(_remove, paths, "allow", term)
            edits[f"Stop allowing “{term}”{scope}"] = Edit(f"stopped allowing “{term}”{scope}", removal)
        for rule in (rule for rule, switch in part.get("rules", {}).items() if switch == "off"):
            removal = partial(_remove, paths, "rules", rule)
            edits[f"Turn {rule} on again{scope}"] = Edit(f"turned {rule} on again{scope}", removal)
    for pattern in table.get("exclude", ()):
        removal = partial(_remove, None, "exclude", pattern)
        edits[f"Stop excluding {pattern}"] = Edit(f"stopped excluding {pattern}", removal)
    return edits


def _remove(paths: list[str] | None, key: str, item: str, settings: Any, second_try: bool) -> None:
    parts = [each for each in settings["overrides"] if each["paths"] == paths] if paths else [settings]
    for part in parts:
        _remove_from(part, key, item, second_try)


def _remove_from(table: Any, key: str, item: str, if_empty_too: bool) -> None:
    """A table that is written as dotted keys cannot be left empty."""
    held, (pack, _, name) = table.get(key, ()), item.partition(".")
    if item in held and isinstance(held, list):
        held.remove(item)
    elif item in held:
        del held[item]
    elif isinstance(held, dict) and isinstance(held.get(pack), dict):
        _remove_from(held, pack, name, if_empty_too)
    if if_empty_too and key in table and not table[key]:
        del table[key]


def define(terms: Sequence[Term]) -> Edit:
    """A term that is there already, in any form, gains the new definition and wordings."""

    def apply(settings: Any, _inline: bool) -> None:
        entries = settings.get("glossary", tomlkit.array())
        for new in terms:
            known, wording = [Term.of(entry) for entry in entries], wording_of(new.term)
            for index, old in enumerate(known):
                if wording_of(old.term) == wording:
                    replaces = tuple(dict.fromkeys(old.replaces + new.replaces))
                    merged = Term(old.term, new.definition or old.definition, replaces)
                else:
                    # A word that is taken back into use is no longer an old wording.
                    merged = old._replace(replaces=tuple(w for w in old.replaces if wording_of(w) != wording))
                if merged != old:
                    entries[index] = _entry(merged, entries)
            if all(wording_of(old.term) != wording for old in known):
                entries.append(_entry(new, entries))
        if not isinstance(entries, AoT) and not all(isinstance(entry, str) for entry in entries):
            entries.multiline(True)
        settings.setdefault("glossary", entries)

    return Edit("added to the glossary", apply)


def _entry(term: Term, entries: object) -> object:
    table = tomlkit.table() if isinstance(entries, AoT) else tomlkit.inline_table()
    table.update({key: value for key, value in term._asdict().items() if value})
    return table if len(table) > 1 or isinstance(entries, AoT) else term.term


def glossary_file(files: Iterable[Path]) -> Path:
    """A settings file that applies to some of these files, or else a new one that applies to all."""
    folders = list(dict.fromkeys(absolute(file).parent for file in files)) or [Path.cwd()]
    for folder in folders:
        if file := settings_file.nearest(folder)[0]:
            return file
    try:
        shared = Path(os.path.commonpath(folders))
    except ValueError:  # The files are on different Windows drives.
        shared = folders[0]
    project = repository_of(shared) or (Path.cwd() if shared.is_relative_to(Path.cwd()) else shared)
    return project / settings_file.SETTINGS_FILES[0]


def edited(source: str, file: Path, edit: Edit) -> str:
    text = source.replace("\r\n", "\n")
    # Among dotted keys, tomlkit can put a new table in the wrong place. An inline one is the second try.
    for inline in (False, True):
        with suppress(TOMLKitError, ValueError, KeyError, TypeError, AttributeError):
            document = tomlkit.parse(text)
            edit.apply(reduce(getitem, settings_file.root_keys(file), document), inline)
            if tomllib.loads(result := tomlkit.dumps(document)) == document.unwrap():
                return result.replace("\n", "\r\n" if text != source else "\n")
    raise TellError(f"{file}: not changed, since TELL could not edit it safely; check it for mistakes")


def save(file: Path, source: str) -> None:
    """In the file's own encoding. It need not exist."""
    require_inside(file, file.parent)
    write_atomically(file, encode_alike(source, read_bytes(file) if file.exists() else b"", file))


def _part_for(settings: Any, document: str | None, inline: bool) -> Any:
    """The override for one document, or without a document the top of the settings."""
    if document is None:
        return settings
    if "overrides" not in settings:
        settings["overrides"] = tomlkit.array() if inline else tomlkit.aot()
    overrides, paths = settings["overrides"], [pattern_for(document)]
    if own := [override for override in overrides if override.get("paths") == paths]:
        return own[-1]
    overrides.append({"paths": paths})
    return overrides[-1]


def _add(table: Any, key: str, *items: str) -> None:
    if key in table:
        table[key].extend(item for item in items if item not in table[key])
    else:
        table[key] = list(items)
