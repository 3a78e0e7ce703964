"""What is new in a git repository.

Git says which files changed and what they were. The lines are compared here, after decoding, since to git
UTF-16 is binary, a file with CR line ends is one line, and a change of line ends changes everything.
"""

import os
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from pathlib import Path

from tell_engine.errors import TellError
from tell_engine.text.extracted import Source, text_of
from tell_server.workspace.discovery import is_prose
from tell_server.workspace.files import LINE_END, limit_of, read_source, source_of
from tell_server.workspace.git import OFFLINE, Repository

_REGULAR_FILE = "100"
_FEWEST_MOVED_LINES = 3
"""A new file may share fewer with another by chance."""


@dataclass(frozen=True)
class Change:
    repository: Repository
    before: tuple[str, ...]
    """The ids of the file's old content, under whatever name it had. A merge gives one for each side."""
    staged: str | None
    """The id of its content in the index or a commit, where that is what is checked."""
    base: str | None = None
    """The commit that it is compared with. There is none before the first commit."""
    origins: frozenset[tuple[Path, str]] = frozenset()
    """The old name and id of each document from which the change may have moved or converted text."""


@dataclass(frozen=True)
class Scope:
    """Which changes to look at. By default, those that are staged."""

    since: str | None = None
    """What has changed since HEAD left this ref, with uncommitted and untracked work."""
    until: str | None = None
    """A commit that stands in for HEAD and the working tree."""
    remote: str | None = None
    """The remote that `until` is being pushed to. Text that it already has is old."""


def changed_files(
    paths: Sequence[Path], scope: Scope, is_wanted: Callable[[Path], bool] = is_prose
) -> dict[Path, Change]:
    """The files in or under `paths` that differ from every commit that they are compared with.

    `is_wanted` chooses among the files of a folder.
    """
    wanted = {Path(os.path.realpath(path)): path for path in paths}
    repository = Repository(next(iter(wanted)))
    for real, path in wanted.items():
        if not real.is_relative_to(repository.top):
            raise TellError(f"{path}: not in the repository {repository.top}")
        if scope.since is not None and not scope.until and not os.path.lexists(real):
            raise TellError(f"{path}: No such file or directory")
    first, *others = (
        _compare(repository, sides, wanted, is_wanted) for sides in _comparisons(scope, repository)
    )
    return {
        path: reduce(_merged, (other[path] for other in others), change)
        for path, change in sorted(first.items())
        if all(path in other for other in others)
    }


def staged_text(change: Change, path: Path) -> Source | None:
    if change.staged is None:
        return None
    return source_of(content_of(change.staged, change.repository, path), path)


def old_texts(change: Change, path: Path) -> list[Source]:
    """An old version that cannot be read, or is too large, is left out."""
    texts = []
    for blob in dict.fromkeys(change.before):
        data = content_of(blob, change.repository, path)
        with suppress(TellError):
            texts.append(source_of(data, path))
    return texts


def lines_with(words: Iterable[str], suffixes: Iterable[str], change: Change) -> str:
    """The lines that held one of the words before the change, each between the lines next to it."""
    options = "-hIiF -C1 --no-line-number --no-column --no-color --no-recurse-submodules".split()
    patterns, files = (f"-e{word}" for word in words), (f"*{suffix}" for suffix in suffixes)
    # Git fails when it finds nothing.
    with suppress(TellError):
        if change.base:
            # A partial clone would fetch every old file, one at a time.
            return change.repository.run("grep", *options, *patterns, change.base, "--", *files, **OFFLINE)
    return ""


def new_lines(text: str, before: Iterable[Source]) -> set[int]:
    """The lines that none of the earlier versions had, counted from 0. A line that has moved is not new."""
    lines = {number: line for number, line in enumerate(_lines(text)) if line}
    new = set(lines)
    for old in before:
        new &= _unmatched(lines, list(filter(None, _lines(old))))
    return new


def _unmatched(lines: Mapping[int, str], old: list[str]) -> set[int]:
    """Unlike difflib, it takes linear time. Of equal lines, those that have their old neighbours are old."""
    old_pairs, unused, unmatched = set(pairwise(["", *old, ""])), Counter(old), set()
    joins = [pair in old_pairs for pair in pairwise(["", *lines.values(), ""])]
    neighbours = dict(zip(lines, map(sum, pairwise(joins)), strict=True))
    for number in sorted(lines, key=neighbours.__getitem__, reverse=True):
        unused[lines[number]] -= 1
        if unused[lines[number]] < 0:
            unmatched.add(number)
    return unmatched


def _lines(source: Source) -> list[str]:
    return [line.strip() for line in LINE_END.split(text_of(source))]


def _merged(ours: Change, theirs: Change) -> Change:
    return replace(ours, before=ours.before + theirs.before, origins=ours.origins | theirs.origins)


