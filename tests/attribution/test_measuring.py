"""What the tiers see of a text. Every sample here is model-written."""

import textwrap

import numpy as np
import pytest

from attribution.made_up import salad
from tell_engine.attribution.excerpt import LETTERS, Excerpt, masked
from tell_engine.attribution.features import FEATURES
from tell_engine.attribution.tiers import Traits, count_ngrams
from tell_engine.text import OBJECT, parse

# For each feature, a text with more of it and a text with less.
MORE_AND_LESS = {
    "sentence length": ("We sat down by the fire.", "We sat. It rained."),
    "sentence variation": ("No. We sat down by the fire.", "We sat. It rained."),
    "short sentences": ("We sat.", "We sat down by the old fire."),
    "long sentences": ("on and " * 15 + "on.", "On and on."),
    "paragraph length": ("We sat. It rained.", "We sat.\n\nIt rained."),
    "headings": ("# Tides\n\nThey turn.", "Tides\n\nThey turn."),
    "top heading": ("### Tides", "# Tides\n\n### Neaps"),
    "bold headings": ("## **Tides**", "## Tides"),
    "lists": ("- rope\n- tar", "Rope and tar."),
    "star bullets": ("* **rope**\n* tar", "- *rope*\n- tar"),
    "unstopped items": ("- rope", "- Rope."),
    "bold": ("A **red** flag.", "A *red* flag."),
    "bold colons": ("**Rope:** long.", "**Rope**: long."),
    "italics": ("A _red_ flag.", "A **red** flag."),
    "rules": ("One.\n\n---\n\nTwo.", "One\n---\n\nTwo."),
    "diversity": ("one two three", "one one one"),
    "repeated pairs": ("old rope old rope", "old rope new tar"),
    "word length": ("Lighthouse", "Buoy"),
    "commas": ("Rope, tar.", "Rope tar."),
    "semicolons": ("Rope; tar.", "Rope, tar."),
    "colons": ("Rope: tar.", "Rope; tar."),
    "closed dashes": ("Rope—tar.", "Rope — tar."),
    "open dashes": ("Rope — tar.", "Rope—tar."),
    "parentheses": ("Rope (tar).", "[Rope](tar)."),
    "quotations": ("A “rope”.", "A rope."),
    "questions": ("Rope?", "Rope."),
    "compounds": ("A well-made rope.", "Rope - tar."),
    "shorthand": ("Rope/tar → knot.", "See https://example.org/rope now."),
    "passives": ("It was quickly mended.", "We mended it."),
    "nominalisations": ("The navigation.", "The city."),
    "adverbs": ("Row slowly.", "Only row."),
    "contractions": ("We don’t.", "The ship's cat."),
    "trailing participles": ("We left, taking rope.", "We are taking rope."),
    "articles": ("The rope.", "Then rope."),
    "conjunctions": ("Rope and tar.", "Rope sand tar."),
    "copulas": ("It is wet.", "It got wet."),
    "modals": ("It might rain.", "It rains."),
    "first person": ("I row.", "They row."),
    "pointing openers": ("This holds.", "Hold this."),
    "transition openers": ("However, it holds.", "It holds, however."),
    "repeated openers": ("We row. We sing.", "We row. They sing."),
    "hedges": ("Perhaps it holds.", "It holds."),
    "emphasis": ("It truly holds.", "It holds."),
    "ornaments": ("A robust rope.", "A strong rope."),
    "signposts": ("Rope, such as hemp.", "Rope of hemp."),
    "offers": ("Let me row.", "They row."),
    "antitheses": ("Not just rope.", "Just rope."),
}


def read(source):
    return Excerpt(parse(source))


def test_there_are_47_features_and_each_has_an_example():
    assert [feature.name for feature in FEATURES] == list(MORE_AND_LESS)
    assert len(FEATURES) == 47


@pytest.mark.parametrize("feature", FEATURES, ids=lambda feature: feature.name)
def test_a_feature_measures_what_it_is_named_for(feature):
    more, less = MORE_AND_LESS[feature.name]
    assert feature.measure(read(more)) > feature.measure(read(less))


@pytest.mark.parametrize("source", ["", "# Only a heading", "| a | b |\n|-|-|\n| c | d |", "...", "`code`"])
def test_features_are_finite_without_a_sentence(source):
    assert np.isfinite(Traits(read(source)).features).all()


@pytest.mark.parametrize(
    "name",
    ["ChatGPT", "GPT-4o", "gpt-5.4-mini", "o3-mini", "Claude 3.5 Sonnet", "Opus 4.6", "Qwen2.5-72B", "xAI"],
)
def test_a_model_or_vendor_is_masked_whole(name):
    assert masked(f"Ask {name}.") == f"Ask {OBJECT}."


def test_years_are_masked_and_ordinary_words_are_not():
    assert masked("In 2026 a metal haiku was grokked.") == "In 0 a metal haiku was grokked."


def test_no_tier_sees_names_years_or_typing():
    text = '# Notes\n\nI\'m **Claude**, made by Anthropic in 2024. "Hello," I said.\n\n- one\n- two\n'
    retyped = text.replace("Claude", "GPT-4o").replace("Anthropic", "OpenAI").replace("2024", "2026")
    retyped = retyped.replace("'", "’").replace('"Hello,"', "“Hello,”").replace(". ", ".  ")
    retyped = retyped.replace(" made ", "\nmade ").replace("- ", "-   ").replace("\n", "\r\n")
    for first, second in zip(*(vars(Traits(read(t))).values() for t in (text, retyped)), strict=True):
        assert np.array_equal(first, second)


def test_layout_is_kept_and_code_and_quotations_are_not():
    source = """
        ## Plan

        1. Buy __rope__ with `cash`.

        ***

        > Somebody else's words.

        ```
        code
        ```
        """
    assert read(textwrap.dedent(source)).markdown == f"\n##Plan\n\n0.Buy **rope** with {OBJECT}.\n"


def test_a_long_document_is_read_at_its_start_middle_and_end():
    parts = [[f"{part} {salad('gpt', n, sentences=3)}" for n in range(60)] for part in ("Aa", "Bb", "Cc")]
    excerpt = read("\n\n".join([*(p for part in parts for p in part), "Last."]))
    assert {piece.marked[:2] for piece in excerpt.pieces} == {"Aa", "Bb", "Cc", "La"}
    assert len(excerpt.lower) == pytest.approx(LETTERS, rel=0.1)


def test_one_endless_paragraph_is_cut():
    assert len(read("and **so** on " * 3000).lower) <= LETTERS


def test_every_3_to_5_gram_is_counted():
    assert count_ngrams("abcdefg")[1].tolist() == [1] * (5 + 4 + 3)
    assert sorted(count_ngrams("aaaaaaa")[1]) == [3, 4, 5]
    assert count_ngrams("ab")[0].size == 0
