"""Limits on the time and memory that someone else's regular expression may take.

A time-out cannot save memory: the `regex` package writes out every required repeat when it compiles, so a
pattern has to be measured before that. Only the package's own parser reads it exactly as the compiler will.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from importlib import import_module
from typing import Any

import regex

from tell_engine.errors import TellError
from tell_engine.text import Span

PATTERN_SECONDS = 2.0
"""How long one phrase or pattern may take over one block, or over each 200,000 characters of a huge one."""

_SECONDS_A_CHARACTER = 50e-6
_BLOCK_OVERHEAD = 100
"""In characters. Starting a search takes time, however short the block."""


class TimeLimit(threading.local):
    """The processor time that a rulebook's searches share. Each thread has its own.

    One search may take `seconds` for each 200,000 characters. So that many searches cannot each stay just
    under that, they also draw on one balance, which grows only with the amount of text that is read.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = self._balance = seconds

    def allow_for(self, text: str) -> None:
        earned = (len(text) + _BLOCK_OVERHEAD) * _SECONDS_A_CHARACTER
        self._balance = min(self._balance, self._seconds) + earned

    def spans(self, pattern: regex.Pattern[str], text: str, name: str, group: int = 0) -> list[Span]:
        """Where the pattern matches. `name` says in an error what was being searched for."""
        seconds, started = self._seconds * max(1, len(text) // 200_000), time.thread_time()
        try:
            timeout = max(0.0, min(seconds, self._balance))
            spans = [match.span(group) for match in pattern.finditer(text, timeout=timeout)]
        except TimeoutError as error:
            self._balance = self._seconds
            raise TellError(f"{name} ran for more than {seconds:g} s; make it simpler") from error
        except MemoryError as error:
            raise TellError(f"{name} needs too much memory; make it simpler") from error
        self._balance -= time.thread_time() - started
        return spans


_core: Any = import_module("regex._regex_core")
_ONE_CHARACTER = (_core.Any, _core.Character, _core.Property, _core.Range, _core.SetBase)


def compiled_size(pattern: str) -> int:
    """About how many steps the pattern compiles to. Raises ValueError if it could call itself for ever."""
    tree, info = _parse(pattern)
    if _has_call(tree) and _calls_for_ever(tree, info):
        raise ValueError("the pattern can call itself without moving forward in the text")
    return _size(tree)


def _parse(pattern: str, flags: int = 0) -> tuple[Any, Any]:
    source = _core.Source(pattern)
    info = _core.Info(flags, source.char_type)
    info.guess_encoding, source.ignore_space = regex.UNICODE, bool(info.flags & regex.VERBOSE)
    # Newer releases skip more kinds of space in a verbose pattern of version 1.
    if hasattr(source, "use_unicode_space"):
        source.use_unicode_space(bool(info.flags & regex.VERSION1))
    try:
        return _core._parse_pattern(source, info), info
    except _core._UnscopedFlagSet:
        return _parse(pattern, info.global_flags)


def _children(node: Any) -> list[Any]:
    single = [getattr(node, name) for name in ("subpattern", "yes_item", "no_item") if hasattr(node, name)]
    return [*single, *getattr(node, "items", ()), *getattr(node, "branches", ())]


def _descendants(node: Any) -> Iterator[Any]:
    yield node
    for child in _children(node):
        yield from _descendants(child)


def _size(node: Any) -> int:
    copies: int = getattr(node, "min_count", 0) + 1
    return 1 + copies * sum(map(_size, _children(node)))


def _has_call(node: Any) -> bool:
    return any(isinstance(inner, _core.CallGroup) for inner in _descendants(node))


def _calls_for_ever(tree: Any, info: Any) -> bool:
    nodes = list(_descendants(tree))
    # Matching backwards or approximately can undo the progress that the other steps make.
    if info.flags & regex.REVERSE or any(
        isinstance(node, _core.Fuzzy) or (getattr(node, "behind", False) and _has_call(node))
        for node in nodes
    ):
        return True
    calls: dict[int, set[int]] = defaultdict(set)
    for number, node in [(0, tree), *((n.group, n) for n in nodes if isinstance(n, _core.Group))]:
        for name in _opening_calls(node):
            calls[number].add(int(name) if str(name).isdecimal() else info.group_index.get(name, -1))
    try:
        TopologicalSorter(calls).prepare()
    except CycleError:
        return True
    return False


def _opening_calls(node: Any) -> Iterator[str | int]:
    """The groups that may be called before any character has been matched."""
    if isinstance(node, _core.CallGroup):
        yield node.group
    for child in _children(node):
        yield from _opening_calls(child)
        if isinstance(node, _core.Sequence) and _moves_forward(child):
            return


def _moves_forward(node: Any) -> bool:
    if isinstance(node, _core.Branch):
        return all(map(_moves_forward, node.branches))
    required: int = getattr(node, "min_count", 0)
    if required or isinstance(node, _core.Sequence | _core.Group | _core.Atomic):
        return any(map(_moves_forward, _children(node)))
    return isinstance(node, _ONE_CHARACTER)
