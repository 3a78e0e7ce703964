"""The action in a real server, driven as an editor without TELL's own client would drive it."""

from pathlib import Path

import pytest
import pytest_asyncio
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from lsp.harness import FILLER, applied, furnish, running, until
from rewriting.mock_model import (
    FLAGGED,
    MENDED,
    response,
    serving,
    share_the_entailment_model,
    without_zebras,
)

pytestmark = pytest.mark.asyncio(loop_scope="module")

DRAFT = f"# 🦓 Notes\r\n\r\n{FLAGGED}\r\n\r\n{FILLER}\r\n"
SUGGEST, ACCEPT = "Suggest a rewrite", "Accept the rewrite"


@pytest.fixture(scope="module")
def served():
    with serving() as model:
        yield model


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def started(tmp_path_factory, served):
    options = {"models": "off", "rewrite": {"url": served.url}}
    workspace = furnish(tmp_path_factory.mktemp("workspace"))
    share_the_entailment_model(workspace / ".cache")
    async with running(workspace, options) as editor:
        yield editor


@pytest.fixture
def model(served):
    """It does not answer until the test lets it."""
    served.requests.clear()
    served.may_answer.clear()
    served.answer = without_zebras
    yield served
    served.may_answer.set()


@pytest.fixture
def editor(started):
    started.client.messages.clear()
    started.client.shown_documents.clear()
    started.heard[types.WORKSPACE_APPLY_EDIT].clear()
    return started


async def waiting(editor, model):
    buffer = editor.open(DRAFT)
    await buffer.choose("zebra", SUGGEST)
    await until(lambda: model.requests)
    return buffer


async def next_message(editor, model):
    model.may_answer.set()
    [message] = await until(lambda: editor.messages)
    return message


async def test_a_rewrite_is_shown_as_a_diff_and_not_applied_to_a_paragraph_edited_since(editor, model):
    buffer = await waiting(editor, model)
    assert "has a rewrite of line 3" in await next_message(editor, model)
    [shown] = await until(lambda: editor.client.shown_documents)
    page = Path(to_fs_path(shown.uri))
    assert f"-{FLAGGED}\n+{MENDED}\n" in page.read_text() and "A model wrote this" in page.read_text()

    buffer.replace("pier.", "pier. It rained.")
    with pytest.raises(JsonRpcException, match="you have edited that paragraph"):
        await buffer.choose("zebra", ACCEPT)
    assert not editor.heard[types.WORKSPACE_APPLY_EDIT] and not page.exists()


async def test_the_writer_goes_on_working_elsewhere_and_the_rewrite_lands_in_its_place(editor, model):
    buffer = await waiting(editor, model)
    buffer.replace("Notes", "Notes\r\n\r\nA yak came first.")
    assert buffer.underlined(await buffer.diagnostics()) == ["yak", "zebra"]
    await next_message(editor, model)
    assert not editor.heard[types.WORKSPACE_APPLY_EDIT] and not editor.client.shown_documents

    await buffer.choose("saucepan", ACCEPT)
    [params] = editor.heard[types.WORKSPACE_APPLY_EDIT]
    assert applied(buffer.text, params.edit.changes[buffer.uri]) == buffer.text.replace(FLAGGED, MENDED)
    assert ACCEPT not in await buffer.actions("zebra")


async def test_the_wait_can_be_cancelled(editor, model):
    buffer = await waiting(editor, model)
    await buffer.choose("zebra", "Stop waiting for the rewrite")
    await until(lambda: not editor.workers())
    assert [title for title in await buffer.actions("zebra") if "rewrite" in title] == [SUGGEST]
    assert not editor.messages


async def test_closing_the_document_ends_the_wait(editor, model):
    (await waiting(editor, model)).close()
    await until(lambda: not editor.workers())
    assert not editor.messages


async def test_a_servers_error_is_one_line_without_live_links(editor, model):
    model.says(response(500, b'{"error": "see\\n[this](command:tell.undo)"}'))
    await waiting(editor, model)
    assert (await next_message(editor, model)).endswith("the error 500: see [this] (command:tell.undo)")


async def test_it_is_not_offered_where_it_could_not_be_applied(editor):
    assert SUGGEST not in await editor.open("# A zebra\n").actions("zebra")
    assert SUGGEST not in await editor.open(FLAGGED, "notes.unknown", "plaintext").actions("zebra")


async def test_the_workspaces_configuration_can_neither_name_an_address_nor_consent(tmp_path, model):
    async with running(furnish(tmp_path)) as editor:
        section = {"rewrite": {"url": model.url, "allow_remote": True}}
        editor.client.set_configuration({"tell": section})
        editor.client.workspace_did_change_configuration(
            types.DidChangeConfigurationParams({"tell": section})
        )
        buffer = editor.open(DRAFT)
        assert SUGGEST not in await buffer.actions("zebra")
        await editor.execute("tell.rewrite", buffer.uri, 2, 0)
        assert "in the initialization option rewrite.url or" in await next_message(editor, model)
        assert not model.requests
