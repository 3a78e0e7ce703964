"""The embedding back end, on a real encoder and on a tiny one that brings its own code."""

import json
import shutil

import numpy as np
import pytest

from tell_engine.text import parse
from tell_engine.voice.distance import stretch_of
from tell_models.embedding import open_encoder
from voice.drafts import ALIKE, UNALIKE, compared

transformers = pytest.importorskip("transformers")

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

# It is called as LUAR is: with a batch of authors, each with some texts, for one vector an author.
OWN_CODE = """\
import pathlib

import torch
from transformers import PretrainedConfig, PreTrainedModel

pathlib.Path("ran").touch()


class Config(PretrainedConfig):
    model_type = "LUAR"


class Model(PreTrainedModel):
    config_class = Config

    def __init__(self, config):
        super().__init__(config)
        self.table = torch.nn.Embedding(config.vocab_size, config.embedding_size)
        self.post_init()

    def forward(self, input_ids, attention_mask):
        authors, texts, tokens = input_ids.shape
        return (self.table(input_ids) * attention_mask[..., None]).sum((1, 2))
"""


@pytest.fixture
def with_code(home, monkeypatch):
    from safetensors.numpy import save_file

    monkeypatch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", str(home / "modules"))
    folder = home / "pooler"
    tokenizer = open_encoder(ENCODER).tokenizer
    tokenizer.save_pretrained(folder)
    classes = {"AutoConfig": "own.Config", "AutoModel": "own.Model"}
    config = {"model_type": "LUAR", "auto_map": classes, "vocab_size": len(tokenizer), "embedding_size": 32}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "own.py").write_text(OWN_CODE)
    table = np.random.default_rng(0).normal(size=(len(tokenizer), 32)).astype(np.float32)
    save_file({"table.weight": table}, folder / "model.safetensors", {"format": "pt"})
    return folder


def test_a_voice_is_learnt_and_checked_with_an_encoder(home, tell):
    model = ("--embedding", ENCODER)
    assert "run `tell voice learn` again" in tell("voice", "check", "--voice", "voice.json", *model).stderr
    assert tell("voice", "learn", "mine", *model).exit_code == 0
    voice = compared(tell, f"{ALIKE}\n{UNALIKE}", *model)
    assert voice["measure"].startswith(ENCODER)
    assert [paragraph["drifts"] for paragraph in voice["paragraphs"]] == [False, True]


def test_all_of_a_long_text_is_read():
    encoder = open_encoder(ENCODER)
    opening, whole, ending = (
        encoder.vector(stretch_of(parse(text))) for text in (ALIKE * 4, ALIKE * 4 + UNALIKE * 4, UNALIKE)
    )
    assert len(whole) == encoder.size
    assert whole @ ending > opening @ ending + 0.2


def test_a_models_code_runs_only_on_the_users_flag(home, tell, with_code):
    model = ("--embedding", with_code)
    refused = tell("voice", "learn", "mine", *model)
    assert (refused.exit_code, (home / "ran").exists()) == (2, False)
    assert "--trust-remote-code" in refused.stderr

    assert tell("voice", "learn", "mine", *model, "--trust-remote-code").exit_code == 0
    assert (home / "ran").exists()
    own, other = compared(tell, f"{ALIKE}\n{UNALIKE}", *model, "--trust-remote-code")["paragraphs"]
    assert own["distance"] < other["distance"]

    # The file now names that model, and that alone must not open it.
    shutil.rmtree(with_code)
    assert compared(tell, ALIKE)["measure"].startswith("tell@")


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--embedding", "luar-mud"], "add --trust-remote-code"),
        (["--embedding", "rrivera1849/LUAR-MUD"], "add --trust-remote-code"),
        (["--embedding", ENCODER, "--trust-remote-code"], "name the folder"),
        (["--embedding", "no such thing"], "not a preset"),
        (["--embedding", "mine"], "cannot load it"),
        (["--trust-remote-code"], "needs --embedding"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused(home, tell, options, complaint):
    result = tell("voice", "learn", "mine", *options)
    assert result.exit_code == 2
    assert complaint in result.stderr
