"""The attribution study as Markdown, beside the published figures."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from tell_engine.attribution.answer import family_name
from tell_fit.attribution.outcomes import Json
from tell_fit.attribution.trials import NGRAMS, TOGETHER
from tell_fit.evaluation.tables import table

# From "Modelometry: Classification of Flagship AI Model Families Based on Inter-Model Stylometry".
_PUBLISHED = {"features, plain logistic": "54.1%", "features, boosting": "63.9%", NGRAMS: "87.0%"}
_PUBLISHED_TRANSFER = "Published, from academic rewrites to chat among five families: 18.6%."
_PUBLISHED_HUMANISED = "Published: after a humaniser, the family was recovered for 3% of texts at most."

_FEWEST_OF_A_VERSION = 50


def attribution_tables(study: Json) -> str:
    """Takes what `evaluate_attribution` gave."""
    sections = [*_chat(study["chat"]), *_left_out(study["left_out"]), *_transfer(study["across_registers"])]
    return "\n\n".join(f"### {title}\n\n{body}" for title, body in [*sections, *_unseen(study["unseen"])])


def _chat(chat: Json | None) -> Iterator[tuple[str, str]]:
    if chat:
        rows = (
            [tier, _share(value), _PUBLISHED.get(tier, "")] for tier, value in chat["all"]["accuracy"].items()
        )
        title = f"Chat, by five grouped folds ({chat['all']['texts']:,} texts)"
        yield title, table(["tier", "accuracy", "published"], rows)
        yield "Chat: what the n-grams took each family for", _confusion(chat["confusion"])


def _left_out(trial: Json) -> Iterator[tuple[str, str]]:
    yield (
        "With a whole source left out",
        _summaries({"all": trial["all"], **trial["by_register"]}, tiers=True),
    )
    yield "Left out: by source", _summaries(trial["by_source"], tiers=True)
    yield "Left out: what each family was taken for", _confusion(trial["confusion"])
    answers = ([family_name(f), f"{s['texts']:,}", _share(s["right"])] for f, s in trial["by_answer"].items())
    yield "Left out: how far to trust each answer", table(["named", "answers", "right"], answers)
    bins = ([_share(b["claimed"]), _share(b["observed"]), f"{b['texts']:,}"] for b in trial["reliability"])
    yield "Left out: the first family's probability", table(["claimed", "observed", "texts"], bins)
    if recalls := _versions(trial["by_version"]):
        yield f"Left out: recall of each version with {_FEWEST_OF_A_VERSION} texts or more", recalls
    if trial["others"]:
        yield "Left out: people, other vendors and rewritten text", _summaries(trial["others"])


def _transfer(accuracy: Json) -> Iterator[tuple[str, str]]:
    if accuracy:
        rows = ([learnt, *map(_share, tried.values())] for learnt, tried in accuracy.items())
        body = table(["n-grams learnt on", *(f"tried on {name}" for name in accuracy)], rows)
        yield "Transfer between registers", f"{body}\n\n{_PUBLISHED_TRANSFER}"


def _unseen(unseen: Json) -> Iterator[tuple[str, str]]:
    people = {"all": unseen["people"], **unseen["people_by_source"]}
    rows = ([name, f"{s['texts']:,}", s["named"], _share(s["answered"], 2)] for name, s in people.items())
    yield "Unseen: people who were given a family", table(["", "texts", "named", "share"], rows)
    yield "Unseen: machines", _summaries({"all of a known family": unseen["machines"], **unseen["by_family"]})
    if unseen["by_condition"]:
        body = f"{_summaries(unseen['by_condition'])}\n\n{_PUBLISHED_HUMANISED}"
        yield "Unseen: drafts, and edited or humanised text", body


def _summaries(summaries: Mapping[str, Json], tiers: bool = False) -> str:
    names = list(next(iter(summaries.values()))["accuracy"]) if tiers else []
    return table(
        ["", "texts", *names, "answered", "right", "right, with families weighted equally"],
        (
            [
                name,
                f"{s['texts']:,}",
                *map(
                    _share, [*map(s["accuracy"].get, names), s["answered"], s["right"], s["right_by_family"]]
                ),
            ]
            for name, s in summaries.items()
        ),
    )


def _confusion(counts: Json) -> str:
    return table(
        ["written by", *map(family_name, counts)],
        (
            [family_name(true), *(_share(count / max(sum(row.values()), 1), 0) for count in row.values())]
            for true, row in counts.items()
        ),
    )


def _versions(summaries: Mapping[str, Json]) -> str:
    recalls = defaultdict(list)
    for name, summary in sorted(summaries.items(), key=lambda item: -item[1]["accuracy"][TOGETHER]):
        family, _, version = name.partition(" ")
        if summary["texts"] >= _FEWEST_OF_A_VERSION:
            recalls[family].append(f"{version} {_share(summary['accuracy'][TOGETHER], 0)}")
    return "\n".join(f"- {family_name(f)}: {', '.join(listed)}" for f, listed in sorted(recalls.items()))


def _share(value: float | None, digits: int = 1) -> str:
    return "" if value is None else f"{value:.{digits}%}"
