"""Each rule's rates, and from them its weight."""

from collections.abc import Sequence

import numpy as np

from tell_engine.fitting.curves import curve, human_edge, human_mean
from tell_engine.fitting.measuring import Measured
from tell_engine.fitting.part import Part
from tell_engine.fitting.samples import Mask, Numbers, Samples, codes
from tell_engine.instruments.rules.packs import Pack, Rule
from tell_engine.instruments.rules.weighing import is_habit, saturated
from tell_engine.profile import RuleFit, Scale

SEPARATES = 2.5
"""How many times likelier in machine text a rule must be, after shrinkage, to be scored."""

_HABIT_RANGE = 0.99
_HABIT_WORDS = 500
_MIN_TEXTS = 8
_MIN_SOURCES = 2
_DOUBT = 2.0
"""Texts' worth of occurrences added to both sides, which pulls a rare rule's weight toward zero."""


def fit_rules(packs: Sequence[Pack], measured: Sequence[Measured], samples: Samples) -> Part:
    part = Part()
    whole = np.array([not item.is_excerpt for item in measured])
    sources = codes([row.repository or row.source for row in samples.rows])
    fitting = [(samples.weights(train & whole), held) for train, held in samples.splits()]
    weights = samples.weights(whole)
    for pack in packs:
        held_out = np.zeros(len(measured))
        for rule in pack.rules:
            counts = np.array([item.rules.get(rule.id, 0) for item in measured])
            limit = human_edge(1000 * counts / samples.words, samples, _HABIT_RANGE)(_HABIT_WORDS)
            worth = np.zeros(len(counts))
            for index in np.flatnonzero(counts):
                count, words = counts[index], samples.words[index]
                worth[index] = is_habit(count, words, limit) if rule.habit else saturated(count, words)
            for train_weights, held in fitting:
                held_out[held] += worth[held] * _weight(rule, worth, samples, sources, train_weights)
            if rule.weight is None or _is_measurable(worth, sources, weights > 0):
                human, machine = _rates(counts, samples.words, samples.machine, weights)
                figures = curve(
                    [_weight(rule, worth, samples, sources, weights), human, machine, limit], []
                ).x
                part.rules[rule.id] = RuleFit(*figures)
        name, usual = f"pack.{pack.name}", human_mean(held_out, samples)
        part.scales[name] = Scale(curve([0], [1]), curve(usual.x, np.negative(usual.y)))
        part.llrs[name], part.groups[name] = part.scales[name].each(held_out, samples.words), pack.group
    return part


def _weight(rule: Rule, worth: Numbers, samples: Samples, sources: Numbers, weights: Numbers) -> float:
    """The log of how much more of it machines have, where repeats in one text saturate as they will in use."""
    if rule.needs_context:
        return 0.0
    if not _is_measurable(worth, sources, weights > 0):
        return rule.weight or 0.0
    length = np.minimum(samples.words, 1000)
    human, machine = _rates(worth, length, samples.machine, weights)
    people = weights * ~samples.machine
    doubt = _DOUBT * 1000 * (people @ people) / (people.sum() * (people @ length))
    ratio = (machine + doubt) / (human + doubt)
    return float(np.log(ratio)) if ratio >= SEPARATES else 0.0


def _is_measurable(worth: Numbers, sources: Numbers, seen: Mask) -> bool:
    fired = seen & (worth > 0)
    return bool(
        fired.sum() >= _MIN_TEXTS and len(set(sources[fired])) >= min(_MIN_SOURCES, sources.max() + 1)
    )


def _rates(counts: Numbers, words: Numbers, machine: Mask, weights: Numbers) -> Numbers:
    """In 1,000 words, for people and then for machines."""
    return np.asarray(1000 * np.bincount(machine, weights * counts) / np.bincount(machine, weights * words))
