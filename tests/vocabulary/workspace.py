"""Small workspaces of made-up prose, to plant words in."""

import random
from collections.abc import Iterable, Mapping
from pathlib import Path

from tell_engine.text import parse
from tell_engine.vocabulary.audit import Auditor
from tell_engine.vocabulary.reference import load_reference
from tell_models import cache_dir
from tell_models.readers.judge import ENCODER, open_reader
from tell_server.config.profiles import SHIPPED_PROFILE

_WHO = "baker neighbour apprentice driver miller farmer cousin landlord".split()
_DID = "fetched weighed carried counted forgot sold wrapped dropped".split()
_WHAT = "flour basket apron kettle butter salt bucket ladle towel jar scuttle honey".split()
_WHEN = ("before dawn", "after lunch", "on Sunday", "in the rain", "at noon", "by mistake", "for the fair")
_FRAMES = (
    "We argued about the {} again.",
    "Nobody had looked at the {} for weeks.",
    "The {} is worth a second look.",
    "It all depends on the {}.",
    "Ask who owns the {}, then carry on.",
)
_CHAPTERS = (
    "Starting a loaf",
    "Shaping the loaf",
    "A loaf in winter",
    "Why a loaf fails",
    "Selling your loaf",
)
_LOAVES = ("rye loaf", "tin loaf", "birthday loaf", "loaf pan", "practice loaf")

GATES = ("gate registry", "hard gate", "date gate", "gate pages")


def book() -> dict[str, str]:
    """A book about loaves, which has that word in more phrases than any other."""
    pick = random.Random(0).choice

    def paragraph() -> str:
        chores = (f"The {pick(_WHO)} {pick(_DID)} the {pick(_WHAT)} {pick(_WHEN)}." for _ in range(4))
        return " ".join([*chores, pick(_FRAMES).format(pick(_LOAVES))])

    return {
        f"{number}.md": "\n\n".join([f"# {title}", *(paragraph() for _ in range(20))]) + "\n"
        for number, title in enumerate(_CHAPTERS, 1)
    }


def sentences(phrases: Iterable[str], each: int) -> list[str]:
    return [_FRAMES[turn % len(_FRAMES)].format(phrase) for phrase in phrases for turn in range(each)]


def planted(texts: Mapping[str, str], added: Iterable[str]) -> dict[str, str]:
    """Each sentence as a paragraph, dealt round the files."""
    texts, names = dict(texts), list(texts)
    for turn, sentence in enumerate(added):
        texts[names[turn % len(names)]] += f"\n{sentence}\n"
    return texts


def auditor(texts: Mapping[str, str], **options) -> Auditor:
    documents = {Path(name): parse(text) for name, text in texts.items()}
    return Auditor(documents, load_reference(SHIPPED_PROFILE), **options)


def write(folder: Path, texts: Mapping[str, str]) -> Path:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def share_the_encoder(cache: Path) -> None:
    """With a server that has a cache folder of its own, so that it need not download the encoder again."""
    open_reader(lambda *_: None, True)
    (cache / "downloads").mkdir(parents=True)
    for folder in (cache_dir() / "downloads").glob(f"{ENCODER.replace('/', '--')}*/"):
        (cache / "downloads" / folder.name).symlink_to(folder)
