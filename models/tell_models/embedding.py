"""An embedding model as the space that a voice is measured in."""

from pathlib import Path
from typing import Any

import numpy as np

from tell_engine.text import OBJECT
from tell_engine.voice.distance import Stretch, Vector, unit
from tell_models import hub
from tell_models.errors import ModelError, failing_as, loading, require_extra
from tell_models.sources import is_hub_id
from tell_models.store import Progress, digest, file_digest, unheard
from tell_models.torch_backend import pretrained

_WINDOW = 256
"""Tokens read at once."""
_BATCH = 8
_TO_TRUST = "add --trust-remote-code to allow that"
PRESETS = {"luar-mud": "rrivera1849/LUAR-MUD"}
_REVISIONS = {"rrivera1849/LUAR-MUD": "9204529"}
"""Each of these models brings code of its own. The revision fixes what that code is."""


class Encoder:
    """A `Space`."""

    def __init__(self, source: str, name: str, trusted: bool, revision: str | None) -> None:
        self.name, options = name, {"revision": revision, "trust_remote_code": trusted}
        with loading(f"{name}: transformers cannot load it"):
            from transformers import AutoTokenizer

            # A pickle is code as well.
            safe_only = None if trusted else True
            try:
                self.model = pretrained("AutoModel", name, source, use_safetensors=safe_only, **options)
            except ValueError as error:
                if "trust_remote_code" in str(error):
                    raise ModelError(f"{name} runs code of its own: {_TO_TRUST}") from error
                raise
            except OSError as error:
                # Only a preset has a revision, and transformers downloads that itself.
                if revision:
                    raise ModelError(f"cannot download {source}: {hub.cause_of(error)}") from error
                raise
            config = self.model.config
            self.size: int = config.embedding_size if _is_luar(config) else config.hidden_size
            self.tokenizer = AutoTokenizer.from_pretrained(source, **options)

    def vector(self, stretch: Stretch) -> Vector:
        import torch

        text = "\n".join(prose.text.replace(OBJECT, "") for prose in stretch)
        with failing_as(f"{self.name} cannot read the text"), torch.inference_mode():
            windows = self.tokenizer(
                text,
                max_length=min(_WINDOW, self.tokenizer.model_max_length),
                truncation=True,
                padding=True,
                return_overflowing_tokens=True,
                return_tensors="pt",
            )
            ids, mask = windows["input_ids"], windows["attention_mask"]
            sums = [self._sum(*batch) for batch in zip(ids.split(_BATCH), mask.split(_BATCH), strict=True)]
        return unit(np.sum([each.float().numpy() for each in sums], axis=0))

    def _sum(self, ids: Any, mask: Any) -> Any:
        """Of the windows' embeddings, each counted once for each of its tokens."""
        if _is_luar(self.model.config):
            # LUAR reads a batch of authors, each with some texts, and pools them itself.
            return self.model(input_ids=ids[None], attention_mask=mask[None])[0] * mask.sum()
        states = self.model(input_ids=ids, attention_mask=mask).last_hidden_state
        return (states * mask[..., None]).sum((0, 1))


def open_encoder(model: str, *, trust_remote_code: bool = False, progress: Progress = unheard) -> Encoder:
    """`model` is a preset, a hub id or a folder, and is downloaded if need be. Only a user should name it."""
    preset = PRESETS.get(model.lower()) or (model if model in _REVISIONS else None)
    if preset and not trust_remote_code:
        raise ModelError(f"{model} runs code from {preset}: {_TO_TRUST}")
    require_extra("an embedding model", "embedding", "torch", "transformers", *(["einops"] if preset else []))
    if preset:
        return Encoder(preset, f"{preset}@{_REVISIONS[preset]}", True, _REVISIONS[preset])
    if (folder := Path(model).expanduser()).is_dir():
        label = folder.resolve().name
    elif not is_hub_id(label := model):
        raise ModelError(
            f"{model} is not a preset ({', '.join(PRESETS)}), a folder, or an id like OWNER/NAME"
        )
    elif trust_remote_code:
        raise ModelError(f"{model}: its code could change at any time, so download it and name the folder")
    else:
        folder = hub.locate(model, True, progress)
    weights = digest(*map(file_digest, sorted(folder.glob("*.safetensors"))))
    return Encoder(str(folder), f"{label}@{weights[:12]}", trust_remote_code, None)


def _is_luar(config: Any) -> bool:
    return bool(config.model_type.lower() == "luar")
