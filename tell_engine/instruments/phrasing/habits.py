"""The habits of phrasing that a writer can recognise and change, such as a list or a clause after a dash."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from tell_engine.evidence import Shown, Tell
from tell_engine.instruments.rules.surroundings import is_mentioned, running_sentences
from tell_engine.text import OBJECT, Prose, Span, per_block

RULE = "phrasing.passage"

_RATIONALE = (
    "The phrasing model scores a paragraph's common words, their order and its punctuation, and ignores its "
    "subject. This habit is looked for in the paragraphs that it scores highest."
)
_LONGEST_SENTENCE = 2000
"""Characters. Anything longer is text without full stops, whose clauses cannot be found."""
_PART_WORDS = 4
"""The fewest words on each side of a dash or semicolon that make it more than a label and its note."""


@dataclass(frozen=True, kw_only=True)
class Habit(Tell):
    """All habits share one rule id, so one switch or comment silences them all. `name` tells them apart."""

    id: str = RULE
    rationale: str = _RATIONALE
    shown: Shown = "as-step"
    name: str
    find: Callable[[str], Iterator[Span]] = field(compare=False)
    """Gives the words or marks in one sentence that make it this habit."""


@per_block
def uses_in(prose: Prose, in_story: bool) -> list[tuple[Habit, Span]]:
    """Each sentence that has a habit in the writer's own words, and not only in a quotation."""
    return [
        (habit, (start, end))
        for start, end in running_sentences(prose)
        if end - start <= _LONGEST_SENTENCE
        for habit in HABITS
        if any(
            not is_mentioned(prose, start + first, start + past, in_story=in_story)
            for first, past in habit.find(prose.text[start:end])
        )
    ]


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
_CLAUSE_BREAK = re.compile(r"[;:] | ?— ?")


def _lists(sentence: str) -> Iterator[Span]:
    for match in _LIST.finditer(sentence) if sentence.count(",") > 1 else ():
        middle = match["middle"].split(", ")[1:]
        # In "If it rains, bring hats, and boots" the first comma ends an opening phrase and not an item.
        has_three = len(middle) > 1 or not _OPENING_PHRASE.match(_clause_to(match.start("middle"), sentence))
        # A list of names, figures or code is a record, and the writer has no other way to put it.
        if has_three and 2 * sum(item[0].islower() for item in middle) > len(middle):
            yield match.span()


_PARTICIPLE = re.compile(
    r", (?:thereby |thus |while |\w+ly )?"
    r"(?!(?:includ|dur|accord|regard|depend|exclud|assum|pend|morn|even|str|spr|br|miss|exist|remain|follow"
    r"|\w*th)ing\b)[a-z]{2,}ing (?!and\b|or\b|is\b|are\b|was\b|were\b|of\b)[\w\ufffc]"
)


def _trailing_participles(sentence: str) -> Iterator[Span]:
    for match in _PARTICIPLE.finditer(sentence):
        before = _clause_to(match.start(), sentence)
        is_tail = before.count(" ") >= _PART_WORDS and not _OPENING_PHRASE.match(before)
        # After a short item or another word in -ing, this is one more item of a list.
        last = before.rpartition(", ")[2].split(" ")
        is_item = any(word.endswith("ing") for word in last[-4:]) or ("," in before and len(last) <= 3)
        if is_tail and not is_item:
            yield match.span()


def _clause_to(offset: int, sentence: str) -> str:
    return _CLAUSE_BREAK.split(sentence[:offset])[-1].lower()


_ABSTRACT = re.compile(r"\b[a-z]{3,}(?:tion|sion|ment|ity|ness|ance|ence|ship)\b(?!-)")
_NAMES_A_THING = frozenset(
    """function version session section question document comment argument element environment extension
    option station mention position condition exception application connection collection annotation
    expression permission instance sentence audience reference sequence statement segment fragment community
    university government department apartment implement experiment instrument business witness harness
    conference residence entrance distance science equipment television location portion edition
    evidence difference increment""".split()
)


def _abstract_nouns(sentence: str) -> Iterator[Span]:
    nouns = {noun[0]: noun.span() for noun in _ABSTRACT.finditer(sentence) if noun[0] not in _NAMES_A_THING}
    if len(nouns) >= 3:
        yield from nouns.values()


def _joins(marks: re.Pattern[str], sentence: str) -> Iterator[Span]:
    if mark := marks.search(sentence):
        sides = sentence[: mark.start()], sentence[mark.end() :]
        if all(len(side.split()) >= _PART_WORDS for side in sides):
            yield mark.span()


HABITS = (
    Habit(
        name="list",
        find=_lists,
        message="Sentences reel off lists of three or more things. Keep the items that the reader needs.",
        advice="Keep a list where each item is a separate fact. Where the items overlap or are only there "
        'for the rhythm, keep one. For example, "It is quick, fast, and speedy" could become "It is fast".',
    ),
    Habit(
        name="trailing-participle",
        find=_trailing_participles,
        message='Phrases with an "-ing" verb are tacked on after a comma. Give each a subject, or cut it.',
        advice="Make the phrase a clause with its own subject, or cut it if it only comments. For example, "
        '"We cache the page, making it load faster" could become "We cache the page, so it loads faster".',
    ),
    Habit(
        name="abstract-nouns",
        find=_abstract_nouns,
        message="Sentences lean on abstract nouns, which hide who does what. Use verbs instead.",
        advice='Turn the nouns back into verbs, and say who acts if you know. For example, "Validation '
        'precedes deployment" could become "We validate it before we deploy it".',
    ),
    Habit(
        name="semicolon",
        find=partial(_joins, re.compile("; ")),
        same_as=("compressed.semicolon",),
        message="Semicolons pack two statements into one sentence. Use a full stop.",
        advice='Write two sentences. Join them with "because", "so" or "but" only if that is how they are '
        'related. For example, "Logs rotate daily; old ones are deleted" could become "Logs rotate daily. '
        'Old ones are deleted".',
    ),
    Habit(
        name="dash",
        find=partial(_joins, re.compile("—| (?:–|--) ")),
        message="Dashes add one thought to another. Use a full stop.",
        advice='Give the thought its own sentence. For example, "We kept the old API — some clients still '
        'call it" could become "We kept the old API. Some clients still call it". If two dashes '
        "enclose an aside, use brackets instead.",
    ),
)

PHRASE = Tell(
    RULE,
    "A habit of phrasing makes this paragraph read like a model's.",
    f"{_RATIONALE} The habits are {', '.join(habit.name for habit in HABITS)}.",
    "Follow the advice that comes with the step. Each habit has its own, with an example.",
    shown="as-step",
)
"""The rule as the settings and `tell explain` know it."""
