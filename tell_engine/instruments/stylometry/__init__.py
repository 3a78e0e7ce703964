"""Weighs rhythm, punctuation and layout against the range of people's texts of the same length."""

import heapq
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial

from tell_engine.choices import Choices
from tell_engine.evidence import Abstention, Evidence, Finding, LazySpans, Measure, Search
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.instruments.rules.surroundings import is_fields
from tell_engine.instruments.stylometry.features import FEATURES, Feature, styled_part, values_of
from tell_engine.instruments.stylometry.measures import Place
from tell_engine.profile import FeatureFit, Scale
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
            feature: (values[name], profile.features[name])
            for feature in FEATURES
            if feature.instrument == instrument
            and (name := feature.tell.id) in values
            and name in profile.features
            and context.choices.wants(name)
            and not document.ignores.cover((0, len(document.source)), name)
        }
        if instrument not in profile.scales:
            yield Abstention(instrument, "the profile has no weights for it")
        elif document.genre in RECORDS:
            yield Abstention(instrument, "changelogs and meeting notes are short lists whoever writes them")
        elif not measured:
            yield Abstention(instrument, "the text has no formatting, and too few paragraphs to compare")
        else:
            voice = context.voice
            own = [
                f for f, (value, _) in measured.items() if voice and voice.excuses_feature(f.tell.id, value)
            ]
            yield _weigh(instrument, measured, own, profile.scales[instrument], document, context.choices)


def _weigh(
    instrument: str,
    measured: Mapping[Feature, tuple[float, FeatureFit]],
    own: Collection[Feature],
    scale: Scale,
    document: Document,
    choices: Choices,
) -> Evidence:
    """The writer's `own` habits do not count against them."""
    words = document.words
    worth = {feature: fit.llr(value) for feature, (value, fit) in measured.items()}
    worth |= {feature: min(worth[feature], 0.0) for feature in own}
    llr = scale(sum(worth.values()), words)
    findings: list[Finding] = []
    searches = []
    for feature, (value, fit) in measured.items():
        share = max(0.0, scale.slope(words) * worth[feature])
        beyond = value > fit.outlier(words) if feature.machine_is_high else value < fit.outlier(words)
        is_outlier = beyond and words >= _MIN_OUTLIER_WORDS and feature not in own
        is_unusual = _is_outside_range(feature, value, fit, words)
        is_step = llr > 0 and (share >= _STEP_FROM or (share > 0 and is_unusual))
        detail = _compare(feature, value, fit, words) if is_unusual else ""
        find = partial(_finding, feature, share, detail, document)
        if choices.insists_on(feature.tell.id):
            findings += find() if is_outlier else ()
        elif is_step:
            searches.append(Search(feature.tell.id, share, find))
    rationale = _rationale(_SUBJECTS[instrument], measured, worth, llr, words)
    measures = [
        Measure(
            feature.tell.id, feature.label, value, fit.low(words), fit.high(words), feature.machine_is_high
        )
        for feature, (value, fit) in measured.items()
    ]
    group = GROUPS[instrument]
    return Evidence(
        instrument,
        group,
        llr,
        rationale,
        findings=findings,
        measures=measures,
        title=group,
        searches=searches,
    )


def _rationale(
    subject: str,
    measured: Mapping[Feature, tuple[float, FeatureFit]],
    worth: Mapping[Feature, float],
    llr: float,
    words: int,
) -> str:
    """Quotes a feature only if it is outside people's range, since any other would seem to prove nothing."""
    leaning, side = sum(each * llr > 0 for each in worth.values()), "a machine" if llr > 0 else "a person"
    verb = "leans" if leaning == 1 else "lean"
    tally = f"In {subject}, {leaning} of {len(worth)} measures {verb} toward {side}"
    if llr <= 0:
        return f"{tally}."
    unusual = [f for f in worth if worth[f] > 0 and _is_outside_range(f, *measured[f], words)]
    if not unusual:
        return f"{tally}, though none is far enough out to be unusual by itself."
    lead = max(unusual, key=worth.__getitem__)
    return f"{_compare(lead, *measured[lead], words)} {tally}."


def _is_outside_range(feature: Feature, value: float, fit: FeatureFit, words: int) -> bool:
    """On the machine's side, and by enough to show in the printed figures."""
    shown, low, high = map(float, _figures(value, fit, words))
    return shown > high if feature.machine_is_high else shown < low


def _compare(feature: Feature, value: float, fit: FeatureFit, words: int) -> str:
    shown, low, high = _figures(value, fit, words)
    return f"{feature.label} is {shown}; people's usual range is {low} to {high}."


def _figures(value: float, fit: FeatureFit, words: int) -> list[str]:
    """The value and the two ends of people's range, rounded alike."""
    low, high = fit.low(words), fit.high(words)
    digits = 0 if high >= 50 else 1 if high >= 3 else 2
    return [f"{figure:.{digits}f}" for figure in (value, low, high)]


def _finding(feature: Feature, share: float, detail: str, document: Document) -> Iterator[Finding]:
    """It is marked at the worst place, if there is any."""
    styled = styled_part(document)
    parts = zip(styled.parts.by_part(_worst_among, feature.place), styled.parts.firsts, strict=True)
    rated = [(rating, first + index, span) for worst, first in parts for rating, index, span in worst]
    if spans := [styled.blocks[index].back(*span) for _, index, span in _worst_of(rated)]:
        places = _all_places(styled, feature.place) if feature.countable else tuple(sorted(spans))
        yield Finding(feature.tell, *spans[0], share, share > 0, detail, occurrences=places)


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


INSTRUMENT = Instrument("style", measure, [feature.tell for feature in FEATURES], rows=list(GROUPS))
