"""The slow pass of a fit: parse every text and count what is in it. Cached a file at a time."""

import gzip
import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import tell_engine
from tell_engine.assessment import MIN_WORDS
from tell_engine.instruments.phrasing.model import TOKEN
from tell_engine.instruments.rules.packs import Pack
from tell_engine.instruments.rules.rulebook import Rulebook
from tell_engine.instruments.stylometry.features import values_of
from tell_engine.instruments.stylometry.measures import Tally
from tell_engine.text import Document, parse
from tell_fit.corpus import Row, stable_hash
from tell_fit.samples import Progress, excerpt, opening
from tell_fit.vandalism import vandalised

LONGEST = 1200
"""Words read of one text."""

_CODE = ("text", "instruments/rules", "instruments/stylometry", "instruments/phrasing")
_LOOKS_LIKE_CODE = re.compile(r"[{}]|\);| ==? ")
_MOST_CODE = 0.02
_SPOILT_ONE_IN = 6


@dataclass(frozen=True)
class Measured:
    row: str
    is_excerpt: bool
    words: int
    rules: dict[str, int]
    features: dict[str, float]
    function_words: dict[str, int]
    has_markup: bool
    blocks: list[str]
    """Each block's tokens, with spaces between."""
    spoilt: list[str] | None
    """For some texts, the same after `vandalised`. The phrasing model learns from this in their place."""


def measure_rows(
    rows: Sequence[Row], packs: Sequence[Pack], cache: Path, progress: Progress
) -> list[Measured]:
    """Each row, and an excerpt of it where that is shorter. Rows too short to weigh are dropped."""
    rulebook, method = Rulebook(packs, lambda _: True), _method_digest(packs)
    measured: list[Measured] = []
    done = 0
    cache.mkdir(parents=True, exist_ok=True)
    for file in dict.fromkeys(row.file for row in rows):
        own = [row for row in rows if row.file == file]
        digest = hashlib.sha256((method + json.dumps([(row.id, row.text) for row in own])).encode())
        path = cache / f"{file}.{digest.hexdigest()[:16]}.json.gz"
        if not path.exists():
            fresh = []
            for number, row in enumerate(own):
                progress("Measuring texts", done + number, len(rows))
                fresh += _measure_row(row, rulebook)
            _replace_cached(path, file, fresh)
        measured += [Measured(**entry) for entry in json.loads(gzip.decompress(path.read_bytes()))]
        done += len(own)
    progress("Measuring texts", done, len(rows))
    return measured


def documents_of(row: Row) -> list[Document]:
    """The row's text and, if it is shorter, its excerpt."""
    whole = opening(parse(row.text), LONGEST)
    short = excerpt(row, whole)
    documents = [whole, short] if short.words < whole.words else [whole]
    return documents if all(map(_is_usable, documents)) else []


def _is_usable(document: Document) -> bool:
    """Some collections lost their code fences, and code would set the human range for semicolons."""
    code = sum(len(_LOOKS_LIKE_CODE.findall(block.prose.text)) for block in document.blocks)
    return document.words >= MIN_WORDS and document.english and code <= _MOST_CODE * document.words


def _measure_row(row: Row, rulebook: Rulebook) -> list[Measured]:
    return [
        Measured(
            row.id,
            index > 0,
            document.words,
            Counter(hit.rule.id for hit in rulebook.hits(document)),
            values_of(document, {}),
            (tally := Tally(document)).function_words,
            tally.has_markup,
            [" ".join(TOKEN.findall(block.prose.text)) for block in document.blocks],
            _spoilt(document) if not index and stable_hash(row.id + "spoilt") % _SPOILT_ONE_IN == 0 else None,
        )
        for index, document in enumerate(documents_of(row))
    ]


def _spoilt(document: Document) -> list[str]:
    return [" ".join(TOKEN.findall(vandalised(block.prose.text))) for block in document.blocks]


def _replace_cached(path: Path, file: str, measured: list[Measured]) -> None:
    for stale in path.parent.iterdir():
        if stale.name.startswith(f"{file}."):
            stale.unlink()
    partial = path.with_suffix(".partial")
    partial.write_bytes(gzip.compress(json.dumps(measured, default=vars).encode(), compresslevel=1))
    partial.replace(path)


def _method_digest(packs: Sequence[Pack]) -> str:
    """Changes with any rule's match, and with any code that the measurements pass through."""
    engine = Path(tell_engine.__file__).parent
    code = [
        path for part in _CODE for path in sorted((engine / part).rglob("*.py")) if path.stem != "weighing"
    ]
    code += [Path(__file__), *map(Path(__file__).with_name, ("samples.py", "vandalism.py"))]
    rules = [
        (
            rule.id,
            rule.phrases,
            rule.pattern,
            rule.cues,
            rule.structure,
            rule.unless,
            sorted(rule.kinds),
            rule.opens,
        )
        for pack in packs
        for rule in pack.rules
    ]
    return hashlib.sha256(b"".join(path.read_bytes() for path in code) + repr(rules).encode()).hexdigest()
