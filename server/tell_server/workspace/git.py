"""Asks git about commits, in such a way that the repository being checked cannot make it run anything else.

Git's settings can name commands. A clone brings no settings, but a committed folder can be made to look like
a bare repository, and an unpacked archive can hold a whole `.git`.
"""

import os
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from tell_engine.errors import TellError
from tell_server.workspace.files import repository_of

OFFLINE = {"GIT_ALLOW_PROTOCOL": ""}
_SAFE_SETTINGS = ("safe.bareRepository=explicit", "core.fsmonitor=", f"core.hooksPath={os.devnull}")
_FILTER_OR_HOOK = re.compile(r"filter\..*\.(clean|smudge|process|required)|hook\..*\.event")
_HARMLESS_IN_A_FETCH = re.compile(
    r"core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks"
    r"|autocrlf|hookspath|sparsecheckout\w*)|remote\..*\.(url|fetch|tagopt|promisor|partialclonefilter)"
    r"|(branch|user|extensions|index|pull|push|includeif)\..*|gc\.auto|http\..*extraheader"
)
_FETCH_HISTORY = "run `git fetch --unshallow`, or in GitHub Actions set `fetch-depth: 0`"


class Repository:
    def __init__(self, path: Path) -> None:
        """The one that holds `path`, which must have its symbolic links resolved."""
        self.top = top = _top(path)
        self._settings = list(_SAFE_SETTINGS)
        """Each is `name=value`, and overrides git's settings files."""
        self._env = {"PATH": os.pathsep.join(_search_path()), "GIT_CEILING_DIRECTORIES": str(top.parent)}
        if git_dir := os.environ.get("GIT_DIR"):
            self._env["GIT_DIR"] = str(Path(git_dir).absolute())
        self.run("rev-parse", "--git-dir")

        listed = self.fields("config", "--list", "--name-only", "--show-scope")
        scopes, names = listed[::2], listed[1::2]
        for name in filter(_FILTER_OR_HOOK.fullmatch, names):
            if "=" in name:
                raise TellError(
                    f'{top}: git has a filter or hook with "=" in its name, which TELL cannot switch off'
                )
            self._settings.append(f"{name}=")
        # A partial clone fetches old content on demand, and many settings run a command in a fetch.
        own = (name for scope, name in zip(scopes, names, strict=True) if scope in ("local", "worktree"))
        if not all(map(_HARMLESS_IN_A_FETCH.fullmatch, own)):
            self._env |= OFFLINE

    def run(self, *arguments: str, **variables: str) -> str:
        with self.start(*arguments, **variables) as git:
            output, complaint = git.communicate()
        if git.returncode:
            first_line = os.fsdecode(complaint).strip().partition("\n")[0].removeprefix("fatal: ")
            raise TellError(f"{self.top}: {first_line}")
        return os.fsdecode(output)

    def fields(self, command: str, *arguments: str) -> list[str]:
        """The output of a command that takes `-z`, so that any file name comes through whole."""
        return self.run(command, "-z", *arguments).split("\0")[:-1]

    def start(self, *arguments: str, **variables: str) -> subprocess.Popen[bytes]:
        overrides = [part for setting in self._settings for part in ("-c", setting)]
        try:
            return subprocess.Popen(
                [_program(), *overrides, f"--work-tree={self.top}", *arguments],
                cwd=self.top,
                env={**os.environ, **self._env, **variables},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
            )
        except OSError as error:
            raise TellError(f"git could not be run: {error.strerror}") from error

    def commit_named(self, ref: str) -> str:
        try:
            return self.run("rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}").strip()
        except TellError as error:
            raise TellError(f'git knows no commit "{ref}"; in CI, fetch it first') from error

    def being_merged(self) -> list[str]:
        """The other sides of a merge that is not committed yet."""
        file = self.top / self.run("rev-parse", "--git-path", "MERGE_HEAD").removesuffix("\n")
        names = file.read_text(encoding="ascii", errors="replace").split() if file.is_file() else []
        return [self.commit_named(name) for name in names]

    def fork_point(self, ref: str, tips: list[str]) -> str:
        """The last commit that `ref` shares with `tips`, or `ref` itself if their histories are unrelated."""
        commit = self.commit_named(ref)
        with suppress(TellError):
            return self.run("merge-base", commit, *tips).strip()
        # The oldest commits of a shallow clone still name their parents, and those may have come with `ref`.
        roots = self.run("rev-list", "--max-parents=0", commit, *tips, "--").split()
        if not any(self._parents(root) for root in roots):
            return commit
        own_roots = self.run("rev-list", "--max-parents=0", *tips, "--").split()
        for parent in (parent for root in own_roots for parent in self._parents(root)):
            with suppress(TellError):
                return self.run("merge-base", commit, parent).strip()
        raise TellError(f'this clone is too shallow to tell what is new since "{ref}"; {_FETCH_HISTORY}')

    def already_pushed(self, commit: str, remote: str) -> list[str]:
        """The newest ancestors of `commit` that `remote` has, such as a main branch that was merged in."""
        listed = self.run("rev-list", "--boundary", commit, "--not", f"--remotes={remote}", "--").split()
        return [line.removeprefix("-") for line in listed if line.startswith("-")]

    def last_commit_of(self, file: Path) -> str:
        """HEAD, if the file has been written since it was last committed."""
        name = f":(literal){file}"
        commit = self.run("rev-list", "-1", "HEAD", "--", name).strip()
        if not commit or self.fields("diff", "--name-only", "HEAD", "--", name):
            return "HEAD"
        if self._parents(commit) and not self.run("rev-parse", f"{commit}^@").strip():
            raise TellError(
                f"{file}: this clone is too shallow to tell when it was written; {_FETCH_HISTORY}"
            )
        return commit

    def _parents(self, commit: str) -> list[str]:
        """As the commit itself names them, even where a shallow clone hides them."""
        header = self.run("cat-file", "commit", commit).partition("\n\n")[0]
        return [line.removeprefix("parent ") for line in header.split("\n") if line.startswith("parent ")]


def _top(path: Path) -> Path:
    """Found by its `.git`, a name that cannot be committed. Git's own search accepts look-alike folders."""
    if "GIT_DIR" in os.environ:
        # The repository is already chosen, as it is for a hook in a linked worktree.
        return Path(os.environ.get("GIT_WORK_TREE") or repository_of(Path.cwd()) or Path.cwd()).resolve()
    if top := repository_of(path):
        return top
    raise TellError(f"{path}: not a git repository, nor inside one")


def _program() -> str:
    """A full path, because Windows looks for a bare name in the working folder first."""
    name = "git.exe" if os.name == "nt" else "git"
    for folder in _search_path():
        if program := shutil.which(str(Path(folder, name))):
            return program
    raise TellError("git could not be run: it is not on the PATH")


def _search_path() -> list[str]:
    return [folder for folder in os.get_exec_path() if Path(folder).is_absolute()]
