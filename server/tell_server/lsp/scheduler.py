"""When the models and the other slow providers read, and what they read first."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from lsprotocol import types

from tell_engine.providers import Provider
from tell_server.check.pipeline import NOTHING, Answers
from tell_server.check.providers import encoder
from tell_server.lsp.draft import Draft
from tell_server.lsp.editor import Editor, ProgressBar, download_in_words, with_notices
from tell_server.lsp.snapshot import Snapshot
from tell_server.lsp.worker import NOT_DOWNLOADED, Worker, WorkerError, download, download_size, read, recall

PAUSE = 0.5
"""Seconds without an edit before a provider starts on anything."""
BACK_OFF = (1, 4, 15, 60, 300)
"""Seconds before each new try after a failure. The last also waits until the writer does something."""
IDLE = 300
"""Seconds without work before a worker ends and gives its memory back."""
_SHOW_EVERY = 1.0
_BAR_FROM = 3
"""Steps to go. A bar for fewer would blink at every edit."""
_FOR_THE_TERMINAL = re.compile(r"^cannot download \S+ |(:|, and) run `tell models fetch`.*")


def waiting(snapshot: Snapshot, provider: Provider, answers: Answers, focus: int | None) -> list[Any]:
    """The subjects that a provider has yet to read. Those nearest the writer's attention come first."""
    plan, settings, focus_at = snapshot.plan, snapshot.settings, focus or 0
    own = [request for request in plan.requests.values() if request.provider == provider]
    places = {subject: block for request in own for subject, block in request.places.items()}
    wanted = plan.subjects(provider, optional=settings.inlay_hints)
    # A reading that was carried over an edit is only a stand-in, so its subject must be read again.
    readings = (snapshot.assessment.context.read(name) for name, r in plan.requests.items() if r in own)
    wanted += [subject for each in readings for subject in each]
    if focus is not None and (index := snapshot.block_at(focus)) is not None:
        wanted += plan.including(snapshot.document.blocks[index]).subjects(provider)

    def distance(subject: Any) -> int:
        start, end = places[subject].span if subject in places else (focus_at, focus_at)
        return max(start - focus_at, focus_at - end, 0)

    return sorted((each for each in dict.fromkeys(wanted) if each not in answers.by_subject), key=distance)


def _in_use(drafts: list[Draft]) -> list[Provider]:
    """With the encoder, which only some texts need, so that the writer is asked about one download."""
    settings = [draft.snapshot.settings for draft in drafts if draft.snapshot]
    encoders = [encoder(each) for each in settings if each.uses_models]
    return [*(provider for draft in drafts for provider in draft.providers), *encoders]


class Schedulers:
    """A scheduler for each provider in use, so that one that fails or is slow holds up no other."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._schedulers: dict[Provider, _Scheduler] = {}
        self._drafts: list[Draft] = []
        """The one that the writer touched last comes first."""

    def wake(self, draft: Draft) -> None:
        """The writer is looking at this draft, and it may hold something to read."""
        self.drop(draft)
        self._drafts.insert(0, draft)
        for provider in draft.providers:
            if provider not in self._schedulers:
                self._schedulers[provider] = _Scheduler(self._editor, provider, self._drafts)
            self._schedulers[provider].wake()

    def drop(self, draft: Draft) -> None:
        """The workers stay for a while, since another document is likely to be opened."""
        with suppress(ValueError):
            self._drafts.remove(draft)

    async def download(self, token: types.ProgressToken | None) -> None:
        """`tell.download`. Afterwards every provider starts afresh, so none waits for its next try."""
        bar = ProgressBar(self._editor, "TELL", token)
        worker = Worker("the download", lambda *step: bar.update(download_in_words(*step) or step[0], 0, 0))
        try:
            await worker.call(download, _in_use(self._drafts))
        except WorkerError as error:
            raise WorkerError(f"download failed: {_FOR_THE_TERMINAL.sub('', str(error))}") from None
        finally:
            bar.close()
            await worker.stop()
        while self._schedulers:
            self._schedulers.popitem()[1].task.cancel()
        for draft in self._drafts[::-1]:
            self.wake(draft)

    def end_unused(self) -> None:
        for scheduler in [scheduler for scheduler in self._schedulers.values() if not scheduler.drafts]:
            scheduler.task.cancel()
            del self._schedulers[scheduler.provider]


class _Scheduler:
    def __init__(self, editor: Editor, provider: Provider, open_drafts: list[Draft]) -> None:
        self.editor, self.provider, self._open_drafts = editor, provider, open_drafts
        self._awake = asyncio.Event()
        self._bar = ProgressBar(editor, "TELL")
        self._worker = Worker(provider.name, with_notices(editor, self._show_progress))
        self._failure: str | None = None
        self._failures = 0
        self.task = editor.spawn(self._run())

    @property
    def drafts(self) -> list[Draft]:
        return [draft for draft in self._open_drafts if self.provider in draft.providers]

    def wake(self) -> None:
        self._awake.set()
        self._share(self._failure)

    def _show_progress(self, stage: str, done: int, total: int) -> None:
        self._bar.update(download_in_words(stage, done, total) or stage, done, total)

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
        provider, not_cached, done, shown_at = self.provider, set[Any](), 0, 0.0
        step = provider.step
        while work := await self._next():
            draft, subjects = work
            if not not_cached.issuperset(subjects):
                answers = await self._worker.call(recall, provider, subjects)
                not_cached = set(subjects) - answers.by_subject.keys()
            else:
                if len(subjects) >= _BAR_FROM * step:
                    self._bar.update(provider.stage, done, done + len(subjects))
                answers = await self._worker.call(read, provider, subjects[:step])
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
            if draft.snapshot and draft.snapshot.known is not draft.known:
                draft.check_again()

    async def _next(self) -> tuple[Draft, list[Any]] | None:
        while self.drafts and (wait := max(d.edited_at for d in self.drafts) + PAUSE - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        self._awake.clear()
        for draft in self.drafts:
            snapshot = draft.snapshot if draft.settled.is_set() else None
            if snapshot and (subjects := waiting(snapshot, self.provider, self._answers(draft), draft.focus)):
                return draft, subjects
        return None

    async def _back_off(self, why: str) -> None:
        self._bar.close()
        if why == NOT_DOWNLOADED:
            with suppress(WorkerError):
                why += f", of {await self._worker.call(download_size, _in_use(self._open_drafts))}"
            self._failures = len(BACK_OFF)
        if not self._failures:
            self.editor.warn_once(f"TELL is checking without {self.provider.name} for now: {why}")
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
                draft.learn(self.provider, replace(answers, failure=failure))
                draft.check_again()

    def _answers(self, draft: Draft) -> Answers:
        return draft.known.get(self.provider, NOTHING)

    def _remember(self, draft: Draft, news: Answers) -> None:
        """Answers about what has gone are dropped. After an undo, the cache on disk has the scores."""
        if draft.snapshot and self.provider in draft.providers:
            present = draft.snapshot.plan.subjects(self.provider, optional=True)
            old = self._answers(draft).by_subject
            kept = {subject: old[subject] for subject in present if subject in old}
            draft.learn(self.provider, Answers({**kept, **news.by_subject}, self._failure))
