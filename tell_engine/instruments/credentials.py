"""Content Credentials: what a signed C2PA manifest declares, and how far it can be believed."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from tell_engine.evidence import Abstention, Evidence
from tell_engine.fusion import FIRES_ABOVE
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.providers import Providers, Request
from tell_engine.text import Document

NAME = "credentials"
ABSENT = "no signed record of origin (manifest) is beside the file, which is no evidence either way"

Share = Literal["whole", "part"]

_TRUSTED_LLR: dict[Share, float] = {"whole": 7.0, "part": 2.0}
"""Chosen and not measured, because no corpus of signed text exists."""
_UNTRUSTED_LLR = FIRES_ABOVE
"""Anyone can make a certificate and sign another person's text, so this is too small to count as firing."""
_MADE: dict[Share, str] = {"whole": "made by a model", "part": "made in part by a model"}


class Manifest(NamedTuple):
    """The reading of a file and its manifest."""

    state: Literal["trusted", "valid", "tampered", "unusable"]
    signer: str = ""
    by_model: Share | None = None
    fault: str = ""
    """What is wrong with one that is tampered or unusable."""


def request(document: Document, context: Context, providers: Providers) -> Request | str | None:
    return providers.credentials() or (ABSENT if context.choices.asks_for(NAME) else None)


def measure(document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    return map(_weigh, context.read(NAME).values())


def _weigh(manifest: Manifest) -> Evidence | Abstention:
    state, signer, by_model, fault = manifest
    if state == "unusable":
        return Abstention(NAME, f"the manifest cannot be verified: {fault}")
    evidence = partial(Evidence, NAME, NAME, asked_for=True)
    if state == "tampered":
        rationale = f"The file's signed record of origin fails its check: {fault}. Its claims are ignored."
        return evidence(0.0, rationale, fact=f"Content Credentials tampered: {fault}")
    if state == "trusted":
        llr, standing = _TRUSTED_LLR[by_model] if by_model else 0.0, "trusted"
        rationale = (
            f'The text is unchanged since "{signer}" signed it, and your trust anchors confirm the signer.'
        )
    else:
        llr, standing = _UNTRUSTED_LLR if by_model else 0.0, "valid, signer not trusted"
        rationale = (
            f'The text is unchanged since it was signed, but anyone could have signed it as "{signer}".'
        )
    declares = f"declared as {_MADE[by_model]}" if by_model else "no model declared"
    claim = f"says that the text was {_MADE[by_model]}" if by_model else "names no model"
    rationale += f" The signed record {claim}."
    return evidence(llr, rationale, fact=f"Content Credentials {standing}: {declares}")


INSTRUMENT = Instrument(NAME, measure, reads_style=False, needs_readings=True, request=request)
