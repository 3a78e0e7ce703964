"""Turns the matches of each pack's rules into findings, and into one piece of evidence for the pack."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain
from operator import attrgetter
from typing import Any

from tell_engine.choices import Choices
from tell_engine.evidence import Evidence, Finding, LazySpans
from tell_engine.fusion import discount
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.instruments.rules.fixes import fixes_for
from tell_engine.instruments.rules.packs import DEFAULT_WEIGHT, Pack, Rule, headline
from tell_engine.instruments.rules.rulebook import JUDGE, Hit, Rulebook, use_of
from tell_engine.instruments.rules.surroundings import is_requirement, layouts_at
from tell_engine.profile import Profile
from tell_engine.text import Document, Span

_FREE_USES = 2
"""Up to this many uses never count as a habit, however short the text is."""
_FULL_HABIT_USES = 4
"""A habit needs at least this many uses beyond people's limit to reach its full weight."""
_WORDS_A_USE = 500
"""In a text with more words than this, a single use is worth less than its rule's weight."""
_BLOCK = attrgetter("block")


def weight(rule: Rule, profile: Profile) -> float:
    """The LLR of one occurrence: as fitted, or else as the pack states it."""
    if rule.needs_context:
        return 0.0
    if fit := profile.rules.get(rule.id):
        return fit.llr
    return DEFAULT_WEIGHT if rule.weight is None else rule.weight


def shown_by_default(rule: Rule, profile: Profile) -> bool:
    """A rule is hidden once a fit has shown that people use it as much as machines do."""
    return rule.needs_context or rule.id not in profile.rules or weight(rule, profile) > 0


def rulebook_for(packs: Sequence[Pack], profile: Profile, choices: Choices) -> Rulebook:
    return Rulebook(packs, lambda r: choices.wants(r.id, shown_by_default(r, profile)), choices.allowed)


def saturated(count: int, words: int) -> float:
    """How many single uses a rule's repeats are worth. It is always under two, however long the text is."""
    per_1k = count / max(1.0, words / 1000)
    return per_1k if per_1k <= 1 else 2 - 1 / per_1k


def together(worths: Iterable[float]) -> float:
    """Rules tend to fire together, so each further one counts for less, as in a group of instruments."""
    return sum(worth * discount(ahead) for ahead, worth in enumerate(sorted(worths, reverse=True)))


def strength(rule: Rule, count: int, words: int, limit: float) -> float:
    """How many times its weight a rule is worth in a text. It rises in small steps with the count.

    `limit` is the most that people use a habit in 1,000 words. A habit is worth nothing up to there, and
    grows to its whole weight at half as much again.
    """
    if not rule.habit:
        return min(saturated(count, words), count * _WORDS_A_USE / max(words, 1))
    allowed = max(_FREE_USES, limit * words / 1000)
    return min(1.0, max(0.0, count - allowed) / max(_FULL_HABIT_USES, allowed / 2))


def measure(document: Document, context: Context) -> Iterator[Evidence]:
    hits: dict[Rule, list[Hit]] = defaultdict(list)
    judged = context.read(JUDGE)
    for hit in heeded_hits(document, context):
        if not (judged and hit.rule.needs_context and use_of(hit, document) in judged):
            hits[hit.rule].append(hit)
    for pack in context.rulebook.packs:
        if context.choices.wants(pack.name) or any(rule in hits for rule in pack.rules):
            yield _weigh(pack, {rule: hits[rule] for rule in pack.rules if rule in hits}, document, context)


def heeded_hits(document: Document, context: Context) -> Sequence[Hit]:
    """Those that no comment has silenced, and that are not terms of the glossary."""
    hits, ignores = context.rulebook.hits(document), document.ignores
    if is_defined := context.is_defined:
        hits = [hit for hit in hits if not (hit.rule.needs_context and is_defined(hit, document))]
    if not (near := document.blocks_near(chain.from_iterable(ignores.regions.values()))):
        return hits
    return [
        hit for hit in hits if hit.block not in near or not ignores.silence(hit.rule.id, _span(hit, document))
    ]


def _span(hit: Hit, document: Document) -> Span:
    return document.blocks[hit.block].back(hit.start, hit.end)


def _weigh(pack: Pack, hits: dict[Rule, list[Hit]], document: Document, context: Context) -> Evidence:
    profile, words, freshness = context.profile, document.words, pack.freshness(context.today)
    findings: list[Finding] = []
    in_block: dict[int, list[float]] = defaultdict(list)
    worth: dict[Rule, float] = {}
    for rule, places in hits.items():
        llr, count = weight(rule, profile) * freshness, len(places)
        if context.voice and context.voice.excuses_rule(rule.id, count, words):
            continue
        limit = profile.rules[rule.id].limit if rule.id in profile.rules else 0.0
        if not (times := strength(rule, count, words, limit)):
            continue
        if llr:
            worth[rule] = llr * times
        if rule.habit:
            llr *= times
        counts = Counter(map(_BLOCK, places))
        # A habit counts once, and toward one paragraph only.
        for block, repeats in ({counts.most_common(1)[0][0]: 1} if rule.habit else counts).items():
            in_block[block].append(llr * saturated(repeats, 0))
        if rule.habit:
            finding = _finding(_best_example(places, counts, document), llr, document, context.rulebook)
            findings.append(_as_habit(finding, places, limit, document))
        elif rule.needs_context and not context.choices.asks_for(rule.id):
            findings.append(_as_guess(places, document, context.rulebook))
        else:
            findings += [_finding(hit, llr, document, context.rulebook) for hit in places]

    name, score = f"pack.{pack.name}", together(worth.values())
    scale = profile.scales.get(name)
    usual = -scale.offset(words) * freshness if scale else 0.0
    return Evidence(
        name,
        pack.group,
        score - usual,
        _rationale(pack, worth, usual, context.today),
        findings=findings,
        by_block={block: together(worths) for block, worths in in_block.items()},
        counts={rule.id: len(places) for rule, places in hits.items()},
        title="stock wording",
    )


