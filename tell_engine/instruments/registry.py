"""The instruments in use: TELL's own, and any that other packages offer."""

from functools import cache
from importlib.metadata import entry_points

from tell_engine.errors import TellError
from tell_engine.instruments import credentials, detectgpt, judge, predictability, voice, watermark
from tell_engine.instruments.contract import Instrument
from tell_engine.instruments.phrasing import weighing as phrasing
from tell_engine.instruments.rules import weighing as rules
from tell_engine.instruments.stylometry import weighing as stylometry

BUILT_IN = (
    rules.INSTRUMENT,
    stylometry.INSTRUMENT,
    phrasing.INSTRUMENT,
    predictability.INSTRUMENT,
    voice.INSTRUMENT,
    judge.INSTRUMENT,
    detectgpt.INSTRUMENT,
    watermark.INSTRUMENT,
    credentials.INSTRUMENT,
)


@cache
def instruments() -> tuple[Instrument, ...]:
    added = []
    for entry in entry_points(group="tell.instruments"):
        try:
            added.append(entry.load())
        except Exception as error:
            raise TellError(f"the instrument {entry.value} failed to load: {error}") from error
    return (*BUILT_IN, *added)
