"""Fit the tiers in every fold."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from sklearn.cluster import MiniBatchKMeans

from tell_engine.attribution.tiers import (
    BUCKETS,
    FeatureTier,
    Floats,
    NgramTier,
    Scores,
    Tiers,
    distances,
    nearness,
    ranks,
    tf_idf,
)
from tell_fit.attribution.descent import Indices, Matrix, Solution, Task, descend
from tell_fit.attribution.lexicons import fit_lexicons, usage_of
from tell_fit.attribution.texts import Folds, Texts
from tell_fit.samples import Progress

_QUANTILES = (0.01, 0.2, 0.4, 0.6, 0.8, 0.93, 0.99)
_MOST_LANDMARKS = 700
_TEXTS_A_LANDMARK = 10
_STAGE = "fitting attribution"


@dataclass(frozen=True)
class Training:
    held_out: Scores
    """Each text's scores in the fold that holds it out."""
    tiers: Tiers
    """Those of the last fold."""


def train(texts: Texts, folds: Folds, progress: Progress) -> Training:
    """What needs no labels (IDF, quantiles and landmarks) is shared by the folds."""
    own = np.arange(len(texts.rows)), folds.of_text
    family = Task(texts.family, folds.learns * texts.weights[:, None], texts.offsets)
    progress(_STAGE, 0, 3)
    features, by_features, distance = _feature_tier(texts, family)
    progress(_STAGE, 1, 3)
    idf, solutions = fit_ngrams(texts, [family, *_side_tasks(texts, folds)])
    ngrams = _ngram_tier(idf, solutions)
    by_ngrams, register, person = (solution.scores[own] for solution in solutions)
    progress(_STAGE, 2, 3)
    usage = usage_of(texts)
    learnt = folds.learns[:, -1] & texts.known
    lexicons = [
        fit_lexicons(texts, usage, learnt & (texts.register == i)) for i in range(len(texts.registers))
    ]
    progress(_STAGE, 3, 3)
    scores = Scores(
        by_features=by_features[own],
        by_ngrams=by_ngrams,
        register=register,
        person=person[:, 1] - person[:, 0],
        distance=distance,
        rarity=np.array([ngrams.idf[traits.buckets].mean() for traits in texts.traits]),
        length=np.array([traits.length for traits in texts.traits], np.float32),
    )
    return Training(scores, Tiers(texts.families, texts.registers, features, lexicons, ngrams))


def _feature_tier(texts: Texts, task: Task) -> tuple[FeatureTier, Floats, Floats]:
    """The tier, every fold's scores, and each text's distance from the nearest landmark."""
    known = texts.features[texts.known]
    quantiles = np.quantile(known, _QUANTILES, axis=0).T.astype(np.float32)
    ranked = ranks(known, quantiles)
    blank = np.zeros(0, np.float32)
    spread = np.maximum(ranked.std(axis=0), 0.1)
    tier = FeatureTier(quantiles, ranked.mean(axis=0), spread, blank, blank, blank, _typical(texts))
    places = tier.places(texts.features)
    count = min(_MOST_LANDMARKS, len(known) // _TEXTS_A_LANDMARK)
    clusters = MiniBatchKMeans(count, init="random", n_init=1, max_iter=3, batch_size=4096, random_state=0)
    landmarks = clusters.fit(places[texts.known]).cluster_centers_
    # Neighbouring landmarks say nearly the same. Nyström's whitening lets descent tell them apart.
    values, vectors = np.linalg.eigh(nearness(distances(landmarks, landmarks)).astype(float))
    whitening = (vectors / np.sqrt(values + 0.01)).astype(np.float32)
    apart = distances(places, landmarks)
    [fit] = descend(lambda rows: nearness(apart[rows]) @ whitening, [task], rate=0.35, epochs=10)
    slopes, intercepts = whitening @ fit.slopes[:, -1], fit.intercepts[-1]
    tier = replace(tier, landmarks=landmarks, slopes=slopes, intercepts=intercepts)
    return tier, fit.scores, apart.min(axis=1)


def _typical(texts: Texts) -> Floats:
    """Where a family has no text in a register, the register's own mean stands in."""

    def mean(register: int, family: int) -> Floats:
        here = texts.known & (texts.register == register)
        chosen = next(mask for mask in (here & (texts.family == family), here, texts.known) if mask.any())
        return np.asarray(texts.features[chosen].mean(axis=0))

    return np.array([[mean(r, f) for f in range(len(texts.families))] for r in range(len(texts.registers))])


def fit_ngrams(texts: Texts, tasks: list[Task]) -> tuple[Floats, list[Solution]]:
    """The IDF, and a solution for each task."""
    seen = np.zeros(BUCKETS, np.float32)
    for traits in texts.traits:
        seen[traits.buckets] += 1
    idf = 1 + np.log((1 + len(texts.traits)) / (1 + seen))

    def inputs(rows: Indices) -> Matrix:
        batch = [texts.traits[row] for row in rows]
        values = np.concatenate([tf_idf(traits.counts, idf[traits.buckets]) for traits in batch])
        ends = np.cumsum([0, *(len(traits.buckets) for traits in batch)], dtype=np.int32)
        entries = values, np.concatenate([traits.buckets for traits in batch]), ends
        # By columns, a product walks the slopes in order, and is eight times as fast.
        return sparse.csr_array(entries, shape=(len(batch), BUCKETS)).tocsc()

    return idf, descend(inputs, tasks, rate=1.5, epochs=3)


def _ngram_tier(idf: Floats, fits: list[Solution]) -> NgramTier:
    def shipped(family: Floats, register: Floats, person: Floats) -> Floats:
        columns = family[..., -1, :], register[..., -1, :], np.diff(person[..., -1, :])
        return np.concatenate(columns, axis=-1)

    slopes, intercepts = shipped(*(fit.slopes for fit in fits)), shipped(*(fit.intercepts for fit in fits))
    return NgramTier(idf, slopes.astype(np.float16), intercepts)


def _side_tasks(texts: Texts, folds: Folds) -> list[Task]:
    """Telling the register, and telling a person from a model. Each class counts equally."""

    def task(answers: Indices, classes: int) -> Task:
        learnt = texts.known | texts.human
        sizes = np.maximum(np.bincount(answers[learnt], minlength=classes), learnt.sum() / 20)
        weights = learnt / sizes[answers]
        weights = (weights / weights[learnt].mean() / 2).astype(np.float32)
        return Task(answers, folds.learns * weights[:, None], np.zeros((len(answers), classes), np.float32))

    return [task(texts.register, len(texts.registers)), task(texts.human.astype(np.intp), 2)]
