"""Says why a paragraph scores high: which habit's words added most to its phrasing score."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from tell_engine.evidence import Finding
from tell_engine.instruments.phrasing.constructions import Use, is_running_text, without_label
from tell_engine.instruments.phrasing.habits import HABITS, WHOLE_SENTENCE, Habit
from tell_engine.instruments.phrasing.model import TOKEN, PhrasingModel, ids_of
from tell_engine.instruments.rules.surroundings import is_mentioned, is_requirement, layouts_at
from tell_engine.text import Block, Document, Prose, Span, per_block
from tell_engine.text.prose import WORD

_LONGEST_SENTENCE = 2000
"""Characters. Anything longer is text without full stops, whose clauses cannot be found."""
_SENTENCE_WORDS = 5
"""A shorter sentence is marked only in a paragraph that has no other."""
_EASY_ITEM_WORDS = 2
"""A list whose items are shorter than this on average is easy to read."""


class _Reason(NamedTuple):
    habit: Habit
    uses: list[Use]
    heaviest: Use


class _Scores:
    """What each token adds to a block's score. The block is read alone, so other edits change nothing."""

    def __init__(self, prose: Prose, model: PhrasingModel) -> None:
        self._each = model.token_scores(ids_of(prose, model.lexicon))[1:] - model.bias
        self._starts, self._ends = zip(*map(re.Match.span, TOKEN.finditer(prose.text)), strict=True)

    def of(self, uses: Sequence[Use]) -> float:
        """The model shares a pattern's score among its tokens, so a cue's two neighbours count with it."""
        tokens: set[int] = set()
        for start, end in (cue for use in uses for cue in use.cues):
            first, past = bisect_right(self._ends, start), bisect_left(self._starts, end)
            tokens.update(range(max(0, first - 1), min(len(self._each), past + 1)))
        return float(self._each[sorted(tokens)].sum())

    def heaviest(self, uses: Sequence[Use]) -> Use:
        return max(uses, key=lambda use: self.of([use])) if len(uses) > 1 else uses[0]


def reason_for(document: Document, index: int, llr: float, model: PhrasingModel) -> Finding | None:
    """None only where the block has no words of the writer's own, being all quotation or code."""
    block = document.blocks[index]
    if not (reason := _reason(block.prose, model, document.genre == "story")):
        return None
    places = tuple(dict.fromkeys(block.back(*use.phrase) for use in reason.uses))
    repeats = f" The paragraph does this in {len(places)} places." if len(places) > 1 else ""
    return Finding(
        reason.habit,
        *block.back(*reason.heaviest.phrase),
        max(llr, 0.0),
        scored=llr > 0,
        detail=(reason.heaviest.detail + repeats).strip(),
        occurrences=places if len(places) > 1 else (),
        expected=_is_expected(reason, block, document),
    )


def _is_expected(reason: _Reason, block: Block, document: Document) -> bool:
    """A requirement may need its contrast, and a step or a field is meant to be brief and to list things."""
    name, (start, end) = reason.habit.name, reason.heaviest.phrase
    if name == "contrast":
        return is_requirement(block, start) and " but " not in block.prose.lower[start:end]
    parts = block.prose.text[start:end].split(", ")[1:-1]
    is_easy_list = name == "long-list" and len(WORD.findall(" ".join(parts))) < _EASY_ITEM_WORDS * len(parts)
    return (reason.habit.faint or is_easy_list) and bool(layouts_at(block, start, document))


@per_block
def _reason(prose: Prose, model: PhrasingModel, in_story: bool) -> _Reason | None:
    def is_own(span: Span) -> bool:
        return not is_mentioned(prose, *span, in_story=in_story)

    if not (prose.words and is_running_text(prose)):
        return None
    # A quoted sentence starts at its opening mark, which is not itself inside the quotation.
    sentences = [without_label(prose, span) for span in prose.sentences if is_own((span[0] + 1, span[1]))]
    if not sentences:
        return None
    searched = [(start, end) for start, end in sentences if end - start <= _LONGEST_SENTENCE]
    scores, found = _Scores(prose, model), []
    for habit in HABITS:
        uses = [use for span in searched for use in habit.find(prose, span) if all(map(is_own, use.cues))]
        if uses and (score := scores.of(uses)) > 0:
            is_clear = sum(len(use.cues) for use in uses) >= habit.fewest
            found.append((is_clear, score, habit, uses))
    if found:
        is_clear, _, habit, uses = max(found, key=itemgetter(0, 1))
        return _Reason(replace(habit, faint=not is_clear), uses, scores.heaviest(uses))
    full = [span for span in sentences if prose.text.count(" ", *span) + 1 >= _SENTENCE_WORDS]
    heaviest = scores.heaviest([Use(span, [span]) for span in full or sentences])
    return _Reason(WHOLE_SENTENCE, [heaviest], heaviest)
