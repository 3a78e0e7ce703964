import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from tell_fit.corpus import Row
from tell_fit.curves import monotone_curves
from tell_fit.evaluation.metrics import file_weights, separation
from tell_fit.samples import Samples, folds_of


def rows(label, count, file="essay-one", **fields):
    return [Row(f"{file}{label}{n}", "", label, file, f"{file}{n}", **fields) for n in range(count)]


def test_auroc_agrees_with_scikit_learn_under_weights_and_ties():
    texts = rows("human", 300) + rows("human", 30, "news-two") + rows("machine", 200)
    machine = np.array([row.label == "machine" for row in texts])
    scores = np.round(np.random.default_rng(1).normal(machine * 1.5), 1)
    auroc = separation(scores, texts).auroc
    assert auroc.value == pytest.approx(roc_auc_score(machine, scores, sample_weight=file_weights(texts)))
    assert auroc.low < auroc.value < auroc.high


def test_a_tie_with_too_many_people_is_not_caught():
    scores = np.array([0] * 97 + [2.9] * 2 + [5] + [2.9] * 6 + [4] * 4)
    found = separation(scores, rows("human", 100) + rows("machine", 10))
    assert (found.caught_at_1.value, found.caught_at_01) == (pytest.approx(0.4), None)


def test_a_source_is_never_on_both_sides_of_a_fold():
    texts = [
        row
        for n in range(8)
        for row in rows("human", 5, f"essay-{n}")
        + rows("machine", 9, f"essay-{n}")
        + rows("machine", 3, f"news-{n}")
    ]
    fold = folds_of(texts)
    assert len({(row.source, number) for row, number in zip(texts, fold, strict=True)}) == 8
    assert len(set(fold)) == 5


def test_a_register_that_is_mostly_machine_is_not_evidence():
    texts = rows("human", 10, "fiction-a", register="fiction") + rows(
        "machine", 900, "fiction-b", register="fiction"
    )
    texts += rows("human", 500, "docs-c", register="docs") + rows("machine", 20, "docs-d", register="docs")
    samples = Samples(texts, np.zeros(len(texts)), np.zeros(len(texts)))
    assert np.bincount(samples.side, samples.weights(samples.everything)) == pytest.approx([0.25] * 4)


def test_a_curve_recovers_a_known_llr_and_is_never_turned_round():
    machine = np.arange(20_000) % 2 == 1
    values = np.random.default_rng(0).normal(machine * 1.0)[:, None]
    weights = np.full(len(machine), 1 / len(machine))
    (rising,), (backwards,) = (monotone_curves(values, [side], machine, weights) for side in (True, False))
    assert rising(1.5) - rising(-0.5) == pytest.approx(2, abs=0.2)
    assert set(backwards.y) == {0}
