"""`tell models`, as a real process, against a hub that the test serves."""

import json
import signal
from pathlib import Path

import pytest
from safetensors.numpy import load_file, save_file

from models.served import PAIR, Hub
from tell_models import ModelError, store
from tell_models.hub import has, locate


def test_fetch_list_and_remove(hub: Hub, cache: Path) -> None:
    fetched = hub.run("models", "fetch", PAIR)
    assert (fetched.returncode, fetched.stdout.startswith(PAIR)) == (0, True)
    assert all(line.startswith("tell: ") for line in fetched.stderr.splitlines())

    hub.requests.clear()
    assert hub.run("models", "fetch", PAIR).stdout == fetched.stdout
    listing = hub.run("models").stdout
    assert not hub.requests
    states = {line.split()[0]: line.split()[1] for line in listing.splitlines() if line}
    assert states["smollm2-135m"] == "not"
    assert states[PAIR] in ("ready", "downloaded")  # With a GPU there is nothing to build.
    assert "Back end: " in listing

    assert "freed" in hub.run("models", "remove", PAIR).stdout
    assert not [*cache.rglob("*.safetensors"), *cache.rglob("*.onnx")]
    assert "not in the cache" in hub.run("models", "remove", PAIR).stdout


def test_fetch_gets_the_model_that_checks_rewrites(hub: Hub, cache: Path) -> None:
    (cache.parent / "work").mkdir(exist_ok=True)
    (cache.parent / "work/tell.toml").write_text('pair = "tiny/observer,tiny/observer"')
    tiny_models = (
        "from tell_models.readers import meaning; meaning.MODEL = 'tiny/performer'\n"
        "from tell_server.check import providers; providers.to_fetch = lambda settings: []"
    )
    for options, is_fetched in ((["--no-rewrites"], False), ([], True)):
        result = hub.run("models", "fetch", *options, before=tiny_models)
        assert (result.returncode, has("tiny/performer")) == (0, is_fetched), result.stderr


def test_remove_spares_local_folders_and_shared_downloads(hub: Hub, tiny: Path, cache: Path) -> None:
    mixed = f"tiny/observer,{tiny / 'performer'}"
    for arguments in (("fetch", PAIR), ("fetch", mixed), ("remove", mixed)):
        assert hub.run("models", *arguments).returncode == 0
    assert (tiny / "performer/model.safetensors").exists()
    assert len(list(cache.glob("downloads/*/tokenizer.json"))) == 2


def test_a_model_of_another_instrument_is_listed_and_removed(hub: Hub, cache: Path) -> None:
    folder = store.download_folder("tiny/encoder", ("tokenizer.json",))
    store.make_once(folder, lambda staging: (staging / "tokenizer.json").write_text("{}"))
    assert "\ntiny/encoder " in hub.run("models").stdout
    assert "freed" in hub.run("models", "remove", "tiny/encoder").stdout
    assert "tiny/encoder" not in hub.run("models").stdout
    assert not folder.exists()


def test_a_model_in_shards(hub: Hub, tiny: Path, cache: Path) -> None:
    whole = tiny / "performer/model.safetensors"
    weights = load_file(whole)
    shards = {name: f"model-{index % 2}.safetensors" for index, name in enumerate(weights)}
    for shard in set(shards.values()):
        save_file({name: weights[name] for name in weights if shards[name] == shard}, whole.with_name(shard))
    whole.rename(whole.with_name("model.safetensors.index.json")).write_text(
        json.dumps({"weight_map": shards})
    )
    assert hub.run("models", "fetch", PAIR).returncode == 0
    assert sum("/model-" in request for request in hub.requests if request.startswith("GET")) == 2


def test_ctrl_c_stops_a_download(hub: Hub, cache: Path) -> None:
    hub.endless = True
    process = hub.start("models", "fetch", PAIR)
    assert hub.sending.wait(60)
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode != 0 and not list(cache.rglob("*.partial"))


@pytest.mark.usefixtures("in_process")
def test_progress_sees_part_of_a_file_and_can_stop_the_transfer(hub: Hub) -> None:
    hub.endless = True

    def progress(stage: str, done: int, total: int) -> None:
        if done:
            raise ModelError("enough")

    with pytest.raises(ModelError, match="enough"):
        locate("tiny/observer", True, progress, only=("config.json",))
    assert hub.hung_up.wait(60)
