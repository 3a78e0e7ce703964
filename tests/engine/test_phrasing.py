import numpy as np
import pytest

from engine.texts import PLAIN, POLISHED
from tell_engine.errors import TellError
from tell_engine.instruments.phrasing.model import TOKEN, load_model, terms_of, text_score, tf_idf
from tell_engine.text import parse
from tell_server.check.checker import Checker
from tell_server.config.profiles import SHIPPED_PROFILE
from tell_server.config.settings import Settings


def phrasing(text):
    rows = Checker(Settings()).check(parse(text)).fusion.rows
    return next(row.evidence for row in rows if row.evidence.instrument == "phrasing")


def test_the_tokens_parts_add_up_to_the_linear_model():
    model = load_model(SHIPPED_PROFILE)
    ids = model.lexicon.block_ids(TOKEN.findall(PLAIN * 3 + POLISHED))
    terms = terms_of(ids, model.lexicon.classes)
    by_window = np.bincount(terms.window, tf_idf(terms, model.idf) * model.weights[terms.slot])
    assert len(by_window) == 3
    assert model.token_scores(ids).mean() == pytest.approx(by_window.mean() + model.bias, abs=0.005)


@pytest.mark.parametrize("tokens", [1, 2, 337, 338, 1000, 20_000])
def test_the_score_by_windows_is_the_mean_of_the_tokens_parts_before_and_after_an_edit(tokens):
    model = load_model(SHIPPED_PROFILE)
    ids = np.random.default_rng(0).choice(model.lexicon.block_ids(TOKEN.findall(PLAIN + POLISHED)), tokens)
    for text in (ids, np.insert(ids, tokens // 2, 7)):
        assert text_score(text, model) == pytest.approx(model.token_scores(text).mean(), abs=1e-12)


def test_it_tells_polished_from_plain():
    assert phrasing(PLAIN).llr < 0 < 3 < phrasing(POLISHED).llr


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Rust", "Claude"),
        ("AI", "NASA"),
        ("2019", "2026"),
        ("Python", "Gemini"),
        ("agent", "zebu"),
        ("llm", "yak"),
    ],
)
def test_names_years_and_the_talk_of_the_day_count_for_nothing(one, other):
    frame = PLAIN + "\nThey asked about the {0} again, so we gave the {0} a week."
    assert phrasing(frame.format(one)).value == phrasing(frame.format(other)).value


def test_it_names_a_habit_in_the_paragraphs_that_drove_it():
    findings = phrasing(PLAIN + "\n" + POLISHED).findings
    assert findings
    for finding in findings:
        assert finding.start > len(PLAIN)
        assert finding.rule == "phrasing.passage" and finding.tell.name
        assert "could become" in finding.tell.advice


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "phrasing.npz").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(TellError, match=r"phrasing\.npz: not a phrasing model"):
        load_model(tmp_path)
