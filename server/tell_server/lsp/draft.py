"""An open document, and how far the server has caught up with it."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any
from uuid import uuid4

from lsprotocol import types

from tell_engine.providers import Provider
from tell_engine.rewriting.excerpt import Excerpt
from tell_engine.text.formats import UNKNOWN
from tell_engine.text.left_out import reads_as_sentences
from tell_server.check.pipeline import NOTHING, Answers, Known
from tell_server.config.settings import Settings, format_for, is_included
from tell_server.lsp.features.diagnostics import Diagnostic
from tell_server.lsp.positions import Text
from tell_server.lsp.settings import InForce
from tell_server.lsp.snapshot import Snapshot

_OPENING = 2000
"""The characters that decide whether a file holds prose."""


@dataclass(eq=False)
class PendingRewrite:
    """A rewrite that the writer has asked for, and has not yet accepted or refused."""

    old: Excerpt
    task: asyncio.Task[object] | None = None
    new: str | None = None
    """None while the model is at work."""
    note: str = ""
    page: Path | None = None
    """The diff, once it has been written for the editor to show."""
    id: str = field(default_factory=lambda: uuid4().hex)
    """So that a button left over from one rewrite cannot accept the next."""

    def drop(self) -> None:
        if self.task and self.task is not asyncio.current_task():
            self.task.cancel()
        if self.page:
            self.page.unlink(missing_ok=True)


@dataclass(eq=False)
class Draft:
    """The session owns it, and takes it through these states. Only the event loop's thread changes it.

        open ──▶ waiting ──timer──▶ due ──▶ being checked ──▶ settled
                    ▲                ▲            │              │
                    │                └────────────┼─ other news ─┤
                    └─────────── edit ────────────┴──────────────┘

    A check that an edit overtakes is kept as `snapshot`, for the next one to reuse, but is not announced.
    Other news is a reading or a change of settings. The text is the same then, so `settled` stays set.

    Besides the session, only two change it: a scheduler hands in readings through `learn`, and the rewrite
    commands keep `rewrite`.
    """

    uri: str
    path: Path | None
    language: str
    """The id that the editor gives it."""
    text: Text
    version: int
    configuration: Mapping[str, Any] = field(default_factory=dict)
    """The editor's `tell` section for this document."""
    focus: int | None = None
    """The offset of the last edit or hover."""
    hovering: bool = False
    """Whether it is that of a hover."""
    edited_at: float = float("-inf")
    known: Known = field(default_factory=dict)
    """Replaced and never changed, since a check may be reading it."""
    stale: bool = False
    """Set when a file that the check looks at, such as a manifest, may have changed on disk."""

    setup: InForce | None = None
    snapshot: Snapshot | None = None
    """The last check, perhaps of an earlier text. None for a file that is not to be checked."""
    diagnostics: list[Diagnostic] = field(default_factory=list)
    rewrite: PendingRewrite | None = None

    due: asyncio.Event = field(default_factory=asyncio.Event)
    """Set to have it checked."""
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    """Set while the snapshot is of the present text, and once it is closed."""
    _timer: asyncio.TimerHandle | None = None

    def edit(self, change: types.TextDocumentContentChangeEvent) -> None:
        self.text, self.edited_at, self.hovering = self.text.edited(change), time.monotonic(), False
        if isinstance(change, types.TextDocumentContentChangePartial):
            self.focus = self.text.offset(change.range.start) + len(change.text.rstrip())
        self.settled.clear()

    @property
    def name(self) -> str:
        return self.path.name if self.path else PurePosixPath(self.uri.partition(":")[2]).name or "Untitled"

    @property
    def included(self) -> bool:
        """Source code is checked only when the settings include it. An unknown type is read as plain text."""
        settings = self.setup.checker.settings if self.setup else Settings()
        # VS Code calls every file without a suffix plain text, and it may be a key or a list of names.
        if self.path and not self.path.suffix and self.language == "plaintext":
            return is_included(self.path, settings) or reads_as_sentences(self.text.source[:_OPENING])
        unknown = format_for(self.path, settings, self.language) == UNKNOWN
        return unknown or is_included(self.path, settings, self.language)

    @property
    def providers(self) -> list[Provider]:
        return self.snapshot.plan.providers if self.snapshot else []

    def answers(self, provider: Provider) -> Answers:
        return self.known.get(provider, NOTHING)

    def learn(self, provider: Provider, answers: Answers) -> None:
        in_use = {other: self.known[other] for other in self.providers if other in self.known}
        self.known = in_use | {provider: answers}

    def replace_rewrite(self, rewrite: PendingRewrite | None) -> None:
        if self.rewrite:
            self.rewrite.drop()
        self.rewrite = rewrite

    def withdraw(self, rewrite: PendingRewrite) -> None:
        """Unless another has taken its place."""
        if self.rewrite is rewrite:
            self.replace_rewrite(None)

    def check_after(self, delay: float) -> None:
        """In place of any check that was planned."""
        if self._timer:
            self._timer.cancel()
        self.due.clear()
        self._timer = asyncio.get_running_loop().call_later(delay, self._ring)

    def check_again(self) -> None:
        """For news that is not an edit. A check that is planned already will take it in."""
        if not self._timer:
            self.due.set()

    def _ring(self) -> None:
        self._timer = None
        self.due.set()
