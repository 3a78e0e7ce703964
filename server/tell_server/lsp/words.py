"""Find References and Rename on a word. The search is done by `word_index`, in another process."""

import asyncio
from collections.abc import Callable, Mapping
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
_Edits = list[types.TextEdit | types.AnnotatedTextEdit | types.SnippetTextEdit]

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
    drafts = _drafts_near(session, session.drafts[uri])
    uses = await _ask(session, drafts, offset, find_uses)
    uris = {path: _uri(path, drafts) for path in dict(uses)}
    return [types.Location(uris[path], where) for path, where in uses]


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
    has_preview = (
        has_versions
        and annotates
        and editor.can("text_document.rename.honors_change_annotations") is not False
    )
    drafts = _drafts_near(session, session.drafts[uri])
    done = await _ask(session, drafts, word.span[0], rename, typed, bool(has_preview))
    if done.name == done.word:
        return None

    edits: dict[str, Any] = {_uri(path, drafts): found for path, found in done.edits.items()}
    created = _add_to_glossary(session, session.drafts[uri], done, edits)
    if news := _left_in_words(done):
        editor.say(news)
    if not has_versions:
        return types.WorkspaceEdit({uri: [edit for edit, _ in found] for uri, found in edits.items()})
    annotations, versions = {}, {draft.uri: draft.version for draft in drafts.values()}
    changes: list[Any] = [types.CreateFile(created)] if created else []
    for target, found in edits.items():
        listed: _Edits = [edit for edit, _ in found]
        if has_preview:
            labels = [f"Check: {doubt}" if doubt else f'Rename to "{done.name}"' for _, doubt in found]
            annotations |= {x: types.ChangeAnnotation(x, x.startswith("Check")) for x in labels}
            listed = [
                types.AnnotatedTextEdit(x, e.range, e.new_text)
                for (e, _), x in zip(found, labels, strict=True)
            ]
        document = types.OptionalVersionedTextDocumentIdentifier(target, versions.get(target))
        changes.append(types.TextDocumentEdit(document, listed))
    return types.WorkspaceEdit(document_changes=changes, change_annotations=annotations or None)


async def _renamable(session: Session, uri: str, position: types.Position) -> Occurrence | None:
    """Not in a heading or a link, which the editor renames itself along with what points to them."""
    from tell_server.check.renames import why_left

    if not (snapshot := await session.as_asked(uri, hurry=True)):
        return None
    path = _path(session.drafts[uri])
    word = await session.off_the_loop(word_at, snapshot.text.offset(position), path, snapshot.document)
    return None if not word or why_left(word, None) else word


def _add_to_glossary(session: Session, draft: Draft, done: "Rename", edits: dict[str, Any]) -> str | None:
    """As one more edit, so that one undo takes it back too. Gives the file's URI if it must be created."""
    from tell_server.config.settings_edit import define, edited

    if not (home := session.home_of(draft)) or not edits:
        return None
    file = session.settings.file_for(home)
    before, can = session.settings.read(file), session.editor.can
    operations = can("workspace.workspace_edit.resource_operations") or ()
    if before is None and not ("create" in operations and can("workspace.workspace_edit.document_changes")):
        return None
    uri, after = (
        session.settings.unsaved(file) or file.as_uri(),
        edited(before or "", file, define(done.terms)),
    )
    edits[uri] = [(difference(Text.of(before or "", session.editor.encoding), after), "")]
    return uri if before is None else None


def _left_in_words(done: "Rename") -> str | None:
    if not done.left:
        return None
    listed = "; ".join(done.left[:_MOST_LISTED])
    more = " Find References on the word lists them all." if done.left[_MOST_LISTED:] else ""
    return f'TELL leaves {counted(len(done.left), "use")} of "{done.word}" for you: {listed}.{more}'


async def _ask(
    session: Session, drafts: Mapping[Path, Draft], offset: int, work: Callable[..., T], *more: object
) -> T:
    """The first of the drafts is the one with the cursor."""
    from tell_server.lsp.word_index import OpenText, Query

    path, draft = next(iter(drafts.items()))
    before = {draft: draft.text for draft in drafts.values()}
    texts = {path: OpenText(draft.text.source, draft.language) for path, draft in drafts.items()}
    given = session.given(draft.configuration)
    query = Query(path, offset, _root_of(session, draft), texts, given, session.editor.encoding)
    # Cancelling the call would end the worker, and lose all that it has parsed.
    answer = await asyncio.shield(session.search(work, query, *more))
    if any(draft.text is not text for draft, text in before.items()):
        raise JsonRpcException("The document has changed.", types.LSPErrorCodes.ContentModified)
    return answer


def _drafts_near(session: Session, draft: Draft) -> dict[Path, Draft]:
    """This draft, and then the other checked files of its folder that are open."""
    root = _root_of(session, draft)
    files = (other for other in session.drafts.values() if other.snapshot and other.uri.startswith("file:"))
    near = {other.path: other for other in files if root and other.path and other.path.is_relative_to(root)}
    return {_path(draft): draft} | near | {_path(draft): draft}


def _root_of(session: Session, draft: Draft) -> Path | None:
    holding = [root for root in session.editor.roots if draft.path and draft.path.is_relative_to(root)]
    return max(holding, key=lambda root: len(root.parts), default=None)


def _path(draft: Draft) -> Path:
    """An untitled draft is given a name that TELL is willing to edit."""
    return draft.path or Path(f"{draft.name}.txt")


def _uri(path: PurePath, drafts: Mapping[Path, Draft]) -> str:
    return drafts[Path(path)].uri if path in drafts else Path(path).as_uri()
