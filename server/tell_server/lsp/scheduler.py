"""When the models and the other slow providers read, and what they read first."""

import asyncio
import math
import re
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from lsprotocol import types

from tell_engine.providers import PAUSE, Provider
from tell_server.check.pipeline import Answers
from tell_server.check.providers import encoder
from tell_server.lsp.draft import Draft
from tell_server.lsp.editor import Editor, ProgressBar, in_words, with_notices
from tell_server.lsp.worker import NOT_DOWNLOADED, Worker, WorkerError, download, download_size, read, recall

BACK_OFF = (1, 4, 15, 60, 300)
"""Seconds before each new try after a failure. The last also waits until the writer does something."""
IDLE = 300
"""Seconds without work before a worker ends and gives its memory back."""
_SHOW_EVERY = 1.0
_BAR_FROM = 3
"""Steps to go. A bar for fewer would blink at every edit."""
_FOR_THE_TERMINAL = re.compile(r"^cannot download \S+ |(:|, and) run `tell models fetch`.*")


def waiting(draft: Draft, provider: Provider, rested: float = math.inf) -> list[Any]:
    """What a provider can read, so many seconds after an edit. What is nearest the writer comes first."""
    if not (snapshot := draft.snapshot) or not draft.settled.is_set():
        return []
    requests, focus = snapshot.plan.requests.items(), draft.focus or 0
    due = {name: each for name, each in requests if each.provider == provider and each.pause <= rested}
    places = {subject: block for request in due.values() for subject, block in request.places.items()}
    wanted: list[Any] = []
    if (draft.hovering or rested < PAUSE) and (index := snapshot.block_at(focus)) is not None:
        in_hand = snapshot.document.blocks[index].prose
        wanted += [subject for subject, block in places.items() if block.prose is in_hand]
    if rested >= PAUSE:
        for name, request in due.items():
            # A reading that was carried over an edit is only a stand-in, so its subject must be read again.
            wanted += [*request.subjects, *snapshot.assessment.context.read(name)]
        wanted += places if snapshot.settings.inlay_hints else ()

    def distance(subject: Any) -> int:
        start, end = places[subject].span if subject in places else (focus, focus)
        return max(start - focus, focus - end, 0)

    known = draft.answers(provider).by_subject
    return sorted((each for each in dict.fromkeys(wanted) if each not in known), key=distance)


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
        worker = Worker("the download", lambda *step: bar.update(in_words(*step), 0, 0))
        try:
            await worker.call(download, _in_use(self._drafts))
        except WorkerError as error:
            raise WorkerError(f"download failed: {_FOR_THE_TERMINAL.sub('', str(error))}") from None
        finally:
            bar.close()
        while self._schedulers:
            self._schedulers.popitem()[1].task.cancel()
        for draft in self._drafts[::-1]:
            self.wake(draft)

    def end_unused(self) -> None:
        in_use = {provider for draft in self._drafts for provider in draft.providers}
        for provider in self._schedulers.keys() - in_use:
            self._schedulers.pop(provider).task.cancel()


class _Scheduler:
    def __init__(self, editor: Editor, provider: Provider, open_drafts: list[Draft]) -> None:
        self.editor, self.provider, self._open_drafts = editor, provider, open_drafts
        self._awake = asyncio.Event()
        self._bar = ProgressBar(editor, "TELL")
        self._worker = Worker(provider.name, with_notices(editor, self._bar.update), IDLE)
        self._failure: str | None = None
        self._failures = 0
        self._timer: asyncio.TimerHandle | None = None
        self.task = editor.spawn(self._run())

    @property
    def drafts(self) -> list[Draft]:
        return [draft for draft in self._open_drafts if self.provider in draft.providers]

    def wake(self) -> None:
        self._awake.set()
        self._share(self._failure)

    async def _run(self) -> None:
        try:
            while True:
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
        while work := self._next():
            draft, subjects = work
            if len(subjects) > 1 and not not_cached.issuperset(subjects):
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

    def _next(self) -> tuple[Draft, list[Any]] | None:
        """If nothing is due, this scheduler is woken when the next pause is over."""
        self._awake.clear()
        rested = time.monotonic() - max((draft.edited_at for draft in self.drafts), default=-math.inf)
        for draft in self.drafts:
            if subjects := waiting(draft, self.provider, rested):
                return draft, subjects
        if self._timer:
            self._timer.cancel()
        plans = (draft.snapshot.plan for draft in self.drafts if draft.snapshot)
        pauses = {PAUSE, *(request.pause for plan in plans for request in plan.requests.values())}
        if waits := [pause - rested for pause in pauses if pause > rested]:
            self._timer = asyncio.get_running_loop().call_later(min(waits), self._awake.set)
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
            if (answers := draft.answers(self.provider)).failure != failure:
                draft.learn(self.provider, replace(answers, failure=failure))
                draft.check_again()

    def _remember(self, draft: Draft, news: Answers) -> None:
        """Answers about what has gone are dropped. After an undo, the cache on disk has the scores."""
        if draft.snapshot and self.provider in draft.providers:
            present = draft.snapshot.plan.subjects(self.provider, optional=True)
            old = draft.answers(self.provider).by_subject
            kept = {subject: old[subject] for subject in present if subject in old}
            draft.learn(self.provider, Answers({**kept, **news.by_subject}, self._failure))
