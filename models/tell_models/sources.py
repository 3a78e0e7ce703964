"""What the name of a pair means: two models, each on the hub or in a folder."""

import re
from dataclasses import dataclass
from pathlib import Path

from tell_models.errors import ModelError

DEFAULT_PAIR = "smollm2-135m"

PRESETS = {
    "smollm2-135m": ("HuggingFaceTB/SmolLM2-135M", "HuggingFaceTB/SmolLM2-135M-Instruct"),
    "smollm2-360m": ("HuggingFaceTB/SmolLM2-360M", "HuggingFaceTB/SmolLM2-360M-Instruct"),
    "qwen2.5-0.5b": ("Qwen/Qwen2.5-0.5B", "Qwen/Qwen2.5-0.5B-Instruct"),
}


@dataclass(frozen=True)
class Pin:
    revision: str
    megabytes: int | None
    """Of the files that TELL downloads, so that it can be said before the network is touched."""


PINS = {
    "HuggingFaceTB/SmolLM2-135M": Pin("93efa2f097d58c2a74874c7e644dbc9b0cee75a2", 271),
    "HuggingFaceTB/SmolLM2-135M-Instruct": Pin("12fd25f77366fa6b3b4b768ec3050bf629380bac", 271),
    "HuggingFaceTB/SmolLM2-360M": Pin("f8027fd0eaeea54caa13c31d31b9fdc459c38b49", 726),
    "HuggingFaceTB/SmolLM2-360M-Instruct": Pin("a10cc1512eabd3dde888204e902eca88bddb4951", 726),
    "Qwen/Qwen2.5-0.5B": Pin("060db6499f32faf8b98477b0a26969ef7d8b9987", None),
    "Qwen/Qwen2.5-0.5B-Instruct": Pin("7ae557604adf67be50417f59c2c2f167def9a775", None),
    "Xenova/all-MiniLM-L6-v2": Pin("751bff37182d3f1213fa05d7196b954e230abad9", 91),
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli": Pin("6f5cf0a2b59cabb106aca4c287eed12e357e90eb", 378),
    "google-t5/t5-small": Pin("df1b051c49625cf57a3d0d8d3863ed4d13564fe4", 243),
}
"""A calibration belongs to the weights that it was fitted with, so a new revision needs a new fit."""

ROLES = ("observer", "performer")

ModelName = str | Path
"""A hub id, or a folder."""


@dataclass(frozen=True)
class PairName:
    name: str
    """The same for every spelling of the pair, and itself a valid spelling."""
    models: tuple[ModelName, ModelName]


def resolve(pair: str) -> PairName:
    if pair.lower() in PRESETS:
        return PairName(pair.lower(), PRESETS[pair.lower()])
    folder = Path(pair).expanduser()
    if pair and folder.is_dir():
        folder = folder.resolve()
        if not all((folder / role).is_dir() for role in ROLES):
            raise ModelError(f"{pair}: a pair's folder must hold observer/ and performer/")
        return PairName(str(folder), (folder / "observer", folder / "performer"))
    parts = [part.strip() for part in pair.split(",")]
    if len(parts) != 2 or not all(parts):
        raise ModelError(
            f"{pair!r} is not a preset ({', '.join(PRESETS)}), an existing folder, or OBSERVER,PERFORMER"
        )
    models = (_source(parts[0]), _source(parts[1]))
    preset = next((name for name, known in PRESETS.items() if known == models), None)
    return PairName(preset or f"{models[0]},{models[1]}", models)


def is_hub_id(model: str) -> bool:
    return re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", model) is not None


def _source(model: str) -> ModelName:
    folder = Path(model).expanduser()
    if folder.is_dir():
        return folder.resolve()
    if not is_hub_id(model):
        raise ModelError(f"{model}: no such folder, and not a hub id of the form OWNER/NAME")
    return model
