"""Decides whether a replacement is safe, needs a reader's judgement, or must not be offered at all."""

import re

from tell_engine.evidence import Suggestion
from tell_engine.instruments.rules.rulebook import Hit, Rulebook
from tell_engine.instruments.rules.surroundings import identifier_cut_by, is_quoted
from tell_engine.text import OBJECT, Block, Document, Prose, Span
from tell_engine.text.formats import MARKDOWN
from tell_engine.text.prose import WORD, marks_touching
from tell_engine.text.tidy import tidy

_REACH = 500
"""How many characters on each side of a finding are looked at."""

_ARTICLE = re.compile(r"(?<![\w'-])(an?) [^\w.,;:!?]*$", re.IGNORECASE)
_TAKES_AN = re.compile(
    r"(?!us[aeu]|u[bkrt][aeiou]|uni(?![mn])|unan|one\b|once|eu|ewe)[aeiou]|hon(?:es|o)|hour|heir"
)
_UNKNOWN_SOUND = re.compile(r"[^A-Za-z]|.[A-Z\d]|.\b")
_HARD_BREAK = re.compile(r"  [\r\n]")
_IN_BRACKETS = re.compile(r"\[[^\[\]]*$|\{[^{}]*$|<(?! )[^<>]*$")
_INLINE_TARGET = re.compile(r"[*_]*\]\(")
_IN_ELEMENT = re.compile(
    r"<(a|abbr|cite|dfn|kbd|q|samp|title|tt|var)\b(?:(?!</\1).)*$", re.IGNORECASE | re.DOTALL
)
_INDENT = re.compile(r" {4}| *\t")
_VERB_AFTER_A_NAME = re.compile(r" (?:is|was|has|had|does|did|will|would|can|could|says|said)\b")


def fixes_for(hit: Hit, document: Document, rulebook: Rulebook) -> tuple[str | None, Suggestion | None]:
    """The replacement that is safe, or else the one that a writer may choose in the editor."""
    rule, block = hit.rule, document.blocks[hit.block]
    prose = block.prose
    old = prose.text[hit.start : hit.end]
    new = rule.replacements.get(old.lower()) or rule.suggestions.get(old.lower())
    if not new or _would_damage(hit, document) or _repeats_a_neighbour(hit, prose, new):
        return None, None
    new = in_case_of(old, new)
    start, end = block.back(hit.start, hit.end)

    if article := article_before(prose, hit.start):
        needed = in_case_of(article[1], article_for(new))
        if _UNKNOWN_SOUND.match(new.capitalize() if old.isupper() else new) or OBJECT in article[0]:
            return None, Suggestion(start, end, new)
        if needed != article[1]:
            first, after = block.back(*article.span(1))
            if is_link_label(article.start(), block, document.source):
                return None, None
            return None, Suggestion(first, end, needed + document.source[after:start] + new)

    vouched_for = old.lower() in rule.replacements or _in_safe_phrase(hit, prose, rulebook)
    # The document may not really be a story, and then the quotation is someone else's words.
    vouched_for = vouched_for and not is_quoted(prose, hit.start, hit.end)
    if vouched_for and not _may_be_a_name(hit, prose) and not _may_be_verbatim(hit, document):
        return new, None
    return None, Suggestion(start, end, new)


def article_before(prose: Prose, offset: int) -> re.Match[str] | None:
    """Its first group is "a" or "an"."""
    return _ARTICLE.search(prose.text, max(0, offset - 20), offset)


def article_for(words: str) -> str:
    return "an" if _TAKES_AN.match(words.lower()) else "a"


def _would_damage(hit: Hit, document: Document) -> bool:
    """Links point at headings and labels by their words, and markup inside the phrase would be lost.

    In front matter, an apostrophe or a colon in the replacement could break the YAML.
    """
    block = document.blocks[hit.block]
    prose, written = block.prose, document.source[slice(*block.back(hit.start, hit.end))]
    return (
        prose.kind == "heading"
        or hit.block < document.first_in_body
        or tidy(written)[0] != prose.text[hit.start : hit.end]
        or OBJECT in prose.text[hit.start : hit.end]
        or _HARD_BREAK.search(written) is not None
        or identifier_cut_by(prose, hit.start, hit.end) is not None
        or is_link_label(hit.start, block, document.source)
    )


def is_link_label(offset: int, block: Block, source: str) -> bool:
    """Text in brackets counts too, since another file or another tool may define it."""
    links = marks_touching(block.prose, "link", offset, offset + 1)
    return _IN_BRACKETS.search(block.prose.text, max(0, offset - _REACH), offset) is not None or any(
        not _INLINE_TARGET.match(source, block.back(link.start, link.end)[1]) for link in links
    )


def _repeats_a_neighbour(hit: Hit, prose: Prose, new: str) -> bool:
    """Whether the replacement would repeat a nearby word, as in "careful and careful" or "to to"."""
    before = WORD.findall(prose.lower[max(0, hit.start - 60) : hit.start].rpartition(". ")[2])[-3:]
    after = WORD.findall(prose.lower[hit.end : hit.end + 60].partition(". ")[0])[:3]
    words = WORD.findall(new.lower())
    if len(words) == 1:
        return words[0].removesuffix("ly") in {word.removesuffix("ly") for word in before + after}
    return bool(words) and (before[-1:] == words[:1] or after[:1] == words[-1:])


def in_case_of(old: str, new: str) -> str:
    if old.isupper() and len(old) > 1:
        return new.upper()
    if " " in old and old.istitle():
        return " ".join(word.capitalize() for word in new.split())
    return new[0].upper() + new[1:] if old[0].isupper() else new


def _in_safe_phrase(hit: Hit, prose: Prose, rulebook: Rulebook) -> bool:
    """A capital after the phrase's first letter may belong to a title, so such a phrase does not count."""
    spans = (rulebook.match_before(prose, phrase, hit.rule, hit.start + 1) for phrase in hit.rule.safe_in)
    return any(hit.end <= end and prose.text[start + 1 : end].islower() for start, end in spans)


def _may_be_a_name(hit: Hit, prose: Prose) -> bool:
    """Whether the words have capitals that their sentence does not explain."""
    old = prose.text[hit.start : hit.end]
    start, end = prose.sentence_at(hit.start)
    before = prose.text[max(start, hit.start - _REACH) : hit.start]
    after = prose.text[hit.end : min(end, hit.end + _REACH)]
    if old.islower() or not any(word.islower() for word in WORD.findall(f"{before} {after}")):
        return False
    if old[1:] != old[1:].lower() or after[1:2].isupper():
        return True
    opens_clause = not WORD.search(before.rpartition(": ")[2])
    return " " not in old and bool(not opens_clause or _VERB_AFTER_A_NAME.match(after))


def _may_be_verbatim(hit: Hit, document: Document) -> bool:
    """A link's text is often a title, `__name__` a variable, and indented plain text a command."""
    block = document.blocks[hit.block]
    in_link = marks_touching(block.prose, "link", hit.start, hit.end)
    return bool(in_link) or is_set_verbatim(block.back(hit.start, hit.end), document)


def is_set_verbatim(span: Span, document: Document) -> bool:
    (start, end), source, lines = span, document.source, document.lines
    return (
        (source.endswith("__", 0, start) and source.startswith("__", end))
        or _IN_ELEMENT.search(source, max(0, start - _REACH), start) is not None
        or (
            document.format is not MARKDOWN
            and _INDENT.match(source, lines.starts[lines.locate(start)[0]]) is not None
        )
    )
