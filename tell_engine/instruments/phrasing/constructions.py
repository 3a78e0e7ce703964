"""Finds the constructions that a writer would recognise in a sentence, such as a list or a pile of nouns.

Nothing here decides that a construction matters. `reasons` asks the phrasing model which one did.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tell_engine.instruments.rules.surroundings import is_unfenced_code
from tell_engine.small_words import ARTICLES, LINKS, SMALL_WORDS
from tell_engine.text import OBJECT, Prose, Span
from tell_engine.text.prose import WORD


class Use(NamedTuple):
    """One use of a habit, in offsets of the prose."""

    phrase: Span
    """What is underlined: a whole phrase, clause or sentence."""
    cues: Sequence[Span]
    """The words and marks that make it this habit. Their scores are the habit's score."""
    detail: str = ""


_PART = rf"[\w{OBJECT}][\w{OBJECT}'/-]*+"
_NOT_AN_ITEM = (
    "(?!(?:and|or|but|so|not|then|which|who|where|when|while|if|because|though|although|however|too|as|such"
    "|for|like|including|especially|i|we|you|he|she|it|they|there|this|that|of course|said)\\b)"
)
_LIST = re.compile(
    rf"(?<![\w'/-]){_PART}"
    rf"(?P<middle>(?:, {_NOT_AN_ITEM}{_PART}(?: {_PART}){{0,4}}+(?=,)){{1,40}}+), (?:and|or) {_PART}"
)
_OPENING_PHRASE = re.compile(
    r"(?:if|when|while|once|after|before|although|because|since|with|without|by|for|in|on|at|as|from|to|unless)"
    r" [^,]*$|[\w-]+$"
)
_PARTICIPLE = re.compile(
    r", (?P<phrase>(?:thereby |thus |while |\w+ly )?"
    r"(?!(?:includ|dur|accord|regard|depend|exclud|assum|pend|morn|even|str|spr|br|miss|exist|remain|follow"
    r"|\w*th)ing\b)[a-z]{2,}ing) (?!and\b|or\b|is\b|are\b|was\b|were\b|of\b)[\w\ufffc]"
)
_OPENING_PARTICIPLE = re.compile(r"(?P<cue>By (?:\w+ly )?[a-z]{2,}ing) [^,]{5,120}, ")
_PILE = re.compile(
    r"\b(?:[Tt]he|[Aa]n?|[Ee]ach|[Ee]very|[Ii]ts|of|for|with|from|by|through) "
    r"(?P<pile>(?:[A-Za-z][\w-]*+(?<![^su]s) ){3,6}[A-Za-z][\w-]*+)"
    r"(?=[,.;:)]|$| (?:and|or|is|are|that|for|in|of)\b)"
)
_VERB_OR_ADVERB = re.compile(
    r"\w+(?:ed|ing|ly)|held|made|took|gave|kept|left|felt|told|said|got|ran|saw|found|brought|became|built"
    r"|make|take|give|keep|get|need|become|ahead|back|near|away"
)
_ABSTRACT = re.compile(r"\b[a-z]{3,}(?:tion|sion|ment|ity|ness|ance|ence|ship)\b(?!-)")
_NAMES_A_THING = frozenset(
    """function version session section question document comment argument element environment extension
    option station mention position condition exception application connection collection annotation
    expression permission instance sentence audience reference sequence statement segment fragment community
    university government department apartment implement experiment instrument business witness harness
    conference residence entrance distance science equipment television location portion edition
    evidence difference increment""".split()
)
_COMPOUND = re.compile(
    r"(?<![\w/.-])(?!(?i:re|pre|non|per|co|self|well)-)[A-Za-z][a-z]++(?:-[a-z]{2,}+)++(?![\w/-])"
)
_SLASHED = re.compile(rf"(?<![\w/.~:{OBJECT}-])[A-Za-z][A-Za-z-]++(?:/[A-Za-z][A-Za-z-]++)++(?![\w/]|\.\w)")
_USUAL_SLASHES = re.compile(
    r"and/or|his/her|he/she|[A-Z]+/[A-Z]+|(?:src|docs|cmd|pkg|lib|tests?|internal)/.*"
)
_CONTRAST = re.compile(r"\bnot (?:only|just|merely)\b(?=.{1,200}\bbut\b)|(?<=, )not(?= \w)|\brather than\b")
_DASH = re.compile(r"(?<=\S) ?— ?(?=\S)|(?<=\S) (?:–|--) (?=\S)")
_ASIDE = re.compile(r"(?<= )\((?:[^() ]++ ){3,}+[^() ]++\)")
_STOCK_OPENING = re.compile(
    r"(?:Additionally|Moreover|Furthermore|Ultimately|Overall|Notably|Importantly|Crucially|Essentially"
    r"|In (?:addition|conclusion|summary|essence)),"
)
_SEMICOLON = re.compile("; ")
_CLAUSE_BREAK = re.compile(r"[;:] | ?— ?")

