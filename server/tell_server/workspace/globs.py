"""Patterns written as in .gitignore.

pathspec rejects some brackets that git accepts, such as `[a-Z]`, and can backtrack for hours on a long name.
"""

import re
from collections.abc import Iterable

_MAX_LENGTH = 1000
_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t\n\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}
_TOKEN = re.compile(r"\\.|\*+|\[[!^]?+\]?+(?:\[:\w*:\]|\\.|[^\]\\])*+\]|.", re.DOTALL)
_IN_BRACKETS = re.compile(r"\[:(\w*):\]|\\?(.)(?:-\\?(.))?", re.DOTALL)
_ANY_FOLDERS = "(?:[^/]+/)*"
_NOTHING = "(?!)"


class Glob:
    def __init__(self, line: str) -> None:
        tokens = _TOKEN.findall(line.removeprefix("!"))
        while tokens and tokens[-1] == " ":
            tokens.pop()
        names: list[list[str]] = [[]]
        for token in tokens:
            if token in ("/", r"\/"):
                names.append([])
            else:
                names[-1].append(token)
        self.negated, self.folders_only = line.startswith("!"), len(names) > 1 and not names[-1]
        if self.folders_only:
            names.pop()
        parts = [
            _ANY_FOLDERS if len(name) == 1 and name[0].startswith("**") else _name(name) for name in names
        ]
        if parts[-1] == _ANY_FOLDERS:
            parts.append("[^/]+/")
        if len(names) == 1:
            parts.insert(0, _ANY_FOLDERS)
        elif not names[0]:
            del parts[0]
        self.regex = re.compile(_joined(parts, _ANY_FOLDERS))
        """For a path in which every name, even the last, is followed by a slash."""

    def names(self, path: str, is_folder: bool) -> bool:
        return (is_folder or not self.folders_only) and bool(self.regex.fullmatch(f"{path}/"))

    def names_folder_above(self, path: str) -> bool:
        return bool(self.regex.match(path))


def parse_globs(lines: Iterable[str]) -> tuple[Glob, ...]:
    """As in git, a line that is not a valid pattern matches nothing."""
    usable = (line for line in lines if line.strip() and line[0] != "#" and len(line) <= _MAX_LENGTH)
    return tuple(map(Glob, usable))


def covers(globs: Iterable[Glob], file: str) -> bool:
    """Whether the patterns select a file. Unlike in git, `!` can take one file out of a selected folder."""
    selected = by_name = False
    for glob in globs:
        if glob.names(file, is_folder=False):
            selected, by_name = not glob.negated, True
        elif not (glob.negated and by_name) and glob.names_folder_above(file):
            selected, by_name = not glob.negated, False
    return selected


def _name(tokens: list[str]) -> str:
    return f"(?>{_joined([*map(_translated, tokens), '/'], '[^/]*')})"


def _joined(parts: list[str], wildcard: str) -> str:
    """What stands between two wildcards takes its first match for good, so nothing backtracks far."""
    runs = [""]
    for part in parts:
        if part == wildcard:
            runs.append("")
        else:
            runs[-1] += part
    middle = "".join(f"(?>{wildcard}?{run})" for run in runs[1:-1])
    return runs[0] if len(runs) == 1 else f"{runs[0]}{middle}{wildcard}?{runs[-1]}"


def _translated(token: str) -> str:
    if token in ("[", "\\"):
        return _NOTHING
    if token[0] == "[":
        return _brackets(token[1:-1])
    return {"*": "[^/]*", "?": "[^/]"}.get(token[0]) or re.escape(token[-1])


def _brackets(inside: str) -> str:
    members, listed = ("^", inside[1:]) if inside[0] in "!^" else ("", inside)
    for named, first, last in _IN_BRACKETS.findall(listed):
        if first:
            # Of a range that runs backwards, git keeps the first character.
            members += f"{re.escape(first)}-{re.escape(max(first, last))}"
        elif named in _CLASSES:
            members += _CLASSES[named]
        else:
            return _NOTHING
    return f"(?!/)[{members}]"


def pattern_for(file: str) -> str:
    """The pattern that matches this one file, given by its path from the patterns' folder."""
    return "/" + re.sub(r"[][*?\\]| $", r"\\\g<0>", file)
