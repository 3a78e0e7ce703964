"""When the models read, and what they read first."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from tell_engine.instruments.predictability import PREDICTABLE
from tell_engine.reference import TokenScores
from tell_server.checker import Checker
from tell_server.lsp import jobs
from tell_server.lsp.draft import Draft
from tell_server.lsp.editor import Editor
from tell_server.lsp.progress import ProgressBar
from tell_server.lsp.snapshot import Scores, Snapshot, uses_models
from tell_server.lsp.worker import Worker, WorkerError

PAUSE = 0.5
"""Seconds without an edit before the models start on anything."""
BACK_OFF = (1, 4, 15, 60, 300)
"""Seconds before each new try after a failure. The last also waits until the writer does something."""
IDLE = 300
"""Seconds without work before the worker ends and gives its memory back."""
_SHOW_EVERY = 1.0
_BAR_FROM = 3
"""Paragraphs to read. A bar for fewer would blink at every edit."""


def waiting(snapshot: Snapshot, scores: Scores, focus: int | None) -> list[str]:
    """The paragraphs that the models have yet to read, nearest to the writer's attention first."""

    def distance(text: str) -> int:
        start, end = snapshot.paragraphs[text].span
        return max(start - (focus or 0), (focus or 0) - end, 0)

    everything = snapshot.settings.heat_map or snapshot.settings.inlay_hints
    wanted = set(snapshot.paragraphs if everything else snapshot.sample)
    places = [finding.start for finding in snapshot.findings if finding.tell is PREDICTABLE]
    wanted.update(filter(None, map(snapshot.paragraph_at, places if focus is None else [*places, focus])))
    return sorted(wanted - scores.by_text.keys(), key=distance)


class Scorers:
    """A scorer for each pair in use, so that one folder's bad pair does not hold up another's."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._by_pair: dict[tuple[str, bool], _Scorer] = {}
        self._by_draft: dict[Draft, _Scorer] = {}

    def assign(self, draft: Draft, checker: Checker) -> None:
        key, old = (checker.settings.pair, checker.settings.may_download), self._by_draft.get(draft)
        if uses_models(checker) and key not in self._by_pair:
            self._by_pair[key] = _Scorer(self._editor, *key)
        new = self._by_pair[key] if uses_models(checker) else None
        if new is old:
            return
        self.drop(draft)
        if old and not old.drafts:
            old.task.cancel()
            del self._by_pair[old.pair, old.download]
        if new:
            self._by_draft[draft] = new
            new.drafts.append(draft)
            draft.scores = Scores(failure=new.failure)

    def drop(self, draft: Draft) -> None:
        """The worker stays for a while, since another document is likely to be opened."""
        if scorer := self._by_draft.pop(draft, None):
            scorer.drafts.remove(draft)
            draft.scores = Scores()

    def wake(self, draft: Draft) -> None:
        """This is the draft that the writer is looking at, and it may have paragraphs to read."""
        if scorer := self._by_draft.get(draft):
            scorer.drafts.remove(draft)
            scorer.drafts.insert(0, draft)
            scorer.awake.set()


class _Scorer:
    def __init__(self, editor: Editor, pair: str, download: bool) -> None:
        self.editor, self.pair, self.download = editor, pair, download
        self.drafts: list[Draft] = []
        self.failure: str | None = None
        self.awake = asyncio.Event()
        self._bar = ProgressBar(editor, "TELL")
        self._worker = Worker("model", self._bar.update)
        self._failures = 0
        self.task = editor.spawn(self._run())

    async def _run(self) -> None:
        try:
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.awake.wait(), IDLE)
                if not self.awake.is_set():
                    await self._worker.stop()
                    await self.awake.wait()
                try:
                    await self._catch_up()
                except WorkerError as error:
                    await self._back_off(str(error))
        finally:
            self._bar.close()
            await self._worker.stop()

    async def _catch_up(self) -> None:
        """A paragraph at a time, choosing anew after each, so that an edit makes little work stale."""
        looked_up: set[str] = set()
        done, shown_at = 0, 0.0
        while work := await self._next():
            draft, texts = work
            if len(texts) >= _BAR_FROM and looked_up:
                self._bar.update("scoring paragraphs", done, done + len(texts))
            unseen = [text for text in texts if text not in looked_up]
            new = texts[:1] if texts[0] in looked_up else []
            name, scores = await self._worker.call(jobs.score, self.pair, self.download, unseen, new)
            looked_up = (looked_up.intersection(texts).union(unseen)) - scores.keys()
            done += len(new)
            if new:
                self._failures, self.failure = 0, None
            if scores and draft in self.drafts:
                _remember(draft, name, scores)
                # Each check of a long draft takes a while, and an edit would wait behind it.
                if time.monotonic() - shown_at > _SHOW_EVERY:
                    shown_at = time.monotonic()
                    draft.check_again()
        self._bar.close()
        self._show()

    async def _next(self) -> tuple[Draft, list[str]] | None:
        while self.drafts and (wait := max(d.edited_at for d in self.drafts) + PAUSE - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        self.awake.clear()
        for draft in self.drafts:
            snapshot = draft.snapshot if draft.settled.is_set() else None
            if snapshot and (texts := waiting(snapshot, draft.scores, draft.focus)):
                return draft, texts
        return None

    async def _back_off(self, why: str) -> None:
        self._bar.close()
        if not self._failures:
            self.editor.warn_once(f"TELL is checking without its models, and will try them again: {why}")
        self.failure = why
        for draft in self.drafts:
            if draft.scores.failure != why:
                draft.scores = replace(draft.scores, failure=why)
        self._show()
        await self._worker.stop()
        self._failures += 1
        await asyncio.sleep(BACK_OFF[min(self._failures, len(BACK_OFF)) - 1])
        if self._failures < len(BACK_OFF):
            self.awake.set()

    def _show(self) -> None:
        for draft in self.drafts:
            if draft.snapshot and draft.snapshot.scores is not draft.scores:
                draft.check_again()


def _remember(draft: Draft, pair: str, scores: dict[str, TokenScores]) -> None:
    """Scores of paragraphs that have gone are dropped. After an undo, the cache on disk has them."""
    present = draft.snapshot.paragraphs if draft.snapshot else {}
    kept = draft.scores.by_text if draft.scores.pair == pair else {}
    draft.scores = Scores(pair, {text: kept[text] for text in kept if text in present} | scores)
