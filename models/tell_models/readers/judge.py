"""What a word means where it stands, as a small sentence encoder sees it. This needs no torch."""

import numpy as np

from tell_engine.instruments.judge import Embedding
from tell_engine.instruments.rules.rulebook import Use
from tell_engine.providers import Reader
from tell_models import hub
from tell_models.backends import open_session, require_onnx
from tell_models.checkpoint import read_tokenizer
from tell_models.errors import failing_as
from tell_models.store import Progress

ENCODER = "Xenova/all-MiniLM-L6-v2"
_GRAPH = "onnx/model.onnx"
_FILES = ("tokenizer.json", _GRAPH)
_MOST_TOKENS = 512


def downloads(download: bool) -> list[str]:
    require_onnx()
    return [ENCODER] if download and not hub.has(ENCODER, _FILES) else []


def open_reader(progress: Progress, download: bool) -> Reader[Use, Embedding]:
    require_onnx()
    folder = hub.locate(ENCODER, download, progress, only=_FILES)
    tokenizer, session = read_tokenizer(ENCODER, folder), open_session(folder / _GRAPH)
    tokenizer.enable_truncation(_MOST_TOKENS)

    def embed(use: Use) -> Embedding:
        """The word's own tokens, which carry its sense, and the whole passage, which carries its subject."""
        encoding = tokenizer.encode("".join(use))
        ids = np.array([encoding.ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        with failing_as(f"{ENCODER} could not read a passage"):
            [states] = session.run(None, inputs)[0]
        starts, ends = np.array(encoding.offsets).T - len(use.before)
        parts = states[(ends > 0) & (starts < len(use.word))].sum(axis=0), states.sum(axis=0)
        return np.concatenate([part / (np.linalg.norm(part) or 1) for part in parts], dtype=np.float32)

    return Reader.of(embed)