_MOST_MARKS = 200
_LONG_LIST_ITEMS = 4
_PART_WORDS = 4
"""The fewest words on each side of a dash or semicolon that make it more than a label and its note."""
_ARTICLE_FREE_WORDS = 12
_MOST_SMALL_WORDS = 0.2
_UNLINKED_SENTENCES, _UNLINKED_WORDS = 3, 30


def quoted(words: Sequence[str]) -> str:
    """As a list in a sentence, of at most four different words."""
    *others, last = [f'"{word}"' for word in dict.fromkeys(words)][:4]
    return f"{', '.join(others)} and {last}" if others else last


def is_running_text(prose: Prose) -> bool:
    """False for pasted code, and for a block with so much markup that it is an index or a dump."""
    return len(prose.marks) <= _MOST_MARKS and not is_unfenced_code(prose)


def without_label(prose: Prose, span: Span) -> Span:
    """What follows the span's last bold label, such as "**Goal:**"."""
    start, end = span
    for mark in prose.marks:
        if mark.kind == "strong":
            colon = prose.text.find(": ", mark.end - 1, mark.end + 2)
            if span[0] < colon < end - 2:
                start = max(start, colon + 2)
    return start, end


def long_lists(prose: Prose, sentence: Span) -> Iterator[Use]:
    return (use for use, items in _lists(prose, sentence) if items >= _LONG_LIST_ITEMS)


def short_lists(prose: Prose, sentence: Span) -> Iterator[Use]:
    return (use for use, items in _lists(prose, sentence) if items < _LONG_LIST_ITEMS)


def _lists(prose: Prose, sentence: Span) -> Iterator[tuple[Use, int]]:
    if prose.text.count(",", *sentence) < 2:
        return
    for match in _LIST.finditer(prose.text, *sentence):
        clause, middle = _clause(prose, sentence, match.span()), match["middle"].split(", ")[1:]
        # In "If it rains, bring hats, and boots" the first comma ends an opening phrase and not an item.
        opened = _OPENING_PHRASE.match(prose.lower, clause[0], match.start("middle")) is not None
        items = len(middle) + (1 if opened or _starts_the_list(middle) else 2)
        # A list of names, figures or code is a record, and the writer has no other way to put it.
        if items >= 3 and 2 * sum(item[0].islower() for item in middle) > len(middle):
            yield Use(clause, [match.span()]), items


def _starts_the_list(middle: list[str]) -> bool:
    """Whether the list starts after the first comma, as in "It rained, causing delays, leaks, and rot"."""
    first, *others = (item.split() for item in middle)
    return first[0].endswith(("ing", "ed")) or len(first) > max(map(len, others), default=len(first)) + 1


def opening_participles(prose: Prose, sentence: Span) -> Iterator[Use]:
    if match := _OPENING_PARTICIPLE.match(prose.text, *sentence):
        yield Use(sentence, [match.span("cue")], f'It opens with "{match["cue"]}".')


def trailing_participles(prose: Prose, sentence: Span) -> Iterator[Use]:
    for match in _PARTICIPLE.finditer(prose.text, *sentence):
        start, end = _clause(prose, sentence, match.span("phrase"))
        before = prose.lower[start : match.start()]
        is_tail = before.count(" ") >= _PART_WORDS and not _OPENING_PHRASE.match(before)
        # After a short item or another word in -ing, this is one more item of a list.
        last = before.rpartition(", ")[2].split(" ")
        is_item = any(word.endswith("ing") for word in last[-4:]) or ("," in before and len(last) <= 3)
        if is_tail and not is_item and _is_whole(prose, phrase := (match.start("phrase"), end)):
            yield Use(phrase, [match.span()])


def word_piles(prose: Prose, sentence: Span) -> Iterator[Use]:
    for match in _PILE.finditer(prose.text, *sentence):
        words = match["pile"].split()
        is_name = not match["pile"].islower()
        has_verb = any(map(_VERB_OR_ADVERB.fullmatch, words))
        if not (is_name or has_verb) and SMALL_WORDS.isdisjoint(map(str.lower, words)):
            yield Use(match.span("pile"), [match.span()], f"This pile has {len(words)} words.")


