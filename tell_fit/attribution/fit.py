"""From a corpus to the attribution weights of a profile."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from pathlib import Path

from tell_engine.attribution.weights import Weights, save_weights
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
            save_weights(fit_weights(texts, progress), folder)


def fit_weights(texts: Texts, progress: Progress) -> Weights:
    folds = texts.by_source()
    training = train(texts, folds.and_everything(), progress)
    calibration, records = calibrate(texts, folds, training.held_out, texts.known | texts.human)
    known = list(compress(texts.rows, texts.known))
    versions = {
        family: sorted({row.model.lower() for row in known if row.family == family and row.model})
        for family in texts.families
    }
    sources = Counter(row.source for row in compress(texts.rows, texts.known | texts.human))
    return Weights(training.tiers, calibration, records, versions, dict(sorted(sources.items())))
