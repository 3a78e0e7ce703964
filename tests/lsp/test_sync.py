"""The server's copy of a draft follows the editor's, whatever is typed and however it is counted."""

import gc
import random
from pathlib import Path
from weakref import WeakValueDictionary

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol import types

from engine.texts import PLAIN, POLISHED
from lsp.harness import FILLER, furnish, position_in, running, until
from tell_engine import remembered
from tell_engine.instruments.phrasing import model
from tell_engine.text import parse, parts
from tell_engine.text.formats import MARKDOWN, markdown_sections
from tell_server.check.checker import Checker
from tell_server.config.settings import Settings
from tell_server.lsp.positions import ENCODINGS, Text
from tell_server.lsp.snapshot import Snapshot
from test_added_instruments import installed

AWKWARD = ["\r\n", "\n", "\r", "\u2028", "\x0c", "\x85", "🦓", "é", "€", "\ud83e", " "]
PIECES = [*AWKWARD, " zebra ", " a yak ", " crossing", "**", "\r\n\r\n", "\n```\n", "\n- ", " delve into "]
PIECES += ["<!-- tell-off -->", "<!-- tell-on -->", FILLER, "\n\n[a zebra]: /yak\n\n", " [a zebra] "]

PARAGRAPHS = [
    *PLAIN.strip().split("\n\n"),
    *POLISHED.strip().split("\n\n"),
    "## What the C1 gate does",
    "- **Speed**: we delve into C1; it is a guide, not a rule\n- **Cost**: C2\n- [ ] utilize [the plan]",
    "The worker retries every failed upload before alerting the queue owner about storage limits.[^note]",
    "We utilize [the plan] and the read/write/admin roles; keep them apart — a rich tapestry, not a list.",
    "```\nwe delve into code\n\nAnd more of it\n```",
    "| a | b |\n|-|-|\n| we delve | a testament to it |",
    "Der Hund ist nicht mit der Katze auf den Baum geklettert, und das ist auch gut so für die Nachbarn.",
]
FAR_REACHING = [
    "```",
    "[the plan]: https://example.com/?utm_source=chatgpt.com",
    "[the plan]: /plan",
    "[^note]: We delve into a note.",
    "<!-- tell-off -->",
    "<!-- tell-on -->",
    "<!-- tell-off gpt.delve -->",
    "<!-- tell-ignore-next-line -->",
    "<!--",
    "%%",
    "# Changelog",
]
"""Each of these can change how the rest of a document reads."""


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


def checked(source, checker, last=None):
    return Snapshot(Text.of(source, ENCODINGS["utf-16"]), None, MARKDOWN, checker, {}, last)


def results(snapshot):
    assessment = snapshot.assessment
    return (
        assessment.fusion,
        assessment.findings,
        assessment.steps,
        assessment.paragraphs,
        assessment.passages,
    )


def edited(source, chance):
    """Typing, or a paragraph put in, moved or taken out, or something that reaches far from its place."""
    paragraphs, roll = source.split("\n\n"), chance.random()
    at = chance.randrange(len(paragraphs))
    if roll < 0.3:
        letter = chance.randrange(len(source))
        return (
            source[:letter] + chance.choice(["", "x", " delve ", ", ", "\n", "`", "["]) + source[letter + 1 :]
        )
    if roll < 0.7:
        paragraphs.insert(at, chance.choice(PARAGRAPHS if roll < 0.45 else FAR_REACHING))
    elif roll < 0.8:
        paragraphs.insert(chance.randrange(len(paragraphs)), paragraphs.pop(at))
    else:
        paragraphs.pop(
            chance.choice([i for i, each in enumerate(paragraphs) if each in FAR_REACHING] or [at])
        )
    return "\n\n".join(paragraphs)


@pytest.mark.parametrize("seed", range(2))
def test_after_each_edit_every_result_is_that_of_a_check_that_reuses_nothing(seed, monkeypatch):
    monkeypatch.setattr(markdown_sections, "SHORTEST", 100)
    monkeypatch.setattr(parts, "FEWEST_BLOCKS", 1)
    chance, checker, snapshot, sizes = random.Random(seed), Checker(Settings(models="off")), None, set()
    source = "\n\n".join(chance.choices(PARAGRAPHS, k=40))
    for _ in range(60):
        snapshot = checked(source := edited(source, chance), checker, snapshot)
        with monkeypatch.context() as fresh:
            fresh.setattr(remembered, "_alive", WeakValueDictionary())
            model.load_model(checker.context.profile.folder).known.clear()
            fresh.setattr(markdown_sections, "SHORTEST", len(source))
            fresh.setattr(parts, "FEWEST_BLOCKS", len(source))
            assert results(snapshot) == results(checked(source, checker))
        sizes.add(len(snapshot.findings))
    assert len(sizes) > 10 and max(sizes) > 20


def test_what_is_remembered_does_not_pile_up_and_goes_with_the_document(monkeypatch):
    monkeypatch.setattr(remembered, "_alive", WeakValueDictionary())
    checker, snapshot = Checker(Settings(models="off")), None
    source = "\n\n".join(f"Step {n}. {each}" for n, each in enumerate(PARAGRAPHS * 5))
    # Without the collector, anything that a cycle holds would stay too.
    gc.disable()
    try:
        counts = []
        for number in range(40):
            snapshot = checked(source.replace("Step 9.", f"Step 9{number}."), checker, snapshot)
            counts.append(len(remembered._alive))
        assert max(counts) < counts[0] + 10
        del snapshot
        assert not remembered._alive
    finally:
        gc.enable()


def test_the_text_behind_an_open_fence_is_not_measured_again_when_it_closes():
    checker, source = Checker(Settings(models="off")), "".join(f"Step {n} is next.\n\n" for n in range(200))
    snapshot = checked(source, checker)
    snapshot.document.blocks[-1].prose.measured["seen"] = True
    for top in ("```\n", "```\ncode\n", "```\ncode\n```\n"):
        snapshot = checked(top + source, checker, snapshot)
    assert "seen" in snapshot.document.blocks[-1].prose.measured


SLOW_INSTRUMENT = """
import time
from pathlib import Path
from tell_engine.instruments.contract import Instrument

def measure(document, context):
    if "Wait" in document.source:
        Path("started").touch()
        while not Path("released").exists():
            time.sleep(0.01)
    return []

SLOW = Instrument("slow", measure, reads_style=False)
"""


async def test_a_slow_document_holds_up_no_other(tmp_path: Path) -> None:
    environment = installed(tmp_path, {"slow": "slow:SLOW"})
    (tmp_path / "site/slow.py").write_text(SLOW_INSTRUMENT)
    async with running(tmp_path, env=environment) as editor:
        quick, slow = editor.open("A zebra."), editor.open("Wait for a yak.")
        await until((tmp_path / "started").exists)
        for words in ("A yak.", "A zebra.", "A yak."):
            quick.replace(quick.text, words)
            assert quick.underlined(await quick.diagnostics()) == [words[2:-1]]
            assert await quick.hover(words[2:-1])
        assert not slow.published
        (tmp_path / "released").touch()
        assert slow.underlined(await slow.diagnostics()) == ["yak"]


def test_a_text_is_cut_in_the_same_places_in_every_run():
    document = parse("".join(f"Step {n} is next.\n\n" for n in range(200)))
    assert document.parts.firsts == [0, 57, 113, 159]
