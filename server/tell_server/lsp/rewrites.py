"""The editor's rewrite: its quick fixes, and the commands that they run. A document has one at a time."""

import asyncio
import time
from functools import partial

from lsprotocol import types

from tell_engine.errors import TellError
from tell_engine.rewriting.excerpt import Excerpt, excerpt_of, why_not_rewritable
from tell_engine.text import Span
from tell_server.check.fixes import ONLY_PROSE, may_edit
from tell_server.lsp.draft import Draft, PendingRewrite
from tell_server.lsp.editor import ProgressBar, with_notices
from tell_server.lsp.features.actions import Offer
from tell_server.lsp.pages import write_page
from tell_server.lsp.session import Session
from tell_server.lsp.snapshot import Snapshot
from tell_server.lsp.worker import Worker, WorkerError
from tell_server.output.diff import unified_diff

REWRITE = "tell.rewrite"
SHOW = "tell.showRewrite"
ACCEPT = "tell.acceptRewrite"
REFUSE = "tell.refuseRewrite"

_SHOWS_REWRITES = "tellShowsRewrites"
_HOW_TO_ANSWER = "Ask for the quick fixes in the document to accept or refuse it."

Shown = dict[str, str]


def pending_offers(draft: Draft) -> list[Offer]:
    """These are offered anywhere in the document, since the writer may have moved on while waiting."""
    if not (pending := draft.rewrite):
        return []
    titles = {REFUSE: "Stop waiting for the rewrite"}
    if pending.new is not None:
        titles = {SHOW: "Show the rewrite", ACCEPT: "Accept the rewrite", REFUSE: "Refuse the rewrite"}
    return [Offer(title, command=(name, draft.uri, pending.id)) for name, title in titles.items()]


def rewrite_offers(draft: Draft, snapshot: Snapshot, span: Span) -> list[Offer]:
    try:
        _excerpt_at(draft, snapshot, span[0])
    except TellError:
        return []
    return [Offer("Suggest a rewrite", command=(REWRITE, draft.uri, *snapshot.text.locate(span[0])))]


def _excerpt_at(draft: Draft, snapshot: Snapshot, offset: int) -> Excerpt:
    """The paragraph there, or else on that line. Raises TellError if there is none to rewrite."""
    document, lines = snapshot.document, snapshot.document.lines
    if document.format.is_code or (draft.path and not may_edit(draft.path, document)):
        raise TellError(ONLY_PROSE)
    start, end = lines.span(lines.locate(offset)[0])
    found = (snapshot.block_at(at) for at in (offset, end, (start + end) // 2, start))
    if (index := next((index for index in found if index is not None), None)) is None:
        raise TellError("put the cursor in the paragraph that you want rewritten")
    if why := why_not_rewritable(excerpt := excerpt_of(document, index)):
        raise TellError(f"this cannot be rewritten, since {why}")
    return excerpt


async def ask(
    session: Session, draft: Draft, position: types.Position, token: types.ProgressToken | None
) -> Shown | None:
    """Most editors give up on a slow command, so they get their answer at once, and a message later."""
    offset = draft.text.offset(position)
    snapshot = await session.checked(draft)
    pending = PendingRewrite(_excerpt_at(draft, snapshot, offset))
    draft.replace_rewrite(pending)
    if not session.editor.wants(_SHOWS_REWRITES):
        pending.task = session.editor.spawn(_make_and_announce(session, draft, snapshot, pending))
        return None
    pending.task = asyncio.current_task()
    await _make(session, draft, snapshot, pending, token)
    return await _show(session, draft, pending)


async def answer(session: Session, draft: Draft, command: str, id: str) -> Shown | None:
    pending = draft.rewrite if draft.rewrite and draft.rewrite.id == id else None
    if command == REFUSE:
        if pending:
            draft.replace_rewrite(None)
        return None
    if not pending or pending.new is None:
        raise TellError("this rewrite is no longer on offer")
    if command != ACCEPT:
        return await _show(session, draft, pending)
    place = await _place(session, draft, pending)
    # A second click must not apply it again while the editor is at work.
    if draft.rewrite is not pending:
        return None
    draft.rewrite = None
    edit = types.TextEdit(draft.text.range(place.start, place.end), pending.new)
    if not await session.editor.apply(draft.uri, [edit], draft.version):
        draft.rewrite = draft.rewrite or pending
        raise TellError("the editor did not apply the rewrite; try again")
    pending.drop()
    return None


async def _make(
    session: Session,
    draft: Draft,
    snapshot: Snapshot,
    pending: PendingRewrite,
    token: types.ProgressToken | None = None,
) -> None:
    from tell_server.rewrite.suggestion import WAITING, suggest

    def progress(stage: str, done: int, total: int) -> None:
        # The bar only ever rises, so the stages before the rounds must not fill it.
        bar.update(stage, done if stage == WAITING else 0, total)

    bar = ProgressBar(session.editor, "TELL rewrite", token, partial(draft.withdraw, pending))
    worker = Worker("the rewrite", with_notices(session.editor, progress))
    document = snapshot.text.source, draft.path, draft.language, snapshot.settings
    in_vs_code = session.editor.wants(_SHOWS_REWRITES)
    prefix = "the setting tell.rewrite." if in_vs_code else "the initialization option rewrite."
    server = session.rewrite_server, prefix
    try:
        bar.update("starting", 0, 0)
        new, pending.note = await worker.call(suggest, *document, pending.old.index, *server)
        await _place(session, draft, pending)
        pending.new = new
    finally:
        pending.task = None
        if pending.new is None:
            draft.withdraw(pending)
        bar.close()


async def _make_and_announce(
    session: Session, draft: Draft, snapshot: Snapshot, pending: PendingRewrite
) -> None:
    asked_at = time.monotonic()
    try:
        await _make(session, draft, snapshot, pending)
        session.editor.say(f"TELL has a rewrite of line {pending.old.line}. {_HOW_TO_ANSWER}")
        # A window that opened by itself would take the keys of a writer who has gone on typing.
        if all(other.edited_at < asked_at for other in session.drafts.values()):
            await _show(session, draft, pending)
    except (TellError, WorkerError) as error:
        session.editor.say(f"TELL: {error}", types.MessageType.Warning)


async def _show(session: Session, draft: Draft, pending: PendingRewrite) -> Shown:
    place, new = await _place(session, draft, pending), pending.new or ""
    if not session.editor.wants(_SHOWS_REWRITES):
        source = place.document.source
        diff = unified_diff(draft.name, source, source[: place.start] + new + source[place.end :])
        lines = [pending.note, _HOW_TO_ANSWER, "", *(line.removesuffix("\r") for line in diff), ""]
        pending.page = write_page("rewrite.diff", draft.uri, "\n".join(lines))
        session.editor.spawn(session.editor.show(pending.page, external=False))
    return {"uri": draft.uri, "id": pending.id, "before": place.source, "after": new, "note": pending.note}


async def _place(session: Session, draft: Draft, pending: PendingRewrite) -> Excerpt:
    if place := pending.old.found_in((await session.checked(draft)).document):
        return place
    draft.withdraw(pending)
    raise TellError("the rewrite was dropped, since you have edited that paragraph")
