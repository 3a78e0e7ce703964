"""What runs in a worker process. Nothing here may import the protocol, which would slow each start."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tell_models import Progress, open_pair
from tell_server import readers
from tell_server.lsp.sources import Answers, PairSource, Source

if TYPE_CHECKING:
    from tell_models.pair import Pair

_MAX_THREADS = 4

_pairs: dict[PairSource, "Pair"] = {}


def recall(progress: Progress, pair: PairSource, texts: Sequence[str]) -> Answers:
    """What the cache on disk holds. No model is loaded for this."""
    opened = _opened(pair, progress)
    return _answers(opened, opened.cached(texts))


def read(progress: Progress, source: Source, subjects: Sequence[Any]) -> Answers:
    """`progress` hears of downloads and builds only. The server counts the subjects itself."""
    if isinstance(source, PairSource):
        opened = _opened(source, progress)
        return _answers(opened, dict(zip(subjects, opened.score(subjects), strict=True)))
    reader = readers.open_reader(source, progress)
    return Answers({subject: reader(subject) for subject in subjects})


def report(
    progress: Progress,
    roots: Sequence[Path],
    output: Path,
    texts: Mapping[Path, str],
    given: Mapping[str, Any],
) -> Path:
    from tell_server.report import write_report

    return write_report(roots, output, texts=texts, given=given, progress=progress)


def _answers(pair: "Pair", scores: Mapping[str, Any]) -> Answers:
    return Answers(scores, pair.name, notices=pair.notices)


def _opened(pair: PairSource, progress: Progress) -> "Pair":
    if pair not in _pairs:
        # Half the cores stay free for the writer's other work.
        threads = max(1, min(_MAX_THREADS, (os.cpu_count() or 1) // 2))
        _pairs[pair] = open_pair(pair.name, download=pair.download, threads=threads, progress=progress)
    return _pairs[pair]
