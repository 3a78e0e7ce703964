"""DetectGPT: small rewrites make a model's text much less likely, and change a person's text less."""

import re
import zlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tell_engine.evidence import Abstention, Evidence
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.instruments.sampling import text_for_models
from tell_engine.profile import Curve, Profile
from tell_engine.providers import Providers, Request
from tell_engine.stored import stored_data
from tell_engine.text import OBJECT, Document

NAME = "detectgpt"
FILE, FORMAT = "detectgpt.json", 1
PASSAGE_WORDS = 50
NO_PASSAGE = f"it needs an English paragraph whose first {PASSAGE_WORDS} words include no code"

_MOST_PASSAGES = 6
_CONFIDENCE = 0.5
"""Set by hand, because DetectGPT overlaps the other model statistics but is too slow to fit with them."""


class Rewritten(NamedTuple):
    """The reading of a passage. Its figures are the observer's mean log-probability of a token."""

    setup: str
    """The pair, the mask filler and the number of rewrites, which a calibration belongs to."""
    original: float
    rewrites: list[float]


class Calibration(NamedTuple):
    """Made on single passages, so it understates what the mean of several is worth."""

    llr: Curve
    low: float
    high: float
    """The range of people's passages."""
    texts: int


@lru_cache(maxsize=8)
def load_calibrations(profile: Profile) -> dict[str, Calibration]:
    path = profile.folder / FILE
    if not path.exists():
        return {}
    with stored_data(path, "a calibration made by `tell fit --only detectgpt`", FORMAT) as data:
        fits = data["setups"]
        return {setup: Calibration(**fit | {"llr": Curve(**fit["llr"])}) for setup, fit in fits.items()}


def subjects(document: Document) -> list[str]:
    """The openings of a few paragraphs, picked by a hash so that an edit elsewhere keeps the pick."""
    running = (block.prose for block in document.blocks if text_for_models(block.prose))
    openings = (prose.text.split(" ")[:PASSAGE_WORDS] for prose in running if document.english)
    passages = {" ".join(words) for words in openings if len(words) == PASSAGE_WORDS}
    usable = (passage for passage in passages if OBJECT not in passage)
    return sorted(usable, key=lambda text: (zlib.crc32(text.encode()), text))[:_MOST_PASSAGES]


def request(document: Document, context: Context, providers: Providers) -> Request | str | None:
    if (provider := providers.detectgpt()) is None:
        return "it runs only with --detectgpt or its setting" if context.choices.asks_for(NAME) else None
    if isinstance(provider, str):
        return provider
    return Request(provider, passages) if (passages := subjects(document)) else NO_PASSAGE


def curvature(passage: Rewritten) -> float | None:
    """How much more likely the passage is than its rewrites, in their standard deviations."""
    if len(set(passage.rewrites)) < 2:
        return None
    return float((passage.original - np.mean(passage.rewrites)) / np.std(passage.rewrites, ddof=1))


def measure(document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    read: Mapping[str, Rewritten] = context.read(NAME)
    values = [value for passage in read.values() if (value := curvature(passage)) is not None]
    if not values:
        yield Abstention(NAME, "it compares passages with rewrites, and T5 could not rewrite this text")
        return
    value, setup = float(np.mean(values)), next(iter(read.values())).setup
    passages = "one passage scores" if len(values) == 1 else f"{len(values)} passages score, on average,"
    said = f"{passages} {value:.2f} standard deviations above T5's rewrites"
    calibrations = load_calibrations(context.profile)
    if not (fit := calibrations.get(setup)):
        in_int8 = re.sub(r"/float\d+ with", "/int8 with", setup) in calibrations
        use_int8 = 'set backend = "onnx" to use the int8 models, which are calibrated'
        remedy = use_int8 if in_int8 else "see `tell fit --help`"
        yield Abstention(NAME, f"{said}, but {setup} is not calibrated: {remedy}")
        return
    rationale = (
        f"A model's text is easier to predict than slight rewrites of it. Here {said}; "
        f"people's usual range is {fit.low:.2f} to {fit.high:.2f} (calibrated on {fit.texts:,} texts)."
    )
    yield Evidence(NAME, "models", fit.llr(value), rationale, _CONFIDENCE, value=value, asked_for=True)


INSTRUMENT = Instrument(NAME, measure, needs_readings=True, request=request)
