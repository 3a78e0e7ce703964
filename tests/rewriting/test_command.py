"""`tell revise` and the study, against a mock server on this machine."""

import json
import socket
import subprocess
import time
from pathlib import Path

import pytest

from lsp.harness import FILLER, furnish
from rewriting.mock_model import FLAGGED, MENDED, completion, paragraph_of, response, serving, without_zebras
from tell_engine.errors import TellError
from tell_engine.text import parse
from tell_models import ModelError
from tell_models.pair import Pair
from tell_server.check.checker import Checker
from tell_server.check.pipeline import Readers
from tell_server.cli import revise as command
from tell_server.config.settings import Settings
from tell_server.rewrite.client import VARIABLES, endpoint_for
from tell_server.rewrite.suggestion import revision_of

SECOND = "On the way home we moored at the same pier in the rain, and the zebra saw us unload the boat."
DRAFT = f"# The trip\n\n{FLAGGED}\n\n{FILLER}\n\n{SECOND}\n"
REVISED = DRAFT.replace("zebra", "zeebra")


@pytest.fixture(autouse=True)
def draft(tmp_path, monkeypatch):
    monkeypatch.chdir(furnish(tmp_path, 'models = "off"\n'))
    (tmp_path / "a.md").write_text(DRAFT)
    return tmp_path / "a.md"


@pytest.fixture
def revise(tell, model):
    return lambda *arguments, **options: tell("revise", "--url", model.url, *arguments, **options)


@pytest.fixture
def terminal(monkeypatch):
    monkeypatch.setattr(command, "_in_a_terminal", lambda: True)


@pytest.fixture
def no_connections(monkeypatch):
    """Records any look-up or connection, and lets none happen."""
    tried = []

    def refuse(*arguments, **_):
        tried.append(arguments)
        raise OSError("refused by the test")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    for name in ("connect", "connect_ex"):
        monkeypatch.setattr(socket.socket, name, refuse)
    return tried


SAVED_AS = {
    "plain": lambda text: text.encode(),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "no final newline": lambda text: text.rstrip().encode(),
    "wrapped": lambda text: (
        text.replace("end of the pier", "end\nof the pier").replace("\n", "\r\n").encode()
    ),
    "UTF-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("saved_as", ["plain", "BOM and CRLF", "no final newline"])
def test_a_pipe_gets_a_diff_that_git_applies_and_no_file_changes(revise, draft, saved_as):
    encode, title = SAVED_AS[saved_as], "# The trip\n\n"
    draft.write_bytes(before := encode(DRAFT.removeprefix(title)))
    result = revise("a.md")
    assert (result.exit_code, draft.read_bytes()) == (0, before)
    assert "found a rewrite for 2 of 2 paragraphs, and changed no file" in result.stderr
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=result.stdout_bytes, check=True)
    assert draft.read_bytes() == encode(REVISED.removeprefix(title))


@pytest.mark.parametrize("saved_as", ["plain", "BOM and CRLF", "no final newline", "UTF-16"])
def test_write_keeps_the_way_the_file_was_saved(revise, draft, saved_as):
    draft.write_bytes(SAVED_AS[saved_as](DRAFT))
    assert revise("a.md", "--write").exit_code == 0
    assert draft.read_bytes() == SAVED_AS[saved_as](REVISED)


def test_a_wrapped_paragraph_is_wrapped_again_with_its_own_line_ends(revise, draft):
    draft.write_bytes(SAVED_AS["wrapped"](DRAFT))
    revise("a.md", "--write", "--line", 4)
    assert b"a zeebra watched us from the\r\nend of the pier.\r\n" in draft.read_bytes()
    assert SECOND.encode() in draft.read_bytes()


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("y\nn\n", DRAFT.replace(FLAGGED, MENDED)),
        ("\ny\n", REVISED.replace(MENDED, FLAGGED)),
        ("q\n", DRAFT),
        ("y\n", DRAFT.replace(FLAGGED, MENDED)),
    ],
    ids=["the first", "no is the default", "quit", "input ends"],
)
def test_in_a_terminal_only_what_is_accepted_is_written(revise, draft, terminal, keys, expected):
    assert f"+{MENDED}" in revise("a.md", input=keys).stdout
    assert draft.read_text() == expected


def test_a_file_that_changed_while_the_model_worked_is_not_written(revise, draft, model):
    model.answer = lambda _: draft.write_text(DRAFT + "A new line.\n") and MENDED
    result = revise("a.md", "--write")
    assert (result.exit_code, draft.read_text()) == (2, DRAFT + "A new line.\n")
    assert "differs from the text that was checked" in result.stderr


