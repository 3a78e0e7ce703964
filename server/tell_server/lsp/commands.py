"""What `workspace/executeCommand` can do."""

from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from tell_engine.errors import TellError
from tell_server.config.settings import settings_for
from tell_server.lsp import outputs, rewrites
from tell_server.lsp.draft import Draft
from tell_server.lsp.features.actions import ALLOW, EDIT, EXCLUDE, THIS_FILE, TURN_OFF, UNDO, is_term
from tell_server.lsp.features.arithmetic import arithmetic
from tell_server.lsp.features.lens import ARITHMETIC
from tell_server.lsp.report_command import report
from tell_server.lsp.rewrites import ACCEPT, REFUSE, REWRITE, SHOW
from tell_server.lsp.session import Session
from tell_server.lsp.settings_writer import Change

if TYPE_CHECKING:
    from tell_server.lsp.settings_edits import Edit

REPORT = "tell.report"
_USAGE = {
    REPORT: "no arguments",
    ARITHMETIC: "the URI of an open document",
    TURN_OFF: f'the URI of an open document, the id of a rule, and optionally "{THIS_FILE}"',
    ALLOW: f'the URI of an open document, a few words, and optionally "{THIS_FILE}"',
    EXCLUDE: "the URI of an open document",
    UNDO: "no arguments",
    EDIT: "the arguments that came with its code action",
    REWRITE: "the URI of an open document, a line and a character",
    **dict.fromkeys((SHOW, ACCEPT, REFUSE), "the URI of an open document, and the id of its rewrite"),
}
NAMES = tuple(_USAGE)


async def execute(session: Session, params: types.ExecuteCommandParams) -> dict[str, str] | None:
    """Each command that writes a file answers with its path."""
    command, (uri, *rest) = params.command, params.arguments or [None]
    draft = session.drafts.get(uri) if isinstance(uri, str) else None
    if command == REPORT:
        return await report(session, params.work_done_token)
    if command == UNDO:
        if not session.settings.changes:
            raise TellError("there is no change to the settings to undo")
        return {"path": str(await _undo(session, session.settings.changes[-1]))}
    if draft and command == ARITHMETIC and not rest:
        return {"path": str(await _arithmetic(session, draft))}
    if draft and command == EDIT:
        await _edit(session, draft, rest)
        return None
    if draft and command in (TURN_OFF, ALLOW, EXCLUDE):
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
    return JsonRpcInvalidParams(f"The commands are {', '.join(NAMES)}.")


async def _arithmetic(session: Session, draft: Draft) -> Path:
    if not (snapshot := await session.settled(draft.uri, hurry=True)):
        raise TellError("this document is not checked")
    path = outputs.path_for("arithmetic.md", draft.uri)
    try:
        path.write_text(arithmetic(snapshot, draft.name), encoding="utf-8")
    except OSError as error:
        raise TellError(f"{path}: {error.strerror}") from error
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
    from tell_server.lsp.settings_edits import edited

    if not (home := session.home_of(draft)):
        raise TellError("save this document or open a folder, so that there is a place for tell.toml")
    file = session.settings.file_for(home)
    edit, before = _edit_for(draft, file, command, arguments), session.settings.read(file)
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


def _edit_for(draft: Draft, file: Path, command: str, arguments: list[object]) -> "Edit":
    from tell_server.lsp import settings_edits

    own = draft.path.relative_to(file.parent).as_posix() if draft.path else None
    subject, scope = (arguments[0], arguments[1:]) if arguments else (None, [])
    only_in = own if scope else None
    if command == EXCLUDE and own and not arguments:
        return settings_edits.exclude(own)
    if isinstance(subject, str) and (not scope or (scope == [THIS_FILE] and own)):
        if command == ALLOW and is_term(subject):
            return settings_edits.allow(subject, only_in)
        if command == TURN_OFF and draft.setup and subject in draft.setup.checker.names:
            return settings_edits.turn_off(subject, only_in)
    raise _misuse(command)


async def _undo(session: Session, change: Change) -> Path:
    await session.settings.undo(change)
    session.reload()
    session.editor.say(f"TELL undid the change that {change.done} in {change.file}.")
    return change.file
