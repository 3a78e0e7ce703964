"""Each rule's rates, and from them its weight."""

from collections.abc import Sequence

import numpy as np

from tell_engine.instruments.packs import strength, together
from tell_engine.instruments.rules.packs import Pack, Rule
from tell_engine.profile import RuleFit, Scale
from tell_fit.curves import curve, human_edge, human_mean, rounded
from tell_fit.measuring import Measured
from tell_fit.part import Part
from tell_fit.samples import Mask, Numbers, Samples, codes

SEPARATES = 2.0
"""How many times likelier in machine text a rule must be, after shrinkage, to be scored."""
_EVERYDAY, _EVERYDAY_SEPARATES = 0.05, 5.0
"""A rule that the people of any register use so often in 1,000 words must do better, or it would nag."""

_HABIT_RANGE = 0.99
_HABIT_WORDS = 500
_MIN_TEXTS = 8
_MIN_SOURCES = 2
_HEAVIEST = 4.0
"""That no person in the corpus wrote a thing does not show that none would."""


def fit_rules(packs: Sequence[Pack], measured: Sequence[Measured], samples: Samples) -> Part:
    part = Part()
    for pack in packs:
        part |= _fit_pack(pack, measured, samples)
    return part


def _fit_pack(pack: Pack, measured: Sequence[Measured], samples: Samples) -> Part:
    whole = np.array([not item.is_excerpt for item in measured])
    excused = ~samples.machine & np.isin([row.register for row in samples.rows], pack.innocent_in)
    if not (~samples.machine & ~excused).any():
        return Part()
    sources = codes([row.repository or row.source for row in samples.rows])
    fitting = [(samples.weights(train & whole) * ~excused, held) for train, held in samples.splits()]
    weights = samples.weights(whole) * ~excused
    fits, held_out = {}, np.zeros((len(measured), len(pack.rules)))
    for column, rule in enumerate(pack.rules):
        counts = np.array([item.rules.get(rule.id, 0) for item in measured])
        limit = human_edge(1000 * counts / samples.words, samples, _HABIT_RANGE)(_HABIT_WORDS)
        worth = np.zeros(len(counts))
        for index in np.flatnonzero(counts):
            worth[index] = strength(rule, counts[index], samples.words[index], limit)
        for train_weights, held in fitting:
            held_out[held, column] = worth[held] * _weight(rule, worth, samples, sources, train_weights)
        human, machine = _rates(counts, samples.words, samples.machine, weights)
        fits[rule.id] = RuleFit(
            *rounded([_weight(rule, worth, samples, sources, weights), human, machine, limit])
        )
    scores = np.array([together(row[row > 0]) for row in held_out])
    name, usual = f"pack.{pack.name}", human_mean(scores, samples)
    scale = Scale(curve([0], [1]), curve(usual.x, np.negative(usual.y)))
    return Part({name: scale.each(scores, samples.words)}, {name: pack.group}, {name: scale}, rules=fits)


def _weight(rule: Rule, worth: Numbers, samples: Samples, sources: Numbers, weights: Numbers) -> float:
    """The log of how much more of it machines have, with repeats saturated as they will be in use.

    One imagined text on each side shrinks a rare rule toward the weight that its pack states, or to nothing.
    """
    stated, fired = rule.weight or 0.0, (weights > 0) & (worth > 0)
    if rule.needs_context:
        return 0.0
    if fired.sum() < _MIN_TEXTS or len(set(sources[fired])) < min(_MIN_SOURCES, sources.max() + 1):
        return stated
    length, people = np.minimum(samples.words, 1000), weights * ~samples.machine
    human, machine = _rates(worth, length, samples.machine, weights)
    one_text = 1000 * (people @ people) / (people.sum() * (people @ length))
    ratio = (machine + one_text) / (human + one_text / np.exp(stated))
    everyday = not rule.habit and _highest_rate(worth, length, samples.register, people) >= _EVERYDAY
    if ratio < (_EVERYDAY_SEPARATES if everyday else SEPARATES):
        return 0.0
    return float(min(np.log(ratio), max(stated, _HEAVIEST)))


def _highest_rate(counts: Numbers, words: Numbers, register: Numbers, weights: Numbers) -> float:
    """Of the registers in which enough texts have it to tell."""
    enough = np.bincount(register, (counts > 0) & (weights > 0)) >= _MIN_TEXTS
    uses, read = (np.bincount(register, weights * values)[enough] for values in (counts, words))
    return float((1000 * uses / read).max(initial=0))


def _rates(counts: Numbers, words: Numbers, machine: Mask, weights: Numbers) -> Numbers:
    """In 1,000 words, for people and then for machines."""
    return np.asarray(1000 * np.bincount(machine, weights * counts) / np.bincount(machine, weights * words))
