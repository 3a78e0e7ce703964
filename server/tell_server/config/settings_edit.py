"""The changes that TELL makes to a settings file. The rest of the file stays as it was."""

import os
import tomllib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from tell_engine.errors import TellError
from tell_engine.stored import read_bytes
from tell_server.config import settings_file
from tell_server.workspace.files import absolute, encode_alike, read_text, repository_of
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


@dataclass(frozen=True)
class Glossary:
    """The words that the writer has defined, which the vocabulary audit passes over."""

    file: Path
    """It may not exist yet."""
    entries: Sequence[str]

    def lacking(self, words: Iterable[str]) -> list[str]:
        """The words that it does not have in any form, each once."""
        from tell_engine.vocabulary.lemmas import lemmas_of

        by_lemma = {tuple(lemmas_of(word)): word for word in words}
        known = {tuple(lemmas_of(entry)) for entry in self.entries}
        return [word for lemmas, word in by_lemma.items() if lemmas not in known]

    def line_with(self, words: Iterable[str]) -> str:
        return tomlkit.dumps({"glossary": [*self.entries, *words]}).strip()

    def add(self, words: Sequence[str]) -> None:
        edit = Edit("added to the glossary", lambda settings, _: _add(settings, "glossary", *words))
        save(self.file, edited(read_text(self.file) if self.file.exists() else "", self.file, edit))


def glossary_for(files: Iterable[Path]) -> Glossary:
    """That of a settings file which applies to some of these files, or else a new one that applies to all."""
    folders = list(dict.fromkeys(absolute(file).parent for file in files)) or [Path.cwd()]
    for folder in folders:
        file, table = settings_file.nearest(folder)
        if file:
            return Glossary(file, table.get("glossary", ()))
    try:
        shared = Path(os.path.commonpath(folders))
    except ValueError:  # The files are on different Windows drives.
        shared = folders[0]
    project = repository_of(shared) or (Path.cwd() if shared.is_relative_to(Path.cwd()) else shared)
    return Glossary(project / settings_file.SETTINGS_FILES[0], ())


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
