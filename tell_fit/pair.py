"""Adds a pair of reference models to a fit: its statistics, its probe, and how far to trust each."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from tell_engine.errors import TellError
from tell_engine.instruments import probe
from tell_engine.instruments.predictability import GROUP, STATISTICS
from tell_engine.profile import WITHOUT_MODELS, Curve
from tell_fit.confidences import add_confidences, fit_paragraph_confidences
from tell_fit.curves import curve, feature_fit, fit_scale
from tell_fit.examples import Example
from tell_fit.examples import examples as examples_of
from tell_fit.fit import Fit
from tell_fit.models import Read, choose_sample, fit_models, read_sample
from tell_fit.paragraphs import PARAGRAPH_LENGTHS, documents, fit_further_bar, fit_passage_bar, passage_bars
from tell_fit.part import Part
from tell_fit.probe import ProbeFit, fit_probe, read_states
from tell_fit.samples import Numbers, Progress, Samples
from tell_fit.vandalism import vandalised
from tell_models.pair import Pair

EXAMPLES_A_TEXT = 20
"""The probe reads this many paragraphs for each text that the whole pair reads."""
_MOST_TRUST = 0.5
"""In a tuned probe, for a whole text. It is calibrated on other writers of the sources that trained it.

On a new source its errors are shared by all of a text's paragraphs, which that calibration cannot show. The
linear probe, which is fitted with whole sources held out, earns about this much.
"""
_VANDALISED_ONE_IN = 11
_HUMAN_DOCUMENTS, _HUMAN_PARAGRAPHS = 400, 10
_MACHINE_DOCUMENTS, _MACHINE_PARAGRAPHS = 200, 4


def with_pair(fit: Fit, pair: Pair, size: int, progress: Progress) -> Fit:
    """The fit, with a pair calibrated on `size` of its texts. They are ones that its adapter never saw."""
    name, (samples, text) = pair.name, fit.held_out[WITHOUT_MODELS]
    usable = np.flatnonzero([row.held_out or not pair.adapter for row in samples.rows])
    chosen = usable[choose_sample(samples.where(usable), size)]
    samples = samples.where(chosen)
    read = read_sample(samples, pair, progress)
    models = fit_models(samples, read, name)
    if not models.llrs:
        raise TellError(f"{size} texts are too few to calibrate {name}")
    fit, fitted, of_paragraphs = _with_probe(_with_entries(fit, models), pair, size, progress)
    whole = [Example(row, prose) for row, own in zip(samples.rows, read, strict=True) for prose, _ in own]
    states = read_states([example.text for example in whole], pair, progress)
    of_documents = _probe_on_documents(
        name, fitted.held_out(states, fit.scorer.samples(whole).fold), read, samples
    )
    # The statistics read only some paragraphs, and a paragraph's total must not depend on which.
    of_paragraphs |= {statistic.name: curve([0], [0]) for statistic in STATISTICS}
    fit, models = _with_entries(fit, of_documents), models | of_documents

    both = Part({key: llr[chosen] for key, llr in text.llrs.items()}, text.groups) | models
    profile, most = fit.profile, {probe.NAME: _MOST_TRUST} if pair.adapter else {}
    profile = replace(
        profile,
        confidences={
            **profile.confidences,
            name: add_confidences(both, samples, profile.confidences[WITHOUT_MODELS], most),
        },
        paragraph_confidences={**profile.paragraph_confidences, name: of_paragraphs},
    )
    return replace(fit, profile=profile, held_out={**fit.held_out, name: (samples, both)})


def _with_probe(
    fit: Fit, pair: Pair, size: int, progress: Progress
) -> tuple[Fit, ProbeFit, dict[str, Curve]]:
    """Also gives the paragraphs' confidences with the probe in use."""
    name, singles = pair.name, fit.examples[: size * EXAMPLES_A_TEXT]
    if pair.adapter:
        singles = list(islice(examples_of([row for row in fit.rows if row.held_out]), len(singles) // 2))
    people = documents(singles, "human", min(size, _HUMAN_DOCUMENTS), _HUMAN_PARAGRAPHS)
    machines = documents(singles, "machine", min(size // 2, _MACHINE_DOCUMENTS), _MACHINE_PARAGRAPHS)
    examples, spoilt = [*people, *machines, *singles], [] if pair.adapter else singles[::_VANDALISED_ONE_IN]
    texts = [*(example.text for example in examples), *(vandalised(example.text) for example in spoilt)]
    states, samples = read_states(texts, pair, progress), fit.scorer.samples(examples)
    if pair.adapter:
        # Its first output is the score already.
        fitted = ProbeFit(probe.Probe(np.eye(states.shape[1], dtype=np.float32)[0], 0), {})
    else:
        fitted = fit_probe(states, fit.scorer.samples([*examples, *spoilt]))
    scores = fitted.held_out(states[: len(examples)], samples.fold)
    scale = fit_scale(scores, samples, PARAGRAPH_LENGTHS)
    fit = _with_entries(fit, Part(scales={f"{name} {probe.PARAGRAPH}": scale}))
    part = fit.scorer.text_part(examples, fit.context) | _probe_part(fit, name, scores, samples.words)
    confidences = fit_paragraph_confidences(part, samples)

    of_people = Part({key: llr[: len(people)] for key, llr in part.llrs.items()}, part.groups)
    shape = fit.profile.passage_bars.get(WITHOUT_MODELS)
    bar = fit_passage_bar(people, of_people, confidences, shape) if shape else None
    bars = passage_bars(name, bar, fit_further_bar(examples, part, confidences))
    profile = replace(fit.profile, passage_bars={**fit.profile.passage_bars, **bars})
    return replace(fit, profile=profile, probes={**fit.probes, name: fitted.probe}), fitted, confidences


def _probe_part(fit: Fit, name: str, scores: Numbers, words: Numbers) -> Part:
    scale = fit.profile.scales[f"{name} {probe.PARAGRAPH}"]
    return Part({probe.NAME: scale.each(scores, words)}, {probe.NAME: GROUP})


def _probe_on_documents(name: str, scores: Numbers, read: Sequence[Read], samples: Samples) -> Part:
    """A document's score is the average of its paragraphs' `scores`, by their lengths."""
    owners = np.repeat(np.arange(len(read)), [len(own) for own in read])
    lengths = np.array([len(prose.words) for own in read for prose, _ in own])
    words, sums = (np.bincount(owners, values, len(read)) for values in (lengths, lengths * scores))
    known, means = words > 0, sums / np.maximum(words, 1)
    sized = Samples(samples.rows, words, samples.fold).where(known)
    scale, key = fit_scale(means[known], sized), f"{name} {probe.NAME}"
    ranges = feature_fit(curve([0], [0]), means[known], sized, machine_is_high=True)
    return Part(
        {probe.NAME: scale.each(means, words) * known}, {probe.NAME: GROUP}, {key: scale}, {key: ranges}
    )


def _with_entries(fit: Fit, part: Part) -> Fit:
    features, scales = {**fit.profile.features, **part.features}, {**fit.profile.scales, **part.scales}
    return replace(fit, profile=replace(fit.profile, features=features, scales=scales))
