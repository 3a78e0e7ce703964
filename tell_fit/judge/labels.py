"""Uses of the words that need context, found in a corpus, and their labels.

The labels are a model's, and hold no text: a row's id, a span of it, and `figurative`, `literal` or `term`.
`labels-fit.tsv` fits the judge. `labels-eval.tsv` only measures it.
"""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from tell_engine.instruments.rules.packs import Pack
from tell_engine.instruments.rules.rulebook import Rulebook, Use, use_of
from tell_engine.text import Span, parse
from tell_engine.text.prose import WORD
from tell_fit.corpus import Row


class Found(NamedTuple):
    row: Row
    rule: str
    span: Span
    use: Use


def find_uses(rows: Iterable[Row], packs: Sequence[Pack]) -> Iterator[Found]:
    rulebook = Rulebook(packs, lambda rule: rule.needs_context)
    for row in rows:
        if _may_hold_one(row.text, rulebook) and (document := parse(row.text)).english:
            for hit in rulebook.hits(document):
                span = document.blocks[hit.block].back(hit.start, hit.end)
                yield Found(row, hit.rule.id, span, use_of(hit, document))


def labelled(rows: Iterable[Row], packs: Sequence[Pack], part: Literal["fit", "eval"]) -> dict[Found, str]:
    """The sense of each labelled use that these rows hold and these packs still match."""
    with Path(__file__).with_name(f"labels-{part}.tsv").open(encoding="utf-8") as file:
        lines = csv.DictReader(file, delimiter="\t")
        senses = {(line["row"], (int(line["start"]), int(line["end"]))): line["sense"] for line in lines}
    names = {name for name, _ in senses}
    found = find_uses((row for row in rows if row.id in names), packs)
    return {use: senses[place] for use in found if (place := (use.row.id, use.span)) in senses}


def _may_hold_one(text: str, rulebook: Rulebook) -> bool:
    """Far sooner than parsing, which few rows need."""
    words = set(WORD.findall(text.lower()))
    return any(not rule.phrases or any(p.could_match(words) for p in rule.phrases) for rule in rulebook.rules)
