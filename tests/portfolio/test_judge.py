"""The real encoder and the shipped head. A budget that no paragraph fits leaves the pair out."""

import json
import shutil
from pathlib import Path

import pytest

from portfolio.texts import BOAT, FIGURATIVE, LITERAL
from tell_engine.instruments.judge import FILE
from tell_fit import judge as fitting
from tell_server.config.profiles import SHIPPED_PROFILE


@pytest.fixture(autouse=True)
def draft():
    configure('rules.metaphor = "on"')  # The draft is quiet, so its metaphors are shown only on request.
    Path("a.md").write_text(f"{BOAT}\n\n{FIGURATIVE}\n\n{LITERAL}\n")


def metaphors(document):
    return [(f["text"], f["scored"]) for f in document["findings"] if f["rule"].startswith("metaphor.")]


def configure(line):
    Path("tell.toml").write_text(f"token_budget = 1\n{line}\n")


def test_a_figure_of_speech_is_scored_and_a_literal_use_loses_its_hint(checked):
    without, judged = checked("a.md", "--no-models"), checked("a.md")
    assert metaphors(without) == [("seam", False), ("spine", False)]
    assert metaphors(judged) == [("seam", True)]
    assert any("takes it for a metaphor" in finding["message"] for finding in judged["findings"])
    assert "1 figurative, 1 literal" in judged["rows"]["judge"]["rationale"]
    assert judged["total"] > without["total"]
    assert "judge" not in without["rows"] | without["reasons"]


def test_repeats_saturate(checked):
    once = checked("a.md")["rows"]["judge"]["llr"]
    Path("a.md").write_text("\n\n".join([BOAT, *[FIGURATIVE] * 40]))
    assert once < checked("a.md")["rows"]["judge"]["llr"] < 2 * once


def test_with_nothing_to_judge_it_speaks_only_when_asked(checked):
    Path("a.md").write_text(BOAT)
    document = checked("a.md")
    assert "judge" not in document["rows"] | document["reasons"]
    Path("tell.toml").write_text('rules.judge = "on"')
    assert checked("a.md")["reasons"]["judge"].startswith("the text has none of the words")
    assert checked("a.md", "--no-models")["reasons"]["judge"] == "models are off"


@pytest.mark.parametrize("setting", ['allow = ["seam"]', 'rules."metaphor.seam" = "off"'])
def test_a_word_that_the_writer_keeps_is_not_weighed(setting, checked):
    configure(setting)
    document = checked("a.md")
    assert (metaphors(document), document["rows"]["judge"]["llr"]) == ([], 0)


def test_switched_off_it_leaves_the_hints(checked):
    configure('rules = {judge = "off", metaphor = "on"}')
    assert metaphors(checked("a.md")) == [("seam", False), ("spine", False)]


def test_a_repository_with_its_own_pair_starts_no_download(tell, monkeypatch, folder):
    configure('pair = "smollm2-360m"\nrules.metaphor = "on"')
    monkeypatch.setenv("TELL_CACHE_DIR", str(folder / "cache"))
    [document] = json.loads(tell("check", "a.md", "--format", "json").stdout)["documents"]
    assert any(
        a["instrument"] == "judge" and "not downloaded" in a["reason"] for a in document["abstentions"]
    )
    assert metaphors(document) == [("seam", False), ("spine", False)]
    assert not (folder / "cache/downloads").exists()


@pytest.mark.parametrize(
    "text", ["[]", '{"format": 2}', '{"format": 1, "weights": [1], "bias": 0, "rules": {}}']
)
def test_a_damaged_judge_gets_one_line(text, tell):
    shutil.copytree(SHIPPED_PROFILE, "profile")
    Path("profile", FILE).write_text(text)
    result = tell("check", "a.md", "--profile", "profile")
    assert (result.exit_code, FILE in result.stderr, result.stderr.count("\n")) == (2, True, 1)


def test_a_fit_weighs_only_what_machines_use_figuratively_more_than_people(tell):
    lever = "Price is the main strategic lever for growth in this market."
    texts = {"human": f"{lever}\n\n{LITERAL}", "machine": f"{lever}\n\n{FIGURATIVE}\n\n{LITERAL}"}
    Path("corpus").mkdir()
    for source in "abcd":
        rows = [{"text": text, "label": label} for label, text in texts.items() for _ in range(4)]
        Path(f"corpus/essay-{source}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert tell("fit", "corpus", "--only", "judge", "-o", "own").exit_code == 0
    rules = json.loads(Path("own", FILE).read_text())["rules"]
    assert [name for name, fit in rules.items() if fit["llr"]] == ["metaphor.seam"]
    assert rules["metaphor.lever"]["human"] > 0 == rules["metaphor.spine"]["machine"]
    assert "lacks the rows" in tell("eval", "corpus", "--study", "judge").stderr


def test_no_row_of_the_measuring_set_is_fitted_on():
    files = (Path(fitting.__file__).with_name(f"labels-{part}.tsv") for part in ("fit", "eval"))
    fit, measured = ([line.split("\t")[0] for line in file.read_text().splitlines()[1:]] for file in files)
    assert len(measured) >= 300
    assert set(fit).isdisjoint(measured)
