"""The studies that `tell eval --study` names. Each gives its figures, and the same as Markdown."""

from collections.abc import Callable
from typing import Any

from tell_fit.additions import additions_study
from tell_fit.attribution import attribution_tables, evaluate_attribution
from tell_fit.corpus import part_of, read_corpus
from tell_fit.evaluation.accuracy import accuracy_of
from tell_fit.evaluation.detectgpt import detectgpt_study
from tell_fit.evaluation.judge import judge_study
from tell_fit.evaluation.mimic import mimic_study
from tell_fit.evaluation.notes import notes_study
from tell_fit.evaluation.outcomes import Bench, outcomes_of
from tell_fit.evaluation.paragraphs import paragraphs_study
from tell_fit.evaluation.rewrite import rewrite_study
from tell_fit.evaluation.robustness import robustness_study
from tell_fit.evaluation.tables import accuracy_tables
from tell_fit.evaluation.voice import voice_study

Study = Callable[[Bench], tuple[Any, str]]


def accuracy(bench: Bench) -> tuple[Any, str]:
    # Excerpts would have the models read most paragraphs of every long text.
    figures = accuracy_of(outcomes_of(bench.rows, bench.assess, bench.progress, cut=bench.pair is None))
    return figures, accuracy_tables(figures)


def attribution(bench: Bench) -> tuple[Any, str]:
    fitted_on = read_corpus(part_of(bench.corpus, "fit"))
    figures = evaluate_attribution(fitted_on, bench.rows, bench.assess, bench.progress)
    return figures, attribution_tables(figures)


STUDIES: dict[str, Study] = {
    "accuracy": accuracy,
    "paragraphs": paragraphs_study,
    "notes": notes_study,
    "additions": additions_study,
    "attribution": attribution,
    "robustness": robustness_study,
    "rewrite": rewrite_study,
    "voice": voice_study,
    "mimic": mimic_study,
    "judge": judge_study,
    "detectgpt": detectgpt_study,
}
