"""The judge on labelled uses that it was not fitted on, and what it does to whole texts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from sklearn.metrics import precision_recall_curve, roc_auc_score

from tell_engine.assessment import assess
from tell_engine.errors import TellError
from tell_engine.fusion import BANDS
from tell_engine.instruments.contract import Context
from tell_engine.instruments.judge import FIGURATIVE_FROM, LITERAL_UP_TO, Embedding, load_judge, subjects
from tell_engine.instruments.rules.rulebook import JUDGE, Use
from tell_engine.providers import Reader
from tell_engine.text import parse
from tell_fit.evaluation.outcomes import Bench
from tell_fit.evaluation.tables import table
from tell_fit.judge.labels import Found, find_uses, labelled
from tell_fit.samples import Mask, Numbers
from tell_models.pair import Pair

_WORDS_FOR_THE_PAIR = 8
"""On each side of the word. The pair reads every use twice, and is far slower than the encoder."""


@dataclass(frozen=True)
class Way:
    auroc: float
    right_at_half: float
    """The share that is figurative among the surest uses, down to where half of the figurative are found."""


@dataclass(frozen=True)
class Ruling:
    uses: int
    figurative: int
    literal: int
    term: int


@dataclass(frozen=True)
class Effect:
    texts: int
    scored: int
    """Texts with a use that the judge scores. No other text's total moves."""
    elevated_before: int
    elevated_after: int


def judge_study(bench: Bench) -> tuple[Any, str]:
    context = bench.assess(parse("")).context
    embed: Reader[Use, Embedding] = Reader.of(cache(bench.reader(JUDGE)))
    if not (judge := load_judge(context.profile)):
        raise TellError("the profile has no judge; `tell fit --only judge` makes one")
    labels = labelled(bench.rows, context.rulebook.packs, "eval")
    senses = np.array(list(labels.values()))
    if len(set((figurative := senses == "figurative").tolist() if labels else ())) < 2:
        raise TellError("this corpus lacks the rows that the judge's labels are for")

    def chance(found: Found) -> float:
        return judge.head.figurative(embed(found.use))

    def is_scored(found: Found) -> bool:
        fit = judge.rules.get(found.rule)
        return bool(fit and fit.llr > 0 and chance(found) >= FIGURATIVE_FROM)

    chances, scored = np.array(list(map(chance, labels))), np.array(list(map(is_scored, labels)))
    ways = {"sentence encoder and fitted head": _way(chances, figurative)}
    if bench.pair:
        leans = []
        for done, found in enumerate(labels, 1):
            leans.append(lean_of_pair(bench.pair, found.use))
            bench.progress("Asking the pair", done, len(labels))
        ways["reference pair, prompted"] = _way(np.array(leans), figurative)
    by_people = np.array([found.row.label == "human" for found in labels])
    groups = {
        "all": np.ones(len(labels), bool),
        "scored": scored,
        "sure, but the word has no weight": (chances >= FIGURATIVE_FROM) & ~scored,
        "unsure: stays a hint": (chances > LITERAL_UP_TO) & (chances < FIGURATIVE_FROM),
        "literal: hint removed": chances <= LITERAL_UP_TO,
        "all, in people's texts": by_people,
        "scored, in people's texts": scored & by_people,
    }
    rulings = {name: _ruling(senses[chosen]) for name, chosen in groups.items()}

    effects = {}
    # The models would take an hour over the machines' texts, which are not where the harm is.
    for label in ("human",) if bench.pair else ("human", "machine"):
        rows = [row for row in bench.rows if row.label == label]
        moved = {found.row for found in find_uses(rows, context.rulebook.packs) if is_scored(found)}
        elevated = np.reshape(list(_elevated([row.text for row in moved], bench, context, embed)), (-1, 2))
        effects[label] = Effect(len(rows), len(moved), *map(int, elevated.sum(axis=0)))
    return {"ways": ways, "rulings": rulings, "effects": effects}, _tables(ways, rulings, effects)


def lean_of_pair(pair: Pair, use: Use) -> float:
    """How much more readily the instruct model calls the use metaphorical than literal."""
    before, after = use.before.split(" ")[-_WORDS_FOR_THE_PAIR:], use.after.split(" ")[:_WORDS_FOR_THE_PAIR]
    prompt = f'"{" ".join(before)}{use.word}{" ".join(after)}" Here "{use.word}" is meant'
    scores = pair.score([f"{prompt} metaphorically", f"{prompt} literally"])
    figurative, literal = (float(each.performer[each.ends > len(prompt)].sum()) for each in scores)
    return figurative - literal


def _way(scores: Numbers, figurative: Mask) -> Way:
    right, found, _ = precision_recall_curve(figurative, scores)
    return Way(float(roc_auc_score(figurative, scores)), float(right[found >= 0.5][-1]))


def _ruling(senses: Numbers) -> Ruling:
    return Ruling(len(senses), *(int((senses == sense).sum()) for sense in ("figurative", "literal", "term")))


def _elevated(
    texts: Sequence[str], bench: Bench, context: Context, embed: Reader[Use, Embedding]
) -> Iterator[list[bool]]:
    """For each text, without the judge and with it."""
    for done, document in enumerate(map(parse, texts), 1):
        base, read = bench.assess(document).context, {use: embed(use) for use in subjects(document, context)}
        results = (assess(document, replace(base, readings={JUDGE: each})) for each in ({}, read))
        yield [result.fusion.total >= BANDS["elevated"] for result in results]
        bench.progress("Checking texts", done, len(texts))


def _tables(ways: Mapping[str, Way], rulings: Mapping[str, Ruling], effects: Mapping[str, Effect]) -> str:
    scored = rulings["scored"]
    right, found = scored.figurative / max(1, scored.uses), scored.figurative / rulings["all"].figurative
    return "\n\n".join(
        [
            f"{right:.1%} of the scored uses are figurative, and {found:.1%} of the figurative are scored.",
            table(
                ["ruling", "uses", "figurative", "literal", "term of art"],
                ([name, *astuple(ruling)] for name, ruling in rulings.items()),
            ),
            table(
                ["way", "AUROC", "figurative, where half are found"],
                ([name, f"{way.auroc:.3f}", f"{way.right_at_half:.1%}"] for name, way in ways.items()),
            ),
            table(
                ["author", "texts", "with a scored use", "of those, elevated without", "and with the judge"],
                ([label, *(f"{count:,}" for count in astuple(effect))] for label, effect in effects.items()),
            ),
        ]
    )
