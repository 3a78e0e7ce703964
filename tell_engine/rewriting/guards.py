"""The checks that a candidate must pass before the writer sees it. Each compares it with the original."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from tell_engine.rewriting import facts
from tell_engine.rewriting.markup import PLACEHOLDER, Masked
from tell_engine.text import Prose, Span
from tell_engine.text.prose import WORD

Guard = Literal["no answer", "form", "copy", "markup", "number", "name", "qualifier", "meaning"]

MIN_NEW, MIN_OLD = 0.97, 0.85
"""How sure the entailment model must be of a new sentence, and of an old one, which has gaps for padding."""
_CLOSE_CALL = 0.96
"""From here up, the model reads the whole paragraph before a new sentence is rejected."""
_MOSTLY_PADDING = 0.75
"""A clause with this share of padding may be cut whole."""
_MOST_SENTENCES = 3
"""That a claim is checked against."""


class Meaning(Protocol):
    def follows(self, text: str, claim: str) -> float:
        """How likely it is that the claim is true if the text is."""

    def padding(self, sentence: str, words: list[Span]) -> list[float]:
        """How likely it is of each word that it states no fact, as in "It's worth noting that"."""


@dataclass(frozen=True)
class Objection:
    guard: Guard
    reason: str
    """Completes the sentence "The rewrite ...". The model is told it, so it never quotes a hidden piece."""


def objections(old: Masked, new: Masked, known_names: Collection[str], meaning: Meaning) -> list[Objection]:
    """At most one from each guard."""
    if reason := next(_markup(old, new), None):
        return [Objection("markup", reason)]
    before, after = old.prose, new.prose
    reasons: dict[Guard, Iterator[str]] = {
        "number": _numbers(before, after),
        "name": _names(before, after, known_names),
    }
    if found := [Objection(guard, reason) for guard, each in reasons.items() if (reason := next(each, None))]:
        return found
    # The model is slow, so it reads only what the other guards let through, and only sentences that changed.
    was, now = _sentences(before), _sentences(after)
    claims = {sentence: _without_padding(sentence, meaning) for sentence in was if sentence not in now}
    added = [sentence for sentence in now if sentence not in was]
    if reason := next(facts.changed_qualifiers(*map(" ".join, (claims, claims.values(), added))), None):
        return [Objection("qualifier", reason)]
    reason = next(_drift(was, now, claims, meaning), None)
    return [Objection("meaning", reason)] if reason else []


def _sentences(prose: Prose) -> list[str]:
    return [prose.text[start:end] for start, end in prose.sentences]


def _markup(old: Masked, new: Masked) -> Iterator[str]:
    if old.pieces != new.pieces or new.signs - old.signs:
        yield "did not keep each placeholder once and in order, or added markup or a quotation"
    was, now = _placeholders_before(old), _placeholders_before(new)
    for word in was.keys() & now.keys():
        if any(old.pinned[min(was[word], now[word]) : max(was[word], now[word])]):
            yield f'moved "{word}" to the other side of a placeholder'


def _placeholders_before(masked: Masked) -> dict[str, int]:
    """How many stand before each word of substance that is used once."""
    parts = enumerate(PLACEHOLDER.split(masked.text)[::2])
    words = [(word, count) for count, part in parts for word in facts.substance(part)]
    uses = Counter(word for word, _ in words)
    return {word: count for word, count in words if uses[word] == 1}


def _numbers(before: Prose, after: Prose) -> Iterator[str]:
    old, new = facts.numbers(before), facts.numbers(after)
    yield from (f'lost the number "{each}"' for each in Counter(old) - Counter(new))
    yield from (f'added the number "{each}"' for each in Counter(new) - Counter(old))
    # "From 5 to 10" and "from 10 to 5" have the same numbers.
    if sorted(old, key=facts.kind_of_number) != sorted(new, key=facts.kind_of_number):
        yield "changed the order of the numbers"


def _names(before: Prose, after: Prose, known: Collection[str]) -> Iterator[str]:
    names, old, new = facts.names(before, known), facts.mentions(before), facts.mentions(after)
    yield from (f'lost the name "{name}"' for name in names if name.lower() not in new)
    yield from (f'added the name "{name}"' for name in facts.names(after, known) if name.lower() not in old)
    kept = {name.lower() for name in names} & {*old} & {*new}
    if sorted(kept, key=old.index) != sorted(kept, key=new.index):
        yield "changed the order of the names"


def _without_padding(sentence: str, meaning: Meaning) -> str:
    words = [word.span() for word in WORD.finditer(sentence)]
    if not words:
        return ""
    odds = dict(zip(words, meaning.padding(sentence, words), strict=True))
    kept = ""
    for clause in re.finditer(r".+?(?:[,:;—] |$)", sentence):
        own = [span for span in words if clause.start() <= span[0] < clause.end()]
        padding, text = [span for span in own if odds[span] > 0.5], sentence[: clause.end()]
        for start, end in reversed(padding):
            if not text.startswith("not only", start):
                text = text[:start] + text[end:].lstrip(" ")
        if len(padding) < _MOSTLY_PADDING * len(own):
            kept += text[clause.start() :]
    return kept


def _drift(old: list[str], new: list[str], claims: Mapping[str, str], meaning: Meaning) -> Iterator[str]:
    """Each new sentence must follow from the old text, and each old one, less its padding, from the new."""
    for sentence in new:
        sure = 1 if sentence in old else meaning.follows(_about(sentence, old, new), sentence)
        if _CLOSE_CALL <= sure < MIN_NEW and len(old) > 1:
            sure = meaning.follows(" ".join(old), sentence)
        if sure < MIN_NEW:
            yield f'says "{sentence}", which the paragraph does not'
    for sentence, claim in claims.items():
        wordings = dict.fromkeys([claim, sentence])
        if claim and all(meaning.follows(_about(claim, new, old), each) < MIN_OLD for each in wordings):
            yield f'lost part of "{sentence}"'


def _about(claim: str, sentences: list[str], unchanged: Collection[str]) -> str:
    """The changed sentence that is most like the claim, with those that have the claim's other words.

    Any further sentence would make the model less sure of a true claim, and more apt to miss a false one.
    """
    missing, chosen = set(facts.substance(claim)), set[str]()
    candidates = [each for each in sentences if each not in unchanged] or sentences
    while candidates and len(chosen) < _MOST_SENTENCES:
        chosen.add(best := max(candidates, key=lambda each: len(missing.intersection(facts.substance(each)))))
        missing.difference_update(facts.substance(best))
        candidates = [each for each in sentences if missing.intersection(facts.substance(each))]
    return " ".join(sorted(chosen, key=sentences.index))
