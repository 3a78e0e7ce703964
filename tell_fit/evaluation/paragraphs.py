"""The paragraphs study: single paragraphs weighed alone, and agents' paragraphs put among a person's."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np

from tell_engine.assessment import Assessment, assess
from tell_engine.errors import TellError
from tell_engine.instruments.sampling import text_for_models
from tell_engine.text import OBJECT, Block, Document, parse
from tell_fit.corpus import Row, stable_hash
from tell_fit.evaluation.accuracy import Calibration, calibration_of
from tell_fit.evaluation.metrics import Separation, cut_off, file_weights, separation
from tell_fit.evaluation.outcomes import Bench
from tell_fit.evaluation.tables import calibration_table, separation_table, table
from tell_fit.examples import ABOUT_AI
from tell_fit.samples import Numbers

WITHOUT, WITH = "without models", "with models"

_SHORTEST, _LONGEST = 30, 110
_FROM_ONE_TEXT = 8
_HOST, _INSERT = 8, 2
"""How many of a person's paragraphs, and of an agent's, make one mixed document."""
_MIXES_A_HOST = 2
_MARKUP = re.compile(r"[\\`*_<>\[\]#|&~]|^[-+=]|(?<=\d)[.)]")


@dataclass(frozen=True)
class Mixed:
    documents: int
    found: float
    """The share in which a passage overlaps the agent's paragraphs."""
    exact: float
    """The share in which a passage is exactly those paragraphs."""
    hosts: int
    false_alarms: float
    """The share of the same people's documents that have a passage with nothing put in."""


@dataclass(frozen=True)
class ParagraphFigures:
    separation: dict[str, Separation]
    flagged: dict[str, float]
    """The share of some groups' paragraphs over the total that 1% of all people's exceed."""
    calibration: list[Calibration]
    mixed: Mixed | None


def paragraphs_study(bench: Bench) -> tuple[dict[str, ParagraphFigures], str]:
    setups = (WITHOUT, WITH) if bench.pair else (WITHOUT,)

    def each_way(document: Document) -> list[Assessment]:
        result = bench.assess(document)
        return [assess(document, replace(result.context, readings={})), result] if bench.pair else [result]

    rows, texts, totals, long = [], [], [], {}
    for done, row in enumerate(known := [row for row in bench.rows if row.label != "mixed"], 1):
        document = parse(row.text)
        long[row] = [block for block in document.blocks if _is_long(block) and document.english]
        for block in _singles(long[row]):
            if (results := each_way(replace(document, blocks=[block])))[0].paragraphs[0].weighed:
                rows.append(row)
                texts.append(block.prose.text)
                totals.append([result.paragraphs[0].total for result in results])
        bench.progress("Weighing paragraphs", done, len(known))
    if len({row.label for row in rows}) < 2:
        raise TellError(
            f"measuring needs paragraphs of {_SHORTEST} to {_LONGEST} words by people and by machines"
        )
    mixed = _mixed(long, each_way) or [None] * len(setups)
    figures = {
        setup: _figures(np.array(totals)[:, column], rows, texts, mixed[column])
        for column, setup in enumerate(setups)
    }
    return figures, "\n\n".join(_tables(setup, each) for setup, each in figures.items())


def _is_long(block: Block) -> bool:
    return bool(text_for_models(block.prose)) and len(block.prose.words) >= _SHORTEST


def _singles(blocks: Sequence[Block]) -> list[Block]:
    usable = (block for block in blocks if len(block.prose.words) <= _LONGEST)
    return sorted(usable, key=lambda block: stable_hash(text_for_models(block.prose) or ""))[:_FROM_ONE_TEXT]


