"""The server's answer to each request and command.

A request waits for the check of the text that it is about, then hands it to a feature.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from tell_engine.errors import TellError
from tell_server.config.settings import settings_for
from tell_server.lsp import rewrites
from tell_server.lsp.draft import Draft
from tell_server.lsp.features import actions
from tell_server.lsp.features.actions import ALLOW, EDIT, EXCLUDE, RESTORE, THIS_FILE, TURN_OFF, UNDO, Offer
from tell_server.lsp.features.figures import hints
from tell_server.lsp.features.heat_map import heat_map
from tell_server.lsp.features.hover import hover
from tell_server.lsp.features.lens import ARITHMETIC, arithmetic, lenses
from tell_server.lsp.pages import write_page
from tell_server.lsp.report_command import report
from tell_server.lsp.rewrites import ACCEPT, REFUSE, REWRITE, SHOW, pending_offers, rewrite_offers
from tell_server.lsp.session import Session
from tell_server.lsp.settings import Change
from tell_server.rewrite.client import chosen

if TYPE_CHECKING:
    from tell_server.config.settings_edit import Edit

_MOST_REVERSALS = 12
"""A quick fix adds to the end of a list in the settings, so the last ones are offered."""


async def on_diagnostic(
    session: Session, params: types.DocumentDiagnosticParams
) -> types.RelatedFullDocumentDiagnosticReport:
    await session.settled(params.text_document.uri)
    draft = session.drafts.get(params.text_document.uri)
    return types.RelatedFullDocumentDiagnosticReport(draft.diagnostics if draft else [])


async def on_hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    uri = params.text_document.uri
    if not (snapshot := await session.as_asked(uri, hurry=True)):
        return None
    offset = snapshot.text.offset(params.position)
    session.look_at(uri, offset)
    formats = session.editor.can("text_document.hover.content_format") or [types.MarkupKind.Markdown]
    markdown, shown = types.MarkupKind.Markdown in formats, session.editor.wants("tellShowsMessages")
    return hover(snapshot, offset, markdown=markdown, messages_shown=shown)


async def on_code_action(
    session: Session, params: types.CodeActionParams
) -> list[types.CodeAction] | list[types.Command]:
    # Editors ask for source actions on every save, and the save waits for the answer.
    if params.context.only and not {"", types.CodeActionKind.QuickFix}.intersection(params.context.only):
        return []
    editor, uri, trigger = session.editor, params.text_document.uri, params.context.trigger_kind
    invoked = trigger == types.CodeActionTriggerKind.Invoked
    snapshot = await session.as_asked(uri, hurry=invoked)
    if not (draft := session.drafts.get(uri)):
        return []
    span = draft.text.span(params.range)
    offered = actions.offers(snapshot, uri, span, whole_line=invoked) if snapshot else []
    # Offered unasked, the rest would light the bulb on every line.
    asked = trigger != types.CodeActionTriggerKind.Automatic
    if snapshot and (offered or asked) and chosen(session.rewrite_server)["url"]:
        fixes = sum(offer.preferred is not None for offer in offered)
        offered[fixes:fixes] = rewrite_offers(draft, snapshot, span)
    if offered or asked:
        offered[:0] = pending_offers(draft)
    if asked and not offered:
        titles = list(session.settings.reversals(session.home_of(draft)))[-_MOST_REVERSALS:]
        offered += [Offer(title, command=[RESTORE, uri, title]) for title in titles]
    if session.settings.changes and asked:
        offered.append(Offer(f"Undo the change that {session.settings.changes[-1].done}", command=[UNDO]))
    if not (editor.takes_action_literals and editor.can("text_document.code_action.disabled_support")):
        offered = [offer for offer in offered if offer.edits or offer.command]
    if editor.takes_action_literals:
        return [actions.as_action(snapshot, uri, offer) for offer in offered]
    return [actions.as_command(offer, uri, draft.version) for offer in offered]


async def on_code_lens(session: Session, params: types.CodeLensParams) -> list[types.CodeLens]:
    snapshot = await session.settled(params.text_document.uri)
    return lenses(snapshot, params.text_document.uri) if snapshot else []


async def on_inlay_hint(session: Session, params: types.InlayHintParams) -> list[types.InlayHint]:
    snapshot = await session.as_asked(params.text_document.uri)
    return await session.off_the_loop(hints, snapshot, snapshot.text.span(params.range)) if snapshot else []


async def on_semantic_tokens(session: Session, params: types.SemanticTokensParams) -> types.SemanticTokens:
    snapshot = await session.as_asked(params.text_document.uri)
    return await session.off_the_loop(heat_map, snapshot) if snapshot else types.SemanticTokens([])


# What `workspace/executeCommand` can do.

REPORT = "tell.report"
DOWNLOAD = "tell.download"
_USAGE = {
    REPORT: "no arguments",
    DOWNLOAD: "no arguments",
    ARITHMETIC: "the URI of an open document",
    TURN_OFF: f'the URI of an open document, the id of a rule, and optionally "{THIS_FILE}"',
    ALLOW: f'the URI of an open document, a few words, and optionally "{THIS_FILE}"',
    EXCLUDE: "the URI of an open document",
    RESTORE: "the arguments that came with its code action",
    UNDO: "no arguments",
    EDIT: "the arguments that came with its code action",
    REWRITE: "the URI of an open document, a line and a character",
    **dict.fromkeys((SHOW, ACCEPT, REFUSE), "the URI of an open document, and the id of its rewrite"),
}
COMMANDS = tuple(_USAGE)


async def on_command(session: Session, params: types.ExecuteCommandParams) -> dict[str, str] | None:
    """Each command that writes a file answers with its path."""
    command, (uri, *rest) = params.command, params.arguments or [None]
    draft = session.drafts.get(uri) if isinstance(uri, str) else None
    if command == REPORT:
        return await report(session, params.work_done_token)
    if command == DOWNLOAD:
        await session.schedulers.download(params.work_done_token)
        return None
    if command == UNDO and session.settings.changes:
        return {"path": str(await _undo(session, session.settings.changes[-1]))}
    if command == UNDO:
        session.editor.spawn(_offer_reversals(session))
        return None
    if draft and command == ARITHMETIC and not rest:
        return {"path": str(await _arithmetic(session, draft))}
    if draft and command == EDIT:
        await _edit(session, draft, rest)
        return None
    if draft and command in (TURN_OFF, ALLOW, EXCLUDE, RESTORE):
        return {"path": str(await _change_settings(session, draft, command, rest))}
    match rest:
        case [int(line), int(character)] if draft and command == REWRITE and min(line, character) >= 0:
            position = types.Position(line, character)
            return await rewrites.ask(session, draft, position, params.work_done_token)
        case [str(id)] if draft and command in (SHOW, ACCEPT, REFUSE):
            return await rewrites.answer(session, draft, command, id)
    raise _misuse(command)


def _misuse(command: str) -> JsonRpcInvalidParams:
    if command in _USAGE:
        return JsonRpcInvalidParams(f"{command} takes {_USAGE[command]}.")
    return JsonRpcInvalidParams(f"The commands are {', '.join(COMMANDS)}.")


async def _arithmetic(session: Session, draft: Draft) -> Path:
    path = write_page("arithmetic.md", draft.uri, arithmetic(await session.checked(draft), draft.name))
    session.editor.spawn(session.editor.show(path, external=False))
    return path


async def _edit(session: Session, draft: Draft, arguments: list[object]) -> None:
    """A quick fix, for an editor whose code actions can only be commands."""
    version, *splices = arguments or [None]
    if version != draft.version:
        raise TellError("the document has changed since this fix was offered")
    edits = []
    for splice in splices:
        match splice:
            case [int(start), int(end), str(new)] if 0 <= start <= end <= len(draft.text.source):
                edits.append(types.TextEdit(draft.text.range(start, end), new))
            case _:
                raise _misuse(EDIT)
    if not await session.editor.apply(draft.uri, edits):
        raise TellError("the editor did not apply the fix")


async def _change_settings(session: Session, draft: Draft, command: str, arguments: list[object]) -> Path:
    from tell_server.config.settings_edit import edited

    if not (home := session.home_of(draft)):
        raise TellError("save this document or open a folder, so that there is a place for tell.toml")
    file = session.settings.file_for(home)
    if command != RESTORE:
        edit = _edit_for(draft, file, command, arguments)
    elif arguments and (reversal := session.settings.reversals(home).get(str(arguments[0]))):
        edit = reversal
    else:
        raise TellError(f"{file} has changed since this was offered")
    before = session.settings.read(file)
    change = Change(file, before, edited(before or "", file, edit), edit.done)
    unsaved = session.settings.unsaved(file)
    await session.settings.make(change)
    session.reload()

    news = f"TELL {edit.done} in {file}."
    if unsaved:
        news += " You have unsaved edits there, so this takes effect when you save that file."
    elif command == TURN_OFF:
        switches = dict(settings_for(home, session.given(draft.configuration)).rules)
        if switches.get(str(arguments[0])) != "off":
            news += " It is still on here, because an override there or a setting of your editor turns it on."

    async def offer_to_undo() -> None:
        if await session.editor.offer(news, "Undo"):
            await _undo(session, change)

    session.editor.spawn(offer_to_undo())
    return file


async def _offer_reversals(session: Session) -> None:
    """The server forgets its changes when it stops, but the settings file still holds them."""
    homes = ((draft, session.home_of(draft)) for draft in session.drafts.values())
    drafts = {title: draft for draft, home in homes for title in session.settings.reversals(home)}
    if not drafts:
        session.editor.say("TELL has nothing to undo in the settings of the open documents.")
    elif title := await session.editor.choose("What should TELL take back?", list(drafts)[-_MOST_REVERSALS:]):
        await _change_settings(session, drafts[title], RESTORE, [title])


def _edit_for(draft: Draft, file: Path, command: str, arguments: list[object]) -> "Edit":
    from tell_server.config import settings_edit

    own = draft.path.relative_to(file.parent).as_posix() if draft.path else None
    subject, scope = (arguments[0], arguments[1:]) if arguments else (None, [])
    only_in = own if scope else None
    if command == EXCLUDE and own and not arguments:
        return settings_edit.exclude(own)
    if isinstance(subject, str) and (not scope or (scope == [THIS_FILE] and own)):
        if command == ALLOW and actions.is_term(subject):
            return settings_edit.allow(subject, only_in)
        if command == TURN_OFF and draft.setup and subject in draft.setup.checker.names:
            return settings_edit.turn_off(subject, only_in)
    raise _misuse(command)


async def _undo(session: Session, change: Change) -> Path:
    await session.settings.undo(change)
    session.reload()
    session.editor.say(f"TELL undid the change that {change.done} in {change.file}.")
    return change.file
