"""A chatbot's tracking parameter is found in every way of writing a link, and nowhere else."""

import pytest

from tell_engine.instruments.rules.structures import tracked_links
from tell_engine.text import parse

ADDRESS = "https://example.org/tides?day=1&utm_source=chatgpt.com"


def marked(source):
    blocks = parse(source).blocks
    return [source[slice(*block.back(*span))] for block in blocks for span in tracked_links(block.prose)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (f"See…  [the tides]({ADDRESS}#noon).", "the tides"),
        (f"See <{ADDRESS}>.", f"<{ADDRESS}>"),
        (f"“See”  {ADDRESS}.", ADDRESS),
        (f'See ([Tides][1]).\n\n[1]: {ADDRESS} "Tides"', "Tides"),
        (f'See <a href="{ADDRESS}">the tides</a>.', "the tides"),
        (f"See [{ADDRESS}](https://example.org).", ADDRESS),
    ],
)
def test_the_link_is_marked(source, expected):
    assert marked(source) == [expected]


@pytest.mark.parametrize(
    "source",
    [
        f"Strip `{ADDRESS}`, and the words utm_source=chatgpt.com.",
        f"> [Their link]({ADDRESS})",
        "[A](https://example.org/?utm_source=openai-newsletter) [B](https://chatgpt.com/?utm_source=mail)",
    ],
)
def test_other_addresses_are_not(source):
    assert marked(source) == []