def _figures(
    totals: Numbers, rows: Sequence[Row], texts: Sequence[str], mixed: Mixed | None
) -> ParagraphFigures:
    human = np.array([row.label == "human" for row in rows])
    slices = {
        "every kind": np.ones(len(rows), bool),
        "Markdown": np.array([_is_markdown(row) for row in rows]),
    }
    slices |= {
        name: np.array([row.register == name for row in rows]) for name in sorted({r.register for r in rows})
    }
    # A slice that has no people of its own is set against all of them.
    slices = {
        name: own if (own & human).any() else own | human
        for name, own in slices.items()
        if (own & ~human).any()
    }
    cut = cut_off(totals[human], file_weights([row for row in rows if row.label == "human"]), 0.01)
    groups = {
        "second-language writers": human & [row.native is False for row in rows],
        "people writing about AI": human & [bool(ABOUT_AI.search(text)) for text in texts],
    }
    return ParagraphFigures(
        {
            name: separation(totals[own], [rows[i] for i in np.flatnonzero(own).tolist()])
            for name, own in slices.items()
        },
        {
            f"{name} ({own.sum():,})": float((totals[own] > cut).mean())
            for name, own in groups.items()
            if own.any()
        },
        calibration_of(totals, rows),
        mixed,
    )


def _is_markdown(row: Row) -> bool:
    return row.file.startswith("markdown")


def _mixed(
    long: dict[Row, list[Block]], each_way: Callable[[Document], list[Assessment]]
) -> list[Mixed | None]:
    hosts = [blocks[:_HOST] for row, blocks in long.items() if _is_markdown(row) and row.label == "human"]
    hosts = [blocks for blocks in hosts if len(blocks) == _HOST]
    agents = [blocks for row, blocks in long.items() if _is_markdown(row) and row.label == "machine"]
    if not hosts or not (inserts := list(_pairs(agents))):
        return []
    alarms = [[bool(result.passages) for result in each_way(_joined(host))] for host in hosts]
    trials = []
    for number, (host, insert) in enumerate(zip(hosts * _MIXES_A_HOST, cycle(inserts))):
        at = number % (_HOST + 1)
        document = _joined([*host[:at], *insert, *host[at:]])
        span = document.blocks[at].span[0], document.blocks[at + _INSERT - 1].span[1]
        trials.append(
            [
                (
                    any(p.start < span[1] and span[0] < p.end for p in r.passages),
                    span in ((p.start, p.end) for p in r.passages),
                )
                for r in each_way(document)
            ]
        )
    shares = zip(np.mean(trials, axis=0).tolist(), np.mean(alarms, axis=0).tolist(), strict=True)
    return [Mixed(len(trials), found, exact, len(hosts), alarm) for (found, exact), alarm in shares]


def _pairs(agents: Sequence[Sequence[Block]]) -> Iterator[Sequence[Block]]:
    """Consecutive paragraphs: the first pair of each text, then the second, and so on."""
    for start in range(0, _HOST, _INSERT):
        yield from (blocks[start : start + _INSERT] for blocks in agents if len(blocks) >= start + _INSERT)


def _joined(blocks: Sequence[Block]) -> Document:
    """The blocks' prose as a document of plain paragraphs. Without markup, only the wording differs."""
    texts = (_MARKUP.sub(r"\\\g<0>", block.prose.text).replace(OBJECT, "`x`") for block in blocks)
    return parse("\n\n".join(texts))


def _tables(setup: str, figures: ParagraphFigures) -> str:
    parts = [
        f"### Single paragraphs of {_SHORTEST} to {_LONGEST} words, {setup}",
        separation_table("", figures.separation),
        table(
            ["people", "over the 1% cut-off"],
            ([name, f"{share:.1%}"] for name, share in figures.flagged.items()),
        ),
        calibration_table(figures.calibration),
    ]
    if mixed := figures.mixed:
        head = ["mixed documents", "found", "found exactly", "people's documents", "with a passage"]
        cells = [
            mixed.documents,
            f"{mixed.found:.1%}",
            f"{mixed.exact:.1%}",
            mixed.hosts,
            f"{mixed.false_alarms:.1%}",
        ]
        parts += [f"### Two agent paragraphs among a person's eight, {setup}", table(head, [cells])]
    return "\n\n".join(parts)
