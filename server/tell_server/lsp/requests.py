"""Each request waits for the check of the text that it is about, then hands it to a feature."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tell_server.lsp.features.actions import UNDO, Offer, as_action, as_command, offers
from tell_server.lsp.features.heat_map import heat_map
from tell_server.lsp.features.hints import hints
from tell_server.lsp.features.hover import hover
from tell_server.lsp.features.lens import lenses
from tell_server.lsp.features.references import references
from tell_server.lsp.rewrites import pending_offers, rewrite_offers
from tell_server.lsp.session import Session
from tell_server.lsp.snapshot import Snapshot
from tell_server.rewrite.client import chosen


async def on_diagnostic(
    session: Session, params: types.DocumentDiagnosticParams
) -> types.RelatedFullDocumentDiagnosticReport:
    await session.settled(params.text_document.uri)
    draft = session.drafts.get(params.text_document.uri)
    return types.RelatedFullDocumentDiagnosticReport(draft.diagnostics if draft else [])


async def on_hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    uri = params.text_document.uri
    if not (snapshot := await _as_asked(session, uri, hurry=True)):
        return None
    draft = session.drafts[uri]
    draft.focus = snapshot.text.offset(params.position)
    session.schedulers.wake(draft)
    formats = session.editor.can("text_document.hover.content_format") or [types.MarkupKind.Markdown]
    markdown, shown = types.MarkupKind.Markdown in formats, session.editor.wants("tellShowsMessages")
    return hover(snapshot, draft.focus, markdown=markdown, messages_shown=shown)


async def on_references(session: Session, params: types.ReferenceParams) -> list[types.Location]:
    uri = params.text_document.uri
    snapshot = await _as_asked(session, uri, hurry=True)
    return references(snapshot, uri, snapshot.text.offset(params.position)) if snapshot else []


async def on_code_action(
    session: Session, params: types.CodeActionParams
) -> list[types.CodeAction] | list[types.Command]:
    # Editors ask for source actions on every save, and the save waits for the answer.
    if params.context.only and not {"", types.CodeActionKind.QuickFix}.intersection(params.context.only):
        return []
    editor, uri, trigger = session.editor, params.text_document.uri, params.context.trigger_kind
    invoked = trigger == types.CodeActionTriggerKind.Invoked
    snapshot = await _as_asked(session, uri, hurry=invoked)
    if not (draft := session.drafts.get(uri)):
        return []
    offered = offers(snapshot, uri, draft.text.span(params.range), whole_line=invoked) if snapshot else []
    # Offered unasked, the rest would light the bulb on every line.
    asked = trigger != types.CodeActionTriggerKind.Automatic
    if snapshot and (offered or asked) and chosen(session.rewrite_server)["url"]:
        fixes = sum(offer.preferred is not None for offer in offered)
        offered[fixes:fixes] = rewrite_offers(draft, snapshot, draft.text.span(params.range))
    if offered or asked:
        offered[:0] = pending_offers(draft)
    if session.settings.changes and asked:
        offered.append(Offer(f"Undo the change that {session.settings.changes[-1].done}", command=[UNDO]))
    if not (editor.takes_action_literals and editor.can("text_document.code_action.disabled_support")):
        offered = [offer for offer in offered if offer.edits or offer.command]
    if editor.takes_action_literals:
        return [as_action(snapshot, uri, offer) for offer in offered]
    return [as_command(offer, uri, draft.version) for offer in offered]


async def on_code_lens(session: Session, params: types.CodeLensParams) -> list[types.CodeLens]:
    snapshot = await session.settled(params.text_document.uri)
    return lenses(snapshot, params.text_document.uri) if snapshot else []


async def on_inlay_hint(session: Session, params: types.InlayHintParams) -> list[types.InlayHint]:
    snapshot = await _as_asked(session, params.text_document.uri)
    return await session.off_the_loop(hints, snapshot, snapshot.text.span(params.range)) if snapshot else []


async def on_semantic_tokens(session: Session, params: types.SemanticTokensParams) -> types.SemanticTokens:
    snapshot = await _as_asked(session, params.text_document.uri)
    return await session.off_the_loop(heat_map, snapshot) if snapshot else types.SemanticTokens([])


async def _as_asked(session: Session, uri: str, *, hurry: bool = False) -> Snapshot | None:
    """For an answer that holds positions, which would be wrong in any other version of the text."""
    text = session.drafts[uri].text if uri in session.drafts else None
    snapshot = await session.settled(uri, hurry=hurry)
    if snapshot and snapshot.text is not text:
        raise JsonRpcException("The document has changed.", types.LSPErrorCodes.ContentModified)
    return snapshot
