"""`tell check` for a person: how each file reads and what to fix in it, then the run as a whole."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

import click

from tell_engine.assessment import Assessment
from tell_engine.fusion import BANDS, Band
from tell_engine.passages import standing_out
from tell_engine.text.document import places_between
from tell_engine.text.formats import format_of
from tell_server.check.batch import Checked
from tell_server.check.gates import Outcome, rate_of
from tell_server.output import arithmetic
from tell_server.output.arithmetic import in_band_colour, signed
from tell_server.output.finding_list import Advice, Line, every_finding, heaviest_findings
from tell_server.output.terminal import bold, counted, dim, safe, width, wrapped

Detail = Literal["summary", "brief", "usual", "everything"]
Outcomes = Sequence[Outcome[list[Line]]]

_HOW_IT_READS: dict[Band, str] = {
    "quiet": "Little of it reads like a model's writing.",
    "mild": "Models write like this somewhat more often than people do.",
    "elevated": "Models write like this much more often than people do.",
    "strong": "Models write like this far more often than people do.",
}
_RANKED = 10
_BAR = 30


def file_lines(checked: Checked, detail: Detail) -> list[Line]:
    assessment = checked.assessment
    quiet, in_full = assessment.fusion.band == "quiet", detail == "everything"
    unremarkable = assessment.fusion.rows and quiet and not assessment.marks and not assessment.facts
    if detail == "summary" or (detail == "brief" and unremarkable):
        return []
    findings = heaviest_findings(checked) if detail == "brief" else every_finding(checked, every_use=in_full)
    gap = [""] * (len(assessment.findings) > 1)
    return [
        *_heading(checked),
        *gap,
        *findings,
        *([""] if in_full else gap),
        *(arithmetic.table(assessment) if in_full else arithmetic.short_form(assessment)),
    ]


def run_lines(outcomes: Outcomes, stops: Sequence[str], detail: Detail) -> Iterator[str]:
    if not outcomes:
        return
    hide_accepted = detail in ("brief", "usual")
    if hide_accepted and not stops and all(outcome.accepted for outcome in outcomes):
        yield f"No new findings in {counted(len(outcomes), 'file')}. --no-baseline shows the accepted ones."
        return
    files = [o.shown for o in outcomes if o.shown and not (hide_accepted and o.accepted)]
    lines = list(_files(files, repeat_advice=detail == "everything"))
    if len(outcomes) > 1 or detail == "summary":
        lines += [*_spread(outcomes), *_ranking(outcomes, everything=detail == "summary")]
    yield from lines if files else lines[1:]
    yield from [""] * ("" in lines)
    caution = "This is evidence, never a verdict. " * any(map(_stands_out, outcomes))
    footer = caution + rate_of(outcomes)[1], *_hints(outcomes, detail)
    yield from (dim(line) for text in footer for line in wrapped(text))
    if stops:
        yield from ("", click.style("A gate was reached:", fg="red", bold=True))
        yield from (f"  {safe(stop)}" for stop in stops)
        if all(format_of(outcome.path.name).needs_extraction for outcome in outcomes):
            yield dim("To keep the text as it is, accept its findings with --write-baseline.")
        else:
            yield dim("To keep a line as it is, put <!-- tell-ignore-next-line --> above it.")


def _heading(checked: Checked) -> Iterator[str]:
    assessment = checked.assessment
    fusion, passages = assessment.fusion, assessment.passages
    band = (
        in_band_colour(f"{fusion.band} {signed(fusion.total)}", fusion.band) if fusion.rows else "not weighed"
    )
    if passages:
        band += f", {'but' if fusion.band == 'quiet' else 'and'} {standing_out(len(passages))}"
    size = f"{counted(assessment.document.words, 'word')}, {_findings(len(assessment.findings))}"
    first = f"{click.style(safe(checked.path), bold=True, underline=True)}  {band}  {dim(size)}"
    reads = how_it_reads(assessment)
    if reads and len(click.unstyle(first) + reads) + 2 <= width():
        yield f"{first}. {reads}"
    else:
        yield from (first, *wrapped(reads, 2))
    for passage in passages:
        where = places_between(assessment.document, passage.start, passage.end)
        message = f"{where}: a passage stands out" if where else passage.message
        yield bold(f"  {message} ({passage.total:+.1f}).")
    yield from (bold(line) for fact in assessment.facts for line in wrapped(fact, 2))


def how_it_reads(assessment: Assessment) -> str:
    """Nothing is said beside a fact such as a watermark, because the total is then not about style alone."""
    if not assessment.fusion.rows or assessment.facts:
        return ""
    if assessment.passages and assessment.fusion.band == "quiet":
        return "As a whole it does not read like a model's writing, but part of it does."
    return _HOW_IT_READS[assessment.fusion.band]


def _files(files: Sequence[list[Line]], *, repeat_advice: bool) -> Iterator[str]:
    given: set[Advice] = set()
    for number, lines in enumerate(files):
        yield from [""] * bool(number)
        for line in lines:
            if isinstance(line, str):
                yield line
            elif repeat_advice or line not in given:
                given.add(line)
                yield from line.lines


def _stands_out(outcome: Outcome[list[Line]]) -> bool:
    return outcome.band not in ("quiet", None) or bool(outcome.facts or outcome.passages)


def _findings(count: int) -> str:
    return counted(count, "finding") if count else "no findings"


def _spread(outcomes: Outcomes) -> Iterator[str]:
    words, findings = sum(o.words for o in outcomes), sum(o.findings for o in outcomes)
    rate = f", or {1000 * findings / words:.1f} in 1,000 words" if findings and words >= 1000 else ""
    yield from (
        "",
        bold(f"{counted(len(outcomes), 'file')}, {counted(words, 'word')}, {_findings(findings)}{rate}"),
    )
    bands = Counter(outcome.band for outcome in outcomes)
    yield ""
    for band in reversed(BANDS):
        bar = "  " + "█" * math.ceil(_BAR * bands[band] / len(outcomes))
        line = f"  {band:<8} {bands[band]:>6,}{bar.rstrip()}"
        yield in_band_colour(line, band) if bands[band] else dim(line)
    if bands[None]:
        yield dim(f"  and {bands[None]:,} not weighed: too short, not in English, or ignored")


def _ranking(outcomes: Outcomes, *, everything: bool) -> Iterator[str]:
    ranked = sorted(
        (o for o in outcomes if everything or _stands_out(o)),
        key=lambda o: -o.total,
    )
    most = len(ranked) if everything else _RANKED
    if ranked:
        yield from ("", dim(f"  {'band':<8} {'total':>6}  findings  file"))
    for o in ranked[:most]:
        band = in_band_colour(f"{o.band:<8} {signed(o.total):>6}", o.band) if o.band else "not weighed    "
        yield f"  {band}  {o.findings:>8,}  {safe(o.path)}" + f"  ({standing_out(o.passages)})" * bool(
            o.passages
        )
        yield from (line for fact in o.facts for line in wrapped(fact, 29))
    if len(ranked) > most:
        yield dim(f"  and {len(ranked) - most:,} more, which --summary lists")


def _hints(outcomes: Outcomes, detail: Detail) -> Iterator[str]:
    if fixes := sum(outcome.fixes for outcome in outcomes):
        yield f"{counted(fixes, 'finding')} can be replaced safely: --preview shows how, and --fix does it."
    if detail in ("brief", "summary"):
        yield "To see all of a file's findings, check that file alone or add -v."
    elif detail == "everything":
        yield "`tell explain policy` says how evidence adds up, and `tell explain RULE` describes a rule."
    elif any(map(_stands_out, outcomes)):
        yield "-v shows every use of a habit and the full table. `tell explain RULE` describes a rule."
