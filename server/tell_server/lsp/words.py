"""Find References and Rename on a word. The search is done by `word_index`, in another process."""

import asyncio
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tell_engine.vocabulary.occurrences import Occurrence, word_at
from tell_server.lsp.draft import Draft
from tell_server.lsp.features.diagnostics import habit_at
from tell_server.lsp.positions import Text
from tell_server.lsp.session import Session
from tell_server.lsp.settings import difference
from tell_server.output.terminal import counted

if TYPE_CHECKING:
    from tell_server.lsp.word_index import Rename

T = TypeVar("T")
_MOST_LISTED = 8


async def on_references(session: Session, params: types.ReferenceParams) -> list[types.Location]:
    from tell_server.lsp.word_index import find_uses

    uri = params.text_document.uri
    if not (snapshot := await session.as_asked(uri, hurry=True)):
        return []
    offset = snapshot.text.offset(params.position)
    word = await session.off_the_loop(word_at, offset, PurePath(), snapshot.document)
    if (habit := habit_at(snapshot, offset, on_a_word=word is not None)) or not word:
        return [types.Location(uri, snapshot.text.range(*span)) for span in habit]
    return await _ask(session, session.drafts[uri], offset, find_uses)


async def on_prepare_rename(session: Session, params: types.PrepareRenameParams) -> types.Range | None:
    word = await _renamable(session, params.text_document.uri, params.position)
    return session.drafts[params.text_document.uri].text.range(*word.span) if word else None


async def on_rename(session: Session, params: types.RenameParams) -> types.WorkspaceEdit | None:
    from tell_server.lsp.word_index import rename

    editor, uri, typed = session.editor, params.text_document.uri, params.new_name.strip()
    if not (word := await _renamable(session, uri, params.position)):
        return None
    has_versions = editor.can("workspace.workspace_edit.document_changes")
    annotates = editor.can("workspace.workspace_edit.change_annotation_support") is not None
    declines = editor.can("text_document.rename.honors_change_annotations") is False
    has_preview = bool(has_versions and annotates and not declines)
    done = await _ask(session, session.drafts[uri], word.span[0], rename, typed, has_preview)
    if notice := _notice(done):
        editor.say(notice)
    if not done.edits or done.name == done.word:
        return None

    changes: list[Any] = _add_to_glossary(session, session.drafts[uri], done)
    if not has_versions:
        return types.WorkspaceEdit({uri: [edit for edit, _ in found] for uri, found in done.edits.items()})
    annotations = {}
    for target, found in done.edits.items():
        edits: list[Any] = []
        for edit, doubt in found:
            label = doubt[:1].upper() + doubt[1:] or f'Rename to "{done.name}"'
            annotations[label] = types.ChangeAnnotation(label, needs_confirmation=bool(doubt))
            edits.append(types.AnnotatedTextEdit(label, edit.range, edit.new_text) if has_preview else edit)
        version = session.drafts[target].version if target in session.drafts else None
        document = types.OptionalVersionedTextDocumentIdentifier(target, version)
        changes.append(types.TextDocumentEdit(document, edits))
    return types.WorkspaceEdit(None, changes, annotations if has_preview else None)


def _notice(done: "Rename") -> str:
    """An editor shows a preview only if some use is doubtful. Otherwise the writer is told what changed."""
    doubts = [doubt for found in done.edits.values() for _, doubt in found]
    sentences = []
    if doubts and not any(doubts):
        sentences.append(f"TELL renames {counted(len(doubts), 'use')} in {counted(len(done.edits), 'file')}.")
    if done.left:
        listed, count = "; ".join(done.left[:_MOST_LISTED]), counted(len(done.left), "use")
        sentences.append(f'TELL leaves {count} of "{done.word}" for you: {listed}.')
    if done.left[_MOST_LISTED:]:
        sentences.append("Find References on the word lists them all.")
    return " ".join(sentences)


async def _renamable(session: Session, uri: str, position: types.Position) -> Occurrence | None:
    """Not in a heading or a link, which the editor renames itself along with what points to them."""
    from tell_server.check.renames import why_left

    if not (snapshot := await session.as_asked(uri, hurry=True)):
        return None
    path = _path(session.drafts[uri])
    word = await session.off_the_loop(word_at, snapshot.text.offset(position), path, snapshot.document)
    return None if not word or why_left(word, None) else word


def _add_to_glossary(session: Session, draft: Draft, done: "Rename") -> list[types.CreateFile]:
    """As one more edit, so that one undo takes it back too. The settings file may have to be created."""
    from tell_server.config.settings_edit import define, edited

    if not (home := session.home_of(draft)):
        return []
    file, can = session.settings.file_for(home), session.editor.can
    before, uri = session.settings.read(file), session.settings.unsaved(file) or file.as_uri()
    operations = can("workspace.workspace_edit.resource_operations") or ()
    if before is None and not ("create" in operations and can("workspace.workspace_edit.document_changes")):
        return []
    after = edited(before or "", file, define(done.terms))
    done.edits[uri] = [(difference(Text.of(before or "", session.editor.encoding), after), "")]
    return [types.CreateFile(uri)] if before is None else []


async def _ask(session: Session, draft: Draft, offset: int, work: Callable[..., T], *more: object) -> T:
    """About the draft's workspace folder, with the unsaved text of its open files."""
    from tell_server.lsp.word_index import OpenText, Query

    holding = [root for root in session.editor.roots if draft.path and draft.path.is_relative_to(root)]
    root = max(holding, key=lambda root: len(root.parts), default=None)
    files = (other for other in session.drafts.values() if other.snapshot and other.uri.startswith("file:"))
    near = [other for other in files if root and _path(other).is_relative_to(root)]
    before = {each: each.text for each in (*near, draft)}
    texts = {_path(each): OpenText(each.text.source, each.language, each.uri) for each in before}
    given = session.given(draft.configuration)
    query = Query(_path(draft), offset, root, texts, given, session.editor.encoding)
    # Cancelling the call would end the worker, and lose all that it has parsed.
    answer = await asyncio.shield(session.search(work, query, *more))
    if any(each.text is not text for each, text in before.items()):
        raise JsonRpcException("The document has changed.", types.LSPErrorCodes.ContentModified)
    return answer


def _path(draft: Draft) -> Path:
    """An untitled draft is given a name that TELL is willing to edit."""
    return draft.path or Path(f"{draft.name}.txt")
