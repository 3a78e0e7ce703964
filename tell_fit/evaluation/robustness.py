"""The robustness study: what is left of the evidence once a machine's text has been worked on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from tell_engine.assessment import Assessment
from tell_engine.errors import TellError
from tell_engine.fusion import BANDS
from tell_engine.text import parse
from tell_fit.evaluation.metrics import Separation, file_weights, separation
from tell_fit.evaluation.outcomes import Bench
from tell_fit.evaluation.robustness_edits import EDITS
from tell_fit.evaluation.tables import table

UNTOUCHED = "untouched"


@dataclass(frozen=True)
class Survival:
    """Of the machines' texts, with files weighted equally. People's texts are left as they are."""

    changed: float
    words_kept: float
    tells_kept: float
    """The share of the findings that are still made, rule by rule."""
    mean_total: float
    elevated: float
    separation: Separation


@dataclass(frozen=True)
class _Trial:
    changed: bool
    words: int
    tells: int
    total: float


def robustness_study(bench: Bench) -> tuple[dict[str, Survival], str]:
    people, machines = ([row for row in bench.rows if row.label == side] for side in ("human", "machine"))
    if not people or not machines:
        raise TellError("measuring needs texts by people and texts by machines")
    human_totals = []
    for done, row in enumerate(people, 1):
        human_totals.append(bench.assess(parse(row.text)).fusion.total)
        bench.progress("Checking people's texts", done, len(people))
    trials: dict[str, list[_Trial]] = {name: [] for name in (UNTOUCHED, *EDITS)}
    for done, row in enumerate(machines, 1):
        before = bench.assess(parse(row.text))
        trials[UNTOUCHED].append(_trial(before, before))
        for name, edit in EDITS.items():
            source = edit(before)
            trials[name].append(_trial(before, before if source == row.text else bench.assess(parse(source))))
        bench.progress("Editing machines' texts", done, len(machines))

    weights = file_weights(machines).tolist()

    def survival(after: Sequence[_Trial]) -> Survival:
        totals = [trial.total for trial in after]
        return Survival(
            fmean([trial.changed for trial in after], weights),
            _kept([t.words for t in after], [t.words for t in trials[UNTOUCHED]], weights),
            _kept([t.tells for t in after], [t.tells for t in trials[UNTOUCHED]], weights),
            fmean(totals, weights),
            fmean([total >= BANDS["elevated"] for total in totals], weights),
            separation(np.array([*human_totals, *totals]), [*people, *machines]),
        )

    figures = {name: survival(after) for name, after in trials.items()}
    title = f"### {len(machines):,} machine texts, edited, against {len(people):,} by people"
    return figures, f"{title}\n\n{_table(figures)}"


def _trial(before: Assessment, after: Assessment) -> _Trial:
    had, has = (Counter(finding.rule for finding in each.findings) for each in (before, after))
    return _Trial(after is not before, after.document.words, (had & has).total(), after.fusion.total)


def _kept(after: Sequence[int], before: Sequence[int], weights: Sequence[float]) -> float:
    return fmean(after, weights) / fmean(before, weights) if any(before) else 1.0


def _table(figures: dict[str, Survival]) -> str:
    return table(
        ["", "texts changed", "words kept", "tells kept", "mean total", "elevated", "AUROC", "caught at 1%"],
        (
            [
                name,
                *(f"{share:.1%}" for share in (row.changed, row.words_kept, row.tells_kept)),
                f"{row.mean_total:+.2f}",
                f"{row.elevated:.1%}",
                f"{row.separation.auroc.value:.3f}",
                f"{row.separation.caught_at_1.value:.1%}",
            ]
            for name, row in figures.items()
        ),
    )
