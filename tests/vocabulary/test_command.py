"""`tell vocab`."""

import json

import numpy as np
import pytest

from tell_engine.vocabulary.reference import FILE
from tell_server.config.profiles import SHIPPED_PROFILE
from vocabulary.workspace import GATES, book, planted, sentences, write


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write(tmp_path, {"tell.toml": 'models = "off"\n'})
    monkeypatch.chdir(write(tmp_path / "book", planted(book(), sentences(GATES, 10))))
    return tmp_path / "book"


def words(result):
    return {entry["word"]: entry for entry in json.loads(result.stdout)["vocabulary"]}


def test_json_has_the_promised_fields(tell):
    gate = words(tell("vocab", "--format", "json"))["gate"]
    assert (gate["count"], gate["spread"]) == (40, 4)
    assert gate["per_1k"] > gate["reference_per_1k"] > 0
    assert gate["phrases"] == [{"phrase": phrase, "count": 10} for phrase in sorted(GATES)]


def test_text_has_three_lists_and_a_place_for_each_sense(tell, folder):
    write(folder, planted(planted(book(), sentences(GATES, 10)), ["It is never so."] * 100))
    text = tell("vocab").stdout
    for part in (
        "rename or define",
        "Overused words",
        "Wording repeated",
        "date gate (10)",
        "not listed: loaf",
    ):
        assert part in text
    assert '"gate" is used 40 times in 5 files. Human text of this length would have almost none.' in text
    assert "Nobody had looked at the gate registry for weeks.\n     2.md:43:26\n" in text


def test_with_nothing_to_say_it_prints_one_line(tell, tmp_path):
    quiet = write(tmp_path / "quiet", {"a.md": "We shut the gate and went home."})
    assert tell("vocab", quiet).output == "No word or phrase stands out in 7 words of English prose.\n"


def test_a_reference_from_the_first_release_borrows_the_shipped_habits(tell, tmp_path):
    with np.load(SHIPPED_PROFILE / FILE) as shipped:
        np.savez(tmp_path / FILE, **{name: shipped[name] for name in shipped if "habit" not in name})
    old = tell("vocab", "--format", "json", "--profile", tmp_path)
    assert words(old) == words(tell("vocab", "--format", "json"))
    assert words(old)["gate"]["agents_times"] > 3


def test_word_shows_every_use_even_of_the_subject(tell, folder):
    write(folder, {"extra.md": "They gated it.\n"})
    uses = words(tell("vocab", "--word", "Gates", "--format", "json"))["gate"]["uses"]
    found = [(folder / use["path"]).read_text()[use["start"] : use["end"]] for use in uses]
    assert sorted(found) == ["gate"] * 40 + ["gated"]
    assert tell("vocab", "--word", "loaf").stdout.count(".md:") == 105
    assert tell("vocab", "--word", "walrus").stdout == '"walrus" is not used here.\n'
    assert [tell("vocab", "--word", word).exit_code for word in ("", "the", "date gate")] == [2, 2, 2]


def test_the_glossary_of_the_settings_applies(tell, folder):
    write(folder, {"tell.toml": 'glossary = ["gate"]\nmodels = "off"'})
    assert "gate" not in words(tell("vocab", "--format", "json"))


def test_against_takes_rates_from_the_writers_own_folder(tell, tmp_path):
    own = write(tmp_path / "own", {"a.md": "We shut the gate. " + "It was so late. " * 499})
    assert words(tell("vocab", "--format", "json", "--against", own))["gate"]["reference_per_1k"] == 0.5
    write(own, {"a.md": "Too short."})
    result = tell("vocab", "--against", own)
    assert (result.exit_code, result.stderr) == (
        2,
        "tell: --against found 2 words of prose, and it takes 1,000\n",
    )


def test_an_unreadable_file_costs_one_line_and_control_characters_stay_text(tell, folder):
    write(folder, {"binary.md": "\0\0\0", "\x1b[2J.md": "A \x1b]0;title\x07 gate.\n"})
    result = tell("vocab", "--word", "gate")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert r"\\x1b[2J.md:1" in result.stdout
    assert r"\\x1b]0;title\\x07" in result.stdout


def test_an_empty_folder_gets_a_plain_message(tell, tmp_path):
    (tmp_path / "empty").mkdir()
    result = tell("vocab", tmp_path / "empty")
    assert (result.exit_code, result.output) == (0, "tell: no documents to audit\n")
