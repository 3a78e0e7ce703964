"""Sentences that are too long, or one of a run of contrasts."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator

from tell_engine.choices import Choices
from tell_engine.evidence import Finding, LazySpans, Tell
from tell_engine.instruments.rules.surroundings import is_mentioned, is_quoted, running_sentences
from tell_engine.text import Document, Prose, Span, per_block
from tell_engine.text.prose import WORD

LONG_SENTENCE = Tell(
    "clarity.long-sentence",
    "This sentence is too long to follow in one reading.",
    "A reader has to hold the start of a sentence in mind until it ends. Past about 40 words, most have to "
    "go back and read it again.",
    "Split it into sentences that each make one point.",
    shown="with-evidence",
)

_LONG_WORDS = 40
_MOST_COLONS = 2
"""With more, the text is a run of fields such as "Status: open", on lines that Markdown has joined."""


def find_long_sentences(document: Document, choices: Choices, blocks: Collection[int]) -> Iterator[Finding]:
    for index, sentences in document.parts.found(_long_sentences):
        for span, words in sentences if index in blocks else ():
            yield Finding(
                LONG_SENTENCE, *document.blocks[index].back(*span), 0.0, False, f"It has {words} words."
            )


@per_block
def _long_sentences(prose: Prose) -> list[tuple[Span, int]]:
    if len(prose.words) < _LONG_WORDS:
        return []
    return [
        ((start, end), words)
        for start, end in running_sentences(prose)
        if prose.text.count(" ", start, end) + 1 >= _LONG_WORDS
        and (words := sum(bool(WORD.search(word)) for word in prose.text[start:end].split())) >= _LONG_WORDS
        and prose.text.count(": ", start, end) <= _MOST_COLONS
        # A full stop inside means that the sentence splitter ran two sentences together.
        and ". " not in prose.text[start:end].replace("e.g. ", "").replace("i.e. ", "")
        and not is_quoted(prose, start + 1, end - 1)
    ]


CONTRAST_RUN = Tell(
    "clarity.contrast-run",
    'The text keeps making its points as "X, not Y".',
    "Each contrast asks the reader to picture something and then discard it. One can prevent a real "
    "misunderstanding, but several in a row bury what is true under what is not.",
    "Keep each contrast that is a warning or a limit, or that corrects what a reader would assume. Cut the "
    'others. For example, "The limit is a guide, not a rule" could become "The limit is only a guide".',
    shown="as-step",
)

_CONTRAST = re.compile(
    r"(?<=[\w\ufffc)\"])(?:, | ?— ?)"
    r"(?P<denial>not (?!only\b|yet\b|to mention|least\b|even\b|that\b|sure\b|at all|to be|\w+ing\b)"
    r"[^,;:—()]{1,80}?)(?= ?[,;:—()]|[.!?]?$)"
)
_OPENINGS = (", not ", "— not ", "—not ")
"""Far quicker to look for than a whole contrast."""
_RUN, _WITHIN_WORDS = 3, 300


def find_contrast_run(document: Document, choices: Choices, blocks: Collection[int]) -> Iterator[Finding]:
    """One finding for the whole document, at the start of its longest run."""
    found = document.parts.found(_contrasts, document.genre == "story")
    uses = [(index, *contrast) for index, contrasts in found if index in blocks for contrast in contrasts]
    words_before = (document.lengths.cumsum() - document.lengths).tolist()
    positions = [words_before[index] + word for index, word, _ in uses]
    runs = [bisect_right(positions, word + _WITHIN_WORDS) - first for first, word in enumerate(positions)]
    if (longest := max(runs, default=0)) < _RUN:
        return
    detail = f"It does so {longest} times within {_WITHIN_WORDS} words"
    detail += f", and {len(uses)} times in all." if len(uses) > longest else "."
    places = LazySpans(lambda: (document.blocks[index].back(*span) for index, _, span in uses))
    index, _, span = uses[runs.index(longest)]
    yield Finding(CONTRAST_RUN, *document.blocks[index].back(*span), 0.0, False, detail, occurrences=places)


@per_block
def _contrasts(prose: Prose, in_story: bool) -> list[tuple[int, Span]]:
    """The first denial of each sentence, with how many words of the block come before it."""
    if not any(map(prose.text.__contains__, _OPENINGS)) or prose.kind not in ("paragraph", "item"):
        return []
    return [
        (bisect_right(prose.word_spans, (match.start(), 0)), match.span("denial"))
        for sentence in prose.sentences
        if (match := _CONTRAST.search(prose.text, *sentence))
        and not is_mentioned(prose, *match.span("denial"), in_story=in_story)
    ]
