"""`tell.report`, which runs in a process of its own."""

import asyncio
import os
from concurrent.futures import Future
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from lsp.harness import FILLER, Editor, furnish, gone, running, until
from tell_server.lsp.editor import with_notices
from tell_server.lsp.report_command import FileCount

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def held_report(editor: Editor, token: str) -> tuple[Future[object], psutil.Process]:
    """A report whose process has been stopped in its tracks, so that it cannot finish first."""
    editor.client.progress_reports[token] = []
    params = types.ExecuteCommandParams("tell.report", work_done_token=token)
    # Not the async call, which sends nothing until it is awaited.
    answer = editor.client.protocol.send_request(types.WORKSPACE_EXECUTE_COMMAND, params, msg_id=token)
    [worker] = await until(
        lambda: [child for child in editor.process.children() if "the report" in child.cmdline()]
    )
    worker.suspend()
    return answer, worker


async def test_the_report_holds_unsaved_text_and_is_shown(editor: Editor) -> None:
    for name, animal in (("closed.md", "heron"), ("open.md", "badger")):
        (editor.root / name).write_text(f"{FILLER} A zebra met a {animal}.")
    editor.open(f"{FILLER} A zebra met an otter. \ud83e", "open.md")
    editor.open(f"{FILLER} A zebra met a stoat.", "never-saved.md")
    editor.open(f"{FILLER} A zebra met a vole.", "untitled:Untitled-1")

    written, second = await asyncio.gather(editor.execute("tell.report"), editor.execute("tell.report"))
    assert (second, written["folder"]) == (written, str(editor.root))
    path = Path(written["path"])
    page = path.read_text(encoding="utf-8")
    met = [animal for animal in ("heron", "badger", "otter", "stoat", "vole") if animal in page]
    assert met == ["heron", "otter", "stoat", "vole"]

    [shown] = await until(lambda: editor.client.shown_documents)
    assert (shown.uri, shown.external) == (path.as_uri(), True)
    [bar] = editor.client.progress_reports.values()
    assert (bar[0].cancellable, bar[-1].kind) == (True, "end")
    assert 'data-path="closed.md"' in page
    steps = [(step.message, step.percentage) for step in bar[:-1]]
    assert {("checked 1 of 4 files", 20), ("checked 4 of 4 files", 80)} <= {*steps}
    percentages = [step.percentage for step in bar[:-1]]
    assert percentages == sorted(percentages)
    assert editor.workers() == []


@pytest.mark.parametrize("killed", [False, True])
async def test_no_unsaved_text_stays_on_disk_once_the_server_has_stopped(
    tmp_path: Path, killed: bool
) -> None:
    (tmp_path / "a.md").write_text(FILLER)
    async with running(furnish(tmp_path)) as editor:
        saved = Path((await editor.execute("tell.report"))["path"])
        buffer = editor.open(f"{FILLER} A zebra met a stoat.", "a.md")
        unsaved = Path((await editor.execute("tell.report"))["path"])
        await editor.execute("tell.arithmetic", buffer.uri)
        assert "stoat" in unsaved.read_text(encoding="utf-8")
        if killed:
            editor.process.kill()
            await until(lambda: not unsaved.parents[1].exists() and editor.client._server.returncode)
    assert list(filter(Path.is_file, (tmp_path / ".cache/pages").rglob("*"))) == [saved]
    os.utime(saved, (0, 0))
    async with running(tmp_path):
        assert not saved.exists()


async def test_only_files_move_the_progress_bar() -> None:
    steps = []
    count = with_notices(None, FileCount(SimpleNamespace(update=lambda *step: steps.append(step))).update)
    for step in [("checking", 0, 3), ("downloading a/b", 10**6, 10**8), ("judging figures of speech", 9, 9)]:
        count(*step)
    assert steps == [
        ("checked 0 of 3 files", 0, 4),
        ("checked 0 of 3 files; downloading a/b, 1 of 100 MB", 0, 4),
        ("checked 0 of 3 files", 0, 4),
    ]


@pytest.mark.parametrize("how", ["request", "progress"])
async def test_a_report_holds_up_no_edit_and_can_be_cancelled(editor: Editor, how: str) -> None:
    answer, worker = await held_report(editor, how)
    buffer = editor.open("A yak.")
    assert buffer.underlined(await buffer.diagnostics()) == ["yak"]

    if how == "request":
        editor.client.cancel_request(types.CancelParams(how))
    else:
        editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(how))
    with pytest.raises(JsonRpcException) as refusal:
        await asyncio.wrap_future(answer)
    assert refusal.value.code == types.LSPErrorCodes.RequestCancelled
    assert gone(worker)
    assert editor.client.progress_reports[how][-1].kind == "end"


async def test_a_report_that_crashes_says_so(editor: Editor) -> None:
    answer, worker = await held_report(editor, "crash")
    worker.kill()
    with pytest.raises(JsonRpcException, match="the process for the report stopped unexpectedly"):
        await asyncio.wrap_future(answer)


async def test_broken_settings_are_named_in_place_of_an_empty_report(editor: Editor) -> None:
    (editor.root / "a.md").write_text(FILLER)
    (editor.root / "tell.toml").write_text("rules = {")
    with pytest.raises(JsonRpcException, match=r"no report was made: .*tell\.toml"):
        await editor.execute("tell.report")
