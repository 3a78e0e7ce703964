"""What programs may rely on. A release may add to these lists, at the end, and never take away."""

import inspect

import pytest

from tell_engine.evidence import Abstention, Evidence, Finding, Tell
from tell_engine.instruments.contract import Context, Instrument
from tell_engine.providers import Provider, Reader, Request
from tell_engine.reference import TokenScores
from tell_engine.text import OBJECT, Block, Document, Prose, parse, per_block
from tell_models import ModelError, open_pair
from tell_server.config.profiles import own_space

PARAMETERS = {
    Instrument: "name measure tells reads_style needs_readings rows request",
    Context: "profile rulebook choices today",
    Evidence: "instrument group llr rationale confidence findings by_block",
    Abstention: "instrument reason findings",
    Finding: "tell start end llr scored detail replacement",
    Tell: "id message rationale advice",
    TokenScores: "starts ends observer performer expected variance rank",
    Provider: "name open arguments stage",
    Request: "provider subjects",
    Reader: "read",
    parse: "source",
    open_pair: "pair backend download threads progress",
}


@pytest.mark.parametrize("public", PARAMETERS, ids=lambda public: public.__name__)
def test_parameters_keep_their_names_and_order(public):
    promised = PARAMETERS[public].split()
    assert list(inspect.signature(public).parameters)[: len(promised)] == promised


def test_a_document_is_as_the_manual_describes_it():
    document = parse("Run `it` **now**. Then stop.")
    (block,) = document.blocks
    prose = block.prose
    assert (type(document), type(block), type(prose)) == (Document, Block, Prose)
    assert (prose.kind, prose.text) == ("paragraph", f"Run {OBJECT} now. Then stop.")
    assert (prose.words[1], prose.word_spans[1], prose.sentences) == ("now", (6, 9), [(0, 10), (11, 21)])
    assert [mark.kind for mark in prose.marks] == ["code", "strong"]
    assert block.back(6, 9) == (11, 14)
    measure = per_block(lambda _: object())
    assert measure(prose) is measure(prose)


def test_a_pair_that_is_not_there_raises_model_error(tmp_path):
    with pytest.raises(ModelError):
        open_pair(str(tmp_path), download=False)


def test_the_measure_that_stored_voices_rest_on_has_not_changed():
    """To ship another, keep this one beside it, so that voices learnt with it still open."""
    assert own_space(None).name == "tell@82eef414bbf2"
