"""Which words the phrasing model may see, and their classes. This is where the topic is shut out."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans

from tell_engine.instruments.phrasing.model import BLOCK_START, SHAPES, Ids, Lexicon
from tell_engine.text import OBJECT
from tell_fit.samples import Numbers, Samples

_HUMAN_SPREAD = 0.45
_MACHINE_SPREAD = 0.28
"""The shares of each class's files that must use a word."""
_CLASSES = 40
_OWN_CLASS = 24
"""The commonest words are each a class of their own."""
_CONTEXTS = 200

_ALWAYS = {BLOCK_START, OBJECT, *'—–;!?()"/&', "--", "...", "i", "i'm", "i've", "i'd", "i'll"}
# People now write about these all day, and the corpus's people wrote before they did.
_OF_THE_ERA = frozenset(
    """ai llm agent agents agentic model models prompt prompts token tokens assistant assistants chat bot
    artificial intelligence machine machines human humans language neural training trained inference
    session sessions tool tools skill skills provider providers context memory""".split()
)
_BEFORE_A_CAPITAL = frozenset('.!?":')


def choose_words(texts: Sequence[Sequence[str]], samples: Samples) -> list[str]:
    """Words that both classes use in many files, other than names, numbers and the talk of the day.

    Each text is its blocks, and each block its tokens with spaces between.
    """
    users: list[Counter[str]] = [Counter() for _ in range(samples.side.max() + 1)]
    mid_sentence: Counter[str] = Counter()
    for blocks, side in zip(texts, samples.side, strict=True):
        users[side].update(set(" ".join(blocks).lower().split()))
        # Long blocks only, since headings are often in title case.
        for tokens in (block.split() for block in blocks if len(block) > 80):
            mid_sentence.update(
                [token for before, token in pairwise(tokens) if before not in _BEFORE_A_CAPITAL]
            )

    def widespread(machine: bool, share: float) -> set[str]:
        sides = np.unique(samples.side[samples.machine == machine])
        spread = Counter(word for side in sides for word, texts in users[side].items() if texts >= 2)
        return {word for word, files in spread.items() if files >= share * len(sides)}

    def is_name(word: str) -> bool:
        return (
            word.isalpha()
            and mid_sentence[word.capitalize()] + mid_sentence[word.upper()] > mid_sentence[word]
        )

    shared = widespread(False, _HUMAN_SPREAD) & widespread(True, _MACHINE_SPREAD)
    plain = {word for word in shared - _OF_THE_ERA if not is_name(word) and not any(map(str.isdigit, word))}
    return [*SHAPES, *sorted(plain | _ALWAYS)]


def with_classes(words: Sequence[str], ids: Ids) -> Lexicon:
    """Cluster the words by their commonest neighbours, which gives something close to parts of speech."""
    size, frequency = len(words), np.bincount(ids, minlength=len(words))
    follows = sparse.csr_matrix((np.ones(len(ids) - 1, np.float32), (ids[:-1], ids[1:])), (size, size))
    commonest = np.argsort(-frequency, kind="stable")[:_CONTEXTS]

    def shares(neighbours: Numbers) -> Numbers:
        return np.asarray(neighbours / np.maximum(neighbours.sum(axis=1, keepdims=True), 1))

    contexts = np.hstack([shares(side[:, commonest].toarray()) for side in (follows, follows.T.tocsr())])
    clusters = KMeans(min(_CLASSES, np.count_nonzero(frequency) // 2), n_init=3, random_state=0)
    classes = clusters.fit_predict(np.sqrt(contexts), sample_weight=np.sqrt(frequency))
    classes[commonest[:_OWN_CLASS]] = _CLASSES + np.arange(_OWN_CLASS)
    return Lexicon(words, classes.astype(np.int32))
