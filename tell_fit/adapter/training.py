"""One pass over the lessons, with a second look at the people's paragraphs that scored highest."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from tell_engine.text.prose import sentences_of
from tell_fit.adapter.lessons import Lesson, damaged
from tell_fit.adapter.network import Network, Tokenised
from tell_fit.corpus import HISTORY
from tell_fit.samples import Progress
from tell_models.checkpoint import Checkpoint

_LONGEST = 176
"""Tokens read of one paragraph."""
_BATCH_TOKENS, _BATCHES_A_STEP = 480, 2
_ADAPTER_RATE, _HEAD_RATE, _WARM_UP = 6e-4, 1.5e-3, 0.03
_ROUNDS = (0.55, 0.25, 0.2)
"""The share of the lessons in each round. Each later round repeats the hardest of the one before."""
_REPEATED = 0.1
"""The share of a round's human paragraphs that are repeated."""
_STEPS_A_SAVE = 25

Batch = list[Tokenised]


def train(
    observer: Checkpoint,
    earlier: Mapping[str, Any],
    lessons: Sequence[Lesson],
    saved: Path,
    progress: Progress,
) -> dict[str, Any]:
    """The adapter's arrays, from `earlier` ones if there are any. A stopped run resumes from `saved`."""
    torch.manual_seed(0)
    trainer, chance = _Trainer(observer, saved), random.Random(0)
    scarce = [each for each in lessons if each.row.file == HISTORY and each.row.label == "machine"]
    repeated: list[Lesson] = []
    step, start = 0, 0.0
    for share in _ROUNDS:
        fresh = lessons[round(start * len(lessons)) : round((start + share) * len(lessons))]
        batches = _batches(_tokenised([*fresh, *repeated], observer), chance)
        if earlier and not trainer.scores:
            trainer.network.go_on_from(earlier, batches[:12])
        elif not trainer.scores:
            trainer.network.standardise(batches[:12])
        first = step
        for at in range(0, len(batches), _BATCHES_A_STEP):
            done = start + share * at / len(batches)
            if step == len(trainer.scores):
                progress("Training the adapter", round(done * len(lessons)), len(lessons))
                trainer.step(batches[at : at + _BATCHES_A_STEP], min((done + 1e-3) / _WARM_UP, 1 - done))
            step += 1
        scores = [score for own in trainer.scores[first:step] for score in own]
        hardest = _hardest([each.lesson for batch in batches for each in batch], scores)
        # As many of the agents' paragraphs are repeated, so that the balance of the classes holds.
        agents = chance.sample(scarce, min(len(scarce), len(hardest)))
        repeated, start = [damaged(each, chance) for each in (*hardest, *agents)], start + share
    trainer.save()
    return trainer.network.arrays()


class _Trainer:
    def __init__(self, observer: Checkpoint, saved: Path) -> None:
        device = "cuda" if torch.cuda.is_available() else "cpu"
        has_bfloat16 = (
            torch.cuda.is_bf16_supported() if device == "cuda" else torch.cpu._is_avx512_bf16_supported()
        )
        self.network = Network(observer, torch.bfloat16 if has_bfloat16 else torch.float32).to(device)
        adapters = [weights for weights in self.network.body.parameters() if weights.requires_grad]
        groups = [{"params": adapters}, {"params": self.network.head.parameters()}]
        self.optimiser = torch.optim.AdamW(groups, fused=True)
        self.saved = saved
        self.scores: list[list[float]] = []
        """For each step so far, what its texts scored before they were learnt from."""
        if saved.exists():
            state = torch.load(saved, map_location=device)
            self.network.load_state_dict(state["network"], strict=False)
            self.optimiser.load_state_dict(state["optimiser"])
            self.scores = state["scores"]

    def step(self, batches: Sequence[Batch], pace: float) -> None:
        self.scores.append([])
        for batch in batches:
            loss, scores = self.network(batch)
            (loss / 16).backward()
            self.scores[-1] += scores
        for group, rate in zip(self.optimiser.param_groups, (_ADAPTER_RATE, _HEAD_RATE), strict=True):
            group["lr"] = rate * pace
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1)
        self.optimiser.step()
        self.optimiser.zero_grad()
        if len(self.scores) % _STEPS_A_SAVE == 0:
            self.save()

    def save(self) -> None:
        weights = self.network.state_dict()
        learnt = {name: weights[name] for name in weights if "lora" in name or not name.startswith("body")}
        state = {"network": learnt, "optimiser": self.optimiser.state_dict(), "scores": self.scores}
        self.saved.parent.mkdir(parents=True, exist_ok=True)
        torch.save(state, partial := self.saved.with_suffix(".partial"))
        partial.replace(self.saved)


def _tokenised(lessons: Sequence[Lesson], observer: Checkpoint) -> list[Tokenised]:
    found = []
    encodings = observer.tokenizer().encode_batch([each.text for each in lessons], add_special_tokens=False)
    for lesson, encoding in zip(lessons, encodings, strict=True):
        starts = [start for start, _ in sentences_of(lesson.text)]
        lengths = np.bincount(np.searchsorted(starts[1:], [end for _, end in encoding.offsets]))
        # A long paragraph is cut between sentences, since a note may rest on a sentence's last words.
        kept = lengths[lengths.cumsum() <= _LONGEST].tolist() or [_LONGEST]
        found.append(Tokenised(lesson, [observer.start_token, *encoding.ids[: sum(kept)]], kept))
    return found


def _batches(texts: Sequence[Tokenised], chance: random.Random) -> list[Batch]:
    """Texts of like length go together, so that little is padding."""
    batches: list[Batch] = [[]]
    for text in sorted(chance.sample(texts, len(texts)), key=lambda text: len(text.tokens)):
        if (len(batches[-1]) + 0.5) * len(text.tokens) > _BATCH_TOKENS:
            batches.append([])
        batches[-1].append(text)
    chance.shuffle(batches)
    return batches


def _hardest(lessons: Sequence[Lesson], scores: Sequence[float]) -> list[Lesson]:
    people = [n for n, each in enumerate(lessons) if each.row.label == "human" and each.shows_its_writer]
    people.sort(key=lambda n: -scores[n])
    return [lessons[n] for n in people[: round(len(people) * _REPEATED)]]
