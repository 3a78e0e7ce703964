"""TELL's own providers, set up from the user's settings. Their models are imported when first opened."""

import os
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Any

from tell_engine.errors import TellError
from tell_engine.instruments.credentials import ABSENT
from tell_engine.instruments.probe import adapter_in
from tell_engine.providers import MODELS_OFF, Provider, Request
from tell_engine.stored import read_bytes
from tell_engine.text import Document
from tell_engine.tuning import model_threads
from tell_models import PRESETS, ModelError, Progress, cache_dir
from tell_models.sources import PINS
from tell_server.config.profiles import SHIPPED_PROFILE
from tell_server.config.settings import ANCHORS_VARIABLE, KEYS_VARIABLE, Settings
from tell_server.workspace.files import decode, limit_of, read_text

PRIVATE = "Your text stays on this machine."

_MAX_SETUP_BYTES = 1_000_000


@dataclass(frozen=True)
class ConfiguredProviders:
    """Fulfils `tell_engine.providers.Providers`."""

    settings: Settings
    document: Document
    path: Path | None
    background: bool

    def pair(self) -> Provider | str:
        return pair(self.settings, self.background) if self.settings.uses_models else MODELS_OFF

    def encoder(self) -> Provider | str:
        return encoder(self.settings) if self.settings.uses_models else MODELS_OFF

    def detectgpt(self) -> Provider | str | None:
        if not self.settings.detectgpt:
            return None
        # The user asked for it by name, so switching the pair's instrument off does not stop it.
        return MODELS_OFF if self.settings.models == "off" else detectgpt(self.settings)

    def watermarks(self) -> Provider | None:
        return watermarks(self.settings)

    def credentials(self) -> Request | str | None:
        settings = self.settings
        if "trust_anchors" in settings.from_repository:
            instead = f"set {ANCHORS_VARIABLE} instead"
            raise TellError(f"{settings.file}: only you can choose trust_anchors: {instead}")
        if not self.path or not (sidecar := _sidecar(self.path)):
            return ABSENT if settings.trust_anchors else None
        file = settings.trust_anchors or os.environ.get(ANCHORS_VARIABLE)
        anchors = read_text(Path(file), _MAX_SETUP_BYTES) if file else None
        provider = Provider("Content Credentials", _open, ("credentials", anchors), "verifying a manifest")
        return Request(provider, [(_content(self.document, self.path), read_bytes(sidecar))])


def pair(settings: Settings, background: bool = False) -> Provider:
    threads = model_threads(background=True) if background else None
    adapter = adapter_in(settings.profile or SHIPPED_PROFILE)
    arguments = ("pair", settings.pair, settings.may_download, threads, settings.backend, adapter)
    # A preset fails only for want of a network. Any other pair that fails is a setting to correct.
    return Provider("the models", _open, arguments, "scoring paragraphs", 1, settings.pair not in PRESETS)


def encoder(settings: Settings) -> Provider:
    """With a custom pair, the judge's encoder is not downloaded unasked."""
    download = settings.may_download and settings.pair in PRESETS
    return Provider("the judge", _open, ("judge", download), "judging figures of speech")


def detectgpt(settings: Settings) -> Provider:
    download = settings.from_repository.isdisjoint({"detectgpt", "mask_filler"})
    scorer = (settings.pair, settings.may_download, settings.backend)
    arguments = ("detectgpt", settings.mask_filler, download, *scorer)
    return Provider("DetectGPT", _open, arguments, "rewriting passages for DetectGPT")


def watermarks(settings: Settings) -> Provider | None:
    """The variable holds the keys or their file's name. It wins over a repository's settings."""

    def with_keys(keys: str, folder: Path, download: bool) -> Provider:
        arguments = ("watermark", keys, folder, download)
        return Provider("the watermark check", _open, arguments, "looking for watermarks")

    path, by_user = settings.watermarks, "watermarks" not in settings.from_repository
    if (variable := os.environ.get(KEYS_VARIABLE, "").strip()) and not (path and by_user):
        if variable.startswith(("[", "{")):
            return with_keys(variable, Path.cwd(), True)
        path, by_user = Path(variable).absolute(), True
    if not path:
        return None
    try:
        return with_keys(read_text(path, _MAX_SETUP_BYTES), path.parent, by_user)
    except TellError:
        # The message leaves the name out, since it may be a key that was given in place of its file.
        raise TellError("the file of watermark keys is missing, or is not a small text file") from None


def to_fetch(settings: Settings) -> list[Provider]:
    """The providers besides the pair that `tell models fetch` downloads, whoever named them."""
    chosen = replace(settings, may_download=True, from_repository=frozenset())
    wanted = (encoder(Settings()), detectgpt(chosen) if chosen.detectgpt else None, watermarks(chosen))
    return [provider for provider in wanted if provider]


def to_download(provider: Provider) -> list[str]:
    """The hub ids of the large models that opening a provider would download."""
    if provider.open is not _open or (module := provider.arguments[0]) not in ("pair", "judge", "detectgpt"):
        return []
    # A provider that cannot open here downloads nothing, and says why when it is opened.
    with suppress(ModelError, ImportError):
        if hub_ids := import_module(f"tell_models.readers.{module}").downloads(*provider.arguments[1:]):
            from huggingface_hub import is_offline_mode

            return [] if is_offline_mode() else list(hub_ids)
    return []


class DownloadNotice(str):
    """Sent as a stage of progress, so that it reaches the user wherever progress does.

    The terminal and the editor each add how to decline.
    """

    size: str


def notice_of(hub_ids: Sequence[str]) -> DownloadNotice:
    sizes = [PINS[name].megabytes if name in PINS else None for name in hub_ids]
    known = round(sum(filter(None, sizes)), -1)
    size = f"about {known:,} MB" if all(sizes) else f"over {known:,} MB" if known else "size not known yet"
    *others, last = hub_ids
    names = f"{', '.join(others)} and {last}" if others else last
    notice = DownloadNotice(f"about to download {names} ({size}) from Hugging Face into {cache_dir()}.")
    notice.size = size
    return notice


def _open(progress: Progress, module: str, *arguments: Hashable) -> Any:
    return import_module(f"tell_models.readers.{module}").open_reader(progress, *arguments)


def _sidecar(path: Path) -> Path | None:
    """`plan.md.c2pa`, or `plan.c2pa` unless that could be meant for a `plan.png`."""
    full, short = f"{path}.c2pa", path.parent / f"{path.stem}.c2pa"
    # Unlike Path's, these take a name that is too long as a file that is not there.
    if os.path.isfile(full):  # noqa: PTH113
        return Path(full)
    with suppress(OSError):
        if short.is_file() and sum(other.stem == path.stem for other in path.parent.iterdir()) <= 2:
            return short
    return None


def _content(document: Document, path: Path) -> bytes:
    """A signature is over bytes: the file's, unless what is being checked is an unsaved or a staged text."""
    with suppress(TellError):
        data = read_bytes(path, limit_of(path))
        if document.format.extracted or decode(data, path) == document.source:
            return data
    return document.source.encode(errors="replace")
