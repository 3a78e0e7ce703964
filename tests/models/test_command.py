"""`tell models`, as a real process, against a hub that the test serves."""

import json
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from safetensors.numpy import load_file, save_file

from tell_models import store

PAIR = "tiny/observer,tiny/performer"


@dataclass
class Hub:
    port: int = 0
    requests: list[str] = field(default_factory=list)


@pytest.fixture
def hub(tiny: Path) -> Iterator[Hub]:
    served = Hub()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            served.requests.append(self.path)
            parts = self.path.split("/")  # /OWNER/NAME/resolve/REVISION/FILE
            path = tiny / parts[2] / parts[-1]
            data = path.read_bytes() if path.is_file() else b""
            self.send_response(200 if data else 404)
            if not data:
                self.send_header("X-Error-Code", "EntryNotFound" if path.parent.is_dir() else "RepoNotFound")
            self.send_header("X-Repo-Commit", "0" * 40)
            self.send_header("ETag", sha1(data).hexdigest())
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data if self.command == "GET" else b"")

        do_HEAD = do_GET

        def log_message(self, *_: object) -> None:
            """Keep the test's output clean."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        served.port = server.server_port
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield served
        server.shutdown()


def tell_models(port: int, *arguments: str) -> subprocess.CompletedProcess[str]:
    cache = Path(os.environ["TELL_CACHE_DIR"])
    env = {name: value for name, value in os.environ.items() if not name.startswith("HF_")} | {
        "HF_ENDPOINT": f"http://127.0.0.1:{port}",
        "HF_HOME": str(cache.parent / "hub-home"),
        "HF_HUB_ETAG_TIMEOUT": "2",
        "no_proxy": "127.0.0.1",
    }
    command = [sys.executable, "-c", "from tell_server.cli import main; main()", "models", *arguments]
    # From the cache's parent, the tiny pair's hub ids would name its folders.
    (here := cache.parent / "empty").mkdir(exist_ok=True)
    return subprocess.run(command, env=env, cwd=here, capture_output=True, text=True, check=False)


def test_fetch_list_and_remove(hub: Hub, cache: Path) -> None:
    fetched = tell_models(hub.port, "fetch", PAIR)
    assert (fetched.returncode, fetched.stdout.startswith(PAIR)) == (0, True)
    assert all(line.startswith("tell: ") for line in fetched.stderr.splitlines())

    hub.requests.clear()
    assert tell_models(hub.port, "fetch", PAIR).stdout == fetched.stdout
    listing = tell_models(hub.port).stdout
    assert not hub.requests
    states = {line.split()[0]: line.split()[1] for line in listing.splitlines() if line}
    assert states["smollm2-135m"] == "not"
    assert states[PAIR] in ("ready", "downloaded")  # With a GPU there is nothing to build.
    assert "Back end: " in listing

    assert "freed" in tell_models(hub.port, "remove", PAIR).stdout
    assert not [*cache.rglob("*.safetensors"), *cache.rglob("*.onnx")]
    assert "not in the cache" in tell_models(hub.port, "remove", PAIR).stdout


def test_remove_spares_local_folders_and_shared_downloads(hub: Hub, tiny: Path, cache: Path) -> None:
    mixed = f"tiny/observer,{tiny / 'performer'}"
    for arguments in (("fetch", PAIR), ("fetch", mixed), ("remove", mixed)):
        assert tell_models(hub.port, *arguments).returncode == 0
    assert (tiny / "performer/model.safetensors").exists()
    assert len(list(cache.rglob("*.safetensors"))) == 2


def test_a_model_of_another_instrument_is_listed_and_removed(hub: Hub, cache: Path) -> None:
    folder = store.download_folder("tiny/encoder", ("tokenizer.json",))
    store.make_once(folder, lambda staging: (staging / "tokenizer.json").write_text("{}"))
    assert "\ntiny/encoder " in tell_models(hub.port).stdout
    assert "freed" in tell_models(hub.port, "remove", "tiny/encoder").stdout
    assert "tiny/encoder" not in tell_models(hub.port).stdout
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
    assert tell_models(hub.port, "fetch", PAIR).returncode == 0
    assert len(list(cache.rglob("model-?.safetensors"))) == 2


def test_a_model_that_the_hub_lacks(hub: Hub) -> None:
    result = tell_models(hub.port, "fetch", "tiny/other,tiny/performer")
    assert result.returncode == 2
    assert (
        result.stderr == "tell: cannot download tiny/other: no such model, or it needs a login (HTTP 404)\n"
    )


@pytest.mark.usefixtures("cache")
@pytest.mark.parametrize("listening", [False, True], ids=["refused", "no answer"])
def test_no_network_is_one_line(listening: bool) -> None:
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        if listening:
            dead.listen()
        result = tell_models(dead.getsockname()[1], "fetch")
    assert result.returncode == 2
    (line,) = result.stderr.splitlines()
    assert "SmolLM2-135M is not downloaded and the hub cannot be reached" in line
