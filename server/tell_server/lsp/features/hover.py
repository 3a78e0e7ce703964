"""What was found here, why, and what to do about it; then the figures of the paragraph."""

import textwrap
from collections.abc import Iterator

from lsprotocol import types

from tell_engine.evidence import Finding
from tell_engine.fusion import odds_in_words
from tell_engine.instruments.contract import MODELS, Context
from tell_engine.instruments.judge import load_judge
from tell_engine.instruments.rules.rulebook import JUDGE
from tell_engine.instruments.sampling import text_for_models
from tell_engine.passages import PASSAGE
from tell_engine.profile import RuleFit
from tell_engine.vocabulary.glossary import terms_in
from tell_server.lsp.features.figures import paragraph_figures
from tell_server.lsp.features.heat_map import shade_at
from tell_server.lsp.features.markup import MARKDOWN, PLAIN, Style
from tell_server.lsp.snapshot import Snapshot
from tell_server.output.view import Alert, signed

_MAX_FINDINGS = 3
_MAX_QUOTED = 60


def hover(
    snapshot: Snapshot, offset: int, *, markdown: bool, messages_shown: bool = False
) -> types.Hover | None:
    """With `messages_shown`, the editor itself puts the message of each underline above the hover."""
    style, here = MARKDOWN if markdown else PLAIN, snapshot.findings_at(offset)
    sections = list(_definitions(snapshot, offset, style))
    for finding in here[:_MAX_FINDINGS]:
        # VS Code does not underline a hint, and so does not show its message.
        repeats = messages_shown and snapshot.checker.severity(finding) != "hint"
        sections.append("\n\n".join(_explained(snapshot, finding, style, repeats)))
    if figures := list(_figures(snapshot, offset)):
        sections.append("\n\n".join(f"{style.strong(f'{name}:')} {style.text(it)}" for name, it in figures))
    if not sections:
        return None
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    # A range is highlighted, which for a whole paragraph would flash at every rest of the mouse.
    narrowest = here[0] if here and here[0].rule != PASSAGE.id else None
    where = snapshot.text.range(narrowest.start, narrowest.end) if narrowest else None
    return types.Hover(types.MarkupContent(kind, style.rule.join(sections)), where)


def _definitions(snapshot: Snapshot, offset: int, style: Style) -> Iterator[str]:
    defined = tuple(term for term in snapshot.settings.glossary if term.definition)
    if defined and (index := snapshot.block_at(offset)) is not None:
        block = snapshot.document.blocks[index]
        for span, term in terms_in(block.prose, defined):
            if offset in range(*block.back(*span)):
                yield f"{style.strong(f'Glossary: {term.term}.')} {style.text(term.definition)}"


def _explained(snapshot: Snapshot, finding: Finding, style: Style, repeats: bool) -> Iterator[str]:
    words = snapshot.text.source[finding.start : finding.end]
    quoted = textwrap.shorten(words[: 2 * _MAX_QUOTED], _MAX_QUOTED, placeholder="…")
    yield f"{style.strong(finding.rule)} on {style.code(quoted)}"
    alert = Alert(snapshot.view, finding)
    yield style.text(f"{'' if repeats else alert.problem} {finding.tell.rationale}")
    yield f"{style.strong('What to do:')} {style.text(alert.advice)}"
    yield from map(style.text, alert.also)
    if len(finding.occurrences) > 1:
        others = f"all {len(finding.occurrences)}" if finding.scored else "every use of the word"
        yield f"Only this use is underlined. Find References here lists {others}."
    name, meaning = _weight(finding)
    fit = _fit(snapshot.assessment.context, finding)
    yield f"{style.strong(f'{name}:')} {meaning}{f' {_rates(fit.human, fit.machine)}' if fit else ''}"


def _weight(finding: Finding) -> tuple[str, str]:
    llr = f"LLR {signed(finding.llr, 1)}"
    if finding.rule == PASSAGE.id:
        return f"Evidence ({llr})", "its paragraphs' scores taken together. It adds nothing to the total."
    if not finding.scored:
        return "Not scored (LLR 0)", "it is shown for you to judge, and adds nothing to the total."
    return f"Evidence ({llr})", f"it {odds_in_words(finding.llr)}. The LLR is the logarithm of these odds."


def _fit(context: Context, finding: Finding) -> RuleFit | None:
    """A word that the judge has scored is weighed by its figurative uses alone."""
    judge = load_judge(context.profile) if finding.scored and context.read(JUDGE) else None
    return (judge.rules.get(finding.rule) if judge else None) or context.profile.rules.get(finding.rule)


def _rates(human: float, machine: float) -> str:
    """In the smallest round amount of text in which the commoner rate is a whole number."""
    words = next((n for n in (1_000, 10_000, 100_000) if max(human, machine) * n >= 10_000), 1_000_000)
    people, machines = (f"{rate * words / 1000:,.1f}".removesuffix(".0") for rate in (human, machine))
    return f"Uses in {words:,} words: {people} by people, {machines} by machines."


def _figures(snapshot: Snapshot, offset: int) -> Iterator[tuple[str, str]]:
    if (index := snapshot.block_at(offset)) is None:
        return
    paragraphs, block = snapshot.assessment.paragraphs_among([index]), snapshot.document.blocks[index]
    if not paragraphs or offset == (paragraph := paragraphs[0]).end:
        return
    if shade := shade_at(snapshot, block, offset):
        yield "Heat map", shade
    readable = MODELS in snapshot.plan.requests and text_for_models(block.prose)
    waiting = not paragraph.figures and readable and not snapshot.model_failure
    if paragraph.total or paragraph.figures:
        yield from paragraph_figures(paragraph)
    if waiting:
        yield "Models", "they have not finished reading this paragraph. Hover again in a moment."
