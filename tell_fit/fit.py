"""`tell fit`, from rows to a profile."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import islice
from pathlib import Path

import numpy as np

from tell_engine.choices import Choices
from tell_engine.errors import TellError
from tell_engine.instruments.contract import Context
from tell_engine.instruments.packs import rulebook_for
from tell_engine.instruments.phrasing import BLOCK_SCALE
from tell_engine.instruments.phrasing.model import PhrasingModel
from tell_engine.instruments.probe import Probe
from tell_engine.instruments.rules.packs import Pack
from tell_engine.instruments.rules.rulebook import Rulebook
from tell_engine.profile import WITHOUT_MODELS, Profile
from tell_fit.confidences import fit_confidences, fit_paragraph_confidences, totals
from tell_fit.corpus import LABELS, Row, capped, matched_files
from tell_fit.curves import fit_scale
from tell_fit.evaluation.metrics import Separation, separation
from tell_fit.examples import Example, examples
from tell_fit.measuring import measure_rows
from tell_fit.paragraphs import (
    PARAGRAPH_LENGTHS,
    HeldOut,
    documents,
    fit_further_bar,
    fit_passage_bar,
    passage_bars,
)
from tell_fit.part import Part
from tell_fit.phrasing import fit_phrasing
from tell_fit.rules import fit_rules
from tell_fit.samples import Numbers, Progress, Samples, folds_of
from tell_fit.saving import save_model, save_probes, save_profile
from tell_fit.style import fit_style, function_word_shares

MIN_TEXTS = 50
_MOST_HUMAN, _MOST_MATCHED, _MOST_OTHER = 2200, 1100, 400
"""Rows read of one file. More machine text without people's beside it teaches little."""
_EXAMPLES = 20_000
_DOCUMENTS, _DOCUMENT_PARAGRAPHS = 1500, 64


@dataclass(frozen=True)
class Fit:
    profile: Profile
    phrasing: PhrasingModel
    held_out: Mapping[str, tuple[Samples, Part]]
    """The samples and their LLRs out of fold, under the same names as the profile's confidences."""
    rulebook: Rulebook
    rows: Sequence[Row]
    examples: list[Example]
    scorer: HeldOut
    probes: Mapping[str, Probe] = field(default_factory=dict)

    @property
    def context(self) -> Context:
        return Context(self.profile, self.rulebook, Choices(), self.profile.fitted)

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
        if self.probes:
            save_probes(self.probes, self.profile.folder)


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
    known = [row for row in rows if row.label != "mixed"]
    fold_of = dict(zip((row.id for row in known), folds_of(known).tolist(), strict=True))
    folds = np.array([fold_of[row.id] for row in sampled])
    samples = Samples(sampled, np.array([item.words for item in measured]), folds)

    part, phrasing, by_fold = fit_phrasing(measured, samples, progress)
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
    progress("Fitting single paragraphs", 0, 0)
    rulebook, chosen = rulebook_for(packs, profile, Choices()), list(islice(examples(known), _EXAMPLES))
    held_out = {WITHOUT_MODELS: (samples, part)}
    return _with_paragraphs(
        Fit(profile, phrasing, held_out, rulebook, known, chosen, HeldOut(fold_of, by_fold))
    )


def _with_paragraphs(fit: Fit) -> Fit:
    """Calibrates single paragraphs and passages, for checks without models."""
    people = documents(fit.examples, "human", _DOCUMENTS, _DOCUMENT_PARAGRAPHS)
    chosen = [
        *fit.examples,
        *(e for label in LABELS[:2] for e in documents(fit.examples, label, _DOCUMENTS, 3)),
    ]
    samples = fit.scorer.samples(chosen)
    scale = fit_scale(fit.scorer.phrasing_scores(chosen), samples, PARAGRAPH_LENGTHS)
    fit = replace(fit, profile=replace(fit.profile, scales={**fit.profile.scales, BLOCK_SCALE: scale}))
    part, of_people = (fit.scorer.text_part(each, fit.context) for each in (chosen, people))
    confidences = fit_paragraph_confidences(part, samples)
    bar = fit_passage_bar(people, of_people, confidences) if people else None
    return replace(
        fit,
        profile=replace(
            fit.profile,
            paragraph_confidences={WITHOUT_MODELS: confidences},
            passage_bars=passage_bars(WITHOUT_MODELS, bar, fit_further_bar(chosen, part, confidences)),
        ),
    )


def _chosen(rows: Sequence[Row]) -> list[Row]:
    matched = matched_files(rows)
    known = [row for row in rows if row.label != "mixed"]
    return [
        *capped((row for row in known if row.label == "human"), _MOST_HUMAN),
        *capped((row for row in known if row.label == "machine" and row.file in matched), _MOST_MATCHED),
        *capped((row for row in known if row.file not in matched), _MOST_OTHER),
    ]
