"""`tell.report`. One report is made at a time, in a process of its own."""

import asyncio
from contextlib import closing
from pathlib import Path

from lsprotocol import types

from tell_engine.errors import TellError
from tell_engine.text.formats import format_of
from tell_server.check.batch import CHECKING
from tell_server.lsp.editor import ProgressBar, with_notices
from tell_server.lsp.pages import is_own_page, page_path
from tell_server.lsp.session import Session
from tell_server.lsp.worker import Worker, make_report
from tell_server.output.terminal import counted
from tell_server.workspace.files import common_folder, read_text

_UNTITLED = ("untitled:", "file:")
"""Neovim's name for such a buffer is a file URI without a path."""


async def report(session: Session, token: types.ProgressToken | None) -> dict[str, str]:
    """A request that comes while a report is being made gets that same report."""
    while (running := session.report) and running.cancelling() and not running.done():
        await asyncio.wait([running])
    if running and not running.done():
        return await asyncio.shield(running)
    session.report = asyncio.create_task(_write(session, token))
    return await session.report


class FileCount:
    """The report's progress. The models report stages of their own for each file, which are left out."""

    def __init__(self, bar: ProgressBar) -> None:
        self._bar = bar
        self._checked = self._files = 0

    def update(self, stage: str, done: int, total: int) -> None:
        if stage == CHECKING:
            self._checked, self._files = done, total
        words = f"checked {self._checked} of {counted(self._files, 'file')}"
        if stage.startswith("downloading") or (stage != CHECKING and self._checked == self._files):
            words += f"; {stage}"
        # The work on the workspace as a whole counts as one more file.
        self._bar.update(words, self._checked, self._files + 1)


async def _write(session: Session, token: types.ProgressToken | None) -> dict[str, str]:
    editor, task = session.editor, asyncio.current_task()
    folders, texts = editor.roots, _open_texts(session)
    # A walk of the folders would miss a draft that has never been saved.
    loose = [path for path in texts if not folders or not path.exists()]
    if not folders and not loose:
        raise TellError("there is nothing to report on: open a folder or a document")

    bar = ProgressBar(editor, "TELL report", token, cancel=task.cancel if task else None)
    worker = Worker("the report", with_notices(editor, FileCount(bar).update))
    with closing(bar):
        bar.update("finding the files", 0, 0)
        given = session.given(await editor.configuration(None))
        output = page_path("report.html", folders or loose, all_saved=_are_saved(texts))
        path = await worker.call(make_report, [*folders, *loose], output, texts, given)
    editor.spawn(editor.show(path, external=True))
    return {"path": str(path), "folder": str(common_folder([*folders, *loose]))}


def _open_texts(session: Session) -> dict[Path, str]:
    texts = {}
    for draft in (draft for draft in session.drafts.values() if draft.included):
        if draft.path and not is_own_page(draft.path):
            texts[draft.path] = draft.text.source
        elif not draft.path and draft.uri.startswith(_UNTITLED) and draft.text.source.strip():
            name = draft.name + next(iter(format_of("", draft.language).suffixes), ".txt")
            texts[(session.home_of(draft) or Path.cwd()) / name] = draft.text.source
    return texts


def _are_saved(texts: dict[Path, str]) -> bool:
    try:
        return all(read_text(path) == text for path, text in texts.items())
    except TellError:
        return False
