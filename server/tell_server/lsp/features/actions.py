"""What a writer can do about a finding: fix it, allow its words, have it ignored, or turn its rule off."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lsprotocol import types

from tell_engine.evidence import Finding
from tell_engine.instruments.rules.phrases import Phrase
from tell_engine.text import Span
from tell_server.check.fixes import ONLY_PROSE, may_edit
from tell_server.lsp.editor import path_of
from tell_server.lsp.features import comments
from tell_server.lsp.features.diagnostics import diagnostic
from tell_server.lsp.features.markup import one_line
from tell_server.lsp.snapshot import Snapshot

TURN_OFF = "tell.turnOff"
ALLOW = "tell.allow"
EXCLUDE = "tell.exclude"
UNDO = "tell.undo"
RESTORE = "tell.restore"
EDIT = "tell.edit"
THIS_FILE = "file"
"""The last argument of a command that is to affect only its own document."""

_MAX_FIXES = 10
_MAX_RULES = 2
_MAX_ALLOWED_WORDS = 5
_WORD = r"\w+(?:['’-]\w+)*"
_TERM = re.compile(rf"{_WORD}(?:,? {_WORD})*")
_WORDS_BEFORE = re.compile(rf"(?<![\w'’-])(?:{_WORD},? ){{1,2}}\Z")
_WORDS_AFTER = re.compile(rf"(?:,? {_WORD}){{1,2}}")


@dataclass(frozen=True)
class Offer:
    """It either edits the draft or runs a command. One that does neither only says why there is no fix."""

    title: str
    about: Finding | None = None
    edits: Sequence[tuple[int, int, str]] = ()
    command: Sequence[str | int] = ()
    """The command's name, then its arguments."""
    preferred: bool | None = None


def offers(snapshot: Snapshot, uri: str, span: Span, *, whole_line: bool) -> list[Offer]:
    """For the findings that the span touches. If there are none, `whole_line` looks along its line."""
    found = snapshot.findings_touching(*span)
    if whole_line and not found:
        lines = snapshot.document.lines
        found = snapshot.findings_touching(*lines.span(lines.locate(span[0])[0]))
    if not found:
        return []
    path = path_of(uri)
    editable = not path or may_edit(path, snapshot.document)
    by_comment = editable and comments.can_go(snapshot.document, [span, *((f.start, f.end) for f in found)])

    offered = list(_replacements(snapshot, found))[:_MAX_FIXES] if editable else []
    for rule in list(dict.fromkeys(finding.rule for finding in found))[:_MAX_RULES]:
        finding = next(finding for finding in found if finding.rule == rule)
        if by_comment:
            offered += _ignoring_by_comment(snapshot, uri, finding)
        elif path:
            offered += _ignoring_by_settings(snapshot, uri, finding)
        term = _term(snapshot, finding, span) or _term(snapshot, finding, (finding.start, finding.end))
        if term and len(term.split()) <= _MAX_ALLOWED_WORDS:
            offered.append(Offer(f"Allow “{term}” in this project", finding, command=(ALLOW, uri, term)))
        offered.append(Offer(f"Turn off {rule} in this project", finding, command=(TURN_OFF, uri, rule)))

    if by_comment:
        if span[0] < span[1] and not any(f.start <= span[0] and span[1] <= f.end for f in found):
            region = comments.ignore_region(snapshot.document, span, None)
            offered.append(_commenting("Ignore everything in the selected paragraphs", None, uri, region))
        whole = comments.ignore_file(snapshot.document, None)
        offered.append(_commenting("Stop checking this file", None, uri, whole))
    elif path:
        offered.append(Offer("Stop checking this file", command=(EXCLUDE, uri)))
    return offered if editable else [*offered, Offer(f"No fix here: {ONLY_PROSE}")]


def as_action(snapshot: Snapshot | None, uri: str, offer: Offer) -> types.CodeAction:
    action = types.CodeAction(one_line(offer.title), types.CodeActionKind.QuickFix)
    if snapshot and offer.about:
        action.diagnostics, action.is_preferred = [diagnostic(snapshot, offer.about)], offer.preferred
    if snapshot and offer.edits:
        changes = [types.TextEdit(snapshot.text.range(start, end), new) for start, end, new in offer.edits]
        action.edit = types.WorkspaceEdit({uri: changes})
    elif offer.command:
        action.command = as_command(offer, uri)
    else:
        action.disabled = types.CodeActionDisabled(ONLY_PROSE)
    return action


