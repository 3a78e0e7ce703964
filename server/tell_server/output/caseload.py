"""What a reviewer of many files must know: the result in a sentence, and what needs a second look."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tell_engine.error_rate import Rate
from tell_engine.fusion import Band
from tell_server.output.terminal import counted
from tell_server.output.view import View, standing_out

_MUCH = 0.1
"""Most texts quote a little. Past this share of the words, what was left out could change the result."""


class Limit(NamedTuple):
    """A reason why a low result may be a miss."""

    of_one: str
    of_several: str


_NO_MODELS = Limit(
    "TELL's language models did not read this text, and without them it misses more machine writing.",
    "The language models did not read {}, and without them TELL misses more machine writing. "
    "Check with the models on before you rely on a quiet result.",
)
_SAMPLED = Limit(
    "TELL's language models read only a sample of this text.",
    "The language models read only a sample of {}. --full has them read every paragraph.",
)
_LEFT_OUT = Limit("Much of this file was not read.", "Much of the text in {} was not read.")
_NOT_WEIGHED = Limit(
    "This text was not weighed, since it is too short, not in English, or ignored.",
    "TELL could not weigh {}: too short, not in English, or ignored.",
)


def limits_of(view: View) -> list[Limit]:
    """A text that is already elevated has none, since nothing was missed."""
    if not view.band:
        return [_NOT_WEIGHED]
    if view.band in ("elevated", "strong"):
        return []
    document, sampled, limits = view.document, view.assessment.sampled, []
    if not sampled:
        limits.append(_NO_MODELS)
    elif sampled[0] < sampled[1]:
        limits.append(_SAMPLED)
    unread_parts = document.format.extracted and document.format.extracted.left_out
    if unread_parts or sum(each.words for each in document.skipped) > _MUCH * document.words:
        limits.append(_LEFT_OUT)
    return limits


def second_look(view: View) -> Iterator[str]:
    """Why one file needs it. There is nothing for a quiet file that was read in full."""
    if view.band in ("elevated", "strong"):
        yield "Read it, and ask its writer how it was written. The band is never proof."
    elif view.band == "mild":
        yield "Mild is weak evidence, and by itself no reason to question the writer."
    if view.passages:
        yield f"{standing_out(len(view.passages))}: {', '.join(p.place.extent for p in view.passages)}."
    yield from view.assessment.facts
    yield from (limit.of_one for limit in limits_of(view))


def limits_in_words(limits: Iterable[list[Limit]]) -> list[str]:
    """From the limits of each file."""
    counts = Counter(limit for own in limits for limit in own)
    return [limit.of_several.format(counted(count, "file")) for limit, count in counts.most_common()]


def headline(bands: Counter[Band | None]) -> str:
    """Such as "40 of 41 files are elevated or strong."."""
    weighed, high = bands.total() - bands[None], bands["elevated"] + bands["strong"]
    if not weighed:
        return "No file could be weighed."
    if bands.total() == 1:
        return f"The file is {bands.most_common(1)[0][0]}."
    if high:
        count, result = high, "elevated or strong"
    elif bands["mild"]:
        count, result = bands["mild"], "mild, and none is elevated or strong"
    else:
        count, result = bands["quiet"], "quiet"
    return f"{count:,} of {bands.total():,} files {'is' if count == 1 else 'are'} {result}."


def by_chance(rate: Rate, files: int) -> str:
    """How many false positives to expect among the files that were weighed. Empty if that is not known."""
    if not rate[0] or files < 2:
        return ""
    expected, at_least_one = rate[0] * files, 1 - (1 - rate[0]) ** files
    supposing = f"If people wrote all {files:,} texts"
    if expected >= 1:
        return f"{supposing}, about {expected:,.0f} would be rated so by chance."
    return (
        f"{supposing}, fewer than one would be rated so by chance ({expected:.3f} on average). "
        f"The chance of at least one is {at_least_one:.1%}."
    )
