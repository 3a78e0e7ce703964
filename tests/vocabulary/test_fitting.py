"""The human reference, from a corpus to a file and back."""

import numpy as np
import pytest

from tell_engine.errors import TellError
from tell_engine.vocabulary.reference import FILE, load_reference
from tell_fit import vocabulary
from tell_fit.corpus import Row
from vocabulary.workspace import book


def test_a_fit_measures_people_only_and_tells_a_topic_from_a_habit(tmp_path, monkeypatch):
    pytest.importorskip("sklearn")
    monkeypatch.setattr(vocabulary, "SHELF_WORDS", 500)
    added = " We knead it." + " It is never so." * 10
    texts = [text + added + " It is yeast." * (1 + 40 * (name == "1.md")) for name, text in book().items()]
    rows = [Row(str(n), text, "human", "essay-bread", str(n), "essay") for n, text in enumerate(texts)]
    rows += [Row(f"m{n}", "We delve and we delve. " * 200, "machine", "essay-bread", "m") for n in range(4)]
    vocabulary.fit_vocabulary(rows, tmp_path)

    reference = load_reference(tmp_path)
    words = sum(len(text.replace("#", "").split()) for text in texts)
    assert reference.rates[reference.index["never"]] == pytest.approx([50_000 / words], rel=0.01)
    assert reference.dispersion_of("never") < 0.2 < 1 < reference.dispersion_of("yeast")
    assert "knead" in reference.verbs
    assert "delve" not in reference.words
    assert reference.habits == {}


def test_a_habit_is_what_many_agents_share_and_not_what_one_writes_about(tmp_path, monkeypatch):
    pytest.importorskip("sklearn")
    monkeypatch.setattr(vocabulary, "MIN_WRITER_WORDS", 500)
    rows = []
    for name, text in book().items():
        topic = " It is yeast." * (100 if name == "1.md" else 1)
        rows += [
            Row(f"h{name}", f"{text} It is yeast.", "human", "docs-human", f"h{name}", "docs"),
            Row(f"a{name}", text + " It is a gate." * 20 + topic, "machine", "docs-agent", name, "docs"),
            Row(f"p{name}", text + " We delve." * 20, "machine", "prompted-tasks", f"p{name}", "docs"),
        ]
    vocabulary.fit_vocabulary(rows, tmp_path)

    habits = load_reference(tmp_path).habits
    assert habits["gate"] > 5 > 1 > habits["yeast"]
    assert abs(habits.get("loaf", 0)) < 0.3
    assert "delve" not in habits


def test_a_corpus_without_people_is_refused(tmp_path):
    with pytest.raises(TellError, match="too little text by people"):
        vocabulary.fit_vocabulary([Row("1", "Hello there.", "machine", "chat-a", "1")], tmp_path)


def test_a_file_that_cannot_be_used_is_named(tmp_path):
    with pytest.raises(TellError, match="No such file"):
        load_reference(tmp_path)
    (tmp_path / FILE).write_text("words")
    with pytest.raises(TellError, match="not a vocabulary reference"):
        load_reference(tmp_path)
    np.savez(tmp_path / FILE, format=99)
    with pytest.raises(TellError, match="needs a newer TELL"):
        load_reference(tmp_path)
