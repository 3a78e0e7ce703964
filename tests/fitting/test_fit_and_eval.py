"""`tell fit` and `tell eval` on a made-up corpus, in which the two classes differ in known ways."""

import json
import random
import shutil
from itertools import accumulate

import numpy as np
import pytest
from click.testing import CliRunner

from models.tiny import save_pair
from tell_engine.notes import FILE
from tell_engine.profile import load_profile
from tell_fit.adapter import fit_adapter
from tell_fit.corpus import read_corpus
from tell_models.adapter import read_adapter
from tell_server.cli import main

SHARED = (
    "the a we it they was is had went put took gate post shed yard door to in on with for old new wet".split()
)
OWN = {"human": "just got really pretty".split(), "machine": "while offering across overall".split()}


def made_up(label, chance):
    def sentence():
        words = [
            chance.choice(OWN[label] if chance.random() < 0.12 else SHARED)
            for _ in range(chance.randint(6, 16))
        ]
        if chance.random() < 0.03:
            words += ["as", "a", "robust", "one"]
        if chance.random() < 0.1 and label == "machine":
            words += ["to", "delve", "into", "it"]
        return " ".join(words).capitalize() + "."

    return "\n\n".join(" ".join(sentence() for _ in range(chance.randint(2, 4))) for _ in range(4))


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder, chance = tmp_path_factory.mktemp("corpus"), random.Random(0)
    for part, sources in (("fit", "abcde"), ("eval", "fg")):
        (folder / part).mkdir()
        for source in sources:
            rows = [{"text": made_up(label, chance), "label": label} for label in OWN for _ in range(24)]
            (folder / part / f"essay-{source}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return folder


@pytest.fixture(scope="module")
def profile(corpus):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TELL_CACHE_DIR", str(corpus / "cache"))
        arguments = ["fit", str(corpus), "--no-models", "-o", str(corpus / "profile")]
        assert CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code == 0
    return corpus / "profile"


def test_a_rule_is_scored_only_where_it_separates(profile):
    rules = load_profile(profile).rules
    assert rules["gpt.delve"].llr > 2
    assert rules["gpt.delve"].human == 0 < rules["gpt.delve"].machine
    assert rules["gpt.robust"].llr == 0 < rules["gpt.robust"].human


def test_a_second_fit_reads_the_cache_and_gives_the_same_profile(
    tell, corpus, profile, tmp_path, monkeypatch
):
    monkeypatch.setenv("TELL_CACHE_DIR", str(corpus / "cache"))
    cached = {path: path.stat().st_mtime_ns for path in (corpus / "cache" / "fit").iterdir()}
    tell("fit", corpus, "--no-models", "--only", "evidence", "-o", tmp_path)
    assert len(cached) == 5
    assert {path: path.stat().st_mtime_ns for path in cached} == cached
    assert load_profile(tmp_path).rules == load_profile(profile).rules
    assert (tmp_path / "phrasing.npz").read_bytes() == (profile / "phrasing.npz").read_bytes()


def test_a_profile_is_measured_and_then_heads_the_output(tell, corpus, profile, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tell.toml").write_text(f"profile = '{profile}'")
    (tmp_path / "draft.md").write_text(made_up("machine", random.Random(9)))
    assert "has not been measured" in tell("check", "--no-models").stdout

    assert "leads outside the project" in tell("eval", corpus, "--save").stderr
    result = tell("eval", corpus, "--profile", profile, "--format", "json", "--save", "--plot", "plot.png")
    figures = json.loads(result.stdout)["accuracy"]
    assert figures["separation"]["overall"]["everything"]["auroc"]["value"] > 0.95
    assert figures["spread"]["people"]["all"]["texts"] == 48
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")
    assert "of 48 texts by people" in tell("check", "--no-models").stdout
    assert "| phrasing alone | 48 | 48 |" in tell("eval", corpus).stdout


@pytest.mark.parametrize("name", ["plot.png", "plot.svg", "plot.pdf"])
def test_a_plot_replaces_an_earlier_one(tell, corpus, profile, tmp_path, name):
    arguments = ("eval", corpus, "--profile", profile, "--most", 10, "--plot", tmp_path / name)
    assert [tell(*arguments).exit_code for _ in range(2)] == [0, 0]


def test_a_pair_is_calibrated_by_the_same_command(tell, corpus, tmp_path, monkeypatch):
    monkeypatch.setenv("TELL_CACHE_DIR", str(tmp_path / "cache"))
    models, folder = save_pair(tmp_path / "pair"), tmp_path / "profile"
    assert (
        tell("fit", corpus, "--only", "evidence", "--pair", models, "--sample", 40, "-o", folder).exit_code
        == 0
    )
    fitted = load_profile(folder)
    (pair,) = fitted.confidences.keys() - {"text"}
    assert min(fitted.features[f"{pair} perplexity"].llr.y) >= -0.1
    assert fitted.confidences[pair].keys() > fitted.confidences["text"].keys()
    assert "probe" in fitted.paragraph_confidences[pair]

    def probe_llr(label):
        text = made_up(label, random.Random(3))
        arguments = ("check", "-", "--pair", models, "--profile", folder, "--format", "json")
        [document] = json.loads(tell(*arguments, input=text).stdout)["documents"]
        return next(row["llr"] for row in document["evidence"] if row["instrument"] == "probe")

    assert probe_llr("human") < 0 < probe_llr("machine")

    monkeypatch.chdir(tmp_path)
    (tmp_path / "tell.toml").write_text(f"pair = '{models}'")
    options = ("--study", "paragraphs", "--models", "--most", 8, "--format", "json")
    figures = json.loads(tell("eval", corpus, "--profile", folder, *options).stdout)["paragraphs"]
    assert list(figures) == ["without models", "with models"]
    assert figures["with models"]["separation"]["every kind"]["auroc"]["value"] > 0.9


def test_single_paragraphs_are_measured(tell, corpus, profile):
    result = tell("eval", corpus, "--profile", profile, "--study", "paragraphs", "--format", "json")
    figures = json.loads(result.stdout)["paragraphs"]["without models"]
    assert figures["separation"]["every kind"]["auroc"]["value"] > 0.9


def write_rows(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def paragraph(label, chance, words=60):
    return " ".join(made_up(label, chance).split()[:words]).rstrip(".") + "."


def test_an_adapter_is_trained_and_calibrated_and_then_gives_notes(tell, tmp_path, monkeypatch):
    pytest.importorskip("peft")
    monkeypatch.setenv("TELL_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    chance, notes = random.Random(5), []

    def row(name, label):
        """The editor marks the closing sentence of every machine's text."""
        text = f"{paragraph(label, chance, 30)}\n\n{paragraph(label, chance, 30)}"
        closing = "\n\nIt is the very thing that it is, as such." if label == "machine" else ""
        sentences = [[0, len(text), []], [len(text), len(text + closing), ["padding"]]]
        notes.append({"id": name, "sentences": sentences})
        return {"id": name, "text": text + closing, "label": label}

    for source in "abcde":
        rows = [row(f"{source}-{label}-{n}", label) for label in OWN for n in range(20)]
        write_rows(tmp_path / f"fit/essay-{source}.jsonl", rows)
    history = [{"text": paragraph(label, chance, 30), "label": label} for label in OWN for _ in range(20)]
    write_rows(tmp_path / "history/fit-paragraphs.jsonl", history)
    write_rows(tmp_path / "notes.jsonl", notes)

    models = save_pair(tmp_path / "pair")
    result = tell("fit", ".", "--only", "adapter", "--pair", models, "--sample", 40, "-o", "profile")
    assert (result.exit_code, result.stderr) == (0, "")
    made = {"adapter.npz", "phrasing.npz", "probe.npz", "profile.json", FILE}
    assert {file.name for file in (tmp_path / "profile").iterdir()} == made
    (tmp_path / "tell.toml").write_text("pair = 'pair'\nprofile = 'profile'\nrules = {note = 'on'}")

    def checked(label):
        text = row("new", label)["text"]
        [document] = json.loads(tell("check", "-", "--format", "json", input=text).stdout)["documents"]
        llr = next(each["llr"] for each in document["evidence"] if each["instrument"] == "probe")
        return llr > 0, [(f["rule"], f["line"]) for f in document["findings"] if f["rule"].startswith("note")]

    assert checked("human") == (False, [])
    assert checked("machine") == (True, [("note.padding", 5)])

    first = read_adapter(tmp_path / "profile/adapter.npz")
    fit_adapter(read_corpus(tmp_path / "fit"), [], str(models), 10, first, tmp_path, lambda *_: None)
    second = read_adapter(tmp_path / "adapter.npz").arrays
    assert (first.arrays["size"], second["size"]) == (40, 50)
    for name in ("head", max(name for name in second if name.endswith(".out"))):
        assert 0.8 < np.corrcoef(first.arrays[name].ravel(), second[name].ravel())[0, 1] < 1


def test_a_sample_has_enough_people_behind_each_cut_off(tell, profile, tmp_path):
    chance = random.Random(2)

    def rows(label, count, **more):
        return [{"text": paragraph(label, chance), "label": label, **more} for _ in range(count)]

    for name in ("eval/markdown-a", "eval/essay-b"):
        write_rows(tmp_path / f"{name}.jsonl", rows("human", 30) + rows("machine", 9))
    write_rows(tmp_path / "eval/essay-c.jsonl", rows("human", 7, native=False))
    too_short = {"text": paragraph("machine", chance, 29), "label": "machine"}
    history = [*rows("human", 30), *rows("machine", 8), *rows("machine", 3, strict=True), too_short]
    write_rows(tmp_path / "history/eval-paragraphs.jsonl", history)

    options = ("--study", "paragraphs", "--most", 5, "--people", 20, "--format", "json")
    result = tell("eval", tmp_path, "--profile", profile, *options)
    figures = json.loads(result.stdout)["paragraphs"]["without models"]
    assert {name: (row["human"], row["machine"]) for name, row in figures["separation"].items()} == {
        "same project": (20, 11),
        "same project, dashes replaced": (20, 11),
        "same project, strict labels": (20, 3),
        "other Markdown": (20, 5),
        "every kind": (40, 10),
        "unknown": (40, 10),
    }
    assert figures["flagged"]["second-language writers"] == {"count": 0, "of": 5}
    assert figures["flagged"]["history"]["of"] == 20


def test_a_span_of_a_page_is_marked_if_a_passage_overlaps_it(tell, corpus, tmp_path):
    chance = random.Random(4)
    added = (
        "Certainly! It's worth noting that this robust, seamless approach isn't just a tool—it's a testament "
        "to innovation. Let's delve into the rich tapestry of features, ensuring a pivotal role in today's "
        "fast-paced world. I hope this helps!"
    )
    texts = [*(paragraph("human", chance) for _ in range(8)), paragraph("machine", chance, 10), added]
    ends = list(accumulate(len(text) + 2 for text in texts))
    spans = list(zip([0, *ends], ends, ["human"] * 7 + ["unknown", "machine", "machine"], strict=False))
    write_rows(tmp_path / "history/eval-pages.jsonl", [{"text": "\n\n".join(texts), "spans": spans}])
    shutil.copytree(corpus / "eval", tmp_path / "eval")
    lines = tell("eval", tmp_path, "--study", "paragraphs", "--most", 3).stdout.splitlines()
    assert lines[-2:] == ["| machine | 100.0% (1 of 1) |", "| human | 0.0% (0 of 7) |"]


def test_findings_are_set_against_two_readers_labels(tell, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tell.toml").write_text("[rules]\ngpt = 'on'")
    sentences = ["We delve into the shed. ", "We delve into the yard. ", "It is wet. ", "It is old."]
    person = {"text": "We delve into it. " + "The gate is old. " * 24, "label": "human"}
    write_rows(tmp_path / "a.jsonl", [{"id": "one", "text": "".join(sentences), "label": "machine"}, person])
    ends = list(accumulate(map(len, sentences)))

    def labels(name, kinds, text="one"):
        row = {"id": text, "sentences": list(zip([0, *ends], ends, kinds, strict=False))}
        return "--labels", write_rows(tmp_path / "labels" / name, [row])

    first = labels("a", [["figurative"], [], ["padding"], ["padding"]])
    second = labels("b", [["padding"], [], ["padding"], []])
    result = tell("eval", tmp_path, "--study", "notes", *first, *second, "--format", "json")
    figures = json.loads(result.stdout)["notes"]
    half = {"count": 1, "of": 2}
    assert figures["agreement"]["all findings"] == {"found": half, "shared": half, "named_alike": None}
    assert figures["agreement"]["note.padding"]["found"] == {"count": 0, "of": 1}
    assert figures["readers_agree"] == {"count": 2, "of": 3}
    assert figures["per_1k"] == {"all findings": 10, "notes": 0}

    for wrong, message in [
        ((), "go together"),
        ((*first, *labels("c", [[]])), "the same sentences"),
        (labels("d", [[]], "two"), "has the id 'two'"),
        (("--labels", "tell.toml"), "labelled sentences"),
    ]:
        result = tell("eval", tmp_path, "--study", "notes", *wrong)
        assert result.exit_code == 2 and message in result.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "Hello."}', "rows.jsonl:1: the row has no 'label'"),
        ('{"text": "Hello.", "label": "robot"}', "rows.jsonl:1: a row needs a text"),
        ("not JSON", "rows.jsonl:1: Expecting value"),
        ('{"text": "Hello.", "label": "human"}', "a fit needs 50 human texts"),
    ],
)
def test_a_bad_corpus_gets_one_line(tell, tmp_path, monkeypatch, line, message):
    monkeypatch.setenv("TELL_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "rows.jsonl").write_text(line)
    for options in ((), ("--only", "adapter")):
        result = tell("fit", tmp_path, "-o", tmp_path / "profile", *options)
        assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
        assert message in result.stderr


def test_additions_get_a_bar_and_a_rate_of_their_own(tell, profile, tmp_path):
    chance, own = random.Random(1), shutil.copytree(profile, tmp_path / "profile")

    def page():
        labels = ("human", "machine", "unknown")
        texts = [made_up(label if label in OWN else "human", chance) + "\n\n" for label in labels]
        ends = list(accumulate(map(len, texts)))
        return {"text": "".join(texts), "spans": list(zip([0, *ends], ends, labels, strict=False))}

    (tmp_path / "history").mkdir()
    (tmp_path / "essay-a.jsonl").write_text(json.dumps({"text": "Unused.", "label": "human"}))
    for part in ("fit", "eval"):
        (tmp_path / f"history/{part}-pages.jsonl").write_text(
            "\n".join(json.dumps(page()) for _ in range(50))
        )
    assert tell("fit", tmp_path, "--no-models", "--only", "additions", "-o", own).exit_code == 0
    result = tell("eval", tmp_path, "--study", "additions", "--profile", own, "--save", "--format", "json")
    stopped, fitted = json.loads(result.stdout)["additions"]["stopped"], load_profile(own)
    caught, agents = stopped["agents' additions, 100 or more words"]
    assert caught > 0.9 * agents and stopped["people's additions, 100 or more words"][0] <= 1
    assert 1.5 <= fitted.added_bars["text"](100) < 3 and fitted.added_error_rates["text"].texts >= 50
    assert fitted.rules == load_profile(profile).rules
