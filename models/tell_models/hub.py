"""Download a model from the Hugging Face hub, without a word on the terminal, or say why that failed.

It asks for each file itself, since the client would keep trying when the network is down.
"""

import json
import logging
import shutil
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from tell_models import store
from tell_models.errors import ModelError, failing_as, first_line
from tell_models.sources import PINS, ModelName

if TYPE_CHECKING:
    from huggingface_hub import HfFileMetadata

T = TypeVar("T")

_INDEX = "model.safetensors.index.json"
_REVISION = "revision"
"""The file in a download that names its commit. Version 0.1.0 wrote none."""

# The hub client passes on the errors of its HTTP library, which it has replaced before. So they go by name.
_DROPPED = {"RemoteProtocolError", "ReadError", "WriteError"}
_TIMED_OUT = {"TimeoutError", "ConnectTimeout", "ReadTimeout"}
_NOT_CONNECTED = {"ConnectError", "ProxyError", "ProtocolError"}
_BUSY = (408, 429, 500, 502, 503, 504)
_REFUSALS = {
    **dict.fromkeys((401, 403, 404), "no such model, or it needs a login"),
    429: "the hub is limiting requests from your address: try later, or set HF_TOKEN",
}


def locate(source: ModelName, download: bool, progress: store.Progress, only: tuple[str, ...] = ()) -> Path:
    """The model's folder. The network is touched only for a hub id that is not in the cache.

    `only` names the files to get, where the whole checkpoint is not needed.
    """
    if isinstance(source, Path):
        return source
    folder = store.download_folder(source, only)
    if not has(source, only):
        if not download:
            raise ModelError(f"{source} is not downloaded: `tell models fetch` gets it")
        # Weights that were deleted after a build come back as they were, so that a calibration still fits.
        revision = PINS[source].revision if source in PINS else _revision_in(folder)
        fill = partial(_download, source, revision, progress, only)
        store.make_once(folder, fill, progress, is_made=lambda _: has(source, only))
    return folder


def has(hub_id: str, only: tuple[str, ...] = (), *, weights: bool = True) -> bool:
    """Whether the cache holds the model, at its pinned revision if it has one."""
    folder = store.download_folder(hub_id, only)
    outdated = hub_id in PINS and _revision_in(folder) not in (None, PINS[hub_id].revision)
    return not outdated and store.is_whole(folder, without=() if weights else (".safetensors",))


def _revision_in(folder: Path) -> str | None:
    with suppress(OSError, ValueError):
        return (folder / _REVISION).read_text(encoding="ascii")
    return None


def _download(
    hub_id: str, revision: str | None, progress: store.Progress, only: tuple[str, ...], folder: Path
) -> None:
    from huggingface_hub import hf_hub_download

    received: dict[str, int] = {}
    stopped = threading.Event()

    def get(name: str) -> Path:
        def count(size: int) -> None:
            received[name] = max(received.get(name, 0), size)

        if stopped.is_set():
            raise CancelledError
        bar = _hidden_bar(count, stopped)
        path = Path(hf_hub_download(hub_id, name, revision=revision, local_dir=folder, tqdm_class=bar))
        count(path.stat().st_size)
        return path

    def sizes_of(names: Iterable[str]) -> dict[str, int | None]:
        nonlocal revision
        sizes: dict[str, int | None] = dict.fromkeys(names)
        for name in sizes:
            if found := _ask(hub_id, name, revision, progress):
                # Every file comes from one commit, even if the model changes during the download.
                sizes[name], revision = found.size or 0, revision or found.commit_hash
        return sizes

    def weights() -> dict[str, int | None]:
        whole = sizes_of(["model.safetensors"])
        if None not in whole.values() or None in sizes_of([_INDEX]).values():
            return whole
        return sizes_of(sorted(set(json.loads(get(_INDEX).read_bytes())["weight_map"].values())))

    with _silenced(), failing_as(f"cannot download {hub_id}", cause_of):
        sizes = sizes_of(only) if only else sizes_of(["config.json", "tokenizer.json"]) | weights()
        if missing := [name for name, size in sizes.items() if size is None]:
            raise ModelError(f"{hub_id} has no {' or '.join(missing)} on the hub")

        stage, total = f"downloading {hub_id}", sum(size or 0 for size in sizes.values())
        try:
            _watched(
                lambda: [get(name) for name in sizes],
                lambda: progress(stage, min(sum(received.get(name, 0) for name in sizes), total - 1), total),
            )
        finally:
            stopped.set()
        shutil.rmtree(folder / ".cache", ignore_errors=True)
        (folder / _REVISION).write_text(str(revision), encoding="ascii")
        progress(stage, total, total)


