"""Text that a small model really generated under each watermark."""

import json
import math
import sys
import textwrap
from pathlib import Path

import pytest
import torch
from scipy.stats import binom
from transformers import (
    AutoModelForCausalLM,
    AutoTokenizer,
    SynthIDTextWatermarkingConfig,
    WatermarkingConfig,
)

from portfolio.texts import BEES, BOAT
from tell_engine.errors import how_to_install
from tell_engine.instruments.watermark import FOUND_BELOW, log_tail
from tell_models import hub

MODEL = "distilbert/distilgpt2"
SECRET = 86_753_091
CONFIGS = {
    "lefthash": WatermarkingConfig(hashing_key=SECRET, bias=4),
    "selfhash": WatermarkingConfig(hashing_key=SECRET, bias=4, seeding_scheme="selfhash", context_width=3),
    "synthid": SynthIDTextWatermarkingConfig(ngram_len=4, keys=[SECRET + 101 * layer for layer in range(16)]),
}
CHECK = ("--no-models", "--watermarks", "keys.json", "a.md")


@pytest.fixture(scope="module")
def home():
    return hub.locate(MODEL, True, lambda *_: None)


@pytest.fixture(scope="module")
def generated(home):
    """One paragraph under each watermark, and one under none."""
    model, tokenizer = AutoModelForCausalLM.from_pretrained(home), AutoTokenizer.from_pretrained(home)
    prompt = tokenizer("The harbour master said that", return_tensors="pt")
    # One paragraph of plain words, so that none of it is read as markup.
    markup = [token for text, token in tokenizer.get_vocab().items() if set(text) & set("Ċ*_`<>[]#")]
    texts = {}
    for name, config in {**CONFIGS, "unmarked": None}.items():
        torch.manual_seed(0)
        [tokens] = model.generate(
            **prompt, do_sample=True, max_new_tokens=50, suppress_tokens=markup, watermarking_config=config
        )
        texts[name] = tokenizer.decode(tokens)
    return texts


@pytest.fixture
def keys(home):
    """Writes the key file: every scheme's entry, each key moved by `off`."""

    def write(off=0, **changes):
        entries = []
        for name, config in CONFIGS.items():
            entry = config.to_dict() | {"name": name, "tokenizer": str(home)} | changes
            if name == "synthid":
                entries.append(entry | {"scheme": "synthid", "keys": [key + off for key in config.keys]})
            else:
                entries.append(entry | {"scheme": "green-list", "hashing_key": SECRET + off})
        Path("keys.json").write_text(json.dumps(entries))

    write()
    return write


def found(document):
    return [row["instrument"] for row in document["evidence"] if row["fact"]]


@pytest.mark.parametrize("name", CONFIGS)
def test_a_mark_is_found_with_its_key_alone(name, generated, keys, checked):
    Path("a.md").write_text(generated[name])
    document = checked(*CHECK)
    assert found(document) == [f"watermark.{name}"]
    assert 10 ** document["rows"][f"watermark.{name}"]["value"] < FOUND_BELOW
    assert f'watermark "{name}" found (p ' in document["facts"][0]
    keys(off=7)
    assert found(checked(*CHECK)) == []


def test_unmarked_text_is_not_accused_however_often_it_repeats(generated, keys, checked):
    Path("a.md").write_text("\n\n".join([generated["unmarked"], BOAT, BEES]))
    once = checked(*CHECK)["rows"]
    Path("a.md").write_text("\n\n".join([generated["unmarked"], BOAT, BEES] * 30))
    often = checked(*CHECK)["rows"]
    for name in (f"watermark.{name}" for name in CONFIGS):
        assert (once[name]["llr"], once[name]["fact"]) == (0, None)
        assert often[name] == once[name]


