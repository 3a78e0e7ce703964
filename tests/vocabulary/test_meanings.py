"""Senses as the encoder groups them, and what happens without it."""

import json

import pytest

from tell_models import ModelError
from tell_server.check import providers
from tell_server.check.pipeline import Readers
from tell_server.config.settings import Settings
from vocabulary.workspace import GATES, book, planted, sentences, write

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


def test_the_encoder_joins_phrases_that_mean_one_thing(tell, encoder):
    def senses(*arguments):
        [call] = audit(tell, "--word", "call", *arguments)["vocabulary"]
        return sorted(sorted(sense["phrases"]) for sense in call["senses"])

    assert senses() == [["api call", "tool calls"], ["curtain call"], ["judgement call"]]
    assert senses("--no-models") == [[phrase] for phrase in sorted(CALLS)]


def test_the_same_words_are_listed_with_and_without_the_encoder(tell, encoder):
    both = audit(tell), audit(tell, "--no-models")
    assert [each["grouped_by"] for each in both] == ["meaning", "phrases"]
    first, second = ([word["word"] for word in each["vocabulary"]] for each in both)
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
