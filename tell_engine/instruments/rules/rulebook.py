"""Finds where rules fire. One look at a block's words picks the few phrases worth trying on it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tell_engine.instruments.rules.packs import KINDS, Pack, Rule
from tell_engine.instruments.rules.pattern_limits import PATTERN_SECONDS, TimeLimit
from tell_engine.instruments.rules.phrases import LONG_BLOCK, Phrase, PhraseChecker, spans_in_long_block
from tell_engine.instruments.rules.structures import IN_BLOCKS, IN_LISTS
from tell_engine.instruments.rules.surroundings import (
    identifier_cut_by,
    is_mentioned,
    is_name,
    is_unfenced_code,
)
from tell_engine.text import OBJECT, Document, Prose, Span, parse, per_block
from tell_engine.text.offsets import last_before

_UNTIMED = 2000
"""Characters. Our own patterns are quick on so few, and reading the clock would take longer than they do."""

_SHORT = 6
"""A match of up to this many words counts as one phrase. A longer match can contain other tells."""

_OVERLAPS = 4
"""How many earlier matches one match is compared with."""

_MACHINE_TOKEN = re.compile(r"[A-Za-z][:_]?\d|[A-Za-z]_[A-Za-z]")
"""A pattern that matches the like of `turn0search1` is looking for identifiers, so it may fire in one."""


class Hit(NamedTuple):
    """A span of one block's prose."""

    rule: Rule
    block: int
    start: int
    end: int


_Match = tuple[Rule, int, int]


class Rulebook:
    """The rules in force, indexed. No rule fires on an allowed term."""

    def __init__(
        self, packs: Sequence[Pack], wanted: Callable[[Rule], bool], allowed: Iterable[str] = ()
    ) -> None:
        self.packs = packs
        self.rules = [rule for pack in packs for rule in pack.rules if wanted(rule)]
        self._order = {rule: index for index, rule in enumerate(self.rules)}
        self._allowed = tuple(_allowed_phrases(allowed))
        self._time_limit = TimeLimit(PATTERN_SECONDS)
        self._by_cue: dict[str, list[tuple[Rule, Phrase]]] = defaultdict(list)
        """A phrase is listed under its rarest words, one of which is in every match."""
        for rule in self.rules:
            for phrase in rule.phrases:
                for cue in phrase.needed[0] if phrase.needed else [""]:
                    self._by_cue[cue].append((rule, phrase))
        self._cues = frozenset(self._by_cue)
        self._patterns = {key: self._cued_patterns(*key) for key in product(KINDS, (True, False))}
        self._in_blocks = [(r, IN_BLOCKS[r.structure]) for r in self.rules if r.structure in IN_BLOCKS]
        self._in_lists = [(r, IN_LISTS[r.structure]) for r in self.rules if r.structure in IN_LISTS]
        # A character may say "Great question!", and that is not a leftover from a chatbot.
        self._of_assistants = {rule for pack in packs if pack.group == "manners" for rule in pack.rules}

    def _cued_patterns(self, kind: str, is_ascii: bool) -> list[tuple[str, Rule]]:
        """The cues to look for in one kind of block. Most blocks are ASCII, and half the cues are not."""
        rules = [rule for rule in self.rules if rule.pattern and kind in rule.kinds]
        return [(cue, rule) for rule in rules for cue in rule.cues or [""] if cue.isascii() or not is_ascii]

    def hits(self, document: Document) -> Sequence[Hit]:
        """Remembered for as long as the document lives, since the packs and the judge both ask."""
        return document.measure(self._hits)

    def _hits(self, document: Document) -> list[Hit]:
        genre = document.genre
        hits = document.parts.located(self._in_part, genre == "story")
        for indices, items in zip(document.lists, document.list_parts, strict=True):
            hits += [Hit(rule, indices[item], *span) for rule, item, span in items.measure(self._in_list)]
        return [hit for hit in hits if genre not in hit.rule.except_in] if genre else hits

    def _in_part(self, blocks: Sequence[Prose], first: int, in_story: bool) -> list[Hit]:
        return [
            Hit(rule, index, start, end)
            for index, prose in enumerate(blocks, first)
            for rule, start, end in _matches(prose, self, in_story)
        ]

    def _in_list(self, items: Sequence[Prose]) -> list[tuple[Rule, int, Span]]:
        return [
            (rule, item, span)
            for rule, find in self._in_lists
            for item, span in find(items)
            if not self._excused(items[item], rule, *span) and not self._is_allowed(items[item], *span)
        ]

    def search(self, prose: Prose, in_story: bool = False) -> list[_Match]:
        """Every match in one block. Where two rules match the same words, only one is kept."""
        self._time_limit.allow_for(prose.text)
        found = [
            (rule, start, end)
            for rule, spans in self._candidates(prose)
            for start, end in spans
            if self._stands(prose, rule, start, end, in_story)
        ]
        if len(found) > 1:
            found = _without_clashes(prose, sorted(found, key=lambda m: (m[1], -m[2], self._order[m[0]])))
        # This comes last, or allowing a match would bring out the one that it had hidden.
        return [match for match in found if not self._is_allowed(prose, *match[1:])]

    def _candidates(self, prose: Prose) -> Iterator[tuple[Rule, Iterable[Span]]]:
        lower, kind, words = prose.lower, prose.kind, {"", *prose.words}
        for rule, phrase in {entry for cue in words & self._cues for entry in self._by_cue[cue]}:
            if kind in rule.kinds and phrase.sign in lower and phrase.could_match(words):
                yield rule, self._phrase_spans(prose, phrase, rule)
        for rule in {rule for cue, rule in self._patterns[kind, lower.isascii()] if cue in lower}:
            yield rule, self._pattern_spans(rule, prose.text)
        for rule, find in self._in_blocks:
            if kind in rule.kinds:
                yield rule, find(prose)

    def _phrase_spans(self, prose: Prose, phrase: Phrase, rule: Rule | None) -> list[Span]:
        """`rule` is None for an allowed term."""
        if rule and rule.shipped:
            if len(prose.text) > LONG_BLOCK:
                return spans_in_long_block(prose, phrase)
            return [match.span() for match in phrase.pattern.finditer(prose.lower)]
        name = f"a phrase of {rule.id}" if rule else f"term {self._allowed.index(phrase) + 1} of allow"
        return self._time_limit.spans(phrase.stoppable_pattern, prose.lower, name)

    def _pattern_spans(self, rule: Rule, text: str) -> list[Span]:
        if rule.shipped and len(text) <= _UNTIMED:
            return [match.span(rule.marked_group) for match in rule.compiled.finditer(text)]
        return self._time_limit.spans(rule.compiled, text, f"the pattern of {rule.id}", rule.marked_group)

    def _stands(self, prose: Prose, rule: Rule, start: int, end: int, in_story: bool) -> bool:
        if start == end or (rule.opens == "block" and start):
            return False
        if rule.opens == "sentence" and start != prose.sentence_at(start)[0]:
            return False
        return not (
            (rule.unless and self._excused(prose, rule, start, end))
            or _is_in_identifier(prose, rule, start, end)
            or is_mentioned(prose, start, end, in_story=in_story and rule not in self._of_assistants)
            or (rule.habit and is_unfenced_code(prose))
            or (bool(rule.phrases) and is_name(prose, start, end))
        )

    def _excused(self, prose: Prose, rule: Rule, start: int, end: int) -> bool:
        return any(self.match_before(prose, phrase, rule, end)[1] > start for phrase in rule.unless)

    def _is_allowed(self, prose: Prose, start: int, end: int) -> bool:
        return any(self.match_before(prose, term, None, start + 1)[1] >= end for term in self._allowed)

    def match_before(self, prose: Prose, phrase: Phrase, rule: Rule | None, offset: int) -> Span:
        """The phrase's last match to start before the offset, or else (0, 0)."""
        return last_before(_spans(prose, self, phrase, rule), offset)


