"""Which paragraphs the reference models read.

The probe reads every one. The five statistics take four times the work and add little to it, so they read a
sample. It is picked without regard to what it says, since picking the worst paragraphs would make every long
text look worse.
"""

import zlib
from operator import itemgetter

from tell_engine.instruments.contract import MODELS, PROBE, Context
from tell_engine.text import OBJECT, Document, Prose, per_block

MIN_PARAGRAPH_WORDS = 12
_FEWEST_FOR_NOTES = 4
_LETTERS_A_TOKEN = 4.5
_BESIDE_PROBE = 1 / 16
"""The share of the budget at which the statistics stop, where the probe does most of the weighing."""


@per_block
def text_for_probe(prose: Prose) -> str | None:
    """What the probe reads of a block, at the same offsets. A short paragraph gets notes, and no score."""
    if prose.kind in ("paragraph", "item") and len(prose.words) >= _FEWEST_FOR_NOTES:
        return prose.text.replace(OBJECT, "X")
    return None


@per_block
def text_for_models(prose: Prose) -> str | None:
    """The same, for a block that is long enough to weigh."""
    return text_for_probe(prose) if len(prose.words) >= MIN_PARAGRAPH_WORDS else None


def readable_blocks(document: Document) -> list[tuple[int, str]]:
    """The index of each block that the models could read, and what they would read of it."""
    return document.parts.found(text_for_models) if document.english else []


def readable(document: Document) -> list[str]:
    """Every paragraph that the models could read, each once."""
    return list(dict.fromkeys(map(itemgetter(1), readable_blocks(document))))


def fair_sample(document: Document, budget: int | None, share: float = 1) -> list[str]:
    """Whole paragraphs within the budget, until they reach a share of it. A hash of their text picks them."""
    if budget is None:
        return readable(document)
    picked, used, letters = [], 0, budget * _LETTERS_A_TOKEN
    for text in document.measure(_shuffled):
        if used + len(text) <= letters:
            picked.append(text)
            used += len(text)
        if used >= letters * share:
            break
    return picked


def _shuffled(document: Document) -> list[str]:
    hashes = document.parts.numbers(_hash).tolist()
    by_text = {text: hashes[index] for index, text in readable_blocks(document)}
    return sorted(sorted(by_text), key=by_text.__getitem__)


def _hash(prose: Prose) -> int:
    return zlib.crc32((text_for_models(prose) or "").encode())


def statistics_sample(document: Document, context: Context) -> list[str]:
    return fair_sample(document, context.token_budget, _BESIDE_PROBE if has_probe(context) else 1)


def share_read(document: Document, context: Context) -> tuple[int, int] | None:
    """How many paragraphs the models have read, and how many there are. None if they have not run."""
    if not context.pair:
        return None
    probed = {subject.text for subject, states in context.read(PROBE).items() if states}
    read = probed | (context.read(MODELS).keys() & statistics_sample(document, context))
    return len(read.intersection(every := readable(document))), len(every)


def has_probe(context: Context) -> bool:
    return context.choices.wants(PROBE) and any(key.endswith(f" {PROBE}") for key in context.profile.scales)
