"""The numbers, names and negations in a paragraph's prose, each in a form that can be compared."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

import simplemma

from tell_engine.small_words import FILLING
from tell_engine.text import Document, Prose, per_block

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty""".split()
_TENS = "thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_AMOUNTS = "hundred thousand million billion trillion dozen half quarter twice double triple".split()
_IN_DIGITS = (
    {word: str(value) for value, word in enumerate(_SMALL)}
    | {word: f"{value}0" for value, word in enumerate(_TENS, 3)}
    | {
        word: f"{n}{'st' if n == 1 else 'nd' if n == 2 else 'rd' if n == 3 else 'th'}"
        for n, word in enumerate(_ORDINALS, 1)
    }
)
_UNITS = """percent % ° °c °f degree ms s sec second millisecond min minute h hr hour day night week month
    year decade am pm a.m p.m bit byte kb mb gb tb kib mib gib tib hz khz mhz ghz mg g kg gram
    kilogram ton tonne lb oz ounce ml litre liter gallon mm cm m km metre meter kilometre kilometer
    inch inches foot feet mile mph v w kw kwh cent dollar euro pound""".split()
_NUMBER = re.compile(
    rf"""(?P<sign> (?<![\w.])[-+−±<>≤≥~]? [$€£¥₹]? )
    (?P<figure>
        \.?\d+ (?:[.,:/]\d+)* | [¼½¾⅓⅔]
      | \b(?:{"|".join(_IN_DIGITS)})\b | \b(?:{"|".join(_AMOUNTS)})(?=s?\b)
    )
    (?: [ -]? (?P<unit> {"|".join(map(re.escape, _UNITS))} ) s? (?!\w) | (?P<suffix> [a-z]\w* ) )?""",
    re.VERBOSE,
)
_ONE_AS_A_PRONOUN = re.compile(
    r"\b(?:no|the|this|that|which|each|any|every) ones?\b|\bones\b|\bone(?:'s| of| another)\b"
)

_NAME_OR_WORD = re.compile(r"(?:(?<!\S)--?(?=[a-z]))?\w+(?:[._/@']\w+)*(?:\+\+|#)?")
_IDENTIFIER = re.compile(r"^-|\w[_@]\w|\w\w\.\w\w|\w/\w+/\w|[a-z]\d", re.IGNORECASE)
_OPENS_A_CLAUSE = re.compile(r"""(?:^|[.!?:]["')]* |[—–] ?)[^\w]*$|["'(]$""")
_TITLE = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|Prof|St)\. $")
_ENDING = re.compile(r"'(?:s|re|ve|ll|d|m)$")

_NEGATION = re.compile(
    r"(?:\b(?:not|no|never|none|nothing|nobody|nowhere|neither|nor|without|cannot|hardly|rarely|seldom|unless)"
    # "Not only X but Y" affirms both, and is one of the habits that a rewrite should remove.
    r"|n't)\b(?! (?:just|only|merely|simply)\b)"
)
_UP_TO_THE_CLAUSE_END = re.compile(r"(?:(?! (?:but|and|because|while|so) )[^.,;:!?—–()])*")
_NEGATIVE_PREFIX = re.compile(r"(?:un|in|im|ir|il|dis|non-?)(\w{4,})")


class Negation(NamedTuple):
    words: str
    """The negating word and the few after it, for a message."""
    stems: frozenset[str]
    """How the words that it denies begin, so that "run" matches "runs"."""


def numbers(prose: Prose) -> list[str]:
    """In the order of their first mention, with signs and units. "Five percent" and "5%" are the same."""
    found = []
    for match in _NUMBER.finditer(_ONE_AS_A_PRONOUN.sub("it", prose.lower)):
        figure = re.sub(r",(?=\d{3}\b)", "", _IN_DIGITS.get(match["figure"], match["figure"]))
        unit = {"percent": "%"}.get(match["unit"], match["unit"])
        found.append(match["sign"] + figure + (f" {unit}" if unit else match["suffix"] or ""))
    return list(dict.fromkeys(found))


def names(prose: Prose, known: Collection[str]) -> list[str]:
    """In the order of their first mention. `known` holds the names that the document is sure to have."""
    found = (
        word
        for word, sure in _possible_names(prose)
        if sure or word in known or not _is_ordinary_word(word.lower())
    )
    return list(dict.fromkeys(found))


def sure_names(document: Document) -> set[str]:
    """Headings and table cells are left out, since they may give every word a capital."""
    running = (block.prose for block in document.blocks if block.prose.kind in ("paragraph", "item"))
    return {word for prose in running for word, sure in _possible_names(prose) if sure} - {
        word.capitalize() for block in document.blocks for word in _lower_case_words(block.prose)
    }


def mentions(prose: Prose) -> list[str]:
    """Every word or name, in lower case and without a possessive ending."""
    return [_ENDING.sub("", word) for word in _NAME_OR_WORD.findall(prose.lower)]


def negations(prose: Prose) -> Iterator[Negation]:
    for match in _NEGATION.finditer(prose.lower):
        clause = _UP_TO_THE_CLAUSE_END.match(prose.lower, match.end())
        after = clause[0].split()[:5] if clause else []
        start = prose.lower.rfind(" ", 0, match.start()) + 1
        stems = frozenset(_lemma(word)[:4] for word in after if word not in FILLING)
        yield Negation(" ".join([prose.text[start : match.end()], *after[:3]]), stems)


def reversed_by_prefix(one: Prose, other: Prose) -> list[str]:
    """The words of one text, such as "unsafe", that stand where only the other has "safe"."""
    only_there = set(other.words) - set(one.words)
    own = (word for word in one.words if word not in other.words)
    return [word for word in own if (root := _NEGATIVE_PREFIX.fullmatch(word)) and root[1] in only_there]


@per_block
def _possible_names(prose: Prose) -> list[tuple[str, bool]]:
    """Each with whether it is sure to be one. A capital at the start of a sentence proves nothing."""
    found = []
    for match in _NAME_OR_WORD.finditer(prose.text):
        word = _ENDING.sub("", match[0])
        if word[0].isdigit() or word == "I" or word.endswith("n't"):
            continue
        if _IDENTIFIER.search(word) or word[1:] != word[1:].lower():
            found.append((word, True))
        elif word[0].isupper():
            before = prose.text[max(0, match.start() - 20) : match.start()]
            found.append((word, bool(_TITLE.search(before)) or not _OPENS_A_CLAUSE.search(before)))
    return found


@per_block
def _lower_case_words(prose: Prose) -> set[str]:
    return {word for word in _NAME_OR_WORD.findall(prose.text) if word.islower()}


def _is_ordinary_word(word: str) -> bool:
    return simplemma.is_known(word, "en") and (_lemma(word).islower() or len(word) < 3)


def _lemma(word: str) -> str:
    return simplemma.lemmatize(word, "en")
