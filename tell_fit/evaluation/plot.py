"""The pictures that `tell eval --plot` saves."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tell_engine.fusion import BANDS
from tell_fit.evaluation.accuracy import Calibration
from tell_fit.evaluation.rewrite import Course

_TOLERANCE = 0.5


def save_calibration_plot(steps: Sequence[Calibration], path: Path) -> None:
    claimed, observed = [step.claimed for step in steps], [step.observed for step in steps]
    ends = [min([*claimed, *observed, 0]) - 1, max([*claimed, *observed, 0]) + 1]
    figure = Figure(figsize=(4.8, 4.8), dpi=110, layout="constrained")
    axes = figure.subplots()
    low, high = ([end + shift for end in ends] for shift in (-_TOLERANCE, _TOLERANCE))
    axes.fill_between(ends, low, high, color="0.92", label=f"within {_TOLERANCE} of the claim")
    axes.plot(ends, ends, color="0.6", linewidth=1)
    axes.plot(claimed, observed, "o-", color="#1f5fa8", label="measured")
    axes.set(xlim=ends, ylim=ends, xlabel="total that TELL claims (nats)", ylabel="observed LLR (nats)")
    axes.legend(frameon=False)
    figure.savefig(path)


def save_rewrite_plot(courses: Sequence[Course], path: Path) -> None:
    """Each text's total by round."""
    figure = Figure(figsize=(7, 4.8), dpi=110, layout="constrained")
    axes = figure.subplots()
    for band in ("mild", "elevated", "strong"):
        axes.axhline(BANDS[band], color="0.8", linewidth=1)
        axes.annotate(
            band, (0.005, BANDS[band]), xycoords=("axes fraction", "data"), color="0.4", va="bottom"
        )
    lines = [axes.plot(course.totals, "o-", markersize=3)[0] for course in courses]
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.set(xlabel="round of rewriting", ylabel="total (nats)")
    # Matplotlib reads what stands between two dollar signs as math.
    names = [course.id[:40].replace("$", r"\$") for course in courses]
    figure.legend(lines, names, loc="outside lower center", ncols=2, frameon=False, fontsize="small")
    figure.savefig(path)
