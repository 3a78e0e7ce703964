"""What is new in a git repository.

Git says which files changed and what they were. The lines are compared here, after decoding, since to git
UTF-16 is binary, a file with CR line ends is one line, and a change of line ends changes everything.
"""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from tell_engine.errors import TellError
from tell_server.discovery import is_prose
from tell_server.files import MAX_BYTES, decode, within_limit

_LINE_END = re.compile(r"\r\n?|\n")
_REGULAR_FILE = "100"


@dataclass(frozen=True)
class Change:
    repository: Path
    before: str | None
    """The id of the file's old content, under whatever name it had."""
    staged: str | None
    """The id of its content in the index or a commit, where that is what is checked."""


def changed_files(paths: Sequence[Path], ref: str | None, until: str | None = None) -> dict[Path, Change]:
    """The files in or under `paths` that differ from where HEAD left `ref`, or without one, are staged.

    With `until`, that commit stands in for HEAD and the working tree.
    """
    wanted = {Path(os.path.realpath(path)): path for path in paths}
    top = _top(next(iter(wanted)))
    for real, path in wanted.items():
        if not real.is_relative_to(top):
            raise TellError(f"{path}: not in the repository {top}")
        if ref is not None and not until and not os.path.lexists(real):
            raise TellError(f"{path}: No such file or directory")
    found = {}
    for name, change in _staged(top) if ref is None else _since(ref, until, top):
        file = top / name
        if file in wanted:
            found[wanted[file]] = change
        elif is_prose(file) and (folder := next((above for above in file.parents if above in wanted), None)):
            found[wanted[folder] / file.relative_to(folder)] = change
    return dict(sorted(found.items()))


def staged_text(change: Change, path: Path) -> str | None:
    return None if change.staged is None else _text(change.staged, change.repository, path)


def new_lines(change: Change, text: str, path: Path) -> set[int]:
    """Counted from 0."""
    try:
        before = _text(change.before, change.repository, path) if change.before else ""
    except TellError:
        before = ""
    old, new = ([line.strip() for line in _LINE_END.split(version)] for version in (before, text))
    kept = SequenceMatcher(None, old, new).get_matching_blocks()
    return set(range(len(new))).difference(*(range(start, start + size) for _, start, size in kept))


def _top(path: Path) -> Path:
    # A hook may be given GIT_DIR, and git then takes the folder that it runs in for the top.
    inside = path.is_relative_to(Path.cwd()) and "GIT_DIR" in os.environ
    folder = Path.cwd() if inside else next(above for above in (path, *path.parents) if above.is_dir())
    return Path(_git(folder, "rev-parse", "--show-toplevel").removesuffix("\n")).resolve()


def _staged(top: Path) -> Iterator[tuple[str, Change]]:
    for name, before, after in _differences(top, "--cached"):
        yield name, Change(top, before, after)


def _since(ref: str, until: str | None, top: Path) -> Iterator[tuple[str, Change]]:
    commit, end = _commit(ref, top), _commit(until, top) if until else "HEAD"
    try:
        fork = _git(top, "merge-base", commit, end).strip()
    except TellError:
        # A shallow clone has both commits, but not the history between them.
        fork = commit
    if until:
        yield from ((name, Change(top, *blobs)) for name, *blobs in _differences(top, fork, end))
        return
    for name, before, _ in _differences(top, fork):
        yield name, Change(top, before, None)
    for name in _git(top, "ls-files", "-z", "--others", "--exclude-standard").split("\0")[:-1]:
        if not (top / name).is_symlink():
            yield name, Change(top, None, None)


def _commit(ref: str, top: Path) -> str:
    try:
        return _git(top, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}").strip()
    except TellError as error:
        raise TellError(f'git knows no commit "{ref}"; in CI, fetch it first') from error


def _differences(top: Path, *against: str) -> Iterator[tuple[str, str | None, str]]:
    """Each file's name with the ids of its old and new content, from git's raw format."""
    options = ("--raw", "-z", "--no-abbrev", "--find-renames", "-l0", "--no-color", "--diff-filter=AMRT")
    fields = iter(_git(top, "diff", *options, *against, "--").split("\0")[:-1])
    for record in fields:
        _, mode, before, after, status = record.split()
        name = next(fields)
        if status.startswith("R"):
            name = next(fields)
        if mode.startswith(_REGULAR_FILE):
            yield name, None if status == "A" else before, after


def _text(blob: str, top: Path, path: Path) -> str:
    with _start(top, "cat-file", "blob", blob) as git:
        assert git.stdout
        data = within_limit(git.stdout.read(MAX_BYTES + 1), path)
    if git.returncode:
        raise TellError(f"{path}: git cannot read {blob}")
    return decode(data, path).text


def _git(folder: Path, *arguments: str) -> str:
    with _start(folder, *arguments) as git:
        output, complaint = git.communicate()
    if git.returncode:
        first_line = os.fsdecode(complaint).strip().partition("\n")[0].removeprefix("fatal: ")
        raise TellError(f"{folder}: {first_line}")
    return os.fsdecode(output)


def _start(folder: Path, *arguments: str) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            ["git", *arguments], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
    except OSError as error:
        raise TellError(f"git could not be run: {error.strerror}") from error
