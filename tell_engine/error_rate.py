"""The sentence in every output that says how often this setup wrongly flags people's texts."""

from collections.abc import Iterable

from tell_engine.assessment import Assessment
from tell_engine.instruments import detectgpt
from tell_engine.instruments.contract import Context
from tell_engine.instruments.packs import weight
from tell_engine.instruments.registry import BUILT_IN, instruments
from tell_engine.paragraphs import setup_of
from tell_engine.profile import ErrorRate

_FAR_LONGER = 2

Rate = tuple[float | None, str]
"""The share of people's texts that reach `elevated`, if it is known, and the sentence that says so."""


def false_positive_rate(assessment: Assessment, *, added: bool = False) -> Rate:
    """`added` says that the text is what a change adds, which has a rate of its own."""
    context, profile = assessment.context, assessment.context.profile
    rate = (profile.added_error_rates if added else profile.error_rates).get(setup_of(context))
    reason = _why_unmeasured(context, assessment.document.words, rate) if rate else "for this profile"
    if reason or not rate:
        return None, f"The false-positive rate has not been measured {reason}."
    share = rate.false_positives
    # The rule of three: if none of n texts was flagged, the rate is under 3/n with 95% confidence.
    bound = "" if share else f", so the true rate is probably under {3 / rate.texts:.1%}"
    kind, scope = ("additions", " for new text") if added else ("texts", "")
    figure = f"{share:.2%} of {rate.texts:,} {kind} by people were rated elevated or higher"
    return share, f"Measured false-positive rate{scope}: {figure}{bound}."


def worst_of(rates: Iterable[Rate]) -> Rate:
    """For several documents. There is a figure only if each of them has one."""
    distinct = set(rates)
    measured = sorted((share, sentence) for share, sentence in distinct if share is not None)[-1:]
    others = sorted(sentence for share, sentence in distinct if share is None)
    share = measured[0][0] if measured and not others else None
    return share, " ".join([*(sentence for _, sentence in measured), *others])


def _why_unmeasured(context: Context, words: int, rate: ErrorRate) -> str | None:
    profile, in_force = context.profile, set(context.rulebook.rules)
    for pack in context.rulebook.packs:
        scores = any(rule in in_force and weight(rule, profile) for rule in pack.rules)
        if scores and profile.packs.get(pack.name) != pack.version:
            return f"with the pack {pack.name}"
    if context.read(detectgpt.NAME):
        return "with DetectGPT"
    if added := instruments()[len(BUILT_IN) :]:
        return f"with the instrument {added[0].name}"
    if words > _FAR_LONGER * rate.longest:
        return f"for texts of more than {_FAR_LONGER * rate.longest:,} words"
    return None
