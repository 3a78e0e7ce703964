"""The figures of `tell eval --study attribution`."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress

from tell_engine.attribution.answer import nearest, reads_human, unreadable
from tell_engine.attribution.weights import Weights, load_weights
from tell_engine.errors import TellError
from tell_engine.text import parse
from tell_fit.attribution import trials
from tell_fit.attribution.outcomes import (
    Json,
    Outcome,
    by_version,
    confusion,
    reliability,
    summaries,
    summary,
)
from tell_fit.attribution.texts import (
    FEWEST,
    GROUPED_FOLDS,
    REWRITTEN,
    Texts,
    chosen,
    families_of,
    measured,
)
from tell_fit.corpus import Row
from tell_fit.evaluation.outcomes import Assess
from tell_fit.samples import Progress


def evaluate_attribution(
    fit_rows: Sequence[Row], eval_rows: Sequence[Row], assess: Assess, progress: Progress
) -> Json:
    """The trials refit on `fit_rows`. `eval_rows` meet the weights of the profile that `assess` uses."""
    folder = assess(parse("")).context.profile.folder
    weights = load_weights(folder)
    if weights is None:
        raise TellError(f"{folder}: the profile has no attribution weights; `tell fit` makes them")
    sample, chat_rows = chosen(fit_rows), _chat(fit_rows)
    everything = measured(list(dict.fromkeys([*sample, *chat_rows])), progress)
    texts, chat = everything.only(sample), everything.only(chat_rows)
    if not _enough(texts):
        raise TellError(
            f"the study takes two families with {FEWEST} texts each, in {GROUPED_FOLDS} groups or more"
        )
    return {
        "families": texts.families,
        "chat": _grouped(chat, progress) if _enough(chat) else None,
        "across_registers": trials.across_registers(texts.only(list(compress(texts.rows, texts.known)))),
        "left_out": _left_out(trials.with_source_left_out(texts, assess, progress), texts.families),
        "unseen": _unseen(eval_rows, weights, assess, progress),
    }


def _enough(texts: Texts) -> bool:
    groups = {row.group for row in texts.rows if row.family in texts.families}
    return len(texts.families) > 1 and len(groups) >= GROUPED_FOLDS


def _chat(rows: Sequence[Row]) -> list[Row]:
    """The published study's setting. A source of one family is left out: knowing it would be enough."""
    chat = [r for r in rows if r.register == "chat" and r.label == "machine" and r.condition not in REWRITTEN]
    known, families = families_of(chat), defaultdict(set)
    for row in chat:
        families[row.source].add(row.family)
    return [row for row in chat if row.family in known and len(families[row.source]) > 1]


def _grouped(texts: Texts, progress: Progress) -> Json:
    outcomes = trials.by_grouped_folds(texts.only(list(compress(texts.rows, texts.known))), progress)
    return {
        "all": summary(outcomes),
        "confusion": confusion(outcomes, trials.NGRAMS, texts.families),
        "by_version": by_version(outcomes),
    }


def _left_out(outcomes: Sequence[Outcome], families: list[str]) -> Json:
    own = [outcome for outcome in outcomes if outcome.known and outcome.row.condition not in REWRITTEN]
    return {
        "all": summary(own),
        "by_register": summaries(own, lambda outcome: outcome.row.register),
        "by_source": summaries(own, lambda outcome: outcome.row.source),
        "by_answer": summaries(own, lambda outcome: outcome.named),
        "by_version": by_version(own),
        "confusion": confusion(own, trials.TOGETHER, families),
        "reliability": reliability(own, trials.TOGETHER),
        "others": summaries(outcomes, _other_kind),
    }


def _other_kind(outcome: Outcome) -> str | None:
    row = outcome.row
    if row.label == "human":
        return "people"
    if row.condition in REWRITTEN:
        return f"{row.source}, {row.condition}"
    # With no model named, `other` means unknown, and may well be one of the families.
    return "other vendors" if row.model and not outcome.known else None


def _unseen(rows: Sequence[Row], weights: Weights, assess: Assess, progress: Progress) -> Json:
    outcomes = []
    for done, row in enumerate(rows, 1):
        document = parse(row.text)
        # The same answer as `attribute` gives, but most texts never need the costly assessment.
        family = None if unreadable(document) else nearest(document, weights).family
        named = family if family and not reads_human(assess(document)) else None
        outcomes.append(Outcome(row, row.label != "human" and row.family in weights.tiers.families, named))
        progress("attributing unseen texts", done, len(rows))
    people = [outcome for outcome in outcomes if outcome.row.label == "human"]
    rest = [outcome for outcome in outcomes if outcome.row.label != "human"]
    return {
        "people": summary(people),
        "people_by_source": summaries(people, lambda outcome: outcome.row.file),
        "machines": summary(
            [outcome for outcome in rest if outcome.known and outcome.row.label == "machine"]
        ),
        "by_condition": summaries(rest, lambda o: o.row.condition and f"{o.row.source}, {o.row.condition}"),
        "by_family": summaries(rest, lambda o: None if o.row.condition else f"{o.row.file}, {o.row.family}"),
    }
