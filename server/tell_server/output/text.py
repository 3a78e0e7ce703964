"""`tell check` for a person: how each file reads and what to fix in it, then the run as a whole."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import click

from tell_engine.fusion import BANDS, Band
from tell_server.check.gates import Outcome
from tell_server.config.settings import Severity
from tell_server.output import view as say
from tell_server.output.excerpt import excerpt
from tell_server.output.terminal import bold, counted, dim, echo, safe, width, wrapped
from tell_server.output.view import (
    Alert,
    Place,
    Run,
    View,
    added_in_words,
    number_of_findings,
    signed,
    standing_out,
)

_BAND_COLOURS = {"quiet": None, "mild": "cyan", "elevated": "yellow", "strong": "magenta"}
"""No red and no green: a band is not a verdict."""
_COLOURS: dict[Severity, str] = {"hint": "blue", "information": "cyan", "warning": "yellow", "error": "red"}
_COLUMN_WIDTHS = (7, 12, 8, 10, 8)
_MARGIN = 11
_BRIEF_FINDINGS = 3
_LISTED_PLACES = 20
_RANKED = 10
_BAR = 30


class Advice(NamedTuple):
    """Kept apart from the other lines, so that a run over many files can give each piece only once."""

    rule: str
    text: str


Line = str | Advice


class Part(NamedTuple):
    lines: list[Line]
    remarks: list[str]


def file_part(view: View) -> Part:
    unremarkable = view.band == "quiet" and not view.alerts and not view.remarks
    if view.detail == "brief" and unremarkable and view.added and view.added.band:
        return Part(list(_heading(view)), [])
    if view.detail == "summary" or (view.detail == "brief" and unremarkable):
        return Part([], view.remarks)
    in_full = view.detail == "everything"
    gap = [""] if len(view.findings) > 1 or view.next_steps else []
    findings = _heaviest_findings(view) if view.detail == "brief" else _every_finding(view)
    arithmetic = ["", *_table(view)] if in_full else [*gap, *_short_sum(view)]
    notes = _dim_lines(view.notes(in_full=in_full))
    return Part([*_heading(view), *gap, *findings, *_next_steps(view), *arithmetic, *notes], view.remarks)


def print_run(run: Run[Part]) -> None:
    echo(_run_lines(run) if run.outcomes else ())


def _heading(view: View) -> Iterator[str]:
    result = _in_band_colour(view.result, view.band)
    if view.passages:
        result += f", {'but' if view.fusion.band == 'quiet' else 'and'} {standing_out(len(view.passages))}"
    if view.added:
        result += f"; {_in_band_colour(added_in_words(view.added), view.added.band)}"
    size = f"{counted(view.document.words, 'word')}, {number_of_findings(len(view.findings))}"
    first = f"{click.style(safe(view.path), bold=True, underline=True)}  {result}  {dim(size)}"
    if view.how_it_reads and len(click.unstyle(first) + view.how_it_reads) + 2 <= width():
        yield f"{first}. {view.how_it_reads}"
    else:
        yield from (first, *wrapped(view.how_it_reads, 2))
    for sentence in (*(passage.detail for passage in view.passages), *view.assessment.facts):
        yield from map(bold, wrapped(sentence, 2))
    for sentence in view.document.left_out:
        yield from wrapped(sentence, 2)


def _every_finding(view: View) -> Iterator[Line]:
    for number, kind in enumerate(_kinds(view)):
        if number:
            yield ""
        yield from _kind_lines(kind, every_use=view.detail == "everything")


def _heaviest_findings(view: View) -> Iterator[Line]:
    """Every error, and the first of each of the heaviest kinds. The others are only counted."""
    others = Counter[str]()
    for number, kind in enumerate(_kinds(view)):
        if len(view.findings) <= _BRIEF_FINDINGS + 1 or kind[0].severity == "error":
            shown = kind
        else:
            shown = kind[:1] if number < _BRIEF_FINDINGS else []
        if shown:
            yield from _kind_lines(shown, every_use=False)
        others.update(alert.rule for alert in kind[len(shown) :])
    if others:
        rules = [f"{rule} ×{count}" if count > 1 else rule for rule, count in others.most_common()]
        if len(rules) > _BRIEF_FINDINGS:
            rules[_BRIEF_FINDINGS:] = ["…"]
        yield from _dim_lines([f"and {others.total()} more: {', '.join(rules)}"], _MARGIN)


def _next_steps(view: View) -> Iterator[str]:
    """A run over many files gives only the first step, and only for a file that has no finding."""
    steps = view.next_steps
    if view.detail == "brief":
        steps = [] if view.findings else steps[:1]
    if steps:
        yield from ([""] if view.findings else []) + [bold(f"  {say.NEXT_STEPS}")]
    for number, step in enumerate(steps, 1):
        first, *others = wrapped(step.problem, _MARGIN)
        yield from (f"{number:>{_MARGIN - 3}}.  {first[_MARGIN:]}", *others)
        yield from _dim_lines([f"{step.instruction} ({step.rule})"], _MARGIN)


def _kinds(view: View) -> list[list[Alert]]:
    """Findings are of one kind if they share their rule and their advice. Errors come first."""

    def rank(kind: list[Alert]) -> tuple[bool, float]:
        return kind[0].severity != "error", -max(alert.finding.llr for alert in kind)

    kinds = defaultdict(list)
    for alert in view.findings:
        kinds[alert.severity == "error", alert.rule, alert.advice].append(alert)
    return sorted(kinds.values(), key=rank)


def _kind_lines(kind: Sequence[Alert], *, every_use: bool) -> Iterator[Line]:
    """A finding with the same fault as the one above it gives only what is particular to it."""
    above = ""
    for alert in kind:
        message = (alert.detail or "As above.") if alert.fault == above else alert.problem
        above, colour = alert.fault, _COLOURS[alert.severity]
        label = f"{safe(alert.rule)} {alert.score}{', error' if alert.severity == 'error' else ''}"
        first, *others = wrapped(f"{label}  {message}", _MARGIN)
        yield _in_margin(alert.place) + click.style(label, fg=colour) + first[_MARGIN + len(label) :]
        yield from others
        yield from _quotation(alert.place, colour, alert.replacement)
        uses = [use for use in alert.uses if use != alert.place]
        if every_use:
            for use in uses:
                first, *others = _quotation(use, colour)
                yield from (_in_margin(use) + first[_MARGIN:], *others)
        elif uses:
            also = "Also on" if uses[0].unit in ("line", "page") else "Also in"
            yield from _dim_lines([f"{also} {say.listed(uses, _LISTED_PLACES)}."], _MARGIN)
    yield Advice(kind[0].rule, kind[0].advice)


def _in_margin(place: Place) -> str:
    return dim(place.label.rjust(_MARGIN - 2)) + "  "


def _quotation(place: Place, colour: str, replacement: str | None = None) -> list[str]:
    lines = excerpt(place, width() - _MARGIN - 2, colour, replacement)
    return [f"{' ' * _MARGIN}{dim('│')} {line}" for line in lines]


def _table(view: View) -> Iterator[str]:
    """Every instrument, with its figures and its reason."""
    if not (rows := view.fusion.rows):
        return
    names = max(len("instrument"), *(len(row.evidence.instrument) for row in rows))
    groups = max(len("group"), *(len(row.evidence.group) for row in rows))
    whole = names + 2 + groups + sum(_COLUMN_WIDTHS)

    def line(name: str, group: str, figures: Sequence[str]) -> str:
        columns = "".join(map(str.rjust, figures, _COLUMN_WIDTHS))
        return f"  {safe(name):<{names}}  {safe(group):<{groups}}{columns}"

    yield dim(line("instrument", "group", say.COLUMNS))
    for row in rows:
        yield line(row.evidence.instrument, row.evidence.group, say.figures(row))
        yield from _dim_lines([row.evidence.rationale], 6)
    yield dim("  " + "─" * whole)
    for name, figure in view.footings:
        footing = f"  {name} {figure:>{max(1, whole - len(name) - 1)}}"
        if name == "total":
            yield f"{bold(footing)}  {_in_band_colour(view.fusion.band, view.band)}"
        else:
            yield dim(footing)


def _short_sum(view: View) -> Iterator[str]:
    """A quiet total needs no account."""
    if view.fusion.band != "quiet":
        yield from _dim_lines([view.sum_in_words])
    for row in view.fusion.rows:
        if (evidence := row.evidence).asked_for:
            yield from _dim_lines([f"{evidence.instrument} {signed(row.contribution)}: {evidence.rationale}"])


def _run_lines(run: Run[Part]) -> Iterator[str]:
    outcomes, hide_accepted = run.outcomes, run.detail in ("brief", "usual")
    if hide_accepted and not run.stops and all(outcome.accepted for outcome in outcomes):
        yield f"No new findings in {counted(len(outcomes), 'file')}. --no-baseline shows the accepted ones."
        if partly_read := sum(bool(part.remarks) for part in run.parts):
            yield f"In {counted(partly_read, 'file')}, {say.PARTLY_READ}. --summary says which."
        return
    files = [o.shown.lines for o in outcomes if o.shown.lines and not (hide_accepted and o.accepted)]
    lines = list(_files(files, repeat_advice=run.detail == "everything"))
    if len(outcomes) > 1 or run.detail == "summary":
        lines += [*_spread(outcomes), *_ranking(outcomes, everything=run.detail == "summary")]
    if run.added and len(outcomes) > 1:
        lines += ["", f"In all, this change {_in_band_colour(added_in_words(run.added), run.added.band)}"]
    yield from lines if files else lines[1:]
    if "" in lines:
        yield ""
    is_notable = any(map(_stands_out, outcomes)) or (run.added and run.added.stands_out)
    rate = f"{say.CAUTION} {run.rates_in_words}" if is_notable else run.rates_in_words
    yield from _dim_lines([rate, *_hints(run)], 0)
    if run.stops:
        yield from ("", click.style("A gate was reached:", fg="red", bold=True))
        yield from (f"  {safe(stop)}" for stop in run.stops)
        yield from (dim(safe(line)) for line in run.advice)


def _files(files: Sequence[list[Line]], *, repeat_advice: bool) -> Iterator[str]:
    given: set[Advice] = set()
    for number, lines in enumerate(files):
        if number:
            yield ""
        for line in lines:
            if isinstance(line, str):
                yield line
            elif repeat_advice or line not in given:
                given.add(line)
                yield from wrapped(f"Advice: {line.text}", _MARGIN)


def _stands_out(outcome: Outcome[Part]) -> bool:
    in_new_text = outcome.added and outcome.added.stands_out
    return outcome.band not in ("quiet", None) or bool(outcome.facts or outcome.passages or in_new_text)


def _spread(outcomes: Sequence[Outcome[Part]]) -> Iterator[str]:
    words, findings = sum(o.words for o in outcomes), sum(o.findings for o in outcomes)
    size = f"{counted(len(outcomes), 'file')}, {counted(words, 'word')}, {number_of_findings(findings)}"
    if findings and words >= 1000:
        size += f", or {1000 * findings / words:.1f} in 1,000 words"
    yield from ("", bold(size), "")
    bands = Counter(outcome.band for outcome in outcomes)
    for band in reversed(BANDS):
        bar = "█" * math.ceil(_BAR * bands[band] / len(outcomes))
        line = f"  {band:<8} {bands[band]:>6,}  {bar}".rstrip()
        yield _in_band_colour(line, band) if bands[band] else dim(line)
    if bands[None]:
        yield dim(f"  and {bands[None]:,} {say.NOT_WEIGHED}: too short, not in English, or ignored")


def _ranking(outcomes: Sequence[Outcome[Part]], *, everything: bool) -> Iterator[str]:
    ranked = sorted((o for o in outcomes if everything or _stands_out(o)), key=lambda o: -o.total)
    most = len(ranked) if everything else _RANKED
    if ranked:
        yield from ("", dim(f"  {'band':<8} {'total':>6}  findings  file"))
    for o in ranked[:most]:
        result = f"{o.band:<8} {signed(o.total):>6}" if o.band else f"{say.NOT_WEIGHED:<15}"
        passages = f"  ({standing_out(o.passages)})" if o.passages else ""
        added = f"  ({added_in_words(o.added)})" if o.added else ""
        yield f"  {_in_band_colour(result, o.band)}  {o.findings:>8,}  {safe(o.path)}{passages}{added}"
        for remark in o.shown.remarks if everything else o.facts:
            yield from wrapped(remark, 29)
    if len(ranked) > most:
        yield dim(f"  and {len(ranked) - most:,} more, which --summary lists")


def _hints(run: Run[Part]) -> Iterator[str]:
    if fixes := sum(outcome.fixes for outcome in run.outcomes):
        yield f"{counted(fixes, 'finding')} can be replaced safely: --preview shows how, and --fix does it."
    if run.detail in ("brief", "summary"):
        yield "To see all of a file's findings, check that file alone or add -v."
    elif run.detail == "everything":
        yield "`tell explain policy` says how evidence adds up, and `tell explain RULE` describes a rule."
    elif any(map(_stands_out, run.outcomes)):
        yield "-v shows every use of a habit and the full table. `tell explain RULE` describes a rule."


def _in_band_colour(text: str, band: Band | None) -> str:
    return click.style(text, fg=_BAND_COLOURS[band], bold=band != "quiet") if band else text


def _dim_lines(texts: Iterable[str], indent: int = 2) -> Iterator[str]:
    return (dim(line.replace("\xa0", " ")) for text in texts for line in wrapped(text, indent))
