"""A notebook's prose is its Markdown cells."""

import json

import pytest

from documents.made import (
    PLAIN,
    READ,
    TOLD,
    assert_planted,
    checked,
    counted,
    notebook,
    prose,
    shape,
    shape_of_markdown,
)
from tell_engine.text.formats.notebook import extract


def test_markdown_cells_give_the_blocks_of_the_same_markdown():
    extracted = extract(notebook("# Tides\n\n- **Rope**", "!delve = 1", "It’s `ebb`.\n\n- Chain"))
    assert shape(extracted.content.blocks) == shape_of_markdown(
        "# Tides\n\n- **Rope**\n\nIt’s `ebb`.\n\n- Chain"
    )
    assert list(map(str, extracted.places)) == ["cell 1", "cell 3"]
    spans = [extracted.source[slice(*block.span)] for block in extracted.content.blocks]
    assert spans == ["Tides", "Rope", "It’s `ebb`.", "Chain"]


def test_a_fence_that_is_left_open_ends_with_its_cell():
    assert prose(extract(notebook("```\ncode", "Prose again."))) == ["Prose again."]


def test_half_a_character_does_no_harm():
    assert extract(notebook("An \ud83e otter.")).source == "An \ufffd otter.\n"


def test_a_later_cell_has_no_front_matter(tell, tmp_path):
    assert checked(tell, tmp_path / "a.ipynb", notebook(PLAIN, f"---\nTask: {TOLD}\n\n---")) == READ


def test_sentences_in_an_output_are_counted_and_code_is_not(tell, tmp_path):
    made = json.loads(notebook(PLAIN, f"!sail() # {TOLD}", "!ask()"))
    made["cells"][2]["outputs"] = [{"output_type": "stream", "text": [TOLD]}]
    assert checked(tell, tmp_path / "a.ipynb", json.dumps(made)) == counted("Code", "cell 3")


@pytest.mark.parametrize("seed", range(4))
def test_a_planted_sentence_is_found_at_its_place_or_counted_once(seed):
    constructs = [("§", ""), ("# §", ""), ("---\n§\n\n---", ""), ("> §", "QUOTATION"), ("```\n§", "CODE")]
    assert_planted(constructs, lambda cells: extract(notebook(PLAIN, *cells)), seed)
