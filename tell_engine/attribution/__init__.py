"""Which family of models a text is nearest to. It reads an assessment and adds nothing to it."""

from tell_engine.attribution.answer import Attribution, Rank, attribute, family_name
from tell_engine.attribution.as_json import attribution_json
from tell_engine.attribution.clues import FeatureClue, WordClue

__all__ = ["Attribution", "FeatureClue", "Rank", "WordClue", "attribute", "attribution_json", "family_name"]
