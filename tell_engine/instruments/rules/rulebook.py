"""Finds where rules fire. One look at a block's words picks the few phrases worth trying on it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tell_engine.errors import TellError
from tell_engine.instruments.rules.mentions import is_mentioned
from tell_engine.instruments.rules.packs import Pack, Rule
from tell_engine.instruments.rules.phrases import Phrase
from tell_engine.instruments.rules.structures import IN_BLOCKS, IN_LISTS
from tell_engine.text import Document, Prose, Span, per_block

PATTERN_SECONDS = 2.0
"""How long one pattern may take over one block."""

_SHORT = 6
"""Words in a phrase that is read as one thing. A longer match can hold other tells."""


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
        self._allowed = tuple(Phrase(term.replace("(", " ").replace(")", " ")) for term in allowed)
        self._by_cue: dict[str, list[tuple[Rule, Phrase]]] = defaultdict(list)
        for rule in self.rules:
            for phrase in rule.phrases:
                for cue in phrase.cues or [""]:
                    self._by_cue[cue].append((rule, phrase))
        self._patterns = [rule for rule in self.rules if rule.pattern]
        self._in_blocks = [(r, IN_BLOCKS[r.structure]) for r in self.rules if r.structure in IN_BLOCKS]
        self._in_lists = [(r, IN_LISTS[r.structure]) for r in self.rules if r.structure in IN_LISTS]

    def hits(self, document: Document) -> Iterator[Hit]:
        for index, block in enumerate(document.blocks):
            for rule, start, end in _matches(block.prose, self):
                yield Hit(rule, index, start, end)
        for indices in document.lists:
            items = [document.blocks[index].prose for index in indices]
            for rule, find in self._in_lists:
                for item, span in find(items):
                    yield Hit(rule, indices[item], *span)

    def search(self, prose: Prose) -> list[_Match]:
        """Every use of a rule in one block, each stretch of words claimed once."""
        found = [match for match in self._candidates(prose) if self._stands(prose, *match)]
        found.sort(key=lambda m: (m[1], -m[2], self._order[m[0]]))
        kept: list[_Match] = []
        for match in found:
            rival = next((other for other in kept[-3:] if _clash(prose, other, match)), None)
            if rival is None:
                kept.append(match)
            elif _claim(match) > _claim(rival):
                kept.remove(rival)
                kept.append(match)
        return kept

    def _candidates(self, prose: Prose) -> Iterator[_Match]:
        lower, kind = prose.lower, prose.kind
        cues = self._by_cue.keys() & {"", *prose.words}
        for rule, phrase in {entry for cue in cues for entry in self._by_cue[cue]}:
            if kind in rule.kinds:
                for match in phrase.pattern.finditer(lower):
                    yield rule, *match.span()
        for rule in self._patterns:
            if kind in rule.kinds and (not rule.cues or any(map(lower.__contains__, rule.cues))):
                for span in _pattern_spans(rule, prose.text):
                    yield rule, *span
        for rule, find in self._in_blocks:
            if kind in rule.kinds:
                for span in find(prose):
                    yield rule, *span

    def _stands(self, prose: Prose, rule: Rule, start: int, end: int) -> bool:
        if start == end or (rule.opens == "block" and start):
            return False
        if rule.opens == "sentence" and start not in _sentence_starts(prose):
            return False
        return not (
            any(a < end and start < b for phrase in rule.unless for a, b in _spans(prose, phrase))
            or any(a <= start and end <= b for term in self._allowed for a, b in _spans(prose, term))
            or is_mentioned(prose, start, end)
        )


@per_block
def _matches(prose: Prose, rulebook: Rulebook) -> list[_Match]:
    return rulebook.search(prose)


@per_block
def _spans(prose: Prose, phrase: Phrase) -> list[Span]:
    if phrase.cues and phrase.cues.isdisjoint(prose.words):
        return []
    return [match.span() for match in phrase.pattern.finditer(prose.lower)]


@per_block
def _sentence_starts(prose: Prose) -> set[int]:
    return {start for start, _ in prose.sentences}


def _pattern_spans(rule: Rule, text: str) -> list[Span]:
    group = "tell" if "tell" in rule.compiled.groupindex else 0
    try:
        return [match.span(group) for match in rule.compiled.finditer(text, timeout=PATTERN_SECONDS)]
    except TimeoutError as error:
        raise TellError(f"the pattern of {rule.id} ran for more than {PATTERN_SECONDS:g} s") from error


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
    """A habit gives way first: it is seldom shown, and would take the other alert with it."""
    rule, start, end = match
    return not rule.habit, not rule.needs_context, end - start
