"""Senses as the encoder groups them, and what happens without it."""

import json
import random

import numpy as np
import pytest

from tell_models import ModelError
from tell_server.check import providers
from tell_server.check.pipeline import Readers
from tell_server.config.settings import Settings
from vocabulary.workspace import GATES, auditor, book, planted, sentences, write

CALLS = ("tool calls", "api call", "curtain call", "judgement call")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "book", planted(book(), sentences([*GATES, *CALLS], 10))))
    return tmp_path / "book"


@pytest.fixture
def encoder():
    try:
        Readers().open(providers.encoder(Settings(may_download=False)))
    except ModelError as error:
        pytest.skip(str(error))


@pytest.fixture
def no_encoder(folder, tmp_path, monkeypatch):
    """An empty cache, under settings that forbid the download."""
    monkeypatch.setenv("TELL_CACHE_DIR", str(tmp_path / "cache"))
    write(folder, {"tell.toml": 'pair = "own/observer,own/performer"\n'})


def audit(tell, *arguments):
    return json.loads(tell("vocab", "--format", "json", *arguments).stdout)


MONEY = (
    "She paid the cheque into the bank on Friday.",
    "The bank refused to lend us any more money.",
    "Interest rates at my bank have gone up again.",
    "He opened a savings account with a Swiss bank.",
)
RIVER = (
    "We moored the boat on the left bank of the river.",
    "Reeds grow along the muddy bank of the stream.",
    "The river burst its banks after the heavy rain.",
    "They sat fishing on the grassy bank by the water.",
)


def test_uses_are_grouped_by_meaning_though_no_phrase_recurs(tell, folder, encoder):
    write(folder, {"banks.md": "\n\n".join([*MONEY, *RIVER[1:], f"> {RIVER[0]}", *[MONEY[0]] * 20])})
    [bank] = audit(tell, "--word", "bank")["vocabulary"]
    groups = [{use["context"] for use in bank["uses"] if use["group"] == number} for number in (0, 1)]
    assert groups == [set(MONEY), set(RIVER)]
    assert [(sense["count"], len(sense["examples"])) for sense in bank["senses"]] == [(24, 2), (4, 2)]


@pytest.mark.parametrize("text", ["Bank.", "Bank. A bank.", "Éàé éàé.", "The bank, the bank and the bank."])
def test_a_few_uses_make_one_group(tell, folder, encoder, text):
    write(folder, {"few.md": text})
    [word] = audit(tell, "few.md", "--word", "bank" if "ank" in text else "éàé")["vocabulary"]
    assert [sense["count"] for sense in word["senses"]] == [word["count"]]


def test_the_workspaces_own_usage_parts_meanings_that_the_encoder_cannot_tell_apart():
    subjects = {
        "code.md": "crate module import package linker header symbol compiler".split(),
        "map.md": "service latency traffic node packet router socket request".split(),
    }
    pick = random.Random(0).sample
    texts = {
        name: "\n\n".join("The {} {} has an edge to the {} {}.".format(*pick(words, 4)) for _ in range(200))
        for name, words in subjects.items()
    }
    entry = auditor(texts, encode=lambda uses: [np.full(4, 0.3)] * len(uses)).look_up("edge")
    assert sorted(sorted({use.path.name for use in group.uses}) for group in entry.groups) == [
        ["code.md"],
        ["map.md"],
    ]


def test_a_word_whose_meanings_lie_apart_is_ranked_higher():
    anchors = ("news anchor", "anchor tag", "anchor tenant", "boat anchor")
    texts = planted(book(), sentences([*GATES, *anchors], 10))
    for split in ("gate", "anchor"):

        def encode(uses, split=split):
            return [
                np.tile(np.eye(2)[int(use.word == split and use.before.endswith("the "))], 2) for use in uses
            ]

        assert auditor(texts, encode=encode).audit().spread[0].word == split


def test_the_same_words_are_listed_with_and_without_the_encoder(tell, encoder):
    both = audit(tell), audit(tell, "--no-models")
    assert [each["grouped_by"] for each in both] == ["meaning", "phrases"]
    first, second = (sorted(word["word"] for word in each["vocabulary"]) for each in both)
    assert first == second != []


def test_a_missing_encoder_costs_one_warning(tell, no_encoder):
    result = tell("vocab", "--format", "json")
    assert (result.exit_code, result.stderr.count("\n")) == (0, 1)
    assert "grouping senses without the encoder" in result.stderr
    assert {**json.loads(result.stdout), "problems": []} == audit(tell, "--no-models")


def test_the_encoder_is_not_opened_when_models_are_off(tell, folder, no_encoder):
    assert tell("vocab", "--no-models").stderr == ""
    write(folder, {"tell.toml": 'models = "off"\n' + (folder / "tell.toml").read_text()})
    assert tell("vocab").stderr == ""
