"""The small language in which rules name phrases."""

import pytest

from rules.made_up import marked
from tell_engine.instruments.rules.phrases import Phrase, PhraseChecker


@pytest.mark.parametrize(
    ("phrase", "source", "expected"),
    [
        ("hot tea", "HOT Tea and hot   tea.", ["HOT Tea", "hot   tea"]),
        ("tea", "A steam teapot, iced-tea, tea-time and tea's price.", []),
        ("(hot|iced) tea", "Iced tea, sweet tea.", ["Iced tea"]),
        ("(very|) hot tea", "Very hot tea, or hot tea.", ["Very hot tea", "hot tea"]),
        ("tea (leaf|leaf tips|)", "Tea leaf tips, tea leaf, tea.", ["Tea leaf tips", "tea leaf", "tea"]),
        ("brew(s|ed|)", "Brew, brewed, brewery.", ["Brew", "brewed"]),
        ("tea(-| )time", "Tea-time or tea time.", ["Tea-time", "tea time"]),
        ("a * tea", "A green tea, a tea, a very green tea.", ["A green tea"]),
        ("run * now", "Run `make` now.", ["Run `make` now"]),
        ("slowly *ed", "It slowly cooled and slowly froze.", ["slowly cooled"]),
        ("*-free tea", "Caffeine-free tea, free tea.", ["Caffeine-free tea"]),
        ("either ... or", "Either the red one or none.", ["Either the red one or"]),
        ("either ... or", "Either will do. Or none.", []),
        ("either ... or", "Either " + "very " * 30 + "red or none.", []),
        ("well , then", "Well, then. Well then.", ["Well, then"]),
        ("it's time", "It’s time.", ["It’s time"]),
        ("it’s time", "It's time.", ["It's time"]),
    ],
)
def test_what_a_phrase_matches(phrase, source, expected):
    assert marked(source, phrases=[phrase]) == expected


@pytest.mark.parametrize("source", ["hot\ntea", "hot\r\ntea", "hot&nbsp;tea", "hot **strong** tea"])
def test_a_phrase_is_found_across_wraps_entities_and_markup(source):
    assert marked(f"Some {source} please.", phrases=["hot (strong|) tea"]) == [source]


def test_a_phrase_does_not_cross_paragraphs_or_enter_code():
    assert marked("It is hot\n\ntea is `hot tea`.", phrases=["hot tea"]) == []


@pytest.mark.parametrize(
    ("phrase", "complaint"),
    [
        ("(hot|iced tea", "not closed"),
        ("(hot|(very|) cold) tea", "nested"),
        ("(hot|) (tea|)", "nothing that must be there"),
        ("a ... b ... c ... d ... e", "gaps"),
        ("(a|b|c|d)" * 7, "wordings"),
    ],
)
def test_a_malformed_phrase_is_refused(phrase, complaint):
    with pytest.raises(ValueError, match=complaint):
        PhraseChecker().check(phrase)


def test_the_cues_are_the_rarest_words_that_must_be_there():
    assert Phrase("the (extraordinary|) (kettle|samovar) is").needed[0] == {"kettle", "samovar"}


def test_a_text_is_worth_searching_only_with_a_word_from_every_part():
    phrase = Phrase("(hot|iced) (green|) tea")
    assert phrase.could_match({"iced", "tea"})
    assert not phrase.could_match({"green", "tea"})
