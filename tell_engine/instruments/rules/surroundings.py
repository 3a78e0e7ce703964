"""What surrounds a match, which decides whether it is the writer's own wording and worth showing."""

import re

from tell_engine.small_words import LOWER_IN_TITLES
from tell_engine.text import OBJECT, Block, Document, Prose, Span, per_block
from tell_engine.text.offsets import last_before
from tell_engine.text.prose import Mark

# Paths, addresses, flags, variables, handles, tags and citation keys, whose words are not prose.

_PART = rf"[\w./\\@\#$%:=?&+{OBJECT}-]"
_IDENTIFIER = re.compile(
    rf"""  \[ (?: [\w ,]{{0,40}} -?@ | \^ ) [^\[\]]*+ \]                      # [see @key; @other], [^note]
         | (?: \$ | (?:\\\w++) (?:\[[^\[\]]*+\])? ) \{{ [^{{}}]*+ \}}         # ${{ name }}, \cite{{key}}
         | \{{ [^{{}}\s]++ \}} | [$%] \( [^()]*+ \)                          # {{name}}, $(name), %(name)s
         | < [\w-]++ >                                                     # <name>
         | (?<![^ (\[|/]) (?: --? | \+ ) [^\W\d] {_PART}*+                   # --flag
         | (?<!{_PART}) (?= {_PART}*? (?: [/\\@=] | [\#$%&] [^\W\d]          # a/b, a@b, a=b, #tag, $name
                                        | (?<!\.) \. \w | : [:\w] | \(\) ) ) # a.b, a::b, :name:, name()
           {_PART}++ (?:\(\))?""",
    re.VERBOSE,
)
# Finding a block's identifiers is slow. Most offsets are neither in the middle of a token nor near brackets.
_MID_TOKEN = re.compile(rf"{_PART}[.:?-]?+(?:{_PART}|\()|\(\)")
_OPENER = re.compile(r"[\[{<$%]")


@per_block
def identifiers(prose: Prose) -> list[Span]:
    """In order, and without the punctuation that follows them."""
    return [(m.start(), m.start() + len(m[0].rstrip(".:?-"))) for m in _IDENTIFIER.finditer(prose.text)]


@per_block
def _has_brackets(prose: Prose) -> bool:
    return _OPENER.search(prose.text) is not None


def identifier_cut_by(prose: Prose, start: int, end: int) -> Span | None:
    """The one that the span starts inside, or else ends inside. A rule may match a whole one, as "and/or"."""
    starts_mid_token = start and _MID_TOKEN.match(prose.text, start - 1)
    if starts_mid_token or _MID_TOKEN.match(prose.text, end - 1) or _has_brackets(prose):
        for offset in (start, end):
            if offset < (span := last_before(identifiers(prose), offset))[1]:
                return span
    return None


# Code that was pasted without a fence. Its semicolons and long names say nothing about a writer's style.

_SYNTAX = re.compile(r"\) ?\{|; ?\}|\w\([^()]{0,80}\)+;|[\w\]] [-+!=]?= [^;=]{1,60};")
_MIN_SIGNS = 2
_WORDS_A_SIGN = 40


def is_unfenced_code(prose: Prose) -> bool:
    return ";" in prose.text and _is_full_of_syntax(prose)


@per_block
def _is_full_of_syntax(prose: Prose) -> bool:
    # Every sign holds one of these characters, which are far quicker to find.
    if not any(map(prose.text.__contains__, ")}=")):
        return False
    return len(_SYNTAX.findall(prose.text)) >= max(_MIN_SIGNS, len(prose.words) / _WORDS_A_SIGN)


_MOST_MARKS = 200


def is_running_text(prose: Prose) -> bool:
    """False for pasted code, and for a block with so much markup that it is an index or a dump."""
    return len(prose.marks) <= _MOST_MARKS and not is_unfenced_code(prose)


@per_block
def running_sentences(prose: Prose) -> list[Span]:
    """Without their bold labels. Pasted code and dumps of markup have none."""
    if not is_running_text(prose):
        return []
    return [_without_label(prose, span) for span in prose.sentences] if prose.marks else prose.sentences


def _without_label(prose: Prose, span: Span) -> Span:
    """What follows the span's last bold label, such as "**Goal:**"."""
    start, end = span
    for mark in prose.marks:
        if mark.kind == "strong":
            colon = prose.text.find(": ", mark.end - 1, mark.end + 2)
            if span[0] < colon < end - 2:
                start = max(start, colon + 2)
    return start, end


# Help pages put the names of buttons, menus and settings in bold. That is a convention, and not emphasis.

_LONGEST_NAME, _LONGEST_VALUE = 5, 4
"""In words."""
_REACH = 30

