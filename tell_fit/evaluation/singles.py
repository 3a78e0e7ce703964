"""Chooses the single paragraphs that the paragraphs study weighs. Every run chooses the same."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from tell_engine.instruments.sampling import readable_blocks
from tell_engine.text import Document, parse
from tell_fit.corpus import Row, capped, read_history, read_rows, stable_hash, with_more_people
from tell_fit.evaluation.outcomes import Bench
from tell_fit.examples import ABOUT_AI

SHORTEST, LONGEST = 30, 110
HISTORY, EVERY_KIND = "same project", "every kind"

_CLASSES = ("human", "machine")
_FROM_ONE_TEXT = 8
_GROUP_ONE_IN = 10
"""In a sample, a group of people has at least one paragraph for so many that stand behind a cut-off."""
_DASH = re.compile(r"[ \t]*—[ \t]*")
_GROUPS: dict[str, Callable[[Row], bool]] = {
    "second-language writers": lambda row: row.native is False,
    "short letters": lambda row: row.register == "personal",
    "recent blogs": lambda row: row.file == "markdown-recent",
}


@dataclass(frozen=True, eq=False)
class Single:
    row: Row
    document: Document
    """It has only this paragraph."""

    @property
    def text(self) -> str:
        return self.document.blocks[0].prose.text


Sets = dict[str, list[Single]]


def choose_singles(bench: Bench) -> tuple[Sets, Sets]:
    """The trials, each with its own people and so its own cut-off, and then the groups of people."""
    known = [row for row in bench.every_row if row.label != "mixed"]
    markdown = _sample([row for row in known if row.file.startswith("markdown")], bench)
    every_kind = markdown + _sample([row for row in known if not row.file.startswith("markdown")], bench)
    history = _history(bench)
    trials = {
        HISTORY: history,
        f"{HISTORY}, dashes replaced": _all_of(_without_dashes(single.row) for single in history),
        f"{HISTORY}, strict labels": [each for each in history if each.row.strict or _is_human(each)],
        "other Markdown": markdown,
        EVERY_KIND: every_kind,
    }
    people = list(filter(_is_human, every_kind))
    for register in sorted({single.row.register for single in every_kind}):
        own = [single for single in every_kind if single.row.register == register]
        # A register that has no people of its own is set against all of them.
        trials[register] = own if any(map(_is_human, own)) else own + people
    groups = _groups(bench)
    for single in (*people, *filter(_is_human, history)):
        groups.setdefault(single.row.file, []).append(single)
    return (
        {name: own for name, own in trials.items() if len(set(map(_is_human, own))) == 2},
        {name: own for name, own in groups.items() if own},
    )


def _sample(rows: Sequence[Row], bench: Bench) -> list[Single]:
    """With `--most`, `--people` counts paragraphs here, and not texts."""
    chosen = capped(rows, bench.most) if bench.most else rows
    singles = _all_of(chosen)
    others = with_more_people(chosen, rows, len(rows))[len(chosen) :]
    lacking = max(0, bench.people - sum(map(_is_human, singles)))
    return singles + list(islice((single for row in others for single in _singles(row)), lacking))


def _history(bench: Bench) -> list[Single]:
    rows = sorted(read_history(bench.corpus, "eval"), key=lambda row: stable_hash(row.id))
    sides = ((each for row in rows if row.label == label for each in _singles(row)) for label in _CLASSES)
    return [single for side in sides for single in islice(side, bench.most_of_history)]


def _groups(bench: Bench) -> Sets:
    """The people whom detectors accuse most readily."""
    size = max(bench.most, bench.people // _GROUP_ONE_IN) if bench.most else None

    def drawn(rows: Iterable[Row], wanted: Callable[[Single], bool] = _is_short) -> list[Single]:
        rows = list(rows)
        people = with_more_people([], rows, len(rows))
        return list(islice((single for row in people for single in _singles(row, wanted)), size))

    groups = {name: drawn(filter(belongs, bench.every_row)) for name, belongs in _GROUPS.items()}
    about_ai = (row for row in bench.every_row if row.label == "human" and ABOUT_AI.search(row.text))
    groups["people writing about AI"] = drawn(
        about_ai, lambda single: _is_short(single) and bool(ABOUT_AI.search(single.text))
    )
    # The part for measuring has no abstracts by people. The phrasing model has seen these.
    academic = (row for path in sorted(bench.corpus.glob("fit/academic-*.jsonl*")) for row in read_rows(path))
    held_out = (row for row in academic if row.held_out)
    groups["abstracts of any length in fit/, kept from the adapter"] = drawn(held_out, lambda _: True)
    return groups


def _all_of(rows: Iterable[Row]) -> list[Single]:
    return [single for row in dict.fromkeys(rows) for single in _singles(row)]


def _is_short(single: Single) -> bool:
    return single.document.words <= LONGEST


def _singles(row: Row, wanted: Callable[[Single], bool] = _is_short) -> Iterator[Single]:
    return islice(
        (each for each in _candidates(row) if wanted(each) and each.document.english), _FROM_ONE_TEXT
    )


@cache
def _candidates(row: Row) -> list[Single]:
    """Cached, so that a paragraph in several sets is one object, and is weighed once."""
    document = parse(row.text)
    usable = [
        (stable_hash(text), index)
        for index, text in readable_blocks(document)
        if document.lengths[index] >= SHORTEST
    ]
    return [Single(row, replace(document, blocks=[document.blocks[index]])) for _, index in sorted(usable)]


def _without_dashes(row: Row) -> Row:
    return replace(row, text=_DASH.sub(", ", row.text))


def _is_human(single: Single) -> bool:
    return single.row.label == "human"