def _comparisons(scope: Scope, repository: Repository) -> list[tuple[str, ...]]:
    """Arguments for `git diff`. One commit alone is compared with the working tree."""
    if scope.since is None:
        return [("--cached",), *(("--cached", side) for side in repository.being_merged())]
    if not scope.until:
        return [(repository.fork_point(scope.since, ["HEAD", *repository.being_merged()]),)]
    end = repository.commit_named(scope.until)
    pushed = repository.already_pushed(end, scope.remote) if scope.remote else []
    return [(base, end) for base in dict.fromkeys([repository.fork_point(scope.since, [end]), *pushed])]


def _compare(
    repository: Repository,
    sides: tuple[str, ...],
    wanted: Mapping[Path, Path],
    is_wanted: Callable[[Path], bool],
) -> dict[Path, Change]:
    found, origins, deleted = {}, {}, set()
    for old_name, name, change, exists in _differences(repository, sides):
        file = repository.top / name
        if change.before and (file in wanted or is_wanted(file)):
            origins[repository.top / old_name] = change
        if not exists:
            deleted.add(file)
        elif file in wanted:
            found[wanted[file]] = change
        elif (folder := next((above for above in file.parents if above in wanted), None)) and is_wanted(file):
            found[wanted[folder] / file.relative_to(folder)] = change
    base, added = None, {path: change for path, change in found.items() if not change.before}
    with suppress(TellError):
        base = next((side for side in sides if side != "--cached"), None) or repository.commit_named("HEAD")
    blobs = frozenset((file, blob) for file, change in origins.items() for blob in change.before)
    if added and base:
        found |= _continued(added, origins, deleted)
        blobs = blobs.union(_namesakes(added, base, repository))
    return {path: replace(change, base=base, origins=blobs) for path, change in found.items()}


def _differences(repository: Repository, sides: tuple[str, ...]) -> Iterator[tuple[str, str, Change, bool]]:
    """Each file's old and new names, its change and whether it still exists, from git's raw format."""
    in_working_tree = len(sides) == 1 and sides != ("--cached",)
    options = ("--raw", "--no-abbrev", "--find-renames", "-l0", "--no-color", "--ignore-submodules=all")
    fields = iter(repository.fields("diff", *options, "--diff-filter=ADMRT", *sides, "--"))
    for record in fields:
        old_mode, mode, before, after, status = record.removeprefix(":").split()
        old_name = next(fields)
        name = next(fields) if status.startswith("R") else old_name
        if mode.startswith(_REGULAR_FILE) or status == "D":
            old = (before,) if old_mode.startswith(_REGULAR_FILE) else ()
            yield old_name, name, Change(repository, old, None if in_working_tree else after), status != "D"
    if in_working_tree:
        for name in repository.fields("ls-files", "--others", "--exclude-standard"):
            if not (repository.top / name).is_symlink():
                yield name, name, Change(repository, (), None), True


def _namesakes(added: Iterable[Path], commit: str, repository: Repository) -> Iterator[tuple[Path, str]]:
    """Old documents of which an added file may be a copy, such as `guide.md` for `out/guide.docx`."""
    stems = {path.stem for path in added}
    for entry in repository.fields("ls-tree", "-r", commit):
        details, _, name = entry.partition("\t")
        if (file := Path(name)).stem in stems and details.startswith(_REGULAR_FILE) and is_prose(file):
            yield repository.top / file, details.split()[2]


def _continued(
    added: Mapping[Path, Change], origins: Mapping[Path, Change], deleted: Container[Path]
) -> Iterator[tuple[Path, Change]]:
    """Renames that git does not see, as when the new name is untracked, and files that were split off.

    An added file continues the old one that it shares most lines with, if those are half of its own lines
    or half of a deleted file's.
    """
    olds = {
        file: set(_lines(text)) - {""} for file, change in origins.items() for text in old_texts(change, file)
    }
    for path, change in added.items() if olds else ():
        # A file that cannot be read is reported when it is checked.
        with suppress(TellError):
            lines = set(_lines(staged_text(change, path) or read_source(path))) - {""}
            shared, file = max((len(lines & old), file) for file, old in olds.items())
            is_renamed = file in deleted and 2 * shared >= len(olds[file]) > 0
            if is_renamed or (shared >= _FEWEST_MOVED_LINES and 2 * shared >= len(lines)):
                yield path, replace(change, before=origins[file].before)


def content_of(blob: str, repository: Repository, path: Path) -> bytes:
    """Cut off just past the limit on a file's size."""
    with repository.start("cat-file", "blob", blob) as git:
        assert git.stdout
        data = git.stdout.read(limit_of(path) + 1)
    if git.returncode and len(data) <= limit_of(path):
        raise TellError(f"{path}: git cannot read version {blob}; in a partial clone, fetch it first")
    return data
