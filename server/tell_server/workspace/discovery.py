"""Which files to check."""

# Unlike pathlib's, the tests in os.path answer False for a path that may not be looked at.
# ruff: noqa: PTH112

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from tell_engine.errors import Problem, TellError
from tell_engine.text.formats import UNKNOWN, UNREAD_DOCUMENTS, format_of
from tell_server.workspace.files import STDIN, absolute, read_text, repository_of
from tell_server.workspace.globs import Glob, parse_globs

_NOT_OURS = frozenset({".git", ".hg", ".svn", ".ipynb_checkpoints", "node_modules", "site-packages"})
_MAX_IGNORE_BYTES = 1_000_000

_Ignores = list[tuple[Path, tuple[Glob, ...]]]
"""Each .gitignore with its absolute folder, outermost first."""


def is_prose(path: Path) -> bool:
    """Whether a folder run takes this file when the settings say nothing about it."""
    format = format_of(path.name)
    return path != STDIN and format is not UNKNOWN and not format.is_code


def discover(
    paths: Iterable[Path],
    is_excluded: Callable[[Path], bool] = lambda _: False,
    is_wanted: Callable[[Path], bool] = is_prose,
) -> tuple[list[Path], list[Problem]]:
    """The files that were named, and the wanted ones in the folders that were, each once.

    Within a folder, symbolic links and what git ignores are passed over. Excludes hold everywhere.
    """
    files: dict[Path, Path] = {}
    problems: list[Problem] = []
    passed_over: dict[Path, str] = {}
    for path in paths:
        named = path == STDIN or not os.path.isdir(path)
        for file in [path] if named else _walk(path, _ignores_above(absolute(path)), problems):
            try:
                if not named and not is_wanted(file):
                    if _may_hold_prose(file) and not is_excluded(file):
                        passed_over[absolute(file)] = file.suffix.lower()
                elif file == STDIN or not is_excluded(file):
                    files.setdefault(absolute(file), file)
                elif named:
                    problems.append(Problem(f"{file}: excluded by the settings", fails=False))
            except TellError as error:
                problems.append(Problem(str(error)))
    if suffixes := Counter(suffix for file, suffix in passed_over.items() if file not in files):
        problems.append(Problem(_passed_over(suffixes), fails=False))
    return list(files.values()), list(dict.fromkeys(problems))


def _may_hold_prose(path: Path) -> bool:
    return path.suffix.lower() in UNREAD_DOCUMENTS or format_of(path.name).is_code


def _passed_over(suffixes: Counter[str]) -> str:
    documents, code = (
        ", ".join(
            f"{n} {suffix}" for suffix, n in suffixes.most_common() if (suffix in UNREAD_DOCUMENTS) == unread
        )
        for unread in (True, False)
    )
    kinds = [f"documents that TELL cannot read ({documents})"] if documents else []
    kinds += [f"source files that `include` in the settings does not name ({code})"] if code else []
    return f"passed over {' and '.join(kinds)}"


def _walk(folder: Path, ignores: _Ignores, problems: list[Problem]) -> Iterator[Path]:
    pending = [(folder, ignores)]
    while pending:
        folder, ignores = pending.pop()
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            problems.append(Problem(f"{folder}: {error.strerror}"))
            continue
        here, inside = absolute(folder), []
        ignores = ignores + _read_ignores(here, ".gitignore")
        for entry in entries:
            path = folder / entry.name
            if entry.is_dir(follow_symlinks=False):
                if entry.name not in _NOT_OURS and not _ignored(here / entry.name, ignores, is_folder=True):
                    inside.append((path, ignores))
            elif entry.is_file(follow_symlinks=False) and not _ignored(
                here / entry.name, ignores, is_folder=False
            ):
                yield path
        pending += reversed(inside)


def _ignores_above(folder: Path) -> _Ignores:
    """From the top of the repository down. A folder that is ignored itself was still asked for."""
    top = repository_of(folder) or folder
    ignores = _read_ignores(top, ".git/info/exclude")
    for parent in reversed(folder.parents):
        if parent.is_relative_to(top):
            ignores += _read_ignores(parent, ".gitignore")
    for above in (folder, *folder.parents):
        outer = [(home, globs) for home, globs in ignores if above.is_relative_to(home)]
        if _ignored(above, outer, is_folder=True):
            return []
    return ignores


def _read_ignores(folder: Path, name: str) -> _Ignores:
    """Like git, pass over a file that cannot be read."""
    try:
        return [(folder, parse_globs(read_text(folder / name, _MAX_IGNORE_BYTES).splitlines()))]
    except TellError:
        return []


def _ignored(path: Path, ignores: _Ignores, *, is_folder: bool) -> bool:
    for folder, globs in reversed(ignores):
        name = path.relative_to(folder).as_posix()
        for glob in reversed(globs) if path != folder else ():
            if glob.names(name, is_folder):
                return not glob.negated
    return False
