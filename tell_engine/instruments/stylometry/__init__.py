"""Weighs rhythm, punctuation and layout against the range of people's texts of the same length."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from tell_engine.evidence import Abstention, Evidence, Finding, LazySpans, Measure, Search
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.instruments.rules.surroundings import is_fields
from tell_engine.instruments.stylometry.features import FEATURES, Feature, styled_part, values_of
from tell_engine.instruments.stylometry.measures import Place
from tell_engine.text import Document, Prose, Span, per_block
from tell_engine.text.genres import RECORDS

GROUPS = {"stylometry": "rhythm", "formatting": "layout"}

_MIN_OUTLIER_WORDS = 150
"""In a shorter text, two or three punctuation marks would be enough to make a rate look extreme."""
_SUBJECTS = {"stylometry": "rhythm, punctuation and word choice", "formatting": "layout"}
_STEP_FROM = 0.4
"""A feature that adds this much to the LLR is worth a step, even if it is within people's range."""
_EXAMPLES = 5
"""The places that are given for a feature that cannot be counted, such as long words."""

_Rated = tuple[float, int, Span]
"""How strongly a place shows a feature, the index of its block, and its span there."""


def measure(document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    profile = context.profile
    values = values_of(document, profile.function_words)
    for instrument in GROUPS:
        measured = {
            feature: values[feature.id]
            for feature in FEATURES
            if feature.instrument == instrument
            and feature.id in values
            and feature.id in profile.features
            and context.choices.wants(feature.id)
            and not document.ignores.cover((0, len(document.source)), feature.id)
        }
        if instrument not in profile.scales:
            yield Abstention(instrument, "the profile has no weights for it")
        elif document.genre in RECORDS:
            yield Abstention(instrument, "changelogs and meeting notes are short lists whoever writes them")
        elif not measured:
            yield Abstention(instrument, "the text has no formatting, and too few paragraphs to compare")
        else:
            yield _weigh(instrument, measured, document, context)


def _weigh(name: str, measured: Mapping[Feature, float], document: Document, context: Context) -> Evidence:
    words, fits, scale = document.words, context.profile.features, context.profile.scales[name]
    # The writer's own habits do not count against them.
    own = [f for f, value in measured.items() if context.voice and context.voice.excuses_feature(f.id, value)]
    worth = {feature: fits[feature.id].llr(value) for feature, value in measured.items()}
    worth |= {feature: min(worth[feature], 0.0) for feature in own}
    llr = scale(sum(worth.values()), words)
    findings: list[Finding] = []
    searches, measures, unusual = [], [], {}
    for feature, value in measured.items():
        fit, share = fits[feature.id], max(0.0, scale.slope(words) * worth[feature])
        low, high = fit.low(words), fit.high(words)
        measures.append(Measure(feature.id, feature.label, value, low, high, feature.machine_is_high))
        unusual[feature] = _how_unusual(measures[-1])
        find = partial(_finding, feature, share, unusual[feature], document)
        if context.choices.insists_on(feature.id):
            beyond = value > fit.outlier(words) if feature.machine_is_high else value < fit.outlier(words)
            findings += find() if beyond and words >= _MIN_OUTLIER_WORDS and feature not in own else ()
        elif llr > 0 and (share >= _STEP_FROM or (share > 0 and unusual[feature])):
            searches.append(Search(feature.id, share, find))
    rationale, group = _rationale(name, worth, unusual, llr), GROUPS[name]
    return Evidence(
        name, group, llr, rationale, findings=findings, measures=measures, title=group, searches=searches
    )


def _rationale(name: str, worth: Mapping[Feature, float], unusual: Mapping[Feature, str], llr: float) -> str:
    """Quotes a feature only if it is outside people's range, since any other would seem to prove nothing."""
    leaning, side = sum(each * llr > 0 for each in worth.values()), "a machine" if llr > 0 else "a person"
    verb = "leans" if leaning == 1 else "lean"
    tally = f"In {_SUBJECTS[name]}, {leaning} of {len(worth)} measures {verb} toward {side}"
    if llr <= 0:
        return f"{tally}."
    if not (leads := [feature for feature in worth if worth[feature] > 0 and unusual[feature]]):
        return f"{tally}, though none is far enough out to be unusual by itself."
    return f"{unusual[max(leads, key=worth.__getitem__)]} {tally}."


def _how_unusual(measure: Measure) -> str:
    """Empty unless the value is out on the machine's side, and by enough to show in the printed figures."""
    size = measure.high or measure.value
    digits = 0 if size >= 50 else 1 if size >= 3 else 2
    value, low, high = (f"{figure:.{digits}f}" for figure in (measure.value, measure.low, measure.high))
    is_out = float(value) > float(high) if measure.machine_is_high else float(value) < float(low)
    usual = f"people's usual range is {low} to {high}" if low != high else f"for people it is usually {low}"
    return f"{measure.label} is {value}; {usual}." if is_out else ""


def _finding(feature: Feature, share: float, detail: str, document: Document) -> Iterator[Finding]:
    """It is marked at the worst place, if there is any."""
    styled = styled_part(document)
    parts = zip(styled.parts.by_part(_worst_among, feature.place), styled.parts.firsts, strict=True)
    rated = [(rating, first + index, span) for worst, first in parts for rating, index, span in worst]
    if spans := [styled.blocks[index].back(*span) for _, index, span in _worst_of(rated)]:
        places = _all_places(styled, feature.place) if feature.countable else tuple(sorted(spans))
        yield Finding(feature, *spans[0], share, share > 0, detail, occurrences=places)


def _all_places(styled: Document, place: Place) -> LazySpans:
    return LazySpans(lambda: (b.back(*span) for b in styled.blocks for _, span in _rated(b.prose, place)))


def _worst_among(blocks: Sequence[Prose], place: Place) -> list[_Rated]:
    return _worst_of(
        [(r, index, span) for index, prose in enumerate(blocks) for r, span in _rated(prose, place)]
    )


def _worst_of(rated: list[_Rated]) -> list[_Rated]:
    return heapq.nlargest(_EXAMPLES, rated, key=lambda each: each[0])


@per_block
def _rated(prose: Prose, place: Place) -> list[tuple[float, Span]]:
    return [(rating, span) for rating, span in place(prose) if rating > 0 and not is_fields(prose)]


INSTRUMENT = Instrument("style", measure, FEATURES, rows=list(GROUPS))
