"""Tells of structure, which no pattern can express. A rule names one with `structure:`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from tell_engine.instruments.rules.surroundings import bold_opening
from tell_engine.text import Prose, Span
from tell_engine.text.prose import WORD

_BEAT_WORDS = 9
"""The most words in a sentence that counts for anaphora. Longer ones share an opening by accident."""
_FULL_SENTENCE_WORDS = 8
_LABEL_WORDS = 4
_STACK_COMMAS = 3
_STACK_PHRASE_WORDS = 4
_STACK_WORDS = 7

_TWO_WORDS = re.compile(r"[A-Z][a-z'-]* [a-z][a-z'-]+\.")
_INFLECTED = re.compile(r"[^siu']s$")
_PLAIN_WORDS = re.compile(r"[a-z']+(?: [a-z']+){0,5}")
_STRESSED = frozenset("actually really very truly absolutely definitely extremely everything".split())
_NEVER_CODE = frozenset("the your our their very really should".split())
_SIGNS_OF_A_VERB = frozenset(
    """a an the this that these those it its they their we our you your i my he his she her
    is are was were be been has have had do does did will would can could may might must shall should
    it's that's there's isn't aren't don't doesn't
    of to in on at by for from with as into if when which who not
    add use run keep check include includes included cover covers support supports""".split()
)


def anaphora(prose: Prose) -> Iterator[Span]:
    """Three short sentences running with the same two opening words, which are marked in the third."""
    if prose.text.count(". ") < 2:
        return
    for opening, run in groupby(prose.sentences, key=lambda sentence: _beat_opening(prose, *sentence)):
        starts = [start for start, _ in run]
        if opening and len(starts) >= 3:
            yield starts[2], starts[2] + len(opening)


def _beat_opening(prose: Prose, start: int, end: int) -> str:
    words = prose.lower[start:end].split(" ", _BEAT_WORDS)
    is_beat = 2 < len(words) <= _BEAT_WORDS and words[-1].endswith(".")
    return " ".join(words[:2]) if is_beat and all(map(WORD.fullmatch, words[:2])) else ""


def punch_fragment(prose: Prose) -> Iterator[Span]:
    """Two words standing as a sentence, straight after a full one."""
    if ". " in prose.text and _TWO_WORDS.search(prose.text):
        for (before, _), (start, end) in pairwise(prose.sentences):
            follows_full = prose.text.count(" ", before, start) >= _FULL_SENTENCE_WORDS
            if follows_full and prose.text[start - 2] == "." and _TWO_WORDS.fullmatch(prose.text, start, end):
                yield start, end


def noun_stack(prose: Prose) -> Iterator[Span]:
    """A sentence of short phrases between commas, with none of the small words that a verb brings."""
    if prose.text.count(",") >= _STACK_COMMAS and "." in prose.text:
        yield from (span for span in prose.sentences if _is_noun_stack(prose.text[slice(*span)]))


def _is_noun_stack(sentence: str) -> bool:
    if not sentence.endswith(".") or sentence.count(",") < _STACK_COMMAS:
        return False
    phrases = [phrase.split() for phrase in sentence.split(",")]
    if max(map(len, phrases)) > _STACK_PHRASE_WORDS or _opens_with_a_clause(phrases):
        return False
    words = WORD.findall(sentence)
    # Names, citations and figures are lists of nouns by nature.
    ordinary = sum(word.islower() for word in words)
    return ordinary >= max(_STACK_WORDS, len(words) - 2) and _SIGNS_OF_A_VERB.isdisjoint(
        map(str.lower, words)
    )


def _opens_with_a_clause(phrases: list[list[str]]) -> bool:
    """Whether the first phrase holds a subject and a verb, as "Reports omit names, dates, ..." does.

    A noun that describes another is seldom plural, so a word in -s before the last is a subject or a verb.
    A first phrase that is much longer than the next has more in it than the list's first item.
    """
    first, second = phrases[:2]
    has_verb = len(first) > 2 and any(map(_INFLECTED.search, first[:-1]))
    return has_verb or len(first) >= len(second) + 2


def backtick_emphasis(prose: Prose) -> Iterator[Span]:
    """Code spans that hold plain English, which no identifier or command would."""
    for mark in prose.marks:
        if mark.kind == "code" and _PLAIN_WORDS.fullmatch(mark.code):
            words = mark.code.split()
            if mark.code in _STRESSED or (len(words) > 1 and not _NEVER_CODE.isdisjoint(words)):
                yield mark.start, mark.end


def bold_label(prose: Prose) -> Iterator[Span]:
    """A few bold words and a colon, like a field of a form."""
    end = bold_opening(prose)
    is_label = 0 < end < len(prose.text) - 1 and ":" in prose.text[end - 1 : end + 1]
    if is_label and prose.text.count(" ", 0, end) < _LABEL_WORDS:
        yield 0, end


def bold_sentence(prose: Prose) -> Iterator[Span]:
    """A whole sentence in bold, which the rest of the block goes on to explain."""
    end = bold_opening(prose)
    is_sentence = 0 < end < len(prose.text) and prose.text[end - 1] == "."
    if is_sentence and prose.text.count(" ", 0, end) >= _LABEL_WORDS:
        yield 0, end


_CHATBOT_PARAMETER = re.compile(
    r"""[?&] (?:utm_source|referrer) =
        (?: chatgpt\.com | chat\.openai\.com | openai | copilot\.com | copilot\.microsoft\.com
          | perplexity (?:\.ai)? | claude\.ai | gemini\.google\.com | grok\.com )
        (?! [\w%-] | \.\w )""",
    re.VERBOSE | re.IGNORECASE,
)


def tracked_links(prose: Prose) -> Iterator[Span]:
    """The text of each such link, or the address itself where it stands bare."""
    for mark in prose.marks:
        if mark.kind == "address" and _CHATBOT_PARAMETER.search(mark.code):
            yield mark.start, mark.end


# Lists that are more regular than people make them.

_MARKED_WORDS = 4
_EVEN_ITEMS = 4
_EVEN_WORDS = 6
"""Shorter items are names or labels, which come out even by themselves."""
_EVEN_SPREAD = 1.2


def _first_words(prose: Prose) -> Span:
    return 0, len(" ".join(prose.text.split(" ")[:_MARKED_WORDS]))


def bold_lead_ins(items: Sequence[Prose]) -> Iterator[tuple[int, Span]]:
    """Three items or more, each of which opens in bold and goes on in plain type."""
    if len(items) >= 3 and all(0 < bold_opening(item) < len(item.text) for item in items):
        yield 0, (0, bold_opening(items[0]))


def even_bullets(items: Sequence[Prose]) -> Iterator[tuple[int, Span]]:
    """The longest item is hardly longer than the shortest."""
    if len(items) >= _EVEN_ITEMS and all(len(item.words) >= _EVEN_WORDS for item in items):
        lengths = [len(item.text) for item in items]
        if max(lengths) <= _EVEN_SPREAD * min(lengths):
            yield 0, _first_words(items[0])


def list_of_three(items: Sequence[Prose]) -> Iterator[tuple[int, Span]]:
    if len(items) == 3:
        yield 0, _first_words(items[0])


IN_BLOCKS: dict[str, Callable[[Prose], Iterable[Span]]] = {
    "anaphora": anaphora,
    "backtick-emphasis": backtick_emphasis,
    "bold-label": bold_label,
    "bold-sentence": bold_sentence,
    "noun-stack": noun_stack,
    "punch-fragment": punch_fragment,
    "tracked-link": tracked_links,
}
"""Each gives spans of one block."""

IN_LISTS: dict[str, Callable[[Sequence[Prose]], Iterable[tuple[int, Span]]]] = {
    "bold-lead-ins": bold_lead_ins,
    "even-bullets": even_bullets,
    "list-of-three": list_of_three,
}
"""Each takes a list's items, and gives spans with the number of the item that they are in.

Each marks only a list's first item, which keeps a rule's hits in the order of their blocks.
"""
