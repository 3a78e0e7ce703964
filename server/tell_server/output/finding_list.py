"""A file's findings in the terminal: each kind together, the heaviest first, with its advice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import click

from tell_engine.evidence import Finding
from tell_engine.high_paragraphs import SCORE_ONLY
from tell_engine.text import Document
from tell_engine.text.document import place_at
from tell_server.check.batch import Checked
from tell_server.check.fixes import safe_replacement
from tell_server.config.settings import Severity
from tell_server.output.excerpt import excerpt
from tell_server.output.located import margin_label
from tell_server.output.terminal import dim, safe, width, wrapped

_COLOURS: dict[Severity, str] = {"hint": "blue", "information": "cyan", "warning": "yellow", "error": "red"}
_MARGIN = 11
_BRIEF_FINDINGS = 3
_EXCERPT_LINES = 3
_LISTED_LINES = 20


@dataclass(frozen=True)
class Advice:
    """Kept apart from the other lines, so that a run over many files can give each piece only once."""

    rule: str
    text: str

    @property
    def lines(self) -> list[str]:
        return wrapped(f"Advice: {self.text}", _MARGIN)


Line = str | Advice


def every_finding(checked: Checked, *, every_use: bool) -> Iterator[Line]:
    """`every_use` shows each use of a habit in its line. Otherwise only their line numbers are given."""
    for number, kind in enumerate(_kinds(checked.assessment.findings, checked)):
        yield from [""] * bool(number)
        yield from _kind_lines(kind, checked, every_use=every_use)


def heaviest_findings(checked: Checked) -> Iterator[Line]:
    """Every error, and the first of each of the heaviest kinds. The others are only counted."""
    findings, others = checked.assessment.findings, Counter[str]()
    few = len(findings) <= _BRIEF_FINDINGS + 1
    for number, kind in enumerate(_kinds(findings, checked)):
        is_error = checked.checker.severity(kind[0]) == "error"
        shown = kind if few or is_error else kind[: number < _BRIEF_FINDINGS]
        yield from _kind_lines(shown, checked, every_use=False) if shown else ()
        others.update(finding.rule for finding in kind[len(shown) :])
    if others:
        commonest = [rule + f" ×{count}" * (count > 1) for rule, count in others.most_common(_BRIEF_FINDINGS)]
        rest = ", …" * (len(others) > _BRIEF_FINDINGS)
        yield from map(dim, wrapped(f"and {others.total()} more: {', '.join(commonest)}{rest}", _MARGIN))


def _kinds(findings: Sequence[Finding], checked: Checked) -> list[list[Finding]]:
    """Findings are of one kind if they share their rule and their advice.

    Errors come first. Those that cannot say what to change come last, however high they score.
    """
    kinds: dict[tuple[bool, str, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        kinds[checked.checker.severity(finding) == "error", finding.rule, finding.tell.advice].append(finding)
    order = sorted(kinds, key=lambda key: (not key[0], key[1] in SCORE_ONLY, -max(f.llr for f in kinds[key])))
    return [kinds[key] for key in order]


def _kind_lines(findings: Sequence[Finding], checked: Checked, *, every_use: bool) -> Iterator[Line]:
    """A finding with the same message as the one above it gives only what is particular to it."""
    document, said = checked.assessment.document, ""
    for finding in findings:
        headline = finding.headline or finding.tell.message
        message, said = (finding.detail or "As above.") if headline == said else finding.message, headline
        severity = checked.checker.severity(finding)
        worth = f"{finding.llr:+.1f}" if finding.scored else "not scored"
        label = f"{safe(finding.rule)} {worth}" + ", error" * (severity == "error")
        first_line, *others = wrapped(f"{label}  {message}", _MARGIN)
        label_and_message = click.style(label, fg=_COLOURS[severity]) + first_line[_MARGIN + len(label) :]
        yield from (_place(finding, document) + label_and_message, *others)
        fixable = replace(finding, replacement=safe_replacement(finding, checked))
        yield from (" " * _MARGIN + line for line in _excerpt(fixable, document, severity))
        yield from _other_uses(finding, document, severity, every_use=every_use)
    yield Advice(findings[0].rule, findings[0].tell.advice)


def _other_uses(
    finding: Finding, document: Document, severity: Severity, *, every_use: bool
) -> Iterator[str]:
    spans = [span for span in finding.occurrences if span != (finding.start, finding.end)]
    if every_use:
        for use in (Finding(finding.tell, *span, 0.0) for span in spans):
            first, *others = _excerpt(use, document, severity)
            yield from (_place(use, document) + first, *(" " * _MARGIN + line for line in others))
    elif spans:
        places = (place_at(document, start) or document.lines.locate(start)[0] + 1 for start, _ in spans)
        lines = list(dict.fromkeys(map(str, places)))
        rest = f" and {len(lines) - _LISTED_LINES} more, which -v shows" * (len(lines) > _LISTED_LINES)
        also = "Also in" if document.format.extracted else f"Also on line{'s' * (len(lines) > 1)}"
        listed = f"{also} {', '.join(lines[:_LISTED_LINES])}{rest}."
        yield from map(dim, wrapped(listed, _MARGIN))


def _place(finding: Finding, document: Document) -> str:
    line, column = document.lines.locate(finding.start)
    label = margin_label(document, finding.start) or f"{line + 1}:{column + 1}"
    return dim(label.rjust(_MARGIN - 2)) + "  "


def _excerpt(finding: Finding, document: Document, severity: Severity) -> list[str]:
    lines = excerpt(finding, document, width() - _MARGIN - 2, _COLOURS[severity], _EXCERPT_LINES)
    return [f"{dim('│')} {line}" for line in lines]
