"""The band and total, above the first line and in the status bar, and the page of arithmetic behind them."""

from collections.abc import Iterable, Iterator, Sequence

from lsprotocol import types

from tell_engine.fusion import POLICY
from tell_server.lsp.features import heat_map
from tell_server.lsp.features.markup import escaped, one_line
from tell_server.lsp.snapshot import Snapshot
from tell_server.output import view as say
from tell_server.output.terminal import counted
from tell_server.output.view import View, signed

ARITHMETIC = "tell.arithmetic"


def lenses(snapshot: Snapshot, uri: str) -> list[types.CodeLens]:
    if not snapshot.document.blocks and not snapshot.view.remarks:
        return []
    titles = [(0, " · ".join([f"TELL: {_summary(snapshot.view)}", *_counts(snapshot)]))]
    titles += [(passage.place.start, f"TELL: {passage.detail}") for passage in snapshot.view.passages]
    if snapshot.settings.heat_map:
        titles.append((0, _heat_map_key(snapshot)))
    return [
        types.CodeLens(snapshot.text.range(offset, offset), types.Command(title, ARITHMETIC, arguments=[uri]))
        for offset, title in titles
    ]


def status(snapshot: Snapshot) -> dict[str, object]:
    view = snapshot.view
    return {
        "summary": _summary(view),
        "band": view.band,
        "total": view.fusion.total if view.band else None,
        "findings": len(snapshot.assessment.findings),
        "passages": len(view.passages),
        "counts": " · ".join(_counts(snapshot)),
        "passageLines": [[passage.place.line, passage.place.last.line] for passage in view.passages],
        "inlayHints": snapshot.settings.inlay_hints,
        "heatMap": snapshot.settings.heat_map,
        "heatMapKey": _heat_map_key(snapshot) if snapshot.settings.heat_map else None,
        "download": snapshot.download_size,
        "provisional": snapshot.provisional,
        "modelFailure": snapshot.model_failure,
    }


def arithmetic(snapshot: Snapshot, name: str) -> str:
    """A Markdown page that reads as well unrendered."""
    view = snapshot.view
    opening = [view.how_it_reads, view.odds, say.CAUTION, view.rate[1]] if view.band else [view.rate[1]]
    notes = ["The models are still reading, so these figures will change."] if snapshot.provisional else []
    parts = [f"# {escaped(name)}: {_summary(view)}"]
    parts += map(escaped, [" ".join(opening), *view.remarks, *notes, *view.notes()])
    if steps := [f"{step.problem} {step.instruction}" for step in view.next_steps]:
        parts += [f"## {say.NEXT_STEPS}", _list(steps)]
    if view.band:
        evidence = (row.evidence for row in view.fusion.rows)
        reasons = (f"{item.instrument} (group {item.group}): {item.rationale}" for item in evidence)
        parts += [_table(view), escaped(say.SCALE), "## What each instrument measured", _list(reasons)]
    parts += ["## How it adds up", "\n".join(f"{n}. {point}" for n, point in enumerate(POLICY, 1))]
    return "\n\n".join(parts) + "\n"


def _summary(view: View) -> str:
    """It has one decimal place, since a second would flicker with every word."""
    if view.band:
        return f"{view.band} {signed(view.fusion.total, 1)}"
    return say.NOT_WEIGHED if view.document.english else "not English"


def _counts(snapshot: Snapshot) -> Iterator[str]:
    """Hints are counted apart, because VS Code leaves them out of its list of problems."""
    findings = snapshot.assessment.findings
    hints = sum(snapshot.checker.severity(finding) == "hint" for finding in findings)
    yield counted(len(findings) - hints, "finding")
    if hints:
        yield counted(hints, "hint")
    if steps := snapshot.assessment.steps:
        yield counted(len(steps), "next step")
    yield from map(one_line, snapshot.view.short_remarks)


def _heat_map_key(snapshot: Snapshot) -> str:
    if snapshot.assessment.sampled:
        return heat_map.KEY
    if not snapshot.settings.uses_models:
        return "Heat map: there is none, because the models are turned off."
    return "Heat map: the models have not read any of this text."


def _table(view: View) -> str:
    headings = ("instrument", *say.COLUMNS)
    rows = [(escaped(row.evidence.instrument), *say.figures(row)) for row in view.fusion.rows]
    rows += [(name, "", "", "", "", figure) for name, figure in view.footings]
    widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
    ruler = [":".rjust(width, "-") if n else "-" * width for n, width in enumerate(widths)]
    return "\n".join(_row(cells, widths) for cells in (headings, ruler, *rows))


def _row(cells: Sequence[str], widths: Sequence[int]) -> str:
    padded = (cell.rjust(widths[n]) if n else cell.ljust(widths[n]) for n, cell in enumerate(cells))
    return f"| {' | '.join(padded)} |"


def _list(items: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(item)}" for item in items)