def missing_articles(prose: Prose, sentence: Span) -> Iterator[Use]:
    words = WORD.findall(prose.lower, *sentence)
    bare = len(words) >= _ARTICLE_FREE_WORDS and ARTICLES.isdisjoint(words)
    # A list needs no articles, and is a habit of its own.
    plain = prose.text.count(",", *sentence) < 2 and not prose.text.count('"', *sentence)
    if bare and plain and sum(word in SMALL_WORDS for word in words) <= _MOST_SMALL_WORDS * len(words):
        yield Use(sentence, [sentence])


def abstract_nouns(prose: Prose, sentence: Span) -> Iterator[Use]:
    nouns = [m for m in _ABSTRACT.finditer(prose.text, *sentence) if m[0] not in _NAMES_A_THING]
    return _several(nouns, 3, sentence)


def compounds(prose: Prose, sentence: Span) -> Iterator[Use]:
    return _several(list(_COMPOUND.finditer(prose.text, *sentence)), 2, sentence)


def slashes(prose: Prose, sentence: Span) -> Iterator[Use]:
    pairs = [m for m in _SLASHED.finditer(prose.text, *sentence) if not _USUAL_SLASHES.fullmatch(m[0])]
    return _several(pairs, 1, sentence)


def contrasts(prose: Prose, sentence: Span) -> Iterator[Use]:
    for match in _CONTRAST.finditer(prose.text, *sentence):
        yield Use(_clause(prose, sentence, match.span()), [match.span()], f'It is made with "{match[0]}".')


def semicolons(prose: Prose, sentence: Span) -> Iterator[Use]:
    return _joined(prose, sentence, list(_SEMICOLON.finditer(prose.text, *sentence)))


def dashes(prose: Prose, sentence: Span) -> Iterator[Use]:
    return _joined(prose, sentence, list(_DASH.finditer(prose.text, *sentence)))


def asides(prose: Prose, sentence: Span) -> Iterator[Use]:
    return (Use(match.span(), [match.span()]) for match in _ASIDE.finditer(prose.text, *sentence))


def stock_openings(prose: Prose, sentence: Span) -> Iterator[Use]:
    if match := _STOCK_OPENING.match(prose.text, sentence[0]):
        yield Use(sentence, [match.span()], f'Here it is "{match[0][:-1]}".')


def unlinked_sentences(prose: Prose, sentence: Span) -> Iterator[Use]:
    """This is a habit of the whole paragraph, so it is reported with the last sentence only."""
    if sentence[1] < len(prose.text) or len(prose.words) < _UNLINKED_WORDS or prose.text.count(": ") > 1:
        return
    full = sum(length >= _PART_WORDS for length in prose.sentence_lengths)
    if full >= _UNLINKED_SENTENCES and LINKS.isdisjoint(prose.words):
        joins = [(start - 2, start + 1) for start, _ in prose.sentences[1:]]
        yield Use(without_label(prose, (0, len(prose.text))), joins)


def _several(matches: list[re.Match[str]], fewest: int, sentence: Span) -> Iterator[Use]:
    if len(words := dict.fromkeys(match[0] for match in matches)) >= fewest:
        yield Use(sentence, [match.span() for match in matches], f"It has {quoted([*words])}.")


def _joined(prose: Prose, sentence: Span, marks: list[re.Match[str]]) -> Iterator[Use]:
    start, end = sentence
    if marks:
        sides = prose.text.count(" ", start, marks[0].start()), prose.text.count(" ", marks[0].end(), end)
        if min(sides) + 1 >= _PART_WORDS:
            yield Use(sentence, [mark.span() for mark in marks])


def _clause(prose: Prose, sentence: Span, inside: Span) -> Span:
    """The part of the sentence between semicolons, colons and dashes that holds a span."""
    before = [mark.end() for mark in _CLAUSE_BREAK.finditer(prose.text, sentence[0], inside[0])]
    after = _CLAUSE_BREAK.search(prose.text, inside[1], sentence[1])
    clause = max(before, default=sentence[0]), after.start() if after else sentence[1]
    return clause if _is_whole(prose, clause) else sentence


def _is_whole(prose: Prose, span: Span) -> bool:
    """Whether the span leaves no bracket, quotation or markup half open."""
    (start, end), text = span, prose.text[slice(*span)]
    cuts_markup = any(mark.start < edge < mark.end for mark in prose.marks for edge in (start, end))
    return text.count("(") == text.count(")") and text.count('"') % 2 == 0 and not cuts_markup
