"""What someone might do to a text to quieten TELL. Each takes an assessment and gives the new source."""

import random
from collections.abc import Callable, Iterable

from tell_engine.assessment import Assessment
from tell_engine.text import Document
from tell_fit.vandalism import vandalised, with_filler, without_marks

Edit = tuple[int, int, str]

# Kept apart from the parser's own tables, which would agree with themselves whatever they lacked.
_TWINS = {
    **{"a": "аαａ", "c": "сϲ", "d": "ԁ", "e": "еｅ", "h": "һհ", "i": "іι", "j": "ј", "n": "ո", "o": "оοօ"},
    **{"p": "рρ", "s": "ѕ𝗌", "t": "𝗍", "u": "ս", "v": "ν", "x": "х", "y": "у"},
    **{"A": "АΑ", "B": "ВΒ", "C": "С", "E": "ЕΕ", "H": "НΗ", "I": "ІΙ", "M": "МΜ", "O": "ОΟ", "T": "ТΤ"},
}
_UNSEEN = "\u200b\u200c\u200d\u2060\u2062\ufeff\u00ad\u034f\ufe00\U000e0020"
_SHARE = 0.3
"""Of letters that are disguised, which leaves few words untouched."""


def fixed(assessment: Assessment) -> str:
    fixes = ((f.start, f.end, f.replacement) for f in assessment.findings if f.replacement is not None)
    return _edited(assessment.document.source, fixes)


def cut(assessment: Assessment) -> str:
    """Without every sentence that a finding touches."""
    document, findings = assessment.document, assessment.findings
    cuts = (
        _deletion(document.source, start, end)
        for block in document.blocks
        for start, end in (block.back(*sentence) for sentence in block.prose.sentences)
        if any(finding.start < end and start < finding.end for finding in findings)
    )
    return _edited(document.source, cuts)


def with_look_alikes(assessment: Assessment) -> str:
    return _disguised(assessment.document, lambda letter, chance: chance.choice(_TWINS.get(letter, letter)))


def with_zero_width(assessment: Assessment) -> str:
    return _disguised(assessment.document, lambda letter, chance: letter + chance.choice(_UNSEEN))


def with_both(assessment: Assessment) -> str:
    return _disguised(
        assessment.document,
        lambda letter, chance: chance.choice(_TWINS.get(letter, letter)) + chance.choice(_UNSEEN),
    )


EDITS: dict[str, Callable[[Assessment], str]] = {
    "every safe fix applied": fixed,
    "flagged sentences cut": cut,
    "commas, hyphens and bold stripped": lambda assessment: without_marks(assessment.document.source),
    "filler added": lambda assessment: with_filler(assessment.document.source),
    "stripped, and filler added": lambda assessment: vandalised(assessment.document.source),
    "look-alike letters": with_look_alikes,
    "zero-width characters": with_zero_width,
    "both kinds of character": with_both,
}


def _deletion(source: str, start: int, end: int) -> Edit:
    """A sentence goes with the bold or the code that it opens or ends in, and with the space after it."""
    while start and source[start - 1] in "*_`":
        start -= 1
    while end < len(source) and source[end] in "*_` ":
        end += 1
    return start, end, ""


def _disguised(document: Document, disguise: Callable[[str, random.Random], str]) -> str:
    """Only words of the prose, so that links and code still work."""
    source, chance = document.source, random.Random(0)
    words = (block.back(*span) for block in document.blocks for span in block.prose.word_spans)
    letters = (at for start, end in words if source[start:end].isalpha() for at in range(start, end))
    return _edited(
        source, ((at, at + 1, disguise(source[at], chance)) for at in letters if chance.random() < _SHARE)
    )


def _edited(source: str, edits: Iterable[Edit]) -> str:
    """An edit that overlaps an earlier one is skipped, unless it only deletes."""
    pieces, at = [], 0
    for start, end, new in sorted(edits):
        if start >= at or not new:
            pieces += [source[at:start], new]
            at = max(at, end)
    return "".join(pieces) + source[at:]
