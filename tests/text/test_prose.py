"""What counts as the writer's prose in ordinary Markdown and plain text."""

import pytest

from tell_engine.errors import TellError
from tell_engine.text import parse
from tell_engine.text.formats import PLAIN, markdown
from text.annotated import prose

CASES = {
    "inline code": ("Run `make all` now.", ["Run § now."]),
    "fenced and indented code": ("```\none\n```\n\n    two\n\nText.", ["Text."]),
    "code in tags": ("Press <kbd>Esc</kbd> or <code>a <b>b</b></code>.", ["Press § or §§."]),
    "a link's address and title": ('A [map](a.md "Title") and [it][x].\n\n[x]: b.md "T"', ["A map and it."]),
    "addresses": ("See <https://a.org>, https://a.org/b_(c)d, or www.a.org.", ["See §, §, or §."]),
    "an image": ("![A chart](c.png) Sales fell.", ["§ Sales fell."]),
    "comments": ("A <!-- one --> b.\n\n<!-- two\n\nthree -->", ["A b."]),
    "math": (
        "Let $a_i * b_j$ and \\(x^2\\) be so.\n\n$$\na\n\n- b\n$$\n\n\\[\nc\n\\]",
        ["Let § and § be so."],
    ),
    "prices": ("It is $5-$10, or $20 and $30; US$5 or 6$.", ["It is $5-$10, or $20 and $30; US$5 or 6$."]),
    "escaped brackets": ("A word \\(or two\\) more.", ["A word (or two) more."]),
    "a block quote": ("> Their words.\n\nMine.", ["Mine."]),
    "an alert": ("> [!NOTE]\n> Mine too.", ["Mine too."]),
    "a labelled callout": ("> **Tip:** Mine too.\n\n> **Ann:** Hers.", ["Tip: Mine too."]),
    "struck-out text": ("It is ~~gone~~ here, ~5 to ~10.", ["It is § here, ~5 to ~10."]),
    "entities and escapes": ("Fish &amp; chips \\*now\\*", ["Fish & chips *now*"]),
    "wraps and breaks": ("One\ntwo  \nthree<br>four", ["One two three four"]),
    "typography": ("“It’s ﬁne…”\xa0she\u200b said", ['"It\'s fine..." she said']),
    "look-alike letters": ("We d\u0435lve into the logs", ["We delve into the logs"]),
    "Cherokee twins": ("\u13b3e d\u13a5ve into the logs", ["We dive into the logs"]),
    "real Russian": ("Это простая проверка", ["Это простая проверка"]),
    "text in HTML": ("<div><p>One &amp; two.</p><script>x()</script><p>Three.</p>", ["One & two.", "Three."]),
}


@pytest.mark.parametrize(("source", "expected"), CASES.values(), ids=CASES)
def test_markdown(source, expected):
    assert prose(source) == expected


def test_blocks_know_their_kind_and_their_list():
    document = parse("# H\n\nP\n\n- a\n  - b\n- c\n\n  d\n\n| e |\n|---|")
    assert [b.prose.kind for b in document.blocks] == ["heading", "paragraph", *["item"] * 4, "cell"]
    assert document.lists == [[2, 4], [3]]


def test_marks_follow_the_tidied_text():
    [block] = parse("So…  **bold**, *slant*, `x` and [link](a)").blocks
    marked = [(mark.kind, mark.code or block.prose.text[mark.start : mark.end]) for mark in block.prose.marks]
    assert marked == [("strong", "bold"), ("emphasis", "slant"), ("code", "x"), ("link", "link")]


def test_sentences_and_words():
    [block] = parse("Call fmt.Println on .NET\r\ntoday. It isn’t well-known!").blocks
    sentences = [block.prose.text[start:end] for start, end in block.prose.sentences]
    assert sentences == ["Call fmt.Println on .NET today.", "It isn't well-known!"]
    assert block.prose.words[-3:] == ["it", "isn't", "well-known"]


def test_plain_text_has_no_code_blocks():
    source = "Title\n~~~~~\n\n    An indented\n    paragraph.\n\n\tA tabbed one."
    assert prose(source, format=PLAIN) == ["Title", "An indented paragraph.", "A tabbed one."]


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("The kettle is on, and the cat has gone out for the night.", True),
        ("Fix build; bump deps.", True),
        ("Der Zug ist nicht pünktlich, und das ist eine Sache, die sich nicht ändert.", False),
        ("Le train est en retard et les gens ne sont pas contents dans la gare.", False),
        ("电车晚点了，大家都在车站等着。", False),
    ],
)
def test_english_is_told_from_other_languages(text, english):
    assert parse(text).english is english


@pytest.mark.parametrize("opener", ["> ", "- "])
def test_nesting_is_read_up_to_its_limit_and_refused_past_it(opener):
    assert prose(opener * markdown.MAX_NESTING + "deep\n\nAfter.")[-1] == "After."
    with pytest.raises(TellError, match="limit of 1,000 levels"):
        parse(opener * (markdown.MAX_NESTING + 1) + "deep")


def test_an_endless_paragraph_is_refused():
    with pytest.raises(TellError, match="limit of 1,000,000 characters"):
        parse("word " * 200_001)


def test_blocks_are_read_up_to_their_limit_and_refused_past_it(monkeypatch):
    monkeypatch.setattr("tell_engine.text.blocks.MAX_BLOCKS", 3)
    assert prose("- a\n" * 3) == ["a"] * 3
    with pytest.raises(TellError, match="limit of 3"):
        parse("- a\n" * 4)
