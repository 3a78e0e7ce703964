"""The judge tells literal uses of words such as "spine" from metaphors, and scores only clear metaphors."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tell_engine.errors import TellError
from tell_engine.evidence import Abstention, Evidence, Finding
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.instruments.packs import finding_at, heeded_hits, saturated, together
from tell_engine.instruments.rules.rulebook import JUDGE, Hit, Use, use_of
from tell_engine.profile import Profile, RuleFit
from tell_engine.providers import Providers, Request
from tell_engine.stored import stored_data
from tell_engine.text import Document

FILE, FORMAT = "judge.json", 1
FIGURATIVE_FROM = 0.8
LITERAL_UP_TO = 0.2

_CONFIDENCE = 0.5
"""Close to the packs' fitted confidence, because the judge overlaps other instruments much as they do."""
_MOST_USES = 300
"""The most that are judged in one document. More would hardly change the score, so they stay unscored."""

Embedding = NDArray[np.float32]
"""What the encoder returns for one use of a word."""


class Head(NamedTuple):
    """A logistic regression on a use's embedding."""

    weights: NDArray[np.float64]
    bias: float

    def figurative(self, embedding: Embedding) -> float:
        return (1 + math.tanh((float(embedding @ self.weights) + self.bias) / 2)) / 2


class Judge(NamedTuple):
    head: Head
    rules: Mapping[str, RuleFit]
    """The rates of the uses that this head is sure are figurative, and the LLR of one."""


@lru_cache(maxsize=8)
def load_judge(profile: Profile) -> Judge | None:
    path = profile.folder / FILE
    if not path.exists():
        return None
    with stored_data(path, "a judge made by `tell fit --only judge`", FORMAT) as data:
        head = Head(np.fromiter(map(float, data["weights"]), float), float(data["bias"]))
        return Judge(head, {name: RuleFit(**fit) for name, fit in data["rules"].items()})


def uses(document: Document, context: Context) -> Iterator[tuple[Hit, Use]]:
    for hit in heeded_hits(document, context) if context.choices.wants("packs") else ():
        if hit.rule.needs_context:
            yield hit, use_of(hit, document)


def subjects(document: Document, context: Context) -> list[Use]:
    return [use for _, use in uses(document, context)][:_MOST_USES] if document.english else []


def request(document: Document, context: Context, providers: Providers) -> Request | str | None:
    if isinstance(encoder := providers.encoder(), str):
        reason = encoder
    elif not (wanted := subjects(document, context)):
        reason = "the text has none of the words that it checks for metaphors"
    elif not load_judge(context.profile):
        reason = "the profile has no judge; `tell fit --only judge` makes one"
    else:
        return Request(encoder, wanted, carry_over=_carry_over)
    return reason if context.choices.asks_for(JUDGE) else None


def _carry_over(old: Use, embedding: Embedding, new: Use) -> Embedding | None:
    """It is the same use if the text on one side of the word has not changed."""
    return (
        embedding if old.word == new.word and (old.before == new.before or old.after == new.after) else None
    )


def measure(document: Document, context: Context) -> Iterator[Evidence | Abstention]:
    """Reports on the uses that the encoder has read. The pack reports on the others."""
    if not (judge := load_judge(context.profile)):
        return
    read: Mapping[Use, Embedding] = context.read(JUDGE)
    if any(len(embedding) != len(judge.head.weights) for embedding in read.values()):
        raise TellError(f"{context.profile.folder / FILE}: its weights are for another encoder")
    chances = {hit: judge.head.figurative(read[use]) for hit, use in uses(document, context) if use in read}
    packs = [(pack, pack.freshness(context.today)) for pack in context.rulebook.packs]
    fresh = {rule.id: freshness for pack, freshness in packs for rule in pack.rules}
    llrs = {name: fit.llr * fresh.get(name, 0) for name, fit in judge.rules.items()}
    sure = [hit for hit, chance in chances.items() if chance >= FIGURATIVE_FROM]
    counts = Counter(hit.rule.id for hit in sure)
    worth = {name: llrs.get(name, 0) * saturated(count, document.words) for name, count in counts.items()}
    by_block: dict[int, float] = defaultdict(float)
    for (block, name), count in Counter((hit.block, hit.rule.id) for hit in sure).items():
        by_block[block] += llrs.get(name, 0) * saturated(count, 0)
    yield Evidence(
        JUDGE,
        "wording",
        together(worth.values()),
        _rationale(list(chances.values()), worth, judge),
        _CONFIDENCE,
        title="stock wording",
        findings=[
            _finding(hit, chance, llrs.get(hit.rule.id, 0), document)
            for hit, chance in chances.items()
            if chance > LITERAL_UP_TO
        ],
        by_block=by_block,
        counts=counts,
    )


def _finding(hit: Hit, chance: float, llr: float, document: Document) -> Finding:
    likely = f"{min(chance, 0.99):.0%} likely"
    if chance < FIGURATIVE_FROM:
        llr, detail = 0.0, f"From the words around it, TELL is unsure: a metaphor is {likely}."
    else:
        detail = f"From the words around it, TELL takes it for a metaphor ({likely})"
        detail += "." if llr else ", but not one that models are known to use more than people."
    return finding_at(hit, llr, document, detail=detail)


def _rationale(chances: list[float], worth: Mapping[str, float], judge: Judge) -> str:
    figurative = sum(chance >= FIGURATIVE_FROM for chance in chances)
    literal = sum(chance <= LITERAL_UP_TO for chance in chances)
    unsure = len(chances) - figurative - literal
    text = f"Words that could be metaphors: {figurative} figurative, {literal} literal, {unsure} unsure"
    if any(worth.values()):
        heaviest = max(worth, key=worth.__getitem__)
        fit = judge.rules[heaviest]
        text += (
            f". In a million words, people use the metaphor in {heaviest} {1000 * fit.human:.1f} times, "
            f"and models use it {1000 * fit.machine:.1f} times"
        )
    return text + "."


INSTRUMENT = Instrument(JUDGE, measure, needs_readings=True, request=request)
