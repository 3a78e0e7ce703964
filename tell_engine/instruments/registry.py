"""The instruments in use: TELL's own, and any that other packages offer."""

from dataclasses import replace
from functools import cache, partial
from importlib.metadata import entry_points

from tell_engine.errors import TellError
from tell_engine.evidence import Abstention, Evidence
from tell_engine.instruments import (
    credentials,
    detectgpt,
    judge,
    packs,
    phrasing,
    predictability,
    probe,
    stylometry,
    voice,
    watermark,
)
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.providers import Providers, Request
from tell_engine.text import Document

BUILT_IN = (
    packs.INSTRUMENT,
    stylometry.INSTRUMENT,
    phrasing.INSTRUMENT,
    predictability.INSTRUMENT,
    probe.INSTRUMENT,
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
            instrument = entry.load()
            request = partial(_guarded_request, instrument)
            added.append(replace(instrument, measure=partial(_guarded, instrument), request=request))
        except Exception as error:
            raise TellError(f"the instrument {entry.value} failed to load: {error}") from error
    return (*BUILT_IN, *added)


def _guarded(instrument: Instrument, document: Document, context: Context) -> list[Evidence | Abstention]:
    """A fault in someone else's instrument must not cost the writer the others."""
    try:
        return list(instrument.measure(document, context))
    except Exception as error:
        return [Abstention(instrument.name, _failure(error))]


def _guarded_request(
    instrument: Instrument, document: Document, context: Context, providers: Providers
) -> Request | str | None:
    if not instrument.request:
        return (
            "it needs readings, but has no `request` to ask for them" if instrument.needs_readings else None
        )
    try:
        return instrument.request(document, context, providers)
    except Exception as error:
        return _failure(error)


def _failure(error: Exception) -> str:
    return f"it failed with {type(error).__name__}: {error}"
