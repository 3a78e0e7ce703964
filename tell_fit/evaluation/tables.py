"""The figures of `tell eval` as Markdown, which reads well in a terminal too."""

from collections.abc import Iterable, Mapping, Sequence

from tell_engine.fusion import BANDS
from tell_fit.evaluation.accuracy import Accuracy, Calibration, Spread
from tell_fit.evaluation.metrics import Figure, Separation


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---", *["---:"] * (len(head) - 1)], *rows]
    return "\n".join(
        "| " + " | ".join(str(cell).replace("|", r"\|") for cell in line) + " |" for line in lines
    )


def separation_table(title: str, rows: Mapping[str, Separation]) -> str:
    return table(
        [title, "people", "machines", "AUROC", "caught at 1%", "caught at 0.1%"],
        (
            [
                name,
                f"{row.human:,}",
                f"{row.machine:,}",
                _auroc(row.auroc),
                *map(_share, (row.caught_at_1, row.caught_at_01)),
            ]
            for name, row in rows.items()
        ),
    )


def accuracy_tables(accuracy: Accuracy) -> str:
    sections = {
        "Overall" if name == "overall" else f"By {name}": separation_table("", rows)
        for name, rows in accuracy.separation.items()
        if rows
    }
    sections |= {
        f"Bands: {name}": _spread_table(rows, accuracy.cut_off)
        for name, rows in accuracy.spread.items()
        if rows
    }
    sections["Claimed against observed LLR"] = calibration_table(accuracy.calibration)
    return "\n\n".join(f"### {title}\n\n{body}" for title, body in sections.items())


def calibration_table(steps: Sequence[Calibration]) -> str:
    return table(
        ["claimed", "observed", "people", "machines"],
        ([f"{s.claimed:+.2f}", f"{s.observed:+.2f}", f"{s.human:,}", f"{s.machine:,}"] for s in steps),
    )


def _spread_table(rows: Mapping[str, Spread], cut_off: float) -> str:
    return table(
        ["", "texts", *BANDS, f"over {cut_off:.2f}", "findings in 1,000 words", "with a passage"],
        (
            [
                name,
                f"{row.texts:,}",
                *(f"{share:.1%}" for share in (*row.bands.values(), row.over_cut_off)),
                "" if row.findings_per_1k is None else f"{row.findings_per_1k:.2f}",
                "" if row.passages is None else f"{row.passages:.1%}",
            ]
            for name, row in rows.items()
        ),
    )


def _auroc(figure: Figure) -> str:
    return f"{figure.value:.3f} ({figure.low:.3f}–{figure.high:.3f})"


def _share(figure: Figure | None) -> str:
    return f"{figure.value:.1%} ({100 * figure.low:.0f}–{100 * figure.high:.0f})" if figure else ""