@pytest.mark.parametrize("name", CONFIGS)
def test_the_marked_paragraph_is_placed_though_wrapped_and_disguised(name, generated, keys, checked):
    wrapped = textwrap.fill(generated[name], 40, break_on_hyphens=False).replace("e", "e\u200b")
    source = f"{BOAT}\n\n{wrapped}\n\n{BEES}\n"
    Path("a.md").write_text(source, encoding="utf-8")
    [finding] = [f for f in checked(*CHECK)["findings"] if f["rule"] == "watermark.marked"]
    assert finding["text"] in wrapped
    assert len(finding["text"]) > len(wrapped) / 2


def test_quoting_a_marked_text_is_not_writing_it(generated, keys, checked):
    Path("a.md").write_text(f"{BOAT}\n\n> {generated['lefthash']}\n")
    assert found(checked(*CHECK)) == []


def test_keys_from_the_environment_appear_in_no_output(generated, keys, tell, monkeypatch):
    Path("a.md").write_text(generated["lefthash"])
    for value in ("keys.json", Path("keys.json").read_text()):
        monkeypatch.setenv("TELL_WATERMARKS", value)
        for command in ("check -v", "check --format sarif", "report --format json"):
            output = tell(*command.split(), "--no-models", "a.md").output
            assert "green-list watermark" in output
            assert str(SECRET) not in output


ENTRY = {"name": "k", "scheme": "green-list", "tokenizer": MODEL, "hashing_key": SECRET}


@pytest.mark.parametrize(
    ("value", "complaint"),
    [
        (str(SECRET), "is missing"),
        (f"[{SECRET},", "not valid JSON"),
        ([SECRET], "must be an object"),
        (ENTRY | {str(SECRET): 1}, "only these fields"),
        (ENTRY | {"hashing_key": str(SECRET)}, "hashing_key must be a whole number"),
        (ENTRY | {"hashing_key": SECRET * 10**30}, "hashing_key must be a whole number"),
        (ENTRY | {"tokenizer": str(SECRET)}, "not a folder or a hub id"),
        (ENTRY | {"scheme": "synthid"}, "entry 1 has no"),
        ([ENTRY, ENTRY], "the same name"),
    ],
)
def test_bad_keys_get_one_line_that_does_not_quote_them(value, complaint, tell, monkeypatch):
    Path("a.md").write_text(BOAT)
    monkeypatch.setenv("TELL_WATERMARKS", value if isinstance(value, str) else json.dumps(value))
    result = tell("check", "--no-models", "a.md")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert complaint in result.stderr
    assert str(SECRET) not in result.output


def test_a_key_put_in_the_settings_is_not_quoted(tell):
    Path("a.md").write_text(BOAT)
    Path("tell.toml").write_text(f"watermarks = {{hashing_key = {SECRET}}}")
    result = tell("check", "a.md")
    assert (result.exit_code, str(SECRET) in result.output) == (2, False)


def test_a_repositorys_keys_start_no_download(keys, tell, monkeypatch, folder):
    keys(tokenizer=MODEL)
    Path("a.md").write_text(BOAT)
    Path("tell.toml").write_text('watermarks = "keys.json"')
    monkeypatch.setenv("TELL_CACHE_DIR", str(folder / "cache"))
    result = tell("check", "--no-models", "a.md")
    assert (result.exit_code, "is not downloaded" in result.stdout) == (0, True)
    assert not (folder / "cache/downloads").exists()


def test_without_the_extra_it_says_how_to_get_it(keys, tell, monkeypatch):
    Path("a.md").write_text(BOAT)
    monkeypatch.setitem(sys.modules, "transformers", None)
    assert how_to_install("torch") in tell("check", *CHECK).stderr


@pytest.mark.parametrize(("hits", "trials"), [(0, 9), (9, 9), (30, 100), (400, 1000), (2, 1000)])
def test_the_p_value_is_the_exact_binomial(hits, trials):
    assert math.exp(log_tail(hits, trials, 0.25)) == pytest.approx(
        binom.sf(hits - 1, trials, 0.25), rel=1e-6, abs=0
    )
