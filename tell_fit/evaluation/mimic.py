"""The mimic study: how near a model that imitates a writer comes to them, and whether it can still be told.

The detectors here are fitted on the study's own rows, and are thrown away.
"""

from collections.abc import Callable
from dataclasses import dataclass

from sklearn.metrics import roc_auc_score

from tell_engine.errors import TellError
from tell_engine.text import parse
from tell_engine.voice.distance import stretch_of
from tell_engine.voice.people import load_people
from tell_fit.evaluation.mimic_detection import (
    COMPONENTS,
    STRONG_PENALTY,
    Detection,
    detections_of,
)
from tell_fit.evaluation.mimic_likeness import Likeness, likeness_of
from tell_fit.evaluation.mimic_tasks import DRAFT, tasks_of
from tell_fit.evaluation.outcomes import Bench
from tell_fit.evaluation.tables import table


@dataclass(frozen=True)
class MimicStudy:
    authors: int
    tasks: int
    space: str
    likeness: Likeness
    detection: dict[str, Detection]
    total_auc: dict[str, float]
    """Of TELL's own total, which was fitted on none of these texts."""


def mimic_study(bench: Bench) -> tuple[MimicStudy, str]:
    tasks = tasks_of(bench.rows)
    space = bench.space or load_people(bench.assess(parse("")).context.profile.folder)
    rows = {row.id: row for group in (tasks.unaided, *tasks.written.values()) for row in group}
    documents, vectors, totals = {}, {}, {}
    for done, (name, row) in enumerate(rows.items(), 1):
        documents[name] = document = parse(row.text)
        if not document.words:
            raise TellError(f"{row.file}: the row {name} has no prose")
        vectors[name], totals[name] = space.vector(stretch_of(document)), bench.assess(document).fusion.total
        bench.progress("Measuring texts", done, len(rows))
    detection: dict[str, Detection] = {}
    for approach, figures in detections_of(tasks, documents, vectors):
        detection[approach] = figures
        bench.progress("Fitting detectors", len(detection), len(tasks.written))
    total_auc = {
        approach: float(
            roc_auc_score(
                [0] * len(tasks.unaided) + [1] * len(written),
                [totals[r.id] for r in (*tasks.unaided, *written)],
            )
        )
        for approach, written in tasks.written.items()
    }
    likeness = likeness_of(tasks, vectors)
    study = MimicStudy(
        len(tasks.controls), len(tasks.written[DRAFT]), space.name, likeness, detection, total_auc
    )
    sections = {
        f"Similarity to the held-out text: {study.authors} authors, {study.tasks} tasks": _similarity(
            likeness
        ),
        "Paired contrasts": _contrasts(likeness),
        "Detection: AUC by folds of authors": _detection(study),
    }
    return study, "\n\n".join(f"### {title}\n\n{body}" for title, body in sections.items())


def _similarity(likeness: Likeness) -> str:
    cosines = (*likeness.similarity.values(), likeness.ceiling, likeness.stranger)
    return table(
        ["", *likeness.similarity, "same author", "another author"],
        [
            ["cosine", *(f"{mean:.3f}" for mean in cosines)],
            ["gap closed", *(f"{share:.0%}" for share in (*likeness.gap_closed.values(), 1)), ""],
        ],
    )


def _contrasts(likeness: Likeness) -> str:
    return table(
        ["", "Hedges' g (95% interval)", "p", "p, Benjamini-Hochberg"],
        (
            [
                f"{row.first} against {row.second}",
                "{value:+.2f} ({low:+.2f} to {high:+.2f})".format(**vars(row.hedges_g)),
                f"{row.p:.4f}",
                f"{row.adjusted_p:.4f}",
            ]
            for row in likeness.contrasts
        ),
    )


def _detection(study: MimicStudy) -> str:
    columns = study.detection.values()

    def line(label: str, figure: Callable[[Detection], float]) -> list[str]:
        return [label, *(f"{figure(column):.3f}" for column in columns)]

    transfers = [
        [f"fitted on {name}", *(f"{d.transfer[on]:.3f}" if on != name else "" for on in study.detection)]
        for name, d in study.detection.items()
    ]
    return table(
        ["", *study.detection],
        [
            line("character 2- to 4-grams, linear SVM", lambda d: d.auc),
            line("voice vectors, linear SVM", lambda d: d.voice_auc),
            ["TELL's total, not fitted here", *(f"{auc:.3f}" for auc in study.total_auc.values())],
            ["authors on both sides of a fold", *(str(column.shared_authors) for column in columns)],
            line("shuffled labels", lambda d: d.shuffled),
            line("length alone", lambda d: d.length_alone),
            *transfers,
            line(f"PCA to {COMPONENTS} dimensions", lambda d: d.pca),
            line(f"logistic regression, C = {STRONG_PENALTY:g}", lambda d: d.regularised),
        ],
    )
