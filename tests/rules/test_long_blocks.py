"""A huge block takes short cuts, which must find what the long way finds."""

import random

from tell_engine.instruments.rules.phrases import spans_in_long_block
from tell_engine.text import parse, prose
from tell_server.check.checker import shipped_packs


def test_a_search_near_the_cues_finds_what_a_search_of_the_whole_block_finds():
    rules, found = [rule for pack in shipped_packs() for rule in pack.rules], 0
    for start in range(0, len(rules), 15):
        some = rules[start : start + 15]
        examples = [block.prose.text for rule in some for each in rule.fires for block in parse(each).blocks]
        [block] = parse("So " + " ".join(random.Random(0).choices(examples, k=100))).blocks
        for phrase in (phrase for rule in some for phrase in (*rule.phrases, *rule.unless)):
            expected = [match.span() for match in phrase.pattern.finditer(block.prose.lower)]
            assert spans_in_long_block(block.prose, phrase) == expected, phrase.source
            found += len(expected)
    assert found > 500


def test_sentences_are_the_same_when_found_in_stretches(monkeypatch):
    kinds = [
        '"Go home. Now," she said.',
        "Dr. Lee left (at 3 p.m. or so).",
        "Why not?",
        "So it " * 100 + "ends.",
    ]
    text = " ".join(random.Random(0).choices(kinds, [20, 20, 20, 1], k=300))
    whole = prose.sentences_of(text)
    monkeypatch.setattr(prose, "_HUGE", 0)
    monkeypatch.setattr(prose, "_STRETCH", 400)
    assert prose.sentences_of(text) == whole
    assert len(whole) > 200
