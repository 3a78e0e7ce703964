"""An adapter is merged into the observer for the probe alone, and is trained by one function."""

import random

import numpy as np
import pytest
from onnxruntime import InferenceSession

from models.served import PAIR
from models.tiny import PROSE, save_adapter, save_model
from tell_engine.errors import TellError
from tell_engine.reference import NOTES
from tell_fit.corpus import Row
from tell_fit.probe import mean_state
from tell_models import open_pair
from tell_models.checkpoint import Checkpoint
from tell_models.pair_files import downloads_for


@pytest.fixture
def adapter(tiny):
    return save_adapter(tiny.parent / "adapter.npz", tiny / "observer", str(tiny))


def test_int8_and_torch_merge_it_alike_and_the_statistics_stay_as_they_were(tiny, adapter):
    pytest.importorskip("transformers")
    int8, exact = (open_pair(str(tiny), backend=backend, adapter=adapter) for backend in ("onnx", "torch"))
    texts = [*PROSE, " ".join(PROSE * 4)]
    for text, ours, theirs in zip(texts, int8.states(texts), exact.states(texts), strict=True):
        assert ours.tokens.sum() == len(int8.score([text])[0].rank)
        assert ours.peaks.shape == (len(ours.starts), len(NOTES), 2)
        np.testing.assert_allclose(ours.means, theirs.means, atol=0.25)
    plain = dict(open_pair(str(tiny), backend="onnx")._scores(PROSE[:1]))[PROSE[0]]
    assert np.array_equal(plain["observer"], int8.score(PROSE[:1])[0].observer)


def test_an_edited_text_is_run_from_the_edit_on_and_gives_the_same_states(tiny, adapter, monkeypatch):
    def read(pair, text):
        return {name: array.tolist() for name, array in dict(pair._states([text]))[text].items()}

    def counting(session, outputs, feed):
        rows.append(len(feed.get("tokens", ())))
        return run(session, outputs, feed)

    first, rows, run = "She kept bees. She was stung twice", [], InferenceSession.run
    texts = [first, f"{first}.", first, first, first.replace("was", "got"), "The importer reads each row."]
    afresh = [read(open_pair(str(tiny), backend="onnx", adapter=adapter), text) for text in texts]
    monkeypatch.setattr(InferenceSession, "run", counting)
    pair = open_pair(str(tiny), backend="onnx", adapter=adapter)
    assert [read(pair, text) for text in texts] == afresh
    whole, added, deleted, same, changed, _ = filter(None, rows)
    assert added == deleted == same == 1 < changed < whole


def test_other_weights_under_its_pairs_name_get_neither_it_nor_the_calibration(tiny, adapter):
    save_model(tiny / "observer", seed=9)
    pair = open_pair(str(tiny), backend="onnx", adapter=adapter)
    assert (pair.name, pair.adapter) == (f"{tiny} with other weights/int8", None)


def test_a_damaged_one_is_named(tiny, adapter):
    adapter.write_bytes(b"PK")
    with pytest.raises(TellError, match=r"adapter\.npz: not an adapter"):
        open_pair(str(tiny), backend="onnx", adapter=adapter)


@pytest.mark.usefixtures("in_process")
def test_deleted_weights_are_fetched_again_and_offline_the_pair_goes_on(hub, cache, adapter):
    open_pair(PAIR, backend="onnx")
    assert downloads_for(PAIR, "onnx", adapter) == ["tiny/observer"]
    offline = open_pair(PAIR, backend="onnx", download=False, adapter=adapter)
    assert offline.states(PROSE[:1]) == [None] and len(offline.score(PROSE[:1])[0].rank)
    assert "must fetch the observer again" in min(offline.notices)

    hub.requests.clear()
    assert open_pair(PAIR, backend="onnx", adapter=adapter).states(PROSE[:1])[0].peaks.size
    assert {request.split("/")[2] for request in hub.requests} == {"observer"}
    assert (downloads_for(PAIR, "onnx", adapter), list(cache.rglob("*.safetensors"))) == ([], [])


def test_training_learns_both_tasks_and_a_stopped_run_ends_the_same(tiny, tmp_path, monkeypatch):
    pytest.importorskip("peft")
    from tell_fit.adapter import training
    from tell_fit.adapter.lessons import Lesson

    def sentence(words):
        return " ".join(chance.choices(words.split(), k=12)).capitalize() + "."

    chance, words = random.Random(0), {"human": "bees wool oars hens", "machine": "1 22 333 4444"}
    lessons = [
        Lesson(
            Row(str(n), "", label, "file", "group"),
            sentence(own),
            [["padding"] if label == "machine" else []],
        )
        for n in range(200)
        for label, own in words.items()
    ]
    monkeypatch.setattr(training, "_STEPS_A_SAVE", 2)
    observer = Checkpoint("observer", tiny / "observer")
    whole = training.train(observer, {}, lessons, tmp_path / "whole.pt", lambda *_: None)

    def stop_halfway(stage, done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        training.train(observer, {}, lessons, tmp_path / "stopped.pt", stop_halfway)
    resumed = training.train(observer, {}, lessons, tmp_path / "stopped.pt", lambda *_: None)
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)

    np.savez(tmp_path / "trained.npz", format=1, pair="", observer=observer.fingerprint, **whole)
    pair = open_pair(str(tiny), backend="onnx", adapter=tmp_path / "trained.npz")
    person, machine = map(mean_state, pair.states(list(map(sentence, words.values()))))
    assert person[0] < 0 < machine[0]
    assert person[2 + NOTES.index("padding")] < machine[2 + NOTES.index("padding")]
