"""`tell check` for a person: how each file reads and what to fix in it, then the run as a whole."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import click

from tell_engine.fusion import BANDS, Band
from tell_server.check.gates import Outcome
from tell_server.config.settings import Severity
from tell_server.output import caseload
from tell_server.output import view as say
from tell_server.output.excerpt import excerpt
from tell_server.output.place import Place, listed
from tell_server.output.terminal import bold, counted, dim, echo, first_of, safe, width, wrapped
from tell_server.output.view import Alert, Run, View, added_in_words, signed, standing_out

_BAND_COLOURS = {"quiet": None, "mild": "cyan", "elevated": "yellow", "strong": "magenta"}
"""No red and no green: a band is not a verdict."""
_COLOURS: dict[Severity, str] = {"hint": "blue", "information": "cyan", "warning": "yellow", "error": "red"}
_COLUMN_WIDTHS = (7, 12, 8, 10, 8)
_MARGIN = 11
_HEAVIEST = 3
_FEW_FINDINGS = {"brief": 4, "usual": 12}
"""So many are all shown."""
_SCREEN = 30
"""A folder whose files take more lines than this gets only its summary."""
_TALLIED = 6
_LISTED_PLACES = 20
_RANKED = 6
_BAR = 30
_EARLY = "That is the result before the language models have read anything. The rest follows."


class Once(NamedTuple):
    """A finding or a piece of advice. A run prints each only once."""

    key: str
    lines: list[str]


Line = str | Once


class Habit(NamedTuple):
    """A row of the tally, for one file."""

    label: str
    findings: int
    stake: float


class Part(NamedTuple):
    lines: list[Line]
    left_out: list[str]
    limits: list[caseload.Limit]
    habits: list[Habit]


def file_part(view: View) -> Part:
    habits = list(_habits(view)) if view.detail == "brief" else []
    return Part(_file_lines(view), view.document.left_out, caseload.limits_of(view), habits)


def _file_lines(view: View) -> list[Line]:
    unremarkable = view.band == "quiet" and not view.alerts and not view.remarks
    if view.detail == "brief" and unremarkable and view.added and view.added.band:
        return list(_heading(view))
    if view.detail == "summary" or (view.detail == "brief" and unremarkable):
        return []
    in_full = view.detail == "everything"
    gap = [""] if len(view.findings) > 1 or view.first_step else []
    findings = _findings(view)
    arithmetic = ["", *_table(view)] if in_full else [*gap, *_short_sum(view)]
    notes = _dim_lines(view.notes(in_full=in_full))
    return [*_heading(view), *gap, *findings, *_next_steps(view), *arithmetic, *notes]


def print_run(run: Run[Part]) -> None:
    echo(_run_lines(run) if run.outcomes else ())


def print_early(run: Run[Part]) -> set[str]:
    """The findings that need no download. Gives what it has printed, which the result then leaves out."""

    def until_last_finding(lines: list[Line]) -> list[Line]:
        return lines[: 1 + max((n for n, line in enumerate(lines) if isinstance(line, Once)), default=0)]

    printed = {_EARLY}
    if run.detail in ("brief", "summary"):
        echo([caseload.headline(Counter(outcome.band for outcome in run.outcomes))])
    else:
        echo(_files([until_last_finding(part.lines) for part in run.parts], printed))
    echo(["", bold(_EARLY), ""])
    return printed


def _heading(view: View) -> Iterator[str]:
    result = _in_band_colour(view.result, view.band)
    if view.passages:
        result += f", {'but' if view.fusion.band == 'quiet' else 'and'} {standing_out(len(view.passages))}"
    if view.added:
        result += f"; {_in_band_colour(added_in_words(view.added), view.added.band)}"
    size = f"{counted(view.document.words, 'word')}, {say.number_of_findings(len(view.findings))}"
    first = f"{click.style(safe(view.path), bold=True, underline=True)}  {result}  {dim(size)}"
    if view.how_it_reads and len(click.unstyle(first) + view.how_it_reads) + 2 <= width():
        yield f"{first}. {view.how_it_reads}"
    else:
        yield from (first, *wrapped(view.how_it_reads, 2))
    for sentence in (*(passage.detail for passage in view.passages), *view.assessment.facts):
        yield from map(bold, wrapped(sentence, 2))
    for sentence in view.document.left_out:
        yield from wrapped(sentence, 2)


def _has_many(view: View) -> bool:
    return len(view.findings) > _FEW_FINDINGS.get(view.detail, math.inf)


def _findings(view: View) -> Iterator[Line]:
    """Of many findings, every error and the first of each of the heaviest kinds. The others are counted."""
    few, others = not _has_many(view), []
    for number, kind in enumerate(_kinds(view)):
        shown = kind if few or kind[0].severity == "error" else kind[:1] if number < _HEAVIEST else []
        others += kind[len(shown) :]
        if shown:
            if number and view.detail != "brief":
                yield ""
            yield from _kind_lines(shown, view)
    if others and view.detail == "brief":
        counts = Counter(alert.rule for alert in others).most_common()
        rules = [f"{rule} ×{count}" if count > 1 else rule for rule, count in counts]
        yield from _dim_lines([f"and {len(others)} more: {first_of(rules, _HEAVIEST)}"], _MARGIN)
    elif others:
        places = listed(sorted((alert.place for alert in others), key=lambda p: p.start), _LISTED_PLACES)
        yield from ("", *wrapped(f"--all shows {counted(len(others), 'more finding')}, at {places}.", 2))


def _habits(view: View) -> Iterator[Habit]:
    stakes = view.stakes()
    for tell, count in Counter(finding.tell for finding in view.assessment.findings).items():
        yield Habit(f"{view.fault(tell)} ({tell.id})", count, stakes[tell])
    # A text can be above quiet with no finding, and the tally must still give its writer something to do.
    yield from (Habit(f"{step.fault} ({step.rule})", 0, 0) for step in view.first_step)


def _next_steps(view: View) -> Iterator[str]:
    """A run over many files gives only the first step, and only for a file that has no finding."""
    if view.detail == "brief" and view.findings:
        return
    steps = view.first_step if view.detail == "brief" or _has_many(view) else view.next_steps
    more = f" (--all shows all {len(view.next_steps)})" if len(steps) < len(view.next_steps) else ""
    if steps:
        yield from ([""] if view.findings else []) + [bold(f"  {say.NEXT_STEPS}") + dim(more)]
    for number, step in enumerate(steps, 1):
        yield from wrapped(step.problem, _MARGIN, f"{number:>{_MARGIN - 3}}.  ")
        yield from _dim_lines([f"{step.instruction} ({step.rule})"], _MARGIN)


def _kinds(view: View) -> list[list[Alert]]:
    """Findings are of one kind if they share their rule and their advice. Errors come first."""

    def rank(kind: list[Alert]) -> tuple[bool, float]:
        return kind[0].severity != "error", -max(alert.finding.llr for alert in kind)

    kinds = defaultdict(list)
    for alert in view.findings:
        kinds[alert.severity == "error", alert.rule, alert.advice].append(alert)
    return sorted(kinds.values(), key=rank)


def _kind_lines(kind: Sequence[Alert], view: View) -> Iterator[Once]:
    """A finding with the same fault as the one above it gives only what is particular to it."""
    above, in_full = "", view.detail == "everything"
    for alert in kind:
        message = (alert.detail or "As above.") if alert.fault == above else alert.problem
        above, key = alert.fault, f"{view.path}:{alert.place.start}:{alert.place.end} {alert.rule}"
        yield Once(key, list(_alert_lines(alert, message, every_use=in_full)))
        advice = wrapped(f"Advice: {alert.advice}", _MARGIN)
        yield Once(f"{view.path if in_full else ''} {alert.rule} {alert.advice}", advice)
        yield Once(f"{key} also", [line for other in alert.also for line in wrapped(other, _MARGIN)])


def _alert_lines(alert: Alert, message: str, *, every_use: bool) -> Iterator[str]:
    colour = _COLOURS[alert.severity]
    label = f"{safe(alert.rule)} {alert.score}{', error' if alert.severity == 'error' else ''}"
    first, *others = wrapped(f"{label}  {message}", _MARGIN, _in_margin(alert.place))
    yield from (first.replace(label, click.style(label, fg=colour), 1), *others)
    yield from _quotation(alert.place, colour, alert.replacement)
    uses = [use for use in alert.uses if use != alert.place]
    if every_use:
        for use in uses:
            first, *others = _quotation(use, colour)
            yield from (_in_margin(use) + first[_MARGIN:], *others)
    elif uses:
        also = "Also on" if uses[0].unit in ("line", "page") else "Also in"
        yield from _dim_lines([f"{also} {listed(uses, _LISTED_PLACES)}."], _MARGIN)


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
        yield from _dim_lines([view.sum_in_words]) if view.detail == "brief" else _explained_sum(view)
    for row in view.fusion.rows:
        if (evidence := row.evidence).asked_for:
            yield from _dim_lines([f"{evidence.instrument} {signed(row.contribution)}: {evidence.rationale}"])


def _explained_sum(view: View) -> Iterator[str]:
    fusion = view.fusion
    rows = [(adds, say.explained(title)) for title, adds in view.kinds.items()]
    rows += [(fusion.total - fusion.sum, say.HELD)] if fusion.held else []
    yield bold("  How the total adds up") + dim(" (above 0 is more like a model, below 0 more like a person)")
    for adds, meaning in (*rows, (fusion.total, f"total. {say.BAND_STARTS}")):
        yield from map(dim, wrapped(meaning, _MARGIN, f"{signed(adds):>{_MARGIN - 2}}  "))


def _run_lines(run: Run[Part]) -> Iterator[str]:
    outcomes, hide_accepted = run.outcomes, run.detail in ("brief", "usual", "all")
    if hide_accepted and not run.stops and all(outcome.accepted for outcome in outcomes):
        yield f"No new findings in {counted(len(outcomes), 'file')}. --no-baseline shows the accepted ones."
        yield from _partly_read(run.parts)
        return
    files = [o.shown.lines for o in outcomes if o.shown.lines and not (hide_accepted and o.accepted)]
    lines = list(_files(files, set(run.earlier)))
    # A gate or a change is about particular findings, so those are always shown.
    if run.detail == "brief" and len(lines) > _SCREEN and not (run.stops or run.added):
        files, lines = [], []
    if len(outcomes) > 1 or run.detail == "summary":
        lines += _overview(run)
    if run.added and len(outcomes) > 1:
        lines += ["", f"In all, this change {_in_band_colour(added_in_words(run.added), run.added.band)}"]
    yield from lines if files else lines[1:]
    if "" in lines:
        yield ""
    is_notable = any(map(_stands_out, outcomes)) or (run.added and run.added.stands_out)
    rate = f"{say.CAUTION} {run.rates_in_words}" if is_notable else run.rates_in_words
    chance = caseload.by_chance(run.rate, 0 if run.added else sum(bool(o.band) for o in outcomes))
    unshown = [] if files or run.detail == "summary" else run.parts
    yield from _dim_lines([rate, chance, *_partly_read(unshown), *_hints(run)], 0)
    if run.stops:
        yield from ("", click.style("A gate was reached:", fg="red", bold=True))
        yield from (f"  {safe(stop)}" for stop in run.stops)
        yield from (dim(safe(line)) for line in run.advice)


def _overview(run: Run[Part]) -> Iterator[str]:
    yield from _spread(run.outcomes)
    yield from _tally(run.parts)
    yield from _ranking(run.outcomes, everything=run.detail == "summary")
    if limits := caseload.limits_in_words(part.limits for part in run.parts):
        yield from ("", bold("Needs a second look"), *(line for each in limits for line in wrapped(each, 2)))


def _partly_read(parts: Sequence[Part]) -> Iterator[str]:
    """For a run that does not show each file."""
    if count := sum(bool(part.left_out) for part in parts):
        yield f"In {counted(count, 'file')}, {say.PARTLY_READ}. --summary says what and where."


def _files(files: Sequence[list[Line]], printed: set[str]) -> Iterator[str]:
    """Adds to `printed`, and leaves out what is in it."""
    last = ""
    for lines in files:
        for line in ("", *lines):
            if isinstance(line, str):
                if line or last:
                    yield (last := line)
            elif line.key not in printed:
                printed.add(line.key)
                yield from line.lines
                last = line.key


def _stands_out(outcome: Outcome[Part]) -> bool:
    in_new_text = outcome.added and outcome.added.stands_out
    return outcome.band not in ("quiet", None) or bool(outcome.facts or outcome.passages or in_new_text)


def _spread(outcomes: Sequence[Outcome[Part]]) -> Iterator[str]:
    words, findings = sum(o.words for o in outcomes), sum(o.findings for o in outcomes)
    size = f"{counted(len(outcomes), 'file')}, {counted(words, 'word')}, {say.number_of_findings(findings)}"
    if findings and words >= 1000:
        size += f", or {1000 * findings / words:.1f} in 1,000 words"
    bands = Counter(outcome.band for outcome in outcomes)
    yield from ("", bold(caseload.headline(bands)), size, "")
    for band in reversed(BANDS):
        bar = "█" * math.ceil(_BAR * bands[band] / len(outcomes))
        line = f"  {band:<8} {bands[band]:>6,}  {bar}".rstrip()
        yield _in_band_colour(line, band) if bands[band] else dim(line)
    if bands[None]:
        yield dim(f"  and {bands[None]:,} {say.NOT_WEIGHED}")


def _tally(parts: Sequence[Part]) -> Iterator[str]:
    """What would lower the totals most comes first, as in the report."""
    by_habit = defaultdict(list)
    for habit in (habit for part in parts for habit in part.habits):
        by_habit[habit.label].append(habit)
    rows = [(sum(h.stake for h in own), sum(h.findings for h in own), own) for own in by_habit.values()]
    if rows:
        yield from ("", dim("  findings  files  habits to fix first"))
    for _, findings, own in sorted(rows, key=lambda row: (*row[:2], len(row[2])), reverse=True)[:_TALLIED]:
        counts = f"  {f'{findings:,}' if findings else '-':>8} {len(own):>6,}  "
        yield from wrapped(own[0].label, len(counts), counts)
    if len(rows) > _TALLIED:
        yield dim(f"  and {len(rows) - _TALLIED:,} more, which `tell report` lists")


def _ranking(outcomes: Sequence[Outcome[Part]], *, everything: bool) -> Iterator[str]:
    ranked = sorted((o for o in outcomes if everything or _stands_out(o)), key=lambda o: -o.total)
    most = len(ranked) if everything else _RANKED
    if ranked:
        files = "file" if everything else "files to open first"
        yield from ("", dim(f"  band      total  findings  {files}"))
    for o in ranked[:most]:
        result = f"{o.band:<8} {signed(o.total):>6}" if o.band else f"{say.NOT_WEIGHED:<15}"
        passages = f"  ({standing_out(o.passages)})" if o.passages else ""
        added = f"  ({added_in_words(o.added)})" if o.added else ""
        yield f"  {_in_band_colour(result, o.band)}  {o.findings:>8,}  {safe(o.path)}{passages}{added}"
        for remark in [*o.facts, *o.shown.left_out] if everything else o.facts:
            yield from wrapped(remark, 29)
    if len(ranked) > most:
        yield dim(f"  and {len(ranked) - most:,} more, which --summary lists")


def _hints(run: Run[Part]) -> Iterator[str]:
    if fixes := sum(outcome.fixes for outcome in run.outcomes):
        yield f"{counted(fixes, 'finding')} can be replaced safely: --preview shows how, and --fix does it."
    if run.detail in ("brief", "summary"):
        yield "To see a file's findings, check that file alone. --all shows every finding in every file."
    elif run.detail == "everything":
        yield "`tell explain policy` says how evidence adds up, and `tell explain RULE` describes a rule."
    elif any(map(_stands_out, run.outcomes)):
        yield "-v shows every use of a habit and the full table. `tell explain RULE` describes a rule."


def _in_band_colour(text: str, band: Band | None) -> str:
    return click.style(text, fg=_BAND_COLOURS[band], bold=band != "quiet") if band else text


def _dim_lines(texts: Iterable[str], indent: int = 2) -> Iterator[str]:
    return (dim(line.replace("\xa0", " ")) for text in texts for line in wrapped(text, indent))
