"""Naming, building and refusing a pair."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from safetensors.numpy import load_file, save_file

from models.tiny import save_model, save_pair
from tell_engine.errors import how_to_install
from tell_models import PRESETS, ModelError, backends, errors, open_pair
from tell_models.readers import detectgpt
from tell_models.sources import resolve
from tell_server.check import providers
from tell_server.check.pipeline import Readers
from tell_server.config.settings import settings_for


def refusal(pair: object) -> str:
    with pytest.raises(ModelError) as caught:
        open_pair(str(pair), backend="onnx", download=False).score(["bees"])
    assert "\n" not in str(caught.value)
    return str(caught.value)


def python(code: str, *arguments: object) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-c", code, *map(str, arguments)], stdout=subprocess.PIPE, text=True
    )


def test_a_preset_has_one_name_however_it_is_spelled() -> None:
    assert resolve(", ".join(PRESETS["smollm2-360m"])).name == resolve("SmolLM2-360M").name == "smollm2-360m"


def test_two_folders_are_a_pair(tiny: Path) -> None:
    pair = f"{tiny / 'observer'},{tiny / 'performer'}"
    opened = open_pair(pair, backend="onnx")
    assert opened.name == f"{pair}/int8"
    assert len(opened.score(["bees"])[0].rank) > 0


@pytest.mark.usefixtures("cache")
@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        ("", "not a preset"),
        ("smollm3", "not a preset"),
        ("a/b,c/d,e/f", "not a preset"),
        ("./gone,./gone", "./gone: no such folder"),
        ("smollm2-360m", "SmolLM2-360M is not downloaded"),
    ],
)
def test_a_pair_that_is_not_there(pair: str, cause: str) -> None:
    assert cause in refusal(pair)


def test_one_model_is_not_a_pair(tiny: Path) -> None:
    assert "must hold observer/ and performer/" in refusal(tiny / "observer")


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_or_missing_file_is_named(tiny: Path, name: str) -> None:
    path = tiny / "performer" / name
    path.write_bytes(path.read_bytes()[:100])
    assert f"performer: {name} is damaged" in refusal(tiny)
    path.unlink()
    assert f"performer: {name} is missing" in refusal(tiny)


def test_a_failed_build_leaves_nothing(tiny: Path, cache: Path) -> None:
    weights = load_file(tiny / "performer/model.safetensors")
    del weights["model.layers.1.mlp.up_proj.weight"]
    save_file(weights, tiny / "performer/model.safetensors")
    assert "up_proj.weight is missing" in refusal(tiny)
    assert not list(cache.rglob("*.onnx"))


def test_a_pair_must_share_a_vocabulary(tiny: Path) -> None:
    save_model(tiny / "performer", seed=2, prose=("quite other words altogether",))
    assert "do not share a vocabulary" in refusal(tiny)


@pytest.mark.usefixtures("cache")
@pytest.mark.parametrize("settings", [{"model_type": "gemma"}, {"rope_scaling": {"rope_type": "llama3"}}])
def test_another_architecture_names_its_extra(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, settings: dict
) -> None:
    monkeypatch.setattr(errors, "find_spec", lambda name: None)
    message = refusal(save_pair(tmp_path / "pair", **settings))
    assert "unsupported architecture" in message
    assert how_to_install("torch") in message


def test_without_torch_the_default_is_onnx(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(backends, "find_spec", lambda name: name.startswith("onnx"))
    assert backends.choose("auto").backend == "onnx"
    with pytest.raises(ModelError, match="needs the torch extra"):
        backends.choose("torch")


def test_without_onnx_runtime_torch_runs_the_pair(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(backends, "find_spec", lambda name: not name.startswith("onnx"))
    monkeypatch.setattr(backends, "_has_gpu_driver", lambda: False)
    assert backends.choose("auto").backend == "torch"


def test_a_setting_keeps_the_models_off_a_gpu(tiny: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(backends, "_torch_installed", lambda: True)
    monkeypatch.setattr(backends, "_best_device", lambda: ("cuda", "torch found a mock GPU"))
    monkeypatch.setattr(detectgpt, "Filler", lambda *_: SimpleNamespace(rewrites=lambda *_: ["wasps"]))
    (tiny / "tell.toml").write_text('format = 1\nbackend = "onnx"')
    settings, readers = settings_for(tiny, {"pair": str(tiny)}), Readers()
    assert readers.open(providers.pair(settings))("bees").pair == f"{tiny}/int8"
    assert readers.open(providers.detectgpt(settings))("bees").setup.startswith(f"{tiny}/int8 with")


def test_a_gpu_means_torch(monkeypatch: pytest.MonkeyPatch) -> None:
    torch = pytest.importorskip("torch")
    monkeypatch.setattr(backends, "_has_gpu_driver", lambda: True)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda: "a mock GPU")
    assert backends.choose("auto") == backends.Choice("torch", "cuda", "torch found a mock GPU")


def test_a_cache_that_cannot_be_written(tiny: Path, cache: Path) -> None:
    cache.write_text("a file where the folder should be")
    assert "cannot write to the cache folder" in refusal(tiny)


def test_a_graph_cut_short_is_built_again(tiny: Path, cache: Path) -> None:
    open_pair(str(tiny), backend="onnx")
    (weights,) = cache.rglob("head.weights")
    weights.write_bytes(b"")
    assert len(open_pair(str(tiny), backend="onnx").score(["bees"])[0].rank) > 0


def test_two_processes_build_once_and_share_scores(tiny: Path) -> None:
    code = """if True:
        import sys, tell_models
        steps = []
        pair = tell_models.open_pair(sys.argv[1], backend="onnx", progress=lambda *step: steps.append(step))
        built = any(stage.startswith("building") for stage, _, _ in steps)
        print(built, sum(one.observer.sum() for one in pair.score([f"{n} bees" for n in range(100)])))
    """
    started = [python(code, tiny) for _ in range(2)]
    built, totals = zip(*(process.communicate()[0].split() for process in started), strict=True)
    assert sorted(built) == ["False", "True"]
    assert totals[0] == totals[1]
    assert len(open_pair(str(tiny), backend="onnx").cached([f"{n} bees" for n in range(100)])) == 100


def test_heavy_libraries_load_only_when_needed(tiny: Path) -> None:
    open_pair(str(tiny), backend="onnx").score(["bees"])
    code = """if True:
        import sys, tell_models
        heavy = {"numpy", "onnx", "onnxruntime", "tokenizers", "huggingface_hub", "torch"}
        print(sorted(heavy & set(sys.modules)))
        tell_models.open_pair(sys.argv[1], backend="onnx").score(["bees"])
        print(sorted(heavy & set(sys.modules)))
    """
    assert python(code, tiny).communicate()[0].splitlines() == ["[]", "['numpy']"]
