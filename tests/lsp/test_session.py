"""The everyday path, through a real server."""

import json
import subprocess
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from lsp.harness import FILLER, TELL, Editor, applied, furnish, running, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_open_edit_hover_close(editor: Editor) -> None:
    buffer = editor.open("Let us delve into the logs.\n")
    [found] = [d for d in await buffer.diagnostics() if d.code == "gpt.delve"]
    assert (found.source, buffer.underlined([found], "gpt")) == ("tell", ["delve into"])

    buffer.replace("logs", "zebra")
    assert buffer.underlined(await buffer.diagnostics()) == ["zebra"]
    assert "Machines love stripes." in await buffer.hover("zebra")
    assert "LLR +2.5" in await buffer.hover("zebra")

    buffer.close()
    await until(lambda: not buffer.published[-1].diagnostics)
    assert await buffer.hover("zebra") is None


async def test_after_an_edit_the_findings_are_those_of_tell_check(editor: Editor) -> None:
    buffer = editor.open(f"# Notes 🦓\r\n\r\n{FILLER}\r\n\r\n- a yak\r\n- 🦓 a pony\r\n", "same.md")
    await buffer.diagnostics()
    buffer.replace("pony", "**zebra**\r\n  crossing, and we delve into it. I hope this helps!")
    seen = [
        (d.code, *buffer.span(d.range), d.message, d.severity.name.lower())
        for d in await buffer.diagnostics()
    ]

    (editor.root / "same.md").write_bytes(buffer.text.encode())
    command = [*TELL, "check", "--no-models", "--format", "json", "same.md"]
    [document] = json.loads(subprocess.run(command, cwd=editor.root, capture_output=True).stdout)["documents"]
    findings = [(f["rule"], f["start"], f["end"], f["message"], f["severity"]) for f in document["findings"]]
    assert seen[: len(findings)] == findings
    steps = [(s["rule"], s["start"], f"Next step: {s['message']}", "information") for s in document["steps"]]
    assert [(code, start, *rest) for code, start, _, *rest in seen[len(findings) :]] == steps != []
    assert {"house.yak", "house.zebra", "chatbot.hope-this-helps"} <= {code for code, *_ in seen}
    status = await buffer.status()
    assert (status.band, status.total) == (
        document["band"],
        pytest.approx(document["total"], abs=1e-5),
    )


async def test_severity_follows_the_evidence(editor: Editor) -> None:
    found = await editor.open("A zebra met a yak.").diagnostics()
    assert {d.code: d.severity.name for d in found} == {"house.zebra": "Warning", "house.yak": "Information"}


async def test_a_fix_after_an_emoji_replaces_the_right_text(editor: Editor) -> None:
    buffer = editor.open("👩‍👩‍👧 and 🦓: **Zebra time**.\n")
    fix = (await buffer.actions("Zebra"))["Replace “Zebra” with “Horse”"]
    assert fix.is_preferred
    assert applied(buffer.text, fix.edit.changes[buffer.uri]) == "👩‍👩‍👧 and 🦓: **Horse time**.\n"


async def test_saving_is_offered_no_actions(editor: Editor) -> None:
    assert await editor.open("A zebra.").actions("zebra", only=["source.fixAll"]) == {}


async def test_the_lens_opens_the_arithmetic(editor: Editor) -> None:
    buffer = editor.open(f"{FILLER} A zebra watched.\n")
    [lens], status = await buffer.lenses(), await buffer.status()
    assert lens.command.title.startswith(f"TELL: {status.band} {status.total:+.1f} · ")

    page = Path((await editor.execute(lens.command.command, *lens.command.arguments))["path"])
    assert "pack.house" in page.read_text()
    await until(lambda: page.as_uri() in [shown.uri for shown in editor.client.shown_documents])
    assert await editor.open("A zebra.", page).diagnostics() == []


async def test_hints_and_the_heat_map_are_off_by_default(editor: Editor) -> None:
    buffer, client = editor.open(f"{FILLER} A zebra watched.\n"), editor.client
    whole = types.InlayHintParams(buffer.id, buffer.range(0, len(buffer.text)))
    assert not await client.text_document_inlay_hint_async(whole)
    tokens = await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(buffer.id))
    assert not tokens.data


@pytest.mark.parametrize(
    ("name", "language", "found"),
    [
        ("untitled:Untitled-1", "markdown", []),
        ("untitled:Untitled-2", "plaintext", ["zebra"]),
        ("notes.txt", "markdown", ["zebra"]),
        ("notes.md", "plaintext", []),
    ],
)
async def test_an_indent_is_code_only_in_markdown(
    editor: Editor, name: str, language: str, found: list[str]
) -> None:
    buffer = editor.open("A yak.\n\n    A zebra.\n", name, language)
    assert buffer.underlined(await buffer.diagnostics()) == ["yak", *found]


async def test_a_client_that_pulls_is_not_pushed_to(tmp_path: Path) -> None:
    async with running(furnish(tmp_path), pull=True) as editor:
        assert editor.capabilities.diagnostic_provider
        buffer = editor.open("A yak.")
        buffer.replace("yak", "zebra")
        assert buffer.underlined(await buffer.pull()) == ["zebra"]

        furnish(tmp_path, 'rules = {house = "off"}')
        editor.changed_on_disk(tmp_path / "tell.toml")
        await until(lambda: editor.heard[types.WORKSPACE_DIAGNOSTIC_REFRESH])
        assert buffer.underlined(await buffer.pull()) == []
        assert buffer.published == []


async def test_a_simple_client_is_pushed_to_and_gets_its_fixes_as_commands(tmp_path: Path) -> None:
    """This one offers to pull, but cannot be told to pull again, and takes no code action literals."""
    simple = {"workspace": {"applyEdit": True}, "textDocument": {"diagnostic": {}}}
    async with running(furnish(tmp_path), other_capabilities=simple) as editor:
        assert (editor.capabilities.diagnostic_provider, editor.capabilities.code_action_provider) == (
            None,
            True,
        )
        buffer = editor.open("🦓 A zebra met a yak.")
        await buffer.choose("yak", "Turn off house.yak in this project")
        await buffer.comes_to_underline(["zebra"])

        fix = (await buffer.actions("zebra"))["Replace “zebra” with “horse”"]
        await editor.execute(fix.command, *fix.arguments)
        [asked] = editor.heard[types.WORKSPACE_APPLY_EDIT]
        assert applied(buffer.text, asked.edit.changes[buffer.uri]) == "🦓 A horse met a yak."
        buffer.replace("🦓 ", "")
        with pytest.raises(JsonRpcException, match="the document has changed"):
            await editor.execute(fix.command, *fix.arguments)


async def test_a_client_that_does_not_pull_is_not_offered_it(editor: Editor) -> None:
    assert editor.capabilities.diagnostic_provider is None


async def test_quick_edits_are_checked_once_and_a_hover_does_not_wait(tmp_path: Path) -> None:
    async with running(furnish(tmp_path), debounce=10_000) as editor:
        buffer = editor.open("A ")
        await buffer.diagnostics()
        buffer.splice((2, 2, "z"))
        params = types.InlayHintParams(buffer.id, buffer.range(0, 3))
        asked = editor.client.protocol.send_request(types.TEXT_DOCUMENT_INLAY_HINT, params)
        for letter in "ebra":
            buffer.splice((len(buffer.text), len(buffer.text), letter))
        assert "A zebra." in await buffer.hover("zebra")
        assert [params.version for params in buffer.published] == [1, buffer.version]

        await until(asked.done)
        assert isinstance(error := asked.exception(), JsonRpcException)
        assert error.code == types.LSPErrorCodes.ContentModified
