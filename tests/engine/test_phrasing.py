import math
from collections import Counter, defaultdict

import numpy as np
import pytest

from engine.texts import PLAIN, POLISHED
from tell_engine.errors import TellError
from tell_engine.instruments.phrasing.model import BITS, WINDOW, ids_of, load_model
from tell_engine.text import parse
from tell_engine.text.prose import prose_of
from tell_server.check.checker import Checker
from tell_server.config.profiles import SHIPPED_PROFILE
from tell_server.config.settings import Settings


def phrasing(text, rules=()):
    rows = Checker(Settings(rules=rules)).check(parse(text)).fusion.rows
    return next(row.evidence for row in rows if row.evidence.instrument == "phrasing")


def plain_score(ids, model, windows, overhang=False):
    """The model's definition, one token at a time."""
    counts, shares, classes = defaultdict(Counter), defaultdict(Counter), model.lexicon.classes
    for symbols in ((ids + 1).tolist(), (classes[ids] + len(classes) + 1).tolist()):
        for end in range(len(ids)):
            for length in (1, 2, 3):
                hashed = 0
                for symbol in symbols[max(0, end + 1 - length) : end + 1]:
                    hashed = (hashed ^ hashed >> 15 ^ symbol) * 0x9E3779B1 % 2**32
                window, slot = end * windows // len(ids), hashed >> 32 - BITS
                counts[window][slot] += 1
                shares[window][slot] += 1 if overhang else min(1, (end + 1) / length)
    total = 0
    for window, slots in counts.items():
        values = (1 + np.log(list(slots.values()))) * model.idf[list(slots)]
        kept = [shares[window][slot] / count for slot, count in slots.items()]
        total += (values * kept) @ model.weights[list(slots)] / np.linalg.norm(values)
    return total / windows


@pytest.mark.parametrize("tokens", [1, 2, 337, 338, 1000, 15_000])
def test_the_score_is_that_of_the_definition_before_and_after_an_edit(tokens):
    model = load_model(SHIPPED_PROFILE)
    ids = np.random.default_rng(0).choice(
        ids_of(prose_of("paragraph", PLAIN + POLISHED, ()), model.lexicon), tokens
    )
    for text in (ids, np.insert(ids, tokens // 2, 7)):
        windows = max(1, round(len(text) / WINDOW))
        assert model.score(text) == pytest.approx(plain_score(text, model, windows) + model.bias, abs=1e-6)


def test_paragraphs_that_are_scored_together_do_not_affect_each_other():
    model = load_model(SHIPPED_PROFILE)
    texts = [
        ids_of(prose_of("paragraph", text, ()), model.lexicon) for text in (PLAIN + POLISHED).split(". ")
    ]
    alone = [plain_score(ids, model, 1, True) * math.sqrt(WINDOW / len(ids)) + model.bias for ids in texts]
    assert model.scores_alone(texts) == pytest.approx(alone, abs=1e-5)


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
    findings = phrasing(PLAIN + "\n" + POLISHED, (("phrasing.passage", "on"),)).findings
    assert findings
    for finding in findings:
        assert finding.start > len(PLAIN)
        assert finding.rule == "phrasing.passage" and finding.tell.name
        assert "could become" in finding.tell.advice


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "phrasing.npz").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(TellError, match=r"phrasing\.npz: not a phrasing model"):
        load_model(tmp_path)
