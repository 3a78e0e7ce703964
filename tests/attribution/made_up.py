"""A made-up corpus of word salad. Each family has a habit and a pet word, and each source a topic."""

import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np

from tell_engine.assessment import Assessment
from tell_engine.choices import Choices
from tell_engine.evidence import Evidence
from tell_engine.fusion import fuse
from tell_engine.instruments.contract import Context
from tell_engine.instruments.packs import rulebook_for
from tell_engine.profile import Profile
from tell_engine.text import Document
from tell_fit.corpus import Row

HABITS = {"claude": ("frankly", ";"), "gemini": ("indeed", ":"), "gpt": ("notably", ","), "human": ("um", "")}
FAMILIES = ["claude", "gemini", "gpt"]

_COMMON = "the of and to is that with for it this we can will from not have they when which all".split()
_TOPICS = {
    "chat-garden": "soil seed hedge rake frost bloom",
    "chat-harbour": "boat tide rope quay gull anchor",
    "essay-kitchen": "oven flour spoon broth salt crust",
    "essay-railway": "train signal ticket track guard bridge",
}


def salad(family: str, seed: object, topic: str = "soil tide oven train", sentences: int = 14) -> str:
    chance, (pet, stop) = random.Random(f"{family} {seed}"), HABITS[family]

    def clause() -> str:
        return " ".join(chance.choices([*_COMMON, *topic.split(), pet, pet], k=chance.randint(3, 7)))

    return " ".join(f"{clause().capitalize()}{stop} {clause()}." for _ in range(sentences))


def corpus(families: Sequence[str] = tuple(HABITS), prompts: int = 20, seed: str = "fit") -> list[Row]:
    return [
        Row(
            id=f"{seed} {file} {prompt} {family}",
            text=salad(family, (seed, file, prompt), topic),
            label="human" if family == "human" else "machine",
            file=file,
            group=f"{seed} {file} {prompt}",
            register=file.partition("-")[0],
            family=family,
            model=None if family == "human" else f"{family}-{prompt % 2}",
        )
        for file, topic in _TOPICS.items()
        for prompt in range(prompts)
        for family in families
    ]


def shuffled_families(rows: list[Row]) -> list[Row]:
    chance = random.Random(0)
    return [replace(row, family=chance.choice(FAMILIES)) if row.label == "machine" else row for row in rows]


def assessed(document: Document, folder: Path, llr: float = 3) -> Assessment:
    """With one piece of evidence, so that the total is the test's to choose."""
    profile = Profile(folder, date(2026, 1, 1))
    context = Context(profile, rulebook_for([], profile, Choices()), Choices(), profile.fitted)
    unweighed = np.full(len(document.blocks), np.nan)
    return Assessment(document, context, fuse([Evidence("given", "wording", llr, "")]), [], [], unweighed)


def quietly(stage: str, done: int, total: int) -> None:
    assert 0 <= done <= total
