"""From a corpus to the attribution weights of a profile."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from itertools import compress
from pathlib import Path

import numpy as np

from tell_engine.attribution.features import FEATURES
from tell_engine.attribution.weights import ARRAYS_FILE, FORMAT, TEXT_FILE, Weights
from tell_fit.attribution.calibrating import calibrate
from tell_fit.attribution.texts import Texts, chosen, families_of, measured
from tell_fit.attribution.training import train
from tell_fit.corpus import Row
from tell_fit.samples import Progress


def fit_attribution(rows: Sequence[Row], folder: Path, progress: Progress) -> None:
    """Writes nothing unless the corpus has two families or more, with enough texts of each."""
    if len(families_of(rows)) > 1:
        texts = measured(chosen(rows), progress)
        if len(texts.families) > 1:
            save_weights(fit_weights(texts, progress), texts, folder)


def fit_weights(texts: Texts, progress: Progress) -> Weights:
    folds = texts.by_source()
    training = train(texts, folds.and_everything(), progress)
    calibration, records = calibrate(texts, folds, training.held_out, texts.known | texts.human)
    known = list(compress(texts.rows, texts.known))
    versions = {
        family: sorted({row.model.lower() for row in known if row.family == family and row.model})
        for family in texts.families
    }
    return Weights(training.tiers, calibration, records, versions)


def save_weights(weights: Weights, texts: Texts, folder: Path) -> None:
    sources = Counter(row.source for row in compress(texts.rows, texts.known | texts.human))
    tiers = weights.tiers
    parts = {"features": tiers.features, "ngrams": tiers.ngrams}
    arrays = {f"{part}.{name}": array for part, tier in parts.items() for name, array in vars(tier).items()}
    lexicons = {
        f"{register} {family}": {"log_odds": lexicon}
        for register, of_register in zip(tiers.registers, tiers.lexicons, strict=True)
        for family, lexicon in zip(tiers.families, of_register, strict=True)
    }
    entries = {
        "format": FORMAT,
        "families": tiers.families,
        "registers": tiers.registers,
        "features": [feature.name for feature in FEATURES],
        "made_from": dict(sorted(sources.items())),
        "versions": weights.versions,
        "calibration": asdict(weights.calibration),
        "records": weights.records,
        **lexicons,
    }
    lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(entry)}" for name, entry in entries.items())
    folder.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(folder / ARRAYS_FILE, **arrays)
    (folder / TEXT_FILE).write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")
