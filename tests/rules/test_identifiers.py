from hypothesis import given, settings
from hypothesis import strategies as st

from tell_engine.instruments.rules.surroundings import identifier_cut_by, identifiers
from tell_engine.text.prose import prose_of

PIECES = [*"./\\@#$%:=?&+-()[]{}<>;,^ ", "()", "tea", "pot", " "]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_the_quick_tests_hide_no_identifier(text):
    prose = prose_of("paragraph", text, ())
    for offset in range(len(prose.text)):
        inside = any(start < edge < end for start, end in identifiers(prose) for edge in (offset, offset + 1))
        assert bool(identifier_cut_by(prose, offset, offset + 1)) == inside
