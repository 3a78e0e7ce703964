"""Which candidate `tell revise` keeps, and the study of that over many rounds."""

import json
from pathlib import Path

import pytest

from lsp.harness import FILLER
from rewriting.mock_model import (
    DRAFT,
    FLAGGED,
    MENDED,
    completion,
    paragraph_of,
)
from tell_engine.errors import TellError
from tell_engine.text import parse
from tell_models import ModelError
from tell_models.pair import Pair
from tell_server.check.checker import Checker
from tell_server.check.pipeline import Readers
from tell_server.config.settings import Settings
from tell_server.rewrite.client import VARIABLES, Endpoint
from tell_server.rewrite.suggestion import revision_of

pytestmark = pytest.mark.usefixtures("draft")


def test_it_tries_again_and_tells_the_model_what_was_wrong(revise, model):
    model.says(MENDED.replace(" at 6", ""), FLAGGED, MENDED)
    assert f"+{MENDED}" in revise("a.md", "--line", 3, "--candidates", 1, "--rounds", 5).stdout
    assert len(model.requests) == 3
    assert 'lost the number "6"' in model.requests[1]["messages"][-1]["content"]


def test_it_picks_the_best_candidate(revise, model, draft):
    draft.write_text(DRAFT.replace("pier", "pier with a yak"))
    half, best = (MENDED.replace("pier", f"pier with {beast}") for beast in ("a yak", "a yakk"))
    model.says(half, best, half)
    assert f"+{best}" in revise("a.md", "--line", 3, "--candidates", 3).stdout


def test_nonsense_from_the_model_is_counted_and_stays_text(revise, model):
    model.says(
        MENDED.replace("pier", "pier\x1b]0;title\x07"),
        completion(MENDED, "length"),
        FLAGGED.replace("left", "departed"),
    )
    result = revise("a.md", "--line", 3, "-v", color=True)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "rejected 1 (markup 1) and 1 never came" in result.stderr and "4 were no better" in result.stderr
    assert r"pier\x1b]0;title\x07" in result.stderr and "\x1b]" not in result.stderr


@pytest.mark.parametrize(
    ("original", "changed"),
    [
        ("Staff must lock the gate before the market opens.", ("before", "after")),
        ("The new lining strengthens the wall of the kiln.", ("strengthens", "weakens")),
        ("A van may carry at most 8 passengers on this road.", ("most", "least")),
        ("The north field is wetter than the orchard.", ("wetter", "drier")),
        ("Guests should return the key, and may keep the map.", ("should", "must")),
        ("The cream can cause a rash on the hands.", ("can cause", "causes")),
        ("The door opens with a card and a code.", ("and", "or")),
        ("The new seal cut the losses by 30% in trials.", ("by", "to")),
        ("Late meals were associated with poor sleep.", ("were associated with", "led to")),
        ("A helmet lowers the risk of head injury.", ("lowers the risk of", "prevents")),
        ("Cyclists are not required to use the lane.", ("are not required to", "must not")),
        ("The laser gives 3 mW at the lens.", ("mW", "MW")),
        ("The link moves 20 Gb in a minute.", ("Gb", "GB")),
        ("The cellar stays at –4 °C in the winter.", ("–4", "4")),
        ("Boats take 2 oars, rafts take 6 oars and canoes take 2 oars.", ("canoes take 2", "canoes take 6")),
        ("The pool is not only for members of the club.", ("not only", "only")),
        ("The deposit is returned if the flat is clean.", (" if the flat is clean", "")),
        ("Move `a.txt` into `b.txt` at the end.", ("{1} into {2}", "{2} into {1}")),
        ("The roof is sound[^r] and the wall is damp.", ("{1} and the wall", " and the wall{1}")),
        ("The roof is sound <!-- ask Jo --> and the wall is damp.", (" {1}", "")),
        ('The mayor said "we will pay" at the meeting.', ("{1}", '"we might pay"')),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_rewrite_is_written_only_without_the_changed_fact(revise, model, draft, original, changed):
    draft.write_text(before := f"Great question! {original}\n")
    Path("tell.toml").write_text('models = "off"\n')

    def faithful(request):
        return paragraph_of(request).removeprefix("Great question! ")

    model.answer = lambda request: faithful(request).replace(*changed)
    result = revise("a.md", "--write", "--rounds", 1, "--candidates", 1)
    assert "the guards rejected 1" in result.stderr and draft.read_text() == before
    model.answer = faithful
    revise("a.md", "--write", "--rounds", 1, "--candidates", 1)
    assert draft.read_text() == f"{original}\n"


def test_the_study_follows_each_texts_total_by_round(tell, model):
    pytest.importorskip("matplotlib")
    rows = [
        {"id": "zoo $", "label": "machine", "text": f"{DRAFT}\n{FILLER}"},
        {"label": "human", "text": DRAFT},
    ]
    Path("corpus").mkdir()
    Path("corpus/texts.jsonl").write_text("\n".join(map(json.dumps, rows)))
    study = "eval", "corpus", "--study", "rewrite", "--url", model.url, "--candidates", 1, "--plot", "a.png"

    [course] = json.loads(tell(*study, "--format", "json").stdout)["rewrite"]
    assert len(course["totals"]) == 21 and course["totals"][-1] < course["totals"][0]
    assert "zebra" not in course["after"] and 0.8 < course["least_similarity"] < 1
    assert [request["seed"] for request in model.requests] == list(range(1, 21))

    model.says("Nothing.")
    result = tell(*study, "--rounds", 2)
    assert "| rejected for meaning | 2 | 100% |" in result.stdout
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")


def long_revision(model, readers):
    """Its last paragraph is too long for the token budget."""
    document = parse(
        "\n\n".join(
            [*(f"On day {day} we rowed out to the island and came back at dusk." for day in range(4)), FILLER]
        )
    )
    endpoint = Endpoint({"url": model.url}, VARIABLES)
    return revision_of(document, 4, endpoint, Checker(Settings(token_budget=30)), readers, None)


def test_the_models_read_every_version_of_a_paragraph_that_the_budget_leaves_out(model):
    revision = long_revision(model, Readers())
    candidate = revision.tools.assess(parse(f"{revision.original.document.source} We all went home."))
    assert revision.original.paragraphs[4].figures and candidate.paragraphs[4].figures


def test_a_candidate_cannot_win_because_the_models_stopped_working(model, monkeypatch):
    revision = long_revision(model, Readers())

    def fail(*_):
        raise ModelError("out of memory")

    monkeypatch.setattr(Pair, "_completed", fail)
    with pytest.raises(TellError, match=r"can no longer be compared.*out of memory"):
        revision.tools.assess(revision.original.document)
