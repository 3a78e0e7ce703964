import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from attribution.made_up import FAMILIES, assessed, corpus, quietly, salad, shuffled_families
from tell_engine.attribution.answer import attribute
from tell_engine.attribution.weights import load_weights
from tell_engine.errors import TellError
from tell_engine.text import parse
from tell_fit.attribution import attribution_tables, evaluate_attribution, fit_attribution
from tell_fit.attribution.descent import Task, descend
from tell_fit.attribution.outcomes import summary
from tell_fit.attribution.texts import Folds, chosen, measured
from tell_fit.attribution.training import train
from tell_fit.attribution.trials import with_source_left_out


@pytest.fixture(scope="module")
def texts():
    return measured(corpus(), quietly)


def test_a_fit_repeats_whatever_the_order_of_the_rows(fitted, tmp_path):
    fit_attribution(corpus()[::-1], tmp_path, quietly)
    for name in ("attribution.json", "attribution.npz"):
        assert (tmp_path / name).read_bytes() == (fitted / name).read_bytes()


@pytest.mark.parametrize(
    "rows",
    [[], corpus(["human", "gpt"]), corpus(prompts=2), [replace(row, text="Too short.") for row in corpus()]],
    ids=["empty", "one family", "few texts", "short texts"],
)
def test_too_few_families_write_nothing(rows, tmp_path):
    fit_attribution(rows, tmp_path, quietly)
    assert list(tmp_path.iterdir()) == []


def test_one_plain_file_without_people_is_enough(tmp_path):
    rows = [replace(row, file="mine", register="unknown", model=None) for row in corpus(["claude", "gpt"])]
    fit_attribution(rows, tmp_path, quietly)
    assert attribute(assessed(parse(salad("gpt", "new")), tmp_path)).family == "gpt"


def test_a_common_family_is_not_named_where_a_rare_one_is_taken_for_it(tmp_path):
    """Counted text by text, "claude" would be right 8 times in 9."""
    rows = [
        replace(row, text=salad("claude", row.id)) if row.family in ("claude", "gemini") else row
        for row in corpus(prompts=40)
        if row.family != "gemini" or int(row.group.split()[-1]) < 5
    ]
    fit_attribution(rows, tmp_path, quietly)
    assert {name.split()[1] for name in load_weights(tmp_path).records} == {"gpt"}


def test_a_lexicon_holds_the_pet_word_and_no_topic(fitted):
    tiers = load_weights(fitted).tiers
    for lexicons in tiers.lexicons:
        assert [list(lexicon) for lexicon in lexicons] == [["frankly"], ["indeed"], ["notably"]]


def test_a_family_that_a_source_lacks_is_not_credited_with_its_absent_topic(tmp_path):
    rows = [row for row in corpus() if row.file != "chat-garden" or row.family == "gpt"]
    fit_attribution(rows, tmp_path, quietly)
    tiers = load_weights(tmp_path).tiers
    assert list(tiers.lexicons[tiers.registers.index("chat")][FAMILIES.index("gpt")]) == ["notably"]


def test_each_family_is_capped_in_each_file():
    assert len(chosen(corpus(), most=6)) == 4 * 4 * 6


def test_no_fold_learns_from_a_source_or_a_prompt_that_it_holds_out(texts):
    rows = [replace(row, group="shared") if row.group.endswith(" 3") else row for row in texts.rows]
    folds = replace(texts, rows=rows).by_source()
    assert folds.learns.shape[1] == 4
    for fold, learns in enumerate(folds.learns.T):
        held = [row for row, own in zip(rows, folds.of_text, strict=True) if own == fold]
        learnt = [row for row, used in zip(rows, learns, strict=True) if used]
        assert {row.source for row in held}.isdisjoint(row.source for row in learnt)
        assert {row.group for row in held}.isdisjoint(row.group for row in learnt)


def test_the_tiers_that_ship_score_as_they_did_in_fitting(texts):
    everything = Folds(np.zeros(len(texts.rows), int), np.ones((len(texts.rows), 1), bool))
    training = train(texts, everything, quietly)
    for index in (0, 101, 318):
        for name, values in vars(training.tiers.scores(texts.traits[index])).items():
            assert values[0] == pytest.approx(vars(training.held_out)[name][index], abs=0.02), name


def test_descent_keeps_its_folds_apart_and_reads_sparse_as_dense():
    inputs = np.random.default_rng(1).random((400, 5), np.float32)
    first_half = np.arange(400) < 200
    # The halves disagree, so each fold can be right only about its own.
    answers = ((inputs[:, 0] > 0.5) == first_half).astype(np.intp)
    task = Task(answers, np.float32([first_half, ~first_half]).T, np.zeros((400, 2), np.float32))
    [dense] = descend(lambda rows: inputs[rows], [task], rate=0.2, epochs=5)
    [thin] = descend(lambda rows: sparse.csc_array(inputs[rows]), [task], rate=0.2, epochs=5)
    right = dense.scores.argmax(axis=2) == answers[:, None]
    assert right[first_half, 0].mean() > 0.9 and right[~first_half, 1].mean() > 0.9
    assert thin.scores == pytest.approx(dense.scores, abs=1e-3)


def test_shuffled_families_are_told_by_chance_and_seldom_named(texts, fitted):
    shuffled = replace(texts, rows=shuffled_families(texts.rows))
    outcomes = with_source_left_out(shuffled, lambda document: assessed(document, fitted), quietly)
    figures = summary([outcome for outcome in outcomes if outcome.known])
    assert max(figures["accuracy"].values()) < 0.45
    assert figures["answered"] < 0.05


def test_the_study_measures_every_tier_and_prints_as_tables(fitted):
    def assess(document):
        return assessed(document, fitted, llr=-3 if " um " in document.source else 3)

    unseen = corpus(prompts=2, seed="eval")
    unseen += [replace(row, condition="humanized", text=salad("human", 1)) for row in unseen[:3]]
    study = json.loads(json.dumps(evaluate_attribution(corpus(), unseen, assess, quietly), allow_nan=False))
    assert len(study["chat"]["all"]["accuracy"]) == 4
    assert min(study["chat"]["all"]["accuracy"].values()) > 0.9
    assert study["left_out"]["all"]["right"] > 0.95
    assert sum(study["left_out"]["confusion"]["gpt"].values()) == 80
    assert study["across_registers"]["chat"]["essay"] > 0.9
    assert study["unseen"]["people"]["named"] == 0
    assert study["unseen"]["by_condition"]["garden, humanized"]["answered"] == 0
    tables = attribution_tables(study)
    assert "| n-grams | 100.0% | 87.0% |" in tables and "### Transfer between registers" in tables


def test_the_study_says_what_it_lacks(fitted, tmp_path):
    with pytest.raises(TellError, match="no attribution weights"):
        evaluate_attribution(corpus(), [], lambda document: assessed(document, tmp_path), quietly)
    with pytest.raises(TellError, match="two families"):
        evaluate_attribution(corpus(["gpt"]), [], lambda document: assessed(document, fitted), quietly)