def _hidden_bar(count: Callable[[int], None], stopped: threading.Event) -> type:
    """A progress bar for the client that draws nothing and passes on how many bytes it has counted."""
    from huggingface_hub.utils.tqdm import tqdm

    downloader = threading.current_thread()

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            # A Xet transfer calls this from a native thread, where an exception has no caller to reach.
            if stopped.is_set() and threading.current_thread() is downloader:
                raise CancelledError
            self.n += n or 0
            count(int(self.n))

    return Bar


def _ask(hub_id: str, name: str, revision: str | None, progress: store.Progress) -> "HfFileMetadata | None":
    """What the hub says of a file, or None if the model has no such file.

    The client would retry a network that is down as well, so its retries start only once the hub is there.
    """
    from huggingface_hub import constants, errors, get_hf_file_metadata, hf_hub_url

    request = partial(get_hf_file_metadata, hf_hub_url(hub_id, name, revision=revision))
    with suppress(errors.EntryNotFoundError):
        try:
            # The client's own time-out does not cover a name lookup that hangs.
            return _in_background(request).result(timeout=constants.HF_HUB_ETAG_TIMEOUT + 1)
        except Exception as error:
            if _status(error) not in _BUSY and not _causes(error).keys() & _DROPPED:
                raise
        waiting = partial(progress, "waiting to try the hub again")
        found = _watched(partial(request, retry_on_errors=True), lambda: waiting(0, 1))
        waiting(1, 1)
        return found
    return None


def _watched(work: Callable[[], T], report: Callable[[], None]) -> T:
    """`report` is called on this thread, so that by raising it can stop a download that has stalled."""
    future = _in_background(work)
    while not wait([future], timeout=0.1).done:
        report()
    return future.result()


def _in_background(work: Callable[[], T]) -> Future[T]:
    """Run on a daemon thread, which unlike an executor's cannot hold up Ctrl-C."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


@contextmanager
def _silenced() -> Iterator[None]:
    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


def cause_of(error: BaseException) -> str:
    """One line. It never has a proxy's address in it, since that may hold a password."""
    causes = _causes(error)
    if "OfflineModeIsEnabled" in causes:
        return "offline mode is on: unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE to allow downloads"
    if distrust := causes.get("SSLCertVerificationError"):
        return (
            f"the hub's certificate is not trusted ({getattr(distrust, 'verify_message', distrust)}); "
            "if your network uses its own certificate, set SSL_CERT_FILE to that file"
        )
    if isinstance(error, ValueError) and "proxy" in str(error):
        return "your proxy's address must start with http://, https:// or, for a SOCKS proxy, socks5://"
    if "RevisionNotFoundError" in causes:
        return "the hub does not have the revision that TELL needs"
    if status := _status(error):
        return f"{_REFUSALS.get(status, 'the hub failed')} (HTTP {status})"
    if "FileMetadataError" in causes:
        return "the answer did not come from the hub: check HF_ENDPOINT, or sign in to your network"
    if causes.keys() & _DROPPED:
        return "the connection was dropped at every try: run `tell models fetch` later"
    if causes.keys() & (_NOT_CONNECTED | _TIMED_OUT) and (proxy := _proxy()):
        return f"the hub cannot be reached through your {proxy}: check ALL_PROXY and HTTPS_PROXY"
    if causes.keys() & _TIMED_OUT:
        return "the hub did not answer in time: check your network, and run `tell models fetch`"
    if causes.keys() & _NOT_CONNECTED:
        return "the hub cannot be reached: run `tell models fetch` when online"
    return first_line(error)


def _proxy() -> str | None:
    from urllib.request import getproxies, proxy_bypass

    from huggingface_hub import constants

    hub, proxies = urlsplit(constants.ENDPOINT), getproxies()
    address = proxies.get(hub.scheme) or proxies.get("all")
    if not address or proxy_bypass(hub.netloc):
        return None
    return "SOCKS proxy" if address.startswith("socks") else "proxy"


def _status(error: BaseException) -> int | None:
    answers = (getattr(cause, "response", None) for cause in _causes(error).values())
    return next((answer.status_code for answer in answers if answer is not None), None)


def _causes(error: BaseException | None) -> dict[str, BaseException]:
    """The error and those that led to it, by the name of each one's class."""
    return {type(error).__name__: error, **_causes(error.__cause__ or error.__context__)} if error else {}
