"""The sentence that heads every output: how often this setup is wrong about people."""

from collections.abc import Sequence

from tell_engine.assessment import WITHOUT_MODELS, Assessment, setup_of
from tell_engine.instruments import detectgpt
from tell_engine.instruments.contract import Context
from tell_engine.instruments.registry import BUILT_IN, instruments
from tell_engine.instruments.rules.weighing import weight

_FAR_LONGER = 2


def false_positive_rate(assessments: Sequence[Assessment]) -> tuple[float | None, str]:
    """The share of people's texts that reach `elevated`, if known for all of these, and the sentence."""
    contexts = {(id(a.context.rulebook), *a.context.readings): a.context for a in assessments}.values()
    if reasons := sorted({reason for context in contexts if (reason := _why_unmeasured(context))}):
        return None, f"The false-positive rate has not been measured {reasons[0]}."
    rates = [item.context.profile.error_rates.get(setup_of(item.context)) for item in assessments]
    known = [rate for rate in rates if rate]
    if not known or len(known) < len(rates):
        return None, "The false-positive rate has not been measured for this profile."
    worst = max(known, key=lambda rate: rate.false_positives)
    sentence = (
        f"Measured false-positive rate: {worst.false_positives:.2%} of {worst.texts:,} texts by people "
        "reached elevated"
    )
    # The rule of three: no case in n puts the rate under 3/n, with 95% confidence.
    sentence += "." if worst.false_positives else f", so it is likely under {3 / worst.texts:.1%}."
    too_long = sum(item.document.words > _FAR_LONGER * worst.longest for item in assessments)
    limit = f"texts of more than {_FAR_LONGER * worst.longest:,} words"
    if too_long == len(assessments):
        return None, f"The false-positive rate has not been measured for {limit}."
    return worst.false_positives, sentence + f" It has not been measured for {limit}." * bool(too_long)


def _why_unmeasured(context: Context) -> str | None:
    profile, in_force = context.profile, set(context.rulebook.rules)
    if WITHOUT_MODELS not in profile.error_rates:
        return "for this profile"
    for pack in context.rulebook.packs:
        scores = any(rule in in_force and weight(rule, profile) for rule in pack.rules)
        if scores and profile.packs.get(pack.name) != pack.version:
            return f"with the pack {pack.name}"
    if context.read(detectgpt.NAME):
        return "with DetectGPT"
    if added := instruments()[len(BUILT_IN) :]:
        return f"with the instrument {added[0].name}"
    return None
