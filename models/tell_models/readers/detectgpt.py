"""Rewrite a passage many times by T5 mask filling, and score it and its rewrites with the reference pair."""

import random
import zlib
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from tell_engine.errors import TellError
from tell_engine.instruments.detectgpt import Rewritten
from tell_engine.providers import Reader
from tell_models import Backend, hub, open_pair
from tell_models.checkpoint import read_tokenizer
from tell_models.errors import ModelError, loading, require_extra
from tell_models.pair_files import downloads_for
from tell_models.sources import is_hub_id
from tell_models.store import Progress
from tell_models.torch_backend import pretrained

REWRITES = 10
_MASKED = 0.15
_SPAN_WORDS = 2
_TOKENS_A_FILL = 6
_TRIES = 4
_MARKS = 100


class Filler:
    def __init__(self, name: str, download: bool, progress: Progress) -> None:
        require_extra("DetectGPT", "torch", "torch", "transformers")
        if not (Path(name).is_dir() or is_hub_id(name)):
            raise TellError(f"{name}: the mask filler is not a folder or a hub id of the form OWNER/NAME")
        folder = hub.locate(Path(name) if Path(name).is_dir() else name, download, progress)
        self.tokenizer = read_tokenizer(name, folder)
        marks = (self.tokenizer.token_to_id(f"<extra_id_{gap}>") for gap in range(_MARKS))
        self.marks = [mark for mark in marks if mark is not None]
        """The tokens that stand for gaps, in order."""
        if len(self.marks) < _MARKS:
            raise ModelError(f"{name} cannot fill masks: DetectGPT needs a model of the T5 family")
        with loading(f"{name}: transformers cannot load it"):
            options = {"trust_remote_code": False, "use_safetensors": True}
            self.model = pretrained("AutoModelForSeq2SeqLM", name, folder, **options)

    def rewrites(self, passage: str, count: int) -> list[str]:
        """Up to `count`, seeded by the passage. A try that leaves a gap or changes nothing is made again."""
        import torch

        words, seed = passage.split(" "), zlib.crc32(passage.encode())
        dice, made = random.Random(seed), list[str]()
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            for _ in range(_TRIES):
                if len(made) < count:
                    filled = self._fill([_unmasked(words, dice) for _ in range(count - len(made))])
                    made += [text for text in filled if text and text != passage]
        return made

    def _fill(self, masked: Sequence[Sequence[str]]) -> list[str | None]:
        """Each text is given as the pieces between its gaps."""
        import torch

        gaps = len(masked[0]) - 1
        marks = self.marks[: gaps + 1]
        ends, pad = [*marks[:-1], self.model.config.eos_token_id], self.model.config.pad_token_id
        rows = [torch.tensor(self._joined(pieces, ends)) for pieces in masked]
        inputs = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=pad)
        outputs = self.model.generate(
            inputs,
            attention_mask=inputs != pad,
            do_sample=True,
            top_p=0.96,
            max_new_tokens=gaps * _TOKENS_A_FILL + 1,
            eos_token_id=marks[-1],
        )
        return [self._spliced(*pair, marks) for pair in zip(masked, outputs.tolist(), strict=True)]

    def _joined(self, pieces: Sequence[str], ends: Sequence[int]) -> list[int]:
        encoded = (self.tokenizer.encode(piece, add_special_tokens=False).ids for piece in pieces)
        return [token for tokens, end in zip(encoded, ends, strict=True) for token in (*tokens, end)]

    def _spliced(self, pieces: Sequence[str], output: list[int], marks: list[int]) -> str | None:
        """Into the writer's own pieces, since T5's tokenizer would respell them."""
        if [token for token in output if token in marks] != marks:
            return None
        fills = [self.tokenizer.decode(output[a + 1 : b]) for a, b in pairwise(map(output.index, marks))]
        parts = (part.strip() for pair in zip(pieces, [*fills, ""], strict=True) for part in pair)
        return " ".join(filter(None, parts))


def _unmasked(words: Sequence[str], dice: random.Random) -> list[str]:
    """What is left between random spans, which never touch."""
    spans = max(1, round(_MASKED * len(words) / _SPAN_WORDS))
    slots = sorted(dice.sample(range(len(words) - spans * _SPAN_WORDS + 1), spans))
    starts = [slot + before * _SPAN_WORDS for before, slot in enumerate(slots)]
    edges = zip([0, *(start + _SPAN_WORDS for start in starts)], [*starts, len(words)], strict=True)
    return [" ".join(words[start:end]) for start, end in edges]


def downloads(
    filler: str, download_filler: bool, pair: str, download_pair: bool, backend: Backend
) -> list[str]:
    require_extra("DetectGPT", "torch", "torch", "transformers")
    wanted = download_filler and is_hub_id(filler) and not Path(filler).is_dir() and not hub.has(filler)
    return ([filler] if wanted else []) + (downloads_for(pair, backend) if download_pair else [])


def open_reader(
    progress: Progress, filler: str, download_filler: bool, pair: str, download_pair: bool, backend: Backend
) -> Reader[str, Rewritten]:
    rewriter = Filler(filler, download_filler, progress)
    scorer = open_pair(pair, backend=backend, download=download_pair, progress=progress)

    def read(passage: str) -> Rewritten:
        scores = scorer.score([passage, *rewriter.rewrites(passage, REWRITES)])
        original, *rewrites = (float(each.observer.mean()) for each in scores)
        return Rewritten(f"{scorer.name} with {REWRITES} rewrites by {filler}", original, rewrites)

    return Reader.of(read)
