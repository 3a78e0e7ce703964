"""Claimed against observed LLR, as a picture."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from tell_engine.fitting.evaluation.accuracy import Calibration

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