_BEFORE_CONTROL = re.compile(
    r"""(?: \b (?: (?:click|tap|press|select|open|enable|disable|toggle|untick|tick|uncheck)(?:s|ing|ping)?
                 | choose | (?:go|navigate)\ to | (?:turn|switch)\ o(?:n|ff) | under )
            (?:\ on)? (?:\ the)?
          | [>›] ) \ \W? $""",
    re.VERBOSE,
)
_AFTER_CONTROL = re.compile(
    r"""\ (?: (?:button|tab|menu|icon|checkbox|dropdown|drop-down|dialog|pane|panel|toggle|slider|field|option
                |setting|window|screen|sidebar)\b
            | [>›] )""",
    re.VERBOSE,
)
_DESCRIBED = re.compile(
    r" (?:lets you|allows you|toggles|controls|sets|shows|hides|opens|displays|enables|disables|adjusts)\b"
)
_CONTINUES_PATH = re.compile(r" ?(?:→|->|>|›) ?|,? (?:and |or |then |and then )|, ")


@per_block
def emphatic_bold(prose: Prose) -> list[Mark]:
    """The bold spans that are not names of controls."""
    emphatic: list[Mark] = []
    control: Mark | None = None
    for mark in prose.marks:
        if mark.kind != "strong":
            continue
        follows_control = control and _CONTINUES_PATH.fullmatch(prose.lower, control.end, mark.start)
        if _could_be_a_name(prose, mark) and (follows_control or _is_used_as_a_control(prose, mark)):
            control = mark
        else:
            emphatic.append(mark)
    return emphatic


def bold_opening(prose: Prose) -> int:
    """Where the bold that opens the block ends, or 0. In lower case it is a changelog's scope."""
    if not prose.marks or prose.text[0].islower():
        return 0
    return next((mark.end for mark in emphatic_bold(prose) if mark.start == 0), 0)


@per_block
def is_fields(prose: Prose) -> bool:
    """A label and a short value, or several bold labels, as on a form. Sentences would be harder to scan."""
    label, colon, value = prose.text.partition(": ")
    if not colon or label.count(" ") >= _LONGEST_NAME:
        return False
    return value.count(" ") < _LONGEST_VALUE or sum(is_label(prose, mark) for mark in prose.marks) > 1


def is_label(prose: Prose, mark: Mark) -> bool:
    return mark.kind == "strong" and ":" in prose.text[mark.end - 1 : mark.end + 1]


def _could_be_a_name(prose: Prose, mark: Mark) -> bool:
    text = prose.text[mark.start : mark.end]
    steps = re.split("[→>›]", text)
    return not text[0].islower() and all(len(step.split()) <= _LONGEST_NAME for step in steps)


def _is_used_as_a_control(prose: Prose, mark: Mark) -> bool:
    """As in "click **Save**", "the **Files** tab" and "**Scale** controls the size"."""
    return bool(
        _BEFORE_CONTROL.search(prose.lower, max(0, mark.start - _REACH), mark.start)
        or _AFTER_CONTROL.match(prose.lower, mark.end)
        or (prose.text[mark.end - 1] not in ":." and _DESCRIBED.match(prose.lower, mark.end))
    )


# A phrase that is quoted or talked about is not a use of it.

_QUOTED = re.compile(
    r""" " (?<![\w"].) (?=\S) [^"]* (?:"|$)
      | ' (?<![\w'"].) (?=\w) (?:[^']|(?<=\w)'(?=\w)){1,200}+ (?<=\S) ' (?!\w)
      | « [^«»]* »""",
    re.VERBOSE,
)
_NAMED = re.compile(r"\b(?:the|a) (?:word|phrase|term|verb|noun|adjective|adverb) $|\bwords like $")
_SIGNS = ('"', "'", "«", " word ", " phrase ", " term ", "verb ", " noun ", " adjective ", "words like ")
"""Every match of the two patterns above holds one of these."""
_BEFORE_SPEECH = re.compile(r"""(?:^|[,.:!?…—–"] ?)$""")
_ENDS_SPEECH = re.compile(r"""[,.!?…—–-] ?["'»]+$""")

_bold_opening = per_block(bold_opening)


@per_block
def _quotations(prose: Prose) -> list[Span]:
    return [match.span() for match in _QUOTED.finditer(prose.text)]


@per_block
def _speeches(prose: Prose) -> list[Span]:
    """The quotations that someone says, as against phrases that are quoted inside a sentence."""
    return [
        (start, end)
        for start, end in _quotations(prose)
        if _BEFORE_SPEECH.search(prose.text, max(0, start - 3), start)
        and (_ENDS_SPEECH.search(prose.text, max(start, end - 3), end) or _is_left_open(prose, start, end))
    ]


