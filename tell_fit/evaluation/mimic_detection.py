"""Whether each way of writing can be told from unaided text, for authors that the detector never saw."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from tell_engine.text import Document
from tell_engine.voice.distance import Vector
from tell_fit.evaluation.mimic_tasks import Tasks
from tell_fit.samples import FOLDS, Numbers, codes

COMPONENTS = 32
STRONG_PENALTY = 1e-3
SHUFFLES = 4


@dataclass(frozen=True)
class Detection:
    """Each figure is the mean AUC of the folds."""

    auc: float
    """Of a linear SVM on runs of two to four characters."""
    voice_auc: float
    """Of the same on the vectors that similarity is measured with."""
    shared_authors: int
    shuffled: float
    length_alone: float
    transfer: dict[str, float]
    """By the approach that it is tested on."""
    pca: float
    regularised: float


@dataclass(frozen=True)
class _Fold:
    """Places among the rows, and their labels."""

    train: Numbers
    train_labels: Numbers
    test: Numbers
    test_labels: Numbers

    def auc(self, model: Any, features: Any) -> float:
        return self.tested(model.fit(features[self.train], self.train_labels), features)

    def tested(self, model: Any, features: Any) -> float:
        return float(roc_auc_score(self.test_labels, model.decision_function(features[self.test])))


def detections_of(
    tasks: Tasks, documents: Mapping[str, Document], vectors: Mapping[str, Vector]
) -> Iterator[tuple[str, Detection]]:
    """For each approach. `documents` and `vectors` are by the rows' ids."""
    place = {name: index for index, name in enumerate(documents)}
    # The parser's prose has one kind of quote and of space. Typography would give the source away.
    texts = [" ".join(block.prose.text for block in each.blocks) for each in documents.values()]
    runs = CountVectorizer(analyzer="char", ngram_range=(2, 4), min_df=2, dtype=np.float64).fit_transform(
        texts
    )
    lengths = np.array([[each.words] for each in documents.values()], float)
    dense = np.array([vectors[name] for name in documents])
    folds = {approach: list(_folds(tasks, approach, place)) for approach in tasks.written}
    author_at = {
        place[row.id]: row.author for rows in (tasks.unaided, *tasks.written.values()) for row in rows
    }

    for approach, own in folds.items():
        svms = [_on_runs(_svm()).fit(runs[fold.train], fold.train_labels) for fold in own]
        tested = {
            other: fmean(fold.tested(svm, runs) for svm, fold in zip(svms, theirs, strict=True))
            for other, theirs in folds.items()
        }
        components = min(COMPONENTS, *(len(fold.train) - 1 for fold in own))
        yield (
            approach,
            Detection(
                tested.pop(approach),
                fmean(fold.auc(_svm(), dense) for fold in own),
                sum(len({author_at[i] for i in f.train} & {author_at[i] for i in f.test}) for f in own),
                fmean(
                    _shuffled(f, seed).auc(_on_runs(_svm()), runs) for seed, f in enumerate(own * SHUFFLES)
                ),
                fmean(fold.auc(make_pipeline(StandardScaler(), _svm()), lengths) for fold in own),
                tested,
                fmean(fold.auc(_on_runs(PCA(components, random_state=0), _svm()), runs) for fold in own),
                fmean(fold.auc(_on_runs(_regularised()), runs) for fold in own),
            ),
        )


def _folds(tasks: Tasks, approach: str, place: Mapping[str, int]) -> Iterator[_Fold]:
    """An author is in the same fold for every approach, so that a transfer leaks nobody either."""
    with_tasks = {row.author for row in tasks.written[approach]}
    unaided = [row for row in tasks.unaided if row.author in with_tasks]
    rows = [*unaided, *tasks.written[approach]]
    at, labels = np.array([place[row.id] for row in rows]), np.arange(len(rows)) >= len(unaided)
    fold_of = codes([str(row.author) for row in rows]) % FOLDS
    for held in (fold_of == fold for fold in range(FOLDS)):
        yield _Fold(at[~held], labels[~held], at[held], labels[held])


def _shuffled(fold: _Fold, seed: int) -> _Fold:
    shuffle = np.random.default_rng(seed).permutation
    return _Fold(fold.train, shuffle(fold.train_labels), fold.test, shuffle(fold.test_labels))


def _on_runs(*steps: Any) -> Any:
    return make_pipeline(TfidfTransformer(sublinear_tf=True), *steps)


def _svm() -> Any:
    return LinearSVC(class_weight="balanced", random_state=0)


def _regularised() -> Any:
    return LogisticRegression(C=STRONG_PENALTY, class_weight="balanced", solver="liblinear")
