"""Words that are leaned on, and wording that files share."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vocabulary.workspace import auditor, book, planted

NEVER = ["It is never so."] * 60
SHARED = "keep every lid on its own jar until the second inspection is over"


def overused(texts, **options):
    return {word.word: word for word in auditor(texts, **options).audit().overused}


def test_a_word_far_above_peoples_rate_is_listed_with_both_rates():
    texts = planted(book(), NEVER)
    found = overused(texts)
    assert found["never"].per_1k == pytest.approx(60_000 / auditor(texts).audit().words)
    assert found["never"].per_1k > 3 * found["never"].reference_per_1k
    assert "loaf" not in found


def test_a_word_of_one_file_is_that_files_topic():
    texts = book()
    texts["1.md"] += "\n\n".join(NEVER)
    assert "never" not in overused(texts)


def test_the_writers_own_rates_take_the_place_of_peoples():
    texts = planted(book(), NEVER)
    assert "never" not in overused(texts, own_rates={"never": 12.0})
    assert overused(texts, own_rates={"never": 0.5})["never"].reference_per_1k == 0.5


def test_a_shared_run_is_shown_once_and_whole_across_markup_and_line_breaks():
    texts = {
        "a.md": f"Please {SHARED}, thanks.",
        "b.md": "You must keep every lid on its **own** jar\nuntil the second inspection is over today.",
        "c.md": f"# Jars\n\n{SHARED.capitalize()}.",
    }
    audit = auditor(texts).audit()
    [repeat] = audit.repeats
    assert (repeat.text, repeat.files, [place.line for place in repeat.places]) == (SHARED, 3, [1, 1, 3])
    assert audit.repeated_share == pytest.approx(3 * 13 / audit.words)


def test_two_files_are_not_enough_and_no_run_crosses_a_paragraph():
    assert auditor({"a.md": f"{SHARED}. " * 5, "b.md": SHARED}).audit().repeats == []
    assert auditor({f"{n}.md": SHARED.replace(" until ", "\n\n") for n in range(4)}).audit().repeats == []


@settings(max_examples=40, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"-*#|`'.\r\n İ\ud800\ufffc", "gate ", "the ", "of ", "hard ", "1 "]), max_size=80
    )
)
def test_any_text_gives_places_inside_it(pieces):
    text = "".join(pieces) + "\n\nA gate.\n"
    three = auditor({f"{n}.md": text for n in range(3)})
    entry = three.look_up("gate")
    places = [place for repeat in three.audit().repeats for place in repeat.places]
    places += [use.place for group in entry.groups for use in group.uses] if entry else []
    assert all(0 <= place.start < place.end <= len(text) for place in places)
