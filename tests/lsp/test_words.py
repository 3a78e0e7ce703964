"""Find References, Rename and the glossary, through a real server."""

import tomllib
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from lsp.harness import applied, position_in, running, until
from tell_server.lsp.editor import path_of
from vocabulary.test_meanings import MONEY, RIVER
from vocabulary.workspace import share_the_encoder, write

pytestmark = pytest.mark.asyncio

DRAFT = "# The gate\r\n\r\nThe 🦓 waits at a gate, by [the gate](b.md) and `gate`.\r\n"
OTHER = "\ufeffGates are slow. See [it](a.md#the-gate).\n\n> We shut the gate and went home.\n"
EDITS = {"documentChanges": True, "resourceOperations": ["create"]}
WITH_PREVIEW = {"workspace": {"workspaceEdit": EDITS | {"changeAnnotationSupport": {}}}}


def at(buffer, words):
    return buffer.id, position_in(buffer.text, buffer.text.index(words))


async def references(buffer, words):
    context = types.ReferenceContext(include_declaration=True)
    found = await buffer.editor.client.text_document_references_async(
        types.ReferenceParams(context, *at(buffer, words))
    )
    return [(path_of(each.uri).name, each.range.start.line, each.range.start.character) for each in found]


async def rename(buffer, words, name):
    return await buffer.editor.client.text_document_rename_async(types.RenameParams(*at(buffer, words), name))


def text_after(edit, path: Path, before: str, ticked=lambda edit: True) -> str:
    changes = [change for change in edit.document_changes if isinstance(change, types.TextDocumentEdit)]
    [own] = [change for change in changes if change.text_document.uri == path.as_uri()]
    return applied(before, list(filter(ticked, own.edits)))


async def test_references_cover_unsaved_text_and_follow_the_files_on_disk(tmp_path):
    async with running(write(tmp_path, {"a.md": "Old gate.", "b.md": OTHER})) as editor:
        buffer = editor.open(DRAFT, "a.md")
        here = [("a.md", 0, 6), ("a.md", 2, 18), ("a.md", 2, 32)]
        assert await references(buffer, "gate,") == [*here, ("b.md", 0, 0), ("b.md", 2, 14)]
        write(tmp_path, {"b.md": "Nothing.", "c.md": "They gated it."})
        assert await references(buffer, "gate,") == [*here, ("c.md", 0, 5)]
        assert await references(buffer, "gate`") == []


async def test_a_rename_changes_the_prose_and_the_glossary_and_lists_what_it_leaves(tmp_path):
    can = {"workspace": {"workspaceEdit": EDITS}}
    async with running(write(tmp_path, {"a.md": DRAFT, "b.md": OTHER}), other_capabilities=can) as editor:
        buffer = editor.open(DRAFT, "a.md")
        prepare = editor.client.text_document_prepare_rename_async
        places = [
            await prepare(types.PrepareRenameParams(*at(buffer, w))) for w in ("gate\r", "gate]", "gate,")
        ]
        assert [place and buffer.text[slice(*buffer.span(place))] for place in places] == [None, None, "gate"]

        edit = await rename(buffer, "gate,", "entry")
        assert text_after(edit, tmp_path / "a.md", DRAFT) == DRAFT.replace("a gate", "an entry")
        assert text_after(edit, tmp_path / "b.md", OTHER[1:]) == OTHER[1:].replace("Gates", "Entries")
        assert edit.document_changes[0] == types.CreateFile((tmp_path / "tell.toml").as_uri())
        settings = tomllib.loads(text_after(edit, tmp_path / "tell.toml", ""))
        assert settings == {"glossary": [{"term": "entry", "replaces": ["gate"]}]}
        assert await until(lambda: editor.messages) == [
            "TELL renames 2 uses in 2 files. "
            'TELL leaves 3 uses of "gate" for you: a.md:1 (a link points to this heading); '
            "a.md:3 (it is in a link or in brackets); b.md:3 (it is quoted)."
        ]
        for name, why in (("~entry", "takes the models"), ("*entry*", "cannot be a new name")):
            with pytest.raises(JsonRpcException, match=why):
                await rename(buffer, "gate,", name)