@pytest.mark.parametrize("name", ["a.py", "a.unknown", "a.ipynb"])
def test_a_format_that_cannot_be_edited_is_not_even_sent(revise, model, name):
    notebook = json.dumps({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": FLAGGED}]})
    Path(name).write_text(notebook if name.endswith(".ipynb") else f"# {FLAGGED}\n")
    result = revise(name, "--write")
    assert (result.exit_code, model.requests) == (2, [])
    assert "not revised, since TELL edits only" in result.stderr


def test_standard_input_gets_a_diff(revise):
    assert f"+{MENDED}" in revise("-", input=DRAFT).stdout


def test_the_model_gets_one_paragraph_its_findings_and_its_surroundings(revise, model, monkeypatch):
    monkeypatch.setenv("TELL_REWRITE_KEY", "a-key")
    revise("a.md", "--line", 3, "--model", "small")
    request, headers = model.requests[0], model.headers[0]
    asked = request["messages"][-1]["content"]
    assert (paragraph_of(request), request["model"]) == (FLAGGED, "small")
    assert "A zebra." in asked and "The trip" in asked and FILLER[:40] in asked
    assert FILLER not in asked and SECOND not in asked
    assert (headers["path"], headers["Authorization"]) == ("/v1/chat/completions", "Bearer a-key")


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


@pytest.mark.parametrize(
    ("name", "piece"),
    [
        ("a.md", "`hush  hush`"),
        ("a.md", "<!-- hush,\nhush -->"),
        ("a.md", "[hush](https://example.org/hush)"),
        ("a.md", "“hush, a yak”"),
        ("a.md", "CASE hush"),
        ("a.md", "<!-- tell-off -->hush<!-- tell-on -->"),
        ("a.md", "{1} `hush`"),
        ("a.tex", r"\cite{hush}"),
        ("a.tex", "``hush''"),
        ("a.rst", ":ref:`hush`"),
        ("a.org", "[[https://example.org][hush]]"),
        ("a.adoc", "https://example.org[hush]"),
    ],
)
def test_what_is_hidden_never_reaches_the_model_and_comes_back_unchanged(revise, model, name, piece):
    Path("tell.toml").write_text(f'skip = ["CASE hush"]\n{Path("tell.toml").read_text()}')
    around, own = f"The log has {piece} in it.", f"A zebra was there, and {piece} was in the log."
    Path(name).write_text(before := f"{around}\n\n{own}\n\n{around}\n")
    model.answer = lambda request: "It is." if len(model.requests) == 1 else without_zebras(request)
    revise(name, "--write", "--candidates", 1, "--rounds", 2)
    assert "hush" not in json.dumps(model.requests)
    assert Path(name).read_text().split() == before.replace("zebra", "zeebra").split()
    assert Path(name).read_text().count(piece) == 3


def test_a_request_has_nothing_that_a_reasoning_model_rejects(revise, model):
    model.says(completion([{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": MENDED}]))
    assert f"+{MENDED}" in revise("a.md", "--line", 3, "--model", "thinker").stdout
    assert model.requests[0].keys() == {"model", "messages"}


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        (completion(None), "declined, or sent an empty answer"),
        (completion(None, "length"), "ran out of tokens, which reasoning can use up"),
        (completion("<think>First,", "length"), "ran out of tokens, which reasoning can use up"),
    ],
)
def test_a_missing_answer_is_blamed_on_neither_the_guards_nor_the_address(revise, model, answer, why):
    model.says(answer)
    assert revise("a.md", "--line", 3).stderr.startswith(f"tell: a.md:3: No rewrite: the model {why}")


def test_a_busy_server_is_asked_again_a_few_times(revise, model):
    model.says(busy := response(429, b"", **{"Retry-After": "0"}), busy, MENDED)
    assert f"+{MENDED}" in revise("a.md", "--line", 3).stdout
    model.requests.clear()
    model.says(busy)
    assert revise("a.md").stderr.endswith("answered with the error 429\n") and len(model.requests) == 6


def trickle(handler):
    handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
    for _ in range(500):
        handler.wfile.write(b" ")
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("answer", "line"),
    [
        (response(200, b"<html>Hello</html>"), "did not answer with a chat completion"),
        (response(200, b'{"choices": []}'), "did not answer with a chat completion"),
        (response(200, b"[" * 100_000), "did not answer with a chat completion"),
        (response(200, b" " * 2_000_000), "did not answer with a chat completion"),
        (response(404, b'{"error": {"message": "no such\\nmodel\\u001b"}}'), "the error 404: no such model"),
        (response(500, b"\xff"), "the error 500"),
        (lambda handler: handler.wfile.write(b"garbage\r\n\r\n"), "broke before it had answered"),
        (lambda handler: None, "broke before it had answered"),
    ],
)
def test_a_server_that_misbehaves_gives_one_line(revise, model, answer, line):
    model.says(answer)
    result = revise("a.md")
    assert (result.exit_code, result.stdout) == (2, "")
    assert line in result.stderr and result.stderr.count("\n") == 1


def test_a_server_that_trickles_runs_out_of_time(revise, model):
    model.says(trickle)
    assert revise("a.md", "--timeout", 0.3).stderr.endswith("did not answer within 0.3 seconds\n")


def test_a_server_that_is_down_gives_one_line(tell):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        name = f"127.0.0.1:{unused.getsockname()[1]}"
        result = tell("revise", "a.md", "--url", f"http://me:secret@{name}")
    assert result.stderr == f"tell: could not connect to the model's server at {name}; is it running?\n"


def test_what_was_found_before_the_server_failed_is_still_shown(revise, model):
    model.says(MENDED, MENDED, response(503, b""))
    result = revise("a.md")
    assert result.exit_code == 2 and f"+{MENDED}" in result.stdout


@pytest.mark.parametrize(
    ("url", "line"),
    [
        ("", "no model is set up"),
        ("http://model.invalid/v1", "model.invalid is not this machine"),
        ("http://localhost.model.invalid", "is not this machine"),
        ("http://127.0.0.1.model.invalid", "is not this machine"),
        ("http://localhost@model.invalid", "model.invalid is not this machine"),
        ("http://model.invalid#@localhost", "is not this machine"),
        ("http://192.0.2.1:8080", "is not this machine"),
        ("http://[2001:db8::1]", "is not this machine"),
        ("model.invalid:8080", "must be a URL"),
        ("http://model.invalid:99999", "must be a URL"),
        ("ftp://model.invalid", "must be a URL"),
    ],
)
def test_no_connection_is_tried_without_an_address_or_without_consent(tell, no_connections, url, line):
    result = tell("revise", "a.md", "--url", url)
    assert (result.exit_code, no_connections) == (2, [])
    assert line in result.stderr and result.stderr.count("\n") == 1


@pytest.fixture
def proxy(monkeypatch):
    with serving() as served:
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            monkeypatch.setenv(name, served.url.removesuffix("/v1"))
            monkeypatch.setenv(name.upper(), served.url.removesuffix("/v1"))
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        yield served


def test_a_proxy_never_sees_text_that_is_meant_for_this_machine(revise, model, proxy):
    assert revise("a.md").exit_code == 0
    assert model.requests and not proxy.requests


def test_with_consent_another_machine_is_reached_through_the_proxy(tell, proxy):
    assert f"+{MENDED}" in tell("revise", "a.md", "--url", "http://model.invalid", "--allow-remote").stdout
    assert proxy.headers[0]["path"] == "http://model.invalid/v1/chat/completions"


def test_a_proxy_that_cannot_be_used_gives_one_line(tell, proxy, no_connections, monkeypatch):
    monkeypatch.setenv("http_proxy", "gopher://proxy.invalid")
    result = tell("revise", "a.md", "--url", "http://model.invalid", "--allow-remote")
    assert "check the proxy" in result.stderr and not no_connections


def test_a_redirect_is_not_followed(revise, model):
    with serving() as elsewhere:
        model.says(response(307, b"", Location=f"{elsewhere.url}/chat/completions"))
        assert "redirect" in revise("a.md", "--allow-remote").stderr
        assert not elsewhere.requests


def test_the_environment_may_name_the_address_and_a_settings_file_may_not(tell, model, monkeypatch):
    settings = Path("tell.toml").read_text()
    Path("tell.toml").write_text(f'{settings}[rewrite]\nurl = "{model.url}"\n')
    assert (tell("revise", "a.md").exit_code, model.requests) == (2, [])
    Path("tell.toml").write_text(settings)
    monkeypatch.setenv("TELL_REWRITE_URL", model.url)
    assert f"+{MENDED}" in tell("revise", "a.md").stdout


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


def test_a_suspended_hyphen_at_the_end_of_a_line_keeps_its_space(revise, draft, model):
    draft.write_text(
        "We saw the pre-\nand post-war piers from a well-\nknown boat, and a zebra watched us go by.\n"
    )
    revise("a.md")
    assert paragraph_of(model.requests[0]).startswith(
        "We saw the pre- and post-war piers from a well-known boat"
    )


def long_revision(model, readers):
    """Its last paragraph is too long for the token budget."""
    document = parse(
        "\n\n".join(
            [*(f"On day {day} we rowed out to the island and came back at dusk." for day in range(4)), FILLER]
        )
    )
    endpoint = endpoint_for({"url": model.url}, VARIABLES)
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
