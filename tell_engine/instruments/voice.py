"""The writer's own voice, as an instrument. `tell_engine.voice` is imported only once a voice is set."""

from collections.abc import Iterator

from tell_engine.evidence import Abstention, Evidence, Finding, Tell
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.text import Document

NAME = "voice"

DRIFT = Tell(
    "voice.drift",
    "This paragraph does not sound like you.",
    "It departs from your own texts as your own paragraphs seldom do. A co-author, a quotation or a new "
    "subject does that as well as a machine, so it adds nothing to the total.",
    "If the words are meant to be yours, read them aloud and change what you would not say.",
)


def measure(document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    if not (voice := context.voice):
        return
    from tell_engine.voice.comparing import compare

    if isinstance(comparison := compare(document, voice), str):
        yield Abstention(NAME, comparison)
        return
    findings = [
        Finding(DRIFT, *block.span, llr=0.0, scored=False, detail=" ".join(likeness.how))
        for block, likeness in comparison.drifting
    ]
    distance = comparison.whole.distance
    rationale = (
        f"The distance from your voice is {distance.value:.2f}; your own texts average {distance.usual:.2f} "
        f"and seldom pass {distance.limit:.2f}."
    )
    yield Evidence(NAME, NAME, 0.0, rationale, findings=findings, value=distance.value)


# It gives its own reasons to abstain, so that without a voice it is never mentioned.
INSTRUMENT = Instrument(NAME, measure, [DRIFT], reads_style=False)
