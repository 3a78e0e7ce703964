"""An attribution as `tell attribute` and `tell report` print it."""

from collections.abc import Mapping
from typing import Any

from tell_engine.attribution.answer import Attribution


def attribution_json(attribution: Attribution) -> dict[str, Any]:
    return {
        "family": attribution.family,
        "ranking": [_rounded(rank._asdict()) for rank in attribution.ranking],
        "reason": attribution.reason,
        "register": attribution.register,
        "features": [_rounded(vars(clue)) for clue in attribution.features],
        "words": [_rounded(vars(clue)) for clue in attribution.words],
        "versions": attribution.versions.get(attribution.family or "", []),
    }


def _rounded(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {name: round(value, 6) if isinstance(value, float) else value for name, value in fields.items()}
