"""The figures of `tell eval`, as plain data."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tell_engine.errors import TellError
from tell_engine.fusion import BANDS, Band, band_of, fuse
from tell_engine.profile import ErrorRate
from tell_fit.corpus import Row
from tell_fit.evaluation.metrics import Separation, cut_off, file_weights, separation
from tell_fit.evaluation.outcomes import EXCERPT_WORDS, Outcome
from tell_fit.samples import Numbers, balanced

_LENGTHS = (150, 300, 600, 1200)
_HARD_CASES = ("mimic", "humanized", "paraphrased")
_ENOUGH_TO_TELL = 20
"""Texts of each class that a range of totals needs before its observed LLR means anything."""

Outcomes = Sequence[Outcome]


@dataclass(frozen=True)
class Spread:
    """What a set of texts got."""

    texts: int
    bands: dict[Band, float]
    over_cut_off: float
    findings_per_1k: float | None
    passages: float | None
    """The share of the texts that have one."""


@dataclass(frozen=True)
class Calibration:
    claimed: float
    observed: float
    human: int
    machine: int


@dataclass(frozen=True)
class Accuracy:
    separation: dict[str, dict[str, Separation]]
    """By table, then by row."""
    cut_off: float
    """The total that 1% of people's texts exceed, with files weighted equally."""
    spread: dict[str, dict[str, Spread]]
    calibration: list[Calibration]
    error_rate: ErrorRate


def accuracy_of(outcomes: Outcomes) -> Accuracy:
    known = [item for item in outcomes if item.row.label != "mixed"]
    people = [item for item in known if item.row.label == "human"]
    machines = [item for item in known if item.row.label == "machine"]
    if not people or not machines:
        raise TellError("measuring needs texts by people and texts by machines")
    cut = cut_off(
        np.array([item.total for item in people]), file_weights([item.row for item in people]), 0.01
    )

    def separations(name: Callable[[Outcome], str | None], among: Outcomes = known) -> dict[str, Separation]:
        """A slice that has no people of its own is set against all of them."""
        return {
            key: _separation(part if any(item.row.label == "human" for item in part) else [*people, *part])
            for key, part in _by(name, among).items()
            if any(item.row.label == "machine" for item in part)
        }

    def spreads(name: Callable[[Outcome], str | None], among: Outcomes) -> dict[str, Spread]:
        return {
            key: _spread([item.total for item in part], cut, part) for key, part in _by(name, among).items()
        }

    cuttings = {
        f"{EXCERPT_WORDS}-word excerpts: {key}": _spread(totals, cut)
        for key, part in ({"all": people} | _by(lambda item: item.row.file, people)).items()
        if (totals := [total for item in part for total in item.excerpts])
    }
    return Accuracy(
        {
            "overall": {"everything": _separation(known)} | separations(_markdown),
            "register": separations(lambda item: item.row.register),
            "length": separations(_length, sorted(known, key=lambda item: item.words)),
            "family": separations(lambda item: item.row.family, machines),
            "source": separations(lambda item: item.row.file, machines),
            "instrument": _instruments(known),
        },
        cut,
        {
            "people": spreads(lambda _: "all", people)
            | spreads(lambda item: "second-language writers" if item.row.native is False else None, people)
            | spreads(lambda item: item.row.file, people)
            | spreads(_genre, people)
            | cuttings,
            "machines": spreads(lambda item: item.row.file, machines) | spreads(_genre, machines),
            "mixed and mimic texts": spreads(_hard_case, outcomes),
        },
        calibration_of(np.array([item.total for item in known]), [item.row for item in known]),
        ErrorRate(
            round(float(np.mean([item.total >= BANDS["elevated"] for item in people])), 5),
            len(people),
            max(item.words for item in people),
        ),
    )


def _rank(outcome: Outcome) -> float:
    """The total. Many texts are held at the same one, and those are in the order of their sums."""
    return outcome.total + 1e-9 * fuse(outcome.evidence).sum


def _separation(outcomes: Outcomes, score: Callable[[Outcome], float] = _rank) -> Separation:
    return separation(np.array([score(item) for item in outcomes]), [item.row for item in outcomes])


def _instruments(outcomes: Outcomes) -> dict[str, Separation]:
    def both_ways(name: str) -> dict[str, Separation]:
        return {
            f"{name} alone": _separation(
                outcomes, lambda o: sum(e.llr for e in o.evidence if e.instrument == name)
            ),
            f"without {name}": _separation(
                outcomes, lambda o: fuse(e for e in o.evidence if e.instrument != name).total
            ),
        }

    names = sorted({item.instrument for outcome in outcomes for item in outcome.evidence if item.llr})
    return {key: figures for name in names for key, figures in both_ways(name).items()}


def _spread(totals: Sequence[float], cut: float, outcomes: Outcomes = ()) -> Spread:
    bands, words = Counter(map(band_of, totals)), sum(item.words for item in outcomes)
    return Spread(
        len(totals),
        {band: bands[band] / len(totals) for band in BANDS},
        sum(total > cut for total in totals) / len(totals),
        1000 * sum(item.findings for item in outcomes) / words if words else None,
        sum(item.passages > 0 for item in outcomes) / len(outcomes) if outcomes else None,
    )


def calibration_of(totals: Numbers, rows: Sequence[Row]) -> list[Calibration]:
    """In steps of one nat: what a total claims, and how much commoner it is in machine text."""
    machine = np.array([row.label == "machine" for row in rows])
    weights = balanced(file_weights(rows), machine)
    steps = []
    for step in np.unique(np.floor(totals)):
        inside = np.floor(totals) == step
        counts, mass = (np.bincount(machine[inside], w, minlength=2) for w in (None, weights[inside]))
        if counts.min() >= _ENOUGH_TO_TELL:
            claimed = float(np.average(totals[inside], weights=weights[inside]))
            steps.append(Calibration(claimed, float(np.log(mass[1] / mass[0])), *counts.tolist()))
    return steps


def _by(name: Callable[[Outcome], str | None], outcomes: Outcomes) -> dict[str, list[Outcome]]:
    parts = defaultdict(list)
    for item in outcomes:
        if key := name(item):
            parts[key].append(item)
    return parts


def _markdown(item: Outcome) -> str | None:
    return "Markdown" if item.row.file.startswith("markdown") else None


def _genre(item: Outcome) -> str | None:
    return item.row.genre and f"genre: {item.row.genre}"


def _length(item: Outcome) -> str:
    return next((f"under {top:,} words" for top in _LENGTHS if item.words < top), "longer")


def _hard_case(item: Outcome) -> str | None:
    row = item.row
    if row.label == "mixed" or row.condition in _HARD_CASES:
        return f"{row.source}, {row.condition or row.label}"
    return None
