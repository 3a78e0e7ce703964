"""Replacements that can be applied without reading the sentence."""

import re

from tell_engine.instruments.rules.rulebook import Hit
from tell_engine.text import Prose
from tell_engine.text.tidy import tidy

_ARTICLE = re.compile(r"\ban? $", re.IGNORECASE)


def replacement(hit: Hit, prose: Prose, source: str) -> str | None:
    """What to put in place of `source`, the stretch of the file that the hit came from.

    There is none in a heading, which links may point at, where markup lies inside the phrase, or where
    "a" would have to become "an".
    """
    old = prose.text[hit.start : hit.end]
    new = hit.rule.replacements.get(old.lower())
    if not new or prose.kind == "heading" or tidy(source)[0] != old:
        return None
    if _ARTICLE.search(prose.text, max(0, hit.start - 3), hit.start) and _vowel(old) != _vowel(new):
        return None
    if old.isupper() and len(old) > 1:
        return new.upper()
    if " " in old and old.istitle():
        return " ".join(word.capitalize() for word in new.split())
    return new[0].upper() + new[1:] if old[0].isupper() else new


def _vowel(word: str) -> bool:
    return re.match(r"(?!us[aeu]|uti|uni|one|eu)[aeiou]|hon|hour", word.lower()) is not None
