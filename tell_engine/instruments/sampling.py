"""Which paragraphs the reference models read, when a document is longer than the token budget.

Half of the budget goes to paragraphs picked without regard to what they say. Only those count for the
document's total, since picking the worst paragraphs would make every long text look worse. The other half
goes to the paragraphs that the phrasing model points at, because that is where passages are likely to be.

The probe reads all of these. The five statistics take four times the work and soon settle, so they read
only the first half of the fair sample.
"""

import zlib
from collections.abc import Iterable
from operator import itemgetter

from tell_engine.instruments.contract import Context
from tell_engine.instruments.phrasing import paragraph_llrs
from tell_engine.text import OBJECT, Document, Prose, per_block

MIN_PARAGRAPH_WORDS = 12
PROBE = "probe"
_LETTERS_A_TOKEN = 4.5
_FAIR_SHARE = 0.5


@per_block
def text_for_models(prose: Prose) -> str | None:
    """What the models read of a block, at the same offsets, or None if it is not running prose."""
    if prose.kind in ("paragraph", "item") and len(prose.words) >= MIN_PARAGRAPH_WORDS:
        return prose.text.replace(OBJECT, "X")
    return None


def readable_blocks(document: Document) -> list[tuple[int, str]]:
    """The index of each block that the models could read, and what they would read of it."""
    return document.measure(_readable_blocks)


def _readable_blocks(document: Document) -> list[tuple[int, str]]:
    return document.parts.found(text_for_models) if document.english else []


def readable(document: Document) -> list[str]:
    """Every paragraph that the models could read, each once."""
    return document.measure(_readable)


def _readable(document: Document) -> list[str]:
    return list(dict.fromkeys(map(itemgetter(1), readable_blocks(document))))


def fair_sample(document: Document, budget: int | None, share: float = _FAIR_SHARE) -> list[str]:
    """The paragraphs that count for the total. A hash of their text picks them, wherever they stand."""
    texts = readable(document)
    if budget is None or sum(map(len, texts)) <= budget * _LETTERS_A_TOKEN:
        return texts
    shuffled = document.measure(_shuffled, budget * _LETTERS_A_TOKEN)
    return _within(shuffled, budget * _LETTERS_A_TOKEN * share) or shuffled[:1]


def _shuffled(document: Document, longest: float) -> list[str]:
    hashes = document.parts.numbers(_hash).tolist()
    by_text = {text: hashes[index] for index, text in readable_blocks(document) if len(text) <= longest}
    return sorted(sorted(by_text), key=by_text.__getitem__)


def _hash(prose: Prose) -> int:
    return zlib.crc32((text_for_models(prose) or "").encode())


def statistics_sample(document: Document, context: Context) -> list[str]:
    """The part of the fair sample that the statistics weigh. Without a probe, that is all of it."""
    return fair_sample(document, context.token_budget, _FAIR_SHARE / 2 if has_probe(context) else _FAIR_SHARE)


def has_probe(context: Context) -> bool:
    return context.choices.wants(PROBE) and any(key.endswith(f" {PROBE}") for key in context.profile.scales)


def sample(document: Document, context: Context) -> list[str]:
    """The fair sample, and then the paragraphs that the phrasing model scores highest."""
    fair = fair_sample(document, context.token_budget)
    if context.token_budget is None or not (others := set(readable(document)).difference(fair)):
        return fair
    room = context.token_budget * _LETTERS_A_TOKEN - sum(map(len, fair))
    llrs = paragraph_llrs(document, context.profile)
    by_text = {text: llrs[index] for index, text in readable_blocks(document) if index in llrs}
    fitting = (text for text in others if len(text) <= room)
    return fair + _within(sorted(fitting, key=lambda text: (-by_text.get(text, 0), text)), room)


def _within(texts: Iterable[str], letters: float) -> list[str]:
    picked = []
    for text in texts:
        if (letters := letters - len(text)) < 0:
            break
        picked.append(text)
    return picked
