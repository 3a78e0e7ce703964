"""A model's folder, as transformers saves it: config.json, tokenizer.json and safetensors."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from tell_engine.stored import read_bytes, read_json
from tell_models import store
from tell_models.errors import ModelError, failing_as, loading

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_MAX_TOKENIZER_BYTES = 100_000_000


class Checkpoint:
    def __init__(self, label: str, folder: Path, fingerprint: str | None = None) -> None:
        """`label` is the user's name for it. With an earlier `fingerprint`, the weights are left out."""
        self.label, self.folder = label, folder
        described = (folder / "config.json", folder / "tokenizer.json")
        found = tuple(sorted(folder.glob("model*.safetensors"))) or (folder / "model.safetensors",)
        self.weights = () if fingerprint else found
        """Empty if they were downloaded only to build graphs from, and so may be gone."""
        for path in described + self.weights:
            if not path.is_file():
                raise ModelError(f"{label}: {path.name} is missing")
        with loading(f"{label}: config.json is damaged"):
            self.config: dict[str, Any] = dict(read_json(described[0]))
        with failing_as(f"{label} cannot be read"):
            self.fingerprint = fingerprint or store.digest(*map(store.file_digest, described + self.weights))
            """Changes when the contents of any file do."""

    @property
    def start_token(self) -> int:
        """The token before every text. A model without one has seen texts begin after an end token."""
        for key in ("bos_token_id", "eos_token_id"):
            match self.config.get(key):
                case int(token) | [int(token), *_]:
                    return token
        raise ModelError(f"{self.label}: config.json names no start or end token")

    def tokenizer(self) -> "Tokenizer":
        return read_tokenizer(self.label, self.folder)


def read_tokenizer(label: str, folder: Path) -> "Tokenizer":
    from tokenizers import Tokenizer

    with loading(f"{label}: tokenizer.json is damaged"):
        data = read_bytes(folder / "tokenizer.json", _MAX_TOKENIZER_BYTES)
        tokenizer: Tokenizer = Tokenizer.from_buffer(data)
    tokenizer.no_truncation()
    tokenizer.no_padding()
    # A writer who types "<|endoftext|>" has written those characters, not ended the text.
    tokenizer.encode_special_tokens = True
    return tokenizer


def require_shared_vocabulary(observer: Checkpoint, performer: Checkpoint) -> None:
    # An instruct model may rename spare tokens for its chat template. No prose is spelled with those.
    first, second = (model.tokenizer().get_vocab(with_added_tokens=False) for model in (observer, performer))
    if first != second or observer.config.get("vocab_size") != performer.config.get("vocab_size"):
        raise ModelError(f"{observer.label} and {performer.label} do not share a vocabulary")
