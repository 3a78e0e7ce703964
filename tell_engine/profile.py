"""Every number that `tell fit` measures. A profile is a folder; `profile.json` holds what is here."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tell_engine.stored import stored_data

FORMAT = 1
WITHOUT_MODELS = "text"
"""The name under which a profile keeps what was fitted and measured without models."""


@dataclass(frozen=True)
class Curve:
    """Straight lines between points, and level beyond the ends."""

    x: list[float]
    y: list[float]

    def __call__(self, value: float) -> float:
        # For one value, numpy takes several times as long.
        x, y, right = self.x, self.y, bisect_right(self.x, value)
        if right in (0, len(x)):
            return float(y[-1] if right else y[0])
        left = right - 1
        return float(y[left] + (y[right] - y[left]) / (x[right] - x[left]) * (value - x[left]))

    def each(self, values: NDArray[Any]) -> NDArray[np.float64]:
        return np.asarray(np.interp(values, self.x, self.y))


@dataclass(frozen=True)
class RuleFit:
    llr: float
    """Zero where the rule does not separate people from machines."""
    human: float
    """Occurrences in 1,000 words."""
    machine: float
    limit: float
    """The top of the human range, in 1,000 words."""


@dataclass(frozen=True)
class FeatureFit:
    """A measured quantity. The ranges are curves over the length of the text in words."""

    llr: Curve
    low: Curve
    high: Curve
    outlier: Curve
    """Where, on the machine's side, a value is far enough out to point at."""


@dataclass(frozen=True)
class Scale:
    """Turns a raw score into an LLR. Slope and offset are curves over the text's length."""

    slope: Curve
    offset: Curve
    imitation: float = 0.0
    """The share of machine text taken to pass for a person's, which limits the evidence for one."""

    def __call__(self, score: float, words: float) -> float:
        return float(self._limited(self.slope(words) * score + self.offset(words)))

    def each(self, scores: NDArray[Any], words: NDArray[Any]) -> NDArray[np.float64]:
        return np.asarray(self._limited(self.slope.each(words) * scores + self.offset.each(words)))

    def _limited(self, llr: Any) -> Any:
        if not self.imitation:
            return llr
        return np.logaddexp(math.log(self.imitation), llr + math.log1p(-self.imitation))


@dataclass(frozen=True)
class ErrorRate:
    """The share of people's texts that `tell eval` found elevated or above."""

    false_positives: float
    texts: int
    longest: int
    """Words in the longest of them."""


@dataclass(frozen=True, eq=False)
class Profile:
    folder: Path
    fitted: date
    packs: Mapping[str, str] = field(default_factory=dict)
    """The version of each pack that was fitted."""
    rules: Mapping[str, RuleFit] = field(default_factory=dict)
    features: Mapping[str, FeatureFit] = field(default_factory=dict)
    """Stylometric features by id, and model instruments by `PAIR instrument`."""
    scales: Mapping[str, Scale] = field(default_factory=dict)
    function_words: Mapping[str, float] = field(default_factory=dict)
    """Each function word's share of them all, in people's text."""
    confidences: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """By instrument: under `text` without models, and under a pair's name with it."""
    error_rates: Mapping[str, ErrorRate] = field(default_factory=dict)
    """Under the same names as the confidences."""
    paragraph_confidences: Mapping[str, Mapping[str, Curve]] = field(default_factory=dict)
    """As the confidences, for single paragraphs. Each is a curve over the paragraph's length in words."""
    passage_bars: Mapping[str, Curve] = field(default_factory=dict)
    """The score that a passage must reach, by the number of paragraphs in its document."""
    added_bars: Mapping[str, Curve] = field(default_factory=dict)
    """The total at which a change's new text is elevated, by its length in words."""
    added_error_rates: Mapping[str, ErrorRate] = field(default_factory=dict)
    """As the error rates, for people's additions."""

    def calibration_for(self, pair: str) -> str | None:
        """The pair's own, or else that of the same models at another precision, which scores much alike."""
        siblings = (name for name in self.confidences if name.rpartition("/")[0] == pair.rpartition("/")[0])
        return pair if pair in self.confidences else next(siblings, None)


def load_profile(folder: Path) -> Profile:
    with stored_data(folder / "profile.json", "a profile made by `tell fit`", FORMAT) as data:
        return Profile(
            folder,
            date.fromisoformat(data["fitted"]),
            packs=dict(data["packs"]),
            rules={name: RuleFit(**_numbers(fit)) for name, fit in data["rules"].items()},
            features={name: FeatureFit(**_curves(fit)) for name, fit in data["features"].items()},
            scales={name: Scale(**_curves(fit)) for name, fit in data["scales"].items()},
            function_words=_numbers(data["function_words"]),
            confidences={name: _numbers(table) for name, table in data["confidences"].items()},
            error_rates=_rates(data["error_rates"]),
            paragraph_confidences={
                n: _curves(fit) for n, fit in data.get("paragraph_confidences", {}).items()
            },
            passage_bars=_curves(data.get("passage_bars", {})),
            added_bars=_curves(data.get("added_bars", {})),
            added_error_rates=_rates(data.get("added_error_rates", {})),
        )


def _rates(table: Mapping[str, Any]) -> dict[str, ErrorRate]:
    return {name: ErrorRate(**_numbers(rate)) for name, rate in table.items()}


def _curves(fit: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _curve(**value) if isinstance(value, dict) else float(value) for name, value in fit.items()}


def _curve(x: list[float], y: list[float]) -> Curve:
    if not 0 < len(x) == len(y) or any(map(math.isnan, x + y)):
        raise ValueError("a curve needs pairs of numbers")
    return Curve(x, y)


def _numbers(table: Mapping[str, Any]) -> dict[str, Any]:
    if any(map(math.isnan, table.values())):
        raise ValueError("not a number")
    return dict(table)
