"""The server's copy of a draft follows the editor's, whatever is typed and however it is counted."""

import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types

from lsp.harness import FILLER, furnish, position_in, running
from tell_server.lsp.positions import ENCODINGS, Text

AWKWARD = ["\r\n", "\n", "\r", "\u2028", "\x0c", "\x85", "🦓", "é", "€", "\ud83e", " "]
PIECES = [*AWKWARD, " zebra ", " a yak ", " crossing", "**", "\r\n\r\n", "\n```\n", "\n- ", " delve into "]
PIECES += ["<!-- tell-off -->", "<!-- tell-on -->", FILLER]

texts = st.lists(st.sampled_from([*AWKWARD, "a"]), max_size=12).map("".join)
encodings = pytest.mark.parametrize("encoding", ENCODINGS)


def places(text: str) -> list[int]:
    """Where a cursor can stand: anywhere but inside a CRLF."""
    return [at for at in range(len(text) + 1) if text[max(0, at - 1) : at + 1] != "\r\n"]


def change(start: tuple[int, int], end: tuple[int, int], new: str) -> types.TextDocumentContentChangePartial:
    return types.TextDocumentContentChangePartial(
        types.Range(types.Position(*start), types.Position(*end)), new
    )


@encodings
@settings(derandomize=True, max_examples=60, deadline=None)
@given(source=texts, new=texts, data=st.data())
def test_an_edit_and_every_position_match_the_obvious_count(
    encoding: str, source: str, new: str, data: st.DataObject
) -> None:
    start, end = sorted(data.draw(st.sampled_from(places(source))) for _ in range(2))
    where = types.Range(position_in(source, start, encoding), position_in(source, end, encoding))
    text = Text.of(source, ENCODINGS[encoding]).edited(types.TextDocumentContentChangePartial(where, new))

    expected = source[:start] + new + source[end:]
    assert text.lines == Text.of(expected, ENCODINGS[encoding]).lines
    assert text.source == expected
    for at in places(expected):
        assert text.position(at) == position_in(expected, at, encoding)
        assert text.offset(text.position(at)) == at


@pytest.mark.parametrize(
    ("encoding", "source", "edits", "expected"),
    [
        ("utf-16", "ab\r\ncd", [((0, 99), (0, 99), "!")], "ab!\r\ncd"),
        ("utf-16", "ab\n", [((0, 1), (99, 0), "!")], "a!"),
        ("utf-16", "abc", [((0, 2), (0, 1), "!")], "a!c"),
        ("utf-16", "", [((0, 0), (0, 0), "\ud83e"), ((0, 1), (0, 1), "\udd93")], "🦓"),
        ("utf-16", "🦓", [((0, 1), (0, 2), "\udd92")], "🦒"),
        ("utf-8", "a🦓", [((0, 3), (0, 3), "!")], "a!🦓"),
    ],
)
def test_positions_that_are_not_in_the_text(encoding: str, source: str, edits: list, expected: str) -> None:
    text = Text.of(source, ENCODINGS[encoding])
    for edit in edits:
        text = text.edited(change(*edit))
    assert text.source == expected


@encodings
async def test_after_random_edits_the_findings_are_those_of_a_fresh_open(
    encoding: str, tmp_path: Path
) -> None:
    chance, underlined = random.Random(encoding), 0
    async with running(furnish(tmp_path), encoding=encoding) as editor:
        assert editor.capabilities.position_encoding == encoding
        buffer = editor.open(f"🦓 A zebra.\r\n\r\n{FILLER}\u2028A yak.\r\n")
        for _ in range(30):
            for _ in range(chance.randint(1, 4)):
                spots = places(buffer.text)
                first = chance.randrange(len(spots))
                last = min(first + chance.choice([0, 0, 1, 5, 60]), len(spots) - 1)
                buffer.splice(
                    (spots[first], spots[last], "".join(chance.choices(PIECES, k=chance.randint(0, 3))))
                )
            if chance.random() < 0.05:
                buffer.send([types.TextDocumentContentChangeWholeDocument(buffer.text)])

            fresh = editor.open(buffer.text)
            found = await buffer.diagnostics()
            assert found == await fresh.diagnostics()
            fresh.close()
            words = buffer.underlined(found)
            assert all(word.startswith(("z", "y")) and word.endswith(("a", "k", "g")) for word in words)
            underlined += len(words)

        versions = [params.version for params in buffer.published]
        assert versions == sorted(set(versions))
    assert underlined > 30
