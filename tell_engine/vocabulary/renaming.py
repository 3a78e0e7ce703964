"""Gives one use of a wording a new name, in the same form, or says why it must be left to the writer."""

import re
from collections.abc import Container, Iterable
from typing import NamedTuple

from tell_engine.errors import TellError
from tell_engine.instruments.rules.fixes import (
    article_before,
    article_for,
    in_case_of,
    is_link_label,
    is_set_verbatim,
)
from tell_engine.instruments.rules.surroundings import identifier_cut_by, is_mentioned, is_name
from tell_engine.small_words import PREPOSITIONS
from tell_engine.text.formats import MARKDOWN
from tell_engine.text.prose import marks_touching
from tell_engine.text.tidy import tidy
from tell_engine.vocabulary.lemmas import forms, lemma
from tell_engine.vocabulary.occurrences import Occurrence, shown

_NAME = re.compile(r"[^\W_]+(?:[ '’-][^\W_]+){0,5}")
_TARGET = re.compile(r"""#([^\s#)\]"'<>]+)|[\[#]([^\[\]#|\n]+)[\]|]""")
"""What may point to a heading: `#the-gate`, `[The gate]` or `[[page#The gate]]`."""
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_LONG_COMPOUND = re.compile(r"\w+(?:-\w+){3,}|\d-\w+-")
_ABBREVIATION = re.compile(r"\d|[A-Z]{2}|\w\b")
_ENDS_IN_A_WORD = re.compile(r"\w $")
_BEFORE_A_PARTICIPLE = frozenset("- a an the not is are was were be been being has have had get gets".split())
_BEFORE_A_VERB = frozenset("to must should can cannot will may would could shall we you they".split())
_AFTER_A_VERB = frozenset("the a an it them its their".split())


class Renamed(NamedTuple):
    """A span of the source and its new text. It starts before the use if "a" or "an" changes too."""

    start: int
    end: int
    text: str
    name: str
    """The new name alone, in the form that it takes here."""
    doubt: str
    """Why the writer should look at it."""


def require_name(name: str) -> str:
    """Other characters have a meaning in some markup."""
    if not _NAME.fullmatch(name):
        raise TellError(f'"{name}" cannot be a new name: give up to six words, with only letters and digits')
    return name


def plain_form(name: str, use: Occurrence) -> str:
    """A writer who renames "Gates" may type "Checks", though the other uses need "check"."""
    written, last = use.prose.text[slice(*use.in_prose)], name.split()[-1]
    if last[1:].islower() and (ending := _ending(written.lower())) and ending == _ending(last.lower()):
        name = name.removesuffix(last) + in_case_of(last, lemma(last.lower()))
    return name.lower() if written[0].isupper() and name[1:].islower() else name


def link_targets(sources: Iterable[str]) -> set[str]:
    """Only their letters, since each site makes a heading's anchor in its own way."""
    return {_letters(anchor or label) for source in sources for anchor, label in _TARGET.findall(source)}


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text.replace("%20", "")).lower()


def obstacle(use: Occurrence, targets: Container[str] | None) -> str | None:
    """Why no new name can go here. Without `targets`, a link may point to any heading."""
    block, prose, document, (start, end) = use.block, use.prose, use.document, use.in_prose
    if use.in_block_quotation or is_mentioned(prose, start, end):
        return "it is quoted"
    if marks_touching(prose, "link", start, end) or is_link_label(start, block, document.source):
        return "it is in a link or in brackets"
    if identifier_cut_by(prose, start, end) or is_set_verbatim(use.span, document):
        return "it may be part of a path, an address or code"
    is_whole = tidy(document.source[slice(*use.span)])[0] == prose.text[start:end]
    if not (block.editable and is_whole) or use.span[0] < document.body_start:
        return "a change there could break the markup"
    if prose.kind == "heading" and (targets is None or document.format is not MARKDOWN):
        return "a link may point to this heading"
    if prose.kind == "heading" and targets and _letters(shown(prose, 0, len(prose.text))) in targets:
        return "a link points to this heading"
    return None


