"""Every way of running a pair gives the scores that torch gives in float32."""

from pathlib import Path

import numpy as np
import pytest

from models.tiny import PROSE, VOCABULARY, save_pair, save_tokenizer
from tell_engine.instruments.probe import adapter_in
from tell_engine.reference import TokenScores
from tell_models import ModelError, open_pair, torch_backend
from tell_models.int8 import FULL_ZERO, SAFE_ZERO, runner
from tell_server.config.profiles import SHIPPED_PROFILE

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

STATISTICS = ("observer", "performer", "expected", "variance")


def binoculars(scores: TokenScores) -> float:
    return float(scores.performer.mean() / scores.expected.mean())


def afresh(pair, texts) -> dict[str, TokenScores]:
    """Goes round the cache, which for the default pair is the user's."""
    return {text: TokenScores(**arrays) for text, arrays in pair._scores(texts)}


def assert_close(found: list[TokenScores], reference: list[TokenScores], within: float) -> None:
    for ours, theirs in zip(found, reference, strict=True):
        for name in STATISTICS:
            np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), atol=within, err_msg=name)
        np.testing.assert_allclose(ours.rank, theirs.rank, atol=within * VOCABULARY / 2 + 1)


def test_the_default_pair_in_int8_keeps_the_binoculars_ratio() -> None:
    pairs = [open_pair(backend=backend, adapter=adapter_in(SHIPPED_PROFILE)) for backend in ("onnx", "torch")]
    int8, reference = (afresh(pair, PROSE) for pair in pairs)
    states, exact = (dict(pair._states(PROSE)) for pair in pairs)
    assert pairs[0].name == "smollm2-135m/int8"
    for text in PROSE:
        assert binoculars(int8[text]) == pytest.approx(binoculars(reference[text]), abs=0.02)
        assert np.abs(int8[text].observer - reference[text].observer).mean() < 0.1
        assert np.abs(states[text]["means"] - exact[text]["means"]).mean() < 0.2
    assert binoculars(int8[PROSE[2]]) < binoculars(int8[PROSE[0]])


def test_torch_gives_the_statistics_as_defined(tiny: Path) -> None:
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(tiny / "observer/tokenizer.json"))
    ids = tokenizer.encode("She kept bees.")
    o, p = (
        transformers.AutoModelForCausalLM.from_pretrained(tiny / role)(torch.tensor([[0, *ids]]))
        .logits[0]
        .softmax(1)
        .detach()
        .numpy()
        for role in ("observer", "performer")
    )
    (scores,) = open_pair(str(tiny), backend="torch").score(["She kept bees."])
    assert len(scores.rank) == len(ids)
    for place, token in enumerate(ids):
        mean = o[place] @ np.log(p[place])
        wanted = (
            np.log(o[place, token]),
            np.log(p[place, token]),
            mean,
            o[place] @ (np.log(p[place]) - mean) ** 2,
        )
        assert [getattr(scores, name)[place] for name in STATISTICS] == pytest.approx(wanted, abs=0.01)
        assert scores.rank[place] == pytest.approx(list(np.argsort(-o[place])).index(token) + 1, abs=2)


@pytest.mark.parametrize("zero", [FULL_ZERO, SAFE_ZERO], ids=["vnni", "no-vnni"])
@pytest.mark.parametrize(
    "settings",
    [{"model_type": "llama"}, {"model_type": "qwen2", "tie_word_embeddings": False}],
    ids=["llama", "qwen2"],
)
@pytest.mark.usefixtures("cache")
def test_int8_matches_torch(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, settings: dict, zero: int
) -> None:
    widest = runner.widest_zero
    monkeypatch.setattr(runner, "widest_zero", lambda probe: min(zero, widest(probe)))
    pair, texts = str(save_pair(tmp_path / "pair", **settings)), [*PROSE, " ".join(PROSE), "a"]
    int8, reference = open_pair(pair, backend="onnx"), open_pair(pair, backend="torch")
    assert_close(int8.score(texts), reference.score(texts), 0.25)
    for ours, theirs in zip(int8.states(PROSE), reference.states(PROSE), strict=True):
        np.testing.assert_allclose(ours.means, theirs.means, atol=0.25)


def test_half_precision_batches_match_float32(tiny: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    reference = open_pair(str(tiny), backend="torch").score(PROSE)
    monkeypatch.setattr(torch_backend, "precision", lambda device: "float16")
    half = open_pair(str(tiny), backend="torch")
    assert half.name.endswith("/float16")
    assert not half.cached(PROSE)
    assert_close(half.score(PROSE), reference, 0.03)


def test_a_batch_that_does_not_fit_is_halved(tiny: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    texts = [f"{digit} bees" for digit in range(8)]
    pair = open_pair(str(tiny), backend="torch")
    reference = afresh(pair, texts)
    forward, sizes, room = transformers.LlamaForCausalLM.forward, [], 2

    def cramped(model: object, tokens: np.ndarray, **options: object) -> object:
        sizes.append(len(tokens))
        if len(tokens) > room:
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return forward(model, tokens, **options)

    monkeypatch.setattr(transformers.LlamaForCausalLM, "forward", cramped)
    assert_close(pair.score(texts), [reference[text] for text in texts], 0.01)
    assert sizes == [8, 4, *[2] * 8]
    room = 0
    with pytest.raises(ModelError, match="too little free memory"):
        pair.score(["wool"])


@pytest.mark.usefixtures("cache")
def test_another_architecture_runs_on_torch(tmp_path: Path) -> None:
    config = transformers.GPT2Config(
        n_layer=2,
        n_head=2,
        n_embd=32,
        n_positions=64,
        vocab_size=VOCABULARY,
        bos_token_id=0,
        initializer_range=0.2,
    )
    for role in ("observer", "performer"):
        transformers.GPT2LMHeadModel(config).save_pretrained(tmp_path / role)
        save_tokenizer(tmp_path / role)
    pair = open_pair(str(tmp_path), backend="onnx")
    (scores,) = pair.score([" ".join(PROSE)])
    assert pair.name.endswith("/float32")
    assert (scores.observer < 0).all()
    assert pair.states(PROSE)[0].means.shape[1] == config.n_embd
