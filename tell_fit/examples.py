"""Single paragraphs to fit on, picked so that no source or subject stands in for the label."""

import heapq
import random
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from typing import NamedTuple

from tell_engine.instruments.sampling import text_for_models
from tell_engine.text import Prose, parse
from tell_engine.text.prose import prose_of
from tell_fit.corpus import Row, matched_files, stable_hash

ABOUT_AI = re.compile(
    r"\b(?:AI|LLMs?|GPT|ChatGPT|Claude|Copilot|Codex|Gemini|OpenAI|Anthropic|MCP|[Cc]hatbots?|agentic"
    r"|(?:language|foundation) models?|artificial intelligence|machine learning"
    r"|neural net\w*|coding agents?)\b"
)

_SHORTEST, _LONGEST = 20, 120
"""In words. Some collections lost their paragraph breaks, so a longer block is cut between sentences."""
_ABOUT_AI_SHARE = 3.0
_UNMATCHED_SHARE = 0.5


class Example(NamedTuple):
    row: Row
    prose: Prose

    @property
    def text(self) -> str:
        return text_for_models(self.prose) or self.prose.text


def examples(rows: Sequence[Row]) -> Iterator[Example]:
    """People's and machines' paragraphs in turn. However many are taken, the sources are in balance."""
    matched, seen = matched_files(rows), set[str]()
    sides = (
        _of_label([row for row in rows if row.label == label], matched) for label in ("human", "machine")
    )
    for example in chain.from_iterable(zip(*sides, strict=False)):
        if example.text not in seen:
            seen.add(example.text)
            yield example


def paragraphs_of(row: Row) -> list[Prose]:
    """Its running prose, in order."""
    document = parse(row.text)
    return [block.prose for block in document.blocks if text_for_models(block.prose) and document.english]


def _of_label(rows: Sequence[Row], matched: set[str]) -> Iterator[Example]:
    """A file's share grows with the root of its number of repositories, since each has its own writers."""
    files: dict[str, dict[str | None, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in sorted(rows, key=lambda row: stable_hash(row.id + "probe")):
        files[row.file][row.repository].append(row)
    streams = [
        (
            len(repositories) ** 0.5 * (1 if file in matched else _UNMATCHED_SHARE),
            _in_turn([_in_turn(map(_of_row, own)) for own in repositories.values()]),
        )
        for file, repositories in sorted(files.items())
    ]
    # Few of the corpus's people write about AI, and many of its machines do. Those few get a large share.
    about_ai = (_of_row(row) for row in rows if row.label == "human" and ABOUT_AI.search(row.text))
    streams.append((_ABOUT_AI_SHARE, (item for item in _in_turn(about_ai) if ABOUT_AI.search(item.text))))
    timed = (zip(count(0.5 / share, 1 / share), stream) for share, stream in streams)
    return (example for _, example in heapq.merge(*timed, key=lambda pair: pair[0]))


def _in_turn(streams: Iterable[Iterator[Example]]) -> Iterator[Example]:
    """One from each stream, round and round."""
    waiting = deque(streams)
    while waiting:
        if example := next(stream := waiting.popleft(), None):
            waiting.append(stream)
            yield example


def _of_row(row: Row) -> Iterator[Example]:
    chance = random.Random(row.id)
    pieces = [piece for prose in paragraphs_of(row) for piece in _pieces(prose, chance)]
    chance.shuffle(pieces)
    yield from (Example(row, piece) for piece in pieces)


def _pieces(prose: Prose, chance: random.Random) -> Iterator[Prose]:
    text, start = prose.text, 0
    wanted = chance.randint(30, 90) if len(prose.words) > _LONGEST else len(text)
    for _, end in prose.sentences:
        words = text.count(" ", start, end) + 1
        if words >= wanted or end == len(text):
            if _SHORTEST <= words <= _LONGEST:
                yield prose if end - start == len(text) else prose_of(prose.kind, text[start:end], ())
            start = end + 1