def renamed(use: Occurrence, old: str, new: str) -> Renamed | str:
    """`old` is the wording that was looked for. A string is the reason why `new` does not fit here."""
    prose, source, (start, end) = use.prose, use.document.source, use.in_prose
    spelt, written = ["", *forms(prose), ""], prose.text[start:end]
    before, after = spelt[use.first], spelt[use.last + 2]
    # In "hard gate", the new name "hard check" replaces both words.
    head, _, rest = new.partition(" ")
    if rest and head.lower() == before:
        new = rest
    elif new.lower() in (lemma(before), lemma(after)):
        return f'it would repeat "{new}"'
    ending = "" if written.lower() == old.lower() else _ending(written.lower())
    is_verb = ending in ("ed", "ing") or before in _BEFORE_A_VERB or after in _AFTER_A_VERB
    candidates = _inflected(
        new, ending, is_verb, before in _BEFORE_A_PARTICIPLE or prose.text[:start].endswith("-")
    )
    if not candidates:
        return f'"{written}" seems to be a verb here, and "{new}" is not one'
    text = in_case_of(written, candidates[0])
    if prose.kind == "heading" and written.istitle() and start:
        text = " ".join(word[0].upper() + word[1:] for word in text.split())

    doubt = ""
    if len(candidates) > 1 or (ending in ("ed", "ing") and not new.isalpha()):
        doubt = "the new name may need another form"
    elif is_name(prose, start, end) or any(
        m.start() <= start < m.end() for m in _LONG_COMPOUND.finditer(prose.text)
    ):
        doubt = "it may be part of a name"
    # The "A" of "Plan A" is no article.
    if (article := article_before(prose, start)) and not (
        article[1] == "A" and _ENDS_IN_A_WORD.search(prose.text, 0, article.start())
    ):
        if _ABBREVIATION.match(new):
            doubt = 'it may need the other of "a" and "an"'
        elif (needed := in_case_of(article[1], article_for(text))) != article[1]:
            if is_link_label(article.start(), use.block, source):
                return f'its "{article[1]}" is in a link'
            first, last = use.block.back(*article.span(1))
            return Renamed(first, use.span[1], needed + source[last : use.span[0]] + text, text, doubt)
    return Renamed(*use.span, text, text, doubt)


def _ending(written: str) -> str:
    """The kind of inflection, by its regular ending. "Ran" gives "ed", and "indices" gives "s"."""
    from lemminflect import getAllInflections

    for form in re.findall(r"\w+", written)[::-1]:
        if (base := lemma(form)) and base != form:
            if form.endswith("ing"):
                return "ing"
            return "s" if form.endswith("s") or form in getAllInflections(base).get("NNS", ()) else "ed"
    return ""


def _inflected(name: str, ending: str, is_verb: bool, is_participle: bool) -> list[str]:
    """The likeliest form first. There is none if a verb is needed and the name is known not to be one."""
    from lemminflect import getAllInflections, getInflection

    words = re.split("([ -])", name)
    # The first word changes in "points of entry" and "signed off", and otherwise the last.
    at = 0 if len(words) > 2 and words[2] in PREPOSITIONS else -1
    known = getAllInflections(words[at].lower())
    if is_verb and known and "VB" not in known:
        return []
    if not ending:
        return [name]
    past = ("VBN",) if is_participle else ("VBD", "VBN")
    plural = ("VBZ",) if is_verb or (known and "NN" not in known) else ("NNS",)
    found = []
    for tag in {"s": plural, "ed": past, "ing": ("VBG",)}[ending]:
        changed = words.copy()
        changed[at] = _form(words[at], getInflection(words[at].lower(), tag), ending)
        found.append("".join(changed))
    return list(dict.fromkeys(found))


def _form(word: str, spellings: tuple[str, ...], ending: str) -> str:
    """Keeps the word's own capitals, as in "APIs". The library may also list a noun as its own plural."""
    form = next((each for each in spellings if each != word.lower() or ending != "s"), word.lower())
    return word + form[len(word) :] if form.startswith(word.lower()) else in_case_of(word, form)
