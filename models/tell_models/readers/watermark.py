"""How a generator's key falls on a text, by the very code of transformers that generates with it."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jsonschema_rs
import numpy as np
from tokenizers import Tokenizer

from tell_engine.errors import TellError
from tell_engine.instruments.watermark import Draws
from tell_engine.providers import Reader
from tell_engine.stored import read_json, stored
from tell_models import hub
from tell_models.checkpoint import read_tokenizer
from tell_models.errors import ModelError, require_extra
from tell_models.sources import is_hub_id
from tell_models.store import Progress

Entry = Mapping[str, Any]

_SCHEMA = Path(__file__).with_name("watermark_keys.schema.json")


@dataclass(frozen=True, repr=False)
class _Scheme:
    name: str
    trials: int
    chance: float
    width: int
    """Tokens that one draw depends on, its own among them."""
    draw: Callable[[list[int]], list[tuple[int, int]]]
    """Hits and seed, for each token from the `width`th on."""


def open_reader(progress: Progress, keys: str, folder: Path, download: bool) -> Reader[str, dict[str, Draws]]:
    """Reads a text with every key. A tokenizer's folder starts at `folder`."""
    entries = _parse_keys(keys)
    require_extra("checking a watermark", "torch", "torch", "transformers")
    opened = {}
    for entry in entries:
        model = _locate(entry, folder, download, progress)
        opened[entry["name"]] = read_tokenizer(entry["tokenizer"], model), _scheme(entry, model)
    return Reader.of(lambda text: {name: _draws(text, *parts) for name, parts in opened.items()})


def _parse_keys(text: str) -> list[dict[str, Any]]:
    """One entry, or a list of them. No error quotes any of it, since a key may stand in the wrong place."""
    schema = json.loads(_SCHEMA.read_bytes())
    try:
        data = json.loads(text)
        entries = data if isinstance(data, list) else [data]
        complaints = [_complaint(error, schema) for error in jsonschema_rs.iter_errors(schema, entries)]
    except json.JSONDecodeError as error:
        complaints = [f"not valid JSON at line {error.lineno}, column {error.colno}"]
    except (ValueError, RecursionError):
        complaints = ["a value is too large or nested too deeply"]
    if not complaints and len({entry["name"] for entry in entries}) < len(entries):
        complaints = ["two entries have the same name"]
    if complaints:
        raise TellError(f"the watermark keys: {complaints[0]}")
    return entries


def _complaint(error: Any, schema: Any) -> str:
    fields = schema["items"]["properties"]
    match error.instance_path, error.kind.name:
        case [index, field, *_], _:
            return f"in entry {index + 1}, {field} must be {fields[field]['description']}"
        case [index], "required":
            return f"entry {index + 1} has no {error.kind.property}"
        case [index], _:
            return f"entry {index + 1} must be an object with only these fields: {', '.join(fields)}"
    return f"there must be from 1 to {schema['maxItems']} entries"


@contextmanager
def _on_one_thread() -> Iterator[None]:
    """A large run forks after its first file, and a fork hangs in torch once that has started threads."""
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


@_on_one_thread()
def _draws(text: str, tokenizer: Tokenizer, scheme: _Scheme) -> Draws:
    encoding = tokenizer.encode(text, add_special_tokens=False)
    drawn = scheme.draw(encoding.ids) if len(encoding.ids) >= scheme.width else []
    starts, ends = np.array(encoding.offsets[scheme.width - 1 :], np.int64).reshape(-1, 2).T
    hits, seeds = np.array(drawn, np.int64).reshape(-1, 2).T
    return Draws(scheme.name, scheme.trials, scheme.chance, starts, ends, hits, seeds)


def _locate(entry: Entry, folder: Path, download: bool, progress: Progress) -> Path:
    if (own := folder / str(entry["tokenizer"])).is_dir():
        return own
    if not is_hub_id(entry["tokenizer"]):
        raise TellError(f"the watermark keys: the tokenizer of {entry['name']} is not a folder or a hub id")
    return hub.locate(entry["tokenizer"], download, progress, only=("config.json", "tokenizer.json"))


@_on_one_thread()
def _scheme(entry: Entry, model: Path) -> _Scheme:
    size = (entry.get("vocab_size") or _vocabulary(entry, model)) if entry["scheme"] == "green-list" else 0
    device = entry.get("device", "cpu")
    try:
        return _green_list(entry, size, device) if size else _synthid(entry, device)
    except Exception as error:
        # The libraries' messages quote their arguments.
        cause = type(error).__name__
        raise ModelError(f"the key of {entry['name']} cannot be set up on the {device} ({cause})") from None


def _vocabulary(entry: Entry, model: Path) -> int:
    """The model's, which is often larger than its tokenizer's. Any other size gives other green lists."""
    path = model / "config.json"
    with stored(path, f"a model's config with a vocab_size, so give {entry['name']} a vocab_size"):
        config = read_json(path)
        return int(config.get("text_config", config)["vocab_size"])


def _green_list(entry: Entry, vocabulary: int, device: str) -> _Scheme:
    import torch
    from transformers import WatermarkLogitsProcessor

    fields = ("hashing_key", "greenlist_ratio", "seeding_scheme", "context_width")
    lists = WatermarkLogitsProcessor(vocabulary, device, **{f: entry[f] for f in fields if f in entry})
    hashes_itself = lists.seeding_scheme == "selfhash"
    # Whatever its context_width, lefthash looks at one token.
    width = lists.context_width if hashes_itself else 2

    def draw(tokens: list[int]) -> list[tuple[int, int]]:
        # WatermarkDetector gives only a text's total, and takes n-grams that share a seed as independent.
        drawn = []
        for gram in torch.tensor(tokens, device=device).unfold(0, width, 1):
            green = lists._get_greenlist_ids(gram if hashes_itself else gram[:-1])
            drawn.append((int(gram[-1] in green), hash((lists.rng.initial_seed(), int(gram[-1])))))
        return drawn

    return _Scheme("green-list", 1, lists.greenlist_size / vocabulary, width, draw)


def _synthid(entry: Entry, device: str) -> _Scheme:
    import torch
    from transformers import SynthIDTextWatermarkingConfig

    fields = ("ngram_len", "keys", "sampling_table_seed", "sampling_table_size")
    config = SynthIDTextWatermarkingConfig(**{f: entry[f] for f in fields if f in entry})
    # Layers whose keys meet in the table always agree, so together they are one draw.
    config.keys = list({key % config.sampling_table_size: key for key in config.keys}.values())
    layers = config.construct_processor(0, device)

    def draw(tokens: list[int]) -> list[tuple[int, int]]:
        grams = torch.tensor([tokens], device=device).unfold(1, config.ngram_len, 1)
        hashes = layers.compute_ngram_keys(grams)
        hits, seeds = layers.sample_g_values(hashes)[0].sum(1), hashes[0, :, 0] % config.sampling_table_size
        return list(zip(hits.tolist(), seeds.tolist(), strict=True))

    chance = float(layers.sampling_table.double().mean())
    return _Scheme("SynthID-Text", len(config.keys), chance, config.ngram_len, draw)
