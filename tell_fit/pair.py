"""Adds a pair of reference models to a fit: its statistics, its probe, and how far to trust each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tell_engine.errors import TellError
from tell_engine.instruments import probe
from tell_engine.instruments.predictability import GROUP
from tell_engine.profile import WITHOUT_MODELS, Curve
from tell_engine.reference import ModelPair
from tell_fit.confidences import add_confidences, fit_paragraph_confidences
from tell_fit.curves import curve, feature_fit, fit_scale
from tell_fit.examples import Example
from tell_fit.fit import Fit
from tell_fit.models import Read, choose_sample, fit_models, read_sample, statistics_part
from tell_fit.paragraphs import PARAGRAPH_LENGTHS, documents, fit_passage_bar
from tell_fit.part import Part
from tell_fit.probe import ProbeFit, fit_probe, read_states
from tell_fit.samples import Numbers, Progress, Samples
from tell_fit.vandalism import vandalised

EXAMPLES_A_TEXT = 20
"""The probe reads this many paragraphs for each text that the whole pair reads."""
_VANDALISED_ONE_IN = 11
_HUMAN_DOCUMENTS, _HUMAN_PARAGRAPHS = 400, 10
_MACHINE_DOCUMENTS, _MACHINE_PARAGRAPHS = 200, 4


def with_pair(fit: Fit, pair: ModelPair, name: str, size: int, progress: Progress) -> Fit:
    """The fit, with a pair calibrated on `size` of its texts."""
    samples, text = fit.held_out[WITHOUT_MODELS]
    chosen = choose_sample(samples, size)
    samples = samples.where(chosen)
    read = read_sample(samples, pair, progress)
    models = fit_models(samples, read, name)
    if not models.llrs:
        raise TellError(f"{size} texts are too few to calibrate {name}")
    fit = _with_entries(fit, models)

    # The paragraphs that the whole pair has read show what its statistics add to the other instruments.
    whole = [Example(row, prose) for row, own in zip(samples.rows, read, strict=True) for prose, _ in own]
    of_paragraphs = fit.scorer.text_part(whole, fit.context) | statistics_part(read, name, fit.profile)
    fit, fitted, settled = _with_probe(fit, pair, name, size, progress)
    states = np.stack([scores.states.mean for own in read for _, scores in own if scores.states])
    scores = fitted.held_out(states, fit.scorer.samples(whole).fold)
    of_paragraphs |= _probe_part(fit, name, scores, fit.scorer.samples(whole).words)
    of_documents = _probe_on_documents(name, scores, read, samples)
    fit, models = _with_entries(fit, of_documents), models | of_documents

    both = Part({key: llr[chosen] for key, llr in text.llrs.items()}, text.groups) | models
    profile = fit.profile
    profile = replace(
        profile,
        confidences={
            **profile.confidences,
            name: add_confidences(both, samples, profile.confidences[WITHOUT_MODELS]),
        },
        paragraph_confidences={
            **profile.paragraph_confidences,
            name: fit_paragraph_confidences(of_paragraphs, fit.scorer.samples(whole), settled),
        },
    )
    return replace(fit, profile=profile, held_out={**fit.held_out, name: (samples, both)})


def _with_probe(
    fit: Fit, pair: ModelPair, name: str, size: int, progress: Progress
) -> tuple[Fit, ProbeFit, dict[str, Curve]]:
    """Also gives the paragraphs' confidences with the probe in use."""
    people = documents(fit.examples, "human", min(size, _HUMAN_DOCUMENTS), _HUMAN_PARAGRAPHS)
    machines = documents(fit.examples, "machine", min(size // 2, _MACHINE_DOCUMENTS), _MACHINE_PARAGRAPHS)
    singles = fit.examples[: size * EXAMPLES_A_TEXT]
    examples, spoilt = [*people, *machines, *singles], singles[::_VANDALISED_ONE_IN]
    texts = [*(example.text for example in examples), *(vandalised(example.text) for example in spoilt)]
    states = read_states(texts, pair, progress)
    fitted, samples = (
        fit_probe(states, fit.scorer.samples([*examples, *spoilt])),
        fit.scorer.samples(examples),
    )
    scores = fitted.held_out(states[: len(examples)], samples.fold)
    scale = fit_scale(scores, samples, PARAGRAPH_LENGTHS)
    fit = _with_entries(fit, Part(scales={f"{name} {probe.PARAGRAPH}": scale}))
    part = fit.scorer.text_part(examples, fit.context) | _probe_part(fit, name, scores, samples.words)
    confidences = fit_paragraph_confidences(part, samples)

    bars = dict(fit.profile.passage_bars)
    of_people = Part({key: llr[: len(people)] for key, llr in part.llrs.items()}, part.groups)
    if (shape := bars.get(WITHOUT_MODELS)) and (
        bar := fit_passage_bar(people, of_people, confidences, shape)
    ):
        bars[name] = bar
    profile = replace(fit.profile, passage_bars=bars)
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
