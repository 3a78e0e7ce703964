"""Fits the judge: its head on labelled uses, then each word's weight from the uses that it is sure of."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from copy import copy
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from tell_engine.errors import TellError
from tell_engine.instruments.contract import Context
from tell_engine.instruments.judge import FIGURATIVE_FROM, FILE, FORMAT, Embedding, Head, load_judge
from tell_engine.instruments.rules.packs import Pack
from tell_engine.instruments.rules.rulebook import Use
from tell_engine.profile import RuleFit
from tell_engine.providers import Reader
from tell_fit.corpus import Row, capped
from tell_fit.curves import rounded
from tell_fit.judge.labels import find_uses, labelled
from tell_fit.measuring import Measured
from tell_fit.rules import fit_rules
from tell_fit.samples import Progress, Samples, folds_of

_MIN_LABELS = 100
_MOST_HUMAN, _MOST_MACHINE = 2200, 600
"""Rows read of one file. It is the people's rate that is hard to measure."""
_LOOSENESS = 3.0
"""The regression's C, chosen by grouped cross-validation on the labels that it is fitted on."""


def fit_judge(
    rows: Sequence[Row], context: Context, embed: Reader[Use, Embedding], folder: Path, progress: Progress
) -> None:
    """A corpus without the labelled rows keeps the head of the profile in use, and gets its own rates."""
    packs = context.rulebook.packs
    if len(senses := labelled(rows, packs, "fit")) >= _MIN_LABELS:
        head = fit_head([embed(found.use) for found in senses], [s == "figurative" for s in senses.values()])
    elif judge := load_judge(context.profile):
        head = judge.head
    else:
        raise TellError("this corpus lacks the judge's labelled rows, and the profile in use has no judge")
    chosen = [
        *capped((row for row in rows if row.label == "human"), _MOST_HUMAN),
        *capped((row for row in rows if row.label == "machine"), _MOST_MACHINE),
    ]
    counts: dict[Row, Counter[str]] = defaultdict(Counter)
    uses = list(find_uses(chosen, packs))
    for done, found in enumerate(uses, 1):
        counts[found.row][found.rule] += head.figurative(embed(found.use)) >= FIGURATIVE_FROM
        progress("Judging uses", done, len(uses))
    rules = _rule_fits(chosen, counts, packs)
    data = {"format": FORMAT, "rules": rules, "weights": head.weights.tolist(), "bias": head.bias}
    (folder / FILE).write_text(json.dumps(data, default=vars, indent=1) + "\n", encoding="utf-8")


def fit_head(embeddings: Sequence[Embedding], figurative: Sequence[bool]) -> Head:
    model = LogisticRegression(C=_LOOSENESS, max_iter=1000).fit(embeddings, figurative)
    return Head(np.array(rounded(model.coef_[0])), *rounded(model.intercept_))


def _rule_fits(
    rows: Sequence[Row], counts: Mapping[Row, Counter[str]], packs: Sequence[Pack]
) -> dict[str, RuleFit]:
    """A figurative use is weighed exactly as any other rule's occurrence is."""
    words = [max(1, len(row.text.split())) for row in rows]
    measured = [
        Measured(row.id, False, length, counts[row], {}, {}, False, [], [])
        for row, length in zip(rows, words, strict=True)
    ]
    judged = [copy(pack) for pack in packs if any(rule.needs_context for rule in pack.rules)]
    for pack in judged:
        pack.rules = tuple(copy(rule) for rule in pack.rules if rule.needs_context)
        for rule in pack.rules:
            rule.needs_context = False
    return fit_rules(judged, measured, Samples(rows, np.array(words), folds_of(rows))).rules
