"""Texts of every kind, and the cache of their scores."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.tiny import PROSE, save_model
from tell_engine.reference import PER_TOKEN, TokenScores
from tell_models import int8, open_pair
from tell_models.int8 import SAFE_ZERO
from tell_models.int8.quantise import round_weights
from tell_models.pair import Pair
from tell_models.scoring import Rows, Scorers, Tokens, windows


@pytest.fixture
def pair(tiny: Path) -> Pair:
    return open_pair(str(tiny), backend="onnx")


def columns(scores: TokenScores) -> list[np.ndarray]:
    return [getattr(scores, name) for name in PER_TOKEN]


def same(first: TokenScores, second: TokenScores) -> bool:
    return all(
        np.array_equal(a, b) and a.dtype == b.dtype
        for a, b in zip(columns(first), columns(second), strict=True)
    )


@given(st.integers(0, 300), st.integers(2, 70))
def test_windows_score_every_token_once(count: int, size: int) -> None:
    tokens = list(range(1, count + 1))
    cover = windows(tokens, 0, size)
    assert [token for window in cover for token in window.tokens[1 + window.context :]] == tokens
    assert all(window.tokens[0] == 0 and len(window.tokens) <= size for window in cover)
    assert all(window.context == size // 4 for window in cover[1:])


@pytest.mark.parametrize(
    "text",
    ["", " ", "a", "bees \ud83d kept", "🐝 naïve\r\n蜂", "<|end|>", "\0", " ".join(PROSE * 5)],
    ids=range(8),
)
def test_tokens_cover_the_text(pair: Pair, text: str) -> None:
    (scores,) = pair.score([text])
    assert {place for span in zip(scores.starts, scores.ends, strict=True) for place in range(*span)} == set(
        range(len(text))
    )
    assert {len(column) for column in columns(scores)} == {len(scores.starts)}
    assert all(np.isfinite(column).all() for column in columns(scores))
    assert (scores.observer < 0).all()
    assert (scores.rank >= 1).all()


def test_hidden_states_are_kept_by_sentence_and_apart_from_the_scores(pair: Pair) -> None:
    (states,) = pair.states(PROSE[:1])
    assert pair.cached(PROSE) == {}
    assert states.starts.tolist() == [0, PROSE[0].index("She put")]
    assert states.tokens.sum() == len(pair.score(PROSE[:1])[0].rank) - 1
    assert np.array_equal(pair.cached_states(PROSE)[PROSE[0]].means, states.means)
    assert pair.states(["", "a"]) == [None, None]


def test_a_special_token_in_the_text_is_only_text(pair: Pair) -> None:
    assert len(pair.score(["<|end|>"])[0].rank) > 1


def test_scores_do_not_depend_on_the_other_texts_or_the_threads(tiny: Path, pair: Pair) -> None:
    texts = [prose[:length] for prose in PROSE for length in (1, 2, 20, 24, 28, 90, 100, 110)]
    together = open_pair(str(tiny), backend="onnx", threads=3).score(texts)
    for text, scores in zip(texts, together, strict=True):
        assert same(scores, TokenScores(**dict(pair._scores([text]))[text]))


def test_no_two_neighbouring_products_overflow_16_bits() -> None:
    weights = np.random.default_rng(0).choice([-1, 0, 0.99, 1], (200, 64)).astype(np.float32)
    codes, scales = round_weights(weights)
    worst = [side.reshape(-1, 2).sum(axis=1).max() for side in (codes.clip(min=0), -codes.clip(max=0))]
    assert max(worst) * (2 * SAFE_ZERO - 1) < 2**15
    np.testing.assert_allclose(codes * scales[:, None], weights, atol=0.006)


def test_cached_scores_need_no_model(pair: Pair) -> None:
    first = pair.score(PROSE[:2])
    unloadable = replace(pair, load=lambda: pytest.fail("the models were loaded"))
    assert list(unloadable.cached(PROSE)) == list(PROSE[:2])
    assert all(map(same, unloadable.score([*PROSE[:2], PROSE[0]]), [*first, first[0]]))
    assert b"bees" not in pair.cache.path.read_bytes()


def test_an_interrupted_run_keeps_its_scores(pair: Pair) -> None:
    def interrupted(sequences: Sequence[Tokens]) -> Iterator[tuple[int, Rows]]:
        yield next(pair.load().full(sequences))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        replace(pair, load=lambda: Scorers(interrupted, interrupted)).score(["bees", "wool"])
    assert len(pair.cached(["bees", "wool"])) == 1


def test_new_weights_retire_scores_and_graphs(tiny: Path, pair: Pair) -> None:
    (before,) = pair.score(["bees"])
    save_model(tiny / "performer", seed=3)
    (after,) = open_pair(str(tiny), backend="onnx").score(["bees"])
    assert np.array_equal(before.observer, after.observer)
    assert not np.allclose(before.performer, after.performer)
    save_model(tiny / "performer", seed=4)
    open_pair(str(tiny), backend="onnx")
    assert len(list(pair.cache.path.parent.glob("*.graphs"))) == 2


def test_a_new_graph_retires_scores_and_graphs(
    tiny: Path, pair: Pair, monkeypatch: pytest.MonkeyPatch
) -> None:
    pair.score(["bees"])
    monkeypatch.setattr(int8, "VERSION", "next")
    stages: list[str] = []
    newer = open_pair(str(tiny), backend="onnx", progress=lambda stage, *_: stages.append(stage))
    assert set(stages) == {f"building {tiny}"}
    assert not newer.cached(["bees"])


def test_a_corrupt_cache_is_rebuilt(pair: Pair) -> None:
    (before,) = pair.score(["bees"])
    pair.cache.path.write_bytes(b"not a database" * 100)
    assert same(pair.score(["bees"])[0], before)
    assert "bees" in pair.cached(["bees"])


def test_a_corrupt_score_is_made_again(pair: Pair) -> None:
    (before,) = pair.score(["bees"])
    with closing(sqlite3.connect(pair.cache.path)) as db, db:
        db.execute("UPDATE scores SET data = zeroblob(length(data))")
    assert same(pair.score(["bees"])[0], before)


def test_a_full_cache_drops_its_oldest_scores(pair: Pair) -> None:
    scores = dict(pair._scores(PROSE[2:3]))[PROSE[2]]
    cache, texts = replace(pair.cache, limit=50_000), [str(number) for number in range(200)]
    for text in texts:
        cache.write({text: scores})
    kept = list(cache.read(texts))
    assert 5 < len(kept) < 100
    assert kept == texts[-len(kept) :]
    assert cache.path.stat().st_size < 60_000