def _allowed_phrases(terms: Iterable[str]) -> Iterator[Phrase]:
    checker = PhraseChecker()
    for number, term in enumerate(terms, 1):
        try:
            yield checker.check(term.replace("(", " ").replace(")", " "))
        except ValueError as error:
            raise ValueError(f"term {number} of allow: {error}") from error


def _is_in_identifier(prose: Prose, rule: Rule, start: int, end: int) -> bool:
    """A pattern or structure can span a clause, so it may run into an identifier and still be about prose."""
    if not (cut := identifier_cut_by(prose, start, end)):
        return False
    is_inside = cut[0] <= start and end <= cut[1]
    return bool(rule.phrases) or (is_inside and not _MACHINE_TOKEN.search(prose.text, start, end))


@per_block
def _matches(prose: Prose, rulebook: Rulebook, in_story: bool) -> list[_Match]:
    return rulebook.search(prose, in_story)


@per_block
def _spans(prose: Prose, rulebook: Rulebook, phrase: Phrase, rule: Rule | None) -> list[Span]:
    return rulebook._phrase_spans(prose, phrase, rule) if phrase.could_match(prose.words) else []


def _without_clashes(prose: Prose, matches: list[_Match]) -> list[_Match]:
    """The matches come in the order of their starts. Where some clash, the best claim wins."""
    kept: list[_Match] = []
    furthest = 0
    for match in matches:
        if match[1] >= furthest:
            kept.append(match)
        else:
            recent = range(max(0, len(kept) - _OVERLAPS), len(kept))
            rivals = [index for index in recent if _clash(prose, kept[index], match)]
            if all(_claim(match) > _claim(kept[index]) for index in rivals):
                for index in reversed(rivals):
                    del kept[index]
                kept.append(match)
        furthest = max(furthest, match[2])
    return kept


def _clash(prose: Prose, first: _Match, second: _Match) -> bool:
    """Whether two matches, in the order of their starts, are alerts about the same words."""
    if second[1] >= first[2]:
        return False
    if first[0] is second[0] or first[1:] == second[1:]:
        return True
    worded = first[0].structure is None and second[0].structure is None
    short = all(prose.text.count(" ", start, end) < _SHORT for _, start, end in (first, second))
    return worded and (short or first[1] == second[1])


def _claim(match: _Match) -> tuple[bool, bool, int]:
    """Ranks clashing matches. A habit ranks lowest: it is seldom shown, so keeping it would hide both."""
    rule, start, end = match
    return not rule.habit, not rule.needs_context, end - start


def failed_examples(pack: Pack, rule: Rule) -> Iterator[str]:
    """One line for each example that does not do what the rule says of it."""
    alone = Rulebook([pack], lambda other: other is rule)
    for example in rule.fires:
        if not any(alone.hits(parse(example))):
            yield f"{rule.id} should fire on {example!r}"
    for example in rule.silent:
        if any(alone.hits(parse(example))):
            yield f"{rule.id} should be silent on {example!r}"


# A word that needs context, with the context that a judge is shown.

JUDGE = "judge"
_REACH = 150
"""Letters on each side. In cross-validation this did a little better than the word's own sentence."""


class Use(NamedTuple):
    before: str
    word: str
    after: str


def use_of(hit: Hit, document: Document) -> Use:
    return _use(document.blocks[hit.block].prose, hit.start, hit.end)


@per_block
def _use(prose: Prose, start: int, end: int) -> Use:
    edges = max(0, start - _REACH), start, end, end + _REACH
    return Use(*(prose.text[edges[part] : edges[part + 1]].replace(OBJECT, "X") for part in range(3)))
