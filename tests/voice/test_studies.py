"""The voice, mimic and robustness studies, on made-up writers whose answers are known."""

import json
import random

import numpy as np
import pytest

from cli.project import ZOO
from tell_engine.small_words import FUNCTION_WORDS
from tell_engine.text import parse
from tell_engine.voice.people import load_people
from tell_fit.corpus import read_corpus
from tell_fit.evaluation import robustness_edits
from tell_fit.evaluation.mimic_likeness import contrasts_of, hedges_g
from tell_fit.evaluation.mimic_tasks import tasks_of
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings
from voice.drafts import ALIKE, UNALIKE

WORDS = sorted(FUNCTION_WORDS)
TELLING = (
    f"We saw a **sea otter** and a walrus on [the map](https://example.org/a). It is `plain`.\n\n{ALIKE}"
)


def text(writer, seed, words=120):
    """Small words at random, each writer with favourites of their own."""
    taste, chance = random.Random(writer), random.Random(f"{writer} {seed}")
    weights = [taste.random() ** 3 for _ in WORDS]
    sentences = (" ".join(chance.choices(WORDS, weights, k=10)).capitalize() for _ in range(words // 10))
    return ". ".join(sentences) + "."


def write(path, rows):
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return path.parent


def letters(author):
    def row(task, condition, writer, model=None):
        name = f"{author}-t{task}-{condition}"
        label = {"control": "human", "post-edit": "mixed"}.get(condition, "machine")
        about = {"label": label, "author": author, "condition": condition, "model": model}
        return {"id": name, "text": text(writer, name, 60), **about}

    yield from (row(10, "control", author), row(9, "control", author), row(0, "post-edit", "model"))
    for task in (0, 1):
        yield from (row(task, "draft", "model"), row(task, "mimic", author, "parrot"))


@pytest.fixture
def checker(tmp_path):
    (tmp_path / "zoo.yaml").write_text(ZOO, encoding="utf-8")
    return Checker(Settings(packs=(tmp_path / "zoo.yaml",)))


@pytest.fixture
def study(tell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda name, *options: tell("eval", tmp_path, "--study", name, *options)


def test_tasks_are_paired_as_in_the_published_study(tmp_path):
    rows = [row for author in "abcdef" for row in letters(author) if row["id"] != "f-t9-control"]
    tasks = tasks_of(read_corpus(write(tmp_path / "personal-letters.jsonl", rows)))
    assert list(tasks.controls) == list("abcde")
    assert [row.id for row in tasks.controls["a"]] == ["a-t9-control", "a-t10-control"]
    assert [row.id for row in tasks.written["post-edit"][:2]] == ["a-t0-post-edit", "a-t1-draft"]


def test_a_perfect_mimic_closes_the_gap_and_cannot_be_told(study, tmp_path):
    write(tmp_path / "personal-letters.jsonl", (row for n in range(15) for row in letters(f"writer{n}")))
    figures = json.loads(study("mimic", "--format", "json").stdout)["mimic"]
    draft, mimic = figures["detection"]["draft"], figures["detection"]["parrot mimic"]
    assert figures["likeness"]["gap_closed"]["parrot mimic"] == pytest.approx(1, abs=0.3)
    assert draft["auc"] > 0.95 and mimic["auc"] < 0.75
    assert draft["shuffled"] == pytest.approx(0.5, abs=0.15)
    assert (draft["shared_authors"], draft["length_alone"]) == (0, 0.5)
    assert draft["transfer"]["post-edit"] > 0.95 > draft["transfer"]["parrot mimic"]
    assert [row["adjusted_p"] < 0.01 for row in figures["likeness"]["contrasts"]] == [False, True, True]


def test_hedges_g_is_cohens_d_corrected_for_a_small_sample():
    assert hedges_g(np.array([2.0, 3, 4]), np.array([1.0, 2, 3])) == pytest.approx(0.8)


def test_an_authors_tasks_count_as_one_piece_of_evidence():
    base, authors = np.random.default_rng(0).normal(size=40), np.arange(40) // 10
    [contrast] = contrasts_of({"higher": base + 1, "lower": base}, authors)
    assert contrast.p == pytest.approx(2 / 2**4)
    assert contrast.hedges_g.low < contrast.hedges_g.value < contrast.hedges_g.high


def test_voices_tell_writers_apart_and_a_fit_can_be_read_back(study, tell, tmp_path):
    counts = {"prolific": 9, **{f"other{n}": 1 for n in range(20)}}
    rows = [
        {"text": text(author, number), "label": "human", "author": author}
        for author, count in counts.items()
        for number in range(count)
    ]
    write(tmp_path / "essay-blog.jsonl", rows)
    assert "| six texts | 1.000 | 1.000 | 1.000 |" in study("voice").stdout

    assert tell("fit", tmp_path, "--only", "voice", "-o", "weights").exit_code == 0
    assert (
        load_people(tmp_path / "weights").name != load_people(Checker(Settings()).context.profile.folder).name
    )


@pytest.mark.parametrize("name", ["voice", "mimic", "robustness"])
def test_a_corpus_that_does_not_suit_a_study_gets_one_line(study, tmp_path, name):
    write(tmp_path / "essay-blog.jsonl", [{"text": ALIKE, "label": "human"}])
    result = study(name)
    assert result.exit_code == 2
    assert len(result.stderr.splitlines()) == 1 and "needs" in result.stderr


@pytest.mark.parametrize("disguise", ["with_look_alikes", "with_zero_width", "with_both"])
def test_disguised_characters_hide_no_tell(checker, disguise):
    before = checker.check(parse(f"# Walrus\n\n{TELLING}\n{UNALIKE}"))
    source = getattr(robustness_edits, disguise)(before)
    after = checker.check(parse(source))
    assert sum(not letter.isascii() for letter in source) > 80
    assert [f.rule for f in after.findings] == [f.rule for f in before.findings] != []
    assert after.fusion.total == pytest.approx(before.fusion.total)


def test_fixes_and_cuts_leave_the_rest_as_it_was(checker):
    assessment = checker.check(parse("A sea otter. It is `plain`. **One walrus.** The end."))
    assert robustness_edits.fixed(assessment) == "A grey seal. It is `plain`. **One walrus.** The end."
    assert robustness_edits.cut(assessment) == "It is `plain`. The end."


def test_the_robustness_study_counts_what_survives(study, checker, tmp_path):
    (tmp_path / "tell.toml").write_text('packs = ["zoo.yaml"]')
    write(
        tmp_path / "essay-blog.jsonl",
        [{"text": ALIKE, "label": "human"}, {"text": TELLING, "label": "machine"}],
    )
    figures = json.loads(study("robustness", "--format", "json").stdout)["robustness"]
    cut, disguised = figures["flagged sentences cut"], figures["both kinds of character"]
    assert cut["tells_kept"] < 1 and cut["words_kept"] < 1
    assert (disguised["changed"], disguised["tells_kept"]) == (1, 1)
