"""When the models and the other slow sources read, and what they read first."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tell_engine.instruments.predictability import PREDICTABLE
from tell_server.lsp import jobs
from tell_server.lsp.draft import Draft
from tell_server.lsp.editor import Editor
from tell_server.lsp.progress import ProgressBar
from tell_server.lsp.snapshot import Snapshot
from tell_server.lsp.sources import NOTHING, Answers, PairSource, Source, name_of
from tell_server.lsp.worker import Worker, WorkerError

PAUSE = 0.5
"""Seconds without an edit before a source starts on anything."""
BACK_OFF = (1, 4, 15, 60, 300)
"""Seconds before each new try after a failure. The last also waits until the writer does something."""
IDLE = 300
"""Seconds without work before a worker ends and gives its memory back."""
_SHOW_EVERY = 1.0
_READINGS_A_STEP = 16
"""The models take one paragraph a step. A reader's subjects are far quicker, or few."""
_BAR_FROM = 3
"""Steps to go. A bar for fewer would blink at every edit."""


def waiting(snapshot: Snapshot, source: Source, answers: Answers, focus: int | None) -> list[Any]:
    """The subjects that a source has yet to read. Paragraphs nearest the writer's attention come first."""
    wanted: dict[Any, Any] = dict.fromkeys(snapshot.needs[source])
    if not isinstance(source, PairSource):
        return [subject for subject in wanted if subject not in answers.by_subject]

    def distance(text: str) -> int:
        start, end = snapshot.paragraphs[text].span
        return max(start - (focus or 0), (focus or 0) - end, 0)

    if snapshot.settings.heat_map or snapshot.settings.inlay_hints:
        wanted |= snapshot.paragraphs
    places = [finding.start for finding in snapshot.findings if finding.tell is PREDICTABLE]
    at_hand = filter(None, map(snapshot.paragraph_at, places if focus is None else [*places, focus]))
    return sorted({*wanted, *at_hand} - answers.by_subject.keys(), key=distance)


class Scorers:
    """A scorer for each source in use, so that one that fails or is slow holds up no other."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._scorers: dict[Source, _Scorer] = {}
        self._drafts: list[Draft] = []
        """The one that the writer touched last comes first."""

    def wake(self, draft: Draft) -> None:
        """The writer is looking at this draft, and it may hold something to read."""
        self.drop(draft)
        self._drafts.insert(0, draft)
        for source in draft.snapshot.needs if draft.snapshot else ():
            if source not in self._scorers:
                self._scorers[source] = _Scorer(self._editor, source, self._drafts)
            self._scorers[source].wake()

    def drop(self, draft: Draft) -> None:
        """The workers stay for a while, since another document is likely to be opened."""
        with suppress(ValueError):
            self._drafts.remove(draft)

    def end_unused(self) -> None:
        for scorer in [scorer for scorer in self._scorers.values() if not scorer.drafts]:
            scorer.task.cancel()
            del self._scorers[scorer.source]


class _Scorer:
    def __init__(self, editor: Editor, source: Source, open_drafts: list[Draft]) -> None:
        self.editor, self.source, self._open_drafts = editor, source, open_drafts
        self._awake = asyncio.Event()
        self._bar = ProgressBar(editor, "TELL")
        self._worker = Worker(name_of(source), self._bar.update)
        self._failure: str | None = None
        self._failures = 0
        self.task = editor.spawn(self._run())

    @property
    def drafts(self) -> list[Draft]:
        return [
            draft for draft in self._open_drafts if draft.snapshot and self.source in draft.snapshot.needs
        ]

    def wake(self) -> None:
        self._awake.set()
        self._share(self._failure)

    async def _run(self) -> None:
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(IDLE):
                        await self._awake.wait()
                if not self._awake.is_set():
                    await self._worker.stop()
                    await self._awake.wait()
                try:
                    await self._catch_up()
                except WorkerError as error:
                    await self._back_off(str(error))
        finally:
            self._bar.close()
            await self._worker.stop()

    async def _catch_up(self) -> None:
        """In small steps, choosing anew after each, so that an edit makes little work stale."""
        source, not_cached, done, shown_at = self.source, set[str](), 0, 0.0
        step = 1 if isinstance(source, PairSource) else _READINGS_A_STEP
        while work := await self._next():
            draft, subjects = work
            if isinstance(source, PairSource) and not not_cached.issuperset(subjects):
                answers = await self._worker.call(jobs.recall, source, subjects)
                not_cached = set(subjects) - answers.by_subject.keys()
            else:
                if len(subjects) >= _BAR_FROM * step:
                    stage = "scoring paragraphs" if step == 1 else f"reading for the {name_of(source)}"
                    self._bar.update(stage, done, done + len(subjects))
                answers = await self._worker.call(jobs.read, source, subjects[:step])
                done, self._failures = done + step, 0
            for notice in answers.notices:
                self.editor.warn_once(f"TELL: {notice}.")
            # A cache that answers in part does not show that the models will load.
            if not self._failures or len(answers.by_subject) == len(subjects):
                self._share(None)
            if answers.by_subject:
                self._remember(draft, answers)
                # Each check of a long draft takes a while, and an edit would wait behind it.
                if time.monotonic() - shown_at > _SHOW_EVERY:
                    shown_at = time.monotonic()
                    draft.check_again()
        self._bar.close()
        for draft in self.drafts:
            if draft.snapshot and draft.snapshot.heard is not draft.heard:
                draft.check_again()

    async def _next(self) -> tuple[Draft, list[Any]] | None:
        while self.drafts and (wait := max(d.edited_at for d in self.drafts) + PAUSE - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        self._awake.clear()
        for draft in self.drafts:
            snapshot = draft.snapshot if draft.settled.is_set() else None
            if snapshot and (subjects := waiting(snapshot, self.source, self._answers(draft), draft.focus)):
                return draft, subjects
        return None

    async def _back_off(self, why: str) -> None:
        self._bar.close()
        if not self._failures:
            self.editor.warn_once(f"TELL is checking without the {name_of(self.source)} for now: {why}")
        self._failures += 1
        self._share(why)
        await self._worker.stop()
        await asyncio.sleep(BACK_OFF[min(self._failures, len(BACK_OFF)) - 1])
        if self._failures < len(BACK_OFF):
            self._awake.set()

    def _share(self, failure: str | None) -> None:
        self._failure = failure
        for draft in self.drafts:
            if (answers := self._answers(draft)).failure != failure:
                draft.hear(self.source, replace(answers, failure=failure))
                draft.check_again()

    def _answers(self, draft: Draft) -> Answers:
        return draft.heard.get(self.source, NOTHING)

    def _remember(self, draft: Draft, news: Answers) -> None:
        """Answers about what has gone are dropped. After an undo, the cache on disk has the scores."""
        if (snapshot := draft.snapshot) and self.source in snapshot.needs:
            present = (
                snapshot.paragraphs if isinstance(self.source, PairSource) else snapshot.needs[self.source]
            )
            old = self._answers(draft)
            kept = old.about(present) if old.signature == news.signature else {}
            draft.hear(self.source, Answers({**kept, **news.by_subject}, news.signature, self._failure))
