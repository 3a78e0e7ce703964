"""Which genre a document is taken for, and what that changes for the rules."""

import pytest

from rules.made_up import alerts, marked
from tell_engine.instruments.rules.packs import Pack, shipped_data
from tell_engine.text import parse

SCENE = 'She glanced at the door. "Are you there?" she whispered.\n\n'


@pytest.mark.parametrize(
    ("source", "genre"),
    [
        ("# Changelog\n\n- Mend a leak", "changelog"),
        ("## v2.1\n\n- Mend a leak", "changelog"),
        ("# Lanyard\n\n## [1.1.0] - 2020-03-01\n\n## 1.0.0 (Tue Sep 14 2019)", "changelog"),
        ("## 1.1 Scope\n\n## 1.2 Market size\n\n## 1.2.1 Risks", None),
        ("# Plan\n\n## Goal\n\n## Changelog", None),
        ("# Weekly call\n\n**Attendees:** everyone", "meeting-notes"),
        ("## Present\n\n- The chair\n\n## Agenda", "meeting-notes"),
        ("## Participants\n\nWe recruited forty students.", None),
        ("EXT. HARBOUR - DAWN\n\nGulls.", "screenplay"),
        (SCENE, "story"),
        ("'Go home,' he muttered, and shook his head.", "story"),
        ('"Will you vote?" the minister asked reporters, according to a statement. She smiled.', None),
        ('Set the mode to "fast" and restart.', None),
        ("", None),
    ],
)
def test_the_genre(source, genre):
    assert parse(source).genre == genre


def test_a_rule_can_leave_a_genre_alone():
    assert marked("A bold plan.", phrases=["bold"], except_in=["changelog"]) == ["bold"]
    assert marked("# Changelog\n\nA bold plan.", phrases=["bold"], except_in=["changelog"]) == []


@pytest.mark.parametrize(
    "speech",
    [
        '"It is a bold plan," he said.',
        "He said, “What a bold plan!”",
        '"It is," he said, "a bold plan."',
        "'It's a bold plan,' he said.",
        '"It is a bold plan, and I have more to say',
    ],
)
def test_speech_is_checked_in_a_story_and_nowhere_else(speech):
    assert marked(SCENE + speech, phrases=["bold"]) == ["bold"]
    assert marked("The council met on Monday.\n\n" + speech, phrases=["bold"]) == []


@pytest.mark.parametrize(
    "mention",
    ['He called it a "bold plan" and left.', 'He called it "bold."', '"I hate the word bold," he said.'],
)
def test_a_quoted_phrase_is_not_a_use_in_a_story_either(mention):
    assert marked(SCENE + mention, phrases=["bold"]) == []


def test_a_character_may_talk_like_an_assistant():
    speech = '"As an AI language model, I cannot open it," the ship said.'
    assert alerts(SCENE + speech, *(Pack(data, shipped=True) for data in shipped_data())) == []