def as_command(offer: Offer, uri: str, version: int | None = None) -> types.Command:
    """For an editor that knows code actions only as commands."""
    title = one_line(offer.title)
    if offer.command:
        return types.Command(title, str(offer.command[0]), arguments=list(offer.command[1:]))
    return types.Command(title, EDIT, arguments=[uri, version, *map(list, offer.edits)])


def is_term(words: str) -> bool:
    """In the setting `allow`, brackets, stars and dots would be read as a pattern."""
    return bool(_TERM.fullmatch(words))


def _replacements(snapshot: Snapshot, findings: Sequence[Finding]) -> Iterator[Offer]:
    for finding in findings:
        if finding.replacement is not None:
            start, end, new = finding.start, finding.end, finding.replacement
        elif suggestion := finding.suggestion:
            start, end, new = suggestion.start, suggestion.end, suggestion.text
        else:
            continue
        old = snapshot.text.source[start:end]
        title = f"Replace “{old}” with “{new}”" if new else f"Remove “{old}”"
        yield Offer(title, finding, [(start, end, new)], preferred=finding.replacement is not None)


def _ignoring_by_comment(snapshot: Snapshot, uri: str, finding: Finding) -> Iterator[Offer]:
    document, rule = snapshot.document, finding.rule
    if (index := snapshot.block_at(finding.start)) is None:
        return
    block = "table" if (kind := document.blocks[index].prose.kind) == "cell" else kind
    region = comments.ignore_region(document, (finding.start, finding.end), rule)
    for where, insertions in (
        ("on this line", comments.ignore_line(document, finding.start, rule)),
        (f"in this {block}" if finding.end <= document.blocks[index].span[1] else "here", region),
        ("in this file", comments.ignore_file(document, rule)),
    ):
        if insertions:
            yield _commenting(f"Ignore {rule} {where}", finding, uri, insertions)


def _commenting(
    title: str, about: Finding | None, uri: str, insertions: Sequence[comments.Insertion]
) -> Offer:
    spelt = comments.for_mdx if uri.lower().endswith(".mdx") else str
    return Offer(title, about, [(offset, offset, spelt(text)) for offset, text in insertions])


def _ignoring_by_settings(snapshot: Snapshot, uri: str, finding: Finding) -> Iterator[Offer]:
    """One use is singled out by allowing it together with the words beside it."""
    if term := _term(snapshot, finding, _with_neighbours(snapshot, finding)):
        yield Offer(f"Ignore “{term}” in this file", finding, command=(ALLOW, uri, term, THIS_FILE))
    rule = finding.rule
    yield Offer(f"Ignore {rule} in this file", finding, command=(TURN_OFF, uri, rule, THIS_FILE))


def _with_neighbours(snapshot: Snapshot, finding: Finding) -> Span:
    """Up to two words on each side. It stops short of other findings, which it would silence too."""
    block = snapshot.document.blocks[snapshot.document.block_from(finding.start)]
    others = snapshot.findings
    floor = max((other.end for other in others if other.end <= finding.start), default=0)
    ceiling = min((other.start for other in others if other.start >= finding.end), default=block.span[1])
    floor, start, end, ceiling = map(block.forward, (floor, finding.start, finding.end, ceiling))
    before = _WORDS_BEFORE.search(block.prose.text, max(floor, start - 100), start)
    after = _WORDS_AFTER.match(block.prose.text, end, ceiling)
    return block.back(before.start() if before else start, after.end() if after else end)


def _term(snapshot: Snapshot, finding: Finding, span: Span) -> str | None:
    """The words in the span, if allowing them would silence the finding. Only a pack's rules heed `allow`."""
    from_pack = any(rule.id == finding.rule for rule in snapshot.checker.context.rulebook.rules)
    if not from_pack or finding.start < span[0] or span[1] < finding.end or finding.occurrences:
        return None
    # Allowed terms are looked for in the prose, where the markup between the words is gone.
    block = snapshot.document.blocks[snapshot.document.block_from(finding.start)]
    start, end = map(block.forward, span)
    words = block.prose.text[start:end].strip()
    matches = Phrase(words).pattern.finditer(block.prose.lower) if is_term(words) else ()
    return words if any(start <= match.start() and match.end() <= end for match in matches) else None