def _best_example(hits: list[Hit], counts: Counter[int], document: Document) -> Hit:
    """Underlining every use of a habit would bury the other findings, so only one use is marked.

    It is the longest use in the block that has most, and is in running prose if any use is.
    """

    def uses_in(block: int) -> list[Hit]:
        first = bisect_left(hits, block, key=_BLOCK)
        return hits[first : first + counts[block]]

    busiest_first = sorted(counts, key=counts.__getitem__, reverse=True)
    best: list[Hit] = []
    for uses in map(uses_in, busiest_first):
        # Looking at a use's layout is slow, so the search ends when no other block can win.
        if best and _rank(uses) < _rank(best):
            break
        if in_prose := [hit for hit in uses if not _layouts(hit, document)]:
            best = max(best, in_prose, key=_rank) if best else in_prose
    return max(best or uses_in(busiest_first[0]), key=lambda hit: hit.end - hit.start)


def _rank(in_block: list[Hit]) -> tuple[int, int]:
    """More uses win, and then the earlier block."""
    return len(in_block), -in_block[0].block


def _layouts(hit: Hit, document: Document) -> set[str]:
    return layouts_at(document.blocks[hit.block], hit.start, document)


def _is_expected(hit: Hit, document: Document) -> bool:
    if "requirement" in hit.rule.expected_in and is_requirement(document.blocks[hit.block], hit.start):
        return True
    return bool(hit.rule.expected_in and hit.rule.expected_in & _layouts(hit, document))


def _spans(hits: list[Hit], document: Document) -> LazySpans:
    return LazySpans(lambda: sorted(_span(hit, document) for hit in hits))


def _as_guess(hits: list[Hit], document: Document, rulebook: Rulebook) -> Finding:
    """A word that no judge has read may be meant literally, so it is raised only once.

    In a heading or a checklist it is usually the name of something, and is not raised at all.
    """
    in_prose = next((hit for hit in hits if not _layouts(hit, document) & {"heading", "checkbox"}), None)
    finding = _finding(in_prose or hits[0], 0.0, document, rulebook)
    occurrences = _spans(hits, document) if len(hits) > 1 else ()
    return replace(finding, occurrences=occurrences, expected=finding.expected or not in_prose)


def finding_at(hit: Hit, llr: float, document: Document, **more: Any) -> Finding:
    """A finding on the words that a rule matched, with a message that quotes them."""
    block = document.blocks[hit.block]
    quoting = headline(block.prose, hit.rule, hit.start, hit.end)
    return Finding(hit.rule.tell, *block.back(hit.start, hit.end), llr, llr > 0, headline=quoting, **more)


def _finding(hit: Hit, llr: float, document: Document, rulebook: Rulebook) -> Finding:
    replacement, suggestion = fixes_for(hit, document, rulebook)
    expected = _is_expected(hit, document)
    return finding_at(hit, llr, document, replacement=replacement, suggestion=suggestion, expected=expected)


def _as_habit(finding: Finding, hits: list[Hit], limit: float, document: Document) -> Finding:
    """Adds how often the text does this, and where. `limit` is the most that people do it in 1,000 words."""
    detail = f"The text has {len(hits):,} cases of this kind"
    if limit:
        usual = max(1, int(limit * document.words / 1000))
        detail += f"; people's texts of this length seldom have more than {usual:,}"
    return replace(finding, detail=f"{detail}.", occurrences=_spans(hits, document))


def _rationale(pack: Pack, worth: dict[Rule, float], usual: float, today: date) -> str:
    score, heaviest = together(worth.values()), max(worth, key=worth.__getitem__, default=None)
    if heaviest is None:
        text = "None of this pack's scored rules matched"
    elif len(worth) == 1:
        text = f"One rule matched ({heaviest.id}) and scores {score:.1f}"
    else:
        text = f"{len(worth)} rules matched (above all {heaviest.id}) and together score {score:.1f}"
    if usual >= 0.05:
        text += f"; people's texts of this length score {usual:.1f} on average"
    if age := pack.age(today):
        months = "1 month" if age == 1 else f"{age} months"
        text += f". The pack is {months} old, so it has {pack.freshness(today):.0%} of its weight"
    return text + "."


INSTRUMENT = Instrument("packs", measure)
