"""What runs in a worker process. Nothing here may import the protocol, which would slow each start."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tell_engine.reference import TokenScores
from tell_models import Progress, open_pair

if TYPE_CHECKING:
    from tell_models.pair import Pair

_MAX_THREADS = 4

_pairs: dict[str, "Pair"] = {}


def score(
    progress: Progress, pair: str, download: bool, known: Sequence[str], new: Sequence[str]
) -> tuple[str, dict[str, TokenScores]]:
    """The pair's full name, the scores of `known` that the cache holds, and those of `new`."""
    if pair not in _pairs:
        # Half the cores stay free for the writer's other work.
        threads = max(1, min(_MAX_THREADS, (os.cpu_count() or 1) // 2))
        _pairs[pair] = open_pair(pair, download=download, threads=threads, progress=progress)
    opened = _pairs[pair]
    return opened.name, opened.cached(known) | dict(zip(new, opened.score(new), strict=True))


def report(
    progress: Progress,
    roots: Sequence[Path],
    output: Path,
    texts: Mapping[Path, str],
    given: Mapping[str, Any],
) -> Path:
    from tell_server.report import write_report

    return write_report(roots, output, texts=texts, given=given, progress=progress)