def _is_left_open(prose: Prose, start: int, end: int) -> bool:
    """A speech that goes on in the next paragraph has no closing mark."""
    return prose.text[start] == '"' != prose.text[end - 1]


@per_block
def _named_by_italics(prose: Prose) -> set[Span]:
    """A phrase in italics is being discussed and not used. A whole sentence in italics is a use."""
    italics = {(mark.start, mark.end) for mark in prose.marks if mark.kind == "emphasis"}
    short = {span for span in italics if prose.text.count(" ", *span) < 4}
    return short.difference(prose.sentences) if short else short


@per_block
def _titles_in_italics(prose: Prose) -> list[Span]:
    italics = ((mark.start, mark.end) for mark in prose.marks if mark.kind == "emphasis")
    return sorted(span for span in italics if " " in (text := prose.text[slice(*span)]) and _is_title(text))


def _is_title(text: str) -> bool:
    words = [word for word in text.split() if word not in LOWER_IN_TITLES]
    return (
        text[0].isupper()
        and all(word[0].isupper() or word.isdigit() for word in words)
        and not text.isupper()
    )


def _is_within(spans: list[Span], start: int, end: int) -> bool:
    return end <= last_before(spans, start + 1)[1]


def is_name(prose: Prose, start: int, end: int) -> bool:
    """A name or a title: capitals in mid-sentence, as in "we deploy on Pivotal", or capitals in italics."""
    if prose.kind == "heading":
        return False
    words = prose.text[start:end]
    before = prose.text[max(0, start - 3) : start]
    follows_word = before.endswith(" ") and before[:-1].rstrip(",;")[-1:].islower()
    # A bold label, like a heading, is capitalised for style, so it is not a name.
    is_label = not words.isalpha() and end <= _bold_opening(prose)
    in_sentence = follows_word and not is_label and _is_title(words)
    return in_sentence or _is_within(_titles_in_italics(prose), start, end)


def is_quoted(prose: Prose, start: int, end: int) -> bool:
    return _is_within(_quotations(prose), start - 1, end)


def is_mentioned(prose: Prose, start: int, end: int, *, in_story: bool = False) -> bool:
    """In a story the writer wrote the characters' speech too, so words in it are used and not mentioned."""
    return _may_have_mentions(prose) and (
        (is_quoted(prose, start, end) and not (in_story and _is_within(_speeches(prose), start - 1, end)))
        or _NAMED.search(prose.lower, max(0, start - 20), start) is not None
        or (start, end) in _named_by_italics(prose)
    )


@per_block
def _may_have_mentions(prose: Prose) -> bool:
    """Few blocks do, and one look at the whole block is quicker than a look at each of its spans."""
    return any(map(prose.lower.__contains__, _SIGNS)) or any(mark.kind == "emphasis" for mark in prose.marks)


# Places where clipped wording is the convention. They change no score, only where a finding is shown.

_LABEL = re.compile(r"[A-Z][\w/-]*(?: [\w/-]+){0,2}:(?: |$)")
_CHECKBOXES = ("[ ] ", "[x] ", "[X] ")
_STEP_NUMBER = re.compile(r"\d[.)] +$")
_OBLIGATION = re.compile(r"\b(?:must|shall|should)\b")
_BANNED_CODE = re.compile(rf"\W*(?:never|not) {OBJECT}")


def is_checkbox(block: Block, document: Document) -> bool:
    return document.source.endswith(_CHECKBOXES, 0, block.span[0])


def layouts_at(block: Block, offset: int, document: Document) -> set[str]:
    """Empty in running prose. `offset` is in the block's prose."""
    prose, start = block.prose, block.span[0]
    before = document.source[max(0, start - 10) : start].rstrip("*_`[")
    holds = {
        "field": _LABEL.match(prose.text) and prose.sentence_at(offset)[0] == 0,
        "form": is_fields(prose),
        "checkbox": is_checkbox(block, document),
        "step": prose.kind == "item" and _STEP_NUMBER.search(before),
        "heading": prose.kind == "heading",
    }
    return {name for name, found in holds.items() if found}


def is_requirement(block: Block, offset: int) -> bool:
    """Whether the sentence says what must be done, or the words at `offset` rule out a piece of code."""
    prose = block.prose
    return _obliges(prose, prose.sentence_at(offset)) or bool(_BANNED_CODE.match(prose.lower, offset))


@per_block
def _obliges(prose: Prose, sentence: Span) -> bool:
    return _OBLIGATION.search(prose.lower, *sentence) is not None
