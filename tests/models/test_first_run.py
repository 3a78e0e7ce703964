"""A first `tell check`: what it shows before a download, and what the cache holds afterwards."""

import json
import re
import threading

import pytest

from models.served import PAIR
from models.tiny import PROSE, save_model
from tell_engine.errors import how_to_install
from tell_models import PRESETS, ModelError, int8, open_pair, store
from tell_models.hub import locate
from tell_models.pair_files import is_built
from tell_models.readers import meaning
from tell_models.readers.judge import ENCODER
from tell_models.sources import PINS, Pin
from tell_server.config.settings import Settings

DRAFT = "\n\n".join([*PROSE, "Let us delve into the spine of the plan."])


@pytest.fixture
def draft(cache):
    (folder := cache.parent / "work").mkdir()
    (folder / "a.md").write_text(DRAFT)
    return folder / "a.md"


def weights_in(folder):
    return len(list(folder.rglob("*.safetensors")))


def test_findings_and_the_notice_come_before_any_download(hub, draft):
    # The tiny models stand in for the default pair, whose probe does not fit them. There is no judge.
    draft.with_name("tell.toml").write_text('rules = { probe = "off", judge = "off" }')
    may_answer = threading.Event()
    hub.fault = lambda request: may_answer.wait(60) and None
    with hub.start("check", "a.md") as process:
        early = "".join(iter(lambda: process.stdout.readline().partition("That is the result before")[0], ""))
        notice, to_decline = process.stderr.readline(), process.stderr.readline()
        assert not any(request.startswith("GET") for request in hub.requests)
        may_answer.set()
        rest = process.stdout.read()
    assert "gpt.delve" in early
    assert all(name in notice for name in (*PRESETS[Settings().pair], "about 540 MB"))
    assert "--no-models" in to_decline

    later = hub.run("check", "a.md")
    assert (later.stderr, process.returncode) == ("", 0)
    assert "models are off" not in early + rest
    assert (early + rest).count("gpt.delve") == later.stdout.count("gpt.delve") == 1
    assert rest.splitlines()[1] == later.stdout.splitlines()[0]


def test_json_stays_one_document(hub, draft):
    result = hub.run("check", "a.md", "--format", "json", "--pair", PAIR)
    assert json.loads(result.stdout)["documents"][0]["paragraphs"][0]["perplexity"]
    assert "about to download tiny/observer and tiny/performer (size not known yet)" in result.stderr


def test_a_failed_download_does_not_show_the_findings_twice(hub, draft):
    hub.fault = lambda request: 403
    result = hub.run("check", "a.md")
    assert f"and {ENCODER} (about 630 MB)" in result.stderr
    assert "checking without the models: cannot download" in result.stderr
    assert (result.returncode, result.stdout.count("gpt.delve")) == (0, 1)


def test_in_offline_mode_no_download_is_announced(hub, draft):
    result = hub.run("check", "a.md", HF_HUB_OFFLINE="1")
    assert "offline mode is on" in result.stderr
    assert "about to download" not in result.stderr and "result before" not in result.stdout


@pytest.mark.parametrize("broken", [False, True], ids=["absent", "does not load"])
def test_without_onnx_runtime_the_other_instruments_run_and_nothing_is_downloaded(hub, draft, broken):
    draft.with_name("onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    absent = ["torch"] if broken else ["torch", "onnx", "onnxruntime"]
    before = f"import sys; sys.modules.update(dict.fromkeys({absent}))"
    result = hub.run("check", "a.md", before=before)
    assert (result.returncode, "gpt.delve" in result.stdout, hub.requests) == (0, True, [])
    cause = "ONNX Runtime cannot be imported: DLL load failed" if broken else how_to_install("onnx")
    assert [cause in line for line in result.stderr.splitlines()] == [True, True]
    if not broken:
        assert "Back end: none, because ONNX Runtime is not" in hub.run("models", before=before).stdout


def test_every_model_that_tell_names_is_pinned():
    assert PINS.keys() == {*sum(PRESETS.values(), ()), ENCODER, meaning.MODEL, Settings().mask_filler}
    assert all(re.fullmatch("[0-9a-f]{40}", pin.revision) for pin in PINS.values())


@pytest.mark.usefixtures("in_process")
class TestTheCache:
    def test_only_the_pinned_revision_is_asked_for_and_a_new_pin_replaces_it(self, hub, monkeypatch):
        for revision in ("a" * 40, "b" * 40):
            hub.requests.clear()
            monkeypatch.setitem(PINS, "tiny/observer", Pin(revision, 1))
            locate("tiny/observer", True, lambda *_: None)
            assert {request.split("/")[4] for request in hub.requests} == {revision}

    def test_weights_go_once_the_graphs_are_built_and_the_scores_stay_valid(self, hub, tiny, cache):
        salt = open_pair(PAIR, backend="onnx").cache.salt
        hub.requests.clear()
        again = open_pair(PAIR, backend="onnx", download=False)
        assert len(again.score(["bees"])[0].rank) and not hub.requests
        assert (weights_in(cache), is_built(PAIR)) == (0, True)
        assert again.cache.salt == salt == open_pair(str(tiny), backend="onnx").cache.salt
        assert weights_in(tiny) == 2

    def test_new_arithmetic_fetches_the_same_weights_again(self, hub, cache, monkeypatch):
        open_pair(PAIR, backend="onnx")
        monkeypatch.setattr(int8, "VERSION", "a later one")
        assert not is_built(PAIR)
        with pytest.raises(ModelError, match="tiny/observer is not downloaded"):
            open_pair(PAIR, backend="onnx", download=False)
        first, hub.commit, hub.requests[:] = hub.commit, "2" * 40, []
        assert len(open_pair(PAIR, backend="onnx").score(["bees"])[0].rank)
        assert ({request.split("/")[4] for request in hub.requests}, weights_in(cache)) == ({first}, 0)

    def test_an_earlier_release_s_downloads_are_used_and_kept(self, hub, cache):
        for role, name in enumerate(PRESETS[Settings().pair]):
            store.make_once(store.download_folder(name), lambda staging, seed=role: save_model(staging, seed))
        open_pair(backend="onnx")
        assert (hub.requests, weights_in(cache)) == ([], 2)

    def test_a_build_that_was_stopped_keeps_the_weights_until_it_is_done(self, hub, cache):
        def stop(stage, done, total):
            if stage.startswith("building"):
                raise KeyboardInterrupt

        with pytest.raises(KeyboardInterrupt):
            open_pair(PAIR, backend="onnx", progress=stop)
        open_pair(PAIR, backend="onnx", download=False)
        assert weights_in(cache) == 0

    def test_torch_gets_the_weights_back_and_keeps_them(self, cache, monkeypatch):
        pytest.importorskip("transformers")
        open_pair(PAIR, backend="onnx")
        open_pair(PAIR, backend="torch")
        monkeypatch.setattr(int8, "VERSION", "a later one")
        open_pair(PAIR, backend="onnx", download=False)
        assert weights_in(cache) == 2
