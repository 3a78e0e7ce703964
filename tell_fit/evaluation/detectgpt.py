"""DetectGPT beside Fast-DetectGPT, on the same passages and under the same pair."""

from dataclasses import replace
from typing import Any

import numpy as np

from tell_engine.errors import TellError
from tell_engine.instruments.detectgpt import NAME, PASSAGE_WORDS
from tell_engine.reference import TokenScores
from tell_fit.detectgpt import read_passages
from tell_fit.evaluation.metrics import separation
from tell_fit.evaluation.outcomes import Bench
from tell_fit.evaluation.tables import separation_table

_MOST_TEXTS = 60


def detectgpt_study(bench: Bench) -> tuple[Any, str]:
    if bench.pair is None:
        raise TellError("the DetectGPT study needs --models")
    passages = read_passages(bench.rows, _MOST_TEXTS, bench.reader(NAME), bench.progress)
    scores = bench.pair.score([passage.text for passage in passages])
    values = {
        "DetectGPT": [passage.curvature for passage in passages],
        "Fast-DetectGPT": list(map(_fast_detectgpt, scores)),
    }
    # The intervals draw again within a file, and a file has only a text or two here.
    rows = [replace(passage.row, file="sample") for passage in passages]
    figures = {name: separation(np.array(column), rows) for name, column in values.items()}
    note = f"One passage of {PASSAGE_WORDS} words from each text; {passages[0].setup}."
    return figures, f"{note}\n\n{separation_table('', figures)}"


def _fast_detectgpt(scores: TokenScores) -> float:
    return float((scores.performer - scores.expected).sum() / np.sqrt(scores.variance.sum()))
