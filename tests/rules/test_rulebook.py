"""Where a match stands, and which of two keeps the words that both want."""

import pytest

from rules.made_up import alerts, marked, pack_of


@pytest.mark.parametrize(
    "source",
    [
        'He wrote "a bold plan" twice.',
        "He wrote “a bold plan” twice.",
        "He wrote 'it isn't a bold plan' twice.",
        "He wrote «bold» twice.",
        '"One," she said, "and then a bold plan that runs on',
        "Avoid the word bold here.",
        "Avoid words like bold here.",
        "Avoid *bold* here.",
        "> A bold plan.",
    ],
)
def test_a_mention_is_not_a_use(source):
    assert marked(source, phrases=["bold"]) == []


@pytest.mark.parametrize(
    "source",
    [
        '"Yes," was her bold reply, "today."',
        'The 6" nail was a bold choice.',
        "It's a bold plan, and the twins' own.",
        "A **bold** plan.",
        "*It was a bold plan.*",
    ],
)
def test_a_use_near_quotes_or_emphasis_is_still_a_use(source):
    assert marked(source, phrases=["bold"]) == ["bold"]


def test_an_exception_drops_only_the_match_that_it_overlaps():
    source = "Bold type, a BOLD plan, and bold type again."
    assert marked(source, phrases=["bold"], unless=["bold type"]) == ["BOLD"]


def test_an_exception_holds_for_the_shape_of_a_list_too():
    source = "- Red\n- Amber\n- Green\n\nAnd:\n\n- Tea\n- Milk\n- Sugar\n"
    assert marked(source, structure="list-of-three", unless=["red"]) == ["Tea"]


def test_an_allowed_term_must_cover_the_whole_match():
    pack = pack_of(bold={"phrases": ["bold"]}, move={"phrases": ["brave move"]})
    source = "Bold Ltd made a brave move and a bold one."
    assert alerts(source, pack, allowed=["Bold Ltd", "brave"]) == [
        ("house.move", "brave move"),
        ("house.bold", "bold"),
    ]


def test_a_rule_may_keep_to_some_kinds_of_block():
    source = "# Tea\n\nTEA\n\n- tea\n\n| tEa |\n| --- |"
    assert marked(source, phrases=["tea"], **{"in": ["heading", "cell"]}) == ["Tea", "tEa"]


@pytest.mark.parametrize(("opens", "expected"), [("block", ["Then"]), ("sentence", ["Then", "THEN"])])
def test_a_rule_may_have_to_open_something(opens, expected):
    assert marked("Then we ate, and then we left. THEN it rained.", phrases=["then"], opens=opens) == expected


def test_a_pattern_marks_its_tell_group():
    assert marked("It took 40 days.", pattern=r"(?P<tell>\d+) days") == ["40"]


def test_a_pattern_is_tried_only_where_a_cue_is():
    assert marked("It took 40 DAYS.\n\nIt took 6 weeks.", pattern=r"\d+", cues=["days"]) == ["40"]


def test_two_phrases_of_one_rule_give_one_alert():
    assert marked("A bold plan.", phrases=["bold", "bold plan"]) == ["bold plan"]


def test_the_longer_match_keeps_the_words():
    pack = pack_of(short={"phrases": ["a bold"]}, long={"phrases": ["bold new plan"]})
    assert alerts("A bold new plan.", pack) == [("house.long", "bold new plan")]


def test_the_earlier_rule_wins_a_tie():
    pack = pack_of(first={"phrases": ["bold"]}, second={"pattern": "bold"})
    assert alerts("A bold plan.", pack) == [("house.first", "bold")]


@pytest.mark.parametrize("weakness", ["habit", "needs_context"])
def test_a_habit_or_a_hint_gives_way_even_to_a_shorter_match(weakness):
    pack = pack_of(weak={"phrases": ["bold plan"], weakness: True}, firm={"phrases": ["bold"]})
    assert alerts("A bold plan.", pack) == [("house.firm", "bold")]


def test_a_habit_does_not_hide_a_hint():
    pack = pack_of(
        often={"phrases": ["bold"], "habit": True}, hint={"phrases": ["bold"], "needs_context": True}
    )
    assert alerts("A bold plan.", pack) == [("house.hint", "bold")]


def test_a_long_frame_can_hold_another_tell():
    pack = pack_of(frame={"phrases": ["either ... or"]}, word={"phrases": ["bold"]})
    found = alerts("Either we make a bold new plan or we stop.", pack)
    assert [rule for rule, _ in found] == ["house.frame", "house.word"]
