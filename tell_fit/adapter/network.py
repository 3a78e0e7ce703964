"""The observer's first layers with low-rank adapters, the outputs on top of them, and their loss."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from peft import LoraConfig, inject_adapter_in_model
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, logging

from tell_engine.reference import NOTES
from tell_fit.adapter.lessons import Lesson
from tell_models.checkpoint import Checkpoint

_DEPTH, _FROZEN = 0.6, 0.13
"""The shares of the observer's layers that are kept, and that get no adapter: 18 and 4 of 30."""
_ADAPTED = ("self_attn.q_proj", "self_attn.v_proj", "self_attn.o_proj", "mlp.up_proj", "mlp.down_proj")
_RANK, _SCALE = 16, 2
_OUTPUTS = 1 + 3 * (1 + len(NOTES))
"""The score, and then each note's three parts. `tell_models.adapter` pools them in the same way."""
_WRONG_LABELS = 0.03
"""A commit that names an agent may hold a person's paragraph too, so no machine label is quite sure."""
_SENTENCE_WEIGHT, _NOTES_WEIGHT = 0.3, 0.5


class Tokenised(NamedTuple):
    lesson: Lesson
    tokens: list[int]
    """The start token comes first."""
    sentences: list[int]
    """How many tokens each sentence has."""


class Network(nn.Module):
    centre: Tensor
    spread: Tensor

    def __init__(self, observer: Checkpoint, precision: torch.dtype) -> None:
        super().__init__()
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        layers = observer.config["num_hidden_layers"]
        self.depth = max(1, round(layers * _DEPTH))
        # On a processor, the fused attention's backward pass is five times slower than the plain one.
        self.body: Any = AutoModel.from_pretrained(
            observer.folder, dtype=precision, num_hidden_layers=self.depth, attn_implementation="eager"
        )
        self.body.norm = nn.Identity()
        adapted = [
            f"layers.{n}.{part}" for n in range(round(layers * _FROZEN), self.depth) for part in _ADAPTED
        ]
        config = LoraConfig(r=_RANK, lora_alpha=_RANK * _SCALE, target_modules=adapted)
        inject_adapter_in_model(config, self.body)
        for name, module in self.body.named_modules():
            if name in adapted:
                module.lora_A.float(), module.lora_B.float()
                module.cast_input_dtype_enabled = False
        width = self.body.config.hidden_size
        self.head = nn.Linear(width, _OUTPUTS)
        nn.init.zeros_(self.head.weight), nn.init.zeros_(self.head.bias)
        # A note is rare, and its peak adds up over a sentence's tokens, so it starts far below even odds.
        self.head.bias.data[1], self.head.bias.data[2 : 2 + len(NOTES)] = -4, -6
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))

    def states(self, batch: Sequence[Tokenised]) -> list[Tensor]:
        """Each text's token states, at unit size, without the start token's."""
        tokens = nn.utils.rnn.pad_sequence([torch.tensor(each.tokens) for each in batch], batch_first=True)
        device, precision = self.centre.device, self.body.embed_tokens.weight.dtype
        with torch.autocast(device.type, torch.bfloat16, enabled=precision == torch.bfloat16):
            states = self.body(tokens.to(device), use_cache=False).last_hidden_state
        states = functional.rms_norm(states.float(), self.centre.shape)
        return [own[1 : len(each.tokens)] for own, each in zip(states.unbind(), batch, strict=True)]

    @torch.no_grad()
    def standardise(self, batches: Sequence[Sequence[Tokenised]]) -> None:
        states = torch.cat([own for batch in batches for own in self.states(batch)])
        self.spread, self.centre = torch.std_mean(states, dim=0)

    def forward(self, batch: Sequence[Tokenised]) -> tuple[Tensor, list[float]]:
        """The batch's summed loss, and each text's score."""
        outputs = [self.head((own - self.centre) / self.spread) for own in self.states(batch)]
        loss = torch.stack([_loss(own, each) for own, each in zip(outputs, batch, strict=True)]).sum()
        return loss, [own[:, 0].mean().item() for own in outputs]

    @torch.no_grad()
    def arrays(self) -> dict[str, Any]:
        """What `tell_models.adapter` reads. The standardising is folded into the head."""
        head = self.head.weight / self.spread
        bias = self.head.bias - head @ self.centre
        arrays = {"depth": np.array(self.depth), "head": head.cpu().numpy(), "bias": bias.cpu().numpy()}
        return arrays | {name: (own * scale).half().cpu().numpy() for name, own, scale in self._factors()}

    @torch.no_grad()
    def go_on_from(self, arrays: Mapping[str, Any], batches: Sequence[Sequence[Tokenised]]) -> None:
        """The reverse of `arrays`, standardised anew on these batches."""
        for name, own, scale in self._factors():
            own.copy_(own.new_tensor(arrays[name]) / scale)
        self.standardise(batches)
        head = self.centre.new_tensor(arrays["head"])
        self.head.weight.copy_(head * self.spread)
        self.head.bias.copy_(head.new_tensor(arrays["bias"]) + head @ self.centre)

    def _factors(self) -> Iterator[tuple[str, Tensor, int]]:
        """Each low-rank matrix, with its name in the adapter's file and the scale at which it is stored."""
        for name, module in self.body.named_modules():
            if name.endswith(_ADAPTED) and hasattr(module, "lora_A"):
                yield f"{name}.in", module.lora_A.default.weight, 1
                yield f"{name}.out", module.lora_B.default.weight, _SCALE


def _loss(outputs: Tensor, tokenised: Tokenised) -> Tensor:
    """`outputs` has a row for each token."""
    lesson, sentences = tokenised.lesson, outputs.split(tokenised.sentences)
    loss = outputs.sum() * 0
    if lesson.shows_its_writer:
        # Each sentence is asked too, so that its own share of the score means something.
        scores = torch.stack([own[:, 0].mean() for own in sentences if len(own)])
        loss = _surprise(outputs[:, 0].mean(), lesson) + _SENTENCE_WEIGHT * _surprise(scores, lesson).mean()
    for own, kinds in zip(sentences, lesson.notes or (), strict=False):
        if len(own):
            throughout, at_end, at_peak = own[:, 1:].chunk(3, dim=1)
            odds = throughout.mean(dim=0) + at_end[-1] + at_peak.logsumexp(dim=0)
            wanted = odds.new_tensor([bool(kinds), *(kind in kinds for kind in NOTES)])
            loss = loss + _NOTES_WEIGHT * functional.binary_cross_entropy_with_logits(
                odds, wanted, reduction="sum"
            )
    return loss


def _surprise(scores: Tensor, lesson: Lesson) -> Tensor:
    if lesson.row.label == "human":
        return functional.softplus(scores)
    return -torch.log(_WRONG_LABELS + (1 - _WRONG_LABELS) * scores.sigmoid())
