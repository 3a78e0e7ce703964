"""`tell fit`, from rows to a profile."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np

from tell_engine.assessment import WITHOUT_MODELS
from tell_engine.errors import TellError
from tell_engine.fitting.confidences import add_confidences, fit_confidences, totals
from tell_engine.fitting.corpus import Row, capped, matched_files
from tell_engine.fitting.evaluation.metrics import Separation, separation
from tell_engine.fitting.measuring import measure_rows
from tell_engine.fitting.models import choose_sample, fit_models
from tell_engine.fitting.part import Part
from tell_engine.fitting.phrasing import fit_phrasing
from tell_engine.fitting.rules import fit_rules
from tell_engine.fitting.samples import Numbers, Progress, Samples, folds_of
from tell_engine.fitting.style import fit_style, function_word_shares
from tell_engine.instruments.phrasing.model import PhrasingModel, save_model
from tell_engine.instruments.rules.packs import Pack
from tell_engine.profile import Profile, save_profile
from tell_engine.reference import ModelPair

MIN_TEXTS = 50
_MOST_HUMAN, _MOST_MATCHED, _MOST_OTHER = 2200, 1100, 400
"""Rows read of one file. More machine text without people's beside it teaches little."""


@dataclass(frozen=True)
class Fit:
    profile: Profile
    phrasing: PhrasingModel
    held_out: Mapping[str, tuple[Samples, Part]]
    """The samples and their LLRs out of fold, under the same names as the profile's confidences."""

    def totals(self, setup: str) -> Numbers:
        return totals(self.held_out[setup][1], self.profile.confidences[setup])

    def separations(self) -> dict[str, Separation]:
        return {
            "without models" if setup == WITHOUT_MODELS else setup: separation(
                self.totals(setup), samples.rows
            )
            for setup, (samples, _) in self.held_out.items()
        }

    def save(self) -> None:
        save_profile(self.profile)
        save_model(self.phrasing, self.profile.folder)


def fit_text(
    rows: Sequence[Row], packs: Sequence[Pack], folder: Path, cache: Path, progress: Progress
) -> Fit:
    """Everything that needs no reference models."""
    by_id = {row.id: row for row in _chosen(rows)}
    measured = measure_rows(list(by_id.values()), packs, cache, progress)
    for label in ("human", "machine"):
        if (found := len({item.row for item in measured if by_id[item.row].label == label})) < MIN_TEXTS:
            raise TellError(
                f"a fit needs {MIN_TEXTS} {label} texts of some length in English, and has {found}"
            )
    sampled = [by_id[item.row] for item in measured]
    samples = Samples(sampled, np.array([item.words for item in measured]), folds_of(sampled))

    part, phrasing = fit_phrasing(measured, samples, progress)
    progress("Fitting rules and style", 0, 3)
    part |= fit_rules(packs, measured, samples)
    progress("Fitting rules and style", 1, 3)
    function_words = function_word_shares(measured, samples)
    part |= fit_style(measured, samples, function_words)
    progress("Fitting rules and style", 2, 3)
    profile = Profile(
        folder,
        date.today(),
        packs={pack.name: pack.version for pack in packs},
        rules=part.rules,
        features=part.features,
        scales=part.scales,
        function_words=function_words,
        confidences={WITHOUT_MODELS: fit_confidences(part, samples)},
    )
    progress("Fitting rules and style", 3, 3)
    return Fit(profile, phrasing, {WITHOUT_MODELS: (samples, part)})


def with_pair(fit: Fit, pair: ModelPair, name: str, size: int, progress: Progress) -> Fit:
    """The fit, with a pair of reference models calibrated on `size` of its texts."""
    profile, (samples, text) = fit.profile, fit.held_out[WITHOUT_MODELS]
    chosen = choose_sample(samples, size)
    samples = samples.where(chosen)
    models = fit_models(samples, pair, name, progress)
    if not models.llrs:
        raise TellError(f"{size} texts are too few to calibrate {name}")
    both = Part({key: llr[chosen] for key, llr in text.llrs.items()}, text.groups) | models
    confidences = add_confidences(both, samples, profile.confidences[WITHOUT_MODELS])
    profile = replace(
        profile,
        features={**profile.features, **models.features},
        scales={**profile.scales, **models.scales},
        confidences={**profile.confidences, name: confidences},
    )
    return Fit(profile, fit.phrasing, {**fit.held_out, name: (samples, both)})


def _chosen(rows: Sequence[Row]) -> list[Row]:
    matched = matched_files(rows)
    known = [row for row in rows if row.label != "mixed"]
    return [
        *capped((row for row in known if row.label == "human"), _MOST_HUMAN),
        *capped((row for row in known if row.label == "machine" and row.file in matched), _MOST_MATCHED),
        *capped((row for row in known if row.file not in matched), _MOST_OTHER),
    ]
