"""`tell vocab --apply` and `--undo`: a plan becomes changes to files, which are all made or none."""

import json
import sys
import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

import click

from tell_engine.choices import Term
from tell_engine.errors import TellError, unknown
from tell_engine.stored import read_bytes, read_json, require_format, stored
from tell_engine.vocabulary.occurrences import Occurrence, occurrences_of
from tell_engine.vocabulary.renaming import link_targets, plain_form, require_name
from tell_models import cache_dir
from tell_server.check.fixes import spliced
from tell_server.check.renames import rename_uses, terms_for
from tell_server.check.selection import Selection, read_documents, select_files
from tell_server.config.settings_edit import define, edited, glossary_file
from tell_server.output.diff import coloured, unified_diff
from tell_server.output.rename_plan import FORMAT, address_of, digest_of
from tell_server.output.terminal import counted, echo, safe
from tell_server.workspace.files import absolute, encode_alike, name_in_repository, read_text
from tell_server.workspace.safe_write import require_inside, write_atomically

_KEYS = {"phrases", "rename_to", "definition", "uses", "text", "at", "to"}


class Change(NamedTuple):
    path: Path
    before: str
    splices: Sequence[tuple[int, int, str]]
    """In order: a span of `before`, and its new text."""

    @property
    def after(self) -> str:
        return spliced(self.before, self.splices)

    @property
    def undoing(self) -> list[tuple[int, int, str]]:
        splices, shift = [], 0
        for start, end, new in self.splices:
            splices.append((start + shift, start + shift + len(new), self.before[start:end]))
            shift += len(new) - (end - start)
        return splices


def apply_plan(file: Path, *, yes: bool) -> None:
    word, digests, wanted, definitions = _read_plan(file)
    documents, problems = read_documents(Selection(list(map(Path, digests)), {}))
    for problem in problems[:1]:
        raise TellError(f"{problem.message}; apply the plan in the folder where it was made")
    for path, document in documents.items():
        if digest_of(document.source) != digests[path.as_posix()]:
            raise TellError(f"{path}: it has changed since the plan was made, so make the plan again")

    # Links to a heading, and other uses of the word, may be anywhere in the project.
    glossary = glossary_file(documents)
    named = set(map(absolute, documents))
    others = [path for path in select_files([glossary.parent], {})[0].files if absolute(path) not in named]
    everything = documents | read_documents(Selection(others, {}))[0]
    uses = {address_of(use): use for use in occurrences_of((word,), dict(everything.items()))}
    for address in wanted:
        if address not in uses or uses[address].path not in documents:
            raise TellError(f'{file}: there is no use of "{word}" at {address}')
    names = {uses[address]: plain_form(name, uses[address]) for address, name in wanted.items()}
    edits, left = rename_uses(word, names, link_targets(each.source for each in everything.values()))

    splices = defaultdict(list)
    for use, edit in edits.items():
        splices[Path(use.path)].append((edit.start, edit.end, edit.text))
    changes = [Change(path, documents[path].source, sorted(splices[path])) for path in sorted(splices)]
    if terms := [*terms_for(word, names, list(uses.values())), *definitions]:
        before = _text_of(glossary)
        changes.append(Change(glossary, before, [(0, len(before), edited(before, glossary, define(terms)))]))
    notes = _listed(
        "Read these after the rename:", {use: edit.doubt for use, edit in edits.items() if edit.doubt}
    )
    notes += _listed("These uses are left for you:", left)
    if _agreed(changes, notes, yes):
        _write(changes)
        done = f"Renamed {counted(len(edits), 'use')} in {counted(len(splices), 'file')}."
        echo([f"{done} `tell vocab --undo` takes it back."])


def undo(*, yes: bool) -> None:
    if not _record().exists():
        raise TellError("there is no rename to undo")
    changes = []
    with stored(_record(), "the record of a rename"):
        record = read_json(_record())
        require_format(record["format"], FORMAT, _record())
        for name, (digest, splices) in record["files"].items():
            if digest_of(text := _text_of(Path(name))) != digest:
                raise TellError(f"{name}: it has changed since the rename, so nothing was undone")
            changes.append(Change(Path(name), text, splices))
    if _agreed(changes, [], yes):
        _write(changes)
        _record().unlink()
        echo([f"Restored {counted(len(changes), 'file')}."])


def _read_plan(file: Path) -> tuple[str, dict[str, str], dict[str, str], list[Term]]:
    """The word, each file's digest, the new name at each address, and the terms that it defines."""
    try:
        plan: dict[str, Any] = tomllib.loads(read_text(file))
    except tomllib.TOMLDecodeError as error:
        raise TellError(f"{file}: {error}") from error
    names: dict[str, str] = {}
    definitions = []
    with stored(file, "a plan made by `tell vocab --word`"):
        require_format(plan["format"], FORMAT, file)
        word = require_name(plan["word"])
        for group in plan["groups"]:
            for key in sorted({key for table in (group, *group["uses"]) for key in table} - _KEYS):
                raise TellError(f"{file}: {unknown('key', key, _KEYS)}")
            of_group = require_name(group.get("rename_to", "").strip() or word)
            if definition := group.get("definition", "").strip():
                definitions.append(Term(of_group, definition))
            for use in group["uses"]:
                name = require_name(use.get("to", "").strip() or of_group)
                if names.setdefault(use["at"], name) != name:
                    raise TellError(f"{file}: the use at {use['at']} is listed twice, with different names")
        digests = {Path(name).as_posix(): digest for name, digest in plan["files"].items()}
    return word, digests, {at: name for at, name in names.items() if name != word}, definitions


def _listed(title: str, reasons: Mapping[Occurrence, str]) -> list[str]:
    in_order = sorted(reasons, key=lambda use: (use.path, use.span))
    return ["", title, *(safe(f"  {address_of(use)}: {reasons[use]}") for use in in_order)] if reasons else []


def _agreed(changes: Sequence[Change], notes: Sequence[str], yes: bool) -> bool:
    diffs = (unified_diff(name_in_repository(c.path).as_posix(), c.before, c.after) for c in changes)
    lines = [line for diff in diffs for line in coloured(diff)]
    echo([*lines, *notes, ""] if lines else [*notes, "The plan changes nothing. Set `rename_to` in a group."])
    if lines and not yes and not sys.stdin.isatty():
        echo(["No file was changed. Add --yes to make these changes."])
        return False
    return bool(lines) and (yes or click.confirm("Make these changes?"))


def _write(changes: Sequence[Change]) -> None:
    """A failure or Ctrl-C puts back the files that were already written."""
    files = {str(absolute(change.path)): [digest_of(change.after), change.undoing] for change in changes}
    with ExitStack() as restore:
        for change in changes:
            path, old = change.path, read_bytes(change.path) if change.path.exists() else b""
            require_inside(path, absolute(path).parent)
            # The writer may have taken a long time to answer.
            if _text_of(path) != change.before:
                raise TellError(f"{path}: it has just changed, so no file was written")
            _put(path, encode_alike(change.after, old, path))
            restore.callback(_put, path, old)
        with stored(_record(), "a file"):
            _record().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(_record(), json.dumps({"format": FORMAT, "files": files}).encode())
        restore.pop_all()


def _put(path: Path, data: bytes) -> None:
    """Only a settings file that the rename created can become empty."""
    if data:
        write_atomically(path, data)
    else:
        path.unlink()


def _text_of(path: Path) -> str:
    return read_text(path) if path.exists() else ""


def _record() -> Path:
    """It holds the old words and their places, and none of the text around them."""
    return cache_dir() / "renames" / "last.json"