async def test_a_rename_can_keep_to_one_phrase_and_take_the_name_in_any_form(tmp_path):
    text = "Operator gates, the lint gate, and an operator gate."
    async with running(write(tmp_path, {"a.md": text}), other_capabilities=WITH_PREVIEW) as editor:
        edit = await rename(editor.open(text, "a.md"), "gates", "~~approvals")
    assert (
        text_after(edit, tmp_path / "a.md", text)
        == "Operator approvals, the lint gate, and an operator approval."
    )
    settings = tomllib.loads(text_after(edit, tmp_path / "tell.toml", ""))
    assert settings == {"glossary": [{"term": "approval", "replaces": ["operator [gate]"]}]}


async def test_a_rename_keeps_to_the_meaning_under_the_cursor(tmp_path):
    share_the_encoder(tmp_path / ".cache")
    text = "\n\n".join([*MONEY, *RIVER])
    shores = "\n\n".join([*MONEY, *(line.replace("bank", "shore") for line in RIVER)])
    settings = 'pair = "own/observer,own/performer"\n'
    write(tmp_path, {"a.md": text, "tell.toml": settings})
    async with running(tmp_path, {}, other_capabilities=WITH_PREVIEW) as editor:
        buffer = editor.open(text, "a.md")
        edit = await rename(buffer, "bank of", "shore")
        assert await rename(buffer, "bank of", "~shore") == edit
    assert text_after(edit, tmp_path / "a.md", text) == text.replace("bank", "shore")
    ticked = {name for name, note in edit.change_annotations.items() if not note.needs_confirmation}
    assert text_after(edit, tmp_path / "a.md", text, lambda each: each.annotation_id in ticked) == shores
    # The writer may untick any use, so the glossary must not flag the phrases that were only guessed.
    [entry] = tomllib.loads(text_after(edit, tmp_path / "tell.toml", settings))["glossary"]
    assert entry == {"term": "shore", "replaces": ["left [bank]"]}
    async with running(tmp_path, {}, other_capabilities={"workspace": {"workspaceEdit": EDITS}}) as editor:
        edit = await rename(editor.open(text, "a.md"), "bank of", "~shore")
    assert text_after(edit, tmp_path / "a.md", text) == shores


async def test_the_preview_still_asks_when_the_uses_make_one_group(tmp_path):
    share_the_encoder(tmp_path / ".cache")
    text = "The savings bank lends money.\n\nThe retail bank lends money.\n\nA savings bank lends us money."
    write(tmp_path, {"a.md": text, "tell.toml": 'pair = "own/observer,own/performer"\n'})
    async with running(tmp_path, {}, other_capabilities=WITH_PREVIEW) as editor:
        edit = await rename(editor.open(text, "a.md"), "bank", "lender")
    assert {name: note.needs_confirmation for name, note in edit.change_annotations.items()} == {
        'Rename to "lender"': False,
        "It may have another meaning, as in: retail bank": True,
    }


async def test_a_term_has_a_hover_and_an_old_wording_a_quick_fix(tmp_path):
    glossary = 'glossary = [{term = "approval", definition = "A *yes* from Ops.", replaces = ["gate"]}]'
    async with running(write(tmp_path, {"tell.toml": glossary})) as editor:
        buffer = editor.open("Two approvals and a gate.")
        assert await buffer.hover("approvals") == r"**Glossary: approval.** A \*yes\* from Ops."
        assert buffer.underlined(await buffer.diagnostics(), "glossary") == ["gate"]
        fix = (await buffer.actions("gate"))["Replace “a gate” with “an approval”"]
        assert applied(buffer.text, fix.edit.changes[buffer.uri]) == "Two approvals and an approval."
